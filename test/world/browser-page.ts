// Bundled and run in Chromium, and imported in Node: the two must agree.
import { buildWorld, drawMap, loadWorld, WorkerPool } from 'worldloom';
import { readBlockEdits, readVox, voxToBlocks, writeBlockEdits } from 'worldloom/io';
import * as maths from 'worldloom/math';
import { memoryFiles } from '../support/sample-files.js';
import { RICH_WORLD, SETTLED_WORLD } from './rich-world.js';

const { contentHash, Random, acos, asin, atan, atan2, cos, exp, log, pow, sin, tan } = maths;

export async function measure(threads, files) {
  const workers = threads > 1 ? new WorkerPool({ size: threads }) : 1;
  const readFile = memoryFiles();
  const hashes = {};
  const random = new Random(1);
  const inputs = Float64Array.from({ length: 5000 }, () => random.next());
  for (const [name, each] of Object.entries({ acos, asin, atan, cos, exp, log, sin, tan }))
    hashes[name] = contentHash(inputs.map((x) => each(x)));
  hashes.powers = contentHash(inputs.map((x) => pow(x, 1.7) + atan2(x, 0.3)));
  for (const format of ['glb', 'json', 'png', 'tif']) {
    hashes[format] = contentHash(
      (await buildWorld(await loadWorld(RICH_WORLD, { readFile }), { format, tileSize: 64, workers })).chunks,
    );
  }
  hashes.settled = contentHash((await buildWorld(await loadWorld(SETTLED_WORLD), { tileSize: 64, workers })).chunks);
  const blocks = await loadWorld({ bounds: [0, 0, 24, 24], nodes: { world: { type: 'voxels' } } });
  const { chunks } = await buildWorld(blocks, { format: 'vox', workers });
  hashes.vox = contentHash(chunks, voxToBlocks(readVox(await new Blob(chunks).arrayBuffer()).scene));
  const edited = blocks.output.blockWorld();
  edited.fill({ min: [1, 0, 1], max: [20, 5, 3] }, 'glass');
  const saved = writeBlockEdits(edited.edits(), blocks);
  hashes.edits = contentHash(saved, readBlockEdits(saved));
  hashes.map = contentHash((await drawMap(await loadWorld(RICH_WORLD, { readFile }), { size: 100, workers })).chunks);
  for (const [name, location] of Object.entries(files)) {
    hashes[name] = contentHash(
      (await buildWorld(await loadWorld(location), { window: [-300, -300, 300, 300], workers })).chunks,
    );
  }
  if (threads > 1) await workers.close();
  return hashes;
}

globalThis.measure = measure;
