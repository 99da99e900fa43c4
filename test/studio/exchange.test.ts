// Files into the studio and out of it, with no browser.

import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { encode as encodePng } from 'fast-png';
import { unzipSync } from 'fflate';
import { describe, expect, test, vi } from 'vitest';
import { runProgram } from '../../src/cli/program.js';
import { TARGETS } from '../../src/engines/manifest.js';
import { buildWorld, parseWorld } from '../../src/index.js';
import { FORMATS as BUILT_FORMATS } from '../../src/world/build.js';
import { takeFiles } from '../../studio/src/document/drop/take-files.js';
import { unzip } from '../../studio/src/document/drop/unzip.js';
import { loadDocument } from '../../studio/src/document/load.js';
import { findOutsideChanges } from '../../studio/src/document/outside-changes.js';
import { closeDocument } from '../../studio/src/document/session.js';
import { applyChanges, undo, useDocument } from '../../studio/src/document/store.js';
import { exportSource, exportWorld } from '../../studio/src/export/export-world.js';
import { commandFor, FORMATS, outputName, SOURCE } from '../../studio/src/export/formats.js';
import { rejection } from '../support/files.js';
import { startDocument } from './document.js';
import { folderWith } from './support.js';

const now = useDocument.getState;
const LAND = `bounds: [-16, -16, 16, 16]
nodes:
  hills: { type: noise, wavelength: 40, amplitude: 2 }
  ground: { type: terrain, height: hills }
  crate: { type: box }
  crates: { type: scatter, land: ground, role: prop, assets: [crate] }
`;
const WORLDS = {
  land: LAND,
  grid: 'nodes: { cellar: { type: dungeon, size: [14, 14] } }',
  blocks: 'bounds: [0, 0, 8, 8]\nnodes: { blocks: { type: voxels, height: 4 } }',
};
const SETTINGS = {
  lod: 1,
  colliders: true,
  recenter: true,
  instancing: 'gpu',
  compress: 'meshopt',
  simplify: 0.2,
  range: [-5, 5],
  size: 32,
  tileSize: 16,
  window: [-8, -8, 8, 8],
};

const hexed = (files) =>
  Object.fromEntries(Object.entries(files).map(([name, bytes]) => [name, Buffer.from(bytes).toString('base64')]));

function unpacked({ name, chunks }) {
  return hexed(name.endsWith('.zip') ? unzipSync(Buffer.concat(chunks)) : { [name]: Buffer.concat(chunks) });
}

function filesUnder(folder) {
  const names = readdirSync(folder, { recursive: true }).filter((name) => statSync(join(folder, name)).isFile());
  return hexed(Object.fromEntries(names.map((name) => [name.replaceAll('\\', '/'), readFileSync(join(folder, name))])));
}

test('every format is offered, and has the bytes of the command that the dialog shows', async () => {
  const makers = FORMATS.map(({ maker }) => maker.format ?? maker.target);
  expect(makers).toEqual(expect.arrayContaining([...BUILT_FORMATS, ...TARGETS]));
  const printing = vi.spyOn(process.stdout, 'write').mockImplementation(() => true);
  // A process for each command would take a minute. Here it must not take over this one's signals.
  vi.spyOn(process, 'once').mockReturnThis();
  const left = new Set(FORMATS.filter((format) => format !== SOURCE));
  for (const [kind, text] of Object.entries(WORLDS)) {
    await startDocument(text);
    const world = await loadDocument();
    for (const format of [...left].filter((each) => each.suits(world))) {
      left.delete(format);
      for (const settings of kind === 'land' ? [{}, SETTINGS] : [{}]) {
        const [home, out] = [folderWith({ 'world.yaml': text }), folderWith()];
        const [command, , , output, ...flags] = commandFor(format, settings, 'world.yaml', 'a');
        expect(
          await runProgram([command, join(home, 'world.yaml'), '-o', `${out}/${output}`, '--json', ...flags]),
          `${format.id} ${printing.mock.lastCall}`,
        ).toBe(0);
        const written = filesUnder(output.endsWith('/') ? join(out, outputName(format, 'a')) : out);
        expect(unpacked(await exportWorld(world, format, settings, 'a')), `${format.id} ${flags}`).toEqual(written);
      }
    }
  }
  vi.restoreAllMocks();
  expect([...left]).toEqual([]);
});

