// From cells to masks of the faces that show.

import {
  APRON,
  CELL_BYTES,
  CELL_Y,
  CELL_Z,
  CELLS,
  EAST_END,
  FACED,
  FACED_CODES,
  FACES,
  HIDES,
  HIDING,
  HIDING_CODES,
  INPUT,
  KINDS,
  MASK_BYTES,
  MASK_Y,
  MASK_Z,
  MASKS,
  SAME_X,
  SAME_Y,
  SAME_Z,
  SIDE,
  WEST_END,
} from './buffers.as';

/** Spreads the input's rows out to fixed strides. `margin` is 1 if the input has an apron of its own. */
export function gather(sizeX: i32, sizeY: i32, sizeZ: i32, margin: i32): void {
  const width = sizeX + 2 * margin;
  const lanes = i8x16(0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15);
  const first = i8x16.lt_s(lanes, i8x16.splat(i8(width)));
  const second = i8x16.lt_s(lanes, i8x16.splat(i8(width - 16)));
  const third = i8x16.lt_s(lanes, i8x16.splat(i8(width - 32)));
  memory.fill(APRON, 0, CELL_BYTES);
  let from = INPUT;
  for (let z = -margin; z < sizeZ + margin; z++) {
    let to = CELLS + usize(z * CELL_Z - margin * (CELL_Y + 1));
    for (let y = -margin; y < sizeY + margin; y++) {
      v128.store(to, v128.and(v128.load(from), first));
      v128.store(to, v128.and(v128.load(from, 16), second), 16);
      if (width > 32) v128.store(to, v128.and(v128.load(from, 32), third), 32);
      from += width;
      to += CELL_Y;
    }
  }
}

/** @inline */
export function equalBits(low: v128, high: v128, other: usize): i32 {
  return i8x16.bitmask(i8x16.eq(low, v128.load(other))) | (i8x16.bitmask(i8x16.eq(high, v128.load(other, 16))) << 16);
}

// A bit for each of 16 codes that is in a set of 256 bits. A swizzle gives 0 for an index past 15.
/** @inline */
export function memberBits(codes: v128, set: usize): i32 {
  const index = i8x16.shr_u(codes, 3);
  const lower = i8x16.swizzle(v128.load(set), index);
  const upper = i8x16.swizzle(v128.load(set, 16), i8x16.sub(index, i8x16.splat(16)));
  const bit = i8x16.swizzle(
    i8x16(1, 2, 4, 8, 16, 32, 64, -128, 0, 0, 0, 0, 0, 0, 0, 0),
    v128.and(codes, i8x16.splat(7)),
  );
  return i8x16.bitmask(i8x16.eq(v128.and(v128.or(lower, upper), bit), bit));
}

/** @inline */
function isHiddenBy(cell: usize, neighbour: usize): i32 {
  const code = load<u8>(neighbour);
  return i32((load<u8>(KINDS + code) & HIDES) !== 0) | i32(code === load<u8>(cell));
}

/** Fills the masks of cells. `plain` says that every block has faces and hides its neighbours'. */
export function scanRows(sizeX: i32, sizeY: i32, sizeZ: i32, margin: i32, plain: bool): void {
  const inside = -1 >>> (SIDE - sizeX);
  const zero = i8x16.splat(0);
  memory.fill(MASKS, 0, 7 * MASK_BYTES);
  for (let z = -margin; z < sizeZ + margin; z++) {
    for (let y = -margin; y < sizeY + margin; y++) {
      const row = CELLS + usize(z * CELL_Z + y * CELL_Y);
      const low = v128.load(row);
      const high = v128.load(row, 16);
      // Air that equals air joins and hides nothing, so its masks may stay empty.
      if (!v128.any_true(v128.or(low, high))) continue;
      const at = usize(z * MASK_Z + y * MASK_Y);
      let faced = ~(i8x16.bitmask(i8x16.eq(low, zero)) | (i8x16.bitmask(i8x16.eq(high, zero)) << 16));
      let hiding = faced;
      if (!plain) {
        faced = memberBits(low, FACED_CODES) | (memberBits(high, FACED_CODES) << 16);
        hiding = memberBits(low, HIDING_CODES) | (memberBits(high, HIDING_CODES) << 16);
      }
      store<i32>(HIDING + at, hiding & inside);
      store<i32>(SAME_X + at, equalBits(low, high, row + 1));
      store<i32>(SAME_Y + at, equalBits(low, high, row + CELL_Y));
      store<i32>(SAME_Z + at, equalBits(low, high, row + CELL_Z));
      if (u32(y) >= u32(sizeY) || u32(z) >= u32(sizeZ)) continue;
      store<i32>(FACED + at, faced & inside);
      if (margin === 0) continue;
      store<i32>(WEST_END + at, isHiddenBy(row, row - 1));
      store<i32>(EAST_END + at, isHiddenBy(row + sizeX - 1, row + sizeX) << (sizeX - 1));
    }
  }
}

/** @inline */
function storeFaces(face: i32, at: usize, faced: v128, hiding: v128, same: v128): void {
  v128.store(FACES + face * MASK_BYTES + at, v128.andnot(faced, v128.or(hiding, same)));
}

/** A face shows unless the cell beyond it hides it or is of the same type, as water beside water is. */
export function findFaces(): void {
  for (let z = 0; z < SIDE; z++) {
    for (let y = 0; y < SIDE; y += 4) {
      const at = usize(z * MASK_Z + y * MASK_Y);
      const faced = v128.load(FACED + at);
      const hiding = v128.load(HIDING + at);
      const same = v128.load(SAME_X + at);
      storeFaces(0, at, faced, v128.or(i32x4.shr_u(hiding, 1), v128.load(EAST_END + at)), same);
      storeFaces(1, at, faced, i32x4.shl(v128.or(hiding, same), 1), v128.load(WEST_END + at));
      storeFaces(2, at, faced, v128.load(HIDING + MASK_Y + at), v128.load(SAME_Y + at));
      storeFaces(3, at, faced, v128.load(HIDING - MASK_Y + at), v128.load(SAME_Y - MASK_Y + at));
      storeFaces(4, at, faced, v128.load(HIDING + MASK_Z + at), v128.load(SAME_Z + at));
      storeFaces(5, at, faced, v128.load(HIDING - MASK_Z + at), v128.load(SAME_Z - MASK_Z + at));
    }
  }
}

// Swaps the off-diagonal blocks of every square of `2 * half` bits, for four values of y at a time.
/** @inline */
function swapBlocks(mask: usize, half: i32, lowBits: i32): void {
  const low = i32x4.splat(lowBits);
  for (let z = 0; z < SIDE; z = (z + half + 1) & ~half) {
    let at = mask + usize(z * MASK_Z);
    const end = at + SIDE * MASK_Y;
    do {
      const first = v128.load(at);
      const second = v128.load(at + half * MASK_Z);
      const difference = v128.and(v128.xor(i32x4.shr_u(first, half), second), low);
      v128.store(at, v128.xor(first, i32x4.shl(difference, half)));
      v128.store(at + half * MASK_Z, v128.xor(second, difference));
      at += 16;
    } while (at < end);
  }
}

/** Exchanges x and z in a mask, so that its bits run along z. */
export function transpose(mask: usize): void {
  swapBlocks(mask, 16, 0x0000ffff);
  swapBlocks(mask, 8, 0x00ff00ff);
  swapBlocks(mask, 4, 0x0f0f0f0f);
  swapBlocks(mask, 2, 0x33333333);
  swapBlocks(mask, 1, 0x55555555);
}
