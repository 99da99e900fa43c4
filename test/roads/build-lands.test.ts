import { expect, test } from 'vitest';
import { judgeLand, variedLand } from './build-lands.js';

// One seed of each kind of ground. `npm run sweep` judges hundreds.
test.each([5, 12, 23, 30].map((seed) => [seed, variedLand(seed).name]))('seed %d (%s) has no fault', async (seed) => {
  const { faults, counts } = await judgeLand(variedLand(seed));
  expect(faults).toEqual([]);
  expect(counts.roads).toBeGreaterThan(0);
  expect(counts.waters).toBeGreaterThan(0);
  expect(counts.plants).toBeGreaterThan(500);
});
