// The lines of all nodes that have one, in one form.

import type { Vec2, Vec3 } from 'worldloom';
import { type ControlPoint, Spline, type TangentMode } from 'worldloom/path';
import { isRecord } from '../../document/data.js';
import { nodeIn } from '../../nodes/written.js';
import { currentNode } from '../building/drafts.js';
import type { NodeData } from '../building/node-changes.js';
import { along, rounded } from '../plane.js';

export interface PathKind {
  /** Whether points have tangents, widths and heights, and the line has `closed`. */
  readonly isCurved?: boolean;
  /** Whether points have a y. */
  readonly lifts?: boolean;
  readonly isLoop?: boolean;
  /** What a point's width is written as. */
  readonly widthKey: 'width' | 'thickness';
  /** For a line that names none. */
  readonly usual?: { readonly width: number; readonly height: number };
}

/** `at`, `in` and `out` all have a y. */
export interface PathPoint extends ControlPoint {
  readonly at: Vec3;
  readonly in?: Vec3;
  readonly out?: Vec3;
  /** A wall's, from this point on. */
  readonly color?: unknown;
}

export interface Path {
  readonly node: NodeData;
  readonly kind: PathKind;
  readonly points: readonly PathPoint[];
  readonly closed: boolean;
  /** Whether y is a height in the world, and not above the ground. */
  readonly absolute: boolean;
}

/** The curve as short straight edges. A closed one repeats its first corner. */
export interface Line {
  readonly corners: readonly Vec2[];
  readonly lifts: readonly number[];
  readonly widths: readonly number[];
  readonly heights: readonly number[];
}

const KINDS = new Map<unknown, PathKind>([
  ['wall', { isCurved: true, widthKey: 'thickness', usual: { width: 0.8, height: 3 } }],
  ['spline', { isCurved: true, lifts: true, widthKey: 'width' }],
  ['road', { widthKey: 'width' }],
  ['path', { widthKey: 'width' }],
  ['polygon', { isLoop: true, widthKey: 'width' }],
  ['sdf-capsule', { lifts: true, widthKey: 'width' }],
]);

/** Those with points of their own, and those that follow another node's. */
export const PATH_TYPES = [...KINDS.keys(), 'sweep', 'bend', 'along'] as string[];

const LEAST_CUTS = 8;

const paths = new WeakMap<NodeData, Path | undefined>();
const curves = new WeakMap<Path, Spline>();
const lines = new WeakMap<Path, Line>();
/** How each point was written, so that one that has not changed stays so. */
const entries = new WeakMap<PathPoint, unknown>();

/** The node that holds the points: this one, or the spline or shape that it follows. */
export function pathSourceOf(name: string): string | undefined {
  const node = currentNode(name);
  const followed = node?.path;
  const source = typeof followed === 'string' ? nodeIn(followed) : name;
  return readPath(currentNode(source)) && source;
}

function toVector(value: unknown): Vec3 | undefined {
  if (!Array.isArray(value) || !value.every(Number.isFinite)) return undefined;
  return value.length === 2 ? [value[0], 0, value[1]] : value.length === 3 ? (value as unknown as Vec3) : undefined;
}

function readPoint(entry: unknown, { widthKey }: PathKind): PathPoint | undefined {
  const { at, in: before, out, [widthKey]: width, ...rest }: NodeData = isRecord(entry) ? entry : { at: entry };
  const position = toVector(at);
  const point = position && { ...rest, at: position, in: toVector(before), out: toVector(out), width: width as number };
  if (point) entries.set(point, entry);
  return point;
}

/** A list that runs point, handle, handle, point, as the points that the curve passes. */
function gathered(list: readonly PathPoint[], closed: boolean): PathPoint[] {
  return list.flatMap((point, row): PathPoint[] => {
    const handle = (other?: PathPoint): Vec3 | undefined => other && along(other.at, point.at, -1);
    const before = closed ? list.at(row - 1) : list[row - 1];
    return row % 3 === 0 ? [{ ...point, tangent: 'broken', in: handle(before), out: handle(list[row + 1]) }] : [];
  });
}

