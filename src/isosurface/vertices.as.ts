// A vertex for each crossed edge. Both its position and its normal depend on the samples around that edge alone.
import {
  alongX,
  alongY,
  edgeBytes,
  edgeLength,
  edgeX,
  edgeY,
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

/** Vertices keep this share of an edge from its ends, so that no two coincide where a sample is on the level. */
const MARGIN: f32 = 1 / <f32>256;

/** Lists a slab's crossed edges along an axis, and numbers them from `first`. Returns how many there are. */
export function listEdges(z: i32, axis: i32, first: i32): i32 {
  const near = signsAt(z);
  const far = axis === 2 ? signsAt(z + 1) : near;
  const stride = axis === 0 ? 1 : axis === 1 ? width : 0;
  const endX = width - (axis === 0 ? 2 : 1);
  const endY = height - (axis === 1 ? 2 : 1);
  const slots = numbers + <usize>(12 * (z & 1) + 4 * axis);
  let count = 0;
  for (let y = 1; y < endY; y++) {
    const row = y * width;
    const rowY = load<f32>(alongY + 4 * y);
    const rise = load<f32>(alongY + 4 * y, 4) - rowY;
    for (let run = 1; run < endX; run += RUN) {
      let crossed = (signsFrom(near, row + run) ^ signsFrom(far, row + run + stride)) & runMask(endX - run);
      for (; crossed !== 0; crossed &= crossed - 1) {
        const x = run + <i32>ctz(crossed);
        const columnX = load<f32>(alongX + 4 * x);
        const at = <usize>(4 * count);
        store<i32>(slots + <usize>(row + x) * NUMBER_BYTES, first + count);
        store<i32>(edgeBytes + at, 4 * (row + x));
        store<f32>(edgeX + at, columnX);
        store<f32>(edgeY + at, rowY);
        store<f32>(edgeLength + at, select<f32>(load<f32>(alongX + 4 * x, 4) - columnX, rise, axis === 0));
        count++;
      }
    }
  }
  // The lanes past the last edge read some sample that exists.
  v128.store(edgeBytes + <usize>(4 * count), i32x4.splat(4 * (width + 1)));
  return count;
}

/** @inline */
function gather(slab: usize, a: usize, b: usize, c: usize, d: usize): v128 {
  const pair = v128.load32_lane(slab + b, v128.load32_zero(slab + a), 1);
  return v128.load32_lane(slab + d, v128.load32_lane(slab + c, pair, 2), 3);
}

/** @inline */
function mix(from: v128, to: v128, amount: v128): v128 {
  return f32x4.add(from, f32x4.mul(f32x4.sub(to, from), amount));
}

// Four vectors, given by component, as twelve floats in a row.
/** @inline */
function storeTriples(at: usize, x: v128, y: v128, z: v128): void {
  const low = v128.shuffle<f32>(x, y, 0, 4, 1, 5);
  const high = v128.shuffle<f32>(x, y, 2, 6, 3, 7);
  v128.store(at, v128.shuffle<f32>(low, z, 0, 1, 4, 2));
  v128.store(at, v128.shuffle<f32>(v128.shuffle<f32>(low, z, 3, 5, 3, 5), high, 0, 1, 4, 5), 16);
  v128.store(at, v128.shuffle<f32>(high, z, 6, 2, 3, 7), 32);
}

// Dividing by the longest component first keeps the squares from overflowing. If that fails, the edge is the normal.
/** @inline */
function storeNormals(at: usize, axis: i32, slopeX: v128, slopeY: v128, slopeZ: v128, rise: v128): void {
  const most = f32x4.pmax(f32x4.pmax(f32x4.abs(slopeX), f32x4.abs(slopeY)), f32x4.abs(slopeZ));
  const x = f32x4.div(slopeX, most);
  const y = f32x4.div(slopeY, most);
  const z = f32x4.div(slopeZ, most);
  const squared = f32x4.add(f32x4.add(f32x4.mul(x, x), f32x4.mul(y, y)), f32x4.mul(z, z));
  const one = f32x4.splat(1);
  const scale = f32x4.div(one, f32x4.sqrt(squared));
  const sound = f32x4.ge(squared, one);
  const edge = v128.andnot(v128.or(v128.and(rise, f32x4.splat(-0)), one), sound);
  const none = f32x4.splat(0);
  storeTriples(
    at,
    v128.or(v128.and(f32x4.mul(x, scale), sound), axis === 0 ? edge : none),
    v128.or(v128.and(f32x4.mul(y, scale), sound), axis === 1 ? edge : none),
    v128.or(v128.and(f32x4.mul(z, scale), sound), axis === 2 ? edge : none),
  );
}

/** As f32: the level, then for each axis the weight of a difference along it, then each one's quantum. */
export const SETTINGS: usize = memory.data(7 * 4, 16);

// Places the listed edges' vertices, four at a time. The slab lies at `slabZ`, and the next one `depth` beyond.
/** @inline */
export function placeVertices(z: i32, axis: i32, count: i32, slabZ: f32, depth: f32, out: usize, normals: usize): void {
  const row = <usize>(4 * width);
  const step: usize = axis === 0 ? 4 : axis === 1 ? row : 0;
  const near = slabAt(z);
  const far = axis === 2 ? slabAt(z + 1) : near + step;
  const beforeNear = slabAt(z - 1);
  const afterNear = slabAt(z + 1);
  const beforeFar = axis === 2 ? near : beforeNear + step;
  const afterFar = axis === 2 ? slabAt(z + 2) : afterNear + step;
  for (let at: usize = 0; at < <usize>(4 * count); at += 16) {
    const a = load<usize>(edgeBytes + at);
    const b = load<usize>(edgeBytes + at, 4);
    const c = load<usize>(edgeBytes + at, 8);
    const d = load<usize>(edgeBytes + at, 12);
    const from = gather(near, a, b, c, d);
    const to = gather(far, a, b, c, d);
    const rise = f32x4.sub(to, from);
    const exact = f32x4.div(f32x4.sub(v128.load32_splat(SETTINGS), from), rise);
    const share = f32x4.pmin(f32x4.splat(1 - MARGIN), f32x4.pmax(f32x4.splat(MARGIN), exact));

    // A whole number of quanta along the edge, so that the sum is exact in f32 about any origin nearby.
    const quantum = v128.load32_splat(SETTINGS + 16 + 4 * axis);
    const length = axis === 2 ? f32x4.splat(depth) : v128.load(edgeLength + at);
    const offset = f32x4.mul(f32x4.nearest(f32x4.div(f32x4.mul(share, length), quantum)), quantum);
    storeTriples(
      out + 3 * at,
      axis === 0 ? f32x4.add(v128.load(edgeX + at), offset) : v128.load(edgeX + at),
      axis === 1 ? f32x4.add(v128.load(edgeY + at), offset) : v128.load(edgeY + at),
      axis === 2 ? f32x4.add(f32x4.splat(slabZ), offset) : f32x4.splat(slabZ),
    );

    // Central differences at both ends.
    let slopeX = mix(
      f32x4.sub(axis === 0 ? to : gather(near + 4, a, b, c, d), gather(near - 4, a, b, c, d)),
      f32x4.sub(gather(far + 4, a, b, c, d), axis === 0 ? from : gather(far - 4, a, b, c, d)),
      share,
    );
    let slopeY = mix(
      f32x4.sub(axis === 1 ? to : gather(near + row, a, b, c, d), gather(near - row, a, b, c, d)),
      f32x4.sub(gather(far + row, a, b, c, d), axis === 1 ? from : gather(far - row, a, b, c, d)),
      share,
    );
    let slopeZ = mix(
      f32x4.sub(axis === 2 ? to : gather(afterNear, a, b, c, d), gather(beforeNear, a, b, c, d)),
      f32x4.sub(gather(afterFar, a, b, c, d), axis === 2 ? from : gather(beforeFar, a, b, c, d)),
      share,
    );
    // Across a wall one sample thick they can point into the solid. The edge's own difference never does.
    const lengthwise = axis === 0 ? slopeX : axis === 1 ? slopeY : slopeZ;
    const outward = v128.bitselect(rise, lengthwise, i32x4.shr_s(v128.xor(lengthwise, rise), 31));
    slopeX = f32x4.mul(axis === 0 ? outward : slopeX, v128.load32_splat(SETTINGS, 4));
    slopeY = f32x4.mul(axis === 1 ? outward : slopeY, v128.load32_splat(SETTINGS, 8));
    slopeZ = f32x4.mul(axis === 2 ? outward : slopeZ, v128.load32_splat(SETTINGS, 12));
    storeNormals(normals + 3 * at, axis, slopeX, slopeY, slopeZ, rise);
  }
}
