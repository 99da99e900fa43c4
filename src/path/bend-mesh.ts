// One copy of a mesh, cut at each station that it passes and carried onto them.

import { lerp } from '../math/scalar.js';
import type { Vec3 } from '../values/box.js';
import type { MaterialGroup, Mesh, MeshAttribute } from '../values/mesh.js';
import { stretchAt } from './cubic.js';
import { indexArray } from './follower.js';
import { mixStations, SLIVER, type Station } from './rail.js';
import { type Bed, Section } from './section.js';

/** A mesh with its vertices in a path's terms. */
export interface Blank {
  mesh: Mesh;
  /** Per vertex: metres to the right, metres up, and its share of the way from the model's back to its front. */
  places: Float64Array;
  /** Takes a direction of the model to right, up and forward. */
  orient(x: number, y: number, z: number): Vec3;
  /** The model's length. */
  length: number;
}

/** A vertex of a copy: a share of the way along an edge of the blank, or one of its vertices if both ends are that. */
interface Vertex {
  from: number;
  to: number;
  share: number;
  section: Section;
}

interface Copy {
  positions: Float32Array;
  attributes: Record<string, MeshAttribute['values']>;
  /** The corners of each group's triangles. */
  groups: Uint32Array[];
}

function like(values: MeshAttribute['values'], length: number): MeshAttribute['values'] {
  return new (values.constructor as new (length: number) => MeshAttribute['values'])(length);
}

/** Cuts the triangles into the slabs between stations. Triangles that share an edge share the vertices on it. */
function slice(blank: Blank, stations: Station[], sectionOf: (station: Station) => Section) {
  const { mesh, places } = blank;
  const cuts = stations.map(({ distance }) => distance);
  const distances = Float64Array.from({ length: places.length / 3 }, (_, vertex) => {
    const distance = lerp(cuts[0], cuts[cuts.length - 1], places[3 * vertex + 2]);
    const slab = stretchAt(cuts, distance);
    if (distance - cuts[slab] < SLIVER) return cuts[slab];
    return cuts[slab + 1] - distance < SLIVER ? cuts[slab + 1] : distance;
  });

  const vertices: Vertex[] = [];
  const onCuts = stations.map((station) => ({ section: sectionOf(station), known: new Map<number, number>() }));
  const onCut = (a: number, b: number, cut: number): number => {
    const [from, to] = distances[a] < distances[b] ? [a, b] : [b, a];
    const { section, known } = onCuts[cut];
    const name = from * distances.length + to;
    const share = from === to ? 0 : (cuts[cut] - distances[from]) / (distances[to] - distances[from]);
    if (!known.has(name)) known.set(name, vertices.push({ from, to, share, section }) - 1);
    return known.get(name) as number;
  };
  const kept = new Int32Array(distances.length).fill(-1);
  const sections = new Map<number, Section>();
  const inSlab = (vertex: number, slab: number): number => {
    const distance = distances[vertex];
    if (distance === cuts[slab]) return onCut(vertex, vertex, slab);
    if (distance === cuts[slab + 1]) return onCut(vertex, vertex, slab + 1);
    if (kept[vertex] >= 0) return kept[vertex];
    const share = (distance - cuts[slab]) / (cuts[slab + 1] - cuts[slab]);
    const section = sections.get(distance) ?? sectionOf(mixStations(stations[slab], stations[slab + 1], share));
    sections.set(distance, section);
    kept[vertex] = vertices.push({ from: vertex, to: vertex, share: 0, section }) - 1;
    return kept[vertex];
  };

  const clip = (first: number, slab: number): number[] => {
    const polygon: number[] = [];
    for (let side = 0; side < 3; side++) {
      const a = mesh.indices[first + side];
      const b = mesh.indices[first + ((side + 1) % 3)];
      if (distances[a] >= cuts[slab] && distances[a] <= cuts[slab + 1]) polygon.push(inSlab(a, slab));
      for (const cut of distances[a] < distances[b] ? [slab, slab + 1] : [slab + 1, slab])
        if ((distances[a] - cuts[cut]) * (distances[b] - cuts[cut]) < 0) polygon.push(onCut(a, b, cut));
    }
    return polygon;
  };
  const groups = mesh.groups.map(({ start, count }) => {
    const corners: number[] = [];
    for (let first = start; first < start + count; first += 3) {
      const [a, b, c] = [0, 1, 2].map((side) => distances[mesh.indices[first + side]]);
      let slab = stretchAt(cuts, Math.min(a, b, c));
      do {
        const polygon = cuts[slab + 1] > cuts[slab] ? clip(first, slab) : [];
        for (let at = 2; at < polygon.length; at++) corners.push(polygon[0], polygon[at - 1], polygon[at]);
      } while (cuts[++slab] < Math.max(a, b, c));
    }
    return Uint32Array.from(corners);
  });
  return { vertices, groups };
}

