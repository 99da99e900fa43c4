import { expect, test } from 'vitest';
import { readHeightmap, readMask } from '../../../src/io/raster/index.js';
import { testWith } from '../../support/needs.js';
import { codesOf, gdal, hills, inFolder, refusal, tiff, UTM } from './support.js';

const [width, height] = [150, 101];
const ground = hills(width, height);
const whole = (low, high) => ground.map((value) => Math.round(low + value * (high - low)) + 0);
const metres = whole(100, 900);
const name = 'survey.tif';
const make = (source, flags) => gdal({ width, height, bands: [metres], ...UTM, ...source }, flags);
const read = (source, flags = '', options = {}) => readHeightmap(make(source, flags), { name, ...options });
const creation = (words) => words.replace(/\S+=\S+/g, '-co $&');
const expectValues = (raster, expected) => {
  expect(raster.values.length).toBe(expected.length);
  expect(expected.findIndex((value, index) => !(Math.abs(value - raster.values[index]) < 1e-9))).toBe(-1);
};
const TILES = 'TILED=YES BLOCKXSIZE=32 BLOCKYSIZE=48';

for (const [encoding, values, flags] of [
  ['uint8', whole(0, 255), '-ot Byte COMPRESS=PACKBITS'],
  ['uint8', whole(0, 3), '-ot Byte COMPRESS=LZW PREDICTOR=2'],
  ['uint12', whole(0, 4095), `-ot UInt16 NBITS=12 ENDIANNESS=BIG ${TILES}`],
  ['uint11', whole(0, 2047), '-ot UInt16 NBITS=11'],
  ['uint16', whole(0, 65535), '-ot UInt16 COMPRESS=LZW BLOCKYSIZE=101'],
  ['int16', whole(-400, 900), `-ot Int16 COMPRESS=DEFLATE PREDICTOR=2 ENDIANNESS=BIG ${TILES}`],
  ['int16', whole(-400, 900), '-ot Int16 BIGTIFF=YES ENDIANNESS=BIG BLOCKYSIZE=7'],
  ['uint32', whole(0, 4e9), '-ot UInt32 COMPRESS=ZSTD PREDICTOR=2'],
  ['int32', whole(-2e9, 2e9), `-ot Int32 BIGTIFF=YES COMPRESS=LZW ${TILES}`],
  ['int64', whole(-1e12, 1e12), '-ot Int64 ENDIANNESS=BIG'],
  ['uint64', whole(0, 1e12), '-ot UInt64 COMPRESS=DEFLATE PREDICTOR=2'],
  ['float16', whole(-900, 900).map((value) => value / 8), '-ot Float32 NBITS=16'],
  ['float32', ground.map(Math.fround), `-ot Float32 COMPRESS=LZW PREDICTOR=3 ${TILES}`],
  ['float32', ground.map(Math.fround), '-ot Float32 COMPRESS=DEFLATE PREDICTOR=2 ENDIANNESS=BIG'],
  ['float32', ground.map(Math.fround), '-ot Float32 -of COG BLOCKSIZE=64 COMPRESS=ZSTD PREDICTOR=YES'],
  ['float64', ground, 'COMPRESS=DEFLATE PREDICTOR=3'],
  ['float64', ground, 'COMPRESS=LZW ENDIANNESS=BIG BLOCKYSIZE=101'],
]) {
  testWith('gdal')(`reads ${encoding} from gdal_translate ${flags}`, async () => {
    const raster = await read({ bands: [values] }, creation(flags));
    expect(raster).toMatchObject({ width, height, encoding, metric: true, spacing: [30, 20], nodataCells: 0 });
    expectValues(raster, values);
  });
}

