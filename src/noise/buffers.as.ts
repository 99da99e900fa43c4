// The kernel's whole memory. Each phase is a short loop from some of these columns to others, which stay in the L1
// cache; one long loop would run out of registers. Loops count bytes of a column of words, up to `end`. The busiest
// test at the bottom, which V8 runs faster: otherwise it rebuilds their constants on every turn.

/** Samples in one pass. */
export const CHUNK: i32 = 256;
/** Bytes in a column. Each has room for four more, so that a run may end in the middle of a vector. */
const DOUBLES: i32 = (CHUNK + 4) * 8;
export const WORDS: i32 = (CHUNK + 4) * 4;

/** Positions in metres, as f64. */
export const X: usize = memory.data(DOUBLES, 16);
export const Y: usize = memory.data(DOUBLES, 16);
export const Z: usize = memory.data(DOUBLES, 16);

/** Runs of a lattice's samples that share y and z: those two as f64, then the run's first byte and its end. */
export const RUN_BYTES: i32 = 24;
export const RUNS: usize = memory.data(CHUNK * RUN_BYTES, 16);

/** The nearest whole number to each coordinate of one octave's grid, as i32 that wrap. */
export const CELL_U: usize = memory.data(3 * WORDS, 16);
export const CELL_V: usize = CELL_U + WORDS;
export const CELL_W: usize = CELL_V + WORDS;

/** What is left of each coordinate, as f32 from -0.5 to 0.5. */
export const REST_U: usize = memory.data(3 * WORDS, 16);
export const REST_V: usize = REST_U + WORDS;
export const REST_W: usize = REST_V + WORDS;

/** The corners of each sample's simplex: up to four columns of hashes, and three each of offsets. */
export const CORNER_HASHES: usize = memory.data(4 * WORDS, 16);
export const CORNER_ALONG: usize = memory.data(3 * WORDS, 16);
export const CORNER_ACROSS: usize = memory.data(3 * WORDS, 16);
export const UP: usize = memory.data(WORDS, 16);

/** One octave's basis noise. */
export const VALUES: usize = memory.data(WORDS, 16);
/** The noise whose zeros are the crests of the last ridged octave. */
export const CRESTS: usize = memory.data(WORDS, 16);
/** The sum of the octaves. */
export const SUMS: usize = memory.data(WORDS, 16);

/** How far the warp moves each position. */
export const WARP_X: usize = memory.data(WORDS, 16);
export const WARP_Y: usize = memory.data(WORDS, 16);
export const WARP_Z: usize = memory.data(WORDS, 16);
