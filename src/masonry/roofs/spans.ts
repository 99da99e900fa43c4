// Reads a region of the plane, with any holes, from its edges in no order.

import type { Vec2 } from '../../values/box.js';

export type Edge = readonly [x0: number, y0: number, x1: number, y1: number];
export type Span = [from: number, to: number];

function crosses(edge: Edge, y: number): boolean {
  return edge[1] <= y !== edge[3] <= y;
}

function xAt(edge: Edge, y: number): number {
  return edge[0] + ((edge[2] - edge[0]) * (y - edge[1])) / (edge[3] - edge[1]);
}

/** The least and the greatest y. */
export function rangeOf(edges: readonly Edge[]): Span {
  const range: Span = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (const edge of edges) {
    range[0] = Math.min(range[0], edge[1], edge[3]);
    range[1] = Math.max(range[1], edge[1], edge[3]);
  }
  return range;
}

/** Where a line of constant y is within the region. */
export function spansAt(edges: readonly Edge[], y: number): Span[] {
  const xs: number[] = [];
  for (const edge of edges) {
    if (!crosses(edge, y)) continue;
    const x = xAt(edge, y);
    let at = xs.length;
    for (; at > 0 && xs[at - 1] > x; at--) xs[at] = xs[at - 1];
    xs[at] = x;
  }
  const spans: Span[] = [];
  for (let at = 1; at < xs.length; at += 2) spans.push([xs[at - 1], xs[at]]);
  return spans;
}

export function holds(edges: readonly Edge[], x: number, y: number): boolean {
  return spansAt(edges, y).some(([from, to]) => from <= x && x <= to);
}

/** Where any of a band between two values of y is within the region. */
export function spansAcross(edges: readonly Edge[], low: number, high: number): Span[] {
  const spans = spansAt(edges, low);
  for (const edge of edges) {
    const bottom = Math.max(Math.min(edge[1], edge[3]), low);
    const top = Math.min(Math.max(edge[1], edge[3]), high);
    if (bottom > top) continue;
    const level = edge[1] === edge[3];
    const a = level ? edge[0] : xAt(edge, bottom);
    const b = level ? edge[2] : xAt(edge, top);
    spans.push([Math.min(a, b), Math.max(a, b)]);
  }
  const united: Span[] = [];
  for (const span of spans.sort((a, b) => a[0] - b[0])) {
    const last = united[united.length - 1];
    if (last && span[0] <= last[1] + 1e-6) last[1] = Math.max(last[1], span[1]);
    else united.push(span);
  }
  return united;
}

/** The region as trapezoids. Their corners run clockwise with x to the right and y up, so from above if y is Z. */
export function trapezoidsOf(edges: readonly Edge[]): Vec2[][] {
  const levels = edges.flatMap((edge) => [edge[1], edge[3]]).sort((a, b) => a - b);
  const found: { left: Edge; right: Edge; low: number; high: number }[] = [];
  for (let level = 1; level < levels.length; level++) {
    const [low, high] = [levels[level - 1], levels[level]];
    if (high - low < 1e-6) continue;
    const middle = (low + high) / 2;
    const crossing = edges.filter((edge) => crosses(edge, middle)).sort((a, b) => xAt(a, middle) - xAt(b, middle));
    for (let at = 1; at < crossing.length; at += 2) {
      const [left, right] = [crossing[at - 1], crossing[at]];
      const below = found.find((other) => other.left === left && other.right === right && low - other.high < 1e-5);
      if (below) below.high = high;
      else found.push({ left, right, low, high });
    }
  }
  return found.map(({ left, right, low, high }) => [
    [xAt(left, low), low],
    [xAt(left, high), high],
    [xAt(right, high), high],
    [xAt(right, low), low],
  ]);
}
