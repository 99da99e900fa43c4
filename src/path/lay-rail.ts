// From a line's corners to its cross-sections: frames, roll and mitres.

import { clamp, lerp } from '../math/scalar.js';
import { DEGREE } from '../math/trigonometry.js';
import type { Vec2, Vec3 } from '../values/box.js';
import { cross, dot, lengthOf, mix, move, unit } from '../values/vectors.js';
import { type FrameMode, levelRight, rightsOf, rolled, UP } from './frames.js';
import { type Corner, edgesOf, type Line } from './lines.js';
import { mixStations, Rail, SLIVER, type Station } from './rail.js';

export interface LaidRail {
  rail: Rail;
  /** The station that leaves each of the line's corners. */
  corners: Station[];
  /** The distances of the creases between its ends, and of those and the knots together. */
  creases: number[];
  knots: number[];
}

export interface RailOptions {
  /** As for a spline's frames; or `upright`, in which up stays plumb on a slope, as a fence's posts do. */
  frames?: FrameMode | 'upright';
  /** The factors on width and height at a corner. */
  sizeAt?(corner: Corner): Vec2;
  /** How far from the line what follows it extends, before those factors. */
  reach?: number;
}

/** The cosine of 20 degrees. A greater turn is a crease, and a lesser one part of a curve. */
const SMOOTH = 0.9396926207859084;
/** A mitre reaches at most this many half-widths along the line; a sharper one narrows. */
const MITRE_LIMIT = 3;
/** How far the two triangles of a twisted band may bulge, in metres. */
const BULGE = 0.01;

/** Each edge's direction as seen from above. A vertical edge keeps that of the one before. */
function levelled(directions: Vec3[]): Vec3[] {
  let right = directions.map(levelRight).find(Boolean) ?? ([1, 0, 0] as Vec3);
  return directions.map((direction) => {
    right = levelRight(direction) ?? right;
    return cross(UP, right);
  });
}

/** The stations on each side of a corner, with a cross-section that they share, and how far that leans per metre. */
function meet(before: Station, after: Station): { arriving: Station; leaving: Station; lean: number } {
  const [from, to] = [cross(before.up, before.right), cross(after.up, after.right)];
  const halfTurn = Math.max(1 + dot(from, to), lengthOf(cross(from, to)) / MITRE_LIMIT, 1e-9);
  const mitred = (a: Vec3, b: Vec3): Vec3 =>
    mix(move(a, from, -dot(a, to) / halfTurn), move(b, to, -dot(b, from) / halfTurn), 1 / 2);
  const shared = {
    distance: after.distance,
    position: after.position,
    size: after.size,
    across: mitred(before.right, after.right),
    upward: mitred(before.up, after.up),
  };
  if (dot(before.forward, after.forward) >= SMOOTH) {
    const smooth = { ...mixStations(before, after, 1 / 2), ...shared };
    return { arriving: smooth, leaving: smooth, lean: 0 };
  }
  const lean = lengthOf(cross(from, to)) / halfTurn;
  return { arriving: { ...before, ...shared }, leaving: { ...after, ...shared }, lean };
}

export function layRail(line: Line, options: RailOptions = {}): LaidRail {
  const { frames = 'auto', sizeAt = (): Vec2 => [1, 1], reach = 0 } = options;
  const { corners, closed } = line;
  const edges = edgesOf(line);
  const count = edges.length;
  const starts = [0];
  for (const edge of edges) starts.push(starts[starts.length - 1] + lengthOf(edge));
  const total = starts[count];

  // A cross-section square to an edge, anywhere along it.
  const directions = edges.map(unit);
  const axes = frames === 'upright' ? levelled(directions) : directions;
  const { rights, twist } = rightsOf(
    closed ? [...axes, axes[0]] : axes,
    closed,
    frames === 'upright' ? 'level' : frames,
  );
  const rollAt = (row: number): number => corners[row % corners.length].roll + (twist * starts[row]) / total;
  const square = (row: number, share: number): Station => {
    const [from, to] = [corners[row], corners[(row + 1) % corners.length]];
    const [first, last] = [sizeAt(from), sizeAt(to)];
    const length = starts[row + 1] - starts[row];
    const right = rolled(rights[row], axes[row], lerp(rollAt(row), rollAt(row + 1), share));
    const up = cross(right, axes[row]);
    return {
      distance: lerp(starts[row], starts[row + 1], share),
      position: share === 1 ? to.position : move(from.position, edges[row], share),
      right,
      up,
      forward: directions[row],
      across: right,
      upward: up,
      size: [lerp(first[0], last[0], share), lerp(first[1], last[1], share)],
      growth: [(last[0] - first[0]) / length, (last[1] - first[1]) / length],
    };
  };

  // Where the edges meet.
  const free = (station: Station): ReturnType<typeof meet> => ({ arriving: station, leaving: station, lean: 0 });
  const joints = edges.map((_, row) =>
    row > 0 || closed ? meet(square((row + count - 1) % count, 1), square(row, 0)) : free(square(0, 0)),
  );
  joints.push(free(closed ? { ...joints[0].arriving, distance: total } : square(count - 1, 1)));
  joints[count].lean = joints[0].lean;

  const stations: Station[] = [];
  const creases: number[] = [];
  const knots: number[] = [];
  // A mitre fades out soon after its corner, so that it skews no post farther on.
  for (let row = 0; row < count; row++) {
    const [from, to] = [joints[row], joints[row + 1]];
    const length = starts[row + 1] - starts[row];
    const fade = ({ lean, leaving }: typeof from): number => (2 * lean * reach * Math.max(...leaving.size)) / length;
    const [first, last] = [fade(from), 1 - fade(to)];
    if (row === 0 || from.leaving !== from.arriving) stations.push(from.leaving);
    const degrees = clamp((2 * BULGE) / (reach * Math.max(...from.leaving.size)) / DEGREE, 0.5, 5);
    const steps = Math.ceil(Math.abs(rollAt(row + 1) - rollAt(row)) / degrees) || 1;
    for (let step = 0; step <= steps && (last - first) * length > SLIVER; step++) {
      const share = lerp(first, last, step / steps);
      if (Math.min(share, 1 - share) * length > SLIVER) stations.push(square(row, share));
    }
    stations.push(to.arriving);
    if (row > 0 && from.leaving !== from.arriving) creases.push(starts[row]);
    if (row > 0 && (from.leaving !== from.arriving || corners[row].knot)) knots.push(starts[row]);
  }
  return {
    rail: new Rail(stations),
    corners: joints.slice(0, corners.length).map(({ leaving }) => leaving),
    creases,
    knots,
  };
}
