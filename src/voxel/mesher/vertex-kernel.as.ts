// The entry of the kernel that turns quads into vertices. It takes a run of quads, and writes those of each finish
// side by side, so that each finish's go into its mesh in one copy.

export const RUN: i32 = 1024;
/** Six faces of each of 256 codes. No palette has more finishes than that. */
const SIDES: i32 = 6 * 256;
/** A quad's cells are 16-bit numbers. */
export const MARKS_PER_AXIS: i32 = 65537;
/** A bit for each face: whether its width turns clockwise into its height, seen from in front, and so runs to the left. */
const CLOCKWISE: i32 = 0b100101;

/** As `findQuads` lays it out. */
@unmanaged
class Quad {
  x: u16;
  y: u16;
  z: u16;
  face: u16;
  width: u16;
  height: u16;
  code: u16;
  shade: u16;
}

export const QUADS: usize = memory.data(16 * RUN, 16);
/** As in the palette. */
export const FINISH_OF: usize = memory.data(2 * SIDES, 16);
export const SHADES: usize = memory.data(32 * SIDES, 16);
/** As f32, the metres to each plane between cells, along each axis. */
export const MARKS: usize = memory.data(3 * 4 * MARKS_PER_AXIS, 16);
/** Four f64 for each finish: where the quads' cells start in its texture along each axis, and how much of it a cell covers. */
export const FRAMES: usize = memory.data(32 * SIDES, 16);
/** For each finish: the place in its mesh of its next quad, and where its quads end in the output. */
export const SLOTS: usize = memory.data(4 * SIDES, 16);
export const ENDS: usize = memory.data(4 * SIDES, 16);

export const POSITIONS: usize = memory.data(48 * RUN, 16);
export const NORMALS: usize = memory.data(48 * RUN, 16);
export const COLORS: usize = memory.data(32 * RUN, 16);
export const UVS: usize = memory.data(32 * RUN, 16);
export const INDICES: usize = memory.data(24 * RUN, 16);

/** @inline */
function quadAt(index: i32): Quad {
  return changetype<Quad>(QUADS + 16 * index);
}

/** @inline */
function cellOf(quad: Quad, axis: i32): i32 {
  return load<u16>(changetype<usize>(quad) + 2 * axis);
}

/** @inline */
function sideOf(quad: Quad): i32 {
  return 6 * <i32>quad.code + quad.face;
}

/** @inline */
function finishOf(quad: Quad): i32 {
  return load<u16>(FINISH_OF + 2 * sideOf(quad));
}

// The axes of a quad's width and of its height.
/** @inline */
function alongOf(quad: Quad): i32 {
  return 2 * <i32>(quad.face < 2);
}

/** @inline */
function acrossOf(quad: Quad): i32 {
  return 1 + <i32>(quad.face >> 1 === 1);
}

/** @inline */
function markAt(axis: i32, cell: i32): f32 {
  return load<f32>(MARKS + 4 * (MARKS_PER_AXIS * axis + cell));
}

// Returns a counter's value, and adds one to it.
/** @inline */
function next(counters: usize, finish: i32): i32 {
  const value = load<i32>(counters + 4 * finish);
  store<i32>(counters + 4 * finish, value + 1);
  return value;
}

// One part of each of four vectors, `stride` bytes apart.
/** @inline */
function storeParts(at: usize, stride: usize, first: f32, second: f32, third: f32, fourth: f32): void {
  store<f32>(at, first);
  store<f32>(at + stride, second);
  store<f32>(at + 2 * stride, third);
  store<f32>(at + 3 * stride, fourth);
}

/** @inline */
function writeCorners(quad: Quad, place: i32): void {
  const out = <i32>quad.face >> 1;
  const back = <i32>quad.face & 1;
  const along = alongOf(quad);
  const across = acrossOf(quad);
  const plane = markAt(out, cellOf(quad, out) + 1 - back);
  const left = markAt(along, cellOf(quad, along));
  const right = markAt(along, cellOf(quad, along) + quad.width);
  const near = markAt(across, cellOf(quad, across));
  const far = markAt(across, cellOf(quad, across) + quad.height);
  const sign: f32 = 1 - 2 * <f32>back;
  storeParts(POSITIONS + 48 * place + 4 * out, 12, plane, plane, plane, plane);
  storeParts(POSITIONS + 48 * place + 4 * along, 12, left, right, left, right);
  storeParts(POSITIONS + 48 * place + 4 * across, 12, near, near, far, far);
  storeParts(NORMALS + 48 * place + 4 * out, 12, sign, sign, sign, sign);
}

