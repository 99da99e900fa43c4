import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { encode } from 'fast-png';
import { expect, test } from 'vitest';
import { TARGETS } from '../../src/engines/manifest.js';
import { readHeightmap } from '../../src/io/index.js';
import { run } from '../support/cli.js';
import { rejection, scratchFolder } from '../support/files.js';
import { testWith } from '../support/needs.js';
import { asciiGrid } from '../support/sample-files.js';
import { codesOf, expectNear, exported, inWorld, load, pixelsOf, samplePlacer } from './support.js';

const folder = scratchFolder();
const ACCEPTED = {
  unreal: [127, 253, 505, 1009, 2017, 4033, 8129],
  unity: [33, 65, 129, 257, 513, 1025, 2049, 4097],
};
const SMALL = { unreal: 127, unity: 129, godot: 90, blender: 110 };

const hills = (bounds, terrain = {}) => ({
  bounds,
  nodes: {
    hills: { type: 'noise', wavelength: 130, octaves: 2, amplitude: 45 },
    ground: { type: 'terrain', height: 'hills', ...terrain },
  },
});

/** Each sample of land, as a point of the world, with its place in the images that have north at the top. */
function* landSamples(manifest, codesOfTile) {
  for (const tile of manifest.ground.tiles) {
    const [place, codes, [width, height]] = [samplePlacer(manifest, tile), codesOfTile(tile), tile.size];
    for (let south = 0; south < tile.samples[1]; south++) {
      const row = manifest.target === 'unity' ? height - 1 - south : south;
      for (let column = 0; column < tile.samples[0]; column++) {
        const point = inWorld(manifest.target, place(column, row, codes[row * width + column]));
        yield { point, tile, pixel: south * width + column };
      }
    }
  }
}

const samplesOf = ({ manifest, files }) => [
  ...landSamples(manifest, ({ heightmap }) => codesOf(heightmap, files.get(heightmap))),
];

testWith('gdal')('GDAL reads every tile of every target to the heights of the land', async () => {
  const world = await load(hills([-130, -40, 170, 110], { cellSize: [2, 1.5] }));
  for (const target of TARGETS) {
    const { manifest, files } = await exported(world, { target, heightmapSize: SMALL[target] });
    const read = new Map();
    mkdirSync(join(folder, target, 'ground'), { recursive: true });
    for (const { heightmap, size } of manifest.ground.tiles) {
      const path = join(folder, target, heightmap);
      writeFileSync(path, files.get(heightmap));
      const header = `ENVI\nsamples = ${size[0]}\nlines = ${size[1]}\nbands = 1\ndata type = 12\nbyte order = 0\n`;
      if (!path.endsWith('.png')) writeFileSync(`${path}.hdr`, header);
      const copy = join(folder, 'floats.bin');
      expect((await run('gdal_translate', ['-q', '-of', 'ENVI', '-ot', 'Float32', path, copy])).stderr).toBe('');
      read.set(heightmap, new Float32Array(Uint8Array.from(readFileSync(copy)).buffer));
      expect(read.get(heightmap).length).toBe(size[0] * size[1]);
    }
    expect(read.size).toBeGreaterThan(1);
    const points = Array.from(
      landSamples(manifest, ({ heightmap }) => read.get(heightmap)),
      ({ point }) => point,
    );
    const [low, high] = manifest.ground.range.map((height) => height / manifest.frame.unitsPerMeter);
    const worst = Math.max(...points.map(([x, y, z]) => Math.abs(y - world.heightAt(x, z))));
    expect(worst, target).toBeLessThan((0.51 * (high - low)) / 65535);
    expect(new Set(points.map(([x, , z]) => `${Math.round(x / 2)} ${Math.round(z / 1.5)}`)).size).toBe(151 * 102);
  }
});

