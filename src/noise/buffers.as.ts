// The kernel's whole memory. Each phase is a short loop from some of these columns to others, which stay in the L1
// cache; one long loop would run out of registers.

/** Samples in one pass. */
export const CHUNK: i32 = 256;
/** One spare vector, so that a run may end in the middle of one. */
const DOUBLES: i32 = CHUNK * 8 + 16;
const WORDS: i32 = CHUNK * 4;

/** Positions in metres, as f64. */
export const X: usize = memory.data(DOUBLES, 16);
export const Y: usize = memory.data(DOUBLES, 16);
export const Z: usize = memory.data(DOUBLES, 16);

/** The nearest whole number to each coordinate of one octave's grid, as i32 that wrap. */
export const CELL_U: usize = memory.data(WORDS, 16);
export const CELL_V: usize = memory.data(WORDS, 16);
export const CELL_W: usize = memory.data(WORDS, 16);

/** What is left of each coordinate, as f32 from -0.5 to 0.5. */
export const REST_U: usize = memory.data(WORDS, 16);
export const REST_V: usize = memory.data(WORDS, 16);
export const REST_W: usize = memory.data(WORDS, 16);

/** One octave's basis noise. */
export const VALUES: usize = memory.data(WORDS, 16);
/** How much of the next ridged octave shows. */
export const GAINS: usize = memory.data(WORDS, 16);
/** The sum of the octaves. */
export const SUMS: usize = memory.data(WORDS, 16);

/** How far the warp moves each position. */
export const WARP_X: usize = memory.data(WORDS, 16);
export const WARP_Y: usize = memory.data(WORDS, 16);
export const WARP_Z: usize = memory.data(WORDS, 16);

/** Sixteen f64 to an octave, as plan.ts lays them out. */
export const OCTAVE_BYTES: i32 = 16 * 8;
/** Room for 32 octaves of noise and 32 for each axis of the warp. */
export const OCTAVES: usize = memory.data(4 * 32 * OCTAVE_BYTES, 16);
