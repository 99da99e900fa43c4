import { afterAll, expect, test } from 'vitest';
import { Sandbox } from './harness/sandbox.js';
import { tryFormat } from './harness/try-format.js';

const sandbox = new Sandbox(new URL('readers/faulty.mjs', import.meta.url));
afterAll(() => sandbox.close());

const COUNTED = Uint8Array.of(8, 0, 0, 0, 1, 2, 3, 4, 5, 6, 7, 8);
const faultsOf = async (reader, most = {}) =>
  (await tryFormat(sandbox, 'counted', { reader, bytes: COUNTED, rounds: 1, mutations: [hugeCount], most })).faults;
const hugeCount = (bytes) => Buffer.from(bytes).fill(0x30, 0, 4);

test('a sound reader has no fault', async () => expect(await faultsOf('sound')).toEqual([]));

test.each([
  ['loops for ever', 'looping', /hang: [\s\S]*faulty\.mjs/, { seconds: 0.1 }],
  ['never answers', 'waiting', /hang: Its promise/],
  ['throws something else', 'throwing', /crash: RangeError/],
  ['lets a node crash', 'wrapping', /crash: TypeError/],
  ['believes a count, and hides it', 'believing', /memory: It took 808464432 bytes/],
  ['fills the heap', 'hoarding', /memory: /, { bytes: 40e6 }],
  ['takes a cut file for whole', 'lenient', /cut: silent/],
  ['gives an unsound result', 'unsound', /unsound: /],
  ['says nothing useful', 'mumbling', /an unclear message/],
])('the harness finds a reader that %s', async (_, reader, fault, most) => {
  expect((await faultsOf(reader, most)).join('\n')).toMatch(fault);
});