test('2017 square as four of 1009 shares its border samples and one range', async () => {
  const document = {
    bounds: [0, 0, 2016, 2016],
    nodes: {
      peak: { type: 'circle', center: [900, 850], radius: 5, falloff: 600 },
      height: { type: 'multiply', inputs: ['peak', 400] },
      ground: { type: 'terrain', height: 'height', cellSize: 1, cover: [{ name: 'grass', color: '#66aa44' }] },
    },
  };
  const { manifest, files } = await exported(await load(document), { target: 'unreal', heightmapSize: 1009 });
  const { ground } = manifest;
  expect(ground).toMatchObject({ columns: 2, rows: 2, range: [0, 40000], unreal: { components: [8, 8] } });
  expect(ground.tiles.map((tile) => [tile.padding, ...tile.unreal.location.slice(0, 2)])).toEqual([
    [undefined, 0, 0],
    [undefined, 100800, 0],
    [undefined, 0, 100800],
    [undefined, 100800, 100800],
  ]);
  expect(new Set(ground.tiles.map((tile) => tile.unreal.location[2])).size).toBe(1);
  const [nw, ne, sw, se] = ground.tiles.map((tile) => pixelsOf(files.get(tile.heightmap)));
  const column = (codes, at) => Array.from({ length: 1009 }, (_, row) => codes[row * 1009 + at]);
  const row = (codes, at) => [...codes.subarray(at * 1009, (at + 1) * 1009)];
  expect([column(nw, 1008), column(sw, 1008)]).toEqual([column(ne, 0), column(se, 0)]);
  expect([row(nw, 1008), row(ne, 1008)]).toEqual([row(sw, 0), row(se, 0)]);
  expect(new Set(column(se, 0)).size).toBeGreaterThan(300);
  expect(se.reduce((most, code) => Math.max(most, code))).toBeLessThan(60000);
});

test('-20, 0 and 300 m decode within a step from the scale and offset stated for Unreal', async () => {
  const levels = [-20, 0, 300];
  const document = {
    nodes: {
      survey: { type: 'heightmap', file: 'steps.asc' },
      ground: { type: 'terrain', height: 'survey', seaLevel: 0 },
    },
  };
  const world = await load(document, { 'steps.asc': asciiGrid(3, 3, 10, (column) => levels[column]) });
  const result = await exported(world, { target: 'unreal' });
  expect(result.manifest.seaLevel).toBe(0);
  const samples = samplesOf(result);
  expect(samples).toHaveLength(9);
  for (const { point } of samples) expect(Math.abs(point[1] - levels[point[0] / 10 + 1])).toBeLessThan(320 / 65535);
});

test.each(TARGETS)('an L-shaped ridge keeps its hand, its size and its marker in %s', async (target) => {
  const through = [
    [-40, -30],
    [-40, 10],
    [60, 10],
  ];
  const world = await load({
    bounds: [-70, -50, 90, 40],
    nodes: {
      line: { type: 'path', through, width: 2 },
      ridge: { type: 'multiply', inputs: ['line', 12] },
      ground: { type: 'terrain', height: 'ridge' },
      spot: { type: 'points', at: [[50, 10]] },
      flag: { type: 'place', land: 'ground', points: 'spot' },
    },
  });
  const result = await exported(world, { target });
  const { frame } = result.manifest;
  const along = (axis, point) => ((axis[0] === '+' ? 1 : -1) * point['XYZ'.indexOf(axis[1])]) / frame.unitsPerMeter;
  const onMap = (point) => [frame.east, frame.north, frame.up].map((axis) => Math.round(along(axis, point)) + 0);
  const [tile] = result.manifest.ground.tiles;
  const place = samplePlacer(result.manifest, tile);
  const crest = Array.from(codesOf(tile.heightmap, result.files.get(tile.heightmap)), (code, at) =>
    onMap(place(at % tile.size[0], Math.floor(at / tile.size[0]), code)),
  ).filter(([, , up]) => up === 12);
  // The short arm runs 40 m north, and the long one 100 m east, from the corner.
  const arms = [
    ...Array.from({ length: 21 }, (_, step) => [-40, -10 + 2 * step, 12]),
    ...Array.from({ length: 50 }, (_, step) => [-38 + 2 * step, -10, 12]),
  ];
  expect(crest.map(String).sort()).toEqual(arms.map(String).sort());
  expect(result.rows.filter(({ role }) => role !== 'ground').map((row) => onMap(row.position))).toEqual([
    [50, -10, 12],
  ]);
  const unit = (axis) => [0, 1, 2].map((at) => along(axis, [at === 0, at === 1, at === 2].map(Number)));
  const [e, n, u] = [frame.east, frame.north, frame.up].map(unit);
  const volume = [0, 1, 2].reduce(
    (sum, at) => sum + u[at] * (e[(at + 1) % 3] * n[(at + 2) % 3] - e[(at + 2) % 3] * n[(at + 1) % 3]),
    0,
  );
  expect(frame.handedness).toBe(volume > 0 ? 'right' : 'left');
  expect(frame.handedness).toBe(['unreal', 'unity'].includes(target) ? 'left' : 'right');
});

