// Simplex noise: round bumps, each tilted by a gradient, on a triangular or body-centred cubic grid. Every bump ends
// just where its grid point stops being among those summed, so the noise and its slope are continuous.
import { CELL_U, CELL_V, CELL_W, REST_U, REST_V, REST_W, VALUES } from './buffers.as';
import { GRADIENT_2_SIZE, hash2, hash3, nextWord, STEP_U, STEP_V, STEP_W, slope2, slope3, wordOf } from './hash.as';
import { add, dot3, least, most, mul, signOf, splat, sub } from './vector.as';

const HALF_EDGE: f32 = 0.57735027;
// One over the sum of the bumps when every gradient points at the sample, at the place where that is greatest.
const SCALE_2: f32 = <f32>(4.384 / GRADIENT_2_SIZE);
const SCALE_3: f32 = 37.83;

// `room` is the bump's squared radius less the squared distance.
/** @inline */
function bump2(room: v128, slope: v128): v128 {
  const inside = most(room, splat(0));
  const squared = mul(inside, inside);
  return mul(mul(squared, squared), slope);
}

// A cube, because in 3D a fourth power leaves flat gaps between the bumps.
/** @inline */
function bump3(room: v128, slope: v128): v128 {
  const inside = most(room, splat(0));
  return mul(mul(mul(inside, inside), inside), slope);
}

/** A cell is two triangles of height 1. `along` follows the edge that they share, and `across` points at an apex. */
export function simplex2(end: usize, seed: i32): void {
  const seeds = i32x4.splat(seed);
  for (let at: usize = 0; at < end; at += 16) {
    const u = v128.load(at, REST_U);
    const v = v128.load(at, REST_V);
    const along = mul(add(u, v), splat(HALF_EDGE));
    const across = sub(u, v);

    const u0 = i32x4.add(wordOf(v128.load(at, CELL_U), STEP_U), seeds);
    const v0 = wordOf(v128.load(at, CELL_V), STEP_V);
    const u1 = nextWord(u0, STEP_U);
    const v1 = nextWord(v0, STEP_V);

    const edgeRoom = sub(splat(1), mul(across, across));
    const fromLow = add(along, splat(HALF_EDGE));
    const low = bump2(sub(edgeRoom, mul(fromLow, fromLow)), slope2(hash2(u0, v0), fromLow, across));
    const fromHigh = sub(along, splat(HALF_EDGE));
    const high = bump2(sub(edgeRoom, mul(fromHigh, fromHigh)), slope2(hash2(u1, v1), fromHigh, across));

    const negative = i32x4.shr_s(across, 31);
    const apexHash = hash2(v128.bitselect(u0, u1, negative), v128.bitselect(v1, v0, negative));
    const fromApex = sub(across, signOf(across));
    const apexRoom = sub(sub(splat(1), mul(along, along)), mul(fromApex, fromApex));
    const apex = bump2(apexRoom, slope2(apexHash, along, fromApex));

    v128.store(at, mul(add(add(low, high), apex), splat(SCALE_2)), VALUES);
  }
}

// The step of an axis's word toward the sample's side of its cell.
/** @inline */
function toward(rest: v128, step: i32): v128 {
  const negative = i32x4.shr_s(rest, 31);
  return i32x4.sub(v128.xor(i32x4.splat(step), negative), negative);
}

/**
 * Grid points lie at the centres and corners of the cells, and are indexed in half cells. Four can reach a sample: the
 * nearest centre, the centre beyond the nearest face, the nearest corner, and the corner along the nearest edge. Where
 * two faces or edges tie, the point chosen is out of reach, so ties need no rule.
 */
export function simplex3(end: usize, seed: i32): void {
  const seeds = i32x4.splat(seed);
  for (let at: usize = 0; at < end; at += 16) {
    const u = v128.load(at, REST_U);
    const v = v128.load(at, REST_V);
    const w = v128.load(at, REST_W);
    const sizeU = f32x4.abs(u);
    const sizeV = f32x4.abs(v);
    const sizeW = f32x4.abs(w);
    const wordU = i32x4.add(wordOf(v128.load(at, CELL_U), 2 * STEP_U), seeds);
    const wordV = wordOf(v128.load(at, CELL_V), 2 * STEP_V);
    const wordW = wordOf(v128.load(at, CELL_W), 2 * STEP_W);

    const room = sub(splat(0.5), dot3(u, v, w, u, v, w));
    let sum = bump3(room, slope3(hash3(wordU, wordV, wordW), u, v, w));

    const largest = most(most(sizeU, sizeV), sizeW);
    const faceU = f32x4.eq(sizeU, largest);
    const faceV = f32x4.eq(sizeV, largest);
    const faceW = f32x4.eq(sizeW, largest);
    const faceHash = hash3(
      i32x4.add(wordU, v128.and(toward(u, 2 * STEP_U), faceU)),
      i32x4.add(wordV, v128.and(toward(v, 2 * STEP_V), faceV)),
      i32x4.add(wordW, v128.and(toward(w, 2 * STEP_W), faceW)),
    );
    const faceSlope = slope3(
      faceHash,
      sub(u, v128.and(signOf(u), faceU)),
      sub(v, v128.and(signOf(v), faceV)),
      sub(w, v128.and(signOf(w), faceW)),
    );
    sum = add(sum, bump3(add(sub(room, splat(1)), add(largest, largest)), faceSlope));

    const cornerRoom = add(sub(room, splat(0.75)), add(add(sizeU, sizeV), sizeW));
    sum = add(sum, bump3(cornerRoom, cornerSlope(wordU, wordV, wordW, u, v, w, u, v, w)));

    const smallest = least(least(sizeU, sizeV), sizeW);
    const sideU = v128.xor(u, f32x4.eq(sizeU, smallest));
    const sideV = v128.xor(v, f32x4.eq(sizeV, smallest));
    const sideW = v128.xor(w, f32x4.eq(sizeW, smallest));
    const edgeSlope = cornerSlope(wordU, wordV, wordW, u, v, w, sideU, sideV, sideW);
    sum = add(sum, bump3(sub(cornerRoom, add(smallest, smallest)), edgeSlope));

    v128.store(at, mul(sum, splat(SCALE_3)), VALUES);
  }
}

/** @inline */
function halfOf(side: v128): v128 {
  return v128.or(v128.and(side, i32x4.splat(0x80000000)), splat(0.5));
}

/** @inline */
function cornerSlope(
  wordU: v128,
  wordV: v128,
  wordW: v128,
  u: v128,
  v: v128,
  w: v128,
  sideU: v128,
  sideV: v128,
  sideW: v128,
): v128 {
  const hash = hash3(
    i32x4.add(wordU, toward(sideU, STEP_U)),
    i32x4.add(wordV, toward(sideV, STEP_V)),
    i32x4.add(wordW, toward(sideW, STEP_W)),
  );
  return slope3(hash, sub(u, halfOf(sideU)), sub(v, halfOf(sideV)), sub(w, halfOf(sideW)));
}
