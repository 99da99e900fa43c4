// The marching cubes kernel's entry (Lorensen and Cline, 1987). Signs are packed into bits, so that crossed edges and
// mixed cells are found 56 at a time and only those are visited.
import {
  alongX,
  alongY,
  CASES,
  height,
  NUMBER_BYTES,
  numbers,
  RUN,
  runMask,
  signsAt,
  signsFrom,
  slabAt,
  width,
} from './layout.as';
import { listEdges, placeVertices, SETTINGS } from './vertices.as';

export { CASES, layOut, slabAt } from './layout.as';
export { SETTINGS } from './vertices.as';

/** For each edge of the case table, the byte of its vertex number, counted from a cell's first corner. */
const EDGE_SLOTS: usize = memory.data(32 * 4, 16);

export function axisAt(axis: i32): usize {
  return axis === 0 ? alongX : alongY;
}

/** Packs a slab's signs. Returns false if some value may not be finite. */
export function packSigns(z: i32): bool {
  const level = v128.load32_splat(SETTINGS);
  const end = slabAt(z) + <usize>(4 * width * height);
  memory.fill(end, 0, 64);
  let faults = f32x4.splat(0);
  for (let at = slabAt(z), bits = signsAt(z); at < end; at += 64, bits += 2) {
    const a = v128.load(at);
    const b = v128.load(at, 16);
    const c = v128.load(at, 32);
    const d = v128.load(at, 48);
    const low = i16x8.narrow_i32x4_s(f32x4.lt(a, level), f32x4.lt(b, level));
    const high = i16x8.narrow_i32x4_s(f32x4.lt(c, level), f32x4.lt(d, level));
    store<u16>(bits, i8x16.bitmask(i8x16.narrow_i16x8_s(low, high)));
    // Only a finite number less itself is zero.
    const sum = f32x4.add(f32x4.add(a, b), f32x4.add(c, d));
    faults = v128.or(faults, f32x4.sub(sum, sum));
  }
  return !v128.any_true(faults);
}

/**
 * Writes the vertices on a slab's edges along one axis: their positions from `out` on, then, after room for three
 * more, their normals. Returns how many there are.
 */
export function addVertices(z: i32, axis: i32, first: i32, slabZ: f32, depth: f32, out: usize): i32 {
  const count = listEdges(z, axis, first);
  const normals = out + <usize>(12 * (count + 3));
  // Inlined once for each axis, so that its tests of the axis fold away.
  if (axis === 0) placeVertices(z, 0, count, slabZ, depth, out, normals);
  else if (axis === 1) placeVertices(z, 1, count, slabZ, depth, out, normals);
  else placeVertices(z, 2, count, slabZ, depth, out, normals);
  return count;
}

/** @inline */
function vertexOn(cell: usize, edge: usize): i32 {
  return load<i32>(cell + load<usize>(4 * <usize>load<u8>(edge), EDGE_SLOTS));
}

/** @inline */
function addTriangle(cell: usize, edges: usize, out: usize): void {
  store<i32>(out, vertexOn(cell, edges));
  store<i32>(out, vertexOn(cell, edges + 1), 4);
  store<i32>(out, vertexOn(cell, edges + 2), 8);
}

/** Writes the indices of the cells between a slab and the next. Returns how many there are. */
export function addTriangles(z: i32, first: usize): i32 {
  for (let edge = 0; edge < 32; edge++) {
    const place = ((edge >> 2) & 1) + ((edge >> 3) & 1) * width;
    store<i32>(EDGE_SLOTS + 4 * edge, place * <i32>NUMBER_BYTES + 12 * ((z + (edge >> 4)) & 1) + 4 * (edge & 3));
  }
  const near = signsAt(z);
  const far = signsAt(z + 1);
  let out = first;
  for (let y = 1; y < height - 2; y++) {
    for (let run = 1; run < width - 2; run += RUN) {
      const place = y * width + run;
      const a = signsFrom(near, place);
      const b = signsFrom(near, place + width);
      const c = signsFrom(far, place);
      const d = signsFrom(far, place + width);
      const some = a | b | c | d;
      const all = a & b & c & d;
      let mixed = (some | (some >> 1)) & ~(all & (all >> 1)) & runMask(width - 2 - run);
      for (; mixed !== 0; mixed &= mixed - 1) {
        const x = ctz(mixed);
        const solid = ((a >> x) & 3) | (((b >> x) & 3) << 2) | (((c >> x) & 3) << 4) | (((d >> x) & 3) << 6);
        const entry = CASES + 16 * <usize>solid;
        const cell = numbers + <usize>(place + <i32>x) * NUMBER_BYTES;
        const count = <usize>load<u8>(entry);
        // Three triangles are written whether or not there are so many: that costs less than a mispredicted branch.
        addTriangle(cell, entry + 1, out);
        addTriangle(cell, entry + 4, out + 12);
        addTriangle(cell, entry + 7, out + 24);
        if (count > 9) {
          addTriangle(cell, entry + 10, out + 36);
          addTriangle(cell, entry + 13, out + 48);
        }
        out += 4 * count;
      }
    }
  }
  return <i32>((out - first) >> 2);
}
