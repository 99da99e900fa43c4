// tileset.json, as the 3D Tiles 1.1 specification lays it out.

import { hypot } from '../math/scalar.js';
import type { Vec3 } from '../values/box.js';
import { sidesOf, uniteExtents } from '../values/extents.js';
import type { Extent } from '../values/mesh.js';
import { VERSION } from '../values/version.js';
import { type NamedFile, namedFile, stemOfTile } from '../workers/tileset/named-file.js';
import type { Branch } from './tree.js';

export const TILESET_FILE = 'tileset.json';

const GENERATOR = 'Worldloom';
/** Of a tree with more leaves than this, each fifth level has tilesets of its own, which a viewer loads as it comes near. */
const MOST_LEAVES_IN_ONE_FILE = 4096;
const LEVELS_PER_FILE = 5;
/** Viewers take a tile whose error is no less than its parent's as one to pass through. */
const LEAST_GROWTH = 1.01;
/** Metres around a box, for the rounding of f32. */
const MARGIN = 0.01;

interface TileJson {
  boundingVolume: { box: number[] };
  geometricError: number;
  content?: { uri: string };
  children?: TileJson[];
}

interface Described {
  readonly extent: Extent;
  readonly error: number;
  /** `from` leads from the file that holds it to the folder's root. */
  json(from: string): TileJson;
}

/** 3D Tiles has z up. Viewers turn glTF's (x, y, z) into (x, -z, y). */
function zUp([x, y, z]: readonly number[]): number[] {
  return [x, 0 - z, y];
}

function boxOf({ min, max }: Extent): number[] {
  const [low, high] = [
    min.map((at) => Math.floor(64 * (at - MARGIN)) / 64),
    max.map((at) => Math.ceil(64 * (at + MARGIN)) / 64),
  ];
  const [x, y, z] = low.map((at, axis) => (high[axis] - at) / 2);
  return [...zUp(low.map((at, axis) => (high[axis] + at) / 2)), x, 0, 0, 0, z, 0, 0, 0, y];
}

function roundUp(metres: number): number {
  return Math.ceil(metres * 1000) / 1000;
}

/** The error of showing nothing. */
function errorWithout({ extent, error }: Described): number {
  return roundUp(Math.max(hypot(...sidesOf(extent)), 2 * error, 1));
}

function fileOf(root: Described, from: string, more = {}): Uint8Array {
  const tileset = {
    asset: { version: '1.1', extras: { generator: `${GENERATOR} ${VERSION}` } },
    geometricError: errorWithout(root),
    root: { refine: 'REPLACE', ...more, ...root.json(from) },
  };
  return new TextEncoder().encode(`${JSON.stringify(tileset)}\n`);
}

/** Undefined if no leaf below it has anything. Tilesets that are split off are added to `parts`. */
function describe({ tile, record, children: all }: Branch, parts: NamedFile[] | undefined): Described | undefined {
  const children = all.flatMap((child) => describe(child, parts) ?? []);
  const extent = uniteExtents([record?.extent, ...children.map((child) => child.extent)]);
  if (!extent || (all.length > 0 && children.length === 0)) return undefined;
  const below = children.reduce((most, child) => Math.max(most, child.error), 0);
  const own = record?.content ? record.error : hypot(...sidesOf(extent));
  const error = children.length > 0 ? roundUp(Math.max(own, LEAST_GROWTH * below, MARGIN)) : 0;
  const json = (from: string, content = record?.content, within = children): TileJson => ({
    boundingVolume: { box: boxOf(extent) },
    geometricError: error,
    content: content === undefined ? undefined : { uri: from + content },
    children: within.length > 0 ? within.map((child) => child.json(from)) : undefined,
  });
  if (!parts || !tile || children.length === 0 || tile.level % LEVELS_PER_FILE !== 0) return { extent, error, json };
  const part = namedFile(`tiles/${stemOfTile(tile)}`, 'json', fileOf({ extent, error, json }, '../../'));
  parts.push(part);
  return { extent, error, json: (from) => json(from, part.name, []) };
}

/** tileset.json for a tree that has been built, and the further tilesets that it names. `center` is moved to the origin. */
export function writeTileset(root: Branch, leaves: number, center?: Vec3): { bytes: Uint8Array; parts: NamedFile[] } {
  const parts: NamedFile[] = [];
  const [minX, minZ, maxX, maxZ] = root.bounds;
  const extent: Extent = { min: [minX, 0, minZ], max: [maxX, 0, maxZ] };
  const empty = { extent, error: 0, json: () => ({ boundingVolume: { box: boxOf(extent) }, geometricError: 0 }) };
  const described = describe(root, leaves > MOST_LEAVES_IN_ONE_FILE ? parts : undefined) ?? empty;
  const shift = center && zUp(center.map((at) => 0 - at));
  const moved = shift && { transform: [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, ...shift, 1], extras: { origin: center } };
  return { bytes: fileOf(described, '', moved), parts };
}

/** Whether Worldloom wrote a tileset; undefined if it cannot be read. */
export function isOwnTileset(bytes: Uint8Array): boolean | undefined {
  try {
    return String(JSON.parse(new TextDecoder().decode(bytes))?.asset?.extras?.generator).startsWith(GENERATOR);
  } catch {
    return undefined;
  }
}
