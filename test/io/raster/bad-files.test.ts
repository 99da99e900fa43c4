import { deflateSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { HEIGHTMAP_EXTENSIONS, readHeightmap, readMask, writeHeightmap } from '../../../src/io/raster/index.js';
import { Random } from '../../../src/math/index.js';
import { WorldloomError } from '../../../src/values/problem.js';
import { testWith } from '../../support/needs.js';
import { bytesOf, gdal, hills, pngHeader, pngOfChunks, refusal, tiff, UTM } from './support.js';

const ROUNDS = Number(process.env.WORLDLOOM_MUTATIONS ?? 300);
const values = hills(20, 20).map((value) => Math.round(value * 200));
const heights = { width: 20, height: 20, values, spacing: [1, 1], corner: [0, 0] };
const refuse = (bytes, name) => refusal(readHeightmap(Buffer.from(bytes, 'latin1'), { name }));

function mutate(original, random) {
  const bytes = Uint8Array.from(original);
  for (let edits = random.integer(1, 4); edits > 0; edits--) {
    // Half the edits fall among the first bytes, where the headers are.
    const reach = random.next() < 0.5 ? Math.min(bytes.length, 260) : bytes.length;
    bytes[random.integer(0, reach - 1)] = [0, 1, 255, random.integer(0, 255)][random.integer(0, 3)];
  }
  return bytes;
}

/** Each damaged file must give a sound raster or a WorldloomError. Returns how many were refused. */
async function survive(name, damage, options = {}) {
  let refused = 0;
  for (let seed = 0; seed < ROUNDS; seed++) {
    const read = seed % 4 === 0 ? readMask : readHeightmap;
    const result = await read(damage(new Random(seed, name)), { name, ...options }).catch((error) => error);
    if (result instanceof WorldloomError) {
      refused++;
      continue;
    }
    if (result instanceof Error) throw new Error(`Seed ${seed} of ${name} crashed`, { cause: result });
    expect(result.values.length).toBe(result.width * result.height);
    expect(result.values.every(Number.isFinite), `seed ${seed}`).toBe(true);
    expect((result.spacing ?? []).every((metres) => metres > 0 && Number.isFinite(metres))).toBe(true);
  }
  return refused;
}

const truncate = (bytes) => (random) => bytes.subarray(0, random.integer(0, bytes.length - 1));

test('a damaged PNG is refused, and one with good checksums over bad content cannot crash', async () => {
  const { bytes } = await writeHeightmap(heights, { format: 'png' });
  expect(await survive('cut.png', truncate(bytes))).toBe(ROUNDS);
  expect(await survive('mutated.png', (random) => mutate(bytes, random))).toBeGreaterThan(ROUNDS * 0.9);
  const text = Buffer.from('Worldloom\0{"range":[0,9],"spacing":[1,1],"shape":[9,9]}');
  const rows = Uint8Array.from({ length: 90 }, (_, at) => at % 3);
  await survive('forged.png', (random) => {
    const chunks = [
      pngHeader(9, 9, 8, 3),
      ['PLTE', new Uint8Array(768)],
      ['tRNS', [0, 9]],
      ['tEXt', text],
      ['IDAT', rows],
    ];
    const victim = chunks[random.integer(0, 4)];
    victim[1] = random.next() < 0.3 ? victim[1].slice(0, random.integer(0, 12)) : mutate(victim[1], random);
    return pngOfChunks(chunks.map(([type, data]) => [type, type === 'IDAT' ? deflateSync(data) : data]));
  });
});

for (const flags of [
  '-ot Int16 -a_nodata 100 -a_scale 2',
  '-ot Float32 -co COMPRESS=LZW -co PREDICTOR=3 -co BIGTIFF=YES',
  '-ot Int16 -co COMPRESS=DEFLATE -co PREDICTOR=2 -co TILED=YES -co BLOCKXSIZE=16 -co BLOCKYSIZE=16 -co ENDIANNESS=BIG',
  '-ot Byte -b 1 -b 1 -b 1 -co COMPRESS=PACKBITS -co INTERLEAVE=BAND -co PHOTOMETRIC=RGB',
  '-ot UInt16 -co COMPRESS=ZSTD',
]) {
  testWith('gdal')(`a damaged TIFF cannot crash: ${flags}`, async () => {
    const bytes = gdal({ width: 20, height: 20, bands: [values], ...UTM }, flags);
    expect(await survive('cut.tif', truncate(bytes))).toBe(ROUNDS);
    expect(await survive('mutated.tif', (random) => mutate(bytes, random))).toBeGreaterThan(0);
  });
}

test('damaged grids and raw files cannot crash', async () => {
  const grid = Buffer.from(
    `ncols 20\nnrows 20\nxllcorner 3\nyllcorner 50\ncellsize 0.001\nnodata_value 9\n${values.join(' ')}`,
  );
  for (const [name, bytes, options] of [
    ['a.asc', grid],
    ['a.r16', bytesOf(Uint16Array.from(values))],
    ['a.r32', bytesOf(Float32Array.from(values))],
    ['N10E010.hgt', bytesOf(Int16Array.from(values)), { shape: [20, 20] }],
  ]) {
    expect(await survive(name, truncate(bytes), options)).toBeGreaterThan(ROUNDS * 0.9);
    await survive(name, (random) => mutate(bytes, random), options);
  }
});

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
