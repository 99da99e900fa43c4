// Short names for f32x4 arithmetic, so that formulas can be read.

/** @inline */
export function splat(value: f32): v128 {
  return f32x4.splat(value);
}

/** @inline */
export function add(a: v128, b: v128): v128 {
  return f32x4.add(a, b);
}

/** @inline */
export function sub(a: v128, b: v128): v128 {
  return f32x4.sub(a, b);
}

/** @inline */
export function mul(a: v128, b: v128): v128 {
  return f32x4.mul(a, b);
}

// The pseudo-minimum and -maximum are one instruction each; f32x4.min and max spend several more on NaN.

/** @inline */
export function least(a: v128, b: v128): v128 {
  return f32x4.pmin(a, b);
}

/** @inline */
export function most(a: v128, b: v128): v128 {
  return f32x4.pmax(a, b);
}

/** @inline */
export function lerp(from: v128, to: v128, amount: v128): v128 {
  return add(from, mul(sub(to, from), amount));
}

/** @inline */
export function dot3(x: v128, y: v128, z: v128, u: v128, v: v128, w: v128): v128 {
  return add(add(mul(x, u), mul(y, v)), mul(z, w));
}

// One with the sign of the value.
/** @inline */
export function signOf(value: v128): v128 {
  return v128.or(v128.and(value, i32x4.splat(0x80000000)), splat(1));
}
