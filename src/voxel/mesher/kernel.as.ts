// A binary greedy mesher. Rows of cells become bit masks, faces are found by and-not, and runs of faces are measured by
// counting trailing zeros and then grown across rows.

import {
  BUSY_ROWS,
  CELL_Y,
  CELL_Z,
  CELLS,
  FACED_CODES,
  FACES,
  INPUT,
  MASK_BYTES,
  MASK_Y,
  MASK_Z,
  QUADS,
  SAME_X,
  SAME_Y,
  SAME_Z,
  SHADED_ACROSS,
  SHADED_ALONG,
  SHADES,
  SIDE,
} from './buffers.as';
import { findFaces, gather, memberBits, scanRows, transpose } from './masks.as';
import { limitJoins, shadeSlice } from './shade.as';

export { FACED_CODES, HIDING_CODES, INPUT, KINDS, QUADS } from './buffers.as';

/** @inline */
function isBusy(words: usize): v128 {
  return i32x4.ne(v128.load(words), i32x4.splat(0));
}

/** For slices whose rows run along y, and so lie side by side. */
function findBusyRows(faces: usize): void {
  for (let slice = 0; slice < SIDE; slice++) {
    let rows = 0;
    for (let row = 0; row < SIDE; row += 16) {
      const at = faces + usize(slice * MASK_Z + row * MASK_Y);
      const low = i16x8.narrow_i32x4_s(isBusy(at), isBusy(at + 16));
      const high = i16x8.narrow_i32x4_s(isBusy(at + 32), isBusy(at + 48));
      rows |= i8x16.bitmask(i8x16.narrow_i16x8_s(low, high)) << row;
    }
    store<i32>(BUSY_ROWS + 4 * slice, rows);
  }
}

/** For level slices, four at a time. */
function findBusyLevelRows(faces: usize): void {
  for (let slice = 0; slice < SIDE; slice += 4) {
    let rows = i32x4.splat(0);
    for (let row = SIDE - 1; row >= 0; row--)
      rows = i32x4.sub(i32x4.add(rows, rows), isBusy(faces + usize(slice * MASK_Y + row * MASK_Z)));
    v128.store(BUSY_ROWS + 4 * slice, rows);
  }
}

// Merges the faces of one direction, and returns the end of the quads. `axis` is a constant wherever this is inlined.
/** @inline */
function mergeFaces(axis: i32, face: i32, shaded: bool, out: usize): usize {
  const sliceStep = axis === 1 ? MASK_Y : MASK_Z;
  const rowStep = axis === 1 ? MASK_Z : MASK_Y;
  const cellAlong = axis === 0 ? CELL_Z : 1;
  const cellAcross = axis === 1 ? CELL_Z : CELL_Y;
  const cellOut = axis === 0 ? 1 : axis === 1 ? CELL_Y : CELL_Z;
  if (axis === 1) findBusyLevelRows(FACES + face * MASK_BYTES);
  else findBusyRows(FACES + face * MASK_BYTES);
  for (let slice = 0; slice < SIDE; slice++) {
    let rows = load<i32>(BUSY_ROWS + 4 * slice);
    if (rows === 0) continue;
    const faces = FACES + usize(face * MASK_BYTES + slice * sliceStep);
    const cells = CELLS + usize(slice * cellOut);
    let along = (axis === 0 ? SAME_Z : SAME_X) + usize(slice * sliceStep);
    let across = (axis === 1 ? SAME_Z : SAME_Y) + usize(slice * sliceStep);
    if (shaded) {
      shadeSlice(faces, rowStep, rows, cells, cellAlong, cellAcross, face & 1 ? -cellOut : cellOut);
      limitJoins(along, across, rowStep, rows);
      along = SHADED_ALONG;
      across = SHADED_ACROSS;
    }
    for (; rows !== 0; rows &= rows - 1) {
      const row = ctz(rows);
      let bits = load<i32>(faces + row * rowStep);
      // The last face of each run. The top bit is always one.
      let ends = bits & ~(load<i32>(along + row * rowStep) & (bits >>> 1));
      while (bits !== 0) {
        const run = bits & (ends ^ (ends - 1));
        const column = ctz(bits);
        bits ^= run;
        ends &= ends - 1;
        let at = row * rowStep;
        let height = 1;
        // The row after the last is always empty.
        for (; (load<i32>(faces + at + rowStep) & load<i32>(across + at) & run) === run; height++) {
          at += rowStep;
          store<i32>(faces + at, load<i32>(faces + at) ^ run);
        }
        const code = i32(load<u8>(cells + row * cellAcross + column * cellAlong));
        const shade = shaded ? i32(load<u8>(SHADES + row * SIDE + column)) : 0;
        store<i32>(out, (axis === 0 ? slice : column) | ((axis === 1 ? slice : row) << 16));
        store<i32>(out, (axis === 0 ? column : axis === 1 ? row : slice) | (face << 16), 4);
        store<i32>(out, popcnt(run) | (height << 16), 8);
        store<i32>(out, code | (shade << 16), 12);
        out += 16;
      }
    }
  }
  return out;
}

/** Meshes the input, whose size leaves out any apron, and returns the number of quads. */
export function mesh(sizeX: i32, sizeY: i32, sizeZ: i32, margin: i32, plain: bool, shaded: bool): i32 {
  gather(sizeX, sizeY, sizeZ, margin);
  scanRows(sizeX, sizeY, sizeZ, margin, plain);
  findFaces();
  let out = QUADS;
  for (let face = 4; face < 6; face++) out = mergeFaces(2, face, shaded, out);
  for (let face = 2; face < 4; face++) out = mergeFaces(1, face, shaded, out);
  // East and west faces lie across the bits, so their masks are turned first.
  transpose(FACES);
  transpose(FACES + MASK_BYTES);
  transpose(SAME_Y);
  transpose(SAME_Z);
  for (let face = 0; face < 2; face++) out = mergeFaces(0, face, shaded, out);
  return i32(out - QUADS) >> 4;
}

/** Lists in QUADS, as 16-bit numbers, the first cells of the input that are not air and have no faces. Returns their count. */
export function findModels(count: i32): i32 {
  const air = i8x16.splat(0);
  v128.store(INPUT + count, air);
  let out = QUADS;
  for (let first = 0; first < count; first += 16) {
    const codes = v128.load(INPUT + first);
    let bits = i8x16.bitmask(i8x16.ne(codes, air)) & ~memberBits(codes, FACED_CODES);
    for (; bits !== 0; bits &= bits - 1, out += 2) store<u16>(out, first + ctz(bits));
  }
  return i32(out - QUADS) >> 1;
}
