import { encode } from 'fast-png';
import { expect, test } from 'vitest';
import { readGrid, readTileSet, writeGrid } from '../../../src/io/index.js';
import { rejection } from '../../support/files.js';
import { pixelsOf, pngOf } from '../../support/tiles.js';

const bytesOf = (text) => new TextEncoder().encode(text);
const namesOf = ({ legend, cells }) => Array.from(cells, (entry) => legend[entry]);

test.each([
  ['1-bit grey', { channels: 1, depth: 1, data: Uint8Array.of(0b10000000) }, ['#ffffff', '#000000']],
  ['4-bit grey', { channels: 1, depth: 4, data: Uint8Array.of(0x3f) }, ['#333333', '#ffffff']],
  ['16-bit grey', { channels: 1, depth: 16, data: Uint16Array.of(0x1212, 0xffff) }, ['#121212', '#ffffff']],
  ['grey and alpha', { channels: 2, data: Uint8Array.of(9, 255, 9, 16) }, ['#090909', '#09090910']],
  [
    '16-bit colour',
    { channels: 3, depth: 16, data: Uint16Array.of(257, 514, 771, 0, 0, 65535) },
    ['#010203', '#0000ff'],
  ],
  [
    'a palette',
    {
      channels: 1,
      depth: 2,
      data: Uint8Array.of(0b01000000),
      palette: [
        [1, 2, 3, 0],
        [4, 5, 6, 255],
      ],
    },
    ['#040506', '#01020300'],
  ],
])('a PNG of %s is read as its colours', async (_, image, colors) => {
  expect(namesOf((await readGrid(encode({ width: 2, height: 1, ...image }))).grid)).toEqual(colors);
});

test('every byte of a sample comes back from PNG, and through JSON', async () => {
  const colorAt = (x, y) => [x * 31, y * 47, 200, [0, 1, 128, 255][(x + y) % 4]];
  const { grid } = await readGrid(pngOf(5, 4, colorAt));
  const again = await readGrid((await writeGrid(grid, { format: 'json' })).bytes);
  const { at, width, height } = pixelsOf((await writeGrid(again.grid, { format: 'png' })).bytes);
  expect([width, height]).toEqual([5, 4]);
  for (let cell = 0; cell < 20; cell++)
    expect(at(cell % 5, Math.floor(cell / 5))).toEqual(colorAt(cell % 5, Math.floor(cell / 5)));
});

test("a grid's JSON may have comments and quoted numbers", async () => {
  const { grid } = await readGrid(
    bytesOf('{ "size": ["2", 1], "legend": ["a", "b",], /* row 0 */ "cells": ["1", 0] }'),
  );
  expect([grid.size, namesOf(grid)]).toEqual([
    [2, 1],
    ['b', 'a'],
  ]);
});

test('tiles with no look each get a colour of their own', async () => {
  const legend = Array.from({ length: 3000 }, (_, entry) => `tile${entry >> 2} ${entry & 3}`);
  const grid = { size: [3000, 1], legend, cells: Uint16Array.from(legend.keys()) };
  const { at } = pixelsOf((await writeGrid(grid, { format: 'png' })).bytes);
  expect(new Set(legend.map((_, x) => at(x, 0).join())).size).toBe(3000);
});

test.each([
  [pngOf(300, 300, (x, y) => [x & 255, y & 255, (x >> 8) + 2 * (y >> 8)]), /more than 65,535 colours.*photograph/],
  [Uint8Array.of(0xff, 0xd8, 0xff, 0xe0), /JPEG.*Save it as PNG/],
  [bytesOf('{ "size": [2, 1], "legend": ["a"], "cells": [0, 1] }'), /cell 1 is 1/],
  [bytesOf('{ "size": [2, 2], "legend": ["a"], "cells": [0] }'), /asks for 4 cells; found 1/],
  [bytesOf('<samples/>'), /list of samples/],
  [bytesOf(' '), /empty/],
])('what is no sample is refused with its cause (%#)', async (bytes, message) => {
  expect((await rejection(readGrid(bytes))).message).toMatch(message);
});

const SET = `<set size="2" unique="False">
<tiles><tile name="a" symmetry="L" weight="0,25"/>
<tile name="b c"/></tiles>
<neighbors>
<neighbor left="a 1" right="b c"/></neighbors>
<subsets><subset name="One"><tile name="a"/></subset></subsets></set>`;

function filesOf(files) {
  return async (location) => files[location] ?? Promise.reject(new Error('404'));
}

test('a tile set is read with the line of each entry', async () => {
  expect((await readTileSet(bytesOf(SET))).set).toEqual({
    unique: false,
    tiles: [
      { name: 'a', symmetry: 'L', weight: 0.25, line: 2 },
      { name: 'b c', line: 3 },
    ],
    neighbors: [{ left: 'a 1', right: 'b c', line: 5 }],
    subsets: { One: ['a'] },
  });
});

test.each([
  ['sets/Two.xml', SET, ['sets/Two/a', 'sets/Two/b c', 'sets/a'], ['a', 'b c']],
  ['Two/data.xml', SET, ['Two/a', 'Two/b c'], ['a', 'b c']],
  ['Two.xml', SET.replace('False', 'True'), ['Two/a 0', 'Two/a 1', 'Two/b c 0', 'Two/a'], ['a 0', 'a 1', 'b c 0']],
])('the images of %s are found where mxgmn keeps them', async (name, text, stems, found) => {
  const files = Object.fromEntries(stems.map((stem, at) => [`${stem}.png`, pngOf(2, 2, () => [at, 0, 0])]));
  const { images } = await readTileSet(bytesOf(text), { name, readFile: filesOf(files) });
  expect(Object.entries(images).map(([stem, { rgba }]) => [stem, rgba[0]])).toEqual(
    found.map((stem, at) => [stem, at]),
  );
});

test.each([
  ['"b c"/></tiles>', '"b c"></tiles>', /line 3, column \d+/],
  ['symmetry=', 'symetry=', /line 2: .*"symetry".*Did you mean "symmetry"/],
  [/neighbors/g, 'neighbours', /line 4: <neighbours> .*Did you mean "neighbors"/],
  [' right="b c"', '', /line 5: <neighbor> has no "right"/],
  ['0,25', '1,000', /line 2: .*"1,000".*decimal point/],
  ['<set', '<!DOCTYPE set [<!ENTITY e "x">]><set x="&e;"', /line 1.*entity/],
])('a tile set with %s written as %s is refused at its line', async (right, wrong, message) => {
  expect((await rejection(readTileSet(bytesOf(SET.replace(right, wrong))))).message).toMatch(message);
});
