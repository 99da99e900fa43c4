// From a wall's description to its spans. A segment hangs on four points, and is kept while those stay as they were.

import { hashInteger, hashSeed } from '../../math/hash.js';
import { hypot, lerp } from '../../math/scalar.js';
import { type ControlPoint, resolveKnots } from '../../path/control-points.js';
import { type Box, boxesTouch, type Vec2, type Vec3 } from '../../values/box.js';
import { lazy } from '../../values/value.js';
import type { HeightAt } from '../building.js';
import type { CheckedPoint, CheckedWall } from '../check-wall.js';
import { type Arc, arcsOf, turnBetween } from './arc.js';
import { followGround, groundAt, parapetCourses } from './profile.js';
import { boundsOf, countLeaves, type Joint, type Span, type Stonework, type Stretch, stretchOn } from './span.js';

export interface WallSurvey {
  readonly wall: CheckedWall;
  /** The spans from each point to the next. */
  readonly segments: readonly (readonly Span[])[];
  /** How they differ from those of the earlier survey. */
  readonly gone: readonly Span[];
  readonly come: readonly Span[];
}

/** So that a long straight wall is planned, streamed and exported in parts. */
const MOST_STRETCHES = 4;

function hashPlace(hash: number, x: number, z: number): number {
  return hashInteger(hashInteger(hash, Math.round(x * 1e4)), Math.round(z * 1e4));
}

function flat(vector: Vec3): Vec2 {
  return [vector[0], vector[2]];
}

function controlPoint({ x, z, tangent, in: before, out }: CheckedPoint): ControlPoint {
  return { at: [x, z], tangent, in: before, out };
}

/** The way that a curve runs at a knot along a handle, or along the chord if the handle has no length. */
function wayOf(handle: Vec3, sign: number, from: CheckedPoint, to: CheckedPoint): Arc['start'] {
  const [dx, dz] =
    hypot(handle[0], handle[2]) > 0 ? [sign * handle[0], sign * handle[2]] : [to.x - from.x, to.z - from.z];
  const length = hypot(dx, dz);
  return { x: 0, z: 0, dx: dx / length, dz: dz / length };
}

function stoneworkFrom({ color }: CheckedPoint, { stonework, plainTrim }: CheckedWall): Stonework {
  if (color === stonework.color) return stonework;
  return { ...stonework, color, trimColor: plainTrim ? color : stonework.trimColor };
}

function surveySegment(id: string, wall: CheckedWall, index: number, ground: HeightAt): Span[] {
  const { points, closed } = wall;
  const [before, from, to, after] = [-1, 0, 1, 2].map(
    (step): CheckedPoint => points[closed ? (index + step + points.length) % points.length : index + step],
  );
  const stonework = stoneworkFrom(from, wall);
  const knots = resolveKnots({ points: [before, from, to, after].filter(Boolean).map(controlPoint) });
  const [first, second] = knots.slice(before ? 1 : 0);
  const arcs = arcsOf([from.x, from.z], flat(first.out), flat(second.in), [to.x, to.z]);
  const total = arcs.reduce((sum, { length }) => sum + length, 0);
  const shares = [0];
  for (const { length } of arcs)
    shares.push(shares.length === arcs.length ? 1 : shares[shares.length - 1] + length / total);
  const stretches = arcs.map((arc, at): Stretch => {
    const [start, end] = [at, at + 1].map((cut) => lerp(from.thickness, to.thickness, shares[cut]) / 2);
    return stretchOn(arc, [-start, -end], [start, end]);
  });

  const leavesOf = (a: CheckedPoint, b: CheckedPoint): number => countLeaves(Math.max(a.thickness, b.thickness));
  const leaves = leavesOf(from, to);
  const seed = hashSeed(wall.seed, 'wall');
  const jointAt = (point: CheckedPoint, knot: typeof first, back?: CheckedPoint, ahead?: CheckedPoint): Joint => ({
    turn: back && ahead && turnBetween(wayOf(knot.in, -1, back, point), wayOf(knot.out, 1, point, ahead)),
    matched: !back || !ahead || leavesOf(back, point) === leavesOf(point, ahead),
    seed: hashPlace(seed, point.x, point.z),
  });
  const [start, end] = [jointAt(from, first, before, to), jointAt(to, second, from, after)];
  const within: Joint = { turn: 0, matched: true, seed: 0 };

  const bases = lazy(() => [from, to].map(({ x, z }) => ground(x, z)));
  const crestAt = (at: number, share: number): number => {
    const along = lerp(shares[at], shares[at + 1], share);
    const base = wall.followGround ? groundAt(stretches[at], share, ground) : lerp(bases()[0], bases()[1], along);
    return base + lerp(from.height, to.height, along);
  };
  const sizes = { height: Math.min(from.height, to.height), parapet: parapetCourses(stonework, wall.height) };
  const name = [1, 2]
    .map((salt) => (hashPlace(hashPlace(salt, from.x, from.z), to.x, to.z) >>> 1).toString(36))
    .join('');
  const count = Math.ceil(stretches.length / MOST_STRETCHES);
  return Array.from({ length: count }, (_, part): Span => {
    const [low, high] = [part, part + 1].map((cut) => Math.round((cut * stretches.length) / count));
    const own = stretches.slice(low, high);
    const shape = {
      stonework,
      stretches: own,
      start: part === 0 ? start : within,
      end: part === count - 1 ? end : within,
    };
    return {
      stonework,
      stretches: own,
      start: shape.start,
      end: shape.end,
      id: `${id}/${name}-${part}`,
      part: `${id}/${name}-${part}`,
      building: id,
      seed: hashInteger(start.seed, part),
      leaves,
      bounds: boundsOf(own),
      profile: lazy(() => followGround(shape, (at, share) => crestAt(low + at, share), sizes, ground)),
    };
  });
}

