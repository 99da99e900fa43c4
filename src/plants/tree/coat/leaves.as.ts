// A leaf is a kite of two triangles, whose vertices are its base, its two sides and its tip.
import { CLEARANCE, COLORS, INDICES, LIGHT, OUT_X, OUT_Y, OUT_Z, POSITIONS, WIND, X, Y, Z } from './buffers.as';
import { add, both, crossed, div, move, mul, squared, storeVectors, sub } from './pairs.as';
import { FULL, lightAt } from './shade.as';
import { chancesAt, lowByte } from './spots.as';

/** A leaf is darker in the crease between two clumps, and lighter the farther out it lies. */
export function lightLeaves(end: usize): void {
  let at: usize = 0;
  do {
    const crease = f64x2.pmin(sub(f64x2.sqrt(v128.load(at, CLEARANCE)), both(1.2)), both(0));
    const own = sub(div(mul(both(0.22), lowByte(chancesAt(at))), both(255)), both(0.04));
    v128.store(at, add(move(lightAt(at), crease, 0.3), own), LIGHT);
    at += 16;
  } while (at < end);
}

// From -1 to 1.
/** @inline */
function strayOf(chances: v128, byte: i32): v128 {
  return mul(f64x2.convert_low_i32x4_s(i32x4.shr_s(i32x4.shl(chances, 24 - 8 * byte), 24)), both(1.0 / 128));
}

/** @inline */
function lengthOf(x: v128, y: v128, z: v128): v128 {
  return f64x2.sqrt(add(squared(x, y, z), both(1e-18)));
}

/** Each faces out of its clump, give or take, and points away and, by `hang`, down. */
export function shapeLeaves(end: usize, length: f64, breadth: f64, hang: f64): void {
  let at: usize = 0;
  do {
    const chances = chancesAt(at);
    const strayX = strayOf(chances, 1);
    const strayY = strayOf(chances, 2);
    const strayZ = strayOf(chances, 3);
    const faceX = move(v128.load(at, OUT_X), strayX, 0.75);
    const faceY = add(move(v128.load(at, OUT_Y), strayY, 0.75), both(0.3));
    const faceZ = move(v128.load(at, OUT_Z), strayZ, 0.75);
    const wayX = move(strayY, v128.load(at, OUT_X), 0.5);
    const wayY = sub(strayZ, both(hang));
    const wayZ = move(strayX, v128.load(at, OUT_Z), 0.5);
    // A little of its own tilt tells each leaf from the next.
    v128.store(at, move(v128.load(at, OUT_X), faceX, 0.22), OUT_X);
    v128.store(at, move(v128.load(at, OUT_Y), faceY, 0.22), OUT_Y);
    v128.store(at, move(v128.load(at, OUT_Z), faceZ, 0.22), OUT_Z);

    const sideX = crossed(faceY, wayZ, faceZ, wayY);
    const sideY = crossed(faceZ, wayX, faceX, wayZ);
    const sideZ = crossed(faceX, wayY, faceY, wayX);
    const alongX = crossed(sideY, faceZ, sideZ, faceY);
    const alongY = crossed(sideZ, faceX, sideX, faceZ);
    const alongZ = crossed(sideX, faceY, sideY, faceX);
    const half = mul(both(length), move(both(0.5), strayZ, 0.12));
    const long = div(half, lengthOf(alongX, alongY, alongZ));
    const wide = div(mul(half, both(breadth)), lengthOf(sideX, sideY, sideZ));

    const base = POSITIONS + 6 * at;
    const x = v128.load(at, X);
    const y = v128.load(at, Y);
    const z = v128.load(at, Z);
    storeVectors(base, 48, sub(x, mul(alongX, long)), sub(y, mul(alongY, long)), sub(z, mul(alongZ, long)));
    storeVectors(base + 36, 48, add(x, mul(alongX, long)), add(y, mul(alongY, long)), add(z, mul(alongZ, long)));
    const waist = mul(both(0.15), long);
    const waistX = sub(x, mul(alongX, waist));
    const waistY = sub(y, mul(alongY, waist));
    const waistZ = sub(z, mul(alongZ, waist));
    const spreadX = mul(sideX, wide);
    const spreadY = mul(sideY, wide);
    const spreadZ = mul(sideZ, wide);
    storeVectors(base + 12, 48, sub(waistX, spreadX), sub(waistY, spreadY), sub(waistZ, spreadZ));
    storeVectors(base + 24, 48, add(waistX, spreadX), add(waistY, spreadY), add(waistZ, spreadZ));
    at += 16;
  } while (at < end);
}

/** Each tip flutters most, and has an eighth more red and green. */
export function markTips(count: i32): void {
  for (let tip: usize = 3; tip < <usize>(4 * count); tip += 4) {
    const color = v128.load32_zero(COLORS + 8 * tip);
    v128.store32_lane(COLORS + 8 * tip, i16x8.add_sat_u(color, i16x8.shr_u(color, 3)), 0);
    store<u16>(WIND + 4 * tip, FULL, 2);
  }
}

export function joinCorners(count: i32, firstVertex: i32): void {
  for (let leaf = 0; leaf < count; leaf++) {
    const base = i32x4.splat(firstVertex + 4 * leaf);
    v128.store(INDICES + 24 * leaf, i32x4.add(base, i32x4(0, 1, 3, 0)));
    v128.store64_lane(INDICES + 24 * leaf + 16, i32x4.add(base, i32x4(3, 2, 0, 0)), 0);
  }
}