function parsePath(node: NodeData): Path | undefined {
  const kind = KINDS.get(node.type);
  const list = kind && Array.isArray(node.through) ? node.through.map((entry) => readPoint(entry, kind)) : [];
  if (!kind || list.length < 2 || !list.every((point) => point !== undefined)) return undefined;
  const comesRound =
    node.type === 'wall' && node.closed !== false && list.length > 3 && `${list[0].at}` === `${list.at(-1)?.at}`;
  const closed = comesRound || kind.isLoop === true || node.closed === true;
  const points = node.curve === 'bezier' ? gathered(list, closed) : comesRound ? list.slice(0, -1) : list;
  return { node, kind, points, closed, absolute: node.absolute === true || node.type === 'sdf-capsule' };
}

/** Undefined if the node has no line, or one whose places are not known yet. */
export function readPath(node: NodeData | undefined): Path | undefined {
  if (node && !paths.has(node)) paths.set(node, parsePath(node));
  return node && paths.get(node);
}

function writePoint(point: PathPoint, { kind, node }: Path): unknown {
  if (entries.has(point)) return entries.get(point);
  const write = (vector?: Vec3): number[] | undefined => {
    const [x, y, z] = vector?.map((value) => rounded(value)) ?? [];
    return vector && (kind.lifts && (y !== 0 || node.type === 'sdf-capsule') ? [x, y, z] : [x, z]);
  };
  const { at, tangent, in: before, out, width, height, roll, color } = point;
  const more = { tangent, in: write(before), out: write(out), [kind.widthKey]: width, height, roll, color };
  const given = kind.isCurved ? Object.entries(more).filter(([, value]) => value !== undefined) : [];
  return given.length === 0 ? write(at) : { at: write(at), ...Object.fromEntries(given) };
}

export function writePath(path: Path): NodeData {
  const { node, kind, points, closed } = path;
  const through = points.map((point) => writePoint(point, path));
  if (!kind.isCurved) return { ...node, through };
  const curve = node.curve === 'bezier' ? { curve: undefined } : {};
  return { ...node, ...curve, through, closed: closed || (node.closed === false ? false : undefined) };
}

/** The size at points that have none of their own. */
export function usualSize({ node, kind }: Path, key: 'width' | 'height'): number | undefined {
  const own = node[key === 'width' ? kind.widthKey : key];
  return typeof own === 'number' ? own : kind.usual?.[key];
}

export function modeOf({ node, kind }: Path, point: PathPoint): TangentMode {
  if (!kind.isCurved) return 'linear';
  if (point.tangent || !(point.in || point.out)) return point.tangent ?? (node.tangent as TangentMode) ?? 'auto';
  return point.in && point.out ? 'broken' : 'smooth';
}

/** Throws if the points make no curve. */
export function curveOf(path: Path): Spline {
  const { node, kind, points, closed } = path;
  const tangent = kind.isCurved ? (node.tangent as TangentMode) : 'linear';
  const sizes = { width: usualSize(path, 'width'), height: usualSize(path, 'height') };
  const curve =
    curves.get(path) ??
    new Spline({ points: points.map(({ color: _, ...point }) => point), closed, tangent, ...sizes });
  curves.set(path, curve);
  return curve;
}

export function lineOf(path: Path): Line {
  const known = lines.get(path);
  if (known) return known;
  const curve = curveOf(path);
  const { starts, length } = curve;
  const step = Math.max(2.5, length / 400);
  const places = starts.slice(0, -1).flatMap((start, segment) => {
    const metres = starts[segment + 1] - start;
    // A short segment bends tightly, so it gets a corner for each metre.
    const count = Math.ceil(Math.max(metres / step, Math.min(metres, LEAST_CUTS)));
    return Array.from({ length: count }, (_, cut) => curve.at(start + (metres * cut) / count));
  });
  places.push(curve.at(length));
  const line: Line = {
    corners: places.map(({ position }) => [position[0], position[2]]),
    lifts: places.map(({ position }) => position[1]),
    widths: places.map(({ width = 0 }) => width),
    heights: places.map(({ height = 0 }) => height),
  };
  lines.set(path, line);
  return line;
}
