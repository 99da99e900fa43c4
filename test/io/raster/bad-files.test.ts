import { deflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { HEIGHTMAP_EXTENSIONS, readHeightmap, writeHeightmap } from '../../../src/io/raster/index.js';
import { hills, pngHeader, pngOfChunks, refusal, tiff } from './support.js';

const values = hills(20, 20).map((value) => Math.round(value * 200));
const heights = { width: 20, height: 20, values, spacing: [1, 1], corner: [0, 0] };
const refuse = (bytes, name) => refusal(readHeightmap(Buffer.from(bytes, 'latin1'), { name }));

test('headers that promise too much, and data that unpacks to too much, are refused', async () => {
  const bomb = deflateSync(new Uint8Array(20_000_000));
  const few = deflateSync(new Uint8Array(9));
  const png = (side, data) => refuse(pngOfChunks([pngHeader(side, side, 16, 0), ['IDAT', data]]), 'a.png');
  const tif = (side, data) => refuse(tiff({ 256: side, 257: side, 258: 16, 259: 8 }, data), 'a.tif');
  for (const open of [png, tif]) {
    expect(await open(100_000, few)).toMatch(/^LIMIT_EXCEEDED: 10,000,000,000 samples/);
    expect(await open(12_000, few)).toMatch(/^INVALID_FILE.*promises more/);
    expect(await open(4, bomb)).toMatch(/^INVALID_FILE.*unpack/);
  }
});

test('signatures win over extensions, and foreign formats say what to do', async () => {
  for (const format of ['png', 'tif']) {
    const { bytes } = await writeHeightmap(heights, { format });
    for (const extension of [...HEIGHTMAP_EXTENSIONS, '.jpg', '']) {
      expect((await readHeightmap(bytes, { name: `a${extension}` })).width).toBe(20);
    }
  }
  for (const extension of HEIGHTMAP_EXTENSIONS) expect(await refuse('abc', `a${extension}`)).toMatch(/^INVALID_FILE/);
  expect(await refuse('\xff\xd8\xff\xe0..JFIF', 'a.png')).toMatch(/^UNSUPPORTED.*JPEG.*16-bit/);
  expect(await refuse('PK\x03\x04....', 'N57E011.hgt')).toMatch(/^UNSUPPORTED.*zip.*Unpack/);
  expect(await refuse('....', 'a.EXR')).toMatch(/^UNSUPPORTED.*OpenEXR.*TIFF/);
  expect(await refuse('version https://git-lfs.github.com/spec/v1', 'a.tif')).toMatch(/git lfs pull/);
  expect(await refuse('....', 'a.foo')).toMatch(/^UNSUPPORTED.*\.foo.*\.asc/);
  expect(await refuse('', 'a.r16')).toMatch(/^INVALID_FILE.*empty/);
});
