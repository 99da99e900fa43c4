// The words of a chunk and of a brick. Both generators read their offsets and constants from here.

/**
 * A chunk starts with these. In its frame a curve runs through the XZ plane from the anchor, as a t + b t² + c t³.
 * `anchor` to `slots` are integers, and the rest are f32.
 */
export const CHUNK = {
  anchor: 0,
  curved: 3,
  runs: 4,
  slots: 5,
  rotation: 6,
  /** The x and z of a, of b and of c. */
  curve: 10,
  /** The cosine and sine of half the roll. */
  roll: 16,
  overlap: 18,
  unevenness: 19,
  relief: 20,
  wobble: 21,
  words: 22,
} as const;

/** Then come its runs, each one row of bricks and one GPU thread. `slot` to `cutters` are integers. */
export const RUN = {
  slot: 0,
  count: 1,
  seed: 2,
  style: 3,
  /** The word at which a list of its cutters' first words starts, and the length of that list. */
  cutterList: 4,
  cutters: 5,
  from: 6,
  to: 7,
  /** Its first joint and the step to each next one, as shares of the run. */
  first: 8,
  pitch: 9,
  y: 10,
  height: 11,
  /** At the start and at the end. */
  offset: 12,
  depth: 14,
  words: 16,
} as const;

/** A cutting box in the chunk's frame: its centre, three unit axes and three half extents. */
export const CUTTER = { center: 0, axes: 3, half: 12, words: 15 } as const;

/**
 * A brick. Its X is its length, its Y its height, and its faces look along Z.
 * - `position`: three i32 that count `POSITION_STEPS` to the metre from the world's origin, and wrap around. Taking off
 *   a nearby origin in the same arithmetic is exact anywhere in the world.
 * - `rotation`: a quaternion as four snorm16.
 * - `size`: length, height and depth as u16 that count `SIZE_STEPS` to the metre; then 4 bits of colour, 2 of form,
 *   5 of hue and 5 of brightness. A slot with no brick is all zeros.
 * - `id`: from the low end, 10 bits of place in its run, 16 of the cutter that split it off (0 if none), and its run.
 */
export const BRICK = { position: 0, rotation: 3, size: 5, id: 7, words: 8 } as const;

export const POSITION_STEPS = 8192;
export const SIZE_STEPS = 4096;
export const LONGEST_BRICK = 0xffff / SIZE_STEPS;

/** The runs of a chunk are one workgroup. */
export const MOST_RUNS = 64;
/** Of one run. A longer row is shared among threads. */
export const MOST_BRICKS = 16;
/** Straight lines along a curve by which a run measures its own length. */
export const CURVE_STEPS = 8;
/** A joint is its x and z, the x and z of the curve's unit direction there, and the depth of a brick. */
export const JOINT_WORDS = 5;
/** Slots that a run keeps for each of its cutters. A box can poke into a curved run at two places. */
export const SPARES = 2;
/** Metres that a cut brick keeps from the box, which is more than packing can move it. */
export const CLEARANCE = 0.001;
/** What is left of a cut brick is dropped if it is shorter than this. */
export const SLIVER = 0.02;

/** What a brick is made of. Only the first takes a user's mesh. */
export const FORMS = ['brick', 'tile', 'timber', 'glass'] as const;
/** What a brick is made of. */
export type Form = (typeof FORMS)[number];

/** A coordinate as a brick holds it. */
export function toFixed(metres: number): number {
  return Math.round(metres * POSITION_STEPS) | 0;
}
