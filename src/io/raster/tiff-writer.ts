import { viewOf } from '../../values/bytes.js';
import { GEO_KEY } from './geotiff.js';
import type { Heights } from './index.js';
import { FIELD_SIZE, FIELD_TYPE, TAG, type TagName } from './tiff-directory.js';

const HEADER_SIZE = 8;
const ENTRY_SIZE = 12;
const STRIP_BYTES = 65_536;
const SYSTEM_NAME = 'Worldloom local metres|';
const BAND_UNIT = '<GDALMetadata><Item name="UNITTYPE" sample="0" role="unittype">m</Item></GDALMetadata>';
const PIXEL_IS_AREA = 1;
const METRE = 9001;

type Field = readonly [name: TagName, type: number, values: ArrayLike<number>];

/** In rising order of tag, as TIFF requires. The pixels follow the header directly. */
function fieldsOf({ width, height, spacing, corner }: Heights): Field[] {
  const { ascii, short, long, double } = FIELD_TYPE;
  const rowBytes = width * 4;
  const stripRows = Math.min(Math.ceil(STRIP_BYTES / rowBytes), height);
  const stripTops = Array.from({ length: Math.ceil(height / stripRows) }, (_, strip) => strip * stripRows);
  // With a name and a unit but no projection, GDAL reads a local engineering system.
  const geoKeys = [
    [1, 1, 0, 3],
    [GEO_KEY.rasterType, 0, 1, PIXEL_IS_AREA],
    [GEO_KEY.citation, TAG.GeoAsciiParams, SYSTEM_NAME.length, 0],
    [GEO_KEY.lengthUnit, 0, 1, METRE],
  ];
  // Each sample is the centre of its pixel, and northing is -z.
  const west = corner[0] - spacing[0] / 2;
  const north = spacing[1] / 2 - corner[1];
  const text = (value: string): Uint8Array => new TextEncoder().encode(`${value}\0`);
  return [
    ['ImageWidth', long, [width]],
    ['ImageLength', long, [height]],
    ['BitsPerSample', short, [32]],
    ['Compression', short, [1]],
    ['PhotometricInterpretation', short, [1]],
    ['StripOffsets', long, stripTops.map((top) => HEADER_SIZE + top * rowBytes)],
    ['SamplesPerPixel', short, [1]],
    ['RowsPerStrip', long, [stripRows]],
    ['StripByteCounts', long, stripTops.map((top) => Math.min(stripRows, height - top) * rowBytes)],
    ['PlanarConfiguration', short, [1]],
    ['SampleFormat', short, [3]],
    ['ModelPixelScale', double, [spacing[0], spacing[1], 0]],
    ['ModelTiepoint', double, [0, 0, 0, west, north, 0]],
    ['GeoKeyDirectory', short, geoKeys.flat()],
    ['GeoAsciiParams', ascii, text(SYSTEM_NAME)],
    ['GdalMetadata', ascii, text(BAND_UNIT)],
  ];
}

/** The bytes that a field takes after the directory: none if it fits in its entry, or else an even number. */
function overflowOf([, type, values]: Field): number {
  const size = values.length * FIELD_SIZE[type];
  return size <= 4 ? 0 : size + (size % 2);
}

function writeValues(view: DataView, start: number, [, type, values]: Field): void {
  for (let index = 0; index < values.length; index++) {
    const at = start + index * FIELD_SIZE[type];
    if (type === FIELD_TYPE.double) view.setFloat64(at, values[index], true);
    else if (type === FIELD_TYPE.long) view.setUint32(at, values[index], true);
    else if (type === FIELD_TYPE.short) view.setUint16(at, values[index], true);
    else view.setUint8(at, values[index]);
  }
}

/** An uncompressed little-endian float32 GeoTIFF, which every reader takes. */
export function encodeTiff(heights: Heights): Uint8Array {
  const fields = fieldsOf(heights);
  const directory = HEADER_SIZE + heights.values.length * 4;
  let overflow = directory + 2 + fields.length * ENTRY_SIZE + 4;
  const bytes = new Uint8Array(fields.reduce((size, field) => size + overflowOf(field), overflow));
  const view = viewOf(bytes);
  bytes.set([0x49, 0x49, 42, 0]);
  view.setUint32(4, directory, true);
  new Float32Array(bytes.buffer, HEADER_SIZE, heights.values.length).set(heights.values);

  view.setUint16(directory, fields.length, true);
  for (const [index, field] of fields.entries()) {
    const [name, type, values] = field;
    const entry = directory + 2 + index * ENTRY_SIZE;
    view.setUint16(entry, TAG[name], true);
    view.setUint16(entry + 2, type, true);
    view.setUint32(entry + 4, values.length, true);
    if (overflowOf(field) > 0) view.setUint32(entry + 8, overflow, true);
    writeValues(view, overflowOf(field) > 0 ? overflow : entry + 8, field);
    overflow += overflowOf(field);
  }
  return bytes;
}
