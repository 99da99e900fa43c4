import { existsSync, mkdirSync, readdirSync, readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { checkWorld } from '../../../src/check/index.js';
import { buildWorld, drawMap, loadWorld } from '../../../src/index.js';
import { readGrid } from '../../../src/io/index.js';
import { worldloomIn } from '../../support/cli.js';
import { rejection, scratchFolder } from '../../support/files.js';
import { SHARED, testWith } from '../../support/needs.js';
import { greatestDifference, lopsided, pixelsOf, pngOf, rasterize } from '../../support/tiles.js';
import { validateGltf } from '../../support/validator.js';
import { ROAD_TILES } from '../cases/wfc.js';

const folder = scratchFolder();
const worldloom = worldloomIn(folder);
const DATA = join(SHARED, 'data/wfc');
const save = (name, content) => writeFileSync(join(folder, name), content);
const load = (it, seed = 1) => loadWorld({ seed, nodes: { it: { type: 'wfc', ...it } } }, { base: `${folder}/` });
const bytesOf = async (world, format, more = {}) =>
  Buffer.concat((await buildWorld(world, { format, ...more })).chunks);
const namesOf = ({ legend, cells }) => Array.from(cells, (entry) => legend[entry]);

/** Each block of cells, as text. */
function windowsOf({ size: [columns, rows], ...grid }, width, height) {
  const names = namesOf(grid);
  const windows = new Set();
  for (let y = 0; y + height <= rows; y++) {
    for (let x = 0; x + width <= columns; x++)
      windows.add(
        Array.from(
          { length: width * height },
          (_, at) => names[(y + Math.floor(at / width)) * columns + x + (at % width)],
        ).join(),
      );
  }
  return windows;
}

// Pipes whose pictures show where they lead: the bend joins north and east, and the straight north and south.
const PIPES = `<set><tiles><tile name="bend" symmetry="L"/><tile name="straight" symmetry="I"/><tile name="blank"/></tiles>
<neighbors>${[
  'bend|bend 1',
  'bend|bend 2',
  'bend|straight 1',
  'straight 1|straight 1',
  'bend 1|bend',
  'bend 1|blank',
  'bend 1|straight',
  'straight|blank',
  'straight|straight',
  'blank|blank',
]
  .map((pair) => `\n<neighbor left="${pair.replace('|', '" right="')}"/>`)
  .join('')}</neighbors>
<subsets><subset name="Bends"><tile name="bend"/></subset></subsets></set>`;
const pipe = (...wet) => pngOf(3, 3, (x, y) => (wet.includes(`${x}${y}`) ? [0, 0, 255] : [200, 180, 90]));
mkdirSync(join(folder, 'Pipes'));
save('Pipes.xml', PIPES);
save('Bare.xml', PIPES);
save('Typo.xml', PIPES.replace('right="straight 1"', 'right="stright 1"'));
save('Stray.xml', PIPES.replace('<tile name="bend"/>', '<tile name="bent"/>'));
save('Pipes/bend.png', pipe('10', '11', '21'));
save('Pipes/straight.png', pipe('10', '11', '12'));
save('Pipes/blank.png', pipe());
save('arrow.png', pngOf(2, 2, lopsided(1)));

test.each([1, 2, 3])('the images of a tile set are turned so that their pipes meet (seed %i)', async (seed) => {
  const world = await load({ size: [12, 9], tileset: 'Pipes.xml' }, seed);
  const { at, width, height } = pixelsOf(await bytesOf(world, 'png'));
  expect([width, height, new Set(world.grid().cells).size]).toEqual([36, 27, 7]);
  for (let y = 0; y < 27; y++) for (let x = 3; x < 36; x += 3) expect(at(x - 1, y)).toEqual(at(x, y));
  for (let x = 0; x < 36; x++) for (let y = 3; y < 27; y += 3) expect(at(x, y - 1)).toEqual(at(x, y));
});

test.each(['Pipes.xml', 'Bare.xml'])(
  '%s with no bounds builds to every format with no warning or fault',
  async (tileset) => {
    const world = await load({ size: [40, 6], tileset });
    for (const format of ['glb', 'gltf', 'json', 'png', 'tmj', 'tmx'])
      expect((await buildWorld(world, { format })).warnings).toEqual([]);
    expect(await validateGltf(await bytesOf(world, 'glb'))).toEqual({ errors: [], warnings: [] });
    expect([(await checkWorld(world)).faults, (await drawMap(world, { size: 64 })).warnings]).toEqual([[], []]);
    const json = JSON.parse(await bytesOf(world, 'json'));
    expect(json).toEqual({
      size: [40, 6],
      legend: expect.arrayContaining(['bend 2', 'blank 0']),
      cells: [...world.grid().cells],
    });
  },
);

test('a window gives the cells that lie in it, and a cube stands on each filled cell', async () => {
  const tiles = { air: { color: '#00000000', neighbors: { up: 'air' } }, rock: '#808080' };
  const world = await load({ size: [36, 4, 3], tiles, cellSize: 2, center: [100, 10] });
  const whole = namesOf(world.grid());
  const part = JSON.parse(await bytesOf(world, 'json', { window: [70, 8, 76.5, 50] }));
  expect([part.size, part.origin]).toEqual([
    [3, 3, 3],
    [3, 1],
  ]);
  expect(namesOf(part)).toEqual(whole.filter((_, at) => at % 36 >= 3 && at % 36 < 6 && at % 144 >= 36));
  for (let cell = 0; cell < 144; cell++) {
    const rocks = [0, 1, 2].filter((level) => whole[cell + 144 * level] === 'rock').length;
    expect(world.heightAt(65 + 2 * (cell % 36), 7 + 2 * Math.floor(cell / 36)) || 0).toBeCloseTo(2 * rocks, 4);
  }
});

test('a map shows the images of the tiles', async () => {
  const world = await load({ size: [6, 6], tileset: 'Pipes.xml' });
  const drawn = await drawMap(world, { size: 210 });
  const [map, picture] = [pixelsOf(Buffer.concat(drawn.chunks)), pixelsOf(await bytesOf(world, 'png'))];
  const [west, north, east] = drawn.bounds;
  const pixelOf = (texel, edge) => Math.floor((((texel + 0.5) / 3 - 3 - edge) * 210) / (east - west));
  for (let texel = 0; texel < 18 * 18; texel++) {
    const [x, y] = [texel % 18, Math.floor(texel / 18)];
    const [red, , blue] = map.at(pixelOf(x, west), pixelOf(y, north));
    expect(blue > red).toBe(picture.at(x, y)[2] === 255);
  }
});

test('a picture lies on top of a land, which is levelled under all of it', async () => {
  const nodes = {
    hills: { type: 'noise', wavelength: 50, amplitude: 5 },
    ground: { type: 'terrain', height: 'hills', cellSize: 1 },
    it: { type: 'wfc', land: 'ground', size: [36, 8], yaw: 20, tiles: ROAD_TILES },
  };
  const world = await loadWorld({ bounds: [-30, -30, 30, 30], nodes });
  expect((await checkWorld(world)).faults).toEqual([]);
  expect(JSON.parse(await bytesOf(world, 'tmj'))).toMatchObject({ width: 36, height: 8 });
  expect(JSON.parse(await bytesOf(world, 'json'))).toHaveProperty('features');
  expect(await bytesOf(await loadWorld({ nodes, output: 'it.grid' }), 'png')).toEqual(
    await bytesOf(await load({ size: [36, 8], tiles: ROAD_TILES }, world.seed), 'png'),
  );
});

test('weights, a subset and constraints reach the solver', async () => {
  const share = async (it, name) =>
    namesOf((await load({ size: [24, 24], ...it })).grid()).filter((each) => each.startsWith(name)).length / 576;
  expect(await share({ tileset: 'Bare.xml', tiles: { blank: { weight: 200 } } }, 'blank')).toBeGreaterThan(0.8);
  expect(await share({ tileset: 'Bare.xml', tiles: { blank: { weight: 200 } }, subset: 'Bends' }, 'bend')).toBe(1);
  const sample = 'aab\nabb\nbab\n';
  expect(await share({ sample, n: 1, tiles: { a: { weight: 20 } } }, 'a')).toBeGreaterThan(0.85);
  const constraints = [
    { type: 'border', tiles: 'grass' },
    { type: 'fix', tiles: 'bend 2', at: [3, -4] },
  ];
  const names = namesOf((await load({ size: [9, 9], tiles: ROAD_TILES, constraints })).grid());
  expect([new Set(names.slice(0, 9)), names[5 * 9 + 3]]).toEqual([new Set(['grass']), 'bend 2']);
});

test("a sample's colour may be named in capitals", async () => {
  const constraints = [{ type: 'fix', tiles: '#C8B45A', at: [0, 0], to: [-1, -1] }];
  const grid = (await load({ size: [3, 3], sample: 'Pipes/bend.png', n: 1, constraints })).grid();
  expect(new Set(namesOf(grid))).toEqual(new Set(['#c8b45a']));
});

test("a tile's own image is mirrored after it is turned", async () => {
  const tiles = { arrow: { sockets: 'any', turns: 4, mirror: true, image: 'arrow.png' } };
  const constraints = [1, 5].map((turn, column) => ({ type: 'fix', tiles: `arrow ${turn}`, at: [column, 0] }));
  const { at } = pixelsOf(await bytesOf(await load({ size: [2, 1], tiles, constraints }), 'png'));
  // The top right corner turns to the top left.
  expect([at(0, 0), at(3, 0)]).toEqual([0, 1].map(() => [...lopsided(1)(1, 0), 255]));
});

test('a tile that can never be placed, or lacks an image among others, is a warning', async () => {
  const tiles = { ...ROAD_TILES, pier: { sockets: { sides: 'sea', west: 'deck' }, image: 'arrow.png' } };
  const { warnings } = await buildWorld(await load({ size: [6, 6], tiles }), { format: 'json' });
  expect(warnings.map(({ message }) => message)).toEqual([
    expect.stringMatching(/no image.*bend 0/),
    expect.stringMatching(/"it".*pier/),
  ]);
});

test('many warnings of one kind are counted in one', async () => {
  const strays = Array.from({ length: 9 }, (_, at) => [`stray${at}`, { sockets: { sides: 'sea', west: 'deck' } }]);
  const world = await load({ size: [6, 6], tiles: { ...ROAD_TILES, ...Object.fromEntries(strays) } });
  const { warnings } = await buildWorld(world, { format: 'json' });
  expect(warnings.map(({ tile, tiles }) => tile ?? tiles.length)).toEqual(['stray0', 'stray1', 'stray2', 6]);
});

test.each([
  [{ tileset: 'Typo.xml' }, /tileset: Typo.xml: line 5: .*"stright".*Did you mean "straight"/],
  [{ tileset: 'Bare.xml', subset: 'bnds' }, /subset: .*Did you mean "Bends"/],
  [{ tileset: 'Bare.xml', tiles: { blnk: '#ffffff' } }, /tiles.blnk: .*Did you mean "blank"/],
  [{ tiles: ROAD_TILES, constraints: [{ type: 'ban', tiles: 'raod' }] }, /"it", constraints\[0\].*Did you mean "road"/],
  [{ tiles: { ...ROAD_TILES, pond: '#0000ff' } }, /tiles.pond: found nothing; give .*socket on the west/],
  [{ tileset: 'Stray.xml', subset: 'Bends' }, /subset: .*"bent".*Did you mean "bend"/],
  [{ tiles: ROAD_TILES, constraints: [{ type: 'border', at: [0, 0] }] }, /constraints\[0\].at: .*border takes no "at"/],
  [{ tiles: ROAD_TILES, constraints: [{ type: 'fix', tiles: 'grass', at: [40, 0] }] }, /\.at: found \[40, 0\]; give/],
  [{ tiles: ROAD_TILES, constraints: [{ type: 'ban', tiles: 'grass', where: 1 }] }, /where: 1 is a number, but/],
  [{ tileset: 'Bare.xml', n: 3 }, /n: .*needs a sample/],
  [{ sample: 'Bare.xml' }, /Give it as "tileset"/],
  [{ tileset: 'arrow.png' }, /Give it as "sample"/],
  [{ sample: 'ab\nabc\n' }, /line 2 has 3 characters/],
  [{ sample: 'ab\ncd\n', n: 2, periodicInput: false, symmetry: 1 }, /No grid.*Use a larger example/],
  [{}, /needs a tileset, a sample or tiles/],
  [{ tileset: 'Bare.xml', size: [1e6, 1e6] }, /past the limit/],
])('a mistake is named with its place (%#)', async (it, message) => {
  const error = await rejection(load(it).then((world) => buildWorld(world, { format: 'json' })));
  expect(error).toMatchObject({
    name: 'WorldloomError',
    message: expect.stringMatching(message),
    details: { node: 'it' },
  });
});

testWith('shared')('every window of an overlapping PNG is in its sample', async () => {
  const sample = join(DATA, 'markovjunior/samples/Flowers.png');
  const world = await load({ size: [24, 20], sample, n: 3, symmetry: 1, periodicInput: false });
  const [given, made] = await Promise.all(
    [readFileSync(sample), await bytesOf(world, 'png')].map((bytes) => readGrid(bytes)),
  );
  const legal = windowsOf(given.grid, 3, 3);
  expect([made.grid.size, [...windowsOf(made.grid, 3, 3)].filter((window) => !legal.has(window))]).toEqual([
    [24, 20],
    [],
  ]);
});

testWith('shared')('an example map gives only its own pairs, or its own windows', async () => {
  const file = join(DATA, 'kenney-1bit/sample_fantasy.tmx');
  const legend = /"csv">(.*)<\/data/s
    .exec(readFileSync(file, 'utf8'))[1]
    .split(',')
    .map((gid) => gid.trim());
  const example = { size: [48, 24], legend, cells: [...legend.keys()] };
  for (const [key, width, height] of [
    ['tileset', 2, 1],
    ['tileset', 1, 2],
    ['sample', 2, 2],
  ]) {
    const legal = windowsOf(example, width, height);
    const made = windowsOf((await load({ size: [20, 20], [key]: file })).grid(), width, height);
    expect([made.size > 20, [...made].filter((window) => !legal.has(window))]).toEqual([true, []]);
  }
});

testWith('tiled')('Tiled draws what the command line writes, in any folder', async () => {
  save('pipes.yaml', 'nodes: { it: { type: wfc, size: [7, 5], tileset: Pipes.xml } }');
  save('again.yaml', 'nodes: { it: { type: wfc, size: [4, 4], tileset: maps/first.tmx } }');
  mkdirSync(join(folder, 'far/down/deep'), { recursive: true });
  symlinkSync(join(folder, 'far/down/deep'), join(folder, 'link'));
  expect(await worldloom('build', 'pipes.yaml', '-o', 'maps/first.tmx')).toMatchObject({ status: 0, stderr: '' });
  expect(readdirSync(join(folder, 'maps')).sort()).toEqual(['first.tiles.png', 'first.tmx']);
  const picture = async (name) => pixelsOf(await bytesOf(await loadWorld(join(folder, name)), 'png'));
  expect(greatestDifference(await picture('pipes.yaml'), rasterize(join(folder, 'maps/first.tmx')))).toBe(0);

  expect(await worldloom('build', 'again.yaml', '-o', 'link/new/second.TMJ')).toMatchObject({ status: 0, stderr: '' });
  expect(greatestDifference(await picture('again.yaml'), rasterize(join(folder, 'far/down/deep/new/second.TMJ')))).toBe(
    0,
  );
});

test("a map's tileset image never replaces one of the world's own files", async () => {
  save('own.tiles.png', pngOf(2, 2, lopsided(1)));
  save('own.yaml', 'nodes: { it: { type: wfc, size: [4, 4], sample: own.tiles.png, n: 2 } }');
  expect(await worldloom('build', 'own.yaml', '-o', 'own.tmx')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('would be lost'),
  });
  expect(existsSync(join(folder, 'own.tmx'))).toBe(false);
});

test('inspect reads a tile set, and names the line of a mistake', async () => {
  const [good, bad] = await Promise.all([
    worldloom('inspect', 'Pipes.xml', '--json'),
    worldloom('inspect', 'Typo.xml'),
  ]);
  expect(good.json()).toMatchObject({
    ok: true,
    kind: 'tileset',
    neighbors: 10,
    images: 3,
    tileSize: [3, 3],
    subsets: { Bends: ['bend'] },
  });
  expect(bad).toMatchObject({ status: 2, stderr: expect.stringMatching(/Typo.xml: line 5.*"straight"/) });
});
