// The things of a smooth volume's tiles. Each layer says where it wants things; those that are clear of what earlier
// layers want are then stood on the triangles.

import { gapUnderBase } from '../../isosurface/footing.js';
import type { Lamp } from '../../isosurface/lamps.js';
import { padExtent } from '../../isosurface/lattices.js';
import { PROBE_CELLS } from '../../isosurface/places.js';
import { strokesIn } from '../../isosurface/sculpt.js';
import { holds, nearness } from '../../isosurface/spots.js';
import { contentHash } from '../../math/content-hash.js';
import { powerOfTwo } from '../../math/exponential.js';
import { described } from '../../mesh/described-things.js';
import { placeFootprint, writeRotation } from '../../scatter/seat.js';
import { padBox } from '../../values/box.js';
import { boxOfExtent } from '../../values/extents.js';
import type { Extent, Mesh } from '../../values/mesh.js';
import { type Instances, TRANSFORM_STRIDE } from '../../values/things.js';
import { move, scaled } from '../../values/vectors.js';
import { type TileAddress, tileName } from '../../values/volume.js';
import { cubeOf, type SmoothParts, type SurfaceLayer, untouchedMesh, type Wanted } from './parts.js';

/** The farthest that a thing sinks to get all its base down, as a share of its height. */
const MOST_SUNK = 0.45;
/** The highest level with things, which need the finest triangles of all the tile. */
const CLOSED_LEVEL = 2;
const ENDLESS_LEVEL = 1;
/** An edit takes away a thing whose claim it reaches, but only within so many cells of its anchor. */
const REMOVAL_CELLS = 4;
/** A glowing thing lights what is within so many of its heights, and never past so many cells. */
const LIGHT_HEIGHTS = 6;
const LIGHT_CELLS = 20;
const LIGHT_GAIN = 8;

interface Placed {
  readonly layer: number;
  readonly wanted: Wanted;
  readonly transform: Float64Array;
}

function mostOf(layers: readonly SurfaceLayer[], measure: 'radius' | 'height'): number {
  return Math.max(0, ...layers.map((layer) => layer[measure]()));
}

function reachOfLight(layers: readonly SurfaceLayer[], cellSize: number): number {
  const glowing = layers.filter((layer) => layer.glows().some(Boolean));
  return Math.min((LIGHT_HEIGHTS + 1) * mostOf(glowing, 'height'), LIGHT_CELLS * cellSize);
}

/** How far beyond a tile an edit can take away a thing that stands in it or lights it. */
export function reachOfEdits(layers: readonly SurfaceLayer[], cellSize: number): number {
  return Math.min(mostOf(layers, 'radius'), REMOVAL_CELLS * cellSize) + reachOfLight(layers, cellSize);
}

/** How far beyond a tile the ground and other things decide what stands in it or lights it. */
export function reachOfLayers(layers: readonly SurfaceLayer[], cellSize: number): number {
  const spacing = Math.max(0, ...layers.map((layer) => layer.spacing + cellSize));
  return reachOfLight(layers, cellSize) + 2 * mostOf(layers, 'radius') + mostOf(layers, 'height') + spacing;
}

export function meshesIn(parts: SmoothParts, box: Extent): { chunk: TileAddress; mesh: Mesh }[] {
  return parts.untouched.cover(box, 0).flatMap((chunk) => {
    const mesh = untouchedMesh(parts, chunk);
    return mesh ? [{ chunk, mesh }] : [];
  });
}

/** Its transform, or undefined if its base cannot all be brought down, or its top would be in the roof. */
function stand(
  parts: SmoothParts,
  layer: SurfaceLayer,
  wanted: Wanted,
  meshOf: (box: Extent) => Mesh[],
): Float64Array | undefined {
  const { position, up, yaw, scale } = wanted;
  const { footprint, footprintRadius, extent } = layer.palette().assets[wanted.asset];
  const { cellSize, field } = parts.untouched;
  const height = extent.max[1] * scale;
  const [x, y, z] = move(position, up, height).map((value) => Float64Array.of(value));
  if (field.sample({ x, y, z })[0] < 0) return undefined;
  const transform = Float64Array.of(...position, 0, 0, 0, 1, scale, scale, scale);
  // A thing that hangs straight down must still be turned over about some axis.
  writeRotation(transform, 3, yaw, Float64Array.of(up[1] < 0 && up[0] === 0 ? 1e-9 : up[0], up[1], up[2]), 0, 1);
  const outline = new Float64Array((3 * footprint.length) / 2);
  placeFootprint(outline, footprint, transform, 0);
  const base = { anchor: position, up, outline, radius: footprintRadius * scale, play: MOST_SUNK * height + 0.04 };
  const around = padExtent({ min: position, max: position }, base.radius + base.play);
  const gap = gapUnderBase(meshOf(around), base, cellSize);
  if (gap === Number.POSITIVE_INFINITY) return undefined;
  transform.set(move(position, up, -gap));
  return transform;
}

