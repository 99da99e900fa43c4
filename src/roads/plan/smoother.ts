/**
 * Solves for the values that minimise a weighted sum of squares of themselves, of their differences and of their
 * second differences, less what pulls on them: a symmetric system of five diagonals, factored once as L D L'.
 */
export class Smoother {
  private readonly diagonal: Float64Array;
  private readonly first: Float64Array;
  private readonly second: Float64Array;

  constructor(weights: Float64Array, tension: number, stiffness: number) {
    const count = weights.length;
    const diagonal = Float64Array.from(weights);
    const first = new Float64Array(count);
    const second = new Float64Array(count);
    for (let at = 0; at + 1 < count; at++) {
      diagonal[at] += tension;
      diagonal[at + 1] += tension;
      first[at] -= tension;
      if (at + 2 === count) break;
      diagonal[at] += stiffness;
      diagonal[at + 1] += 4 * stiffness;
      diagonal[at + 2] += stiffness;
      first[at] -= 2 * stiffness;
      first[at + 1] -= 2 * stiffness;
      second[at] = stiffness;
    }
    for (let at = 0; at + 1 < count; at++) {
      const [near, far] = [first[at], second[at]];
      first[at] = near / diagonal[at];
      second[at] = far / diagonal[at];
      diagonal[at + 1] -= near * first[at];
      first[at + 1] -= far * first[at];
      if (at + 2 < count) diagonal[at + 2] -= far * second[at];
    }
    this.diagonal = diagonal;
    this.first = first;
    this.second = second;
  }

  /** Turns the pulls, such as each weight times the value wanted, into the solution, in place. */
  solve(values: Float64Array): Float64Array {
    const { diagonal, first, second } = this;
    const count = values.length;
    for (let at = 1; at < count; at++) {
      values[at] -= first[at - 1] * values[at - 1] + (at > 1 ? second[at - 2] * values[at - 2] : 0);
    }
    values[count - 1] /= diagonal[count - 1];
    for (let at = count - 2; at >= 0; at--) {
      const far = at + 2 < count ? second[at] * values[at + 2] : 0;
      values[at] = values[at] / diagonal[at] - first[at] * values[at + 1] - far;
    }
    return values;
  }
}

/** The stiffness that smooths over about this many metres, for values `spacing` apart with weights of 1. */
export function stiffnessFor(metres: number, spacing: number): number {
  const squared = (metres * metres) / (spacing * spacing);
  return squared * squared;
}
