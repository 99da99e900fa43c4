import { join } from 'node:path';
import { expect, test } from 'vitest';
import { loadWorld } from 'worldloom';
import { checkWorld } from 'worldloom/check';
import { SHARED, testWith } from '../support/needs.js';
import { judgeSettlement, variedSettlement } from './settled-lands.js';

// One of each ground. `npm run sweep:settlements` takes a thousand.
for (const seed of [1, 2, 5, 15]) {
  const { name, document } = variedSettlement(seed, SHARED);
  const maybe = seed % 2 === 1 ? testWith('shared') : test;
  maybe(`seed ${seed} fits: ${name}`, async () => {
    const { faults, wanted, placed } = await judgeSettlement(document);
    expect(faults).toEqual([]);
    expect(wanted).toBeGreaterThanOrEqual(5);
    expect(placed).toBeGreaterThanOrEqual(0.8 * wanted);
  });
}

testWith('shared')('the shared parish fits', async () => {
  const { faults, counts } = await checkWorld(await loadWorld(join(SHARED, 'worlds', 'parish.yaml')));
  expect([faults, counts.building > 15, counts.fence > 100]).toEqual([[], true, true]);
});
