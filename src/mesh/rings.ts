// Flat outlines with holes, and the checks on them.

import type { Vec2 } from '../values/box.js';
import { checkLimit } from '../values/limits.js';
import { WorldloomError } from '../values/problem.js';
import { checkCoordinates, formatPoint, refuse } from './check-options.js';

export type Ring = readonly Vec2[];

/** Positive if the way from a through b to c turns anticlockwise; zero if it is straight to within rounding. */
export function turn(a: Vec2, b: Vec2, c: Vec2): number {
  const [left, right] = [(b[0] - a[0]) * (c[1] - a[1]), (b[1] - a[1]) * (c[0] - a[0])];
  return Math.abs(left - right) <= 1e-12 * Math.abs(left) ? 0 : left - right;
}

function same(a: Vec2, b: Vec2): boolean {
  return a[0] === b[0] && a[1] === b[1];
}

function liesOn(point: Vec2, a: Vec2, b: Vec2): boolean {
  const along = (point[0] - a[0]) * (point[0] - b[0]) + (point[1] - a[1]) * (point[1] - b[1]);
  return along < 0 && turn(a, b, point) === 0;
}

/** Whether two segments meet anywhere but at an end of both. */
export function meet(a: Vec2, b: Vec2, c: Vec2, d: Vec2): boolean {
  if (turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0) return true;
  return liesOn(a, c, d) || liesOn(b, c, d) || liesOn(c, a, b) || liesOn(d, a, b);
}

export function sidesOf(ring: Ring): [Vec2, Vec2][] {
  return ring.map((corner, at) => [corner, ring[(at + 1) % ring.length]]);
}

export function encloses(ring: Ring, point: Vec2): boolean {
  const crossed = sidesOf(ring).filter(
    ([a, b]) => a[1] > point[1] !== b[1] > point[1] && turn(a, b, point) > 0 === b[1] > a[1],
  );
  return crossed.length % 2 === 1;
}

export function checkCorners(name: string, corners: Ring): void {
  if (!Array.isArray(corners)) refuse(name, corners, 'a list of pairs of numbers');
  for (const [at, corner] of corners.entries()) {
    if (corner?.length !== 2) refuse(`${name}[${at}]`, corner, 'two numbers');
    checkCoordinates(`${name}[${at}]`, corner);
  }
}

/** An outline, anticlockwise, and then its holes, clockwise, without repeated corners. The names are for errors. */
export function cleanRings(name: string, written: readonly Ring[], holes = 'holes'): Ring[] {
  const fail = (ring: number, fault: string): never => {
    const path = ring === 0 ? name : holes;
    throw new WorldloomError('INVALID_VALUE', `${ring === 0 ? `The ${name}` : `${holes}[${ring - 1}]`} ${fault}.`, {
      path,
    });
  };
  for (const [index, ring] of written.entries()) checkCorners(index === 0 ? name : `${holes}[${index - 1}]`, ring);
  checkLimit('outlineCorners', written.flat().length, 'corners in one outline', 'Use fewer.');
  const rings = written.map((ring) => sidesOf(ring).flatMap(([a, b]) => (same(a, b) ? [] : [a])));
  const earlier: [Vec2, Vec2][] = [];
  for (const [index, ring] of rings.entries()) {
    if (ring.length < 3) fail(index, `has ${ring.length} different corners; give 3 or more`);
    for (const [a, b] of sidesOf(ring)) {
      const other = earlier.find(([c, d]) => same(a, c) || meet(a, b, c, d));
      if (other) {
        const [here, there] = [[a, b], other].map((side) => side.map(formatPoint).join(' to '));
        fail(index, `has a side from ${here} that crosses or touches the one from ${there}. Move them apart`);
      }
      earlier.push([a, b]);
    }
  }
  return rings.map((ring, index) => {
    if (index > 0 && rings.some((other, at) => at !== index && encloses(other, ring[0]) !== (at === 0)))
      fail(index, `must lie inside the ${name} and outside the other ${holes}`);
    const area = sidesOf(ring).reduce((sum, [a, b]) => sum + turn(ring[0], a, b), 0);
    return area > 0 === (index === 0) ? ring : ring.toReversed();
  });
}
