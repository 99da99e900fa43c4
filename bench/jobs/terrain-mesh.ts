import { ok } from 'node:assert/strict';
import { PlaneGeometry, Vector3 } from 'three';
import { gridMesh } from 'worldloom/mesh';
import type { Mesh } from 'worldloom/values';
import { hillHeights } from '../inputs.js';
import { type Job, type Measurement, race } from '../job.js';

const CELLS = 1024;
/** The peer averages faces where Worldloom takes differences of heights; they part most at the corners. */
const MOST_NORMAL_RADIANS = 0.25;
const MEAN_NORMAL_RADIANS = 0.01;

function peerMesh(heights: Float32Array): PlaneGeometry {
  const plane = new PlaneGeometry(CELLS, CELLS, CELLS, CELLS);
  const positions = plane.attributes.position.array;
  for (let vertex = 0; vertex < heights.length; vertex++) positions[3 * vertex + 2] = heights[vertex];
  plane.computeVertexNormals();
  return plane;
}

function assertSame(what: string, peerValues: ArrayLike<number>, values: ArrayLike<number>): void {
  ok(values.length === peerValues.length, `The two sides made different numbers of ${what}.`);
  for (let at = 0; at < values.length; at++) ok(values[at] === peerValues[at], `The two sides' ${what} differ.`);
}

/** The peer's plane has Z up and counts v from the bottom. */
function check(plane: PlaneGeometry, mesh: Mesh): void {
  const turned = (values: Float32Array): Float32Array =>
    values.map((value, at) => (at % 3 === 0 ? value : at % 3 === 1 ? values[at + 1] : -values[at - 1]));
  const [positions, normals, uvs] = ['position', 'normal', 'uv'].map(
    (name) => plane.attributes[name].array as Float32Array,
  );
  const flipped = uvs.map((value, at) => (at % 2 === 0 ? value : 1 - value));
  assertSame('positions', turned(positions), mesh.positions);
  assertSame('UVs', flipped, mesh.attributes.TEXCOORD_0.values);
  // The peer starts every second triangle at another corner.
  const indices = (plane.index?.array ?? new Uint32Array()).map((index, at, all) =>
    at % 6 < 3 ? index : all[at % 6 === 3 ? at + 2 : at - 1],
  );
  assertSame('indices', indices, mesh.indices);

  const peerNormals = turned(normals);
  const peerNormal = new Vector3();
  const normal = new Vector3();
  let sum = 0;
  for (let at = 0; at < peerNormals.length; at += 3) {
    const angle = normal.fromArray(mesh.attributes.NORMAL.values, at).angleTo(peerNormal.fromArray(peerNormals, at));
    ok(angle < MOST_NORMAL_RADIANS && Math.abs(normal.length() - 1) < 1e-6, "A normal is unlike the peer's.");
    sum += angle;
  }
  ok((3 * sum) / peerNormals.length < MEAN_NORMAL_RADIANS, "The normals are unlike the peer's.");
}

function measure(): Measurement {
  const heights = hillHeights(CELLS + 1);
  return race({
    peer: () => peerMesh(heights),
    ours: () => gridMesh({ size: CELLS, subdivisions: CELLS, heights }),
    check,
  });
}

/** Positions, normals, UVs and indices of two million triangles, all freshly allocated. */
export const job: Job = { peer: 'three (PlaneGeometry + computeVertexNormals)', floor: 6, aim: 20, measure };
