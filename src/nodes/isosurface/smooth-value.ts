// A smooth volume as the value that hosts read: an octree of coloured chunks, with their seams and their things.

import { overlapOf, padExtent } from '../../isosurface/lattices.js';
import { PROBE_CELLS } from '../../isosurface/places.js';
import { type Stroke, strokesIn } from '../../isosurface/sculpt.js';
import { MOST_LEVEL, type SmoothVolume } from '../../isosurface/smooth-volume.js';
import { toHexColor } from '../../math/color.js';
import { contentHash } from '../../math/content-hash.js';
import { binaryExponent, powerOfTwo } from '../../math/exponential.js';
import { clamp } from '../../math/scalar.js';
import { type Box, boxesTouch, padBox } from '../../values/box.js';
import { checkedEdit } from '../../values/check-edit.js';
import { boxOfExtent } from '../../values/extents.js';
import { isIdOf, partsOfId } from '../../values/ids.js';
import { WorldloomError } from '../../values/problem.js';
import { suggest } from '../../values/suggest.js';
import { scaled } from '../../values/vectors.js';
import { type TileAddress, tileName, type Volume, type VolumeEdit, type VolumeTile } from '../../values/volume.js';
import { contentOf } from './content.js';
import { cubeOf, type SmoothParts } from './parts.js';
import { reachOfEdits, reachOfLayers } from './things.js';

const ENDLESS_LEVELS = 4;
const VIEW_CELLS = 1000;

export interface SmoothValue extends Volume {
  readonly parts: SmoothParts;
}

function topLevelOf(untouched: SmoothVolume): number {
  const { min, max } = untouched.extent;
  const tiles = Math.max(...max.map((high, axis) => high - min[axis])) / (untouched.cellSize * untouched.chunkSize);
  return tiles < Infinity ? clamp(binaryExponent(Math.max(tiles, 1)) - 1, 0, MOST_LEVEL) : ENDLESS_LEVELS;
}

export function smoothValue(parts: SmoothParts): SmoothValue {
  const { context, keyOf, walls, untouched, shaped, layers } = parts;
  const { cellSize, chunkSize } = shaped;
  const extent = shaped.extent;
  const topLevel = topLevelOf(untouched);
  const closed = boxOfExtent(untouched.extent).every(Number.isFinite);
  const tilesOf = (places: readonly TileAddress[]): VolumeTile[] =>
    places
      .filter((place) => shaped.mayHaveSurface(place))
      .map((place) => ({
        ...place,
        extent: overlapOf(cubeOf(parts, place), walls),
        geometricError: place.level > 0 ? cellSize * powerOfTwo(place.level) : 0,
      }));
  const keyAt = (box: Box, level: number, strokes: readonly Stroke[]): string => {
    const reach = shaped.apronAt(level) + PROBE_CELLS * cellSize + reachOfLayers(layers, cellSize);
    const around = padBox(box, reach);
    const edits = strokes.map(({ edit }) => edit);
    return contentHash(
      keyOf(around),
      context.name,
      closed,
      layers.map((layer) => layer.key(around)),
      edits,
    );
  };
  const value: SmoothValue = {
    kind: 'volume',
    form: 'smooth',
    parts,
    node: context.name,
    salt: context.salt,
    extent,
    cellSize,
    tileSize: cellSize * chunkSize,
    topLevel,
    closed,
    placers: layers.map(({ label }) => label.node),
    materials: parts.paint.rules.map(({ name, color }) => ({ name, color: toHexColor(color) })),
    center: parts.paint.center,
    airless: parts.paint.center !== undefined,
    viewDistance: closed ? undefined : VIEW_CELLS * cellSize,
    key(box) {
      const around = padBox(box, shaped.apronAt(0));
      return keyAt(
        box,
        0,
        shaped.strokes.filter(({ reach }) => boxesTouch(boxOfExtent(reach), around)),
      );
    },
    roots: ([west, north, east, south]) =>
      tilesOf(
        shaped.cover(overlapOf(extent, { min: [west, -Infinity, north], max: [east, Infinity, south] }), topLevel),
      ),
    children: ({ level, x, y, z }) =>
      tilesOf(
        Array.from({ length: level > 0 ? 8 : 0 }, (_, corner) => ({
          level: level - 1,
          x: 2 * x + (corner & 1),
          y: 2 * y + ((corner >> 1) & 1),
          z: 2 * z + (corner >> 2),
        })),
      ),
    tileKey(tile) {
      const reach = shaped.apronAt(tile.level) + reachOfEdits(layers, cellSize);
      const strokes = strokesIn(shaped.strokes, padExtent(cubeOf(parts, tile), reach));
      return contentHash(keyAt(boxOfExtent(cubeOf(parts, tile)), tile.level, strokes), tileName(tile));
    },
    locate(id) {
      const [layer, cube] = [layers.find(({ salt }) => isIdOf(salt, id)), partsOfId(id)];
      if (!layer || !cube) return undefined;
      const corner = scaled([cube[0], cube[2], cube[1]], layer.spacing / 2);
      return padExtent({ min: corner, max: corner }, layer.spacing / 2 + layer.height());
    },
    content: (tile, options) => contentOf(parts, tile, options),
    raycast: (ray) => shaped.raycast(ray),
    edited: (edits) => withEdits(value, edits),
  };
  return value;
}

function withEdits(value: SmoothValue, edits: readonly VolumeEdit[]): SmoothValue {
  const { parts } = value;
  const names = parts.paint.rules.map(({ name }) => name);
  for (const edit of edits) {
    const { material = names[0] } = checkedEdit(edit);
    if (!names.includes(material))
      throw new WorldloomError('UNKNOWN_NAME', `No kind of cover is named "${material}". ${suggest(material, names)}`);
  }
  return edits.length > 0 ? smoothValue({ ...parts, shaped: parts.shaped.edited(edits) }) : value;
}
