import { createHash } from 'node:crypto';
import { expect, test } from 'vitest';
import { readHeightmap, writeHeightmap, writePng } from '../../../src/io/raster/index.js';
import { testWith } from '../../support/needs.js';
import { hills, inFolder, refusal } from './support.js';

const lattice = (width, height, values) => ({
  width,
  height,
  values: Float64Array.from(values),
  spacing: [2, 0.5],
  corner: [-100, 40],
});
const ground = lattice(
  211,
  190,
  hills(211, 190).map((value) => value * 320 - 20),
);

/** What GDAL finds in a file: its description, any complaints, and its samples by pixel. */
function throughGdal(name, bytes) {
  return inFolder(({ run, write, read }) => {
    write(name, bytes);
    const complaints = run(
      'sh',
      '-c',
      `gdal_translate -q -of ENVI -ot Float64 -co INTERLEAVE=BIP ${name} out.bin 2>&1`,
    );
    const values = new Float64Array(new Uint8Array(read('out.bin')).buffer);
    return { info: JSON.parse(run('gdalinfo', '-json', name)), complaints, values };
  });
}

test.each(['png', 'r16'])('a ramp of all 65,536 codes survives a round trip through %s', async (format) => {
  const codes = Uint16Array.from({ length: 65536 }, (_, code) => code);
  const heights = lattice(
    256,
    256,
    Array.from(codes, (code) => -20.3 + (code / 65535) * 1637.7),
  );
  const { bytes, range, warnings } = await writeHeightmap(heights, { format });
  expect(range).toEqual([-20.3, heights.values[65535]]);
  expect(warnings).toEqual([]);
  const raster = await readHeightmap(bytes, { name: `ramp.${format}` });
  expect(raster.values).toEqual(codes);
  if (format === 'png') expect(raster).toMatchObject({ range, spacing: [2, 0.5] });
});

testWith('gdal')('GDAL reads our PNG to within half a code', async () => {
  const { bytes, range } = await writeHeightmap(ground, { format: 'png' });
  const { values, complaints } = throughGdal('ground.png', bytes);
  const step = (range[1] - range[0]) / 65535;
  expect(complaints).toBe('');
  expect(ground.values.every((value, at) => Math.abs(range[0] + values[at] * step - value) < step * 0.5001)).toBe(true);
});

testWith('gdal')('GDAL and we read our GeoTIFF in metres, in its place', async () => {
  for (const heights of [ground, lattice(1, 1, [0.25])]) {
    const { bytes, range } = await writeHeightmap(heights, { format: 'tif' });
    const { info, values, complaints } = throughGdal('ground.tif', bytes);
    expect([complaints, range]).toEqual(['', undefined]);
    expect(values).toEqual(heights.values.map(Math.fround));
    expect(info.geoTransform).toEqual([-101, 2, 0, -39.75, 0, -0.5]);
    expect(info.coordinateSystem.wkt).toMatch(/^ENGCRS.*"metre",1/s);
    const raster = await readHeightmap(bytes, { name: 'ground.tif' });
    expect(raster).toMatchObject({ metric: true, spacing: [2, 0.5], warnings: [] });
    expect(raster.values).toEqual(Float32Array.from(heights.values));
  }
});

testWith('gdal')('GDAL reads our colour PNG', async () => {
  const rgb = Uint8Array.from(hills(93, 17), (value) => value * 2550);
  const { info, values } = throughGdal('map.png', await writePng({ width: 31, height: 17, rgb }));
  expect(info.size).toEqual([31, 17]);
  expect(Uint8Array.from(values)).toEqual(rgb);
});

test('heights outside the range are clamped and counted, and flat ground has a range', async () => {
  const { bytes, warnings } = await writeHeightmap(lattice(2, 2, [-5, 0, 25, 101]), { format: 'r16', range: [0, 100] });
  expect([...bytes]).toEqual([0, 0, 0, 0, 0, 64, 255, 255]);
  expect(warnings).toMatchObject([{ code: 'HEIGHTS_CLAMPED', clamped: 2 }]);
  const flat = await writeHeightmap(lattice(2, 1, [7, 7]), { format: 'r16' });
  expect(flat).toEqual({ bytes: new Uint8Array(4), range: [7, 8], warnings: [] });
});

test('the bytes of a PNG do not change unnoticed, as they might with a new deflate', async () => {
  const heights = lattice(
    64,
    64,
    Array.from({ length: 4096 }, (_, at) => (at * at) % 977),
  );
  const { bytes } = await writeHeightmap(heights, { format: 'png' });
  expect(createHash('sha256').update(bytes).digest('hex').slice(0, 16)).toBe('d0095cd14547a770');
});

test('bad heights and settings are refused', async () => {
  for (const [attempt, message] of [
    [() => writeHeightmap(lattice(2, 1, [1, Number.NaN]), { format: 'tif' }), /not finite/],
    [() => writeHeightmap(lattice(2, 2, [1, 2]), { format: 'png' }), /needs 4 values/],
    [() => writeHeightmap(ground, { format: 'png', range: [5, 5] }), /`range`/],
    [() => writeHeightmap({ ...ground, spacing: [0, 1] }, { format: 'tif' }), /spacing/],
    [() => writeHeightmap(ground, { format: 'exr' }), /png, r16, tif/],
    [() => writePng({ width: 0, height: 1, rgb: new Uint8Array(0) }), /above zero/],
  ]) {
    expect(await refusal(attempt())).toMatch(message);
  }
});
