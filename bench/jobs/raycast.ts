import { ok } from 'node:assert/strict';
import { BufferAttribute, BufferGeometry, DoubleSide, Ray, Vector3 } from 'three';
import { MeshBVH } from 'three-mesh-bvh';
import { DownRays } from 'worldloom/mesh';
import { hillHeights, seededRandom } from '../inputs.js';
import { type Job, type Measurement, race } from '../job.js';

const SIZE = 257;
const RAYS = 100_000;
const RAY_HEIGHT = 1000;

interface Scene {
  readonly positions: Float32Array;
  readonly indices: Uint32Array;
  /** x and z of each ray. */
  readonly rays: Float32Array;
}

function makeScene(): Scene {
  const positions: number[] = [];
  const indices: number[] = [];
  for (const [vertex, height] of hillHeights(SIZE).entries()) {
    const x = vertex % SIZE;
    const z = Math.floor(vertex / SIZE);
    const south = vertex + SIZE;
    positions.push(x, height, z);
    if (x < SIZE - 1 && z < SIZE - 1) indices.push(vertex, south, vertex + 1, vertex + 1, south, south + 1);
  }
  const random = seededRandom(3);
  const rays = Float32Array.from({ length: 2 * RAYS }, () => random() * (SIZE - 1));
  return { positions: Float32Array.from(positions), indices: Uint32Array.from(indices), rays };
}

function peerCast({ positions, indices, rays }: Scene, out: Float32Array): Float32Array {
  const geometry = new BufferGeometry().setAttribute('position', new BufferAttribute(positions, 3));
  // The peer reorders the indices that it is given.
  const tree = new MeshBVH(geometry.setIndex(new BufferAttribute(indices.slice(), 1)));
  const ray = new Ray(new Vector3(), new Vector3(0, -1, 0));
  for (let index = 0; index < RAYS; index++) {
    ray.origin.set(rays[2 * index], RAY_HEIGHT, rays[2 * index + 1]);
    out[index] = tree.raycastFirst(ray, DoubleSide)?.point.y ?? Number.NaN;
  }
  return out;
}

function cast({ positions, indices, rays }: Scene): Float64Array {
  const x = new Float64Array(RAYS);
  const y = new Float64Array(RAYS).fill(RAY_HEIGHT);
  const z = new Float64Array(RAYS);
  for (let index = 0; index < RAYS; index++) {
    x[index] = rays[2 * index];
    z[index] = rays[2 * index + 1];
  }
  return new DownRays({ positions, indices }).cast({ x, y, z }).heights;
}

function measure(): Measurement {
  const scene = makeScene();
  const peerOut = new Float32Array(RAYS);
  return race({
    peer: () => peerCast(scene, peerOut),
    ours: () => cast(scene),
    check(peerHeights, heights): void {
      const wrong = peerHeights.findIndex((height, ray) => !(Math.abs(height - heights[ray]) < 1e-4));
      ok(wrong < 0, `Ray ${wrong} hit at ${heights[wrong]}, and the peer's at ${peerHeights[wrong]}.`);
    },
  });
}

/** Rays straight down on 131,072 triangles. Building the index is timed, and so is copying the rays into columns. */
export const job: Job = { peer: 'three-mesh-bvh', floor: 4, aim: 8, measure };
