// From points as people write them to knots with both their handles.

import { lerp } from '../math/scalar.js';
import { checkCoordinates, checkPositive, refuse } from '../mesh/check-options.js';
import type { Vec2, Vec3 } from '../values/box.js';
import { checkKeys } from '../values/check-keys.js';
import { checkLimit } from '../values/limits.js';
import { WorldloomError } from '../values/problem.js';
import { between, lengthOf, move, scaled } from '../values/vectors.js';

export const TANGENT_MODES = ['auto', 'smooth', 'broken', 'linear'] as const;

/**
 * How a spline passes a point. `auto` is centripetal Catmull-Rom; `smooth` keeps the point's two handles in line;
 * `broken` leaves them free; `linear` aims straight at the neighbours.
 */
export type TangentMode = (typeof TANGENT_MODES)[number];

/** A point of a spline, with what holds there. */
export interface ControlPoint {
  /** [x, z] or [x, y, z]. */
  at: Vec2 | Vec3;
  /** Default: `broken` with two handles, `smooth` with one, and otherwise the spline's. */
  tangent?: TangentMode;
  /** From the point to the Bézier handle before it. */
  in?: Vec2 | Vec3;
  /** From the point to the Bézier handle after it. */
  out?: Vec2 | Vec3;
  /** In metres, of what follows the spline. */
  width?: number;
  height?: number;
  /** Degrees of bank. A positive roll lowers the right side. */
  roll?: number;
}

/** What a `Spline` is made from. Its `tangent`, `width`, `height` and `roll` serve points that have none. */
export interface SplineOptions extends Pick<ControlPoint, 'tangent' | 'width' | 'height' | 'roll'> {
  points: readonly (Vec2 | Vec3 | ControlPoint)[];
  /** Whether the last point joins the first. */
  closed?: boolean;
  /** With `bezier`, the list runs point, handle, handle, point, as in SVG. Default: `catmull-rom`, through them all. */
  curve?: 'catmull-rom' | 'bezier';
}

export interface Knot {
  position: Vec3;
  in: Vec3;
  out: Vec3;
  /** Whether width, height and roll change at a steady rate on each side, and not smoothly through it. */
  linear: boolean;
  width?: number;
  height?: number;
  roll: number;
}

/** Points nearer than this, in metres, give no direction. */
const LEAST_GAP = 1e-3;

/** A point with its place in the list that was given. */
type Listed = ControlPoint & { index: number; position: Vec3 };

function fail(index: number | undefined, message: string): never {
  throw new WorldloomError('INVALID_VALUE', message, { path: 'points', point: index });
}

export function toVector(name: string, value: Vec2 | Vec3): Vec3 {
  if (value?.length !== 2 && value?.length !== 3) refuse(name, value, '[x, z] or [x, y, z]');
  checkCoordinates(name, value);
  return value.length === 2 ? [value[0], 0, value[1]] : [value[0], value[1], value[2]];
}

function checkSettings(prefix: string, { tangent, width, height, roll }: Omit<ControlPoint, 'at'>): void {
  if (tangent !== undefined && !TANGENT_MODES.includes(tangent))
    refuse(`${prefix}tangent`, tangent, TANGENT_MODES.join(' or '));
  if (width !== undefined && width !== 0) checkPositive(`${prefix}width`, width);
  if (height !== undefined && height !== 0) checkPositive(`${prefix}height`, height);
  if (roll !== undefined && !(Math.abs(roll) <= 36_000)) refuse(`${prefix}roll`, roll, 'degrees within 36,000 of zero');
}

/** Keeps every third point, with those between as its handles. */
function gatherHandles(list: Listed[], closed: boolean): Listed[] {
  const count = list.length;
  if (count % 3 !== (closed ? 0 : 1)) {
    const counts = closed ? 'closed Bézier curve has 3, 6, 9' : 'Bézier curve has 4, 7, 10';
    fail(undefined, `a ${counts} or more points, with two handles after each that it passes; found ${count}.`);
  }
  const handle = (point: Listed, step: number): Vec3 | undefined => {
    const other = list[closed ? (point.index + step + count) % count : point.index + step];
    return other && between(point.position, other.position);
  };
  const passed = list.filter(({ index }) => index % 3 === 0);
  return passed.map((point) => ({ ...point, tangent: 'broken', in: handle(point, -1), out: handle(point, 1) }));
}

