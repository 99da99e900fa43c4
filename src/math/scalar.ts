/** The nearest number to `value` from `low` to `high`. */
export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}

/** Exactly `from` at 0 and exactly `to` at 1. */
export function lerp(from: number, to: number, amount: number): number {
  return amount === 1 ? to : from + (to - from) * amount;
}

/** Rises smoothly from 0 at `low` to 1 at `high`; a step where they are equal. */
export function smoothstep(low: number, high: number, value: number): number {
  if (low === high) return value < low ? 0 : 1;
  const t = clamp((value - low) / (high - low), 0, 1);
  return t * t * (3 - 2 * t);
}

/** The length of a 2D or 3D vector. Portable, unlike Math.hypot. */
export function hypot(x: number, y: number, z = 0): number {
  return Math.sqrt(x * x + y * y + z * z);
}

/** Whether it is a number from `low` to `high`, both included. NaN never is. */
export function isNumberIn(value: unknown, low: number, high: number): value is number {
  return typeof value === 'number' && value >= low && value <= high;
}
