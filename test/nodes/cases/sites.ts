import { ground, hills, patches } from './parts.js';

const sites = { type: 'sites', land: 'ground', spacing: 30, radius: 4.5, maxSlope: 20 };
const world = (it) => ({
  nodes: {
    hills,
    patches,
    ground: { ...ground, seaLevel: -3.5 },
    it,
    placed: { type: 'place', land: 'ground', points: 'it' },
  },
  output: 'placed',
});

export const CASES = {
  sites: [
    world({ ...sites, prefer: 'patches', maxHeight: 4.5 }),
    { ...world({ ...sites, count: 7 }), bounds: [-70, -60, 60, 70] },
  ],
};
