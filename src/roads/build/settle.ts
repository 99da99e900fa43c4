// Triangles cannot follow a bed that bends, and would poke through its deck. This finds how far to lower their corners.

import { walkCreases } from '../../mesh/creases.js';
import type { Vec3 } from '../../values/box.js';
import { boxOfSamples, type Lattice } from '../../values/samples.js';
import { type Deck, pointOn } from './deck.js';
import { LIFT } from './earthworks.js';
import { stretchesNear } from './segment.js';
import { splat } from './splat.js';

/** Metres that the ground stays beneath a deck, at least. */
const CLEARANCE = 0.75 * LIFT;
/** Less is rounding, as under a road that has settled already. */
const LEAST_DROP = 1e-6;
const LINES = [-1, 0, 1];

/**
 * The metres to take off each sample of a lattice of the ground's own cells, so that no triangle rises through a deck.
 * It is right for all but the outermost samples, whose triangles are not all there.
 */
export function settlements(decks: readonly Deck[], lattice: Lattice, heights: Float64Array): Float64Array {
  const { x, z } = lattice;
  const drops = new Float64Array(heights.length);
  const lower = (sample: number, drop: number): void => {
    if (drop > LEAST_DROP && drop > drops[sample]) drops[sample] = drop;
  };

  /** Each corner gives way by its weight at the place: the least change that clears it. */
  const clear = (u: number, v: number, deckHeight: number): void => {
    const [alongX, alongZ] = [u - Math.floor(u), v - Math.floor(v)];
    const [column, row] = [Math.floor(u) - x.start, Math.floor(v) - z.start];
    if (column < 0 || row < 0 || column >= x.count - 1 || row >= z.count - 1) return;
    const first = row * x.count + column;
    const isNear = alongX + alongZ <= 1;
    const corner = isNear ? first : first + x.count + 1;
    const east = isNear ? alongX : 1 - alongZ;
    const south = isNear ? alongZ : 1 - alongX;
    const rest = 1 - east - south;
    const ground = rest * heights[corner] + east * heights[first + 1] + south * heights[first + x.count];
    const drop = (ground + CLEARANCE - deckHeight) / (rest * rest + east * east + south * south);
    lower(corner, drop * rest);
    lower(first + 1, drop * east);
    lower(first + x.count, drop * south);
  };

  // Ground is flat between its creases, so it comes nearest a deck where their edges cross, or at a corner of either.
  const clearEdge = (from: Vec3, to: Vec3): void => {
    const [u0, v0, u1, v1] = [from[0] / x.step, from[2] / z.step, to[0] / x.step, to[2] / z.step];
    clear(u0, v0, from[1]);
    walkCreases(u0, v0, u1, v1, (t) => {
      clear(u0 + t * (u1 - u0), v0 + t * (v1 - v0), from[1] + t * (to[1] - from[1]));
      return false;
    });
  };
  for (const { deck, first, last, segments } of stretchesNear(decks, boxOfSamples(lattice), 0)) {
    let before: Vec3[] = [];
    for (let section = first; section <= last; section++) {
      const points = LINES.map((across) => pointOn(deck, section, across));
      clearEdge(points[0], points[1]);
      clearEdge(points[1], points[2]);
      for (const [line, point] of before.entries()) clearEdge(point, points[line]);
      before = points;
    }
    for (const segment of segments) {
      splat(segment, lattice, 0, (sample) => lower(sample, heights[sample] + CLEARANCE - segment.height(0)));
    }
  }
  return drops;
}
