import { afterAll, test } from 'vitest';
import { jsonSchemaOf } from '../../src/graph/json-schema.js';
import { Random } from '../../src/math/random.js';
import { createRegistry } from '../../src/nodes/registry.js';
import { CASES } from '../nodes/conformance-cases.js';
import { SAMPLE_FILES } from '../support/sample-files.js';
import { IS_SWEEP, PROMISE, SEEDS, TIMEOUT } from './harness/effort.js';
import { extremesOf } from './harness/extremes.js';
import { expectNone, faultOf } from './harness/judge.js';
import { Sandbox } from './harness/sandbox.js';

/** Each seed takes one share of the cases, so that as many seeds in a row take them all. */
const SHARES = IS_SWEEP ? 20 : 120;
/** What is within the limits may be much work. */
const MOST = { seconds: 60, bytes: 1.5e9 };

const sandbox = new Sandbox(new URL('readers/index.mjs', import.meta.url));
afterAll(() => sandbox.close());

function casesOf({ type, schema }) {
  return Object.entries(jsonSchemaOf(schema()).properties ?? {}).flatMap(([key, parameter]) => {
    const base = CASES[type].find(({ nodes }) => key in nodes.it) ?? CASES[type][0];
    return Array.from(new Map(extremesOf(parameter, base.nodes.it[key])), ([label, value]) => {
      const world = { ...base, nodes: { ...base.nodes, it: { ...base.nodes.it, [key]: value } } };
      return { label: `${type}.${key}${label}`, reader: 'node', input: { world, files: SAMPLE_FILES } };
    });
  });
}

const isChosen = ({ label }) => SEEDS.some((seed) => seed % SHARES === new Random(0, label).integer(0, SHARES - 1));

const CHOSEN = [...createRegistry().values()]
  .map((definition) => ({ type: definition.type, cases: casesOf(definition).filter(isChosen) }))
  .filter(({ cases }) => cases.length > 0);

test.each(CHOSEN)(
  'a node at its extremes is built or refused at once: $type',
  async ({ type, cases }) => {
    const outcomes = await sandbox.run(cases, MOST);
    const faults = cases.flatMap(({ label }, at) => {
      const fault = faultOf(outcomes[at], PROMISE);
      return fault ? `${label}: ${fault}` : [];
    });
    const built = outcomes.filter(({ end }) => end === 'read').length;
    const seconds = outcomes.reduce((sum, outcome) => sum + (outcome.seconds ?? MOST.seconds), 0);
    if (IS_SWEEP)
      process.stderr.write(
        [`${type}: ${built} of ${cases.length} built, ${seconds.toFixed(1)} s`, ...faults, ''].join('\n'),
      );
    expectNone(faults);
  },
  TIMEOUT,
);
