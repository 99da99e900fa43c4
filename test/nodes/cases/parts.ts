// What the conformance cases of every family are built from.

export const hills = { type: 'noise', wavelength: 90, octaves: 3, amplitude: 9 };
export const patches = { type: 'noise', wavelength: 40, octaves: 1, amplitude: 1 };
export const ground = { type: 'terrain', height: 'hills', cellSize: 3.3 };
export const spots = { type: 'poisson-points', spacing: 7 };
export const lane = {
  type: 'path',
  through: [
    [-60, -20],
    [0, 10],
    [70, -5],
  ],
};
export const crate = [{ file: 'crate.gltf', scale: [0.5, 1.5] }];

export const field = (it) => ({ nodes: { hills, patches, it }, output: 'it' });
export const shape = (it) => ({ nodes: { it } });
export const land = (it, more = {}) => ({ nodes: { hills, ground, ...more, it }, output: 'it' });
export const step = (it, more = {}) => ({
  nodes: {
    flat: { type: 'terrain', cellSize: 8 },
    spots,
    ...more,
    it,
    placed: { type: 'place', land: 'flat', points: 'it' },
  },
  output: 'placed',
});
