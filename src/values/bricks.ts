import type { Box, Vec3 } from './box.js';
import { boxOfExtent } from './extents.js';
import type { Extent } from './mesh.js';

/** x, y, z, w, of unit length. */
export type Rotation = readonly [x: number, y: number, z: number, w: number];

/** A box that may be turned any way, in world space. */
export interface OrientedBox {
  readonly center: Vec3;
  readonly rotation: Rotation;
  readonly halfExtents: Vec3;
}

/** All that a generator needs to lay a few hundred bricks, on the CPU or the GPU. Plain data. */
export interface BrickChunk {
  /** Stable through edits. It starts the ids of its bricks. */
  readonly id: string;
  /** A place in the world near its bricks. */
  readonly origin: Vec3;
  /** It holds every brick. */
  readonly extent: Extent;
  /** How many brick records it writes. Those that cutting leaves empty have no size. */
  readonly slots: number;
  /** Its curve, courses and cutting boxes. Equal words lay equal bricks. */
  readonly words: Uint32Array;
}

/** A stretch of wall or a roof: what an edit plans again, and what a view shows near or far. Plain data. */
export interface MasonryPart {
  /** It starts with the id of its building, and starts those of its chunks. */
  readonly id: string;
  readonly building: string;
  /** `wall` for a free-standing wall, and `building` for a house or a tower. */
  readonly role: 'wall' | 'building';
  /** It holds every brick. */
  readonly extent: Extent;
  readonly chunks: readonly BrickChunk[];
  /** Its cheap form, which is also what it collides with. */
  readonly blocks: readonly Block[];
  readonly sheets: readonly Sheet[];
  readonly openings: readonly Aperture[];
}

/** The box of a window, a door or a gate. In a house its +Z looks outward. */
export interface Aperture extends OrientedBox {
  readonly id: string;
  /** What closes it: `none`, `glass`, `shutters`, `door` or `portcullis`. */
  readonly fitting: string;
}

/** A box that stands for many bricks. */
export interface Block extends OrientedBox {
  /** A place in the palette. */
  readonly color: number;
  /** Whether it is drawn but stops nothing, as a door or a pane in an opening. */
  readonly passable?: boolean;
}

/** Triangles that stand for tiles, boards or a gable. Their fronts run counter-clockwise. */
export interface Sheet {
  readonly color: number;
  /** x, y, z of three corners for each triangle, in world space. */
  readonly triangles: Float64Array;
  /** Whether it lies within a building, so that the distant form can go without it. */
  readonly indoors?: boolean;
}

export function boxOfPart({ extent }: MasonryPart): Box {
  return boxOfExtent(extent);
}