function samePoint(a: CheckedPoint, b: CheckedPoint): boolean {
  const sameHandle = (p?: Vec2, q?: Vec2): boolean => p?.[0] === q?.[0] && p?.[1] === q?.[1];
  const sized = a.height === b.height && a.thickness === b.thickness && a.tangent === b.tangent;
  return (
    a.x === b.x && a.z === b.z && sized && a.color === b.color && sameHandle(a.in, b.in) && sameHandle(a.out, b.out)
  );
}

/** For each point, whether the earlier survey has the same one `shift` places on. */
function matches(points: readonly CheckedPoint[], old: readonly CheckedPoint[], shift: number): boolean[] {
  return points.map((point, at) => at + shift >= 0 && at + shift < old.length && samePoint(point, old[at + shift]));
}

/** Finds the segment of an earlier survey that hangs on the same four points, counting from either end. */
function segmentFinder({ points, closed }: CheckedWall, earlier: WallSurvey): (index: number) => number {
  const old = earlier.wall.points;
  const shifts = [...new Set([0, old.length - points.length])].map((shift) => ({
    shift,
    same: matches(points, old, shift),
  }));
  const wrapped = (list: readonly CheckedPoint[], at: number): CheckedPoint | undefined =>
    closed ? list[(at + list.length) % list.length] : list[at];
  const agree = (at: number, shift: number): boolean => {
    const [now, then] = [wrapped(points, at), wrapped(old, at + shift)];
    return now && then ? samePoint(now, then) : now === then;
  };
  return (index) => {
    for (const { shift, same } of shifts) {
      if (index + shift < 0 || index + shift >= earlier.segments.length) continue;
      const inner = index > 0 && index + 2 < points.length && index + shift > 0 && index + shift + 2 < old.length;
      if (
        inner
          ? same[index - 1] && same[index] && same[index + 1] && same[index + 2]
          : [-1, 0, 1, 2].every((step) => agree(index + step, shift))
      )
        return index + shift;
    }
    return -1;
  };
}

/** Segments that reach into `newGround` are surveyed again. */
export function surveyWall(
  id: string,
  wall: CheckedWall,
  ground: HeightAt,
  earlier?: WallSurvey,
  newGround?: Box,
): WallSurvey {
  const { points, closed } = wall;
  const settings = ({ points: _points, openings: _openings, ...rest }: CheckedWall): string => JSON.stringify(rest);
  const find = earlier && settings(earlier.wall) === settings(wall) ? segmentFinder(wall, earlier) : () => -1;
  const before = earlier?.segments ?? [];
  const kept = new Uint8Array(before.length);
  const segments: (readonly Span[])[] = [];
  const fresh: number[] = [];
  for (let index = 0; index < points.length - (closed ? 0 : 1); index++) {
    const old = find(index);
    // A top that runs straight hangs on the ground at both ends of its segment, so a segment is kept only whole.
    if (old >= 0 && !kept[old] && !(newGround && before[old].some(({ bounds }) => boxesTouch(bounds, newGround)))) {
      kept[old] = 1;
      segments.push(before[old]);
    } else {
      fresh.push(index);
      segments.push(surveySegment(id, wall, index, ground));
    }
  }
  return {
    wall,
    segments,
    gone: before.filter((_, at) => !kept[at]).flat(),
    come: fresh.flatMap((index) => segments[index]),
  };
}
