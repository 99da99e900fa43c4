// Where a road needs bridges.

import type { Span } from '../route.js';

/** Metres below the road from which a hollow is bridged rather than filled. */
export const RAVINE_DEPTH = 7;
/** The highest bank that leads onto a bridge over a ravine, in metres. */
const ABUTMENT = 1.5;
/** Radians by which such a bridge may turn. */
const MOST_TURN = 0.9;
/** Metres of dry ground under each end of a bridge, and the least road between two bridges. */
const FOOTING = 2.5;
const LEAST_BETWEEN = 8;

/** Columns with a row per station. */
export interface Section {
  readonly along: Float64Array;
  readonly ground: Float64Array;
  /** Whether there is water or its bed under any of the road's width. */
  readonly wet: Uint8Array;
  readonly curvature: Float64Array;
}

/** Each longest run of stations that pass a test. */
export function runsWhere(count: number, test: (station: number) => boolean): [first: number, last: number][] {
  const runs: [number, number][] = [];
  for (let station = 0; station < count; station++) {
    if (!test(station)) continue;
    if (runs.length > 0 && runs[runs.length - 1][1] === station - 1) runs[runs.length - 1][1] = station;
    else runs.push([station, station]);
  }
  return runs;
}

/** How high a road could stay at each station by coming down no faster than it may from both sides. */
export function rimHeights(ground: Float64Array, rises: Float64Array): Float64Array {
  const [forward, backward] = [ground.slice(), ground.slice()];
  for (let at = 1; at < ground.length; at++) forward[at] = Math.max(ground[at], forward[at - 1] - rises[at - 1]);
  for (let at = ground.length - 2; at >= 0; at--) backward[at] = Math.max(ground[at], backward[at + 1] - rises[at]);
  return forward.map((height, at) => Math.min(height, backward[at]));
}

/** A span, lengthened up each side for as long as that is twice as steep as the road may be. */
export function toRims([first, last]: Span, ground: Float64Array, rises: Float64Array): Span {
  let [from, to] = [first, last];
  while (from > 0 && ground[from - 1] - ground[from] > 2 * rises[from - 1]) from--;
  while (to + 1 < ground.length && ground[to + 1] - ground[to] > 2 * rises[to]) to++;
  return [from, to];
}

/** The stretches over water, and the nearly straight ones where a road at these heights is far above the ground. */
export function findSpans({ along, ground, wet, curvature }: Section, heights: Float64Array): Span[] {
  const count = along.length;
  const carried = wet.slice();
  for (const [first, last] of runsWhere(count, (at) => heights[at] - ground[at] > ABUTMENT)) {
    let [depth, turn] = [0, 0];
    for (let at = first; at <= last; at++) {
      depth = Math.max(depth, heights[at] - ground[at]);
      if (at > first) turn += curvature[at] * (along[at] - along[at - 1]);
    }
    // A hairpin or a road's end stands on a bank, unless that would be huge.
    const suits = turn < MOST_TURN && first > 0 && last < count - 1;
    if (depth > (suits ? RAVINE_DEPTH : 2 * RAVINE_DEPTH)) carried.fill(1, first, last + 1);
  }
  const spans: [number, number][] = [];
  for (const run of runsWhere(count, (at) => carried[at] === 1)) {
    let [first, last] = run;
    while (first > 0 && along[run[0]] - along[first] < FOOTING) first--;
    while (last < count - 1 && along[last] - along[run[1]] < FOOTING) last++;
    const before = spans[spans.length - 1];
    if (before && along[first] - along[before[1]] < LEAST_BETWEEN) before[1] = last;
    else spans.push([first, last]);
  }
  return spans;
}