const ramp = (top) =>
  encodePng({
    width: 3,
    height: 3,
    depth: 16,
    channels: 1,
    data: Uint16Array.from({ length: 9 }, (_, at) => (at % 3) * top),
  });
const textOf = (text) => new TextEncoder().encode(text);
const drop = (files, at?) =>
  takeFiles(
    Object.entries(files).map(([path, bytes]) => ({ path, bytes })),
    at,
  );
const choose = (offer, label) => offer.uses.find((use) => use.label.startsWith(label)).run();
const crate = async (format) =>
  Buffer.concat((await buildWorld(await parseWorld('nodes: { crate: { type: box } }'), { format })).chunks);

test('the document is exported as it is now, with its files, even those above its folder', async () => {
  await startDocument('nodes: { a: { type: noize } } # broken');
  expect(unpacked(await exportSource('world'))).toEqual(hexed({ 'world.yaml': now().text }));
  await startDocument('nodes: { a: { type: heightmap, file: ../maps/a.png } }', {
    '../maps/a.png': ramp(9),
    'other.png': ramp(1),
  });
  applyChanges('Reroll', { op: 'set', path: ['seed'], value: 2 });
  expect(unpacked(await exportSource('world'))).toEqual(
    hexed({ 'world/world.yaml': now().text, 'maps/a.png': ramp(9) }),
  );
});