testWith('gdal')('voids are found however they are marked', async () => {
  const inHole = (index) => index % width < 70 && index < width * 50;
  const holed = (marker) => metres.map((value, index) => (inHole(index) ? marker : value));
  const coverage = metres.map((_, index) => (inHole(index) ? 0 : 255));
  for (const [bands, flags, options] of [
    [[holed(-9999)], `-ot Int16 -a_nodata -9999 SPARSE_OK=TRUE ${TILES}`],
    [[holed(-9999.9)], '-ot Float32 -a_nodata -9999.9'],
    [[holed(Number.NaN)], '-ot Float32'],
    [[holed(-3.402823e38)], '-ot Float32 -a_nodata -3.4e38'],
    [[holed(7)], `-ot Int16 -a_nodata ${metres.at(-1)}`, { nodata: 7 }],
    [[holed(7), coverage], '-ot UInt16 ALPHA=YES'],
    [[holed(7), coverage], '-ot Int16 -b 1 -mask 2 --config GDAL_TIFF_INTERNAL_MASK YES'],
  ]) {
    const raster = await read({ bands }, creation(flags), options);
    expect(raster.nodataCells, flags).toBe(3500);
    expect(metres.every((value, at) => (inHole(at) ? raster.values[at] > 100 : raster.values[at] === value))).toBe(
      true,
    );
  }
  expect(codesOf(await read({ bands: [holed(-9999)] }, '-ot Int16'))).toEqual(['SUSPECT_NODATA']);
});

testWith('gdal')('scale, offset and feet give metres', async () => {
  const US_FOOT = 1200 / 3937;
  for (const [source, flags, across, scale, offset, warnings = []] of [
    [{}, '-a_scale 0.1 -a_offset -50', 30, 0.1, -50],
    [{ system: 'EPSG:32611+5703' }, '-a_scale 0.25 -a_offset 8', 30, 0.25, 8],
    [{ inner: '<UnitType>ft</UnitType><Offset>10</Offset>' }, '', 30, 0.3048, 3.048],
    [{ system: 'EPSG:32611+6360' }, '', 30, US_FOOT, 0],
    [{ system: 'EPSG:2229+5703' }, '', 30 * US_FOOT, 1, 0],
    [{ system: 'EPSG:6559+8228' }, '', 30 * 0.3048, 0.3048, 0],
    [{ system: 'EPSG:6558' }, 'GEOTIFF_VERSION=1.1', 30, 1, 0],
    [{ system: 'EPSG:2229' }, '', 30 * US_FOOT, US_FOOT, 0, ['UNIT_ASSUMED']],
  ]) {
    const raster = await read(source, creation(`-ot Int16 ${flags}`));
    expect(raster.spacing[0]).toBeCloseTo(across, 9);
    expectValues(
      raster,
      metres.map((value) => value * scale + offset),
    );
    expect(codesOf(raster)).toEqual(warnings);
  }
});

testWith('gdal')('degrees and Web Mercator give the distances that PROJ measures on the ground', async () => {
  for (const [system, transform, tolerance] of [
    ['EPSG:4326', [10, 0.001, 0, -61, 0, -0.002], 1e-6],
    ['EPSG:4807', [1, 0.001, 0, 52, 0, -0.001], 1e-4],
    ['EPSG:3857', [1e6, 10, 0, 8e6, 0, -10], 5e-3],
  ]) {
    const bytes = make({ system, transform }, '-ot Int16');
    const [middle, east, south] = inFolder(({ run, write }) => {
      write(name, bytes);
      const script = `printf '75 50.5\\n76 50.5\\n75 51.5\\n' | gdaltransform -t_srs EPSG:4978 ${name}`;
      return run('sh', '-c', script)
        .split('\n')
        .map((line) => line.split(' ').map(Number));
    });
    const { spacing } = await readHeightmap(bytes, { name });
    for (const [axis, point] of [east, south].entries()) {
      const distance = Math.hypot(...point.map((value, index) => value - middle[index]));
      expect(Math.abs(spacing[axis] / distance - 1), system).toBeLessThan(tolerance);
    }
  }
});

