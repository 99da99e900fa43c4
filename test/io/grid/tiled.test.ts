import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join, relative } from 'node:path';
import { deflateSync, gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { readGrid, writeGrid } from '../../../src/io/index.js';
import { rejection, scratchFolder } from '../../support/files.js';
import { SHARED, testWith } from '../../support/needs.js';
import { greatestDifference, lopsided, pixelsOf, pngOf, rasterize, runTiled } from '../../support/tiles.js';

const folder = scratchFolder();
const save = (name, content) => {
  writeFileSync(join(folder, name), content);
  return join(folder, name);
};
const open = async (file) => readGrid(readFileSync(file), { name: file, readFile });
const namesOf = ({ legend, cells }) => Array.from(cells, (entry) => legend[entry]);
const flipped = (gid, flips) => gid + flips * 2 ** 29;

mkdirSync(join(folder, 'art'));
mkdirSync(join(folder, 'out'));
// Three by two tiles of 4 pixels, with a margin of 2 and gaps of 1. One colour is keyed out.
save(
  'art/sheet é.png',
  pngOf(18, 13, (x, y) => ((x + 2 * y) % 7 ? [13 * x, 19 * y, 90] : [255, 0, 255])),
);
save(
  'art/tree.png',
  pngOf(4, 8, (x, y) => [...lopsided(2)(x, y), x ? 255 : 100]),
);
save('art/bush.png', pngOf(3, 2, lopsided(3)));
save(
  'art/sheet.tsx',
  `<tileset name="sheet" tilewidth="4" tileheight="4" spacing="1" margin="2"><image source="sheet é.png" trans="ff00ff"/></tileset>`,
);
const SHEET = '<tileset firstgid="1" source="art/sheet.tsx"/>';
const COLLECTION = `<tileset firstgid="20" name="7" tilewidth="4" tileheight="8" columns="0"><tileoffset x="1" y="0"/>
  <tile id="0" type="tree"><properties><property name="note">two
lines &amp; "more"</property><property name="solid" type="bool" value="true"/><property name="art" type="file" value="art/bush.png"/></properties>
    <image source="art/tree.png" width="4" height="8"/>
    <objectgroup draworder="index"><object id="1" x="1" y="2"><polygon points="0,0 2,0 1,3.5"/></object></objectgroup></tile>
  <tile id="5"><image source="art/bush.png" width="3" height="2"/><animation><frame tileid="5" duration="90"/></animation></tile></tileset>`;
const GIDS = [
  1,
  2,
  0,
  flipped(3, 1),
  flipped(4, 2),
  flipped(5, 3),
  flipped(6, 4),
  flipped(1, 5),
  flipped(2, 6),
  flipped(3, 7),
  6,
  1,
];
const bytesOf = (gids) => Buffer.from(Uint32Array.from(gids).buffer);
const layer = (data, more = '') => `<layer name="L" width="4" height="3" ${more}>${data}</layer>`;
const csv = (gids) => `<data encoding="csv">\n${gids.join(',')}\n</data>`;
const packed = (compression, bytes) =>
  `<data encoding="base64" ${compression}>\n  ${bytes.toString('base64')}\n</data>`;
const map = (body, more = 'orientation="orthogonal"') =>
  `<?xml version="1.0" encoding="UTF-8"?>\n<map ${more} width="4" height="3" tilewidth="4" tileheight="4">${body}</map>`;
/** A frame of one block that is not compressed (RFC 8878). */
const zstd = (bytes) =>
  Buffer.concat([
    Buffer.of(0x28, 0xb5, 0x2f, 0xfd, 0x20, bytes.length, (bytes.length << 3) | 1, bytes.length >> 5, 0),
    bytes,
  ]);
const LAYERED = `${SHEET}${COLLECTION}${layer(csv(GIDS), 'tintcolor="#80ff40"')}<objectgroup name="spawns"><object id="1" x="1" y="1" visible="0"/></objectgroup>
  <group name="above" opacity="0.8">${layer(csv([0, 0, 0, 0, 20, 0, 25, 0, 0, flipped(20, 4), flipped(25, 5), 0]))}
  ${layer(csv(GIDS.toReversed()), 'visible="0"')}</group>`;

test.each([
  ['csv', csv(GIDS)],
  ['xml', `<data>${GIDS.map((gid) => (gid ? `<tile gid="${gid}"/>` : '<tile/>')).join('\n')}</data>`],
  ['base64', packed('', bytesOf(GIDS))],
  ['zlib', packed('compression="zlib"', deflateSync(bytesOf(GIDS)))],
  ['gzip', packed('compression="gzip"', gzipSync(bytesOf(GIDS)))],
  ['zstd', packed('compression="zstd"', zstd(bytesOf(GIDS)))],
])('cells stored as %s are read with their flips', async (name, data) => {
  const { grid, warnings } = await open(save(`${name}.tmx`, map(SHEET + layer(data))));
  expect([grid.size, namesOf(grid), warnings]).toEqual([[4, 3], GIDS.map(String), []]);
});

test('an infinite map is cut to what is painted in any layer', async () => {
  const chunk = (x, y, gids) => `<chunk x="${x}" y="${y}" width="2" height="2">${gids}</chunk>`;
  const data = (...chunks) => layer(`<data encoding="csv">${chunks.join('')}</data>`);
  const body = data(chunk(-2, -2, '0,0,0,1'), chunk(0, 0, '2,0,0,0')) + data(chunk(0, -2, '0,0,0,3')) + data();
  const { grid } = await open(save('endless.tmx', map(SHEET + body, 'infinite="1"')));
  expect([grid.size, namesOf(grid)]).toEqual([
    [3, 2],
    ['1+0+0', '0+0+0', '0+3+0', '0+0+0', '2+0+0', '0+0+0'],
  ]);
});

for (const [name, settings] of [
  ['orthogonal', 'orientation="orthogonal" renderorder="left-up"'],
  ['isometric', 'orientation="isometric"'],
]) {
  testWith('tiled')(`an ${name} map of many layers and tilesets is drawn and written as Tiled has it`, async () => {
    const source = save(`${name}.tmx`, map(LAYERED, settings));
    const drawn = rasterize(source);
    const { grid } = await open(source);
    expect(greatestDifference(pixelsOf((await writeGrid(grid, { format: 'png' })).bytes), drawn)).toBeLessThan(3);
    for (const format of ['tmx', 'tmj']) {
      const { bytes, files } = await writeGrid(grid, {
        format,
        pathTo: (file) => relative(join(folder, 'out'), file),
      });
      const copy = save(`out/${name}.${format}`, bytes);
      expect([greatestDifference(rasterize(copy), drawn), files]).toEqual([0, []]);
      expect(namesOf((await open(copy)).grid)).toEqual(namesOf(grid));
    }
  });
}

testWith('tiled')('an embedded tileset keeps all that Tiled reads in it, from either format to either', async () => {
  const exported = (file) => {
    runTiled('tiled', '--export-map', 'json', file, `${file}.tmj`);
    return JSON.parse(readFileSync(`${file}.tmj`, 'utf8')).tilesets;
  };
  const source = save('rich.tmx', map(LAYERED));
  const tilesets = exported(source);
  expect(tilesets[1].tiles[0].properties).toHaveLength(3);
  for (const [from, format] of [
    [source, 'tmj'],
    [`${source}.tmj`, 'tmx'],
  ]) {
    const { bytes } = await writeGrid((await open(from)).grid, { format, pathTo: (file) => relative(folder, file) });
    expect(exported(save(`copy.${format}`, bytes))).toEqual(tilesets);
  }
});

testWith('tiled', 'shared')('real maps are drawn to the pixel as Tiled draws them', async () => {
  const file = join(SHARED, 'data/wfc/kenney-1bit/sample_interior.tmx');
  const { grid, warnings } = await open(file);
  runTiled('tmxrasterizer', file, join(folder, 'real.png'));
  const ours = pixelsOf((await writeGrid(grid, { format: 'png' })).bytes);
  expect([greatestDifference(ours, pixelsOf(readFileSync(join(folder, 'real.png')))), warnings]).toEqual([0, []]);
});

testWith('tiled')("a grid's own tileset, turns, levels and objects reach Tiled, and its text stays text", async () => {
  const image = {
    width: 3,
    height: 3,
    rgba: Uint8Array.from({ length: 36 }, (_, at) => (at % 4 === 3 ? 255 : 7 * at)),
  };
  const odd = '</tile> & "\'\n\t]]> \u{1f600} "data": "\\u00000"';
  const legend = [...Array.from({ length: 8 }, (_, turn) => `f ${turn}`), odd, 'air'];
  const looks = [...Array.from({ length: 8 }, (_, turn) => ({ image, turn })), {}, { color: '#00000000' }];
  const cells = Uint8Array.of(0, 1, 2, 3, 4, 5, 6, 7, 0, 9, 9, 9, 9, 9, 9, 9, 9, 9, 8, 9);
  const room = {
    id: odd,
    type: 'room',
    at: [1, 0],
    size: [2, 2],
    properties: { [odd]: odd, depth: 2, lit: true, wet: 0.5 },
  };
  const grid = { size: [5, 2, 2], legend, cells, looks, objects: { [odd]: [room, { id: 'exit\uffff', at: [4, 1] }] } };
  const ours = pixelsOf((await writeGrid(grid, { format: 'png' })).bytes);
  for (const format of ['tmx', 'tmj']) {
    const { bytes, files } = await writeGrid(grid, { format, name: `out/a & b.${format}` });
    save(`out/${files[0].name}`, files[0].bytes);
    const file = save(`out/a & b.${format}`, bytes);
    expect(greatestDifference(ours, rasterize(file))).toBe(0);
    runTiled('tiled', '--export-map', 'json', file, `${file}.json`);
    const { layers, tilesets } = JSON.parse(readFileSync(`${file}.json`, 'utf8'));
    expect(tilesets[0].tiles.map(({ type }) => type)).toEqual(['f 0', odd, 'air']);
    expect(layers[2]).toMatchObject({
      name: odd,
      objects: [
        { name: odd, type: 'room', x: 3, y: 0, width: 6, height: 6 },
        { point: true, x: 13.5, y: 4.5 },
      ],
    });
    const properties = layers[2].objects[0].properties.map(({ name, value }) => [name, value]);
    expect(Object.fromEntries(properties)).toEqual(room.properties);
  }
});

test.each([
  [map(SHEET + layer(csv(GIDS))).replace('</layer>', '</layr>'), /malformed at line 4, column \d+: Missing end tag/],
  [map(SHEET + layer(csv([1, 2]))), /layer "L" has 2 cells where 4 by 3 need 12/],
  [map(SHEET + layer(csv([...GIDS.slice(1), 'x']))), /"x" at column 3, row 2/],
  [
    map(SHEET + layer(packed('compression="zlib"', deflateSync(Buffer.alloc(1e6))))),
    /does not unpack, as zlib, to its 12/,
  ],
  [map(SHEET + layer(packed('compression="lzma"', bytesOf(GIDS)))), /compression is "lzma"/],
  [map(SHEET + layer(csv(GIDS)).replace('"4"', '"4000000"')), /12,000,000 cells in its layers is past the limit/],
  [map(layer(csv(GIDS))), /tile 1, which none of its tilesets holds/],
  [map(SHEET), /no tiles/],
  [map(SHEET + layer(csv(GIDS)), 'orientation="hexagonal"'), /hexagonal/],
  [map(SHEET.replace('sheet', 'shet') + layer(csv(GIDS))), /shet.tsx cannot be read/],
  ['<tileset name="a" tilewidth="4" tileheight="4"/>', /a Tiled tileset.*Give a map/],
  ['{ "layers": [], "tileheight": 4 }', /tilewidth is missing/],
  ['{ "tilewidth": 4, "tileheight": 4, "layers": [{ "type": "group", "opacity": null }] }', /opacity is nothing/],
  ['{ "layers": [} ', /line 1, column 14/],
  [`${'<map>'.repeat(50_000)}${'</map>'.repeat(50_000)}`, /nested too deeply/],
  [
    `{"tilewidth":1,"tileheight":1,${'"layers":[{"type":"group",'.repeat(9000)}"x":0${'}]'.repeat(9000)}}`,
    /nested too deeply/,
  ],
])('a bad map is refused with its cause (%#)', async (text, message) => {
  expect(await rejection(open(save('bad.tmx', text)))).toMatchObject({
    name: 'WorldloomError',
    message: expect.stringMatching(message),
  });
});

test('a map whose images are missing is still an example, with a warning', async () => {
  const { grid, warnings } = await open(
    save('bare.tmx', map(COLLECTION.replace('tree.png', 'gone.png') + layer(csv(Array(12).fill(20))))),
  );
  expect(warnings).toMatchObject([{ code: 'MISSING_IMAGE', message: expect.stringContaining('gone.png') }]);
  expect(pixelsOf((await writeGrid(grid, { format: 'png' })).bytes)).toMatchObject({ width: 4, height: 3 });
});
