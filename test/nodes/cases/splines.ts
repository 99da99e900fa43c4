import { crate, land, spots } from './parts.js';

const winding = {
  type: 'spline',
  through: [[-40, -20], { at: [0, 2, 10], width: 3, roll: 10 }, { at: [20, -5], tangent: 'linear' }, [45, 30]],
  width: 2,
};

const kept = (it) => ({
  nodes: {
    flat: { type: 'terrain', cellSize: 8 },
    spots,
    it,
    near: { type: 'filter-distance', points: 'spots', to: 'it', max: 9 },
    placed: { type: 'place', land: 'flat', points: 'near' },
  },
});

const short = { type: 'spline', through: [[-30, -20], { at: [0, 10], height: 2 }, [35, 4]] };

const row = (it) => ({
  nodes: {
    flat: { type: 'terrain', height: 3, cellSize: 8 },
    short,
    it,
    placed: { type: 'place', land: 'flat', points: 'it', assets: crate },
  },
});

export const CASES = {
  sweep: [
    { nodes: { winding, it: { type: 'sweep', path: 'winding', profile: 'channel' } } },
    land({ type: 'sweep', land: 'ground', path: 'short', profile: 'rectangle', offset: 2 }, { short }),
  ],
  bend: [
    { nodes: { short, it: { type: 'bend', path: 'short', file: 'crate.gltf', count: 1, resize: ['height'] } } },
    land({ type: 'bend', land: 'ground', path: 'short', file: 'crate.gltf', scale: 3, gap: 1 }, { short }),
  ],
  along: [
    row({ type: 'along', path: 'short', spacing: 4, offset: 3, sides: 'both', face: 'inward', fit: 'points' }),
    row({ type: 'along', path: 'short', count: 9, lift: 2, align: 'path' }),
  ],
  spline: [kept(winding), kept({ ...winding, closed: true, absolute: true })],
};
