// What the walls of a house hand to whatever is built on and within them.

import type { Vec2 } from '../../values/box.js';
import type { Block, BrickChunk, OrientedBox, Sheet } from '../../values/bricks.js';

/** The outer faces of a building's walls, in its own space. */
export type Footprint =
  | { readonly radius: number }
  | {
      /** The outline and then the courtyards. Each runs so that the building is on its right: (dx, dz) has (-dz, dx) inward. */
      readonly rings: readonly (readonly Vec2[])[];
    };

export interface Frame {
  /** It starts the ids of chunks. */
  readonly id: string;
  readonly seed: number;
  /** Its own space is turned by `yaw` degrees about Y and then moved here. Heights are the world's. */
  readonly center: Vec2;
  readonly yaw: number;
  readonly footprint: Footprint;
  readonly thickness: number;
  readonly brickSize: Vec2;
  readonly color: number;
  readonly trimColor: number;
  /** The boxes of windows and doors, to give to the `ChunkWriter`. */
  readonly openings?: readonly OrientedBox[];
}

export interface RoofPlan extends Frame {
  /** A round building always has a cone. On a polygon, a cone is a hip roof. */
  readonly roof: 'gable' | 'hip' | 'cone';
  /** The height of the top of the walls, which is the top of a course. */
  readonly eaves: number;
  readonly pitch: number;
  readonly overhang: number;
  readonly roofColor: number;
  readonly chimneys: number | readonly Vec2[];
  /** Whether gables get a window. */
  readonly windows?: boolean;
}

export interface FloorPlan extends Frame {
  /** The heights of the upper faces. A paved one is of stone; the others are boards on joists. */
  readonly floors: readonly { readonly level: number; readonly paved: boolean }[];
}

/** Bricks and their cheap form. */
export interface Built {
  readonly chunks: BrickChunk[];
  readonly blocks: Block[];
  readonly sheets: Sheet[];
}
