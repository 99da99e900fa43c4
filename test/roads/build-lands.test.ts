import { expect, test } from 'vitest';
import { judgeLand, variedLand } from './build-lands.js';

// Small ones: a valley, an island with a network, steep ground, and a junction beside a stream.
// `npm run sweep` judges hundreds.
test.each([12, 27, 30, 1108].map((seed) => [seed, variedLand(seed).name]))(
  'seed %d (%s) has no fault',
  async (seed) => {
    const { faults, counts } = await judgeLand(variedLand(seed));
    expect(faults).toEqual([]);
    expect(counts.roads).toBeGreaterThan(0);
    expect(counts.waters).toBeGreaterThan(0);
    expect(counts.plants).toBeGreaterThan(500);
  },
);
