// Ambient occlusion: each corner of a face is darkened by the blocks that touch it in the layer in front.

import { HIDES, KINDS, SHADED_ACROSS, SHADED_ALONG, SHADES, SIDE, TAKES_SHADE } from './buffers.as';
import { equalBits } from './masks.as';

/** @inline */
function blocksAt(cell: usize): i32 {
  return (load<u8>(KINDS + load<u8>(cell)) & HIDES) >> 1;
}

// From 0 to 3. Two sides close a corner off, whatever lies between them.
/** @inline */
function corner(side: i32, otherSide: i32, between: i32): i32 {
  return side + otherSide + (between | (side & otherSide));
}

/** @inline */
function shadeOf(front: usize, along: i32, across: i32): i32 {
  const left = blocksAt(front - along);
  const right = blocksAt(front + along);
  const below = blocksAt(front - across);
  const above = blocksAt(front + across);
  return (
    corner(left, below, blocksAt(front - along - across)) |
    (corner(right, below, blocksAt(front + along - across)) << 2) |
    (corner(left, above, blocksAt(front - along + across)) << 4) |
    (corner(right, above, blocksAt(front + along + across)) << 6)
  );
}

/** Shades the faces in the busy rows of a slice. The last three are steps between cells. */
export function shadeSlice(
  faces: usize,
  rowStep: i32,
  rows: i32,
  cells: usize,
  along: i32,
  across: i32,
  out: i32,
): void {
  for (; rows !== 0; rows &= rows - 1) {
    const row = ctz(rows);
    for (let bits = load<i32>(faces + row * rowStep); bits !== 0; bits &= bits - 1) {
      const column = ctz(bits);
      const cell = cells + usize(row * across + column * along);
      const shaded = (load<u8>(KINDS + load<u8>(cell)) & TAKES_SHADE) !== 0;
      store<u8>(SHADES + row * SIDE + column, shaded ? shadeOf(cell + out, along, across) : 0);
    }
  }
}

/** Faces join only if they are shaded alike. They share two corners, so the shade is then constant along the join. */
export function limitJoins(sameAlong: usize, sameAcross: usize, rowStep: i32, rows: i32): void {
  for (; rows !== 0; rows &= rows - 1) {
    const shades = SHADES + ctz(rows) * SIDE;
    const at = ctz(rows) * rowStep;
    const low = v128.load(shades);
    const high = v128.load(shades, 16);
    store<i32>(SHADED_ALONG + at, load<i32>(sameAlong + at) & equalBits(low, high, shades + 1));
    store<i32>(SHADED_ACROSS + at, load<i32>(sameAcross + at) & equalBits(low, high, shades + SIDE));
  }
}
