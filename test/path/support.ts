// Oracles that share no code with the kernels: three.js's vectors, and sums over triangles.
import { Vector3 } from 'three';
import { Random } from '../../src/math/index.js';
import { Spline } from '../../src/path/index.js';

export const vector = (values) => new Vector3(...values);
export const gap = (a, b) => vector(a).distanceTo(vector(b));
export const steps = (count, at) => Array.from({ length: count }, (_, index) => at(index));

/** A wandering line with uneven gaps. */
export function randomPoints(seed, count = 8, rise = 6) {
  const random = new Random(seed);
  let [x, z, heading] = [0, 0, 0];
  return steps(count, () => {
    const stride = random.between(6, 30);
    heading += random.between(-1.2, 1.2);
    [x, z] = [x + stride * Math.sin(heading), z + stride * Math.cos(heading)];
    return [x, random.between(0, rise), z];
  });
}

/** A helix about Y, or with no climb a circle, from Bézier arcs of a sixteenth of a turn. */
export function helix(radius, climbPerRadian, turns, more = {}) {
  const angle = Math.PI / 8;
  const handle = (4 / 3) * Math.tan(angle / 4);
  const closed = climbPerRadian === 0;
  const points = steps(16 * turns + (closed ? 0 : 1), (index) => {
    const [sin, cos] = [Math.sin(index * angle), Math.cos(index * angle)];
    return {
      at: [radius * cos, climbPerRadian * index * angle, radius * sin],
      out: [-radius * sin * handle, climbPerRadian * handle, radius * cos * handle],
    };
  });
  return new Spline({ points, closed, ...more });
}

export function verticesOf({ origin, positions }) {
  return steps(positions.length / 3, (row) => vector(positions.subarray(3 * row, 3 * row + 3)).add(vector(origin)));
}

export function trianglesOf(meshes) {
  return meshes.flatMap((mesh) => {
    const vertices = verticesOf(mesh);
    return steps(mesh.indices.length / 3, (row) => steps(3, (corner) => vertices[mesh.indices[3 * row + corner]]));
  });
}

export function volumeOf(meshes) {
  const apex = vector(meshes[0].origin);
  const sixfold = (corners) => {
    const [a, b, c] = corners.map((corner) => corner.clone().sub(apex));
    return a.dot(b.cross(c));
  };
  return trianglesOf(meshes).reduce((sum, corners) => sum + sixfold(corners), 0) / 6;
}

/** How many edges, matched by exact position, have no twin that runs the other way. */
export function openEdges(meshes) {
  const balance = new Map();
  for (const corners of trianglesOf(meshes)) {
    const names = corners.map((corner) => corner.toArray().join());
    for (const [side, from] of names.entries()) {
      const to = names[(side + 1) % 3];
      const name = [from, to].sort().join(' ');
      if (from !== to) balance.set(name, (balance.get(name) ?? 0) + (from < to ? 1 : -1));
    }
  }
  return [...balance.values()].filter(Boolean).length;
}

/** The most degrees by which a vertex's normal differs from that of one of its triangles. */
export function worstNormal(mesh) {
  const { values } = mesh.attributes.NORMAL;
  let worst = 0;
  for (const [row, [a, b, c]] of trianglesOf([mesh]).entries()) {
    const face = b.clone().sub(a).cross(c.clone().sub(a));
    if (face.length() < 1e-4) continue;
    for (const index of mesh.indices.subarray(3 * row, 3 * row + 3))
      worst = Math.max(worst, face.angleTo(vector(values.subarray(3 * index, 3 * index + 3))));
  }
  return (worst * 180) / Math.PI;
}

export function allFinite(meshes) {
  const columns = meshes.flatMap((mesh) => [mesh.positions, ...Object.values(mesh.attributes).map((it) => it.values)]);
  return columns.every((column) => column.length > 0 && column.every(Number.isFinite));
}