test.each(['unreal', 'unity'])(
  'land of any shape gets a size that %s takes, and a mask of its padding',
  async (target) => {
    for (const bounds of [
      [0, 0, 1, 1],
      [-301, 7, 333, 19],
      [5, -140, 261, 116],
    ]) {
      const { manifest, files } = await exported(await load(hills(bounds)), { target });
      const { size, tiles, samples, columns, rows } = manifest.ground;
      expect(ACCEPTED[target]).toContain(size);
      expect(tiles.reduce((sum, tile) => sum + (tile.samples[0] - 1) * (tile.samples[1] - 1), 0)).toBe(
        (samples[0] - 1) * (samples[1] - 1),
      );
      expect(tiles).toHaveLength(columns * rows);
      for (const tile of tiles) {
        expect(codesOf(tile.heightmap, files.get(tile.heightmap))).toHaveLength(size * size);
        const land = tile.padding ? pixelsOf(files.get(tile.padding)).filter((code) => code === 0).length : size * size;
        expect(land).toBe(tile.samples[0] * tile.samples[1]);
      }
      const { sectionSize, sectionsPerComponent, components } = manifest.ground.unreal ?? {};
      if (sectionSize) expect(sectionSize * sectionsPerComponent * components[0] + 1).toBe(size);
    }
  },
);

test('masks sum to 255, and lie with the colours where the cover does', async () => {
  const cover = [
    { name: 'Grass', color: '#20c040' },
    { name: 'grass', color: '#f0f0ff', minHeight: 5 },
  ];
  const world = await load(hills([-90, -60, 90, 60], { cover }));
  const result = await exported(world, { target: 'unity', heightmapSize: 65 });
  const images = new Map(
    result.manifest.ground.tiles.map((tile) => [
      tile,
      [...tile.cover, tile.color].map((name) => pixelsOf(result.files.get(name))),
    ]),
  );
  expect(result.manifest.ground.cover).toEqual(cover.map(({ name, color }) => ({ name, color })));
  expect(new Set([...result.files.keys()].map((name) => name.toLowerCase())).size).toBe(result.files.size);
  const seen = new Set();
  for (const { point, tile, pixel } of samplesOf(result)) {
    const [below, above, rgb] = images.get(tile);
    if (below[pixel] + above[pixel] !== 255) seen.add('a wrong sum');
    if (Math.abs(point[1] - 5) > 3) seen.add(`${point[1] > 5} ${above[pixel]} ${rgb.slice(3 * pixel, 3 * pixel + 3)}`);
  }
  expect([...seen].sort()).toEqual(['false 0 32,192,64', 'true 255 240,240,255']);
});

test('a range that is asked for holds in every tile, and says what it cuts off', async () => {
  const world = await load(hills([-90, -60, 90, 60]));
  const result = await exported(world, { target: 'blender', range: [0, 100], heightmapSize: 40 });
  expect(result.warnings.map(({ code }) => code)).toEqual(['HEIGHTS_CLAMPED']);
  const errors = samplesOf(result).map(({ point: [x, y, z] }) => Math.abs(y - Math.max(world.heightAt(x, z), 0)));
  expect(Math.max(...errors)).toBeLessThan(0.001);
  expect((await rejection(exported(world, { target: 'unreal', heightmapSize: 1025 }))).message).toMatch(
    /for unreal must be one of 127, 253, 505, 1009, 2017, 4033, 8129; found 1025/,
  );
  const wide = await load(hills([0, 0, 9000, 9000]));
  expect((await rejection(exported(wide, { target: 'unity', heightmapSize: 33 }))).code).toBe('LIMIT_EXCEEDED');
});

const [WIDTH, HEIGHT] = [90, 61];
const SOURCE = Uint16Array.from({ length: WIDTH * HEIGHT }, (_, at) => {
  const [column, row] = [at % WIDTH, Math.floor(at / WIDTH)];
  return 9000 + 110 * row + 20 * column + ((at * 7919) % 301);
});
const SURVEYS = {
  'survey.png': encode({ width: WIDTH, height: HEIGHT, data: SOURCE, depth: 16, channels: 1 }),
  'survey.raw': new Uint8Array(SOURCE.buffer),
};

const surveyed = (survey, terrain) => ({
  nodes: {
    survey: { type: 'heightmap', size: [178, 120], origin: [31, -7], ...survey },
    ground: { type: 'terrain', height: 'survey', ...terrain },
    way: {
      type: 'road',
      land: 'ground',
      width: 6,
      through: [
        [-30, -10],
        [90, 0],
      ],
    },
  },
});

