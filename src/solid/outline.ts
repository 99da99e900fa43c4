// Flat outlines: checks on them, and their triangles by ear clipping.

import { checkCoordinates, refuse } from '../mesh/check-options.js';
import type { Vec2 } from '../values/box.js';
import { checkLimit } from '../values/limits.js';
import { WorldloomError } from '../values/problem.js';
import { formatPoint } from './checks.js';

export type Ring = readonly Vec2[];

/** Positive if the way from a through b to c turns anticlockwise; zero if it is straight to within rounding. */
function turn(a: Vec2, b: Vec2, c: Vec2): number {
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
function meet(a: Vec2, b: Vec2, c: Vec2, d: Vec2): boolean {
  if (turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0) return true;
  return liesOn(a, c, d) || liesOn(b, c, d) || liesOn(c, a, b) || liesOn(d, a, b);
}

function sidesOf(ring: Ring): [Vec2, Vec2][] {
  return ring.map((corner, at) => [corner, ring[(at + 1) % ring.length]]);
}

function encloses(ring: Ring, point: Vec2): boolean {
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

/** An outline, anticlockwise, and then its holes, clockwise, without repeated corners. `name` is the outline's. */
export function cleanRings(name: string, written: readonly Ring[]): Ring[] {
  const fail = (ring: number, fault: string): never => {
    const path = ring === 0 ? name : 'holes';
    throw new WorldloomError('INVALID_VALUE', `${ring === 0 ? `The ${name}` : `holes[${ring - 1}]`} ${fault}.`, {
      path,
    });
  };
  for (const [index, ring] of written.entries()) checkCorners(index === 0 ? name : `holes[${index - 1}]`, ring);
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
      fail(index, `must lie inside the ${name} and outside the other holes`);
    const area = sidesOf(ring).reduce((sum, [a, b]) => sum + turn(ring[0], a, b), 0);
    return area > 0 === (index === 0) ? ring : ring.toReversed();
  });
}

/** One ring that takes in each hole through a slit, rightmost hole first, so that each can see the ring. */
function slitHoles([outline, ...holes]: readonly Ring[]): Vec2[] {
  const ring = [...outline];
  const walls = [outline, ...holes].flatMap(sidesOf);
  const fromRight = holes.map((hole) => {
    const first = hole.reduce((best, corner, at) => (corner[0] > hole[best][0] ? at : best), 0);
    return [...hole.slice(first), ...hole.slice(0, first + 1)];
  });
  for (const hole of fromRight.sort((a, b) => b[0][0] - a[0][0])) {
    const [start] = hole;
    const distance = (at: number): number => Math.abs(ring[at][0] - start[0]) + Math.abs(ring[at][1] - start[1]);
    const sees = (at: number): boolean => {
      const [before, corner, after] = [ring.at(at - 1) as Vec2, ring[at], ring[(at + 1) % ring.length]];
      const [left, right] = [turn(before, corner, start) > 0, turn(corner, after, start) > 0];
      const opens = turn(before, corner, after) > 0 ? left && right : left || right;
      return opens && !walls.some(([a, b]) => meet(start, corner, a, b));
    };
    const end = [...ring.keys()].sort((a, b) => distance(a) - distance(b)).find(sees) ?? 0;
    walls.push([start, ring[end]]);
    ring.splice(end + 1, 0, ...hole, ring[end]);
  }
  return ring;
}

/** Anticlockwise triangles that index the corners of clean rings, counted through them all. Every corner is used. */
export function triangulate(rings: readonly Ring[]): number[] {
  const places = new Map(rings.flat().map((corner, at) => [corner, at]));
  const ring = slitHoles(rings);
  const triangles: number[] = [];
  for (let at = 0, tried = 0; ring.length >= 3; at = (at + 1) % ring.length) {
    const [a, b, c] = [ring.at(at - 1) as Vec2, ring[at], ring[(at + 1) % ring.length]];
    const blocks = (p: Vec2): boolean =>
      p !== a && p !== b && p !== c && turn(a, b, p) >= 0 && turn(b, c, p) >= 0 && turn(c, a, p) >= 0;
    // If rounding leaves no ear, any corner will do: the surface stays closed.
    if (tried++ <= ring.length && (turn(a, b, c) <= 0 || ring.some(blocks))) continue;
    triangles.push(...[a, b, c].map((corner) => places.get(corner) as number));
    ring.splice(at, 1);
    tried = 0;
  }
  return triangles;
}
