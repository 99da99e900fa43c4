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

const HARD = {
  127: 'a road that turns in a deep cutting',
  149: 'road tiles that a later road joins',
  206: 'long paths down a steep hillside',
  341: 'a pad that cuts a bank below its stream',
  390: 'crops on the bank of a pad',
  586: 'steps along a wall, among props',
  605: 'a bridge that ends by the fence',
  654: 'paths that cross on a steep hillside',
  684: 'steps from a bridge down to a path',
  725: 'a cutting that moves the shore',
};
for (const [seed, what] of Object.entries(HARD)) {
  testWith('shared')(`${what} (seed ${seed}) has no faults`, async () => {
    expect((await judgeSettlement(variedSettlement(Number(seed), SHARED).document)).faults).toEqual([]);
  });
}

testWith('shared')('the shared parish fits', async () => {
  const { faults, counts } = await checkWorld(await loadWorld(join(SHARED, 'worlds', 'parish.yaml')));
  expect([faults, counts.building > 15, counts.fence > 100]).toEqual([[], true, true]);
});
