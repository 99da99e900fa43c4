// A building is a few wings that run into one another. Each is a box with one finish, and perhaps a roof.

import type { SHAPES } from '../../../masonry/building.js';
import type { Color } from '../../../math/color.js';
import { DEGREE, tan } from '../../../math/trigonometry.js';
import type { Vec2, Vec3 } from '../../../values/box.js';
import type { Sketch } from '../sketch.js';

export type WallFinish = 'stone' | 'limewash' | 'timbered' | 'boarded';

export interface Hole {
  readonly kind: 'window' | 'door' | 'barn door' | 'louvre' | 'lancet';
  /** 0 is the front, 1 faces +X, 2 is the back, and 3 faces -X. */
  readonly side: number;
  /** From the middle of its side, to the right as seen from outside. */
  readonly along: number;
  /** Above the ground. */
  readonly sill: number;
  readonly width: number;
  readonly height: number;
  readonly shape: (typeof SHAPES)[number];
}

export interface Roof {
  /** The ridge runs along the wing's longer side. */
  readonly form: 'gable' | 'hip';
  readonly pitch: number;
  readonly overhang: number;
  /** Default: the finish of the walls. */
  readonly gables?: WallFinish;
  /** In the model's space. */
  readonly chimneys?: readonly Vec2[];
}

export interface Wing {
  readonly center: Vec2;
  readonly size: Vec2;
  /** The heights of its foot, by default the ground, and of the top of its walls. Stone ones are whole courses. */
  readonly base?: number;
  readonly eaves: number;
  /** An open wing has a roof and no walls. */
  readonly finish: WallFinish | 'open';
  readonly roof?: Roof;
  readonly holes?: readonly Hole[];
}

export interface Style {
  readonly stone: Color;
  /** Of corners and arches. */
  readonly trim: Color;
  /** Of limewash, or of boards. */
  readonly wall: Color;
  readonly timber: Color;
  readonly roofing: Color;
  /** Of doors and shutters. */
  readonly paint: Color;
  readonly thatched?: boolean;
  readonly shutters?: boolean;
  /** The colour of the flowers in its window boxes, if it has any. */
  readonly flowers?: Color;
  /** The chance that ivy or a rose climbs each corner of a wing. */
  readonly overgrown?: number;
}

export interface Side {
  /** At the middle of its foot, on the ground, with +Z pointing out. */
  readonly sketch: Sketch;
  readonly length: number;
  /** The height of its gable, or 0. */
  readonly peak: number;
  readonly holes: readonly Hole[];
}

/** Whether a point lies within another wing. */
export type Hidden = (point: Vec3) => boolean;

export const COURSE = 0.27;
export const BRICK_SIZE: Vec2 = [0.52, COURSE];
export const THICKNESS = 0.3;
/** The height of the stone under walls of any other finish. */
export const PLINTH = 2 * COURSE;

export function slopeOf({ roof }: Wing): number {
  return roof ? tan(roof.pitch * DEGREE) : 0;
}

export function ridgeOf(wing: Wing): number {
  return wing.eaves + (slopeOf(wing) * Math.min(...wing.size)) / 2;
}

/** Whether a point is at least `margin` metres inside its walls and under its roof. */
export function holds(wing: Wing, point: Vec3, margin: number): boolean {
  const { center, size, base = -1, eaves, roof } = wing;
  const x = size[0] / 2 - Math.abs(point[0] - center[0]);
  const z = size[1] / 2 - Math.abs(point[2] - center[1]);
  if (wing.finish === 'open' || x < margin || z < margin || point[1] < base + margin) return false;
  const inset = roof?.form === 'hip' ? Math.min(x, z) : size[0] >= size[1] ? z : x;
  return point[1] < eaves + slopeOf(wing) * (inset - margin) - margin;
}

export function sidesOfWing(sketch: Sketch, wing: Wing): Side[] {
  const { center, size, roof, holes = [] } = wing;
  return [0, 1, 2, 3].map((side) => {
    const gabled = roof?.form === 'gable' && side % 2 === (size[0] >= size[1] ? 1 : 0);
    return {
      sketch: sketch.at([center[0], 0, center[1]], 90 * side).at([0, 0, size[1 - (side % 2)] / 2]),
      length: size[side % 2],
      peak: gabled ? ridgeOf(wing) - wing.eaves : 0,
      holes: holes.filter((hole) => hole.side === side),
    };
  });
}
