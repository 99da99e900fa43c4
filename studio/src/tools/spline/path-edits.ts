// What the editor does to a line. Each gives a new one.

import type { Vec3 } from 'worldloom';
import type { Spline, TangentMode } from 'worldloom/path';
import { useDocument } from '../../document/store.js';
import { nodeIn } from '../../nodes/written.js';
import { type Nodes, nodesIn, settledNode } from '../building/drafts.js';
import type { NodeData } from '../building/node-changes.js';
import { openingsOf } from '../building/openings.js';
import { along, fromAbove, gapBetween, rounded, roundedPlace, roundedTo } from '../plane.js';
import { curveOf, modeOf, type Path, type PathPoint, readPath, usualSize, writePath } from './path-model.js';

export type Side = 'in' | 'out';

const ZERO: Vec3 = [0, 0, 0];

export function withPoint(path: Path, index: number, change: Partial<PathPoint>): Path {
  return { ...path, points: path.points.with(index, { ...path.points[index], ...change }) };
}

export function shifted(path: Path, by: Vec3): Path {
  return { ...path, points: path.points.map((point) => ({ ...point, at: along(point.at, by) })) };
}

/** The sides on which a point has a neighbour. */
export function sidesOf({ closed, points }: Path, index: number): Side[] {
  return (['in', 'out'] as const).filter((side) => closed || index !== (side === 'in' ? 0 : points.length - 1));
}

/** With `smooth` or `broken` it gets the handles that it had in effect, so that the curve keeps what shape it can. */
export function withMode(path: Path, index: number, mode: TangentMode): Path {
  if (mode === 'auto' || mode === 'linear') {
    const tangent = mode === (path.node.tangent ?? 'auto') ? undefined : mode;
    return withPoint(path, index, { tangent, in: undefined, out: undefined });
  }
  const wasCorner = mode === 'smooth' && modeOf(path, path.points[index]) !== 'smooth';
  const handles = curveOf(
    wasCorner ? withPoint(path, index, { tangent: 'auto', in: undefined, out: undefined }) : path,
  ).handlesAt(index);
  const own = Object.fromEntries(sidesOf(path, index).map((side) => [side, handles[side]]));
  return withPoint(path, index, { tangent: mode, in: undefined, out: undefined, ...own });
}

/** The other handle turns with it and keeps its length, unless the point is a corner or `breaks` makes it one. */
export function withHandle(path: Path, index: number, side: Side, handle: Vec3, breaks = false): Path {
  const mode = modeOf(path, path.points[index]);
  const tangent = breaks || mode === 'broken' || mode === 'linear' ? 'broken' : 'smooth';
  const otherSide = side === 'in' ? 'out' : 'in';
  const other = curveOf(path).handlesAt(index)[otherSide];
  const length = Math.hypot(...handle);
  if (length < 0.05) throw new Error('A handle must reach away from its point.');
  const opposite = tangent === 'smooth' ? along(ZERO, handle, -Math.hypot(...other) / length) : other;
  const hasOther = sidesOf(path, index).includes(otherSide);
  return withPoint(path, index, { tangent, [side]: handle, [otherSide]: hasOther ? opposite : undefined });
}

/** De Casteljau's construction at the place nearest to `target`: the share t, and the two handles that a point there has. */
function split(curve: Spline, from: PathPoint, to: PathPoint, ends: number[], target: Vec3): { t: number } & PathPoint {
  const controls = [
    from.at,
    along(from.at, curve.handlesAt(ends[0]).out),
    along(to.at, curve.handlesAt(ends[1]).in),
    to.at,
  ];
  const cut = (t: number): { t: number } & PathPoint => {
    const thin = (row: Vec3[]): Vec3[] => row.slice(1).map((next, at) => along(row[at], along(next, row[at], -1), t));
    const pair = thin(thin(controls));
    const [at] = thin(pair);
    return { t, at, in: along(pair[0], at, -1), out: along(pair[1], at, -1) };
  };
  const gap = ({ at }: PathPoint): number => Math.hypot(...along(at, target, -1));
  return Array.from({ length: 199 }, (_, step) => cut((step + 1) / 200)).reduce((a, b) => (gap(b) < gap(a) ? b : a));
}

