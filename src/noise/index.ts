// Fractal noise on lattices and at positions.

export type { NoiseBasis, NoiseOptions, Octave } from './options.js';
export { createNoise, type Noise, sampleNoise } from './sample-noise.js';
