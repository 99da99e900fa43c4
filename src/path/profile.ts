// The cross-sections that are swept: x to the right of the path, y above it.

import { hypot, lerp } from '../math/scalar.js';
import { cosDegrees, sinDegrees } from '../math/trigonometry.js';
import { checkCoordinates, refuse } from '../mesh/check-options.js';
import type { Vec2, Vec3 } from '../values/box.js';
import { checkLimit } from '../values/limits.js';
import { WorldloomError } from '../values/problem.js';

export const PROFILE_NAMES = ['circle', 'rectangle', 'arch', 'channel', 'strip'] as const;
/** A built-in profile of a sweep. */
export type ProfileName = (typeof PROFILE_NAMES)[number];

/** Its outside is on the left of each edge, so a closed one runs clockwise. */
export interface Profile {
  points: Vec2[];
  closed: boolean;
}

/** A vertex of a ring. A crease has two, and so has the seam of a closed profile. */
export interface RingVertex {
  point: Vec2;
  normal: Vec3;
  /** Metres around the profile. */
  distance: number;
  /** Whether an edge leads from it to the next. */
  joined: boolean;
}

const SIDES = 16;

function arc(radius: number, centreY: number, from: number, count: number): Vec2[] {
  return Array.from({ length: count }, (_, side) => {
    const angle = from - (360 * side) / SIDES;
    return [radius * cosDegrees(angle), centreY + radius * sinDegrees(angle)];
  });
}

/** A shape from its right half. */
function mirrored(...half: Vec2[]): Vec2[] {
  return [...half.map(([x, y]): Vec2 => [-x, y]).reverse(), ...half];
}

const NAMED: Record<ProfileName, () => Vec2[]> = {
  circle: () => arc(0.25, 0, 270, SIDES),
  rectangle: () => mirrored([0.25, 1], [0.25, 0]),
  arch: () => [[-0.5, 0], ...arc(0.5, 0.7, 180, SIDES / 2 + 1), [0.5, 0]],
  channel: () => mirrored([1.8, 0.2], [1.8, 0.5], [2, 0.5], [2, 0]),
  strip: () => mirrored([1.5, 0]),
};

/** Twice the area of a triangle: negative if it runs clockwise. */
function turn(a: Vec2, b: Vec2, c: Vec2): number {
  return (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
}

function fail(message: string): never {
  throw new WorldloomError('INVALID_VALUE', message, { path: 'profile' });
}

function clockwise(points: Vec2[]): Vec2[] {
  const next = (row: number): Vec2 => points[(row + 1) % points.length];
  const straddles = (a: number, b: number): boolean =>
    turn(points[a], next(a), points[b]) * turn(points[a], next(a), next(b)) < -1e-18;
  for (let a = 0; a < points.length; a++) {
    for (let b = 0; b < a; b++) {
      if (straddles(a, b) && straddles(b, a))
        fail(`the profile crosses itself after [${points[b]}] and [${points[a]}]. List its points in order around it.`);
    }
  }
  const area = points.reduce((sum, point, row) => sum + turn(points[0], point, next(row)), 0);
  if (Math.abs(area) < 1e-12) fail('the profile encloses nothing. Add a point off its line, or make it open.');
  return area < 0 ? points : [points[0], ...points.slice(1).reverse()];
}

export function resolveProfile(profile: ProfileName | readonly Vec2[], closed: boolean | undefined): Profile {
  if (typeof profile === 'string' ? !PROFILE_NAMES.includes(profile) : !Array.isArray(profile))
    refuse('profile', profile, `${PROFILE_NAMES.join(', ')}, or a list of [x, y]`);
  const given = typeof profile === 'string' ? NAMED[profile]() : profile;
  checkLimit('profilePoints', given.length, 'points of one profile', 'Simplify it.');
  for (const [row, point] of given.entries()) {
    if (point?.length !== 2) refuse(`profile[${row}]`, point, '[x, y]');
    checkCoordinates(`profile[${row}]`, point);
  }
  const differ = (a: Vec2, b: Vec2): boolean => hypot(a[0] - b[0], a[1] - b[1]) > 1e-7;
  const points = given.filter((point, row) => row === 0 || differ(point, given[row - 1]));
  if (points.length < 2) fail('the profile needs two or more points that lie apart.');
  if (!(closed ?? points.length > 2)) return { points, closed: false };
  if (!differ(points[0], points[points.length - 1])) points.pop();
  return { points: clockwise(points), closed: true };
}

/** The profile with more points, so that no edge spans more than `step` from side to side. */
export function refineProfile({ points, closed }: Profile, step: number): Profile {
  const refined = points.flatMap((from, row) => {
    const to = points[row + 1] ?? (closed ? points[0] : from);
    const parts = Math.ceil(Math.abs(to[0] - from[0]) / step) || 1;
    return Array.from(
      { length: parts },
      (_, part): Vec2 => [lerp(from[0], to[0], part / parts), lerp(from[1], to[1], part / parts)],
    );
  });
  return { points: refined, closed };
}

/** Distances are measured with the profile scaled by `size`. */
export function ringOf({ points, closed }: Profile, creaseAngle: number, size: Vec2): RingVertex[] {
  const stops = closed ? [...points, points[0]] : points;
  const edges = stops.slice(1).map(([x, y], row): Vec2 => [x - stops[row][0], y - stops[row][1]]);
  const facing = ([x, y]: Vec2): Vec3 => [-y / hypot(x, y), x / hypot(x, y), 0];
  const ring: RingVertex[] = [];
  let distance = 0;
  for (const [row, point] of stops.entries()) {
    const before = facing(edges[row - 1] ?? edges[closed ? edges.length - 1 : 0]);
    const after = facing(edges[row] ?? edges[closed ? 0 : row - 1]);
    const smooth = before[0] * after[0] + before[1] * after[1] >= cosDegrees(creaseAngle) - 1e-9;
    const joined = row < edges.length;
    if (smooth) ring.push({ point, normal: [before[0] + after[0], before[1] + after[1], 0], distance, joined });
    if (!smooth && row > 0) ring.push({ point, normal: before, distance, joined: false });
    if (!smooth && joined) ring.push({ point, normal: after, distance, joined });
    if (joined) distance += hypot(edges[row][0] * size[0], edges[row][1] * size[1]);
  }
  return ring;
}

/** Clockwise triangles that fill a closed profile and use all its points, by clipping ears. */
export function fillProfile(points: readonly Vec2[]): number[] {
  const left = points.map((_, row) => row);
  const triangles: number[] = [];
  const least = 1e-12 * points.reduce((most, [x, y]) => Math.max(most, x * x + y * y), 0);
  const isEar = (corners: number[]): boolean => {
    const [a, b, c] = corners.map((row) => points[row]);
    const covers = (point: Vec2): boolean => Math.max(turn(a, b, point), turn(b, c, point), turn(c, a, point)) <= least;
    return turn(a, b, c) < -least && !left.some((row) => !corners.includes(row) && covers(points[row]));
  };
  for (let at = 0, misses = 0; left.length > 2; at = (at + 1) % left.length) {
    const corners = [0, 1, 2].map((step) => left[(at + step) % left.length]);
    if (isEar(corners)) {
      triangles.push(...corners);
      left.splice((at + 1) % left.length, 1);
      misses = 0;
    } else if (++misses > left.length) {
      fail('the profile touches itself, so its ends cannot be capped. Part it there, or set caps to false.');
    }
  }
  return triangles;
}
