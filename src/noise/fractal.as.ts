// Shaping octaves and adding them up.
import { GAINS, SUMS, VALUES } from './buffers.as';
import { add, least, most, mul, splat, sub } from './vector.as';

export function fill(end: usize, column: usize, value: f32): void {
  for (let at: usize = 0; at < end; at += 16) v128.store(column + at, splat(value));
}

export function billow(end: usize): void {
  for (let at: usize = 0; at < end; at += 16) {
    const size = f32x4.abs(v128.load(at, VALUES));
    v128.store(at, sub(add(size, size), splat(1)), VALUES);
  }
}

/** Musgrave's ridges: a crest where the basis is zero. If `damped`, each octave fades out in the last one's valleys. */
export function ridge(end: usize, damped: bool): void {
  for (let at: usize = 0; at < end; at += 16) {
    const closeness = sub(splat(1), f32x4.abs(v128.load(at, VALUES)));
    const crest = mul(mul(closeness, closeness), v128.load(at, GAINS));
    const doubled = add(crest, crest);
    if (damped) v128.store(at, least(doubled, splat(1)), GAINS);
    v128.store(at, sub(doubled, splat(1)), VALUES);
  }
}

export function accumulate(end: usize, sums: usize, weight: f32, low: f32, high: f32): void {
  for (let at: usize = 0; at < end; at += 16) {
    const weighted = mul(v128.load(at, VALUES), splat(weight));
    v128.store(sums + at, add(v128.load(sums + at), least(most(weighted, splat(low)), splat(high))));
  }
}

/** Scales the sums, and holds them within plus or minus `bound`, which rounding could just pass. */
export function finish(count: i32, amplitude: f32, bound: f32): void {
  for (let at: usize = 0; at < <usize>count * 4; at += 16) {
    const scaled = mul(v128.load(at, SUMS), splat(amplitude));
    // Adding zero turns -0 into 0.
    v128.store(at, add(least(most(scaled, splat(-bound)), splat(bound)), splat(0)), SUMS);
  }
}
