// The things of a smooth volume's tiles. Each layer says where it wants things; those that are clear of what earlier
// layers want are then stood on the triangles.

import { gapUnderBase } from '../../isosurface/footing.js';
import { padExtent } from '../../isosurface/lattices.js';
import { PROBE_CELLS } from '../../isosurface/places.js';
import { strokesIn } from '../../isosurface/sculpt.js';
import { holds, nearness } from '../../isosurface/spots.js';
import { contentHash } from '../../math/content-hash.js';
import { powerOfTwo } from '../../math/exponential.js';
import { placeFootprint, writeRotation } from '../../scatter/seat.js';
import { padBox } from '../../values/box.js';
import type { Extent, Mesh } from '../../values/mesh.js';
import { type Instances, TRANSFORM_STRIDE } from '../../values/things.js';
import { move } from '../../values/vectors.js';
import { boxOfExtent, type TileAddress, tileName } from '../../values/volume.js';
import { cubeOf, type SmoothParts, type SurfaceLayer, untouchedMesh, type Wanted } from './parts.js';

/** The farthest that a thing sinks to get all its base down, as a share of its height. */
const MOST_SUNK = 0.45;
/** The highest level with things, which need the finest triangles of all the tile. */
const CLOSED_LEVEL = 2;
const ENDLESS_LEVEL = 1;

interface Placed {
  readonly layer: number;
  readonly wanted: Wanted;
  readonly transform: Float64Array;
}

/** How far from a thing the ground and other things decide whether it is there. */
export function reachOfLayers(layers: readonly SurfaceLayer[], cellSize: number): number {
  const most = (measure: (layer: SurfaceLayer) => number): number => Math.max(0, ...layers.map(measure));
  return layers.length > 0
    ? 2 * most((layer) => layer.radius()) + most((layer) => layer.height()) + most((layer) => layer.spacing) + cellSize
    : 0;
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
  const reach = 2 * Math.max(...layers.map((layer) => layer.radius()));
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

/** A tile's things. A coarse one leaves out those lower than one of its cells, and edits take away those that they reach. */
export function thingsOf(parts: SmoothParts, tile: TileAddress): Instances[] {
  const { context, keyOf, layers, untouched, shaped } = parts;
  const { cellSize } = untouched;
  const least = tile.level > 0 ? (cellSize * powerOfTwo(tile.level)) / 4 : 0;
  const highest = Number.isFinite(untouched.extent().max[0] - untouched.extent().min[0]) ? CLOSED_LEVEL : ENDLESS_LEVEL;
  if (tile.level > highest || !layers.some((layer) => layer.height() >= least)) return [];
  const cube = cubeOf(parts, tile);
  const reach = reachOfLayers(layers, cellSize);
  const strokes = strokesIn(shaped.strokes, padExtent(cube, reach));
  const placed = untouched
    .cover(padExtent(cube, -cellSize), 0)
    .filter((chunk) => untouched.mayHaveSurface(chunk))
    .flatMap((chunk) => {
      const box = padBox(boxOfExtent(cubeOf(parts, chunk)), reach + (PROBE_CELLS + 2) * cellSize);
      const key = contentHash(
        keyOf(box),
        layers.map((layer) => layer.key(box)),
      );
      return context.cached(`things ${key} ${tileName(chunk)}`, () => place(parts, chunk));
    })
    .filter(({ wanted: { position, radius } }) =>
      strokes.every(({ distance, rounding }) => distance(...position) > radius + rounding + cellSize),
    );
  return layers.flatMap(({ salt, label, palette }, layer) =>
    palette().assets.flatMap((asset, index): Instances[] => {
      const rows = placed.filter(
        (each) =>
          each.layer === layer && each.wanted.asset === index && asset.extent.max[1] * each.wanted.scale >= least,
      );
      const transforms = new Float64Array(TRANSFORM_STRIDE * rows.length);
      for (const [row, { transform }] of rows.entries()) transforms.set(transform, TRANSFORM_STRIDE * row);
      const ids = { prefix: salt, parts: Float64Array.from(rows.flatMap(({ wanted }) => wanted.id)) };
      return rows.length > 0 ? [{ ...label, asset, count: rows.length, ids, transforms, floats: {} }] : [];
    }),
  );
}
