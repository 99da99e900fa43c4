// Laying out and moving the positions of a chunk.
import { RUN_BYTES, RUNS, X, Y, Z } from './buffers.as';

/** Makes part of a lattice's row the chunk's run number `index`, at the samples from `first` on. */
export function placeRun(index: i32, first: i32, count: i32, startX: f64, stepX: f64, y: f64, z: f64): void {
  const run = RUNS + index * RUN_BYTES;
  const end = <usize>(first + count) * 4;
  let at = <usize>first * 4;
  store<f64>(run, y, 0);
  store<f64>(run, z, 8);
  store<usize>(run, at, 16);
  store<usize>(run, end, 20);
  let low = f64x2.replace_lane(f64x2.splat(startX), 1, startX + 1);
  do {
    v128.store(2 * at, f64x2.mul(low, f64x2.splat(stepX)), X);
    v128.store(2 * at, f64x2.mul(f64x2.add(low, f64x2.splat(2)), f64x2.splat(stepX)), X + 16);
    low = f64x2.add(low, f64x2.splat(4));
    at += 16;
  } while (at < end);
}

/** Writes each run's y and z into their columns. */
export function expandRuns(runs: i32): void {
  for (let run = RUNS; run < RUNS + runs * RUN_BYTES; run += RUN_BYTES) {
    for (let at = load<usize>(run, 16); at < load<usize>(run, 20); at += 8) {
      v128.store(2 * at, v128.load64_splat(run, 0), Y);
      v128.store(2 * at, v128.load64_splat(run, 8), Z);
    }
  }
}

export function displace(end: usize, positions: usize, offsets: usize): void {
  for (let at: usize = 0; at < end; at += 8) {
    const offset = f64x2.promote_low_f32x4(v128.load64_zero(offsets + at));
    v128.store(positions + 2 * at, f64x2.add(v128.load(positions + 2 * at), offset));
  }
}
