// Each stored format of version 1 opens, and means what it did. The expected values are worked out from the files' text.

import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { runBatch } from '../../src/batch/index.js';
import { checkRequirements } from '../../src/check/index.js';
import { exportToEngine } from '../../src/engines/index.js';
import { diskFolder, loadWorld, memoryFolder, writeEdits } from '../../src/index.js';
import { readBlockEdits, readGrid } from '../../src/io/index.js';
import { readRecipe } from '../../src/io/recipe/read-recipe.js';
import { generateScatterRegion } from '../../src/region/index.js';
import { buildTileset } from '../../src/tileset/index.js';
import { TileStore } from '../../src/tileset/tile-store.js';
import { BlockWorld } from '../../src/voxel/index.js';
import { copier, fixture, textOf, tiledFiles, VERSION_1 } from './support.js';

const copy = copier();
const near = (...numbers) => numbers.map((number) => expect.closeTo(number, 6));
const thingsOf = (world) => Object.fromEntries(world.things(world.bounds).map((thing) => [thing.id, thing]));
const linesOf = (text) => text.trim().split('\n').map(JSON.parse);

test('every file is opened by a test', () => {
  const users = [
    import.meta.filename,
    fixture('world.yaml'),
    fixture('../support.ts'),
    fixture('../../studio/document.test.ts'),
  ];
  const opened = users.map((file) => readFileSync(file, 'utf8')).join();
  expect(readdirSync(VERSION_1).filter((name) => !opened.includes(name))).toEqual([]);
});

describe.each(['world.yaml', 'world.json'])('%s, with its assets, its import and its edits', (name) => {
  test('places what it says', async () => {
    const world = await loadWorld(fixture(name));
    expect([world.seed, world.bounds, world.warnings, world.lostEdits()]).toEqual([
      'amber',
      [-32, -32, 32, 32],
      [],
      [],
    ]);
    // The draws are those of this seed in every release.
    const attributes = { rank: 984, weight: 2.0052072131074965, wood: 'elm', mood: 'calm', price: '$gold' };
    const crate = { role: 'prop', node: 'stores', tags: ['one', 'two', 'wooden'], attributes };
    const asset = { extent: { min: [-0.5, 0, -1.5], max: [0.5, 2, 1.5] } };
    const things = {
      'crates/0,0/0': { ...crate, asset, position: [2, 5, 3], rotation: near(0, -1, 0, 0) },
      'crates/10,0/0': { ...crate, position: [10.5, 5, 0.5], rotation: near(0, Math.SQRT1_2, 0, Math.SQRT1_2) },
      'crates/sockets/lid/0,0/0': { role: 'marker', parent: 'crates/0,0/0', position: [2, 7, 3] },
      'crates/sockets/lid/10,0/0': { role: 'marker', position: [10.5, 7, 0.5] },
      'yard/post/10,10/0': { role: 'marker', tags: ['corner'], position: [10.5, 5, 10.5] },
      'cask/0,0/0': {
        asset: { name: 'barrel', extent: { max: [0.5, 1.25, 0.5] } },
        position: [-8, 5, -4],
        scale: [2, 2, 2],
        tags: ['full'],
        attributes: { litres: 200 },
      },
    };
    expect(thingsOf(world)).toMatchObject(things);
    expect(Object.keys(thingsOf(world)).sort()).toEqual(Object.keys(things).sort());
    expect((await checkRequirements(world)).unmet).toMatchObject([{ code: 'TOO_FEW', path: 'require[2]', found: 0 }]);
  });

  test('takes a file of parameters, and gives its port to a document that imports it', async () => {
    const world = await loadWorld(fixture(name), { paramFiles: [fixture('level.params.yaml')] });
    expect(world.thing('crates/10,0/0')).toMatchObject({
      position: [10.5, 12, 0.5],
      tags: ['three', 'wooden'],
      attributes: { mood: 'wild' },
    });
    const nodes = {
      inner: { type: 'document', file: name },
      spot: { type: 'points', at: [{ from: 'inner.corners', nth: 3, offset: [0, -6] }] },
      flag: { type: 'place', land: 'inner', points: 'spot' },
    };
    const outer = await loadWorld({ nodes }, { base: fixture('outer.yaml') });
    expect(outer.find([-32, -32, 32, 32], { node: 'flag' })).toMatchObject([{ position: [20.5, 5, -5.5] }]);
  });
});

