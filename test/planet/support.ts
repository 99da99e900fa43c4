// Plain geometry on a planet's meshes, which shares no code with it.
import { Ray, Vector3 } from 'three';
import { createNoise } from 'worldloom/noise';
import { Planet } from 'worldloom/planet';

export const vector = (values) => new Vector3(...values);

export function bumpyPlanet(seed, { radius = 100, cellSize = radius / 100, ...rest } = {}) {
  const noise = createNoise({ seed, dimensions: 3, wavelength: radius / 2, octaves: 4, amplitude: radius / 12 });
  return new Planet({ radius, cellSize, height: (places) => noise.sample(places), ...rest });
}

export function verticesOf({ origin, positions, attributes }) {
  return Array.from({ length: positions.length / 3 }, (_, at) => ({
    position: origin.map((start, axis) => start + positions[3 * at + axis]),
    normal: [...attributes.NORMAL.values.subarray(3 * at, 3 * at + 3)],
  }));
}

export function trianglesOf(meshes) {
  return meshes.flatMap((mesh) => {
    const vertices = verticesOf(mesh);
    return Array.from({ length: mesh.indices.length / 3 }, (_, at) =>
      [0, 1, 2].map((corner) => vertices[mesh.indices[3 * at + corner]].position),
    );
  });
}

/** How many edges, by their ends' exact positions, are run along more often one way than the other. */
export function countOpenEdges(triangles) {
  const names = new Map();
  const nameOf = (corner) => {
    const key = corner.join();
    if (!names.has(key)) names.set(key, names.size);
    return names.get(key);
  };
  const balance = new Map();
  for (const triangle of triangles) {
    const corners = triangle.map(nameOf);
    corners.forEach((from, at) => {
      const to = corners[(at + 1) % 3];
      const key = Math.min(from, to) * 2 ** 26 + Math.max(from, to);
      balance.set(key, (balance.get(key) ?? 0) + Math.sign(to - from));
    });
  }
  return [...balance.values()].filter((sum) => sum !== 0).length;
}

export const volumeOf = (triangles) =>
  triangles.reduce((sum, [a, b, c]) => sum + vector(a).dot(vector(b).cross(vector(c))) / 6, 0);

/** The distance along a ray to the nearest of some triangles, by trying them all. */
export function caster(triangles) {
  const corners = triangles.map((triangle) => triangle.map(vector));
  const hit = new Vector3();
  return (origin, direction) => {
    const ray = new Ray(origin, direction.clone().normalize());
    let nearest = Infinity;
    for (const [a, b, c] of corners)
      if (ray.intersectTriangle(a, b, c, false, hit)) nearest = Math.min(nearest, hit.distanceTo(origin));
    return nearest;
  };
}

export function randomDirection(random) {
  return new Vector3().setFromSphericalCoords(1, Math.acos(random.between(-1, 1)), random.between(0, 2 * Math.PI));
}

/** The finest tiles of a planet or a volume whose extents come within a distance of a position. */
export function tilesNear(source, position, distance) {
  const near = ({ extent: { min, max } }) =>
    position.every((value, axis) => value >= min[axis] - distance && value <= max[axis] + distance);
  let tiles = source.roots([-1e10, -1e10, 1e10, 1e10]).filter(near);
  while (tiles[0].level > 0) tiles = tiles.flatMap((tile) => source.children(tile)).filter(near);
  return tiles;
}