function listPoints({ points, closed = false, curve = 'catmull-rom' }: SplineOptions): Listed[] {
  if (!Array.isArray(points) || points.length < 2) refuse('points.length', points?.length, 'two or more points');
  if (curve !== 'bezier' && curve !== 'catmull-rom') refuse('curve', curve, 'catmull-rom or bezier');
  checkLimit('splinePoints', points.length, 'points of one spline', 'Split it into several.');
  const all = points.map((entry, index): Listed => {
    const point: ControlPoint = entry?.at && typeof entry.at !== 'function' ? entry : { at: entry };
    checkKeys(point, 'at tangent in out width height roll');
    checkSettings(`points[${index}].`, point);
    return { ...point, index, position: toVector(`points[${index}]`, point.at) };
  });
  const list = curve === 'bezier' ? gatherHandles(all, closed) : all;
  for (let row = 1; row < list.length + Number(closed); row++) {
    const [from, to] = [list[row - 1], list[row % list.length]];
    if (lengthOf(between(from.position, to.position)) >= LEAST_GAP) continue;
    const advice = row === list.length ? 'A closed spline joins its ends itself: remove the last' : 'Remove one';
    const where = `points ${from.index} and ${to.index} are both at [${to.at.join(', ')}]`;
    fail(Math.max(from.index, to.index), `${where}, so the spline has no direction there. ${advice}, or move it.`);
  }
  return list;
}

/** Yuksel, Schaefer and Keyser, "Parameterization and applications of Catmull-Rom curves", as Bézier handles. */
function centripetalHandles(back: Vec3, ahead: Vec3): [Vec3, Vec3] {
  const before = Math.sqrt(lengthOf(back));
  const after = Math.sqrt(lengthOf(ahead));
  const velocity = scaled(move(scaled(ahead, before / after), back, -after / before), 1 / (before + after));
  return [scaled(velocity, -before / 3), scaled(velocity, after / 3)];
}

/** `back` and `ahead` lead to the neighbours. A handle is left out where it is to ease into a free end. */
function handlesOf(point: Listed, mode: TangentMode, back?: Vec3, ahead?: Vec3): (Vec3 | undefined)[] {
  const [before, after] = (['in', 'out'] as const).map(
    (side) => point[side] && toVector(`points[${point.index}].${side}`, point[side]),
  );
  if ((before || after) && (mode === 'auto' || mode === 'linear'))
    fail(
      point.index,
      `point ${point.index} has a handle, which ${mode} tangents do not use. Make it smooth or broken.`,
    );
  if (mode === 'linear' || mode === 'broken')
    return [before ?? (back && scaled(back, 1 / 3)), after ?? (ahead && scaled(ahead, 1 / 3))];
  if (after) return [scaled(after, before && lengthOf(after) > 0 ? -lengthOf(before) / lengthOf(after) : -1), after];
  if (before) return [before, scaled(before, -1)];
  return back && ahead ? centripetalHandles(back, ahead) : [];
}

/** A value for each point: its own, the spline's, or one between those of the nearest points that have one. */
function fillIn(list: Listed[], name: 'width' | 'height', options: SplineOptions): (number | undefined)[] {
  const values = list.map((point) => point[name] ?? options[name]);
  const given = values.flatMap((value, row) => (value === undefined ? [] : [[row, value]]));
  if (given.length === 0) return values;
  const [first, last] = [given[0], given[given.length - 1]];
  const count = list.length;
  const stops = options.closed
    ? [[last[0] - count, last[1]], ...given, [first[0] + count, first[1]]]
    : [[-1, first[1]], ...given, [count, last[1]]];
  let stop = 0;
  return values.map((_, row) => {
    if (stops[stop + 1][0] <= row) stop++;
    const [from, to] = [stops[stop], stops[stop + 1]];
    return lerp(from[1], to[1], (row - from[0]) / (to[0] - from[0]));
  });
}

export function resolveKnots(options: SplineOptions): Knot[] {
  checkSettings('', options);
  const list = listPoints(options);
  const count = list.length;
  const toward = (row: number, step: number): Vec3 | undefined => {
    const other = list[options.closed ? (row + step + count) % count : row + step];
    return other && between(list[row].position, other.position);
  };
  const modes = list.map((point): TangentMode => {
    if (point.tangent || !(point.in || point.out)) return point.tangent ?? options.tangent ?? 'auto';
    return point.in && point.out ? 'broken' : 'smooth';
  });
  const handles = list.map((point, row) => handlesOf(point, modes[row], toward(row, -1), toward(row, 1)));
  // A free end aims at its neighbour's handle, which leaves it no curvature.
  const easing = (chord: Vec3 | undefined, far: Vec3 | undefined): Vec3 => {
    if (!chord) return [0, 0, 0];
    return far ? scaled(move(chord, far), 1 / 2) : scaled(chord, 1 / 3);
  };
  const [widths, heights] = [fillIn(list, 'width', options), fillIn(list, 'height', options)];
  return list.map((point, row) => ({
    position: point.position,
    in: handles[row][0] ?? easing(toward(row, -1), handles[row - 1]?.[1]),
    out: handles[row][1] ?? easing(toward(row, 1), handles[row + 1]?.[0]),
    linear: modes[row] === 'linear',
    width: widths[row],
    height: heights[row],
    roll: point.roll ?? options.roll ?? 0,
  }));
}