function place(parts: SmoothParts, chunk: TileAddress): Placed[] {
  const { layers, untouched } = parts;
  if (!untouchedMesh(parts, chunk)) return [];
  const cube = cubeOf(parts, chunk);
  const reach = 2 * mostOf(layers, 'radius');
  const all = layers.flatMap((layer, index) =>
    layer.wanted(padExtent(cube, reach)).map((wanted) => ({ layer: index, wanted, position: wanted.position })),
  );
  const anyNear = nearness(all, reach);
  const known = new Map<string, Mesh | undefined>();
  const meshesOf = (box: Extent): Mesh[] =>
    untouched.cover(box, 0).flatMap((each) => {
      if (!known.has(tileName(each))) known.set(tileName(each), untouchedMesh(parts, each));
      return known.get(tileName(each)) ?? [];
    });
  return all.flatMap(({ layer, wanted, position }): Placed[] => {
    if (!holds(cube, position)) return [];
    const crowded = anyNear(
      position,
      (other, distance) =>
        distance < wanted.radius + other.wanted.radius &&
        (other.layer === layer ? other.wanted.rank > wanted.rank : other.layer < layer),
    );
    const transform = crowded ? undefined : stand(parts, layers[layer], wanted, meshesOf);
    return transform ? [{ layer, wanted, transform }] : [];
  });
}

/** The height of the least thing that a tile shows. */
function leastShown({ untouched }: SmoothParts, { level }: TileAddress): number {
  const { min, max } = untouched.extent;
  if (level > (Number.isFinite(max[0] - min[0] + max[2] - min[2]) ? CLOSED_LEVEL : ENDLESS_LEVEL)) return Infinity;
  return level > 0 ? (untouched.cellSize * powerOfTwo(level)) / 4 : 0;
}

/** The things of the finest chunks in a box, but for those that edits have reached. */
function placedIn(parts: SmoothParts, box: Extent): Placed[] {
  const { context, keyOf, layers, untouched, shaped } = parts;
  const { cellSize } = untouched;
  const reach = reachOfLayers(layers, cellSize);
  const strokes = strokesIn(shaped.strokes, padExtent(box, reach));
  return untouched
    .cover(box, 0)
    .filter((chunk) => untouched.mayHaveSurface(chunk))
    .flatMap((chunk) => {
      const around = padBox(boxOfExtent(cubeOf(parts, chunk)), reach + (PROBE_CELLS + 2) * cellSize);
      const key = contentHash(
        keyOf(around),
        layers.map((layer) => layer.key(around)),
      );
      return context.cached(`things ${key} ${tileName(chunk)}`, () => place(parts, chunk));
    })
    .filter(({ wanted: { position, radius } }) =>
      strokes.every(
        ({ distance, rounding }) =>
          distance(...position) > Math.min(radius, REMOVAL_CELLS * cellSize) + rounding + cellSize,
      ),
    );
}

/** The glowing things whose light can fall on a tile. */
export function lampsAround(parts: SmoothParts, tile: TileAddress): Lamp[] {
  const { layers, untouched } = parts;
  const reach = reachOfLight(layers, untouched.cellSize);
  if (reach === 0 || leastShown(parts, tile) === Infinity) return [];
  const box = padExtent(cubeOf(parts, tile), reach);
  return placedIn(parts, box).flatMap(({ layer, wanted: { position, up, asset, scale } }): Lamp[] => {
    const model = layers[layer].palette().assets[asset];
    const color = layers[layer].glows()[asset];
    if (!color || !holds(box, position)) return [];
    const height = Math.min(model.extent.max[1] * scale, (LIGHT_CELLS * untouched.cellSize) / (LIGHT_HEIGHTS + 1));
    return [
      { position: move(position, up, 0.8 * height), color: scaled(color, LIGHT_GAIN), range: LIGHT_HEIGHTS * height },
    ];
  });
}

export function thingsOf(parts: SmoothParts, tile: TileAddress): Instances[] {
  const { layers, untouched } = parts;
  const least = leastShown(parts, tile);
  if (!layers.some((layer) => layer.height() >= least)) return [];
  const placed = placedIn(parts, padExtent(cubeOf(parts, tile), -untouched.cellSize / 2));
  return layers.flatMap(({ salt, label, palette }, layer) =>
    palette().assets.flatMap((asset, index): Instances[] => {
      const rows = placed.filter(
        (each) =>
          each.layer === layer && each.wanted.asset === index && asset.extent.max[1] * each.wanted.scale >= least,
      );
      const transforms = new Float64Array(TRANSFORM_STRIDE * rows.length);
      for (const [row, { transform }] of rows.entries()) transforms.set(transform, TRANSFORM_STRIDE * row);
      const ids = { prefix: salt, parts: Float64Array.from(rows.flatMap(({ wanted }) => wanted.id)) };
      return rows.length > 0 ? described([{ ...label, asset, count: rows.length, ids, transforms, floats: {} }]) : [];
    }),
  );
}
