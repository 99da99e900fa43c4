import { createNoise3D, type NoiseFunction3D } from 'simplex-noise';
import { type NoiseOptions, sampleNoise } from 'worldloom/noise';
import { seededRandom } from '../inputs.js';
import { type Job, type Measurement, race } from '../job.js';
import { assertLikeNoise } from '../like-noise.js';

const SIZE = 128;
const WAVELENGTH = 32;
const FREQUENCY = 1 / WAVELENGTH;

function fillPeerCube(noise: NoiseFunction3D, out: Float32Array): Float32Array {
  let at = 0;
  for (let z = 0; z < SIZE; z++) {
    for (let y = 0; y < SIZE; y++) {
      for (let x = 0; x < SIZE; x++) out[at++] = noise(x * FREQUENCY, y * FREQUENCY, z * FREQUENCY);
    }
  }
  return out;
}

function measure(): Measurement {
  const noise = createNoise3D(seededRandom(1));
  const axis = { start: 0, count: SIZE, step: 1 };
  const options: NoiseOptions = { seed: 1, basis: 'simplex', dimensions: 3, wavelength: WAVELENGTH };
  const peerOut = new Float32Array(SIZE ** 3);
  const out = new Float32Array(SIZE ** 3);
  return race({
    peer: () => fillPeerCube(noise, peerOut),
    ours: () => sampleNoise({ x: axis, y: axis, z: axis }, options, out),
    check: (peerValues, values) => assertLikeNoise(peerValues, values, SIZE, 1),
  });
}

/** One octave of simplex noise in a cube, into a buffer that is reused. */
export const job: Job = { peer: 'simplex-noise', floor: 2.5, aim: 5, measure };
