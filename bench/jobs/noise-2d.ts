import { createNoise2D } from 'simplex-noise';
import { sampleNoise } from 'worldloom/noise';
import { fillPeerHills, HILLS, seededRandom } from '../inputs.js';
import { type Job, type Measurement, race } from '../job.js';
import { assertLikeNoise } from '../like-noise.js';

const SIZE = 1024;
/** The sum of the peer's weights. */
const AMPLITUDE = 2 - 2 / 2 ** HILLS.octaves;

function measure(): Measurement {
  const noise = createNoise2D(seededRandom(1));
  const axis = { start: 0, count: SIZE, step: 1 };
  const peerOut = new Float32Array(SIZE * SIZE);
  const out = new Float32Array(SIZE * SIZE);
  return race({
    peer: () => fillPeerHills(noise, SIZE, peerOut),
    ours: () => sampleNoise({ x: axis, z: axis }, { ...HILLS, seed: 1, basis: 'simplex', amplitude: AMPLITUDE }, out),
    check: (peerValues, values) => assertLikeNoise(peerValues, values, SIZE, AMPLITUDE),
  });
}

/** Five octaves of simplex noise on a square, into a buffer that is reused. */
export const job: Job = { peer: 'simplex-noise', floor: 4, aim: 7, measure };
