// The lines of a building's walls, and the seams that a roof has between the slopes that rise from them.

import { hypot } from '../../math/scalar.js';
import type { Vec2, Vec3 } from '../../values/box.js';

/** A straight stretch of wall. (dx, dz) is its unit direction, and (-dz, dx) points inward. */
export interface Side {
  readonly id: string;
  readonly from: Vec2;
  readonly to: Vec2;
  readonly dx: number;
  readonly dz: number;
}

/** A line that bounds the slopes of one or two sides. The y of its ends is their inset: the height at 45 degrees. */
export interface Seam {
  /** A hip is a ridge that slopes. A flat seam parts two slopes in one plane. */
  readonly kind: 'ridge' | 'valley' | 'flat' | 'eave' | 'verge';
  readonly from: Vec3;
  readonly to: Vec3;
  readonly sides: readonly Side[];
}

/** Directions whose angle has a smaller sine than this are parallel. */
const PARALLEL = 1e-7;

/** The sides of each ring. Corners that do not turn are left out. */
export function sidesOf(rings: readonly (readonly Vec2[])[]): Side[][] {
  return rings.map((ring, ringIndex) => {
    const edges = ring
      .map((from, corner) => sideBetween(`${ringIndex}.${corner}`, from, ring[(corner + 1) % ring.length]))
      .filter(({ dx }) => !Number.isNaN(dx));
    const turning = edges.filter((edge, at) => !runTogether(edges[(at + edges.length - 1) % edges.length], edge));
    return turning.map(({ id, from }, at) => sideBetween(id, from, turning[(at + 1) % turning.length].from));
  });
}

export function sideBetween(id: string, from: Vec2, to: Vec2): Side {
  const length = hypot(to[0] - from[0], to[1] - from[1]);
  return { id, from, to, dx: (to[0] - from[0]) / length, dz: (to[1] - from[1]) / length };
}

type Direction = Pick<Side, 'dx' | 'dz'>;

/** The sine of the turn from one direction to the next, which is positive at a corner that juts out. */
export function turnSine(before: Direction, after: Direction): number {
  return before.dx * after.dz - before.dz * after.dx;
}

export function turnCosine(before: Direction, after: Direction): number {
  return before.dx * after.dx + before.dz * after.dz;
}

export function runTogether(before: Direction, after: Direction): boolean {
  return Math.abs(turnSine(before, after)) < PARALLEL && turnCosine(before, after) > 0;
}

/** How far a place lies within a side's line. */
export function insetFrom({ from, dx, dz }: Side, x: number, z: number): number {
  return (z - from[1]) * dx - (x - from[0]) * dz;
}

/** How far a place lies along a side, from the point of its line that is nearest to the building's origin. */
export function distanceAlong({ dx, dz }: Side, x: number, z: number): number {
  return x * dx + z * dz;
}

/** The place at a distance along a side and an inset from it. */
export function placeBy(side: Side, along: number, inset: number): Vec2 {
  const across = inset - insetFrom(side, 0, 0);
  return [along * side.dx - across * side.dz, along * side.dz + across * side.dx];
}
