// Steffen, "A simple method for monotonic interpolation in one dimension".

import { lerp } from './scalar.js';

type Knot = readonly [input: number, output: number];

/** The slope at a knot between two stretches, limited so that the curve never passes the knots on either side. */
export function monotoneSlope(before: number, after: number): number {
  if (before * after <= 0) return 0;
  const size = Math.min(2 * Math.abs(before), 2 * Math.abs(after), Math.abs(before + after) / 2);
  return before > 0 ? size : -size;
}

/** The cubic that goes from `from` to `to` as t goes from 0 to 1, with the given slopes at its ends. */
export function hermite(from: number, to: number, leaving: number, arriving: number, t: number): number {
  const rise = to - from;
  return from + t * (leaving + t * (3 * rise - 2 * leaving - arriving + t * (leaving + arriving - 2 * rise)));
}

/** A function through knots whose inputs rise, level beyond its ends. A smooth one never overshoots. */
export function createCurve(knots: readonly Knot[], smooth: boolean): (input: number) => number {
  const last = knots.length - 1;
  const stretches = knots.slice(1).map(([x, y], index) => (y - knots[index][1]) / (x - knots[index][0]));
  const slopes = knots.map((_, index) =>
    monotoneSlope(stretches[Math.max(index - 1, 0)], stretches[Math.min(index, last - 1)]),
  );
  return (input) => {
    if (input <= knots[0][0]) return knots[0][1];
    if (input >= knots[last][0]) return knots[last][1];
    let low = 0;
    for (let high = last; high - low > 1; ) {
      const middle = (low + high) >> 1;
      if (knots[middle][0] <= input) low = middle;
      else high = middle;
    }
    const from = knots[low];
    const to = knots[low + 1];
    const width = to[0] - from[0];
    const t = (input - from[0]) / width;
    return smooth ? hermite(from[1], to[1], slopes[low] * width, slopes[low + 1] * width, t) : lerp(from[1], to[1], t);
  };
}
