// Measures of meshes that know nothing of how they were made.

import { Random } from 'worldloom/math';
import { toPositions } from 'worldloom/values';
import { cross, dot } from '../support/arithmetic.js';

export const cube = (start, count, step = 1) => ({
  x: { start, count, step },
  y: { start, count, step },
  z: { start, count, step },
});

export const vertexOf = ({ origin, positions }, vertex) => origin.map((at, axis) => at + positions[3 * vertex + axis]);
export const normalOf = (mesh, vertex) => [...mesh.attributes.NORMAL.values.subarray(3 * vertex, 3 * vertex + 3)];
export const minus = (a, b) => a.map((value, axis) => value - b[axis]);

export function trianglesOf(meshes) {
  return meshes.flatMap((mesh) =>
    Array.from({ length: mesh ? mesh.indices.length / 3 : 0 }, (_, at) =>
      [0, 1, 2].map((corner) => vertexOf(mesh, mesh.indices[3 * at + corner])),
    ),
  );
}

/** Welds by exact position. `open` edges have no match the other way; `crowded` ones run one way more than once. */
export function survey(meshes) {
  const numbers = new Map();
  const uses = new Map();
  const result = { open: 0, crowded: 0, collapsed: 0, triangles: 0, volume: 0 };
  const about = meshes.find(Boolean)?.origin;
  for (const mesh of meshes.filter(Boolean)) {
    const points = Array.from({ length: mesh.positions.length / 3 }, (_, vertex) => vertexOf(mesh, vertex));
    const welded = points.map((point) => {
      const name = point.join();
      if (!numbers.has(name)) numbers.set(name, numbers.size);
      return numbers.get(name);
    });
    for (let first = 0; first < mesh.indices.length; first += 3) {
      const corners = [mesh.indices[first], mesh.indices[first + 1], mesh.indices[first + 2]];
      const [a, b, c] = corners.map((vertex) => minus(points[vertex], about));
      result.volume += dot(a, cross(b, c)) / 6;
      result.triangles++;
      for (let side = 0; side < 3; side++) {
        const [from, to] = [welded[corners[side]], welded[corners[(side + 1) % 3]]];
        if (from === to) result.collapsed++;
        uses.set(from * 2 ** 22 + to, (uses.get(from * 2 ** 22 + to) ?? 0) + 1);
      }
    }
  }
  for (const [edge, count] of uses) {
    if (uses.get((edge % 2 ** 22) * 2 ** 22 + Math.floor(edge / 2 ** 22)) !== count) result.open++;
    if (count > 1) result.crowded++;
  }
  return { ...result, euler: numbers.size - uses.size / 2 + result.triangles };
}

export const CLOSED = { open: 0, crowded: 0, collapsed: 0 };

/** A field with no intervals, from a function of a position. */
export const fieldOf = (valueAt) => ({
  sample(samples) {
    const { x, y, z } = toPositions(samples);
    return x.map((_, row) => valueAt(x[row], y?.[row] ?? 0, z[row]));
  },
});

export const randomPoint = (random: Random, reach) => [0, 1, 2].map(() => random.between(-reach, reach));
export const seeds = (count) => Array.from({ length: count }, (_, seed) => [seed, new Random(seed, 'isosurface')]);

/** The distances along a ray to each triangle that it meets, with whether it leaves the solid there. */
export function crossings(triangles, origin, direction) {
  return triangles.flatMap((corners) => {
    const [a, b, c] = corners.map((corner) => minus(corner, origin));
    const sides = [cross(a, b), cross(b, c), cross(c, a)].map((side) => dot(side, direction));
    if (!(sides.every((side) => side >= 0) || sides.every((side) => side <= 0))) return [];
    const normal = cross(minus(b, a), minus(c, a));
    const distance = dot(normal, a) / dot(normal, direction);
    return distance >= 0 ? [{ distance, leaves: dot(normal, direction) > 0 }] : [];
  });
}
