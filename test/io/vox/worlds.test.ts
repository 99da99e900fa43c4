import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { encode } from 'fast-png';
import { expect, test } from 'vitest';
import { buildWorld, loadWorld, saveBlockEdits } from 'worldloom';
import { blocksToVox, readVox, voxToBlocks, writeBlockEdits } from 'worldloom/io';
import { Random } from 'worldloom/math';
import { worldloomIn } from '../../support/cli.js';
import { rejection, scratchFolder } from '../../support/files.js';
import { joined, readThings, withRole } from '../../support/glb.js';
import { memoryFiles } from '../../support/sample-files.js';
import { editsOf } from '../block-edits/support.js';
import { cellsByThree, cellsOf, listed, model, randomScene, voxFile } from './support.js';

const folder = scratchFolder();
const worldloom = worldloomIn(folder);
const document = (params, more = {}) => ({ seed: 4, nodes: { world: { type: 'voxels', ...params } }, ...more });
const FLAT = { height: 0, trees: [], plants: [], caves: false };

test.each([
  [{ seaLevel: 0 }, [-150, 7, 150, 17]],
  [{ voxelSize: 0.5, chunkSize: 16 }, [2e7 - 10.1, -2e7, 2e7 + 9.9, -2e7 + 20]],
])('a window of %j is written block for block', async (params, window) => {
  const world = await loadWorld(document(params));
  const { chunks, vox, warnings } = await buildWorld(world, { format: 'vox', window });
  const { origin, size, voxelSize } = vox;
  const blocks = world.output.blockWorld();
  const corner = [Math.round(window[0] / voxelSize), origin[1], window[1] / voxelSize];
  expect([size[0], size[2], warnings]).toEqual(
    [0, 1].map((axis) => Math.round((window[axis + 2] - window[axis]) / voxelSize)).concat([[]]),
  );

  const { scene } = readVox(joined(chunks));
  expect(scene.models).toHaveLength(Math.ceil(size[0] / 256));
  // Sixteen layers more, to see that nothing was cut off the top.
  const truth = blocks.read(corner, [size[0], size[1] + 16, size[2]]);
  const cubes = truth.cells.map((code) => (truth.blocks[code - 1]?.model ? 0 : code));
  const expected = cellsOf({ ...truth, cells: cubes, blocks: scene.palette });
  expect([expected.size, new Set(expected.values()).size > 4]).toEqual([vox.voxels, true]);
  expect(listed(cellsOf(voxToBlocks(scene), origin)) === listed(expected)).toBe(true);
  expect(scene.palette[truth.blocks.findIndex(({ name }) => name === 'water')].opacity).toBe(0.7);
});

test("a block's colour is its tint times the mean of what is opaque in its texture", () => {
  const png = encode({ width: 3, height: 1, data: Uint8Array.of(255, 255, 0, 255, 0, 255, 0, 255, 0, 0, 255, 0) });
  const blocks = [
    { name: 'a', color: '#ff80ff', texture: { mimeType: 'image/png', bytes: png } },
    { name: 'b', color: '#010203', texture: { mimeType: 'image/jpeg', bytes: Uint8Array.of(1) } },
  ];
  const { palette } = blocksToVox({ origin: [0, 0, 0], size: [1, 1, 1], cells: Uint8Array.of(1), blocks });
  expect(palette).toEqual([{ color: '#bc8000' }, { color: '#010203' }]);
});

test('what is no block world, or too much of one, is refused', async () => {
  const land = await loadWorld({ nodes: { ground: { type: 'terrain' } } });
  expect((await rejection(buildWorld(land, { format: 'vox' }))).code).toBe('WRONG_INPUT');
  const world = await loadWorld(document({ ...FLAT, fills: [{ block: 'stone', from: [0, 90_000, 0] }] }));
  for (const [reach, message] of [
    [2000, 'columns of blocks'],
    [50, 'cells (100 by 900'],
  ]) {
    const error = await rejection(buildWorld(world, { format: 'vox', window: [-reach, -reach, reach, reach] }));
    expect([error.code, error.message]).toEqual(['LIMIT_EXCEEDED', expect.stringContaining(message)]);
  }
});

