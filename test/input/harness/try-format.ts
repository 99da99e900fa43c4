import { mkdirSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Random } from '../../../src/math/random.js';
import { ROOT } from '../../support/needs.js';
import { HANG_SECONDS, IS_SWEEP, PROMISE, SEEDS, SHARE_OF_ROUNDS } from './effort.js';
import { faultOf } from './judge.js';
import { mutateBytes } from './mutate.js';

const KEPT = join(ROOT, 'out/input-faults');

/**
 * Gives a reader damaged copies of one valid input.
 *
 * | `format` has | |
 * |---|---|
 * | `reader`, `input` | The name of an export of the sandbox's module, and what it is given beside `bytes` |
 * | `bytes` | The valid input |
 * | `mutations` | Beside `mutateBytes` and cuts |
 * | `rounds` | Of each mutation, for one seed |
 * | `cutsShow` | The length below which a cut can be known. Default: every cut can |
 * | `summed` | Whether a checksum covers all of it |
 * | `most` | The `bytes` that a valid input may take, if that is more than a refusal may |
 */
export async function tryFormat(sandbox, name, format) {
  const { reader, input, mutations = [], rounds = 12, cutsShow = Infinity, summed = false, most } = format;
  const bytes = Buffer.from(format.bytes);
  const caseOf = (label, changed, shows) => ({
    label,
    shows,
    reader,
    input: { ...input, bytes: Buffer.from(changed) },
  });
  const cases = [caseOf('whole', bytes, false)];
  for (const seed of SEEDS) {
    for (let round = 0; round < rounds * SHARE_OF_ROUNDS; round++) {
      const random = new Random(seed, `${name} ${round}`);
      const length =
        round % 3 ? random.integer(0, bytes.length - 1) : Math.max(0, bytes.length - random.integer(1, 16));
      cases.push(caseOf(`${seed}.${round}.cut`, bytes.subarray(0, length), length < cutsShow));
      for (const [at, mutate] of [mutateBytes, ...mutations].entries())
        cases.push(caseOf(`${seed}.${round}.${at}`, mutate(bytes, random), summed && at === 0));
    }
  }

  const outcomes = await sandbox.run(cases, { seconds: HANG_SECONDS, bytes: PROMISE.bytes, ...most });
  const [whole] = outcomes;
  if (whole.end !== 'read') return { faults: [`The valid input is not read: ${whole.message}`] };
  const faults = cases.flatMap(({ label, shows, input }, at) => {
    const fault = faultOf(outcomes[at], PROMISE, shows ? whole : undefined);
    if (!fault || !IS_SWEEP) return fault ? `${label}: ${fault}` : [];
    const file = join(KEPT, `${name.replace(/\W+/g, '-')}.${label}`);
    mkdirSync(KEPT, { recursive: true });
    writeFileSync(file, input.bytes);
    return `${file}: ${fault}`;
  });
  const count = (end) => outcomes.filter((outcome) => outcome.end === end).length;
  const seconds = outcomes.reduce((sum, outcome) => sum + (outcome.seconds ?? HANG_SECONDS), 0);
  if (IS_SWEEP) {
    const tally = `${count('read')} read, ${count('refused')} refused, ${faults.length} faults, ${seconds.toFixed(1)} s`;
    process.stderr.write([`${name}: ${tally}`, ...faults, ''].join('\n'));
  }
  return { faults, outcomes };
}
