import assert from 'node:assert/strict';
import compile from 'greedy-mesher';
import ndarray from 'ndarray';
import { createNoise2D, createNoise3D } from 'simplex-noise';
import type { BlockVolume } from 'worldloom/values';
import { findQuads, QUAD_STRIDE } from 'worldloom/voxel';
import { seededRandom } from '../inputs.js';
import { type Job, type Measurement, race } from '../job.js';

type Kind = 'terrain' | 'caves';

const SIZE = 32;
const STRIDES = [1, SIZE, SIZE * SIZE];
/** One chunk is too quick to time, so each side meshes it this many times a round. */
const REPEATS = 40;
const PEER_STRIDE = 6;

/** Grass, dirt and stone, with air outside. */
function makeChunk(kind: Kind): Uint8Array {
  const [hills, hollows] = [createNoise2D(seededRandom(1)), createNoise3D(seededRandom(2))];
  const cells = new Uint8Array(SIZE ** 3);
  for (let z = 0; z < SIZE; z++) {
    for (let x = 0; x < SIZE; x++) {
      const top = Math.floor((kind === 'caves' ? 26 : 16) + 6 * hills(x / 48, z / 48) + 2 * hills(x / 16, z / 16));
      for (let y = 0; y <= top && y < SIZE; y++) {
        if (kind === 'caves' && hollows(x / 12, y / 12, z / 12) >= 0.25) continue;
        cells[x + SIZE * (y + SIZE * z)] = y === top ? 1 : y > top - 3 ? 2 : 3;
      }
    }
  }
  return cells;
}

/** The peer merges one slice at a time, so the masks of faces are made for it. */
function peerMesher(cells: Uint8Array): () => number[] {
  const mask = new Int32Array(SIZE * SIZE);
  const slice = ndarray(mask, [SIZE, SIZE]);
  const merge = compile<[number[], number]>({
    order: [1, 0],
    extraArgs: 2,
    append(x0, y0, x1, y1, id, out, plane): void {
      out.push(plane, x0, y0, x1, y1, id);
    },
  });
  return () => {
    const quads: number[] = [];
    for (let axis = 0; axis < 3; axis++) {
      const out = STRIDES[axis];
      const along = STRIDES[(axis + 1) % 3];
      const across = STRIDES[(axis + 2) % 3];
      for (let plane = 0; plane <= SIZE; plane++) {
        for (let row = 0, to = 0; row < SIZE; row++) {
          for (let column = 0, at = plane * out + row * across; column < SIZE; column++, at += along) {
            const back = plane > 0 ? cells[at - out] : 0;
            const front = plane < SIZE ? cells[at] : 0;
            mask[to++] = back && front ? 0 : back - front;
          }
        }
        merge(slice, quads, axis * (SIZE + 1) + plane);
      }
    }
    return quads;
  };
}

/** For each face of each cell, the sum of the codes of the quads that cover it. */
class Coverage {
  readonly codes = new Uint8Array(6 * SIZE ** 3);

  add(face: number, first: number, code: number, counts: number[], axes: number[]): void {
    for (let v = 0; v < counts[1]; v++)
      for (let u = 0; u < counts[0]; u++)
        this.codes[6 * (first + u * STRIDES[axes[0]] + v * STRIDES[axes[1]]) + face] += code;
  }
}

function check(peerQuads: number[], quads: Uint16Array): void {
  const [theirs, ours] = [new Coverage(), new Coverage()];
  for (let at = 0; at < peerQuads.length; at += PEER_STRIDE) {
    const [plane, u, v, endU, endV, id] = peerQuads.slice(at, at + PEER_STRIDE);
    const axis = Math.floor(plane / (SIZE + 1));
    const axes = [(axis + 1) % 3, (axis + 2) % 3];
    const first = ((plane % (SIZE + 1)) - Number(id > 0)) * STRIDES[axis] + u * STRIDES[axes[0]] + v * STRIDES[axes[1]];
    theirs.add(2 * axis + Number(id < 0), first, Math.abs(id), [endU - u, endV - v], axes);
  }
  for (let at = 0; at < quads.length; at += QUAD_STRIDE) {
    const [x, y, z, face, width, height, code] = quads.subarray(at, at + QUAD_STRIDE);
    ours.add(face, x + SIZE * (y + SIZE * z), code, [width, height], [face < 2 ? 2 : 0, face >> 1 === 1 ? 2 : 1]);
  }
  assert(Buffer.from(ours.codes).equals(theirs.codes), 'The two cover different faces.');
  const [count, peerCount] = [quads.length / QUAD_STRIDE, peerQuads.length / PEER_STRIDE];
  assert(count > 0 && count <= 1.05 * peerCount, `Worldloom made ${count} quads, and the peer ${peerCount}.`);
}

function repeated<Output>(run: () => Output): () => Output {
  return () => {
    for (let repeat = 1; repeat < REPEATS; repeat++) run();
    return run();
  };
}

/** One chunk into merged quads, with no vertex buffers on either side. */
export function voxelJob(kind: Kind): Job {
  function measure(): Measurement {
    const cells = makeChunk(kind);
    const blocks = [{ name: 'grass' }, { name: 'dirt' }, { name: 'stone' }];
    const volume: BlockVolume = { origin: [0, 0, 0], size: [SIZE, SIZE, SIZE], cells, blocks };
    const { peerMs, ms } = race({ peer: repeated(peerMesher(cells)), ours: repeated(() => findQuads(volume)), check });
    return { peerMs: peerMs / REPEATS, ms: ms / REPEATS };
  }
  return { peer: 'greedy-mesher', floor: 15, aim: kind === 'terrain' ? 35 : 30, measure };
}
