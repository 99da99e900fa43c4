/**
 * Visits, in order, the fractions of the way from (u0, v0) to (u1, v1), in cells, at which the line crosses an edge
 * of the ground's triangles, and last of all 1. Between two visits the ground is flat. Stops when `visit` returns true.
 */
export function walkCreases(u0: number, v0: number, u1: number, v1: number, visit: (t: number) => boolean): void {
  // Edges lie where u, v or u + v is whole.
  const du = u1 - u0;
  const dv = v1 - v0;
  const dw = du + dv;
  const w0 = u0 - Math.floor(u0) + (v0 - Math.floor(v0));
  let crossedU = 0;
  let crossedV = 0;
  let crossedW = 0;
  for (;;) {
    const atU = crossing(u0, du, crossedU);
    const atV = crossing(v0, dv, crossedV);
    const atW = crossing(w0, dw, crossedW);
    const t = Math.min(atU, atV, atW, 1);
    if (visit(t) || !(t < 1)) return;
    if (atU === t) crossedU++;
    if (atV === t) crossedV++;
    if (atW === t) crossedW++;
  }
}

/** When a coordinate that starts at `start` and changes by `change` reaches a whole number, after passing `passed`. */
function crossing(start: number, change: number, passed: number): number {
  if (change === 0) return Infinity;
  const first = change > 0 ? Math.floor(start) + 1 - start : start - (Math.ceil(start) - 1);
  return (first + passed) / Math.abs(change);
}
