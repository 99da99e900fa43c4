// The noise kernel's entry. It samples one chunk of positions, an octave at a time.
import { CRESTS, SUMS, WARP_X, WARP_Y, WARP_Z, X, Y, Z } from './buffers.as';
import { cellular2, cellular3 } from './cellular.as';
import { perlin2, perlin3, value2, value3 } from './cubic.as';
import { locate2, locate3 } from './locate.as';
import { BILLOW, octaveAt, PERLIN, RANGE, RIDGED, SIMPLEX, settings, VALUE } from './plan.as';
import { displace, expandRuns } from './positions.as';
import { accumulate, accumulateRange, billow, centreSums, clear, finish, ridge } from './shape.as';
import { simplex2 } from './simplex-2d.as';
import { simplex3 } from './simplex-3d.as';

export { CHUNK, SUMS, X, Y, Z } from './buffers.as';
export { TABLE } from './plan.as';
export { placeRun } from './positions.as';

function sampleOctave(end: usize, runs: i32, index: i32, basis: f64): void {
  const octave = octaveAt(index);
  const seed = <i32>octave.hash;
  if (settings().dimensions === 3) {
    locate3(end, runs, octave);
    if (basis === SIMPLEX) simplex3(end, seed);
    else if (basis === PERLIN) perlin3(end, seed);
    else if (basis === VALUE) value3(end, seed);
    else cellular3(end, seed, <i32>settings().measure, <f32>settings().jitter);
  } else {
    locate2(end, runs, octave);
    if (basis === SIMPLEX) simplex2(end, seed);
    else if (basis === PERLIN) perlin2(end, seed);
    else if (basis === VALUE) value2(end, seed);
    else cellular2(end, seed, <i32>settings().measure, <f32>settings().jitter);
  }
}

function addOctave(end: usize, index: i32, sums: usize): void {
  const octave = octaveAt(index);
  accumulate(end, sums, <f32>octave.weight, <f32>octave.low, <f32>octave.high);
}

function sumWarp(end: usize, runs: i32, axis: i32, sums: usize): void {
  const count = <i32>settings().warpOctaves;
  const first = <i32>settings().octaves + axis * count;
  clear(end, sums);
  for (let index = first; index < first + count; index++) {
    sampleOctave(end, runs, index, SIMPLEX);
    addOctave(end, index, sums);
  }
}

function warp(end: usize, runs: i32): void {
  const solid = settings().dimensions === 3;
  sumWarp(end, runs, 0, WARP_X);
  sumWarp(end, runs, 1, WARP_Z);
  if (solid) sumWarp(end, runs, 2, WARP_Y);
  expandRuns(runs);
  displace(end, X, WARP_X);
  displace(end, Z, WARP_Z);
  if (solid) displace(end, Y, WARP_Y);
}

function sumOctaves(end: usize, runs: i32): void {
  for (let index = 0; index < <i32>settings().octaves; index++) {
    sampleOctave(end, runs, index, settings().basis);
    if (settings().shape === BILLOW) billow(end);
    if (settings().shape === RIDGED) ridge(end);
    addOctave(end, index, SUMS);
  }
}

function sumRange(end: usize, runs: i32): void {
  const finest = <i32>settings().octaves - 1;
  // Even with no bend, a NaN left over in this column would get through.
  clear(end, CRESTS);
  for (let index = finest; index >= 0; index--) {
    sampleOctave(end, runs, index, settings().basis);
    accumulateRange(end, <f32>octaveAt(index).weight, index === finest ? 0 : <f32>settings().bend);
  }
  centreSums(end);
}

/** Samples `count` positions, at least one, into SUMS: those of `runs` runs or, if that is 0, those in X, Y and Z. */
export function sample(count: i32, runs: i32): void {
  const end = <usize>count * 4;
  const warped = settings().warpOctaves > 0;
  if (warped) warp(end, runs);
  const straightRuns = warped ? 0 : runs;
  clear(end, SUMS);
  if (settings().shape === RANGE) sumRange(end, straightRuns);
  else sumOctaves(end, straightRuns);
  finish(end, <f32>settings().amplitude, <f32>settings().bound);
}
