// The noise kernel's entry. Lattices and lists both become columns of positions, so they cannot give different bits.
import { GAINS, OCTAVE_BYTES, OCTAVES, SUMS, WARP_X, WARP_Y, WARP_Z, X, Y, Z } from './buffers.as';
import { cellular2, cellular3 } from './cellular.as';
import { perlin2, perlin3, value2, value3 } from './cubic.as';
import { accumulate, billow, fill, ridge } from './fractal.as';
import { locate2, locate3 } from './locate.as';
import { simplex2, simplex3 } from './simplex.as';

export { CHUNK, OCTAVES, SUMS, X, Y, Z } from './buffers.as';
export { finish } from './fractal.as';

// In the order of BASES and SHAPES in plan.ts.
const SIMPLEX: i32 = 0;
const PERLIN: i32 = 1;
const VALUE: i32 = 2;
const FBM: i32 = 0;
const BILLOW: i32 = 1;
const DAMPED_RIDGES: i32 = 3;

/** Writes part of a lattice's row into the positions from `first` on. */
export function placeRun(first: i32, count: i32, startX: f64, stepX: f64, y: f64, z: f64): void {
  let indices = f64x2.replace_lane(f64x2.splat(startX), 1, startX + 1);
  for (let at = <usize>first * 8; at < <usize>(first + count) * 8; at += 16) {
    v128.store(at, f64x2.mul(indices, f64x2.splat(stepX)), X);
    v128.store(at, f64x2.splat(y), Y);
    v128.store(at, f64x2.splat(z), Z);
    indices = f64x2.add(indices, f64x2.splat(2));
  }
}

function sampleOctave(end: usize, octave: usize, solid: bool, basis: i32, measure: i32, jitter: f32): void {
  const seed = <i32>load<f64>(octave, 96);
  if (solid) {
    locate3(end, octave);
    if (basis === SIMPLEX) simplex3(end, seed);
    else if (basis === PERLIN) perlin3(end, seed);
    else if (basis === VALUE) value3(end, seed);
    else cellular3(end, seed, measure, jitter);
  } else {
    locate2(end, octave);
    if (basis === SIMPLEX) simplex2(end, seed);
    else if (basis === PERLIN) perlin2(end, seed);
    else if (basis === VALUE) value2(end, seed);
    else cellular2(end, seed, measure, jitter);
  }
}

function addOctave(end: usize, octave: usize, sums: usize): void {
  accumulate(end, sums, <f32>load<f64>(octave, 104), <f32>load<f64>(octave, 112), <f32>load<f64>(octave, 120));
}

function sumWarp(end: usize, first: i32, octaves: i32, solid: bool, sums: usize): void {
  fill(end, sums, 0);
  for (let index = first; index < first + octaves; index++) {
    const octave = OCTAVES + index * OCTAVE_BYTES;
    sampleOctave(end, octave, solid, SIMPLEX, 0, 0);
    addOctave(end, octave, sums);
  }
}

function displace(end: usize, positions: usize, offsets: usize): void {
  for (let at: usize = 0; at < end; at += 8) {
    const offset = f64x2.promote_low_f32x4(v128.load64_zero(offsets + at));
    v128.store(positions + 2 * at, f64x2.add(v128.load(positions + 2 * at), offset));
  }
}

/** Moves the positions. From octave `first` on come those for x, then for z, then for y. */
export function warp(count: i32, first: i32, octavesPerAxis: i32, solid: bool): void {
  const end = <usize>count * 4;
  sumWarp(end, first, octavesPerAxis, solid, WARP_X);
  sumWarp(end, first + octavesPerAxis, octavesPerAxis, solid, WARP_Z);
  if (solid) sumWarp(end, first + 2 * octavesPerAxis, octavesPerAxis, solid, WARP_Y);
  displace(end, X, WARP_X);
  displace(end, Z, WARP_Z);
  if (solid) displace(end, Y, WARP_Y);
}

/** Sums the first `octaves` octaves at the first `count` positions. */
export function sum(count: i32, octaves: i32, solid: bool, basis: i32, shape: i32, measure: i32, jitter: f32): void {
  const end = <usize>count * 4;
  fill(end, SUMS, 0);
  if (shape > BILLOW) fill(end, GAINS, 1);
  for (let index = 0; index < octaves; index++) {
    const octave = OCTAVES + index * OCTAVE_BYTES;
    sampleOctave(end, octave, solid, basis, measure, jitter);
    if (shape === BILLOW) billow(end);
    else if (shape !== FBM) ridge(end, shape === DAMPED_RIDGES);
    addOctave(end, octave, SUMS);
  }
}
