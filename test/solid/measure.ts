// Judges triangles by their corners' positions alone, as a program that opened the file would.

import { expect } from 'vitest';
import { cross, dot } from '../support/arithmetic.js';

export const minus = (a, b) => a.map((value, axis) => value - b[axis]);
export const facing = ([a, b, c]) => cross(minus(b, a), minus(c, a));

/** For each triangle, what `read` gives for its three vertices. */
const perTriangle = ({ indices }, read) =>
  Array.from({ length: indices.length / 3 }, (_, triangle) => [0, 1, 2].map((k) => read(indices[3 * triangle + k])));

export const trianglesOf = (mesh) =>
  perTriangle(mesh, (vertex) => mesh.origin.map((origin, axis) => origin + mesh.positions[3 * vertex + axis]));

export function attributeOf(mesh, name) {
  const { size, values } = mesh.attributes[name];
  return perTriangle(mesh, (vertex) => [...values.subarray(size * vertex, size * (vertex + 1))]);
}

/** `faults` counts edges that are not run exactly once each way. `euler` is 2 per shell, less 2 per hole through one. */
export function measure(triangles) {
  const edges = new Map();
  const vertices = new Set();
  let [volume, area, longestEdge] = [0, 0, 0];
  for (const triangle of triangles) {
    const names = triangle.map(String);
    for (const [at, name] of names.entries()) {
      const edge = `${name}>${names[(at + 1) % 3]}`;
      edges.set(edge, (edges.get(edge) ?? 0) + 1);
      vertices.add(name);
      longestEdge = Math.max(longestEdge, Math.hypot(...minus(triangle[at], triangle[(at + 1) % 3])));
    }
    volume += dot(minus(triangle[0], triangles[0][0]), facing(triangle)) / 6;
    area += Math.hypot(...facing(triangle)) / 2;
  }
  const faults = [...edges].filter(([edge, uses]) => {
    const [from, to] = edge.split('>');
    return from === to || uses !== 1 || edges.get(`${to}>${from}`) !== 1;
  }).length;
  return { faults, euler: vertices.size - edges.size / 2 + triangles.length, volume, area, longestEdge };
}

export const measureSolid = (solid) => measure(trianglesOf(solid.toMesh()));

/** Watertight, with this many shells and holes, and if given this volume to within a share of it. */
export function expectClosed(solid, { volume, within = 1e-5, genus = 0, shells = 1 } = {}) {
  const found = measureSolid(solid);
  expect({ faults: found.faults, euler: found.euler }).toEqual({ faults: 0, euler: 2 * (shells - genus) });
  if (volume !== undefined) expect(Math.abs(found.volume / volume - 1)).toBeLessThan(within);
  return found;
}

/** The least cosine between a vertex's normal and a face that uses it. */
export function worstNormal(mesh) {
  const normals = attributeOf(mesh, 'NORMAL');
  return trianglesOf(mesh).reduce((worst, triangle, at) => {
    const face = facing(triangle);
    return Math.min(worst, ...normals[at].map((normal) => dot(normal, face) / Math.hypot(...face)));
  }, 1);
}

/** Of a regular polygon whose corners lie at this radius. */
export const polygonArea = (radius, sides) => (sides / 2) * radius ** 2 * Math.sin((2 * Math.PI) / sides);

export const rectangle = (x, z, width, depth) => [
  [x, z],
  [x + width, z],
  [x + width, z + depth],
  [x, z + depth],
];
