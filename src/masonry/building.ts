// How a building is described. All of it is plain data, in metres and degrees.

import type { Seed } from '../math/hash.js';
import type { ControlPoint, TangentMode } from '../path/control-points.js';
import type { Vec2, Vec3 } from '../values/box.js';
import type { ColorName } from './palette.js';

/** A name from the built-in palette, or a place in any palette or atlas, from 0 to 15. */
export type PaletteColor = ColorName | number;

export const SHAPES = ['square', 'arched', 'pointed', 'round'] as const;
export const FITTINGS = ['none', 'glass', 'shutters', 'door', 'portcullis'] as const;
export const CROWNS = ['coping', 'battlements', 'none'] as const;
export const ROOFS = ['gable', 'hip', 'cone', 'battlements', 'none'] as const;

/** A window, a door or a gate. */
export interface Opening {
  /** It goes into the nearest wall. For a `Wall` this is in the world; otherwise it is in the building's own space. */
  readonly at: Vec2;
  /** Of the clear hole. Defaults: 0.9 by 1.3 for a window, and 1.2 by 2.2 for a door. */
  readonly width?: number;
  readonly height?: number;
  /** Its foot, above the ground or the ground floor. Default 0, which makes it a door. */
  readonly sill?: number;
  /** A name, or a convex outline that is stretched to the hole's width and height. Default `arched`. */
  readonly shape?: (typeof SHAPES)[number] | readonly Vec2[];
  /** What closes it. Default: nothing in a `Wall`; otherwise a door or glass. */
  readonly fitting?: (typeof FITTINGS)[number];
  /** Turns its box about Y; at 0 one looks through it along Z. Default: square to the wall. */
  readonly yaw?: number;
  /** With it, the box stays at `at` and is this deep. Default: as deep as the wall and its curve need. */
  readonly depth?: number;
}

interface Stonework {
  readonly seed?: Seed;
  /** The usual length of a brick, and the height of a course. Default [0.62, 0.3]. */
  readonly brickSize?: Vec2;
  /** Of the bricks. Default `limestone`. */
  readonly color?: PaletteColor;
  /** Of corners, frames and copings. Default `chalk`, or for a `Wall` its `color`. */
  readonly trimColor?: PaletteColor;
  /** Default `verdigris`. */
  readonly shutterColor?: PaletteColor;
  /** How much of it ivy climbs, from 0 to 1, in the colour `moss`. Default 0. */
  readonly ivy?: number;
  readonly openings?: readonly Opening[];
}

/** A point of a wall's centre line, with what differs there. */
export interface WallPoint extends Pick<ControlPoint, 'at' | 'tangent' | 'in' | 'out'> {
  readonly height?: number;
  readonly thickness?: number;
  /** Of the bricks from this point on, until another names one. */
  readonly color?: PaletteColor;
}

/** A free-standing wall along a line. Lengths are metres. */
export interface Wall extends Stonework {
  readonly type: 'wall';
  /** Its centre line. Any y is ignored: it stands on the ground. */
  readonly through: readonly (Vec2 | Vec3 | WallPoint)[];
  readonly closed?: boolean;
  /** For points that name none. Default `auto`, a smooth curve; `linear` makes corners. */
  readonly tangent?: TangentMode;
  /** From the ground to the top of the coping or the merlons. Default 3. */
  readonly height?: number;
  /** Default 0.8. */
  readonly thickness?: number;
  /** Default `coping`. */
  readonly crown?: (typeof CROWNS)[number];
  /** Whether the top follows the ground between points, or else runs straight from each to the next. Default true. */
  readonly followGround?: boolean;
}

/** A house or a tower. Lengths are metres, and angles degrees. */
export interface House extends Stonework {
  /** They differ only in their defaults. */
  readonly type: 'house' | 'tower';
  /** Where its own origin lies. Default [0, 0]. */
  readonly center?: Vec2;
  /** About Y. At 0 its front faces +Z. */
  readonly yaw?: number;
  /** Give one of `size`, `radius` and `outline`, all to the outer faces. Default: a house is 8 by 6; a tower has radius 3. */
  readonly size?: Vec2;
  readonly radius?: number;
  /** Corners in its own space, in either direction. */
  readonly outline?: readonly Vec2[];
  /** Outlines within `outline` that are left open to the sky. */
  readonly courtyards?: readonly (readonly Vec2[])[];
  /** Default: 1 for a house, and 3 for a tower. */
  readonly storeys?: number;
  /** Rounded to whole courses. Default 3. */
  readonly storeyHeight?: number;
  /** Of its walls. Default: 0.45 for a house, and 0.7 for a tower, or a quarter of a small `radius`. */
  readonly thickness?: number;
  /** Default: `cone` if it is round; otherwise `gable` for a house and `battlements` for a tower. */
  readonly roof?: (typeof ROOFS)[number];
  /** Default: 45, or 60 for a cone. */
  readonly roofPitch?: number;
  /** How far the eaves reach past the walls. Default 0.45, or less on a steep roof. */
  readonly overhang?: number;
  /** Default `terracotta`. */
  readonly roofColor?: PaletteColor;
  /** How many, or where they stand in its own space. Default: 1 for a house, and none for a tower. */
  readonly chimneys?: number | readonly Vec2[];
  /** Whether each storey has boards. Default true. */
  readonly floors?: boolean;
  /** Whether it gets windows all round, besides its `openings`. Default true. */
  readonly windows?: boolean;
  /** Whether it gets a door: in front, or where its steps reach the ground. Default: unless `openings` has one. */
  readonly door?: boolean;
  /** The height of its ground floor in the world. Default: the first course above all the ground under it. */
  readonly floorLevel?: number;
}

/** What a `Masonry` holds. Plain data. */
export type Building = Wall | House;

/** A way that walls open an arch for. */
export interface Road {
  /** Its centre line as straight stretches: [x, z] on the ground, or [x, y, z]. */
  readonly through: readonly (Vec2 | Vec3)[];
  readonly width: number;
}

/** The height of the ground. */
export type HeightAt = (x: number, z: number) => number;
