import { cosDegrees, sinDegrees } from '../math/trigonometry.js';
import { checkCount, checkPositive, checkRange, refuse } from '../mesh/check-options.js';
import { checkCorners, cleanRings } from '../mesh/rings.js';
import type { Vec2, Vec3 } from '../values/box.js';
import { checkKeys } from '../values/check-keys.js';
import type { Shell } from './body.js';
import { toVector } from './checks.js';
import { lathe, prism } from './lofts.js';
import { stoneBody } from './paint.js';
import { Solid } from './solid.js';
import type { Origin } from './transform.js';

/** What every primitive takes. */
export interface PrimitiveOptions {
  /** Which point of it lies at the origin. Default `base`; `extrude` and `revolve` stay where their outlines are. */
  origin?: Origin;
}

/** What every round primitive takes. */
export interface RoundOptions extends PrimitiveOptions {
  /** Sides around the Y axis, from 3 to 1,000. Default 32. */
  segments?: number;
}

export const MOST_SEGMENTS = 1000;
export const MOST_STEPS = 500;

function finish(shell: Shell, origin: Origin | undefined): Solid {
  const solid = new Solid(stoneBody(shell));
  return origin === undefined ? solid : solid.origin(origin);
}

function segmentsOf({ segments = 32 }: RoundOptions): number {
  checkCount('segments', segments, 3, MOST_SEGMENTS);
  return segments;
}

function checkSizes(sizes: Record<string, number>): void {
  for (const [name, value] of Object.entries(sizes)) checkPositive(name, value);
}

/** Points on a circle, from one angle above the level to another, both included. */
function arc([x, y]: Vec2, radius: number, from: number, to: number, pieces: number): Vec2[] {
  return Array.from({ length: pieces + 1 }, (_, at): Vec2 => {
    const angle = from + ((to - from) * at) / pieces;
    return [x + radius * cosDegrees(angle), y + radius * sinDegrees(angle)];
  });
}

function turned(profile: readonly Vec2[], options: RoundOptions): Solid {
  const { origin = 'base' } = options;
  const solid = finish(lathe(profile, segmentsOf(options)), undefined);
  if (origin === 'corner') return solid.origin(origin);
  // With an odd number of sides the middle of its box is off its axis, so only its height changes.
  return solid.translate([0, solid.origin(origin).extent.min[1] - solid.extent.min[1], 0]);
}

/**
 * A box of `size`: `[x, y, z]` in metres, or one number for all (default 1).
 *
 * @example
 * const slab = box({ size: [2, 0.2, 1] });
 */
export function box(options: PrimitiveOptions & { size?: number | Vec3 } = {}): Solid {
  checkKeys(options, 'size origin');
  const [x, y, z] = toVector('size', options.size ?? 1);
  for (const side of [x, y, z]) checkPositive('size', side);
  const outline = [0, 1, 3, 2].map((bits): Vec2 => [x * (bits & 1), z * (bits >> 1)]);
  return extrude({ outline, height: y, origin: options.origin ?? 'base' });
}

/** A ball of `radius` (default 0.5 m). */
export function sphere(options: RoundOptions & { radius?: number } = {}): Solid {
  checkKeys(options, 'radius segments origin');
  const { radius = 0.5 } = options;
  checkSizes({ radius });
  return turned(arc([0, 0], radius, -90, 90, 2 * Math.ceil(segmentsOf(options) / 4)), options);
}

/** Upright, of `radius` (default 0.5 m) and `height` (1 m). */
export function cylinder(options: RoundOptions & { radius?: number; height?: number } = {}): Solid {
  checkKeys(options, 'radius height segments origin');
  return cone({ ...options, topRadius: options.radius ?? 0.5 });
}

/** Upright, of `radius` (default 0.5 m) and `height` (1 m). A `topRadius` cuts its tip off. */
export function cone(options: RoundOptions & { radius?: number; topRadius?: number; height?: number } = {}): Solid {
  checkKeys(options, 'radius topRadius height segments origin');
  const { radius = 0.5, topRadius = 0, height = 1 } = options;
  checkSizes({ radius, height, ...(topRadius !== 0 && { topRadius }) });
  return turned(
    [
      [0, 0],
      [radius, 0],
      [topRadius, height],
      [0, height],
    ],
    options,
  );
}

