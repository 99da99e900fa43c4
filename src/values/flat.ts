// Points, lines and outlines seen from above. A yaw of 0 faces +Z, and one of 90 faces +X.

import { clamp, hypot } from '../math/scalar.js';
import { atan2, cosDegrees, DEGREE, sinDegrees } from '../math/trigonometry.js';
import type { Box, Vec2, Vec3 } from './box.js';

export type Line = readonly Vec2[];

export function distance(a: Vec2, b: Vec2): number {
  return hypot(b[0] - a[0], b[1] - a[1]);
}

/** `from` plus `by` times `amount`. */
export function step(from: Vec2, by: Vec2, amount: number): Vec2 {
  return [from[0] + by[0] * amount, from[1] + by[1] * amount];
}

export function partWay(from: Vec2, to: Vec2, share: number): Vec2 {
  return [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
}

export function facing(yaw: number): Vec2 {
  return [sinDegrees(yaw), cosDegrees(yaw)];
}

export function yawTowards(from: Vec2, to: Vec2): number {
  return atan2(to[0] - from[0], to[1] - from[1]) / DEGREE;
}

/** The same angle, from -180 to 180. */
export function wrapDegrees(degrees: number): number {
  return degrees - 360 * Math.round(degrees / 360);
}

/** Where the points of a thing's own space lie once it is turned by `yaw` and stood `at` a place. */
export function toWorld(points: Line, at: Vec2, yaw: number): Vec2[] {
  const sine = sinDegrees(yaw);
  const cosine = cosDegrees(yaw);
  return points.map((point) => [
    at[0] + point[0] * cosine + point[1] * sine,
    at[1] + point[1] * cosine - point[0] * sine,
  ]);
}

export function boxAround(points: Line): Box {
  let minX = Infinity;
  let minZ = Infinity;
  let maxX = -Infinity;
  let maxZ = -Infinity;
  for (const point of points) {
    minX = Math.min(minX, point[0]);
    minZ = Math.min(minZ, point[1]);
    maxX = Math.max(maxX, point[0]);
    maxZ = Math.max(maxZ, point[1]);
  }
  return [minX, minZ, maxX, maxZ];
}

export function cornersOf([minX, minZ, maxX, maxZ]: Box): Vec2[] {
  return [
    [minX, minZ],
    [maxX, minZ],
    [maxX, maxZ],
    [minX, maxZ],
  ];
}

export function middleOf(points: Line): Vec2 {
  const box = boxAround(points);
  return [(box[0] + box[2]) / 2, (box[1] + box[3]) / 2];
}

/** How far from `a` to `b` the place nearest to a point lies, from 0 to 1. */
export function shareAlong(point: Vec2, a: Vec2, b: Vec2): number {
  const x = b[0] - a[0];
  const z = b[1] - a[1];
  return clamp(((point[0] - a[0]) * x + (point[1] - a[1]) * z) / (x * x + z * z || 1), 0, 1);
}

export function distanceToSide(point: Vec2, a: Vec2, b: Vec2): number {
  const share = shareAlong(point, a, b);
  return hypot(a[0] + (b[0] - a[0]) * share - point[0], a[1] + (b[1] - a[1]) * share - point[1]);
}

/** How far from `a` to `b` that side crosses the one from `c` to `d`, from 0 to 1; undefined if it does not. */
export function crossing(a: Vec2, b: Vec2, c: Vec2, d: Vec2): number | undefined {
  const across = (b[0] - a[0]) * (d[1] - c[1]) - (b[1] - a[1]) * (d[0] - c[0]);
  const first = ((c[0] - a[0]) * (d[1] - c[1]) - (c[1] - a[1]) * (d[0] - c[0])) / across;
  const second = ((c[0] - a[0]) * (b[1] - a[1]) - (c[1] - a[1]) * (b[0] - a[0])) / across;
  // Rounding must not let a line slip between two sides at their common corner.
  return first >= 0 && first <= 1 && second >= -1e-5 && second <= 1 + 1e-5 ? first : undefined;
}

/** The metres along a ray at which it enters and leaves a disc; undefined if it misses. */
export function rayThrough(from: Vec2, way: Vec2, middle: Vec2, radius: number): Vec2 | undefined {
  const aside = (middle[0] - from[0]) * way[1] - (middle[1] - from[1]) * way[0];
  if (Math.abs(aside) > radius) return undefined;
  const ahead = (middle[0] - from[0]) * way[0] + (middle[1] - from[1]) * way[1];
  const half = Math.sqrt(radius * radius - aside * aside);
  return ahead + half < 0 ? undefined : [ahead - half, ahead + half];
}

export function areaOf(ring: Line): number {
  const [x, z] = ring[0];
  let twice = 0;
  for (let at = 2; at < ring.length; at++)
    twice += (ring[at - 1][0] - x) * (ring[at][1] - z) - (ring[at][0] - x) * (ring[at - 1][1] - z);
  return Math.abs(twice) / 2;
}

export function lineLength(line: Line): number {
  let length = 0;
  for (let at = 1; at < line.length; at++) length += distance(line[at - 1], line[at]);
  return length;
}

/** The yaw in which a line runs at one of its points. */
export function yawAt(line: Line, index: number): number {
  return yawTowards(line[Math.max(index - 1, 0)], line[Math.min(index + 1, line.length - 1)]);
}

/** The same line, with points added so that none is farther than `most` from the next. Repeated points go. */
export function subdivide(line: Line, most: number): Vec2[] {
  const points = line.slice(0, 1);
  for (let at = 1; at < line.length; at++) {
    const parts = Math.ceil(distance(line[at - 1], line[at]) / most);
    for (let part = 1; part < parts; part++) points.push(partWay(line[at - 1], line[at], part / parts));
    if (parts > 0) points.push(line[at]);
  }
  return points;
}

/** The ends of so many equal stretches of a line. */
export function divide(line: Line, parts: number): Vec2[] {
  const stretch = lineLength(line) / parts;
  const points = [line[0]];
  for (let at = 1, walked = 0; at < line.length; at++) {
    const length = distance(line[at - 1], line[at]);
    while (points.length < parts && points.length * stretch < walked + length)
      points.push(partWay(line[at - 1], line[at], (points.length * stretch - walked) / length));
    walked += length;
  }
  return [...points, line[line.length - 1]];
}

/** Cuts the corners of a line, twice (Chaikin), and spaces its points evenly, under `most` apart. Its ends stay. */
export function roundCorners(line: Line, most: number): Vec2[] {
  const cut = (points: Line): Line => [
    points[0],
    ...points.slice(1).flatMap((to, at) => [partWay(points[at], to, 0.25), partWay(points[at], to, 0.75)]),
    points[points.length - 1],
  ];
  const round = cut(cut(line));
  return divide(round, Math.floor(lineLength(round) / most) + 1);
}

/** The stretches of a list in which every item passes. */
export function runsOf<Item>(items: readonly Item[], passes: (item: Item, index: number) => boolean): Item[][] {
  const runs: Item[][] = [[]];
  items.forEach((item, index) => {
    if (passes(item, index)) runs[runs.length - 1].push(item);
    else if (runs[runs.length - 1].length > 0) runs.push([]);
  });
  return runs.filter((run) => run.length > 0);
}

export function fromAbove(point: Vec3): Vec2 {
  return [point[0], point[2]];
}
