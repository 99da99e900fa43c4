// A file of a later version is refused as such, whatever else is new in it, and is left as it was.

import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { runBatch } from '../../src/batch/index.js';
import { exportToEngine } from '../../src/engines/index.js';
import { diskFolder, loadWorld, memoryFolder } from '../../src/index.js';
import { buildTileset } from '../../src/tileset/index.js';
import { namedFile } from '../../src/workers/tileset/named-file.js';
import { run } from '../support/cli.js';
import { rejection } from '../support/files.js';
import { ROOT, testWith } from '../support/needs.js';
import { copier, fixture, textOf, tiledFiles } from './support.js';

const copy = copier();
const later = (text) =>
  text
    .replace(/^version: 1$/m, 'version: 2\nnovelty: 1')
    .replace(/"version": ?1|(?="size": \[3,2)/, (found) => `"version": 2, "novelty": 1${found ? '' : ','}`);
const open = (at) => loadWorld(at('world.yaml'));
const village = { ground: { type: 'terrain' }, it: { type: 'village', land: 'ground', recipe: 'hamlet.recipe.json' } };

test.each([
  ['world.yaml', open],
  ['world.json', (at) => loadWorld(at('world.json'))],
  ['yard.yaml', open],
  ['props.assets.yaml', open],
  ['author.edits.yaml', open],
  ['player.edits', (at) => loadWorld(at('world.yaml'), { edits: at('player.edits') })],
  ['hamlet.recipe.json', (at) => loadWorld({ nodes: village }, { base: at('world.yaml') })],
  ['grid.json', (at) => loadWorld({ nodes: { it: { type: 'wfc', sample: 'grid.json' } } }, { base: at('world.yaml') })],
  ['report.jsonl', (at) => runBatch(at('world.yaml'), { seeds: [1], report: at('report.jsonl'), workers: 1 })],
  [
    'export/manifest.json',
    async (at) => exportToEngine(await open(at), diskFolder(at('export')), { target: 'unreal' }),
  ],
])('%s', async (name, use) => {
  const at = copy(name, later);
  const { code, message } = await rejection(use(at));
  expect([code, message]).toEqual(['UNSUPPORTED', expect.stringMatching(/version 2, .* version 1\. Upgrade/)]);
  expect(message).toContain(name.replace('export/', ''));
  expect(readFileSync(at(name), 'utf8')).toBe(later(textOf(name)));
});

test('a tiled world', async () => {
  const files = tiledFiles();
  const { name, bytes } = namedFile('.worldloom/records', 'json', Buffer.from('{"version":2,"records":"elsewhere"}'));
  const before = new Map(files.set(name, bytes));
  const error = await rejection(buildTileset(await loadWorld(fixture('world.yaml')), memoryFolder(files)));
  expect([error.code, error.message, files]).toEqual(['UNSUPPORTED', expect.stringContaining('version 2'), before]);
});

testWith('python')("the file of edits that Unreal's script adds to", async () => {
  const script = 'import sys, worldloom_edits; print(len(worldloom_edits.read_edits(sys.argv[1])["edits"]))';
  const cwd = join(ROOT, 'src/engines/scripts/unreal');
  const count = (file) => run('python3', ['-B', '-c', script, file], { cwd });
  expect((await count(fixture('from-unreal.json'))).stdout.trim()).toBe('3');
  expect((await count(copy('from-unreal.json', later)('from-unreal.json'))).stderr).toMatch(/version 2, .* Upgrade/);
});
