import { afterAll, describe, expect, onTestFinished, test } from 'vitest';
import { defineNode, param, WorkerPool } from 'worldloom';
import { checkConformance } from 'worldloom/conformance';
import * as builtIn from 'worldloom/nodes';
import { testWith } from '../support/needs.js';
import { fromRoot, openPage } from '../three/filters/open-page.js';
import { CASES } from './conformance-cases.js';
import { conform } from './conformance-page.js';

const workers = new WorkerPool({ size: 4 });
afterAll(() => workers.close());

const TYPES = Object.values(builtIn).map((definition) => definition.type);
const known = new Map();

/** They take long, and two tests judge them. */
function resultsOf(type) {
  if (!known.has(type)) known.set(type, conform(type, workers));
  return known.get(type);
}

describe.each(TYPES)('%s', (type) => {
  test('keeps the promises', async () => {
    expect(CASES[type], 'every node type needs a case in conformance-cases.ts').toBeDefined();
    for (const document of CASES[type]) expect(document.nodes.it.type).toBe(type);
    for (const { faults, readings } of await resultsOf(type)) {
      expect(faults).toEqual([]);
      expect(readings).toBeGreaterThan(1);
    }
  });
});

testWith('chromium', 'time')(
  'Engines disagree: in Chromium every node keeps the promises, with the hashes that it has in Node',
  async () => {
    const script = `import { conform } from ${fromRoot('test/nodes/conformance-page.ts')}; globalThis.conform = conform;`;
    const { page, problems } = await openPage(script, onTestFinished);
    for (const type of Object.keys(CASES)) {
      const there = await page.evaluate((name) => globalThis.conform(name), type);
      expect(there, type).toEqual((await resultsOf(type)).map((result) => ({ ...result, faults: [] })));
    }
    expect(problems).toEqual([]);
  },
  600_000,
);

describe('the suite finds a node that', () => {
  const faultsOf = async (evaluate, output = 'field') => {
    const params = () => ({ input: param.input([output], 'In.'), by: param.number({ help: 'By.' }) });
    const bad = defineNode({ type: 'bad', revision: 1, family: 'Test', help: 'Bad.', output, params, evaluate });
    const source = output === 'field' ? { type: 'noise', wavelength: 50 } : { type: 'grid-points', size: 40 };
    const steady = output === 'field' ? source : { type: 'filter-density', points: 'grid', density: 1 };
    const nodes = {
      ...(output === 'points' && { grid: source }),
      source: steady,
      it: { type: 'bad', input: 'source', by: 2 },
    };
    return (await checkConformance({ nodes }, { node: 'it', nodes: [bad] })).faults.join('\n');
  };
  const mapping =
    (map) =>
    ({ input }, context) =>
      context.field((samples) => input.sample(samples).map(map));

  test('is sound to have no fault', async () => {
    expect(await faultsOf(mapping((value) => value * 2))).toBe('');
  });

  test('scales each tile by its own range', async () => {
    expect(await faultsOf(mapping((value, _, all) => value - all[0]))).toContain('Tiles differ from the whole');
  });

  test('uses the maths of the engine', async () => {
    expect(await faultsOf(mapping((value) => Math.sin(value)))).toContain('Math.sin');
    expect(Math.sin(0)).toBe(0);
  });

  test('gives NaN', async () => {
    expect(await faultsOf(mapping((value) => Math.sqrt(value)))).toContain('Not a finite number');
  });

  test('leaves a parameter out of its key', async () => {
    const faults = await faultsOf(({ input, by }, context) => ({
      ...context.field((samples) => input.sample(samples).map((value) => value * context.cached('factor', () => by))),
      key: input.key,
    }));
    expect(faults).toContain('a warm cache differs from a cold one');
    expect(faults).toContain('changes the result but not its key');
  });

  test('writes into its input', async () => {
    const inBox = (input) => (box) => {
      input.inBox([0, 0, 64, 64]).y.fill(5);
      return input.inBox(box);
    };
    expect(await faultsOf(({ input }) => ({ ...input, inBox: inBox(input) }), 'points')).toContain(
      'It changes its input "source"',
    );
  });
});
