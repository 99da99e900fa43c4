// Worley's cellular noise, with one site to a cell. A search of a block of cells is only right as far as the nearest
// site outside it could be, so distances are capped there, and the noise has no jumps however large the jitter.
import { CELL_U, CELL_V, CELL_W, REST_U, REST_V, REST_W, VALUES } from './buffers.as';
import {
  draw,
  FIRST,
  FOURTH,
  hash2,
  hash3,
  nextWord,
  PER_DRAW,
  SECOND,
  STEP_U,
  STEP_V,
  STEP_W,
  THIRD,
  wordOf,
} from './hash.as';
import { CELL, EDGE } from './plan.as';
import { add, dot3, least, most, mul, splat, sub } from './vector.as';

// From the squared distances to the two nearest sites.
/** @inline */
function measureOf(measure: i32, nearest: v128, second: v128, owner: v128): v128 {
  if (measure === CELL) return mul(draw(owner, FOURTH), splat(PER_DRAW));
  let distance = f32x4.sqrt(nearest);
  if (measure === EDGE) distance = sub(f32x4.sqrt(second), distance);
  return sub(mul(least(distance, splat(1)), splat(2)), splat(1));
}

/** Searches 4 by 4 cells, which is right to a distance of 1.5. */
export function cellular2(end: usize, seed: i32, measure: i32, jitter: f32): void {
  const stray = splat(jitter * 0.5 * PER_DRAW);
  for (let at: usize = 0; at < end; at += 16) {
    const restU = v128.load(at, REST_U);
    const restV = v128.load(at, REST_V);
    const firstWordU = i32x4.add(wordOf(v128.load(at, CELL_U), STEP_U), i32x4.splat(seed));
    let wordV = wordOf(v128.load(at, CELL_V), STEP_V);
    let nearest = splat(2.25);
    let second = nearest;
    let owner = i32x4.splat(0);
    for (let centreV: f32 = -1.5; centreV < 2; centreV++) {
      const toCentreV = sub(splat(centreV), restV);
      let wordU = firstWordU;
      for (let centreU: f32 = -1.5; centreU < 2; centreU++) {
        const hash = hash2(wordU, wordV);
        const u = add(sub(splat(centreU), restU), mul(draw(hash, FIRST), stray));
        const v = add(toCentreV, mul(draw(hash, SECOND), stray));
        const squared = add(mul(u, u), mul(v, v));
        owner = v128.bitselect(hash, owner, f32x4.lt(squared, nearest));
        second = least(second, most(nearest, squared));
        nearest = least(nearest, squared);
        wordU = nextWord(wordU, STEP_U);
      }
      wordV = nextWord(wordV, STEP_V);
    }
    v128.store(at, measureOf(measure, nearest, second, owner), VALUES);
  }
}

/** Searches 3 by 3 by 3 cells, which is right to a distance of 1. */
export function cellular3(end: usize, seed: i32, measure: i32, jitter: f32): void {
  const stray = splat(jitter * 0.5 * PER_DRAW);
  for (let at: usize = 0; at < end; at += 16) {
    const restU = v128.load(at, REST_U);
    const restV = v128.load(at, REST_V);
    const restW = v128.load(at, REST_W);
    const firstWordU = i32x4.add(wordOf(v128.load(at, CELL_U), STEP_U), i32x4.splat(seed));
    const firstWordV = wordOf(v128.load(at, CELL_V), STEP_V);
    let wordW = wordOf(v128.load(at, CELL_W), STEP_W);
    // A flat value has no cap to fall back on: it takes the nearest site found, however far.
    let nearest = splat(measure === CELL ? 4 : 1);
    let second = nearest;
    let owner = i32x4.splat(0);
    for (let centreW: f32 = -1; centreW < 2; centreW++) {
      const toCentreW = sub(splat(centreW), restW);
      let wordV = firstWordV;
      for (let centreV: f32 = -1; centreV < 2; centreV++) {
        const toCentreV = sub(splat(centreV), restV);
        let wordU = firstWordU;
        for (let centreU: f32 = -1; centreU < 2; centreU++) {
          const hash = hash3(wordU, wordV, wordW);
          const u = add(sub(splat(centreU), restU), mul(draw(hash, FIRST), stray));
          const v = add(toCentreV, mul(draw(hash, SECOND), stray));
          const w = add(toCentreW, mul(draw(hash, THIRD), stray));
          const squared = dot3(u, v, w, u, v, w);
          owner = v128.bitselect(hash, owner, f32x4.lt(squared, nearest));
          second = least(second, most(nearest, squared));
          nearest = least(nearest, squared);
          wordU = nextWord(wordU, STEP_U);
        }
        wordV = nextWord(wordV, STEP_V);
      }
      wordW = nextWord(wordW, STEP_W);
    }
    v128.store(at, measureOf(measure, nearest, second, owner), VALUES);
  }
}