describe('a dropped', () => {
  test('heightmap becomes the ground, and a newer one of that name replaces no file', async () => {
    const { disk } = await startDocument(LAND);
    const offer = await drop({ 'Alps.PNG': ramp(30000) });
    expect(disk.size).toBe(1);
    await choose(offer, 'Make it the ground');
    const heights = async () => {
      const world = await loadDocument();
      expect(world.things(world.bounds).length).toBeGreaterThan(0);
      return [-16, 16].map((x) => world.heightAt(x, 0));
    };
    // Codes span an eighth of the longer side.
    expect(await heights()).toEqual([0, expect.closeTo((4 * 60000) / 65535, 3)]);
    await choose(await drop({ 'Alps.PNG': ramp(15000) }), 'Replace the heights');
    expect([await heights(), disk.get('Alps.PNG')]).toEqual([[0, expect.closeTo((4 * 30000) / 65535, 3)], ramp(30000)]);
    undo();
    undo();
    expect(now().text).toBe(LAND);
  });

  test('model is placed where it fell, or scattered, under one name', async () => {
    const { disk } = await startDocument(LAND);
    const files = { 'old oak.v2.glb': await crate('glb') };
    await choose(await drop(files, [3, 4]), 'Place one');
    await choose(await drop(files), 'Place one');
    await choose(await drop(files), 'Scatter');
    const world = await loadDocument();
    const things = world.things(world.bounds).filter(({ asset }) => asset.name.startsWith('old oak'));
    expect([Object.keys(now().data.assets), disk.size, world.lostEdits()]).toEqual([['old oak-v2'], 2, []]);
    expect(things.map(({ position: [x, , z] }) => [x, z])).toEqual(
      expect.arrayContaining([
        [3, 4],
        [0, 0],
      ]),
    );
    expect(things.length).toBeGreaterThan(2);
  });

  test('.gltf keeps its buffer beside it, when another has that name', async () => {
    const gltf = JSON.parse(await crate('gltf'));
    const buffer = Buffer.from(gltf.buffers[0].uri.split(',')[1], 'base64');
    gltf.buffers[0].uri = 'scene.bin';
    const { stored } = await startDocument(LAND, { 'scene.bin': 'theirs' });
    await choose(await drop({ 'scene.bin': buffer, 'inn.gltf': textOf(JSON.stringify(gltf)) }), 'Place one');
    expect([(await loadDocument()).thing('inn-1/0,0/0')?.asset.name, stored('scene.bin')]).toEqual(['inn', 'theirs']);
  });

  test('document opens, and the files that it lacks go where it names them', async () => {
    const { stored } = await startDocument(LAND);
    const text =
      'nodes: # theirs\r\n  a: { type: heightmap, file: maps/a.png }\r\n  b: { type: mask, file: masks\\b.png }\r\n  c: { type: terrain, height: a }\r\n  d: { type: scatter, land: c, density: b }\r\n';
    await drop({ 'a.png': ramp(9), 'world.yaml': textOf(text) });
    expect([now().name, now().text, stored()]).toEqual(['world-2.yaml', text, LAND]);
    expect((await rejection(loadDocument())).message).toContain('masks/b.png does not exist');
    await drop({ 'b.png': ramp(9) });
    await findOutsideChanges();
    expect((await loadDocument()).output.kind).toBe('land');
  });

  test('folder or zip of a world builds from its own files, whatever else has their names', async () => {
    const text = `nodes:
  a: { type: heightmap, file: ../maps/a.png } # mine
  b: { type: mask, file: a.png }
  c: { type: terrain, height: a }
  d: { type: scatter, land: c, density: b, assets: [{ file: crate.gltf }] }
`;
    const files = { '../maps/a.png': ramp(9), 'a.png': ramp(30_000), 'crate.gltf': await crate('gltf') };
    const built = async () => Buffer.concat((await buildWorld(await loadDocument(), { format: 'tif' })).chunks);
    await startDocument(text, files);
    const [wanted, { chunks }] = [await built(), await exportSource('world')];
    const { disk } = await startDocument(LAND, { 'maps/a.png': ramp(1) });
    await takeFiles(unzip({ path: 'world.zip', bytes: new Uint8Array(Buffer.concat(chunks)) }));
    expect([now().name, now().text, now().dirty, await built(), disk.size]).toEqual([
      'world-2.yaml',
      text.replace(/file: (\.\.\/)?/g, 'file: world-2/'),
      false,
      wanted,
      6,
    ]);
  });

  test('file starts a world that loads, and a colour image asks how it is meant', async () => {
    await startDocument(LAND);
    const colours = encodePng({
      width: 4,
      height: 4,
      channels: 3,
      data: Uint8Array.from({ length: 48 }, (_, at) => [1, 134, 160 + (at % 2)][at % 3]),
    });
    for (const [files, count] of [
      [{ 'a.png': ramp(9) }, 1],
      [{ 'a.glb': await crate('glb') }, 1],
      [{ 'rgb.png': colours }, 3],
    ]) {
      await closeDocument();
      const { uses } = await drop(files);
      expect(uses.length).toBe(count);
      for (const use of uses) {
        await use.run();
        expect((await loadDocument()).bounds, use.label).toHaveLength(4);
      }
    }
  });

  test.each([
    ['terrain-rgb', [1, 134, 160]],
    ['terrarium', [128, 9, 0]],
  ])('image in %s is first offered as that', async (encoding, color) => {
    await startDocument(LAND);
    const data = Uint8Array.from({ length: 12 }, (_, at) => color[at % 3]);
    const { uses } = await drop({ 'a.png': encodePng({ width: 2, height: 2, channels: 3, data }) });
    expect(uses[0].label).toContain(encoding);
  });

  test('recipe or list of edits joins the world, and anything else is explained and not stored', async () => {
    const { disk } = await startDocument(`${LAND}  hamlet: { type: village, land: crates }\n`);
    await choose(await drop({ 'r.yaml': textOf('region_type: village') }), 'Make it the recipe of hamlet');
    await choose(await drop({ 'e.json': textOf('[{ "add": "mark", "at": [1, 1] }]') }), 'Apply');
    expect([now().data.nodes.hamlet.recipe, now().data.edits]).toEqual(['r.yaml', [{ file: 'e.json' }]]);
    const refusal = async (name, text) => (await rejection(drop({ [name]: textOf(text) }))).message;
    expect(await refusal('package.json', '{ "name": 1 }')).toContain('is no world, recipe');
    expect(await refusal('cut.png', 'not a picture')).toContain('cut.png');
    expect(await refusal('cut.glb', 'glTF')).toContain('cut.glb');
    expect(disk.size).toBe(3);
  });
});
