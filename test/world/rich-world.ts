/** A small world that uses a little of everything: noise, a file, the sea, built-in and loaded models, and a count. */
export const RICH_WORLD = {
  seed: 'rich',
  bounds: [-128, -128, 128, 128],
  nodes: {
    hills: { type: 'noise', wavelength: 130, octaves: 5, amplitude: 20, warp: { amplitude: 15 } },
    shaped: { type: 'power', input: 'hills', exponent: 1.1 },
    ground: { type: 'terrain', height: 'shaped', seaLevel: -6 },
    woods: { type: 'scatter', land: 'ground', spacing: 9, assets: ['oak', 'pine'], floats: { phase: [0, 1] } },
    crates: { type: 'scatter', land: 'woods', count: 60, role: 'prop', tilt: 0.8, assets: [{ file: 'crate.gltf' }] },
  },
};
