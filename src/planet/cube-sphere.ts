// A lattice on the six faces of a cube, spread over the unit sphere by Nowell's mapping ("Mapping a Cube to a Sphere",
// 2005) after a slight warp that evens out the cells' areas. Both treat the three axes alike, so a vertex on an edge has
// the same bits from either face.

import { clamp } from '../math/scalar.js';
import type { Vec2, Vec3 } from '../values/box.js';
import { move, unit } from '../values/vectors.js';
import { frameAt } from './places.js';

/** Faces 0 to 5 look along +x, -x, +y, -y, +z and -z. */
export const FACES = [0, 1, 2, 3, 4, 5] as const;

/** The axes along which a face's columns and rows count. Seen from outside, the second is anticlockwise of the first. */
const COLUMN_AXIS = [1, 2, 2, 0, 0, 1];
const ROW_AXIS = [2, 1, 0, 2, 1, 0];

/** Cells of one face, both ends included. */
export interface CellRange {
  readonly face: number;
  readonly columns: Vec2;
  readonly rows: Vec2;
}

/** Fitted to bring the largest cell's area over the smallest's from 1.29 down to 1.05. */
const WARP = 0.0344;
const CROSS_WARP = -0.0783;
/** Each round of undoing the warp gains about a digit. It would not settle far beyond a face. */
const UNWARP_ROUNDS = 14;
const FARTHEST_UNWARPED = 1.15;

const cube = new Float64Array(3);

function outwardOf(face: number): number {
  return face & 1 ? -1 : 1;
}

/** Sets `cube` to a place on a cube of half-width `cells`. Past an edge of its face, it goes on down the next face. */
function placeOnCube(cells: number, face: number, column: number, row: number): void {
  const across = 2 * column - cells;
  const along = 2 * row - cells;
  const beyond = Math.max(Math.abs(across) - cells, Math.abs(along) - cells, 0);
  cube[face >> 1] = outwardOf(face) * (cells - beyond) + 0;
  cube[COLUMN_AXIS[face]] = clamp(across, -cells, cells);
  cube[ROW_AXIS[face]] = clamp(along, -cells, cells);
}

/** How far the warp moves a coordinate on a face, given the square of the other. */
function warp(own: number, otherSquared: number): number {
  return own * (1 - own * own) * (WARP + CROSS_WARP * otherSquared);
}

/** The unit vector at a column and a row, whole or not, of a face that is `cells` wide. */
export function directionAt(cells: number, face: number, column: number, row: number): Vec3 {
  placeOnCube(cells, face, column, row);
  const a = cube[0] / cells;
  const b = cube[1] / cells;
  const c = cube[2] / cells;
  // One of the three is 1 or -1. The warp leaves that one alone, and the others take the lesser of their two partners.
  const x = a + warp(a, Math.min(b * b, c * c));
  const y = b + warp(b, Math.min(c * c, a * a));
  const z = c + warp(c, Math.min(a * a, b * b));
  const xx = x * x;
  const yy = y * y;
  const zz = z * z;
  return [
    x * Math.sqrt(1 - (yy + zz) / 2 + (yy * zz) / 3),
    y * Math.sqrt(1 - (zz + xx) / 2 + (zz * xx) / 3),
    z * Math.sqrt(1 - (xx + yy) / 2 + (xx * yy) / 3),
  ];
}

const SURVEY = 24;

/** A few thousand unit vectors, each standing for about the same area. */
export function evenDirections(): Vec3[] {
  return FACES.flatMap((face) =>
    Array.from({ length: SURVEY * SURVEY }, (_, at) =>
      directionAt(SURVEY, face, (at % SURVEY) + 0.5, Math.floor(at / SURVEY) + 0.5),
    ),
  );
}

export function faceOf([x, y, z]: Vec3 | Float64Array): number {
  const most = Math.max(Math.abs(x), Math.abs(y), Math.abs(z));
  if (Math.abs(x) === most) return x < 0 ? 1 : 0;
  if (Math.abs(y) === most) return y < 0 ? 3 : 2;
  return z < 0 ? 5 : 4;
}

/** The cell that a place up to one cell past an edge of its face stands for. */
export function foldCell(cells: number, face: number, column: number, row: number): [face: number, ...Vec2] {
  placeOnCube(cells, face, column + 0.5, row + 0.5);
  const own = faceOf(cube);
  return [own, (cube[COLUMN_AXIS[own]] + cells - 1) / 2, (cube[ROW_AXIS[own]] + cells - 1) / 2];
}

/** Undoes the mapping along one axis: a root of the quadratic in its square, in the form that does not cancel. */
function unspread(own: number, other: number): number {
  const sum = 3 + 2 * (own * own - other * other);
  const root = own * Math.sqrt(12 / (sum + Math.sqrt(Math.max(sum * sum - 24 * own * own, 0))));
  return clamp(root, -FARTHEST_UNWARPED, FARTHEST_UNWARPED);
}

/** The column and the row of a unit vector on a face; outside 0 to `cells` if it lies on a neighbour. */
export function placeOnFace(cells: number, face: number, direction: Vec3): Vec2 {
  const across = direction[COLUMN_AXIS[face]];
  const along = direction[ROW_AXIS[face]];
  const warpedU = unspread(across, along);
  const warpedV = unspread(along, across);
  let u = warpedU;
  let v = warpedV;
  for (let round = 0; round < UNWARP_ROUNDS; round++) {
    u = warpedU - warp(u, v * v);
    v = warpedV - warp(v, u * u);
  }
  return [((u + 1) * cells) / 2, ((v + 1) * cells) / 2];
}

/** No direction of a face has less than this along the face's axis: one over the root of three. */
const LEAST_ON_FACE = 0.577;
/** Radians within which the lattice is straight enough for a cap's box to be found from its corners. */
const NARROW = 0.1;

/** At least the cells that come within an angle, in radians, of a unit vector. */
export function cellsNear(cells: number, direction: Vec3, angle: number): CellRange[] {
  const faces = FACES.filter((face) => outwardOf(face) * direction[face >> 1] >= LEAST_ON_FACE - angle);
  if (angle > NARROW) return faces.map((face) => ({ face, columns: [0, cells - 1], rows: [0, cells - 1] }));
  const { east, north } = frameAt(direction);
  const reach = 1.05 * angle;
  const corners = [0, 1, 2, 3].map((at) =>
    unit(move(move(direction, east, at & 1 ? reach : -reach), north, at & 2 ? reach : -reach)),
  );
  return faces.flatMap((face) => {
    const places = corners.map((corner) => placeOnFace(cells, face, corner));
    const [columns, rows] = [0, 1].map((axis): Vec2 => {
      const values = places.map((place) => place[axis]);
      // A cell's straight sides stray from the lattice's curved lines by up to this share of a cell.
      const bulge = 0.5 / cells;
      return [
        Math.max(Math.floor(Math.min(...values) - bulge), 0),
        Math.min(Math.floor(Math.max(...values) + bulge), cells - 1),
      ];
    });
    return columns[0] <= columns[1] && rows[0] <= rows[1] ? [{ face, columns, rows }] : [];
  });
}

const FORWARD = [0, 1, 3, 0, 3, 2];
const BACKWARD = [0, 1, 2, 1, 3, 2];

/**
 * A cell's two triangles, anticlockwise, as corners: 1 is the next column and 2 the next row. Cuts point at the cube's
 * corners, which is the short way across.
 */
export function cellTriangles(cells: number, column: number, row: number): readonly number[] {
  return 2 * column < cells === 2 * row < cells ? FORWARD : BACKWARD;
}
