import assert from 'node:assert/strict';
import { createNoise3D } from 'simplex-noise';
import { MeshBasicMaterial } from 'three';
import { MarchingCubes } from 'three/addons/objects/MarchingCubes.js';
import { marchingCubes } from 'worldloom/isosurface';
import type { Mesh } from 'worldloom/values';
import { seededRandom } from '../inputs.js';
import { type Job, type Measurement, race } from '../job.js';

const SIZE = 128;
const FREQUENCY = 1 / 32;
/** Cells by which the two may differ on where a vertex lies: ours keep 1/256 of a cell from a sample. */
const TOLERANCE = 0.005;

function noiseCube(): Float32Array {
  const noise = createNoise3D(seededRandom(1));
  const coordinate = (place: number): number => (Math.floor(place) % SIZE) * FREQUENCY;
  return Float32Array.from({ length: SIZE ** 3 }, (_, at) =>
    noise(coordinate(at), coordinate(at / SIZE), coordinate(at / SIZE ** 2)),
  );
}

function areaOf(corners: number, coordinate: (corner: number, axis: number) => number): number {
  let area = 0;
  for (let first = 0; first < corners; first += 3) {
    const [u, v] = [1, 2].map((n) => [0, 1, 2].map((axis) => coordinate(first + n, axis) - coordinate(first, axis)));
    area += Math.hypot(u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]) / 2;
  }
  return area;
}

/** Both have the same vertices with the same normals, and all but the same triangles and area. */
function check(peer: MarchingCubes, mesh: Mesh): void {
  const { positions, indices, origin } = mesh;
  const normals = mesh.attributes.NORMAL.values;
  const ours = (vertex: number, axis: number): number => origin[axis] + positions[3 * vertex + axis];
  const theirs = (corner: number, axis: number): number => ((peer.positionArray[3 * corner + axis] + 1) * SIZE) / 2;
  const nearestSample = (at: typeof ours, row: number): string => [0, 1, 2].map((n) => Math.round(at(row, n))).join();
  const corners = peer.geometry.drawRange.count;
  const peerIndices = peer.geometry.index?.array.slice(0, corners) ?? [];
  const vertices = new Set(peerIndices).size;
  assert.equal(positions.length / 3, vertices, 'the counts of vertices differ');
  const bySample = new Map<string, number[]>();
  for (let corner = 0; corner < vertices; corner++) {
    const name = nearestSample(theirs, corner);
    bySample.set(name, [...(bySample.get(name) ?? []), corner]);
  }
  let matched = 0;
  for (let vertex = 0; vertex < positions.length / 3; vertex++) {
    const same = (corner: number): boolean => {
      const normal = peer.normalArray.subarray(3 * corner, 3 * corner + 3);
      // The peer takes values above the level as solid.
      const cosine = -normal.reduce((sum, part, n) => sum + part * normals[3 * vertex + n], 0) / Math.hypot(...normal);
      return cosine > 0.999 && [0, 1, 2].every((n) => Math.abs(ours(vertex, n) - theirs(corner, n)) < TOLERANCE);
    };
    if (bySample.get(nearestSample(ours, vertex))?.some(same)) matched++;
  }
  assert(matched > 0.995 * (positions.length / 3), `only ${matched} vertices are the peer's too`);
  assert(Math.abs(indices.length / corners - 1) < 0.002, 'the counts of triangles differ');
  const area = areaOf(indices.length, (corner, axis) => ours(indices[corner], axis));
  assert(
    Math.abs(area / areaOf(corners, (corner, axis) => theirs(peerIndices[corner], axis)) - 1) < 0.002,
    'the areas differ',
  );
}

function measure(): Measurement {
  const values = noiseCube();
  const peer = new MarchingCubes(SIZE, new MeshBasicMaterial(), false, false, 1e6);
  peer.isolation = 0;
  peer.field.set(values);
  // The peer leaves out a border of one sample, which is our apron.
  const axis = { start: 1, count: SIZE - 2, step: 1 };
  return race({
    peer: () => peer.update(),
    ours: () => marchingCubes({ lattice: { x: axis, y: axis, z: axis }, values, apron: 1 }),
    check: (_, mesh) => check(peer, mesh),
  });
}

/** The surface in a cube of noise, with normals. */
export const job: Job = { peer: 'three', floor: 2.5, aim: 5, measure };