test("a player's saved game", async () => {
  const nodes = {
    ground: { type: 'terrain' },
    crate: { type: 'box' },
    spots: { type: 'points', at: [0, 10, 20, 30].map((x) => [x + 0.5, 0.5]) },
    posts: { type: 'place', land: 'ground', points: 'spots', assets: ['crate'] },
  };
  const world = await loadWorld({ seed: 3, bounds: [-40, -40, 40, 40], nodes }, { edits: fixture('player.edits') });
  expect(world.things(world.bounds).sort((a, b) => a.position[0] - b.position[0])).toMatchObject([
    { id: 'beacon/0,0/0', role: 'marker', position: [-5, 12, 8], rotation: [0, 1, 0, 0], tags: ['goal'] },
    { id: 'posts/10,0/0', position: [14, 0, -3], scale: [2, 2, 2], rotation: near(0, Math.SQRT1_2, 0, Math.SQRT1_2) },
    { id: 'posts/20,0/0', asset: { name: 'boulder-1' }, tags: ['marked'], attributes: { hp: 3, owner: 'Zoë' } },
    { id: 'posts/30,0/0', asset: { name: 'boulder-2' }, position: [31, 0, 2], scale: [1, 2, 1] },
  ]);
  expect(world.lostEdits()).toEqual([]);
  expect(JSON.parse(writeEdits(world)).edits).toEqual(JSON.parse(textOf('player.edits')).edits);
});

test("the edits that Unreal's script writes", async () => {
  const world = await loadWorld(fixture('world.yaml'), { edits: fixture('from-unreal.json') });
  expect([world.lostEdits(), world.thing('crates/0,0/0')]).toEqual([[], undefined]);
  expect(thingsOf(world)).toMatchObject({
    'crates/10,0/0': { position: [12.5, 5, -2.5], rotation: near(0, 0, 0, 1), scale: [1, 1, 1] },
    'cask/0,0/0': { position: [-8, 6.5, -4], rotation: near(Math.SQRT1_2, 0, 0, Math.SQRT1_2), scale: [2, 3, 2] },
  });
});

test("a volume's edits", async () => {
  const nodes = { below: { type: 'sdf-ground' }, it: { type: 'volume', field: 'below', heights: [-8, 8] } };
  const world = await loadWorld({ bounds: [-16, -16, 16, 16], nodes }, { edits: fixture('volume.edits') });
  const heights = [0.1, 11.1, -11.1].map((at) => world.heightAt(at, at));
  expect(heights).toEqual([-4, 3, 0].map((height) => expect.closeTo(height, 1)));
  expect(JSON.parse(writeEdits(world)).edits).toEqual(JSON.parse(textOf('volume.edits')).edits);
});

test('block edits', () => {
  const { edits, ...rest } = readBlockEdits(readFileSync(fixture('dug.blockedits')));
  expect(rest).toEqual({ seed: '7', revisions: { noise: 1, voxels: 1 }, warnings: [] });
  const cells = [
    ...Array.from({ length: 40 }, (_, x) => [[x - 20, 12, 3], 'stone']),
    [[0, 0, 0], 'air'],
    [[-1, -17, -33], 'glühstein'],
    [[9_000_000_000, 255, -9_000_000_001], '#aa5500 glow 1'],
  ];
  const blocks = new BlockWorld({ height: 5, edits, blocks: [{ name: 'glühstein' }, { name: '#aa5500 glow 1' }] });
  expect(cells.map(([cell]) => [cell, blocks.get(cell)])).toEqual(cells);
  expect(edits.pages.flatMap((page) => [...page.cells.filter(Boolean)])).toHaveLength(cells.length);
});

test('a grid', async () => {
  const { grid } = await readGrid(readFileSync(fixture('grid.json')));
  expect([grid.size, Array.from(grid.cells, (cell) => grid.legend[cell]), grid.looks[2]]).toEqual([
    [3, 2],
    ['wall', 'floor', '#3366cc', 'floor', 'floor', 'wall'],
    { color: '#3366cc' },
  ]);
});

