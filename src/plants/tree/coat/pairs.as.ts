// Short names for arithmetic on pairs of f64, so that formulas can be read.

/** @inline */
export function both(value: f64): v128 {
  return f64x2.splat(value);
}

/** @inline */
export function add(a: v128, b: v128): v128 {
  return f64x2.add(a, b);
}

/** @inline */
export function sub(a: v128, b: v128): v128 {
  return f64x2.sub(a, b);
}

/** @inline */
export function mul(a: v128, b: v128): v128 {
  return f64x2.mul(a, b);
}

/** @inline */
export function div(a: v128, b: v128): v128 {
  return f64x2.div(a, b);
}

// `from` plus `by` times `amount`.
/** @inline */
export function move(from: v128, by: v128, amount: f64): v128 {
  return add(from, mul(by, both(amount)));
}

/** @inline */
export function clamp(value: v128, low: f64, high: f64): v128 {
  return f64x2.pmin(f64x2.pmax(value, both(low)), both(high));
}

/** @inline */
export function squared(x: v128, y: v128, z: v128): v128 {
  return add(add(mul(x, x), mul(y, y)), mul(z, z));
}

// One part of a cross product.
/** @inline */
export function crossed(a: v128, b: v128, c: v128, d: v128): v128 {
  return sub(mul(a, b), mul(c, d));
}

// Two vectors as three f32 each, `stride` bytes apart.
/** @inline */
export function storeVectors(at: usize, stride: usize, x: v128, y: v128, z: v128): void {
  const level = v128.shuffle<f32>(f32x4.demote_f64x2_zero(x), f32x4.demote_f64x2_zero(y), 0, 4, 1, 5);
  const last = f32x4.demote_f64x2_zero(z);
  v128.store64_lane(at, level, 0);
  v128.store32_lane(at + 8, last, 0);
  v128.store64_lane(at + stride, level, 1);
  v128.store32_lane(at + stride + 8, last, 1);
}
