/** The distance between the closest two points, by a sweep along x. */
export function leastDistance({ x, z }) {
  const order = Array.from(x, (_, index) => index).sort((a, b) => x[a] - x[b]);
  let least = Number.POSITIVE_INFINITY;
  for (const [place, a] of order.entries()) {
    for (let next = place + 1; next < order.length && x[order[next]] - x[a] < least; next++) {
      const dz = z[order[next]] - z[a];
      if (Math.abs(dz) < least) least = Math.min(least, Math.hypot(x[order[next]] - x[a], dz));
    }
  }
  return least;
}

/** The periodogram at a frequency in cycles per metre: about 1 for white noise, and the count for a lattice. */
export function power({ x, z }, frequencyX, frequencyZ) {
  let real = 0;
  let imaginary = 0;
  for (let index = 0; index < x.length; index++) {
    const phase = 2 * Math.PI * (x[index] * frequencyX + z[index] * frequencyZ);
    real += Math.cos(phase);
    imaginary += Math.sin(phase);
  }
  return (real * real + imaginary * imaginary) / x.length;
}
