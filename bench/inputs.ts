// The inputs that peers and Worldloom share. Nothing here uses Worldloom, so changing it cannot change a workload.

import { createNoise2D, type NoiseFunction2D } from 'simplex-noise';

const TWO_TO_THE_32 = 4294967296;

/** Ettinger's mulberry32: uniform in [0, 1). */
export function seededRandom(seed: number): () => number {
  let state = seed;
  return () => {
    state = (state + 0x6d2b79f5) | 0;
    let word = Math.imul(state ^ (state >>> 15), state | 1);
    word ^= word + Math.imul(word ^ (word >>> 7), word | 61);
    return ((word ^ (word >>> 14)) >>> 0) / TWO_TO_THE_32;
  };
}

export const HILLS = { wavelength: 256, octaves: 5 } as const;

/** Fills a square with octaves of the peer's noise. A row of one octave at a time is the peer's fastest order. */
export function fillPeerHills(noise: NoiseFunction2D, size: number, out: Float32Array): Float32Array {
  out.fill(0);
  for (let z = 0; z < size; z++) {
    let frequency = 1 / HILLS.wavelength;
    let weight = 1;
    for (let octave = 0; octave < HILLS.octaves; octave++) {
      for (let x = 0; x < size; x++) out[z * size + x] += weight * noise(x * frequency, z * frequency);
      frequency *= 2;
      weight /= 2;
    }
  }
  return out;
}

/** Hills in metres, for a square of samples one metre apart. */
export function hillHeights(size: number): Float32Array {
  const values = fillPeerHills(createNoise2D(seededRandom(1)), size, new Float32Array(size * size));
  return values.map((value) => 32 * value);
}