/** @inline */
function writeColors(quad: Quad, place: i32): void {
  const shades = SHADES + 32 * sideOf(quad);
  const shade = <i32>quad.shade;
  store<u64>(COLORS + 32 * place, load<u64>(shades + 8 * (shade & 3)));
  store<u64>(COLORS + 32 * place, load<u64>(shades + 8 * ((shade >> 2) & 3)), 8);
  store<u64>(COLORS + 32 * place, load<u64>(shades + 8 * ((shade >> 4) & 3)), 16);
  store<u64>(COLORS + 32 * place, load<u64>(shades + 8 * (shade >> 6)), 24);
}

/** @inline */
function writeIndices(quad: Quad, place: i32, slot: i32): void {
  const first = 4 * slot;
  const second = first + ((CLOCKWISE >> quad.face) & 1) + 1;
  const third = 2 * first + 3 - second;
  const shade = <i32>quad.shade;
  // The cut joins the lighter pair of corners, so that the shade is the same whichever way a quad is turned.
  const turned = (shade & 3) + (shade >> 6) > ((shade >> 2) & 3) + ((shade >> 4) & 3);
  const at = INDICES + 24 * place;
  store<i32>(at, first);
  store<i32>(at, second, 4);
  store<i32>(at, select<i32>(third, first + 3, turned), 8);
  store<i32>(at, select<i32>(second, first, turned), 12);
  store<i32>(at, first + 3, 16);
  store<i32>(at, third, 20);
}

// Counted in the world's cells, less whole repeats, so that a texture runs on across quads and chunks.
/** @inline */
function writeUvs(quad: Quad, place: i32, frame: usize): void {
  const u = load<f64>(frame + 8 * alongOf(quad)) + cellOf(quad, alongOf(quad));
  const v = load<f64>(frame + 8 * acrossOf(quad)) + cellOf(quad, acrossOf(quad));
  // An image is upright on the sides, has north at its top on the top, and is nowhere mirrored.
  const isLevel = acrossOf(quad) - 1;
  const runsLeft = ((CLOCKWISE >> quad.face) & 1) ^ isLevel;
  const stepU = load<f64>(frame, 24) * (1 - 2 * <f64>runsLeft);
  const stepV = load<f64>(frame, 24) * (2 * <f64>isLevel - 1);
  const left = <f32>(u * stepU);
  const right = <f32>((u + quad.width) * stepU);
  const near = <f32>(v * stepV);
  const far = <f32>((v + quad.height) * stepV);
  storeParts(UVS + 32 * place, 8, left, right, left, right);
  storeParts(UVS + 32 * place + 4, 8, near, near, far, far);
}

/** Leaves in ENDS where each finish's quads are to start. Writing them moves it on to their end. */
function makeRoom(count: i32, finishes: i32): void {
  memory.fill(ENDS, 0, 4 * finishes);
  for (let index = 0; index < count; index++) next(ENDS, finishOf(quadAt(index)));
  for (let finish = 0, start = 0; finish < finishes; finish++) {
    const quads = load<i32>(ENDS + 4 * finish);
    store<i32>(ENDS + 4 * finish, start);
    start += quads;
  }
}

export function write(count: i32, finishes: i32): void {
  makeRoom(count, finishes);
  memory.fill(NORMALS, 0, 48 * count);
  for (let index = 0; index < count; index++) {
    const quad = quadAt(index);
    const finish = finishOf(quad);
    const place = next(ENDS, finish);
    writeCorners(quad, place);
    writeColors(quad, place);
    writeIndices(quad, place, next(SLOTS, finish));
    writeUvs(quad, place, FRAMES + 32 * finish);
  }
}