test('a recipe', async () => {
  const file = fixture('hamlet.recipe.json');
  const { recipe, warnings } = await readRecipe(readFileSync(file), { file, loadMesh: expect.unreachable });
  const [{ buildings, localProps, gardenFences }] = recipe.buildings;
  const modelOf = ({ model }) => ({ mesh: recipe.meshNames[model], ...recipe.models[model] });
  expect(warnings).toEqual([]);
  expect(recipe).toMatchObject({
    name: 'Hamlet',
    type: 'village',
    buildings: [{ id: 'Cottage', weight: 3, minCount: 2, maxCount: 4 }],
    densities: { scatter_props: { density: 0.25 }, side_road_props: { density: 0.28, entries: [] } },
  });
  expect([recipe.gate, recipe.road]).toEqual([undefined, undefined]);
  expect([...buildings, ...localProps]).toMatchObject([
    { scaleMin: [1, 1.5, 1], scaleMax: [1.25, 2, 1], uniformScale: true, weight: 2 },
    { yaw: 45, lift: 0.25 },
  ]);
  const others = [recipe.fence, recipe.centerpiece, ...recipe.densities.scatter_props.entries];
  expect([...buildings, ...localProps, ...gardenFences, ...others].map(modelOf)).toMatchObject([
    { mesh: '/Game/Kit/Cottage.Cottage', extent: { max: near(4, 6.5, 3) }, sockets: [{ position: near(0, 0, 3) }] },
    { mesh: '/Game/Kit/Butt.Butt', extent: { max: near(0.4, 1, 0.4) } },
    { mesh: '/Game/Kit/Hurdle.Hurdle', extent: { max: near(1, 0.8, 0.05) } },
    { mesh: '/Game/Kit/Fence.Fence', extent: { max: near(1.5, 1.2, 0.05) } },
    { mesh: 'kit:well' },
    { mesh: '/Engine/BasicShapes/Cube.Cube', extent: { max: near(0.5, 1, 0.5) } },
  ]);
});

test('a region request', async () => {
  const result = await generateScatterRegion(textOf('request.json'), { base: fixture('request.json') });
  expect(result).toMatchObject({ success: true, region_actor: 'ScatterRegion_village_42', recipe_row: 'Hamlet' });
  const cottages = result.instances.filter(({ slot }) => slot === 'Cottage');
  expect([2, 3, 4]).toContain(cottages.length);
  for (const [x, y, z] of cottages.map(({ transform }) => transform.location))
    expect([Math.abs(x - 100_000) < 3500, Math.abs(y + 50_000) < 3500, Math.round(z / 100)]).toEqual([true, true, 7]);
});

test('an export is what a new one still says, and is known as its own', async () => {
  const at = copy();
  const stored = (name) => JSON.parse(textOf(`export/${name}`));
  const world = await loadWorld(fixture('world.yaml'));
  const { manifest } = await exportToEngine(world, diskFolder(at('export')), { target: 'unreal' });
  // A release may change its name, its models' bytes, its scripts and the ground's colours.
  const { generator, hash, files, models, ground, ...rest } = stored('manifest.json');
  expect(manifest).toMatchObject({
    ...rest,
    models: models.map(({ hash, ...model }) => model),
    ground: { ...ground, cover: ground.cover.map(({ name }) => ({ name })) },
  });
  for (const name of [rest.splines, ...rest.tables.map(({ file }) => file)])
    expect(JSON.parse(readFileSync(at(`export/${name}`), 'utf8'))).toMatchObject(stored(name));

  const again = copy();
  await exportToEngine(world, diskFolder(again('export')), { target: 'unreal', window: [-16, -16, 0, 0] });
  expect(rest.tables.map(({ file }) => existsSync(again(`export/${file}`)))).toEqual([true, false, false]);
});

test('a tiled world is remembered whole, and a later build removes only what was its own', async () => {
  const files = tiledFiles();
  const old = [...files.keys()].filter((name) => name !== 'tileset.json');
  const { records } = JSON.parse(files.get(old.find((name) => name.includes('records'))));
  const store = await TileStore.open(memoryFolder(files));
  expect(await Promise.all(records.map(({ key }) => store.recall(key)))).toMatchObject([
    { counts: { ground: 1, prop: 1, marker: 1 }, extent: { max: [8, 7, 8] } },
    { counts: { ground: 1, prop: 1, marker: 1 }, extent: { max: [16, 7, 8] } },
    { content: expect.stringMatching(/^tiles\/1\//) },
  ]);

  files.set('tiles/notes.txt', Buffer.from('Mine.'));
  const other = await loadWorld({ bounds: [0, 0, 8, 8], nodes: { ground: { type: 'terrain' } } });
  const { tiles } = await buildTileset(other, memoryFolder(files));
  expect([tiles.removed, old.filter((name) => files.has(name)), files.has('tiles/notes.txt')]).toEqual([3, [], true]);
});

test("a batch's report keeps its lines, and a new line says what an old one did", async () => {
  const at = copy();
  const [first, second] = linesOf(textOf('report.jsonl'));
  writeFileSync(at('report.jsonl'), `${JSON.stringify(first)}\n`);
  await runBatch(at('world.yaml'), { seeds: [second.seed], report: at('report.jsonl'), workers: 1 });
  const { timings, stamp, inputs, unmet, ...said } = second;
  expect(linesOf(readFileSync(at('report.jsonl'), 'utf8'))).toMatchObject([
    first,
    { ...said, inputs: inputs.map(({ sha256 }) => ({ sha256 })), unmet: unmet.map(({ file, message, ...it }) => it) },
  ]);
});
