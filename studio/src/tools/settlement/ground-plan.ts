// Where a settlement lies: a middle and a width, or corners.

import type { Box, Vec2 } from 'worldloom';
import { clamp } from 'worldloom/math';
import { boxOwns } from 'worldloom/values';
import { gapBetween, thinned } from '../plane.js';

export const TYPES = {
  village: { label: 'Village', size: 150 },
  farm: { label: 'Farm', size: 90 },
  cemetery: { label: 'Cemetery', size: 50 },
};
export type SettlementType = keyof typeof TYPES;

const SIZES = { least: 20, greatest: 1000 };
/** Few enough to drag one by one. */
const MOST_TRACED_CORNERS = 12;

export interface GroundPlan {
  readonly center: Vec2;
  readonly size: number;
  /** Without them, the seed draws its outline. */
  readonly corners?: readonly Vec2[];
}

export function isSettlement(type: unknown): type is SettlementType {
  return typeof type === 'string' && Object.hasOwn(TYPES, type);
}

export function planOfCorners(corners: readonly Vec2[]): GroundPlan {
  const [xs, zs] = [0, 1].map((axis) => corners.map((corner) => corner[axis]));
  const [west, north, east, south] = [Math.min(...xs), Math.min(...zs), Math.max(...xs), Math.max(...zs)];
  return { center: [(west + east) / 2, (north + south) / 2], size: Math.max(east - west, south - north), corners };
}

/** Points, moved and scaled as one plan is to become another. */
export function refitted(points: readonly Vec2[], from: GroundPlan, to: GroundPlan): Vec2[] {
  const factor = to.size / from.size;
  return points.map(([x, z]) => [
    to.center[0] + factor * (x - from.center[0]),
    to.center[1] + factor * (z - from.center[1]),
  ]);
}

export function reshaped(plan: GroundPlan, change: Partial<Pick<GroundPlan, 'center' | 'size'>>): GroundPlan {
  const next = { ...plan, ...change };
  return plan.corners ? { ...next, corners: refitted(plan.corners, plan, next) } : next;
}

/** A few corners that follow a closed line. */
export function traced(outline: readonly Vec2[]): Vec2[] {
  for (let tolerance = 0.5; ; tolerance *= 1.15) {
    const corners = thinned(outline, tolerance).slice(0, -1);
    if (corners.length <= MOST_TRACED_CORNERS) return corners;
  }
}

function turn([ax, az]: Vec2, [bx, bz]: Vec2, [x, z]: Vec2): number {
  return (bx - ax) * (z - az) - (bz - az) * (x - ax);
}

function crossesItself(corners: readonly Vec2[]): boolean {
  const sides = corners.map((corner, at) => [corner, corners[(at + 1) % corners.length]]);
  return sides.some(([a, b], at) =>
    sides.slice(at + 1).some(([c, d]) => turn(a, b, c) * turn(a, b, d) < 0 && turn(c, d, a) * turn(c, d, b) < 0),
  );
}

function areaOf(corners: readonly Vec2[]): number {
  return (
    Math.abs(corners.reduce((sum, corner, at) => sum + turn(corners[0], corner, corners[at + 1] ?? corner), 0)) / 2
  );
}

/** Why no settlement can lie there. */
export function faultOf({ center, size, corners }: GroundPlan, bounds: Box | undefined): string | undefined {
  if (corners && corners.length < 3) return 'An outline needs three corners.';
  if (corners && crossesItself(corners)) return 'An outline cannot cross itself.';
  if (size < SIZES.least || (corners && areaOf(corners) < (SIZES.least * SIZES.least) / 4))
    return `It is too small: a settlement is at least ${SIZES.least} m wide.`;
  if (size > SIZES.greatest) return `It is too large: a settlement is at most ${SIZES.greatest} m wide.`;
  return bounds && !boxOwns(bounds, ...center) ? "Its middle lies outside the world's bounds." : undefined;
}

/** The whole metres of width at which its rim passes through a place. */
export function sizeThrough(center: Vec2, place: Vec2): number {
  return clamp(Math.round(2 * gapBetween(center, place)), SIZES.least, SIZES.greatest);
}