function bendCopy(blank: Blank, stations: Station[], origin: Vec3, ground: Bed | undefined): Copy {
  const { vertices, groups } = slice(blank, stations, (station) => new Section(station, origin, ground));
  const stretch = (stations[stations.length - 1].distance - stations[0].distance) / blank.length;
  const positions = new Float32Array(3 * vertices.length);
  const columns = Object.entries(blank.mesh.attributes).map(([name, { size, values }]) => ({
    name,
    size,
    values,
    bent: like(values, size * vertices.length),
  }));
  for (const [row, { from, to, share, section }] of vertices.entries()) {
    const read = (values: ArrayLike<number>, size: number, part: number): number =>
      lerp(values[from * size + part], values[to * size + part], share);
    positions.set(section.place(read(blank.places, 3, 0), read(blank.places, 3, 1)), 3 * row);
    for (const { name, size, values, bent } of columns) {
      const rounding = bent instanceof Float32Array ? 0 : 0.5;
      for (let part = 0; part < size; part++) bent[row * size + part] = read(values, size, part) + rounding;
      if (name !== 'NORMAL' && name !== 'TANGENT') continue;
      const [x, y, z] = blank.orient(bent[row * size], bent[row * size + 1], bent[row * size + 2]);
      bent.set(
        name === 'NORMAL' ? section.normal(x, y, z / stretch) : section.direction(x, y, z * stretch),
        row * size,
      );
    }
  }
  return { positions, groups, attributes: Object.fromEntries(columns.map(({ name, bent }) => [name, bent])) };
}

/** One mesh with a copy of the blank along each run of stations. */
export function bendMesh(blank: Blank, runs: Station[][], ground: Bed | undefined): Mesh {
  const origin = runs[0][0].position;
  const copies = runs.map((stations) => bendCopy(blank, stations, origin, ground));
  const firsts = [0];
  for (const { positions } of copies) firsts.push(firsts[firsts.length - 1] + positions.length / 3);
  const count = firsts[copies.length];
  const join = (size: number, read: (copy: Copy) => MeshAttribute['values']): MeshAttribute['values'] => {
    const joined = like(read(copies[0]), size * count);
    for (const [row, copy] of copies.entries()) joined.set(read(copy), size * firsts[row]);
    return joined;
  };

  const total = copies.flatMap(({ groups }) => groups).reduce((sum, { length }) => sum + length, 0);
  const indices = indexArray(count, total);
  let corner = 0;
  const groups = blank.mesh.groups.map(({ material }, group): MaterialGroup => {
    const start = corner;
    for (const [row, copy] of copies.entries())
      for (const index of copy.groups[group]) indices[corner++] = firsts[row] + index;
    return { start, count: corner - start, material };
  });
  const attributes = Object.entries(blank.mesh.attributes).map(([name, { size }]) => [
    name,
    { size, values: join(size, (copy) => copy.attributes[name]) },
  ]);
  const positions = join(3, (copy) => copy.positions) as Float32Array;
  return { origin, positions, indices, attributes: Object.fromEntries(attributes), groups };
}
