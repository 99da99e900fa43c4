// The colours, normals and wind of vertices. Each spot gives them to so many `corners` in a row.
import { COLORS, clump, crown, LIGHT, NORMALS, OUT_X, OUT_Y, OUT_Z, PALETTE, WIND, X, Y, Z } from './buffers.as';
import { add, both, clamp, div, move, mul, squared, storeVectors, sub } from './pairs.as';

export const FULL: i32 = 65535;

// As `lightOn` in ../clumps.ts.
/** @inline */
export function lightAt(at: usize): v128 {
  const rise = div(mul(both(0.22), sub(v128.load(at, Y), both(crown().y))), both(crown().halfY));
  return add(add(move(both(0.52), v128.load(at, OUT_Y), 0.27), rise), both(clump().brightness));
}

// Shares from 0 to 1 as 16-bit codes, in the low two of four lanes.
/** @inline */
function codesOf(shares: v128): v128 {
  return i32x4.trunc_sat_f64x2_s_zero(add(mul(clamp(shares, 0, 1), both(FULL)), both(0.5)));
}

/** @inline */
function channelOf(light: v128, channel: usize): v128 {
  const shade = load<f64>(PALETTE + 8 * channel);
  return codesOf(move(both(shade), light, load<f64>(PALETTE + 8 * channel, 24) - shade));
}

/** @inline */
export function paint(end: usize, corners: usize): void {
  let at: usize = 0;
  do {
    const light = clamp(v128.load(at, LIGHT), 0, 1.2);
    const redGreen = v128.or(channelOf(light, 0), i32x4.shl(channelOf(light, 1), 16));
    const blueAlpha = v128.or(channelOf(light, 2), i32x4.splat(FULL << 16));
    const colors = v128.shuffle<i32>(redGreen, blueAlpha, 0, 4, 1, 5);
    for (let corner: usize = 0; corner < corners; corner++) {
      v128.store64_lane(COLORS + corners * at + 8 * corner, colors, 0);
      v128.store64_lane(COLORS + corners * (at + 8) + 8 * corner, colors, 1);
    }
    at += 16;
  } while (at < end);
}

// Each spot's normal is leant toward the whole crown's, so that the clumps shade as one soft mass.
/** @inline */
export function faceSoftly(end: usize, corners: usize): void {
  let at: usize = 0;
  do {
    const awayX = div(sub(v128.load(at, X), both(crown().x)), both(crown().halfX));
    const awayY = div(sub(v128.load(at, Y), both(crown().y)), both(crown().halfY));
    const awayZ = div(sub(v128.load(at, Z), both(crown().z)), both(crown().halfZ));
    const lean = div(both(0.7), f64x2.sqrt(add(squared(awayX, awayY, awayZ), both(1e-12))));
    v128.store(at, add(v128.load(at, OUT_X), mul(awayX, lean)), OUT_X);
    v128.store(at, add(add(v128.load(at, OUT_Y), mul(awayY, lean)), both(0.35)), OUT_Y);
    v128.store(at, add(v128.load(at, OUT_Z), mul(awayZ, lean)), OUT_Z);
    at += 16;
  } while (at < end);
  for (at = 0; at < end; at += 16) {
    const square = squared(v128.load(at, OUT_X), v128.load(at, OUT_Y), v128.load(at, OUT_Z));
    // One of no length points up.
    const isSound = f64x2.gt(square, both(1e-30));
    const scale = v128.and(div(both(1), f64x2.sqrt(square)), isSound);
    const x = mul(v128.load(at, OUT_X), scale);
    const y = v128.bitselect(mul(v128.load(at, OUT_Y), scale), both(1), isSound);
    const z = mul(v128.load(at, OUT_Z), scale);
    for (let corner: usize = 0; corner < corners; corner++)
      storeVectors(NORMALS + 12 * (corners * (at >> 3) + corner), 12 * corners, x, y, z);
  }
}

/** All of a clump sways as one. */
export function blow(vertices: i32, flutter: f64): void {
  const codes = codesOf(f64x2(clump().sway, flutter));
  const wind = v128.shuffle<i16>(codes, codes, 0, 2, 0, 2, 0, 2, 0, 2);
  for (let vertex = 0; vertex < vertices; vertex += 4) v128.store(WIND + 4 * vertex, wind);
}
