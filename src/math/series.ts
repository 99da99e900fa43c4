/** The first `count` coefficients of a power series. */
export function series(count: number, term: (index: number) => number): Float64Array {
  return Float64Array.from({ length: count }, (_, index) => term(index));
}

/** Horner's rule, lowest coefficient first. */
export function polynomial(coefficients: Float64Array, x: number): number {
  let sum = 0;
  for (let index = coefficients.length - 1; index >= 0; index--) sum = sum * x + coefficients[index];
  return sum;
}

export function factorial(n: number): number {
  return n < 2 ? 1 : n * factorial(n - 1);
}
