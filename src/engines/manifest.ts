// What the JSON files of an export hold. docs/engines.md describes them. Lengths and positions are in the engine's frame
// unless they say otherwise, and paths are relative to the manifest.

import type { Box, Vec2, Vec3 } from '../values/box.js';
import type { Rotation } from '../values/bricks.js';
import type { AttributeValue } from '../values/things.js';

export const TARGETS = ['unreal', 'unity', 'godot', 'blender'] as const;
/** An engine that a world can be exported to. */
export type Target = (typeof TARGETS)[number];

export const MANIFEST_FILE = 'manifest.json';

/** The axes and the unit of an export. */
export interface FrameEntry {
  unit: 'm' | 'cm';
  unitsPerMeter: number;
  handedness: 'left' | 'right';
  up: string;
  east: string;
  north: string;
  /** The place in the world, in its own axes and metres, that is the engine's origin. */
  origin: Vec3;
}

/** One tile of ground, with the names of its images. */
export interface GroundTileEntry {
  /** Counted from the north-west. */
  column: number;
  row: number;
  /** The columns and rows of its images. */
  size: Vec2;
  /** How many of those, from the north-west, are land. The rest is padding, which repeats the edge. */
  samples: Vec2;
  heightmap: string;
  /** A mask for each kind of cover. */
  cover: string[];
  color: string;
  /** Of the heightmap's first sample, if its code were 0. */
  position: Vec3;
  /** White over the padding; absent if there is none. */
  padding?: string;
  /** The Landscape actor's location, and the middle at the same height, which the import dialog asks for. */
  unreal?: { location: Vec3; center: Vec3 };
}

/** The heightmap tiles of an export, with each engine's settings for them. */
export interface GroundEntry {
  /** Samples along each side of a whole tile. Neighbours share a row or a column. */
  size: number;
  columns: number;
  rows: number;
  /** Of the land itself, from west to east and from north to south. */
  samples: Vec2;
  spacing: Vec2;
  /** The heights at codes 0 and 65535, in every tile. */
  range: Vec2;
  /** Of a heightmap. Masks and colours always have north at the top. */
  firstRow: 'north' | 'south';
  cover: { name: string; color: string }[];
  tiles: GroundTileEntry[];
  unreal?: { scale: Vec3; sectionSize: number; sectionsPerComponent: number; components: Vec2 };
  unity?: { terrainSize: Vec3; depth: 16; byteOrder: 'Windows'; flipVertically: false };
  /** Absent if the spacing differs in x and z, which Terrain3D cannot hold. */
  terrain3d?: { vertexSpacing: number; r16Range: Vec2 };
}

/** The ground on the grid of the heightmap that it came from. Lengths are in metres, but for the engines' settings. */
export interface ChangesEntry {
  node: string;
  heightmap: string;
  difference: string;
  mask: string;
  samples: Vec2;
  spacing: Vec2;
  /** At codes 0 and 65535. Without it the heightmap holds metres. */
  range?: Vec2;
  /** How many samples differ from the source's, and how many of those the range cuts off. */
  changed: number;
  clipped: number;
  /** Where the project's own Landscape or Terrain must lie for the things to stand on it. Absent without a range. */
  unreal?: { location: Vec3; scale: Vec3 };
  unity?: { position: Vec3; terrainSize: Vec3; flipVertically: true };
}

/** What a model's collider is to an engine. */
export type ColliderKind = 'box' | 'convex' | 'mesh';

/** One model of an export, with its files. */
export interface ModelEntry {
  name: string;
  /** Of the bytes of its files. */
  hash: string;
  /** Set if it was made for one thing, such as a piece of road. */
  unique: boolean;
  /** Finest first. Each takes over when the model fills less than `screenSize` of the screen's height. */
  levels: { file: string; triangles: number; screenSize: number }[];
  /** Without `file` it lies in the finest level's file, or is that level's own triangles. */
  collider?: { shape: ColliderKind; file?: string };
  enginePath?: string;
}

/** The file that describes an export and names all its other files. Lengths are in the engine's unit unless stated. */
export interface Manifest {
  format: 'worldloom-engine';
  version: 1;
  generator: string;
  target: Target;
  seed: string;
  frame: FrameEntry;
  /** In the world's own axes and metres. */
  bounds: Box;
  ground?: GroundEntry;
  changes?: ChangesEntry;
  seaLevel?: number;
  models: ModelEntry[];
  tables: { node: string; file: string; count: number }[];
  splines: string;
  grid?: string;
  /** Rows of the tables, by role. */
  counts: Record<string, number>;
  /** All that was written but the manifest. The next export removes those that it does not write again. */
  files: string[];
  /** Of their names and bytes. */
  hash: string;
}

export interface Placement {
  position: Vec3;
  rotation: Rotation;
  scale: Vec3;
}

export interface Label {
  id: string;
  role: string;
  node: string;
  parent?: string;
  tags: readonly string[];
  attributes: Readonly<Record<string, AttributeValue>>;
}

/** One thing in an export's tables, in the engine's frame. */
export interface InstanceRow extends Label, Placement {
  /** Absent for a marker. */
  model?: string;
  passable?: true;
  /** Where the engine project's own mesh goes, in place of the model. */
  engine?: Placement & { path: string };
}

/** One line of an export's plan, such as a road, in the engine's frame. */
export interface SplineRow extends Label {
  closed: boolean;
  points: { position: Vec3; width?: number }[];
}
