import { checkCoordinate } from '../mesh/check-options.js';
import type { Vec3 } from '../values/box.js';
import { checkKeys } from '../values/check-keys.js';
import { createShapes, type Shapes } from '../values/features.js';
import { between, dot, lengthOf, move } from '../values/vectors.js';
import type { FrameMode } from './frames.js';
import { layRail } from './lay-rail.js';
import { createLine, edgesOf, type Line, linesOf, type Path } from './lines.js';
import { Spline } from './spline.js';

/** Where something runs beside a path. */
export interface OffsetOptions {
  /** As for a spline's frames; or `upright`, in which up stays plumb on a slope, as a fence's posts do. */
  frames?: FrameMode | 'upright';
  /** Metres to the right of the path, or to its left if negative. It banks with the path. */
  offset?: number;
  /** Metres above the path. */
  lift?: number;
}

/** How far along the line, in offsets, the two sides of a loop are looked for. */
const LOOP_REACH = 8;

/** Where two edges cross as seen from above, on the first. */
function crossing(a: Vec3, b: Vec3, c: Vec3, d: Vec3): Vec3 | undefined {
  const [first, second, gap] = [between(a, b), between(c, d), between(a, c)];
  const area = (u: Vec3, v: Vec3): number => u[0] * v[2] - u[2] * v[0];
  const share = area(gap, second) / area(first, second);
  const other = area(gap, first) / area(first, second);
  return share >= 0 && share <= 1 && other >= 0 && other <= 1 ? move(a, first, share) : undefined;
}

/** Inside a bend tighter than the offset, a line runs backwards and crosses itself. Gathers each such loop to a point. */
function closeLoops(positions: Vec3[], line: Line, reach: number): void {
  const edges = edgesOf(line);
  const wrap = (row: number): number => (row + positions.length) % positions.length;
  const at = (row: number): Vec3 => positions[wrap(row)];
  const backward = (row: number): boolean => dot(between(at(row), at(row + 1)), edges[wrap(row)]) < 0;
  const nearby = (start: number, step: number): number[] => {
    const rows: number[] = [];
    const most = line.closed ? (edges.length - 1) >> 1 : step > 0 ? edges.length - 1 - start : start;
    for (let row = start + step, gone = 0; rows.length < most && gone <= reach; row += step) {
      rows.push(row);
      if (!backward(row)) gone += lengthOf(edges[wrap(row)]);
    }
    return rows.filter((row) => !backward(row));
  };
  const closeAround = (row: number): void => {
    const later = nearby(row, 1);
    for (const before of nearby(row, -1)) {
      for (const after of later) {
        const met = crossing(at(before), at(before + 1), at(after), at(after + 1));
        if (!met) continue;
        for (let inside = before + 1; inside <= after; inside++) positions[wrap(inside)] = met;
        return;
      }
    }
  };
  for (let row = 0; row < edges.length; row++) if (backward(row) && (row === 0 || !backward(row - 1))) closeAround(row);
}

export function offsetLine(line: Line, { offset = 0, lift = 0, frames }: OffsetOptions): Line {
  checkCoordinate('offset', offset);
  checkCoordinate('lift', lift);
  if (offset === 0 && lift === 0) return line;
  const positions = layRail(line, { frames }).corners.map(({ position, across, upward }) =>
    move(move(position, across, offset), upward, lift),
  );
  closeLoops(positions, line, LOOP_REACH * Math.abs(offset));
  return createLine(
    line.corners.map((corner, row) => ({ ...corner, position: positions[row] })),
    line.closed,
  );
}

/**
 * The paths that run beside some others. Corners are mitred, and the loops inside tight bends are cut off.
 *
 * @example
 * const kerb = offsetPath(new Spline({ points: [[0, 0], [30, 10], [60, 0]] }), { offset: 3 });
 */
export function offsetPath(path: Path, options: OffsetOptions): Shapes {
  checkKeys(options, 'offset lift frames');
  const given = path instanceof Spline ? path.flatten() : path;
  const lines = linesOf(given).map((line) => offsetLine(line, options).corners);
  const corners = lines.flat();
  const names = (['width', 'height', 'roll', 'knot'] as const).filter((name) => given.cornerAttributes?.[name]);
  const { starts, x, z } = createShapes(
    given.geometry,
    lines.map((line) => line.map(({ position }) => [position[0], position[2]])),
  );
  const columns = names.map((name) => [name, Float64Array.from(corners, (corner) => Number(corner[name]))]);
  const y = Float64Array.from(corners, ({ position }) => position[1]);
  return { ...given, starts, x, y, z, cornerAttributes: Object.fromEntries(columns) };
}
