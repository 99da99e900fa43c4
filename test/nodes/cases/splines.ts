import { spots } from './parts.js';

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

export const CASES = {
  spline: [kept(winding), kept({ ...winding, closed: true, absolute: true })],
};