testWith('gdal')('mirrored grids are turned north-up, and rotated ones warn', async () => {
  for (const [across, down] of [
    [30, 20],
    [-30, -20],
    [-30, 20],
  ]) {
    const stored = metres.map((_, index) => {
      const [column, row] = [index % width, Math.floor(index / width)];
      return metres[(down > 0 ? height - 1 - row : row) * width + (across < 0 ? width - 1 - column : column)];
    });
    const source = { bands: [stored, stored, stored], transform: [400000, across, 0, 3800000, 0, down] };
    const raster = await read(source, creation('-ot UInt16 PHOTOMETRIC=RGB'));
    expectValues(raster, metres);
    expect(raster.spacing).toEqual([30, 20]);
  }
  const rotated = await read({ transform: [400000, 4, 3, 3800000, 3, -4] });
  expectValues(rotated, metres);
  expect(rotated).toMatchObject({ spacing: [5, 5], warnings: [{ code: 'ROTATED_GRID' }] });
});

testWith('gdal')('colour TIFFs hold Terrarium heights, by pixel or by plane', async () => {
  const bands = [metres.map((value) => 128 + (value >> 8)), metres.map((value) => value & 255), metres.map(() => 64)];
  for (const flags of ['COMPRESS=LZW PREDICTOR=2', `INTERLEAVE=BAND COMPRESS=DEFLATE PREDICTOR=2 ${TILES}`]) {
    const bytes = make({ bands }, creation(`-ot Byte PHOTOMETRIC=RGB ${flags}`));
    const raster = await readHeightmap(bytes, { name, encoding: 'terrarium' });
    expectValues(
      raster,
      metres.map((value) => value + 0.25),
    );
    expect(raster).toMatchObject({ spacing: [30, 20], warnings: [] });
    expect(await refusal(readHeightmap(bytes, { name }))).toMatch(/^AMBIGUOUS_FILE.*As terrarium/);
  }
  const first = await read({ bands: [metres, ground] });
  expectValues(first, metres);
  expect(codesOf(first)).toEqual(['EXTRA_BANDS']);
});

testWith('gdal')('a TIFF with no georeference holds codes, like a PNG', async () => {
  const plain = { system: undefined, transform: undefined };
  expect(await read(plain, '-ot UInt16')).toMatchObject({ metric: false, codeRange: [0, 65535], spacing: undefined });
  expect(await read({ ...plain, bands: [ground] })).toMatchObject({ metric: false, codeRange: [0, 1] });
  expect(await read(plain, '-ot Float32')).toMatchObject({ metric: true, codeRange: undefined });
  const indices = whole(0, 1);
  const inner =
    '<ColorTable><Entry c1="90" c2="90" c3="90" c4="255"/><Entry c1="7" c2="7" c3="7" c4="255"/></ColorTable>';
  expectValues(
    await read({ ...plain, bands: [indices], inner }, '-ot Byte'),
    indices.map((index) => (index ? 7 : 90)),
  );
});

test('signed bytes, white as zero and orientation are honoured', async () => {
  const values = async (tags) => {
    return [...(await readHeightmap(tiff({ 256: 2, 257: 2, 258: 8, ...tags }, [1, 2, 3, 255]), { name })).values];
  };
  expect(await values({ 339: 2 })).toEqual([1, 2, 3, -1]);
  expect(await values({ 262: 0 })).toEqual([254, 253, 252, 0]);
  expect(await values({ 274: 4 })).toEqual([3, 255, 1, 2]);
});

testWith('gdal')('a survey of zeros and ones is a mask as it stands', async () => {
  const bands = [whole(0, 1)];
  expectValues(await readMask(make({ bands }, '-ot Byte'), { name }), bands[0]);
  expectValues(await readMask(make({ bands: [bands[0].map((bit) => bit * 255)] }, '-ot Byte'), { name }), bands[0]);
});

testWith('gdal')('what cannot be read says how to convert it', async () => {
  expect(await refusal(read({}, '-co COMPRESS=LERC'))).toMatch(/^UNSUPPORTED.*LERC.*gdal_translate/);
  expect(await refusal(read({}, '-ot CFloat32'))).toMatch(/^UNSUPPORTED.*complex/);
});
