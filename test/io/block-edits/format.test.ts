import { readFileSync } from 'node:fs';
import { crc32 } from 'node:zlib';
import { expect, test } from 'vitest';
import { readBlockEdits, writeBlockEdits } from '../../../src/io/block-edits/index.js';
import { Random } from '../../../src/math/random.js';
import { refusalOf } from '../../support/damage.js';
import { editsOf, listEdits } from './support.js';

const WORLD = { seed: '7', revisions: { noise: 1, voxels: 1 } };
const VERSION_1 = readFileSync(new URL('../../formats/version-1/dug.blockedits', import.meta.url));
const IN_VERSION_1 = [
  ...Array.from({ length: 40 }, (_, x) => [x - 20, 12, 3, 'stone']),
  [0, 0, 0, 'air'],
  [-1, -17, -33, 'glühstein'],
  [9_000_000_000, 255, -9_000_000_001, '#aa5500 glow 1'],
];

/** The file with both checksums made right again, by Node's own CRC. */
function resealed(bytes) {
  bytes.writeUInt32LE(bytes.length, 12);
  bytes.writeUInt32LE(crc32(bytes.subarray(24)), 16);
  bytes.writeUInt32LE(crc32(bytes.subarray(0, 20)), 20);
  return bytes;
}

test('the bytes are those that the manual describes', () => {
  const bytes = Buffer.from(writeBlockEdits(editsOf([[-15, 16, 1024, 'air']]), { seed: 3 }));
  const text = '{"seed":"3","revisions":{},"names":["air"],"pages":1}';
  const page = [1, 2, 128, 1, ...[0, 0], ...[0, 1], ...[253, 31, 0]];
  const header = Buffer.from('\x89WLE\r\n\x1a\n\x01'.padEnd(24, '\0'), 'latin1');
  expect(bytes).toEqual(
    resealed(Buffer.concat([header, Buffer.of(text.length), Buffer.from(text), Buffer.from(page)])),
  );
});

test.each([1, 2, 3])('edits come back exactly, and their order leaves no trace in the file, seed %i', (seed) => {
  const random = new Random(seed);
  const places = new Map();
  for (let count = 0; count < 3000; count++) {
    const reach = count % 100 ? 20 : 1e12;
    const place = [0, 1, 2].map(() => Math.floor(random.between(-reach, reach)));
    places.set(place.join(), [...place, `block ${Math.floor(300 * random.next())}`]);
  }
  const blocks = [...places.values()];
  const bytes = writeBlockEdits(editsOf(blocks), WORLD);
  expect(listEdits(readBlockEdits(bytes.buffer).edits).join()).toBe(blocks.map(String).sort().join());
  const { names, pages } = editsOf(blocks.toReversed());
  const padded = { names: [...names, 'unused'], pages: [...pages, { at: [99, 0, 0], cells: new Uint16Array(4096) }] };
  expect(Buffer.compare(writeBlockEdits(padded, { seed: 7, revisions: { voxels: 1, noise: 1 } }), bytes)).toBe(0);
  expect(bytes.length).toBeLessThan(5000 + 6 * blocks.length);
});

test('a million blocks in a box take a few kilobytes, a page of every name fits, and no edits are a file too', () => {
  const full = Array.from({ length: 256 }, (_, x) => ({ at: [x, 0, 0], cells: new Uint16Array(4096).fill(1) }));
  expect(writeBlockEdits({ names: ['air'], pages: full }, WORLD).length).toBeLessThan(2000);
  const names = Array.from({ length: 20_480 }, (_, code) => String(100_000 + code));
  const pages = [0, 1, 2, 3, 4].map((x) => ({
    at: [x, 0, 0],
    cells: new Uint16Array(4096).map((_, cell) => 4096 * x + cell + 1),
  }));
  for (const edits of [{ names, pages }, editsOf([])])
    expect(listEdits(readBlockEdits(writeBlockEdits(edits, WORLD)).edits).join()).toBe(listEdits(edits).join());
});

test('under another seed or revision it opens with every edit, and says what differs', () => {
  const { edits, warnings } = readBlockEdits(VERSION_1, { seed: 8, revisions: { noise: 1, voxels: 2, scatter: 4 } });
  expect(listEdits(edits)).toHaveLength(IN_VERSION_1.length);
  expect(warnings).toMatchObject([
    { code: 'EDITS_SEED_CHANGED', saved: '7', current: '8' },
    { code: 'EDITS_REVISION_CHANGED', type: 'voxels', saved: 1, current: 2 },
  ]);
  expect(readBlockEdits(VERSION_1, { seed: 7 }).warnings).toEqual([]);
});

test('every cut and every flipped bit is refused', () => {
  for (let at = 0; at < VERSION_1.length; at++) {
    expect(refusalOf(() => readBlockEdits(VERSION_1.subarray(0, at)))?.message).toContain('is cut short');
    for (let bit = 0; bit < 8; bit++) {
      const flipped = Buffer.from(VERSION_1);
      flipped[at] ^= 1 << bit;
      expect(refusalOf(() => readBlockEdits(flipped))?.code).toBe('INVALID_FILE');
    }
  }
});

test('a later version, a transfer as text and bytes added are each called by name', () => {
  const faults = [
    [resealed(Buffer.from(VERSION_1).fill(2, 8, 9)), 'has version 2'],
    [Buffer.from(VERSION_1.toString('latin1').replaceAll('\r\n', '\n'), 'latin1'), 'text mode'],
    [Buffer.concat([VERSION_1, Buffer.of(10)]), `should have ${VERSION_1.length}`],
    [Buffer.from('version: 1'), 'not a file of block edits'],
  ];
  for (const [bytes, message] of faults) expect(refusalOf(() => readBlockEdits(bytes))?.message).toContain(message);
});

test('edits that would not read back are not written', () => {
  const { names, pages } = editsOf([[0, 0, 0, 'air']]);
  for (const [edits, world, message] of [
    [undefined, WORLD, 'edits()'],
    [{ names: [], pages }, WORLD, 'greatest code'],
    [{ names: ['air', 'air'], pages }, WORLD, 'distinct'],
    [{ names, pages: [...pages, ...pages] }, WORLD, 'two pages'],
    [{ names, pages: [{ ...pages[0], at: [0, 0.5, 0] }] }, WORLD, 'pages[0].at[1]'],
    [{ names, pages: [{ ...pages[0], cells: new Uint16Array(8) }] }, WORLD, '4096'],
    [{ names, pages }, undefined, 'seed'],
    [{ names, pages }, { seed: 1, revisions: { voxels: 'new' } }, 'revisions'],
  ])
    expect(refusalOf(() => writeBlockEdits(edits, world))?.message).toContain(message);
});
