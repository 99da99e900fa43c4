import { land } from './parts.js';

const bounds = [-120, -110, 115, 120];

export const CASES = {
  rivers: [
    { ...land({ type: 'rivers', land: 'ground', catchment: 0.004, width: 3, breach: 1.5, waterReach: 20 }), bounds },
    { ...land({ type: 'rivers', land: 'ground', inflows: [[-120, 0]] }), bounds },
  ],
};
