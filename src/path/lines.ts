// Paths as lists of corners, which is how sweeps, bends and rows read them.

import { checkCoordinates, refuse } from '../mesh/check-options.js';
import type { Vec3 } from '../values/box.js';
import type { Shapes } from '../values/features.js';
import { WorldloomError } from '../values/problem.js';
import { between, lengthOf } from '../values/vectors.js';
import { Spline } from './spline.js';

/** A spline, or a table of paths or polygons. */
export type Path = Spline | Shapes;

export interface Corner {
  position: Vec3;
  width?: number;
  height?: number;
  roll: number;
  /** Whether it is one of the points that a spline was given. */
  knot: boolean;
}

/** Two or more corners, no two in a row alike. */
export interface Line {
  corners: Corner[];
  closed: boolean;
}

/** Corners nearer than this, in metres, are one. */
const SAME_PLACE = 1e-4;

export function createLine(given: readonly Corner[], closed: boolean): Line {
  const corners: Corner[] = [];
  const same = (a: Corner, b: Corner): boolean => lengthOf(between(a.position, b.position)) < SAME_PLACE;
  for (const corner of given) {
    const last = corners.at(-1);
    if (last && same(last, corner)) last.knot ||= corner.knot;
    else corners.push({ ...corner });
  }
  while (closed && corners.length > 1 && same(corners[0], corners[corners.length - 1])) corners.pop();
  if (corners.length < 2) {
    const message = `the path at [${given[0]?.position.join(', ') ?? ''}] has no length. Give it two points that lie apart.`;
    throw new WorldloomError('INVALID_VALUE', message, { path: 'path' });
  }
  return { corners, closed };
}

export function linesOf(path: Path): Line[] {
  const shapes = path instanceof Spline ? path.flatten() : path;
  if (!(shapes?.starts instanceof Uint32Array)) refuse('path', typeof path, 'a Spline, or paths from createShapes');
  const { x, y, z, starts } = shapes;
  const { width, height, roll, knot } = shapes.cornerAttributes ?? {};
  for (const [name, column] of Object.entries({ x, y, z, width, height, roll }))
    checkCoordinates(`path.${name}`, column ?? []);
  return Array.from({ length: shapes.count }, (_, row) => {
    const corners: Corner[] = [];
    for (let at = starts[row]; at < starts[row + 1]; at++) {
      const position: Vec3 = [x[at], y[at], z[at]];
      corners.push({ position, width: width?.[at], height: height?.[at], roll: roll?.[at] ?? 0, knot: knot?.[at] > 0 });
    }
    return createLine(corners, shapes.geometry === 'polygon');
  });
}

/** From each corner to the next. */
export function edgesOf({ corners, closed }: Line): Vec3[] {
  const starts = closed ? corners : corners.slice(0, -1);
  return starts.map(({ position }, row) => between(position, corners[(row + 1) % corners.length].position));
}
