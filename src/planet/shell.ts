// A planet's finest triangles. Meshes, queries and placed things all read them from here.

import { clamp } from '../math/scalar.js';
import { formatPoint } from '../mesh/check-options.js';
import type { Vec3 } from '../values/box.js';
import { WorldloomError } from '../values/problem.js';
import { between, cross, dot, scaled, unit } from '../values/vectors.js';
import { cellTriangles, directionAt, faceOf, placeOnFace } from './cube-sphere.js';
import { type Places, placesAt } from './places.js';

export interface Shell {
  readonly radius: number;
  /** Along an edge of the cube. */
  readonly cells: number;
  readonly height: (places: Places) => ArrayLike<number>;
}

/** The ground at some places. */
export interface Probes {
  /** Metres above the radius. */
  readonly heights: Float64Array;
  /** x, y and z of each triangle's unit normal. */
  readonly normals: Float64Array;
}

/** Heights lie between these multiples of the radius, which keeps the ground off the centre. */
const DEEPEST = -0.9;
const HIGHEST = 4;

export function sampleHeights({ radius, height }: Shell, places: Places): Float64Array {
  const heights = Float64Array.from(height(places));
  for (let row = 0; row < places.x.length; row++) {
    if (heights[row] >= DEEPEST * radius && heights[row] <= HIGHEST * radius) continue;
    const place = formatPoint([places.x[row], places.y[row], places.z[row]]);
    const message = `its height at ${place} is ${heights[row]}, but on a radius of ${radius} m heights must be numbers from ${DEEPEST * radius} to ${HIGHEST * radius}. Lower the amplitude, or raise the radius.`;
    throw new WorldloomError('INVALID_VALUE', message);
  }
  return heights;
}

/** The ground's vertices along unit vectors of the lattice. */
export function verticesAlong(shell: Shell, directions: readonly Vec3[]): Vec3[] {
  const heights = sampleHeights(shell, placesAt(directions, shell.radius));
  return directions.map((direction, row) => scaled(direction, shell.radius + heights[row]));
}

export function cellCorners(cells: number, face: number, column: number, row: number): Vec3[] {
  return [0, 1, 2, 3].map((corner) => directionAt(cells, face, column + (corner & 1), row + (corner >> 1)));
}

function liesLeft(direction: Vec3, from: Vec3, to: Vec3): boolean {
  return dot(direction, cross(between(direction, from), between(direction, to))) >= 0;
}

/** The unit vectors to the corners of the triangle that a unit vector passes through. */
function triangleAlong(cells: number, direction: Vec3): Vec3[] {
  const face = faceOf(direction);
  const within = (index: number): number => clamp(Math.floor(index), 0, cells - 1);
  let [column, row] = placeOnFace(cells, face, direction).map(within);
  let corners = cellCorners(cells, face, column, row);
  // A cell's sides are straight and the lattice's lines are not, so a sliver of each cell belongs to its neighbour.
  for (let moves = 0; moves < 2; moves++) {
    const outside = (from: number, to: number): number => (liesLeft(direction, corners[from], corners[to]) ? 0 : 1);
    const nextColumn = within(column + outside(1, 3) - outside(2, 0));
    const nextRow = within(row + outside(3, 2) - outside(0, 1));
    if (nextColumn === column && nextRow === row) break;
    [column, row] = [nextColumn, nextRow];
    corners = cellCorners(cells, face, column, row);
  }
  const both = cellTriangles(cells, column, row).map((corner) => corners[corner]);
  const inFirst = both[3] === both[0] ? liesLeft(direction, both[2], both[0]) : liesLeft(direction, both[1], both[2]);
  return inFirst ? both.slice(0, 3) : both.slice(3);
}

export function probe(shell: Shell, directions: readonly Vec3[]): Probes {
  const corners = directions.flatMap((direction) => triangleAlong(shell.cells, direction));
  const vertices = verticesAlong(shell, corners);
  const heights = new Float64Array(directions.length);
  const normals = new Float64Array(3 * directions.length);
  directions.forEach((direction, row) => {
    const first = vertices[3 * row];
    const normal = unit(cross(between(first, vertices[3 * row + 1]), between(first, vertices[3 * row + 2])));
    heights[row] = dot(normal, between(scaled(direction, shell.radius), first)) / dot(normal, direction);
    normals.set(normal, 3 * row);
  });
  return { heights, normals };
}
