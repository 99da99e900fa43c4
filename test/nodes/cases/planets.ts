const bumps = { type: 'noise', dimensions: 3, wavelength: 30, amplitude: 3 };
const globe = { type: 'planet', radius: 24, cellSize: 6, height: 'bumps', seaLevel: -0.5 };
const sown = { type: 'planet-scatter', assets: ['crate'], role: 'prop' };

export const CASES = {
  continents: [{ nodes: { it: { type: 'continents', radius: 300 } } }],
  craters: [{ nodes: { it: { type: 'craters', radius: 40, center: [3, -30, 0], density: 1 } } }],
  planet: [{ nodes: { bumps, it: globe } }, { nodes: { it: { type: 'planet', radius: 30, cellSize: 6 } } }],
  'planet-scatter': [
    {
      nodes: {
        bumps,
        globe,
        crate: { type: 'box' },
        first: { ...sown, planet: 'globe', spacing: 20, tilt: 1 },
        it: { ...sown, planet: 'first', spacing: 10, cover: ['meadow', 'forest', 'snow'] },
      },
    },
  ],
};
