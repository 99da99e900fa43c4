import { expect, test } from 'vitest';
import { blocksToVox, readVox, voxToBlocks, writeVox } from '../../../src/io/vox/index.js';
import { Random } from '../../../src/math/random.js';
import { refusalOf, watchArrays } from '../../support/damage.js';
import { chunk, group, model, randomScene, shape, transform, voxFile } from './support.js';

const open = (bytes) => voxToBlocks(readVox(bytes).scene);
const DOT = model([1, 1, 1], [[0, 0, 0, 1]]);

test('a file cut off at any byte is refused as such', () => {
  const bytes = randomScene(new Random(1));
  for (let length = 0; length < bytes.length; length++) {
    const error = refusalOf(() => readVox(bytes.subarray(0, length)));
    expect(`${error?.code} ${error?.message}`, `${length} bytes`).toMatch(/^INVALID_FILE .*cut short/);
  }
});

const doubling = Array.from({ length: 40 }, (_, id) => group(id, [id + 1, id + 1]));
const chain = Array.from({ length: 2000 }, (_, id) => transform(id, id + 1));
const apart = (_t) => [DOT, group(0, [1, 2]), transform(1, 2, { _t }), shape(2, 0)];
const stacked = [model([9, 9, 9], Array(20_000).fill([0, 0, 0, 1])), group(0, Array(18_000).fill(1)), shape(1, 0)];

test.each([
  ['another format', Buffer.from('solid cube'), 'not a MagicaVoxel file'],
  ['a Git LFS pointer', Buffer.from('version https://git-lfs.github.com/spec/v1'), 'git lfs pull'],
  ['a promise', Promise.resolve(), 'found a promise'],
  ['nothing in it', voxFile(), 'no model'],
  ['a count of billions', voxFile(DOT[0], chunk('XYZI', [-1])), 'counts 4,294,967,295 voxels'],
  ['a size of billions', voxFile(chunk('SIZE', [2e9, 1, 1]), DOT[1]), 'the size 2000000000 by 1 by 1'],
  ['a voxel outside its model', voxFile(model([2, 2, 2], [[0, 2, 0, 1]])), 'a voxel at [0, 2, 0]'],
  ['voxels with no size', voxFile(DOT[1]), 'no SIZE'],
  ['a size with no voxels', voxFile(DOT, DOT[0]), 'not followed by voxels'],
  ['a short palette', voxFile(DOT, chunk('RGBA', [1, 2])), 'RGBA chunk at byte 64 ends too soon'],
  ['a loop', voxFile(DOT, transform(0, 1), group(1, [0])), 'node 0 of its scene holds itself'],
  ['a missing node', voxFile(DOT, transform(0, 7)), 'node 7, which it lacks'],
  ['a missing model', voxFile(DOT, transform(0, 1), shape(1, 3)), 'model 3, and it has 1'],
  ['no rotation', voxFile(DOT, transform(0, 1, { _r: 5 }), shape(1, 0)), 'rotation 5'],
  ['a move that is no number', voxFile(...apart('1 x 3')), '_t as "1 x 3"'],
  ['a move of billions', voxFile(...apart('0 2000000000 0')), 'from the origin'],
  ['a box of billions', voxFile(...apart('2000 2000 2000')), 'cells (2001 by 2001 by 2001)'],
  ['groups that double forty times', voxFile(DOT, ...doubling, shape(40, 0)), 'counting each use'],
  ['a deep chain', voxFile(DOT, chain, shape(2000, 0)), 'nested more than'],
  ['one model stacked on itself', voxFile(...stacked), '360,000,000 voxels'],
])('%s is refused by name, before memory is taken', (_, bytes, message) => {
  expect(watchArrays(() => expect(refusalOf(() => open(bytes))?.message).toContain(message))).toBeLessThan(100_000);
});

test('a scene or a volume that no file can hold is refused', () => {
  const { scene } = readVox(voxFile(DOT));
  const placed = (change) => ({ ...scene, placements: [{ ...scene.placements[0], ...change }] });
  const volume = { origin: [0, 0, 0], size: [1, 1, 2], cells: Uint8Array.of(1, 0), blocks: [{ name: 'a' }] };
  for (const [write, message] of [
    [() => writeVox({ scene }), 'readVox(bytes).scene'],
    [() => writeVox(placed({ model: 1 })), 'placements[0].model'],
    [() => writeVox(placed({ position: [0.5, 0, 0] })), 'placements[0].position[0]'],
    [() => writeVox(placed({ rotation: [1, 0, 0, 1, 0, 0, 0, 0, 1] })), 'placements[0].rotation'],
    [() => writeVox({ ...scene, palette: [{ color: 'red' }] }), 'palette[0].color'],
    [() => writeVox({ ...scene, palette: [] }), 'A colour of models[0]'],
    [() => blocksToVox({ ...volume, size: [2, 2, 2] }), 'give 8'],
    [() => blocksToVox({ ...volume, blocks: Array(256).fill({ name: 'a' }) }), 'from 0 to 255'],
  ])
    expect(refusalOf(write)?.message).toContain(message);
});
