// The ground in a window of the lattice. Each vertex depends on its place and level alone, never on the window.

import { powerOfTwo } from '../math/exponential.js';
import type { Vec3 } from '../values/box.js';
import { between, cross, dot, scaled, unit } from '../values/vectors.js';
import { directionAt } from './cube-sphere.js';
import { type Places, placesAt } from './places.js';
import type { Quadtree, Window } from './quadtree.js';
import { sampleHeights } from './shell.js';

/** Samples of a planet's ground, with what decides their cover. x, y and z lie on the sphere of its radius. */
export interface PlanetGround extends Places {
  /** Metres above the radius. */
  readonly heights: Float64Array;
  /** The cosine of each slope. */
  readonly flatness: Float32Array;
  /** About how many metres lie between samples. Finer patterns would only speckle. */
  readonly spacing: number;
}

export interface Patch {
  readonly window: Window;
  readonly directions: readonly Vec3[];
  readonly normals: readonly Vec3[];
  readonly ground: PlanetGround;
}

/** It reads one more sample all round, over the cube's edges too, and takes the normals from those. */
export function samplePatch(tree: Quadtree, window: Window): Patch {
  const { face, level, columns, rows } = window;
  const { radius } = tree;
  const cells = tree.cells / powerOfTwo(level);
  const around: Vec3[] = [];
  for (let row = -1; row <= rows; row++)
    for (let column = -1; column <= columns; column++)
      around.push(directionAt(cells, face, window.column + column, window.row + row));
  const sampled = sampleHeights(tree, placesAt(around, radius));
  const points = around.map((direction, at) => scaled(direction, radius + sampled[at]));

  const directions: Vec3[] = [];
  const normals: Vec3[] = [];
  const heights = new Float64Array(columns * rows);
  const flatness = new Float32Array(columns * rows);
  const pitch = columns + 2;
  for (let row = 0, vertex = 0; row < rows; row++) {
    for (let column = 0, at = (row + 1) * pitch + 1; column < columns; column++, at++, vertex++) {
      // At a corner of the cube two of these four are one point, which leaves the plane through its three neighbours.
      const across = between(points[at - 1], points[at + 1]);
      const normal = unit(cross(across, between(points[at - pitch], points[at + pitch])));
      directions.push(around[at]);
      normals.push(normal);
      heights[vertex] = sampled[at];
      flatness[vertex] = dot(normal, around[at]);
    }
  }
  const spacing = tree.cellSize * powerOfTwo(level);
  return { window, directions, normals, ground: { ...placesAt(directions, radius), heights, flatness, spacing } };
}
