// The kernel's memory. It holds four slabs of samples (one z each) at a time, so that its work stays in the cache.
// A slab has an apron of one sample all round, and a sample's place counts along it with x fastest.

export const CASES: usize = memory.data(256 * 16, 16);

/** Bytes of vertex numbers for each sample: one for each of its three edges, in the even and in the odd slab. */
export const NUMBER_BYTES: usize = 24;
/** Cells that one unaligned load of 64 signs always covers. */
export const RUN: i32 = 56;

/** Samples along x and y, the apron included. */
export let width: i32 = 0;
export let height: i32 = 0;
/** The position of each sample along an axis, as f32. */
export let alongX: usize = 0;
export let alongY: usize = 0;
export let numbers: usize = 0;
/** The crossed edges of one axis in one slab: the byte of each one's first sample, its x and y, and its length. */
export let edgeBytes: usize = 0;
export let edgeX: usize = 0;
export let edgeY: usize = 0;
export let edgeLength: usize = 0;

let slabs: usize = 0;
let signs: usize = 0;
let slabBytes: usize = 0;
let signBytes: usize = 0;
let end: usize = 0;

/** Bytes for a column, with room to read and write whole vectors past its end. */
function padded(bytes: i32): usize {
  return <usize>((bytes + 127) & ~63);
}

function take(bytes: usize): usize {
  end += bytes;
  return end - bytes;
}

/** Returns the first free byte, from which the output is written. */
export function layOut(columns: i32, rows: i32): usize {
  width = columns;
  height = rows;
  slabBytes = padded(4 * columns * rows);
  signBytes = padded((columns * rows) >> 3);
  end = (__heap_base + 63) & ~63;
  alongX = take(padded(4 * columns));
  alongY = take(padded(4 * rows));
  slabs = take(4 * slabBytes);
  signs = take(4 * signBytes);
  numbers = take(6 * slabBytes);
  edgeBytes = take(slabBytes);
  edgeX = take(slabBytes);
  edgeY = take(slabBytes);
  edgeLength = take(slabBytes);
  return end;
}

/** @inline */
export function slabAt(z: i32): usize {
  return slabs + <usize>(z & 3) * slabBytes;
}

/** @inline */
export function signsAt(z: i32): usize {
  return signs + <usize>(z & 3) * signBytes;
}

// The signs of at least RUN + 1 samples, from a place on.
/** @inline */
export function signsFrom(bits: usize, place: i32): u64 {
  return load<u64>(bits + <usize>(place >> 3)) >> <u64>(place & 7);
}

// A bit for each of so many samples, or of a whole run.
/** @inline */
export function runMask(count: i32): u64 {
  return ((<u64>1) << (<u64>min(count, RUN))) - 1;
}
