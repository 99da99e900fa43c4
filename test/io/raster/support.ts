import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { crc32, deflateSync } from 'node:zlib';
import { expect } from 'vitest';
import { Random } from '../../../src/math/index.js';
import { WorldloomError } from '../../../src/values/problem.js';

/** Rolling ground with no symmetry, from 0 to 1, so that any flip or shift shows. */
export function hills(width, height, seed = 1) {
  const random = new Random(seed);
  return Float64Array.from({ length: width * height }, (_, index) => {
    const [x, y] = [index % width, Math.floor(index / width)];
    return 0.5 + 0.25 * Math.sin(x / 9 + y / 23) + 0.24 * Math.cos(y / 7 - 1) + random.between(-0.001, 0.001);
  });
}

export const bytesOf = (array) => new Uint8Array(array.buffer, array.byteOffset, array.byteLength);
export const codesOf = (result) => result.warnings.map(({ code }) => code);

export async function refusal(promise) {
  const error = await promise.then(
    () => 'a result',
    (thrown) => thrown,
  );
  expect(error).toBeInstanceOf(WorldloomError);
  return `${error.code}: ${error.message}`;
}

export function inFolder(work) {
  const folder = mkdtempSync(join(tmpdir(), 'worldloom-raster-'));
  const run = (program, ...words) => execFileSync(program, words, { cwd: folder, encoding: 'utf8', stdio: 'pipe' });
  try {
    return work({
      run,
      write: (name, data) => writeFileSync(join(folder, name), data),
      read: (name) => readFileSync(join(folder, name)),
    });
  } finally {
    rmSync(folder, { recursive: true });
  }
}

export const UTM = { system: 'EPSG:32611', transform: [400000, 30, 0, 3800000, 0, -20] };

/** Has GDAL encode bands of numbers. `inner` is extra XML for each band of its virtual raster. */
export function gdal({ width, height, bands, system, transform, inner = '', name = 'out.tif' }, flags = '') {
  return inFolder(({ run, write, read }) => {
    const sources = bands.map((values, band) => {
      write(`${band}.bin`, bytesOf(Float64Array.from(values)));
      return `<VRTRasterBand dataType="Float64" subClass="VRTRawRasterBand">
        <SourceFilename relativeToVRT="1">${band}.bin</SourceFilename>${inner}</VRTRasterBand>`;
    });
    const place = [system && `<SRS>${system}</SRS>`, transform && `<GeoTransform>${transform}</GeoTransform>`].join('');
    write(
      'in.vrt',
      `<VRTDataset rasterXSize="${width}" rasterYSize="${height}">${place}${sources.join('')}</VRTDataset>`,
    );
    run('gdal_translate', '-q', ...flags.split(' ').filter(Boolean), 'in.vrt', name);
    return read(name);
  });
}

export function pngOfChunks(chunks) {
  const parts = [...chunks, ['IEND', []]].map(([type, data]) => {
    const body = Buffer.concat([Buffer.from(type), Buffer.from(data)]);
    const chunk = Buffer.concat([Buffer.alloc(4), body, Buffer.alloc(4)]);
    chunk.writeUInt32BE(data.length);
    chunk.writeUInt32BE(crc32(body), chunk.length - 4);
    return chunk;
  });
  return Buffer.concat([Buffer.from('89504e470d0a1a0a', 'hex'), ...parts]);
}

export function pngHeader(width, height, bits, colorType, interlaced = false) {
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, bits, colorType, 0, 0, Number(interlaced)]);
  header.writeUInt32BE(width);
  header.writeUInt32BE(height, 4);
  return ['IHDR', header];
}

/** The pass of each pixel in an 8 by 8 block. */
const ADAM7 = ['16462646', '77777777', '56565656', '77777777', '36463646', '77777777', '56565656', '77777777'];

/** A slow, plain encoder that takes each filter in turn. `pixels` is a list of lists of samples. */
export function png({ width, height, bits, colorType, pixels, interlaced = false, chunks = [] }) {
  const step = Math.ceil((pixels[0].length * bits) / 8);
  const stream = [];
  let filter = 0;
  for (const pass of interlaced ? '1234567' : '*') {
    let above = [];
    for (let y = 0; y < height; y++) {
      const own = pixels
        .slice(y * width, (y + 1) * width)
        .filter((_, x) => pass === '*' || ADAM7[y % 8][x % 8] === pass);
      if (own.length === 0) continue;
      const digits = own.flat().map((sample) => sample.toString(2).padStart(bits, '0'));
      const row = digits
        .join('')
        .match(/.{1,8}/g)
        .map((byte) => Number.parseInt(byte.padEnd(8, '0'), 2));
      stream.push(filter);
      for (const [at, byte] of row.entries()) {
        const [a, b, c] = [row[at - step] ?? 0, above[at] ?? 0, above[at - step] ?? 0];
        const [nearest] = [a, b, c].sort((p, q) => Math.abs(a + b - c - p) - Math.abs(a + b - c - q));
        stream.push(byte - [0, a, b, (a + b) >> 1, nearest][filter]);
      }
      filter = (filter + 1) % 5;
      above = row;
    }
  }
  const data = deflateSync(Uint8Array.from(stream));
  const header = pngHeader(width, height, bits, colorType, interlaced);
  return pngOfChunks([header, ...chunks, ['IDAT', data.subarray(0, 5)], ['IDAT', data.subarray(5)]]);
}

/** A little-endian TIFF of one strip. `tags` maps a tag's number to its one value. */
export function tiff(tags, strip) {
  const entries = Object.entries({ 273: 8, 279: strip.length, ...tags });
  const bytes = Buffer.alloc(8 + strip.length + 6 + entries.length * 12);
  bytes.write('II*');
  bytes.writeUInt32LE(8 + strip.length, 4);
  bytes.set(strip, 8);
  let at = bytes.writeUInt16LE(entries.length, 8 + strip.length);
  for (const [tag, value] of entries) {
    for (const word of [Number(tag) + 0x40000, 1, value]) at = bytes.writeUInt32LE(word, at);
  }
  return bytes;
}
