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

/** Eroded ground with a village of the built-in kit, and a road to it. */
// biome-ignore format: a node to a line
export const SETTLED_WORLD = {
  seed: 'settled',
  bounds: [-96, -96, 96, 96],
  nodes: {
    hills: { type: 'noise', wavelength: 300, octaves: 4, amplitude: 14 },
    worn: { type: 'erode', height: 'hills' },
    ground: { type: 'terrain', height: 'worn', cellSize: 2 },
    hamlet: { type: 'village', land: 'ground', size: 100 },
    lane: { type: 'road', land: 'hamlet', through: [[-85, 85], [0, 0]], width: 4, maxGrade: 0.2 },
  },
};
