// Reads our glTF output with other people's code, and measures it with plain geometry.
import { NodeIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS } from '@gltf-transform/extensions';

export const joined = (chunks) => Buffer.concat(chunks);

// These run millions of times, so they are written out, with no callbacks.
const transformed = (m, x, y, z) => [
  m[0] * x + m[4] * y + m[8] * z + m[12],
  m[1] * x + m[5] * y + m[9] * z + m[13],
  m[2] * x + m[6] * y + m[10] * z + m[14],
];
const between = (a, b, step, steps) => [
  a[0] + ((b[0] - a[0]) * step) / steps,
  a[1] + ((b[1] - a[1]) * step) / steps,
  a[2] + ((b[2] - a[2]) * step) / steps,
];

/** Every node with a role: its id, world matrix and, on demand, world-space vertices and triangles. */
export async function readThings(bytes) {
  const document = await new NodeIO().registerExtensions(ALL_EXTENSIONS).readBinary(new Uint8Array(bytes));
  const nodes = document
    .getRoot()
    .listNodes()
    .filter((node) => node.getExtras().role);
  return nodes.map((node) => {
    const m = node.getWorldMatrix();
    const primitives = node.getMesh()?.listPrimitives() ?? [];
    const verticesOf = (primitive) => {
      const p = primitive.getAttribute('POSITION').getArray();
      const vertices = [];
      for (let at = 0; at < p.length; at += 3) vertices.push(transformed(m, p[at], p[at + 1], p[at + 2]));
      return vertices;
    };
    return {
      ...node.getExtras(),
      node,
      primitives,
      matrix: m,
      position: [m[12], m[13], m[14]],
      vertices: () => primitives.flatMap(verticesOf),
      triangles: () =>
        primitives.flatMap((primitive) => {
          const [vertices, indices] = [verticesOf(primitive), primitive.getIndices().getArray()];
          const triangles = [];
          for (let at = 0; at < indices.length; at += 3)
            triangles.push([vertices[indices[at]], vertices[indices[at + 1]], vertices[indices[at + 2]]]);
          return triangles;
        }),
    };
  });
}

/** The height and slope of the highest of some triangles above any x and z, by trying those in a bucket. */
export function surfaceOf(triangles, bucketSize) {
  const columns = new Map();
  const bucket = (value) => Math.floor(value / bucketSize);
  for (const triangle of triangles) {
    const [a, b, c] = triangle;
    for (let x = bucket(Math.min(a[0], b[0], c[0])); x <= bucket(Math.max(a[0], b[0], c[0])); x++) {
      if (!columns.has(x)) columns.set(x, new Map());
      const buckets = columns.get(x);
      for (let z = bucket(Math.min(a[2], b[2], c[2])); z <= bucket(Math.max(a[2], b[2], c[2])); z++) {
        if (!buckets.has(z)) buckets.set(z, []);
        buckets.get(z).push(triangle);
      }
    }
  }
  return (x, z) => {
    let best = { height: -Infinity };
    for (const [a, b, c] of columns.get(bucket(x))?.get(bucket(z)) ?? []) {
      const u = [b[0] - a[0], b[1] - a[1], b[2] - a[2]];
      const v = [c[0] - a[0], c[1] - a[1], c[2] - a[2]];
      const area = u[0] * v[2] - u[2] * v[0];
      const s = ((x - a[0]) * v[2] - (z - a[2]) * v[0]) / area;
      const t = (u[0] * (z - a[2]) - u[2] * (x - a[0])) / area;
      if (!(s >= -1e-9 && t >= -1e-9 && s + t <= 1 + 1e-9)) continue;
      const height = a[1] + s * u[1] + t * v[1];
      const rise = Math.hypot(u[1] * v[2] - u[2] * v[1], u[0] * v[1] - u[1] * v[0]);
      if (height > best.height) best = { height, slope: (Math.atan2(rise, Math.abs(area)) * 180) / Math.PI };
    }
    return best.height > -Infinity ? best : undefined;
  };
}

export const withRole = (things, role) => things.filter((thing) => thing.role === role);

export const groundOf = (things, bucketSize = 4) =>
  surfaceOf(
    withRole(things, 'ground').flatMap((tile) => tile.triangles()),
    bucketSize,
  );

const knownFeet = new WeakMap();

/** The lowest vertices of a mesh, in its own space. Thousands of things share one. */
function feetOf(mesh) {
  if (!knownFeet.has(mesh)) {
    const vertices = mesh.listPrimitives().flatMap((primitive) => {
      const positions = primitive.getAttribute('POSITION');
      return Array.from({ length: positions.getCount() }, (_, at) => positions.getElement(at, []));
    });
    const bottom = Math.min(...vertices.map(([, y]) => y));
    const lowest = vertices.filter(([, y]) => y < bottom + 1e-4);
    knownFeet.set(mesh, [...new Map(lowest.map((vertex) => [vertex.join(), vertex])).values()]);
  }
  return knownFeet.get(mesh);
}

/**
 * How far above the surface the very bottom of a thing's model is: at its vertices, and at `steps` places on the way
 * from each to each other, and from all those to the middle. Places off the surface's edge are left out.
 */
export function gapsUnder(thing, surface, steps = 1) {
  const m = thing.matrix;
  const feet = feetOf(thing.node.getMesh()).map(([x, y, z]) => transformed(m, x, y, z));
  const places = [...feet];
  for (const [index, a] of feet.entries()) {
    for (const b of feet.slice(0, index)) {
      for (let step = 1; step < steps; step++) places.push(between(a, b, step, steps));
    }
  }
  const centre = [0, 1, 2].map((axis) => feet.reduce((sum, foot) => sum + foot[axis], 0) / feet.length);
  for (const place of [...places]) {
    for (let step = 1; step < steps; step++) places.push(between(place, centre, step, steps));
  }
  return places.map(([x, y, z]) => y - (surface(x, z)?.height ?? Infinity)).filter((gap) => gap !== -Infinity);
}

/** The least distance between two positions in the ground plane. */
export function leastDistance(positions) {
  const sorted = positions.toSorted((a, b) => a[0] - b[0]);
  let least = Infinity;
  for (let i = 0; i < sorted.length; i++) {
    for (let j = i + 1; j < sorted.length && sorted[j][0] - sorted[i][0] < least; j++) {
      least = Math.min(least, Math.hypot(sorted[j][0] - sorted[i][0], sorted[j][2] - sorted[i][2]));
    }
  }
  return least;
}
