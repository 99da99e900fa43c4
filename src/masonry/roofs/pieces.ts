// The sizes of tiles and timbers. Heights are square to the roof's plane, which passes through the top of the walls.

import { cosDegrees, sinDegrees } from '../../math/trigonometry.js';
import type { Row } from '../bricks/chunk-writer.js';
import { colorIndex } from '../palette.js';

export const OAK = /* @__PURE__ */ colorIndex('oak');
export const WALNUT = /* @__PURE__ */ colorIndex('walnut');

/** `gauge` is how much of a tile shows. `tilt` lifts its tail on to the row below, in degrees. */
export const TILE = { width: 0.36, gauge: 0.26, length: 0.35, thickness: 0.07, tilt: 13 } as const;
/** The height of a tile's middle, of the lowest part of the tiles that shows, and of the highest. */
export const TILE_MIDDLE = 0.072;
export const TILE_FLOOR = 0.06;
export const TILE_TOP = 0.155;
/** How far the first row's tails pass the eaves. */
export const DRIP = 0.06;
/** The height of the cheap form's surface. */
export const SHEET_HEIGHT = 0.11;

/** How tiles stray. Their joints are a little open, so that each stands out; the boards under them keep out the light. */
export const RAGGED = { overlap: -0.003, unevenness: 0.3, relief: 0.035, wobble: 0.014 } as const;

/** How the bricks of walls stray. */
export const STONEWORK = { overlap: 0.012, unevenness: 0.36, relief: 0.012 } as const;

/** The lower and upper faces of the boards that tiles lie on. */
export const BOARDS = [-0.02, 0.035] as const;
export const RAFTER = { width: 0.1, height: 0.13, spacing: 0.72 } as const;
/** The longest timber. */
export const PLANK = 2.88;

export interface Pitch {
  readonly degrees: number;
  readonly sine: number;
  readonly cosine: number;
  readonly tangent: number;
}

export function pitchOf(degrees: number): Pitch {
  const [sine, cosine] = [sinDegrees(degrees), cosDegrees(degrees)];
  return { degrees, sine, cosine, tangent: sine / cosine };
}

export type Stuff = Pick<Row, 'seed' | 'color' | 'form'>;
type Range = readonly [low: number, high: number];

/** What fills a box of a bed: one piece, or with a pitch a row along X that has a joint at `joint`. */
export function filling({ seed, color, form }: Stuff, x: Range, y: Range, z: Range, pitch?: number, joint = 0): Row {
  return {
    seed,
    color,
    form,
    from: x[0],
    to: x[1],
    pitch,
    phase: joint - x[0],
    y: (y[0] + y[1]) / 2,
    height: y[1] - y[0],
    offset: (z[0] + z[1]) / 2,
    endOffset: (z[0] + z[1]) / 2,
    depth: z[1] - z[0],
  };
}

export function around(middle: number, size: number): Range {
  return [middle - size / 2, middle + size / 2];
}
