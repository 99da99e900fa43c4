// The plain data behind a solid. Vertices are shared, and so hold the topology; all that may jump at an edge is kept
// per corner of each triangle.

import type { Vec3 } from '../values/box.js';
import { checkLimit } from '../values/limits.js';
import type { Extent, Material } from '../values/mesh.js';
import { between, dot, vectorAt } from '../values/vectors.js';

export interface Shell {
  readonly positions: Float64Array;
  /** The vertex at each corner, three corners to a triangle, anticlockwise from outside. */
  readonly indices: Uint32Array;
}

export interface Channel {
  readonly size: number;
  /** `size` numbers per corner. */
  readonly values: Float32Array;
}

export interface Body extends Shell {
  /** By glTF's names. NORMAL is always there, and COLOR_0 has four numbers. */
  readonly channels: Readonly<Record<string, Channel>>;
  readonly materials: readonly (Material | undefined)[];
  /** For each triangle, an index into `materials`. */
  readonly faces: Uint32Array;
  /** Whether meshes made from it get tangents. */
  readonly tangents: boolean;
  readonly copyright?: string;
}

export function checkTriangles(count: number, advice: string): void {
  checkLimit('solidTriangles', count, 'triangles in one solid', advice);
}

export function nextCorner(corner: number): number {
  return corner % 3 === 2 ? corner - 2 : corner + 1;
}

export function previousCorner(corner: number): number {
  return corner % 3 === 0 ? corner + 2 : corner - 1;
}

export function triangleOf(corner: number): number {
  return Math.floor(corner / 3);
}

/** The two edges that leave a corner. */
export function edgesAt({ positions, indices }: Shell, corner: number): [next: Vec3, previous: Vec3] {
  const from = vectorAt(positions, indices[corner]);
  return [
    between(from, vectorAt(positions, indices[nextCorner(corner)])),
    between(from, vectorAt(positions, indices[previousCorner(corner)])),
  ];
}

export function squaredDistance(positions: Float64Array, from: number, to: number): number {
  const x = positions[3 * to] - positions[3 * from];
  const y = positions[3 * to + 1] - positions[3 * from + 1];
  const z = positions[3 * to + 2] - positions[3 * from + 2];
  return x * x + y * y + z * z;
}

/** A triangle's normal, as long as twice its area. Written out, because every operation calls it for every face. */
export function areaVector({ positions, indices }: Shell, triangle: number): Vec3 {
  const a = 3 * indices[3 * triangle];
  const b = 3 * indices[3 * triangle + 1];
  const c = 3 * indices[3 * triangle + 2];
  const ux = positions[b] - positions[a];
  const uy = positions[b + 1] - positions[a + 1];
  const uz = positions[b + 2] - positions[a + 2];
  const vx = positions[c] - positions[a];
  const vy = positions[c + 1] - positions[a + 1];
  const vz = positions[c + 2] - positions[a + 2];
  return [uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx];
}

export function boundsOf({ positions }: Pick<Shell, 'positions'>): Extent {
  const min: [number, number, number] = [Infinity, Infinity, Infinity];
  const max: [number, number, number] = [-Infinity, -Infinity, -Infinity];
  for (let at = 0; at < positions.length; at++) {
    min[at % 3] = Math.min(min[at % 3], positions[at]);
    max[at % 3] = Math.max(max[at % 3], positions[at]);
  }
  return { min, max };
}

export function longestSide({ min, max }: Extent): number {
  return Math.max(...between(min, max), 0);
}

/** Negative if the triangles face inward. */
export function volumeOf(shell: Shell): number {
  const apex = vectorAt(shell.positions, 0);
  let sum = 0;
  for (let corner = 0; corner < shell.indices.length; corner += 3)
    sum += dot(between(apex, vectorAt(shell.positions, shell.indices[corner])), areaVector(shell, corner / 3));
  return sum / 6;
}

export function mapChannels(body: Body, map: (channel: Channel, name: string) => Float32Array): Body['channels'] {
  return Object.fromEntries(
    Object.entries(body.channels).map(([name, channel]) => [name, { size: channel.size, values: map(channel, name) }]),
  );
}

export function withChannel(body: Body, name: string, size: number, values: Float32Array): Body {
  return { ...body, channels: { ...body.channels, [name]: { size, values } } };
}

/** Whether two corners agree in these channels. */
export function sameCorners(channels: readonly Channel[], a: number, b: number): boolean {
  for (const { size, values } of channels)
    for (let part = 0; part < size; part++) if (values[size * a + part] !== values[size * b + part]) return false;
  return true;
}

/**
 * Triangles made of the body's own corners, three at a time, with only the vertices that they use. `vertices` says
 * where each of the corners goes, if not where it was.
 */
export function pickCorners(body: Body, corners: ArrayLike<number>, vertices?: ArrayLike<number>): Body {
  const places = new Map<number, number>();
  const indices = new Uint32Array(corners.length);
  const faces = new Uint32Array(corners.length / 3);
  for (let at = 0; at < corners.length; at++) {
    const vertex = vertices ? vertices[at] : body.indices[corners[at]];
    if (!places.has(vertex)) places.set(vertex, places.size);
    indices[at] = places.get(vertex) as number;
    faces[triangleOf(at)] = body.faces[triangleOf(corners[at])];
  }
  const positions = new Float64Array(3 * places.size);
  for (const [from, to] of places) positions.set(vectorAt(body.positions, from), 3 * to);
  const channels = mapChannels(body, ({ size, values }) => {
    const picked = new Float32Array(size * corners.length);
    for (let at = 0; at < corners.length; at++)
      for (let part = 0; part < size; part++) picked[size * at + part] = values[size * corners[at] + part];
    return picked;
  });
  return { ...body, positions, indices, faces, channels };
}

/** Side by side in one body, sharing no vertex. A body that lacks a channel is white in it, or else zero. */
export function joinBodies(bodies: readonly Body[]): Body {
  const corners = bodies.reduce((sum, body) => sum + body.indices.length, 0);
  checkTriangles(corners / 3, 'Use fewer or coarser parts.');
  const positions = new Float64Array(bodies.reduce((sum, body) => sum + body.positions.length, 0));
  const indices = new Uint32Array(corners);
  const faces = new Uint32Array(corners / 3);
  const materials = [...new Set(bodies.flatMap((body) => body.materials))];
  const channels: Record<string, Channel> = {};
  let vertex = 0;
  let corner = 0;
  for (const body of bodies) {
    positions.set(body.positions, 3 * vertex);
    for (let at = 0; at < body.indices.length; at++) indices[corner + at] = vertex + body.indices[at];
    const places = body.materials.map((material) => materials.indexOf(material));
    for (let at = 0; at < body.faces.length; at++) faces[corner / 3 + at] = places[body.faces[at]];
    for (const [name, { size, values }] of Object.entries(body.channels)) {
      channels[name] ??= { size, values: new Float32Array(size * corners).fill(name === 'COLOR_0' ? 1 : 0) };
      if (channels[name].size === size) channels[name].values.set(values, size * corner);
    }
    vertex += body.positions.length / 3;
    corner += body.indices.length;
  }
  const copyright = [...new Set(bodies.flatMap((body) => body.copyright ?? []))].join('; ') || undefined;
  return { positions, indices, faces, materials, channels, copyright, tangents: bodies.some((body) => body.tangents) };
}