test.each([
  [{ file: 'survey.png', origin: [30, -8] }, {}],
  [{ file: 'survey.raw', shape: [WIDTH, HEIGHT] }, { cellSize: 3 }],
])('changes come on the grid and range of %j, and the rest keeps its codes', async (survey, terrain) => {
  const document = surveyed({ ...survey, range: [-50, 200] }, terrain);
  const world = await load(document, SURVEYS);
  const { manifest, files } = await exported(world, { target: 'unreal' });
  const { changes } = manifest;
  expect(changes).toMatchObject({ node: 'survey', samples: [WIDTH, HEIGHT], range: [-50, 200], clipped: 0 });
  expect(manifest.ground.range).toEqual([-5000, 20000]);
  expect(changes.heightmap).toBe(survey.file.replace('survey', 'changes/height'));
  const [codes, mask] = [codesOf(changes.heightmap, files.get(changes.heightmap)), pixelsOf(files.get(changes.mask))];
  const difference = (await readHeightmap(files.get(changes.difference), { name: 'difference.tif' })).values;
  const { origin } = document.nodes.survey;
  const step = 250 / 65535;
  const changed = [...codes.keys()].filter((at) => mask[at] === 255);
  expect([...codes.keys()].filter((at) => mask[at] === 0 && (codes[at] !== SOURCE[at] || difference[at]))).toEqual([]);
  expect(changed).toHaveLength(changes.changed);
  expect(changed.length).toBeGreaterThan(150);
  expect(changed.length).toBeLessThan(codes.length / 4);
  for (const at of changed) {
    const ground = world.heightAt(origin[0] + 2 * ((at % WIDTH) - 44), origin[1] + 2 * (Math.floor(at / WIDTH) - 30));
    expect(Math.abs(codes[at] * step - 50 - ground)).toBeLessThan(step);
    expect(SOURCE[at] * step - 50 + difference[at]).toBeCloseTo(ground, 4);
  }
});

test("a project's own landscape, described as the guides say, is found where it lies", async () => {
  const changesFor = async (target, survey) => {
    const nodes = {
      survey: { type: 'heightmap', file: 'own.raw', ...survey },
      ground: { type: 'terrain', height: 'survey' },
    };
    const world = await load({ nodes }, { 'own.raw': new Uint8Array(2 * 33 * 33) });
    return (await exported(world, { target })).manifest.changes[target];
  };
  const range = [(100 - 256 * 50) / 100, (100 + 255.992 * 50) / 100];
  const unreal = await changesFor('unreal', { size: [64, 64], origin: [10 + 32, -40 + 32], range });
  expectNear([...unreal.location, ...unreal.scale], [1000, -4000, 100, 200, 200, 50], 0.01);
  const unity = await changesFor('unity', { size: [64, 128], origin: [10 + 32, -(20 + 64)], range: [5, 605] });
  expect(unity).toEqual({ position: [10, 5, 20], terrainSize: [64, 600, 128], flipVertically: true });
});

test('changes to a survey in metres stay in metres, and those past a range are reported', async () => {
  const slope = asciiGrid(WIDTH, HEIGHT, 2, (_, row) => 700 + row / 2);
  const inMetres = await exported(await load(surveyed({ file: 'slope.asc' }), { 'slope.asc': slope }), {
    target: 'godot',
  });
  const { values } = await readHeightmap(inMetres.files.get('changes/height.tif'), { name: 'height.tif' });
  expect([values[0], values.at(-1), inMetres.manifest.changes.range]).toEqual([700, 730, undefined]);

  const { survey } = surveyed({ file: 'survey.png', range: [0, 50] }).nodes;
  const pit = { type: 'circle', center: [30, 0], radius: 5 };
  const dug = { type: 'blend', from: 'survey', to: -10, amount: 'pit' };
  const world = await load({ nodes: { survey, pit, dug, ground: { type: 'terrain', height: 'dug' } } }, SURVEYS);
  const { manifest, warnings } = await exported(world, { target: 'unity' });
  expect(manifest.changes.clipped).toBeGreaterThan(10);
  expect(warnings).toMatchObject([{ code: 'HEIGHTS_CLAMPED', node: 'survey', clamped: manifest.changes.clipped }]);
  expect(manifest.ground.range[0]).toBeCloseTo(-10);
});
