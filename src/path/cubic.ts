import type { Vec3 } from '../values/box.js';
import { between, dot, lengthOf, move, scaled, unit } from '../values/vectors.js';

/** Five-point Gauss-Legendre quadrature on [-1, 1], as places and weights. */
const GAUSS = [
  [0, 0.5688888888888889],
  [-0.5384693101056831, 0.47862867049936647],
  [0.5384693101056831, 0.47862867049936647],
  [-0.906179845938664, 0.23692688505618908],
  [0.906179845938664, 0.23692688505618908],
] as const;
/** Relative to a segment's size: what counts as no length, and as no error in a length. */
const NEGLIGIBLE = 1e-11;
const NEAREST_SAMPLES = 32;

/** One cubic Bézier segment. It works relative to its start, so it is as exact far from the origin as near it. */
export class Cubic {
  /** The curve is start + a t + b t² + c t³. */
  private readonly a: Vec3;
  private readonly b: Vec3;
  private readonly c: Vec3;
  /** No part of the curve is farther than this from its start. */
  readonly reach: number;
  /** Rising values of t, and the arc length up to each. */
  private readonly breaks = [0];
  private readonly lengths = [0];

  /** The handles are relative to their own ends. */
  constructor(
    readonly start: Vec3,
    leaving: Vec3,
    arriving: Vec3,
    readonly end: Vec3,
  ) {
    const chord = between(start, end);
    const third = move(chord, arriving);
    this.a = scaled(leaving, 3);
    this.b = move(scaled(third, 3), leaving, -6);
    this.c = move(move(chord, third, -3), leaving, 3);
    this.reach = Math.max(lengthOf(leaving), lengthOf(third), lengthOf(chord));
    this.measure(0, 1, this.lengthBetween(0, 1));
  }

  get length(): number {
    return this.lengths[this.lengths.length - 1];
  }

  /** From the start to the place at t. */
  offsetAt(t: number): Vec3 {
    return scaled(move(this.a, move(this.b, this.c, t), t), t);
  }

  positionAt(t: number): Vec3 {
    return t === 1 ? this.end : move(this.start, this.offsetAt(t));
  }

  velocityAt(t: number): Vec3 {
    return move(this.a, move(this.b, this.c, 1.5 * t), 2 * t);
  }

  /** Where the curve halts, at a cusp or a handle of no length, this is the way that it leaves; at its end, arrives. */
  tangentAt(t: number): Vec3 {
    const velocity = this.velocityAt(t);
    if (lengthOf(velocity) > NEGLIGIBLE * this.reach) return unit(velocity);
    const pull = move(this.b, this.c, 3 * t);
    if (lengthOf(pull) > NEGLIGIBLE * this.reach) return unit(scaled(pull, t === 1 ? -1 : 1));
    return unit(this.c);
  }

  private lengthBetween(from: number, to: number): number {
    const half = (to - from) / 2;
    let sum = 0;
    for (const [place, weight] of GAUSS) sum += weight * lengthOf(this.velocityAt(from + half * (1 + place)));
    return sum * half;
  }

  /** Halves a stretch until its halves add up to it, which takes longest around a cusp. */
  private measure(from: number, to: number, whole: number): void {
    const middle = (from + to) / 2;
    const first = this.lengthBetween(from, middle);
    const second = this.lengthBetween(middle, to);
    if (to - from > 1 / 4 || Math.abs(first + second - whole) > NEGLIGIBLE * this.reach) {
      this.measure(from, middle, first);
      this.measure(middle, to, second);
    } else {
      this.lengths.push(this.length + whole);
      this.breaks.push(to);
    }
  }

  distanceAt(t: number): number {
    const row = stretchAt(this.breaks, t);
    return this.lengths[row] + this.lengthBetween(this.breaks[row], t);
  }

  /** The t at a distance along it: Newton's method, kept within a shrinking bracket. */
  parameterAt(distance: number): number {
    if (distance <= 0) return 0;
    if (distance >= this.length) return 1;
    const row = stretchAt(this.lengths, distance);
    const from = this.breaks[row];
    const wanted = distance - this.lengths[row];
    let [low, high] = [from, this.breaks[row + 1]];
    let t = low + ((high - low) * wanted) / (this.lengths[row + 1] - this.lengths[row]);
    for (let step = 0; step < 50; step++) {
      const excess = this.lengthBetween(from, t) - wanted;
      if (Math.abs(excess) <= NEGLIGIBLE * this.reach) break;
      if (excess > 0) high = t;
      else low = t;
      const next = t - excess / lengthOf(this.velocityAt(t));
      t = next > low && next < high ? next : (low + high) / 2;
    }
    return t;
  }

  /** The nearest place to a position. With `level`, heights are ignored. */
  nearest(position: Vec3, level: boolean): { t: number; gap: number } {
    const target = between(this.start, position);
    const away = (t: number): Vec3 => {
      const vector = between(target, this.offsetAt(t));
      return level ? [vector[0], 0, vector[2]] : vector;
    };
    const receding = (t: number): boolean => dot(away(t), this.tangentAt(t)) > 0;
    const candidates = [0, 1];
    for (let sample = 0, before = receding(0); sample < NEAREST_SAMPLES; sample++) {
      let [low, high] = [sample / NEAREST_SAMPLES, (sample + 1) / NEAREST_SAMPLES];
      const after = receding(high);
      if (after && !before) {
        for (let step = 0; step < 40; step++) {
          const middle = (low + high) / 2;
          if (receding(middle)) high = middle;
          else low = middle;
        }
      }
      // Any other sample stands in for a minimum too narrow to bracket.
      candidates.push(low);
      before = after;
    }
    return candidates.map((t) => ({ t, gap: lengthOf(away(t)) })).reduce((a, b) => (b.gap < a.gap ? b : a));
  }
}

/** Which stretch between two or more rising values holds a value: the first or last, if it lies beyond them. */
export function stretchAt(rising: ArrayLike<number>, value: number): number {
  let low = 0;
  for (let high = rising.length - 1; high - low > 1; ) {
    const middle = (low + high) >> 1;
    if (rising[middle] <= value) low = middle;
    else high = middle;
  }
  return low;
}
