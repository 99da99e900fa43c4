// The triangles of a flat outline, by ear clipping.

import { meet, type Ring, sidesOf, turn } from '../mesh/rings.js';
import type { Vec2 } from '../values/box.js';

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
