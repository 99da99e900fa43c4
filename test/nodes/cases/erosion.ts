import { field } from './parts.js';

const erode = { type: 'erode', height: 'hills', strength: 1.2, deposition: 0.8, talus: 30.5 };

export const CASES = {
  erode: [
    { ...field({ ...erode, featureSize: 60, cellSize: 5, baseLevel: -3.5 }), bounds: [-80, -70, 90, 60] },
    field({ type: 'erode', height: 'hills', featureSize: 40, cellSize: 9 }),
  ],
};