test('a stamp holds the voxels of its file where three.js draws them, in their colours', async () => {
  const bytes = randomScene(new Random(3));
  const readFile = memoryFiles({ 'thing.vox': bytes });
  const world = await loadWorld(document({ ...FLAT, stamps: [{ file: 'thing.vox', at: [5, 100, -9] }] }), { readFile });
  const { origin, size } = voxToBlocks(readVox(bytes).scene);
  const stamped = world.output.blockWorld().read([5 - (size[0] >> 1), 100, -9 - (size[2] >> 1)], size);
  expect(listed(cellsOf({ ...stamped, origin }))).toBe(listed(cellsByThree(bytes)));
});

test('stamps with more colours than a world can hold lose no voxel, and it says so', async () => {
  const row = Array.from({ length: 255 }, (_, x) => [x, 0, 0, x + 1]);
  const readFile = memoryFiles({
    'all.vox': voxFile(model([255, 1, 1], row)),
    'none.vox': voxFile(model([1, 1, 1], [])),
  });
  const stamped = (file) => loadWorld(document({ ...FLAT, stamps: [{ file, at: [0, 9, 0] }] }), { readFile });
  const { chunks, warnings } = await buildWorld(await stamped('all.vox'), { format: 'vox', window: [-130, 0, 130, 1] });
  expect(warnings).toMatchObject([{ code: 'BLOCKS_MERGED' }]);
  const { cells, size } = voxToBlocks(readVox(joined(chunks)).scene);
  expect(cells.subarray(-size[0]).filter(Boolean)).toHaveLength(255);
  expect((await rejection(stamped('none.vox'))).message).toContain('No voxel of it shows');
});

test('saved edits show in a build, on workers too; under another seed they warn; cut off, they stop it', async () => {
  const path = join(folder, 'home.blockedits');
  const bounds = [-20, -20, 20, 20];
  const world = await loadWorld(document(FLAT, { bounds }));
  const blocks = world.output.blockWorld();
  blocks.fill({ min: [-2, 0, -2], max: [2, 30, 2] }, 'masonry');
  blocks.set([9, -1, 9], 'air');
  saveBlockEdits(path, blocks.edits(), world);
  writeFileSync(join(folder, 'w.json'), JSON.stringify(document({ ...FLAT, edits: 'home.blockedits' }, { bounds })));

  const [before, after, reseeded] = await Promise.all([
    buildWorld(world, { format: 'vox' }),
    worldloom('build', 'w.json', '-o', 'w.vox', '--workers', '2', '--json', '--strict'),
    worldloom('build', 'w.json', '-o', 'w.glb', '--seed', '5', '--json'),
  ]);
  expect(after.json()).toMatchObject({ ok: true, voxels: before.vox.voxels + 4 * 30 * 4 - 1 });
  const here = await buildWorld(await loadWorld(join(folder, 'w.json')), { format: 'vox' });
  expect(joined(here.chunks).equals(readFileSync(join(folder, 'w.vox')))).toBe(true);
  expect(reseeded.json().warnings).toMatchObject([{ code: 'EDITS_SEED_CHANGED', path: 'nodes.world.edits' }]);
  const ground = withRole(await readThings(readFileSync(join(folder, 'w.glb'))), 'ground');
  expect(Math.max(...ground.flatMap((tile) => tile.vertices().map(([, y]) => y)))).toBe(30);

  const cut = readFileSync(path).subarray(0, -3);
  writeFileSync(path, cut);
  const { status, stderr } = await worldloom('build', 'w.json', '-o', 'w.glb');
  expect([status, readFileSync(path).equals(cut)]).toEqual([2, true]);
  expect(stderr).toMatch(/home\.blockedits: This file of block edits is cut short/);
});

test('edits from another revision, or of a block that is gone, are all kept and saved again', async () => {
  const edits = editsOf([
    [1, 50, 1, 'gold'],
    [2, 50, 2, 'mithril'],
  ]);
  const readFile = memoryFiles({ old: writeBlockEdits(edits, { seed: 4, revisions: { voxels: 0 } }) });
  const world = await loadWorld(document({ edits: 'old' }), { readFile });
  expect(world.warnings.map(({ code }) => code)).toEqual(['EDITS_REVISION_CHANGED', 'UNKNOWN_BLOCKS']);
  const blocks = world.output.blockWorld();
  expect(blocks.get([1, 50, 1])).toBe('gold');
  expect(writeBlockEdits(blocks.edits(), world)).toEqual(writeBlockEdits(edits, world));
});