/** Upright, of `radius` (default 0.5 m). Its `height` (2 m) includes both round ends. */
export function capsule(options: RoundOptions & { radius?: number; height?: number } = {}): Solid {
  checkKeys(options, 'radius height segments origin');
  const { radius = 0.5, height = 2 } = options;
  checkSizes({ radius, height });
  if (height < 2 * radius)
    refuse('height', height, `at least twice the radius, ${2 * radius}, as it includes both ends`);
  const pieces = Math.ceil(segmentsOf(options) / 4);
  const top = arc([0, height - 2 * radius], radius, 0, 90, pieces);
  return turned([...arc([0, 0], radius, -90, 0, pieces), ...top.slice(height === 2 * radius ? 1 : 0)], options);
}

/** Lying flat. `radius` (default 0.5 m) reaches the middle of a tube of `tubeRadius` (default: 0.3 of that). */
export function torus(
  options: RoundOptions & { radius?: number; tubeRadius?: number; tubeSegments?: number } = {},
): Solid {
  checkKeys(options, 'radius tubeRadius segments tubeSegments origin');
  const { radius = 0.5, tubeRadius = 0.3 * radius, tubeSegments = 16 } = options;
  checkSizes({ radius, tubeRadius });
  checkCount('tubeSegments', tubeSegments, 3, MOST_SEGMENTS);
  if (tubeRadius >= radius) refuse('tubeRadius', tubeRadius, `less than the radius, ${radius}, to leave a hole`);
  return turned(arc([radius, 0], tubeRadius, -90, 270, tubeSegments).slice(1), options);
}

/** A flight that climbs toward -Z: `steps` (default 8) of `rise` (0.18 m) and `run` (0.28 m), `width` (1.2 m) wide. */
export function stairs(
  options: PrimitiveOptions & { steps?: number; rise?: number; run?: number; width?: number } = {},
): Solid {
  checkKeys(options, 'steps rise run width origin');
  const { steps = 8, rise = 0.18, run = 0.28, width = 1.2, origin = 'base' } = options;
  checkSizes({ rise, run, width });
  checkCount('steps', steps, 1, MOST_STEPS);
  const side: Vec2[] = [[steps * run, 0]];
  for (let step = steps; step > 0; step--) side.push([step * run, step * rise], [(step - 1) * run, step * rise]);
  side.push([0, 0]);
  return finish(
    prism([side], (across, up, end) => [end * width, up, 0 - across]),
    origin,
  );
}

/**
 * An `outline` of `[x, z]` corners, in either direction and less any `holes`, raised from y = 0 by `height` (1 m).
 *
 * @example
 * const wedge = extrude({ outline: [[0, 0], [2, 0], [0, 1]], height: 3 });
 */
export function extrude(
  options: PrimitiveOptions & { outline: readonly Vec2[]; holes?: readonly (readonly Vec2[])[]; height?: number },
): Solid {
  checkKeys(options, 'outline holes height origin');
  const { outline, holes = [], height = 1, origin } = options;
  checkSizes({ height });
  // Seen from below, x and z run as across and up do.
  const rings = cleanRings('outline', [outline, ...holes]);
  return finish(
    prism(rings, (x, z, end) => [x, (1 - end) * height, z]),
    origin,
  );
}

/**
 * A `profile` of `[radius, y]` corners, turned about the Y axis by `angle` degrees (default 360) in `segments` pieces.
 * Its ends are joined to the axis, or with `closed` to each other, which makes a ring.
 *
 * @example
 * const urn = revolve({ profile: [[0.2, 0], [0.45, 0.5], [0.15, 0.9], [0.25, 1]] });
 */
export function revolve(options: RoundOptions & { profile: readonly Vec2[]; closed?: boolean; angle?: number }): Solid {
  checkKeys(options, 'profile closed angle segments origin');
  const { profile, closed = false, angle = 360, origin } = options;
  checkRange('angle', angle, 0.01, 360);
  checkCorners('profile', profile);
  const behind = profile.findIndex(([radius]) => radius < 0);
  if (behind >= 0) refuse(`profile[${behind}]`, profile[behind], 'a radius of 0 or more');
  const ends = closed || profile.length === 0 ? [] : [profile[profile.length - 1], profile[0]];
  const [ring] = cleanRings('profile', [[...profile, ...ends.map(([, y]): Vec2 => [0, y])]]);
  return finish(lathe(ring, segmentsOf(options), angle), origin);
}
