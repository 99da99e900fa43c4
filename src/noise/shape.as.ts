// Shaping an octave's values and adding them up.
import { CRESTS, SUMS, VALUES } from './buffers.as';
import { add, least, lerp, most, mul, splat, sub } from './vector.as';

export function clear(end: usize, column: usize): void {
  memory.fill(column, 0, (end + 15) & ~15);
}

/** @inline */
function widenOnce(value: v128): v128 {
  return mul(value, sub(splat(1.5), mul(mul(value, value), splat(0.5))));
}

// Gradient noise seldom nears its bound. Once it is scaled to [-1, 1], one to three passes through a cubic each widen
// the middle of that range by half and keep its ends.
/** @inline */
export function widen(end: usize, scale: f32, passes: i32): void {
  let at: usize = 0;
  do {
    let value = widenOnce(mul(v128.load(at, VALUES), splat(scale)));
    if (passes > 1) value = widenOnce(value);
    if (passes > 2) value = widenOnce(value);
    v128.store(at, value, VALUES);
    at += 16;
  } while (at < end);
}

// From [0, 1] to [-1, 1].
/** @inline */
function centre(value: v128): v128 {
  return sub(add(value, value), splat(1));
}

// A sharp 1 where the value is zero, falling to a flat 0.
/** @inline */
function crestOf(value: v128): v128 {
  const closeness = sub(splat(1), f32x4.abs(value));
  return mul(closeness, closeness);
}

export function billow(end: usize): void {
  for (let at: usize = 0; at < end; at += 16) v128.store(at, centre(f32x4.abs(v128.load(at, VALUES))), VALUES);
}

export function ridge(end: usize): void {
  for (let at: usize = 0; at < end; at += 16) v128.store(at, centre(crestOf(v128.load(at, VALUES))), VALUES);
}

export function accumulate(end: usize, sums: usize, weight: f32, low: f32, high: f32): void {
  let at: usize = 0;
  do {
    const weighted = mul(v128.load(at, VALUES), splat(weight));
    v128.store(sums + at, add(v128.load(sums + at), least(most(weighted, splat(low)), splat(high))));
    at += 16;
  } while (at < end);
}

/**
 * Adds a ridged octave under the finer ones summed so far. They bend its crest, which would otherwise be a smooth arc,
 * and they fade to a quarter in its valleys, much as in Musgrave's ridged multifractal.
 */
export function accumulateRange(end: usize, weight: f32, bend: f32): void {
  for (let at: usize = 0; at < end; at += 16) {
    const bent = lerp(v128.load(at, VALUES), v128.load(at, CRESTS), splat(bend));
    const crest = crestOf(bent);
    const finer = mul(v128.load(at, SUMS), add(mul(crest, splat(0.75)), splat(0.25)));
    v128.store(at, bent, CRESTS);
    v128.store(at, add(mul(crest, splat(weight)), finer), SUMS);
  }
}

export function centreSums(end: usize): void {
  for (let at: usize = 0; at < end; at += 16) v128.store(at, centre(v128.load(at, SUMS)), SUMS);
}

/** Scales the sums, and holds them within plus or minus `bound`, which rounding could just pass. */
export function finish(end: usize, amplitude: f32, bound: f32): void {
  let at: usize = 0;
  do {
    const scaled = mul(v128.load(at, SUMS), splat(amplitude));
    // Adding zero turns -0 into 0.
    v128.store(at, add(least(most(scaled, splat(-bound)), splat(bound)), splat(0)), SUMS);
    at += 16;
  } while (at < end);
}
