// The mesher's memory. It works on up to 32 cells a side, so that a row of cells is one 32-bit word of a mask.

export const SIDE: i32 = 32;
/** Bytes from a cell to the next along y and along z, with an apron of one cell all round. */
export const CELL_Y: i32 = SIDE + 2;
export const CELL_Z: i32 = CELL_Y * CELL_Y;
export const CELL_BYTES: i32 = CELL_Z * CELL_Y;
/** Room for a vector that starts on the last cell, and for the rows that are compared with the last ones. */
const SLACK: i32 = CELL_Z + 64;

/** The cells as the caller has them, with no gaps between rows. */
export const INPUT: usize = memory.data(CELL_BYTES + SLACK, 16);
export const APRON: usize = memory.data(CELL_BYTES + SLACK, 16);
/** The first cell inside the apron. */
export const CELLS: usize = APRON + 1 + CELL_Y + CELL_Z;

/** A byte of flags for each code. */
export const KINDS: usize = memory.data(256, 16);
export const HAS_FACES: i32 = 1;
export const HIDES: i32 = 2;
export const TAKES_SHADE: i32 = 4;
/** The first two flags again, as sets of 256 bits. */
export const FACED_CODES: usize = memory.data(32, 16);
export const HIDING_CODES: usize = memory.data(32, 16);

/** Bytes from a word of a mask to the next along y and along z. Its bits run along x. */
export const MASK_Y: i32 = 4;
export const MASK_Z: i32 = (SIDE + 4) * MASK_Y;
export const MASK_BYTES: i32 = (SIDE + 3) * MASK_Z;
/** Each mask starts far enough into its memory for there to be a row at -1. */
const MASK_START: i32 = MASK_Z + 16;

export const MASKS: usize = memory.data(15 * MASK_BYTES, 64);
/** Cells that have faces, apron left out; and cells that hide the faces beside them. */
export const FACED: usize = MASKS + MASK_START;
export const HIDING: usize = FACED + MASK_BYTES;
/** Cells that equal the next one along an axis. */
export const SAME_X: usize = HIDING + MASK_BYTES;
export const SAME_Y: usize = SAME_X + MASK_BYTES;
export const SAME_Z: usize = SAME_Y + MASK_BYTES;
/** The first and the last cell of a row, if the apron hides its outer face. */
export const WEST_END: usize = SAME_Z + MASK_BYTES;
export const EAST_END: usize = WEST_END + MASK_BYTES;
/** Six masks of the faces that show: east, west, top, bottom, south, north. */
export const FACES: usize = EAST_END + MASK_BYTES;
/** One slice's joins between faces, where their shading has a say. */
export const SHADED_ALONG: usize = FACES + 6 * MASK_BYTES;
export const SHADED_ACROSS: usize = SHADED_ALONG + MASK_BYTES;

/** For each face of one slice, two bits of occlusion per corner. */
export const SHADES: usize = memory.data((SIDE + 2) * SIDE, 16);
/** For each slice, which of its rows have faces. */
export const BUSY_ROWS: usize = memory.data(SIDE * 4, 16);

/** Eight 16-bit numbers each. Every face of every cell may be one. */
export const QUADS: usize = memory.data(6 * SIDE * SIDE * SIDE * 16, 16);
