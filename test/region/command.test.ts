import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { generateScatterRegion } from '../../src/region/index.js';
import { FileBuilder, png } from '../io/gltf/fixtures.js';
import { PROGRAM, worldloomIn } from '../support/cli.js';
import { scratchFolder } from '../support/files.js';
import { readThings } from '../support/glb.js';
import { FILES, HILLS, inMemory, requestFor } from './support.js';

const folder = scratchFolder();
const worldloom = worldloomIn(folder);
const request = requestFor('farm', { size_m: 40 });
const { bounds: _, ...endless } = HILLS;
for (const [name, data] of Object.entries({
  ...FILES,
  'farm.json': request,
  'tiny.json': { ...request, size_m: 5 },
  'wrong.json': { ...request, region_type: 'village' },
  'torn.json': '{ "center"',
  'endless.json': endless,
})) {
  mkdirSync(dirname(join(folder, name)), { recursive: true });
  writeFileSync(join(folder, name), typeof data === 'string' ? data : JSON.stringify(data));
}
const region = (...args) => worldloom('region', ...args, '--content', 'Content');

describe('worldloom region', () => {
  test("prints the library's result for standard input, and writes the generated meshes to a folder", async () => {
    const args = [PROGRAM, 'region', '-', '--content', 'Content', '-o', 'my meshes/'];
    const input = Buffer.from(`\ufeff${JSON.stringify(request)}`, 'utf16le');
    const { status, stdout, stderr } = spawnSync(process.execPath, args, { cwd: folder, input, encoding: 'utf8' });
    const result = JSON.parse(stdout);
    expect([status, stderr, result]).toEqual([0, '', await generateScatterRegion(request, inMemory())]);
    const roads = result.instances.filter(({ slot }) => slot === 'road').map(({ mesh }) => mesh);
    expect([roads.length > 0, readdirSync(join(folder, 'my meshes')).sort()]).toEqual([true, roads.sort()]);
  });

  test('writes the textures of a .usda beside it', async () => {
    const file = new FileBuilder();
    const baseColorTexture = { index: file.texture(png(200)) };
    file.mesh(file.solid({ material: file.push('materials', { pbrMetallicRoughness: { baseColorTexture } }) }));
    writeFileSync(join(folder, 'crate.glb'), file.glb());
    const crates = { type: 'scatter', land: 'ground', spacing: 10, assets: [{ file: 'crate.glb' }] };
    writeFileSync(join(folder, 'crates.json'), JSON.stringify({ nodes: { ground: { type: 'terrain' }, crates } }));
    expect((await region('farm.json', '--world', 'crates.json', '-o', 'usd/farm.usda')).status).toBe(0);
    const [, texture] = /@(?:\.\/)?(texture-\w+\.png)@/.exec(readFileSync(join(folder, 'usd/farm.usda'), 'utf8'));
    expect(readdirSync(join(folder, 'usd')).sort()).toEqual(['farm.usda', texture]);
  });

  test('writes the region with its land, and only its surroundings of an endless world', async () => {
    const { status, json } = await region('farm.json', '--world', 'endless.json', '-o', 'farm.glb', '--json');
    expect([status, json().ok, json().warnings]).toEqual([0, true, []]);
    const things = await readThings(readFileSync(join(folder, 'farm.glb')));
    expect(things.map(({ id }) => id)).toEqual(expect.arrayContaining(json().instances.map(({ id }) => id)));
    const ground = things.filter(({ role }) => role === 'ground').flatMap((tile) => tile.vertices());
    expect(Math.max(...ground.map(([x]) => Math.abs(x)))).toSatisfy((reach) => reach > 20 && reach < 50);
  });

  test.each([
    [['torn.json'], 2, { success: false, error: 'Invalid JSON params' }],
    [['wrong.json'], 2, expect.objectContaining({ errors: [expect.objectContaining({ code: 'ASSET_NOT_FOUND' })] })],
    [
      ['tiny.json', '--strict'],
      1,
      expect.objectContaining({ success: false, warnings: [expect.stringContaining('clamped')] }),
    ],
  ])('%j exits with %i and writes nothing', async (args, expected, result) => {
    const { status, stderr, json } = await region(...args, '-o', 'never.glb');
    expect([status, json(), existsSync(join(folder, 'never.glb'))]).toEqual([expected, result, false]);
    expect(stderr).toMatch(/^error: (torn.json .* at line 1|.* for a farm|--strict)/m);
  });

  test('never writes over one of its inputs', async () => {
    const { status, json } = await region('farm.json', '-o', 'Content/Recipes/DA_farm.json');
    expect([status, json().errors[0].message]).toEqual([1, expect.stringContaining('would be lost')]);
    expect(readFileSync(join(folder, 'Content/Recipes/DA_farm.json'), 'utf8')).toBe(
      FILES['Content/Recipes/DA_farm.json'],
    );
  });
});
