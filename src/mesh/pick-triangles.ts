import { indexArray, type MaterialGroup, type Mesh, type MeshAttribute } from '../values/mesh.js';

/** The mesh with the triangles of its groups that `keep` allows, and only the vertices that they use, in order of use. */
export function pickTriangles(mesh: Mesh, keep: (triangle: number) => boolean = () => true): Mesh {
  const places = new Int32Array(mesh.positions.length / 3).fill(-1);
  const [used, corners]: number[][] = [[], []];
  const groups: MaterialGroup[] = [];
  for (const { start, count, material } of mesh.groups) {
    const first = corners.length;
    for (let at = start; at < start + count; at++) {
      if (!keep(Math.floor(at / 3))) continue;
      const vertex = mesh.indices[at];
      if (places[vertex] < 0) places[vertex] = used.push(vertex) - 1;
      corners.push(places[vertex]);
    }
    if (corners.length > first) groups.push({ start: first, count: corners.length - first, material });
  }
  const gather = <Values extends MeshAttribute['values']>(values: Values, size: number): Values => {
    const kept = values.slice(0, used.length * size) as Values;
    for (let to = 0; to < used.length; to++)
      for (let part = 0; part < size; part++) kept[to * size + part] = values[used[to] * size + part];
    return kept;
  };
  const attributes = Object.entries(mesh.attributes).map(([name, { size, values }]) => [
    name,
    { size, values: gather(values, size) },
  ]);
  const indices = indexArray(used.length, corners.length);
  indices.set(corners);
  return {
    origin: mesh.origin,
    positions: gather(mesh.positions, 3),
    indices,
    attributes: Object.fromEntries(attributes),
    groups,
  };
}
