/** The height at x, z of a flat convex outline (x, y, z per corner), or undefined outside it. */
export function planeHeightInside(outline: Float64Array, x: number, z: number): number | undefined {
  const px = x - outline[0];
  const pz = z - outline[2];
  for (let corner = 3; corner + 3 < outline.length; corner += 3) {
    const ax = outline[corner] - outline[0];
    const az = outline[corner + 2] - outline[2];
    const bx = outline[corner + 3] - outline[0];
    const bz = outline[corner + 5] - outline[2];
    const area = ax * bz - az * bx;
    const a = (px * bz - pz * bx) / area;
    const b = (ax * pz - az * px) / area;
    if (a >= 0 && b >= 0 && a + b <= 1) {
      return outline[1] + a * (outline[corner + 1] - outline[1]) + b * (outline[corner + 4] - outline[1]);
    }
  }
  return undefined;
}