/** A new point at a distance along the line, and its index. Where handles shape the curve there, it keeps that shape. */
export function withInserted(path: Path, distance: number): [Path, number] {
  const curve = curveOf(path);
  const place = curve.at(distance);
  const ends = [place.segment, (place.segment + 1) % path.points.length];
  const [from, to] = ends.map((index) => path.points[index]);
  const between = (key: 'width' | 'height' | 'roll'): number | undefined =>
    from[key] === undefined && to[key] === undefined ? undefined : rounded(place[key] ?? 0);
  const sizes = { width: between('width'), height: between('height'), roll: between('roll') };
  const isStraight = [from, to].every((point) => modeOf(path, point) === 'linear');
  let point: PathPoint = {
    at: place.position,
    tangent: isStraight ? (from.tangent ?? to.tangent) : undefined,
    ...sizes,
  };
  let shaped = path;
  if ([from, to].some((each) => each.in || each.out)) {
    const { t, ...cut } = split(curve, from, to, ends, place.position);
    point = { ...cut, tangent: 'smooth', ...sizes };
    for (const [index, side, share] of [[ends[0], 'out', t] as const, [ends[1], 'in', 1 - t] as const]) {
      const { tangent, in: before, out } = withHandle(path, index, side, curve.handlesAt(index)[side]).points[index];
      const handles = { in: before, out, [side]: along(ZERO, curve.handlesAt(index)[side], share) };
      shaped = withPoint(shaped, index, { tangent, ...handles });
    }
  }
  return [{ ...shaped, points: shaped.points.toSpliced(ends[0] + 1, 0, point) }, ends[0] + 1];
}

/** A new first or last point with the sizes of the old one, and its index. */
export function withEnd(path: Path, end: 'first' | 'last', at: Vec3): [Path, number] {
  const index = end === 'first' ? 0 : path.points.length;
  const { width, height, roll, tangent, color } = path.points[Math.max(index - 1, 0)];
  const point = { at, width, height, roll, tangent: tangent === 'linear' ? tangent : undefined };
  return [{ ...path, points: path.points.toSpliced(index, 0, end === 'first' ? { ...point, color } : point) }, index];
}

export function withoutPoint(path: Path, index: number): Path {
  const least = path.kind.isLoop ? 3 : 2;
  if (path.points.length <= least)
    throw new Error(`It needs ${least} points at least. Delete the node to be rid of it.`);
  const points = path.points.toSpliced(index, 1);
  // A colour holds from its point on, so the next point carries it.
  const [{ color }, next] = [path.points[index], points[index]];
  if (color !== undefined && next && next.color === undefined) points[index] = { ...next, color };
  return { ...path, points, closed: path.closed && points.length > 2 };
}

export function withClosed(path: Path, closed: boolean): Path {
  if (closed && path.points.length < 3) throw new Error('A loop needs 3 points at least. Add one first.');
  return { ...path, closed };
}

/** Raises or lowers the whole of a wall, with the points that have heights of their own. */
export function withRaised(path: Path, metres: number): Path {
  const raise = (height: number): number => Math.max(roundedTo(height + metres, 0.1), 0.3);
  const points = path.points.map((point) =>
    point.height === undefined ? point : { ...point, height: raise(point.height) },
  );
  return { ...path, points, node: { ...path.node, height: raise(usualSize(path, 'height') ?? 0) } };
}

/** A wall's openings keep their places on it: as far along the same segment, or else as near as they can. */
function carryingOpenings(wall: NodeData, before: Path, after: Path): NodeData {
  if (openingsOf(wall).length === 0) return wall;
  const [old, now] = [curveOf(before), curveOf(after)];
  const openings = openingsOf(wall).map((opening) => {
    const { segment, distance, position } = old.nearest(opening.at);
    const share = (distance - old.starts[segment]) / (old.starts[segment + 1] - old.starts[segment]);
    const place =
      old.starts.length === now.starts.length
        ? now.at(now.starts[segment] + share * (now.starts[segment + 1] - now.starts[segment]))
        : now.nearest(opening.at);
    const [from, to] = [position, place.position].map(fromAbove);
    return gapBetween(from, to) < 0.02
      ? opening
      : { ...opening, at: roundedPlace(along(opening.at, along(to, from, -1))) };
  });
  return { ...wall, openings };
}

/**
 * Gives what makes the nodes for a changed line: the one that holds it, and walls along it that have openings. That
 * throws if the points make no curve.
 */
export function pathWriter(source: string, before: Path): (after: Path) => Nodes {
  const followers = Object.keys(nodesIn(useDocument.getState().data)).flatMap((name) => {
    const node = settledNode(name);
    return node?.type === 'wall' && nodeIn(`${node.path}`) === source ? [[name, node] as const] : [];
  });
  return (changed) => {
    const node = writePath(changed);
    const after = readPath(node) as Path;
    curveOf(after);
    const walls = [[source, node] as const, ...followers.filter(([, wall]) => openingsOf(wall).length > 0)];
    return Object.fromEntries(walls.map(([name, wall]) => [name, carryingOpenings(wall, before, after)]));
  };
}
