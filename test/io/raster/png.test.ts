import { expect, test } from 'vitest';
import { readHeightmap, readMask } from '../../../src/io/raster/index.js';
import { Random } from '../../../src/math/index.js';
import { testWith } from '../../support/needs.js';
import { codesOf, gdal, hills, png, refusal } from './support.js';

const name = 'image.png';
const row = (bits, colorType, pixels, chunks = []) =>
  png({ width: pixels.length, height: 1, bits, colorType, pixels, chunks });
const KINDS = [
  ...[1, 2, 4, 8, 16].map((bits) => [0, 1, bits]),
  ...[1, 2, 4, 8].map((bits) => [3, 1, bits]),
  ...[8, 16].flatMap((bits) => [
    [2, 3, bits],
    [4, 2, bits],
    [6, 4, bits],
  ]),
];

test.each(KINDS)(
  'colour type %i (%i samples of %i bits) reads as a mask, interlaced or not',
  async (colorType, channels, bits) => {
    const random = new Random(bits * 10 + colorType);
    const top = 2 ** bits - 1;
    const palette = Array.from({ length: 256 }, () => [0, 0, 0, 0].map(() => random.integer(0, 255))).slice(0, top + 1);
    const chunks =
      colorType === 3
        ? [
            ['PLTE', palette.flatMap((entry) => entry.slice(0, 3))],
            ['tRNS', palette.map((entry) => entry[3])],
          ]
        : [];
    const toRgba = (pixel) => {
      if (colorType === 3) return palette[pixel[0]].map((value) => value / 255);
      const [a, b = 1, c, d = 1] = pixel.map((value) => value / top);
      return channels < 3 ? [a, a, a, b] : [a, b, c, d];
    };
    for (const [width, height, interlaced] of [
      [13, 11, false],
      [13, 11, true],
      [1, 1, true],
      [3, 9, true],
    ]) {
      const pixels = Array.from({ length: width * height }, () =>
        Array.from({ length: channels }, () => random.integer(0, top)),
      );
      const bytes = png({ width, height, bits, colorType, pixels, interlaced, chunks });
      for (const channel of ['red', 'green', 'blue', 'alpha', undefined]) {
        const expected = pixels.map(toRgba).map(([red, green, blue, alpha]) => {
          return { red, green, blue, alpha }[channel] ?? (0.2126 * red + 0.7152 * green + 0.0722 * blue) * alpha;
        });
        const { values } = await readMask(bytes, { name, channel });
        expect([...values]).toEqual(expected.map((value) => expect.closeTo(value, 6)));
      }
    }
  },
);

test('a mask is exactly 0 and 1 at black and white, and 0 at the transparent colour', async () => {
  const pixels = [
    [255, 255, 255],
    [0, 0, 0],
    [9, 200, 9],
  ];
  const mask = await readMask(row(8, 2, pixels, [['tRNS', [0, 9, 0, 200, 0, 9]]]), { name });
  expect([...mask.values]).toEqual([1, 0, 0]);
  expect(codesOf(await readMask(row(8, 2, pixels), { name, channel: 'alpha' }))).toEqual(['NO_ALPHA']);
});

testWith('gdal')('a 16-bit PNG from libpng keeps every code', async () => {
  const codes = hills(90, 70).map((value) => Math.round(value * 65535));
  const raster = await readHeightmap(gdal({ width: 90, height: 70, bands: [codes], name }, '-ot UInt16'), { name });
  expect(raster.values).toEqual(Uint16Array.from(codes));
  expect(raster).toMatchObject({ metric: false, codeRange: [0, 65535], warnings: [] });
});

test('grey is grey however it is stored, and 8 bits warn of terraces', async () => {
  const greys = [10, 200, 30];
  for (const bytes of [
    row(
      8,
      0,
      greys.map((grey) => [grey]),
    ),
    row(
      8,
      2,
      greys.map((grey) => [grey, grey, grey]),
    ),
    row(
      8,
      6,
      greys.map((grey) => [grey, grey, grey, 128]),
    ),
    row(2, 3, [[2], [0], [1]], [['PLTE', [200, 200, 200, 30, 30, 30, 10, 10, 10, 255, 0, 0]]]),
  ]) {
    const raster = await readHeightmap(bytes, { name });
    expect([...raster.values]).toEqual(greys);
    expect(raster.codeRange).toEqual([0, 255]);
    expect(codesOf(raster)).toEqual(['LOW_BIT_DEPTH']);
  }
});

test('fully transparent pixels, and the code given as nodata, are filled', async () => {
  for (const [bytes, options] of [
    [
      row(16, 4, [
        [100, 1],
        [7, 0],
        [300, 65535],
      ]),
    ],
    [
      row(16, 6, [
        [100, 100, 100, 9],
        [1, 2, 3, 0],
        [300, 300, 300, 9],
      ]),
    ],
    [row(16, 0, [[100], [7], [300]], [['tRNS', [0, 7]]])],
    [row(16, 0, [[100], [0], [300]]), { nodata: 0 }],
  ]) {
    const raster = await readHeightmap(bytes, { name, ...options });
    expect([...raster.values]).toEqual([100, expect.closeTo(200, 1), 300]);
    expect(raster).toMatchObject({ min: 100, mean: 200, nodataCells: 1, codeRange: [0, 65535] });
    expect(raster.warnings).toMatchObject([{ code: 'NODATA_FILLED', nodataCells: 1 }]);
  }
});

test('colour encodings follow their formulas', async () => {
  const read = (pixels, options) => readHeightmap(row(8, 2, pixels), { name, ...options });
  const mapbox = await read(
    [
      [1, 134, 160],
      [0, 0, 1],
      [1, 134, 163],
    ],
    { encoding: 'terrain-rgb', nodata: -9999.9 },
  );
  expect([...mapbox.values]).toEqual([0, expect.closeTo(0.15), 0.3]);
  expect(mapbox).toMatchObject({ metric: true, codeRange: undefined });
  expect([
    ...(
      await read(
        [
          [127, 255, 128],
          [137, 219, 68],
        ],
        { encoding: 'terrarium' },
      )
    ).values,
  ]).toEqual([-0.5, 2523.265625]);
  expect(
    await refusal(
      read([
        [255, 0, 0],
        [0, 255, 0],
      ]),
    ),
  ).toMatch(/^AMBIGUOUS_FILE.*`encoding`.*Neither/);
});

test('a setting that contradicts the file is refused', async () => {
  const read = (options) => readHeightmap(row(16, 0, [[1], [2]]), { name, ...options });
  expect(await refusal(read({ encoding: 'terrarium' }))).toMatch(/^INVALID_VALUE.*Remove `encoding`/);
  expect(await refusal(read({ encoding: 'uint8' }))).toMatch(/^INVALID_VALUE.*holds uint16/);
  expect(await refusal(read({ shape: [1, 2] }))).toMatch(/^INVALID_VALUE.*is 2 by 1/);
  expect((await read({ encoding: 'uint16', shape: [2, 1] })).max).toBe(2);
});

test('a stale checksum is forgiven in unused metadata, but not in a chunk whose name is unknown', async () => {
  const withStale = (type) => {
    const bytes = png({ width: 1, height: 1, bits: 16, colorType: 0, pixels: [[7]], chunks: [[type, [1, 2, 3, 4]]] });
    bytes[bytes.indexOf(type) + 4] ^= 1;
    return readHeightmap(bytes, { name: 'a.png' });
  };
  expect([...(await withStale('gAMA')).values]).toEqual([7]);
  expect(await refusal(withStale('tRNs'))).toContain('its tRNs chunk fails its checksum');
});
