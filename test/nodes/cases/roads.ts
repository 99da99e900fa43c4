import { land } from './parts.js';

const through = [
  [-45, -30],
  [40, 35],
];
const ring = {
  type: 'spline',
  closed: true,
  width: 4,
  through: [
    [-40, -30],
    [35, -25],
    [30, 40],
    [-30, 30],
  ],
};

export const CASES = {
  road: [
    { ...land({ type: 'road', land: 'ground', through, maxGrade: 0.2 }), bounds: [-80, -80, 80, 80] },
    land({ type: 'road', land: 'ground', along: 'ring' }, { ring }),
  ],
};
