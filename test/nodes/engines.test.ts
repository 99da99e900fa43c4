import { expect, onTestFinished } from 'vitest';
import { testWith } from '../support/needs.js';
import { fromRoot, openPage } from '../three/filters/open-page.js';
import { CASES } from './conformance-cases.js';
import { hashesOf } from './hashes-page.js';

testWith('chromium')(
  'every output of every node is the same to the bit in Chromium as in Node',
  async () => {
    const script = `import { hashesOf } from ${fromRoot('test/nodes/hashes-page.ts')}; globalThis.hashesOf = hashesOf;`;
    const { page, problems } = await openPage(script, onTestFinished);
    for (const type of Object.keys(CASES)) {
      const [there, here] = await Promise.all([
        page.evaluate((name) => globalThis.hashesOf(name), type),
        hashesOf(type),
      ]);
      expect(there, type).toEqual(here);
      expect(Math.max(...here.map(({ size }) => size)), type).toBeGreaterThan(1);
    }
    expect(problems).toEqual([]);
  },
  600_000,
);
