import { writeHeightmap } from '../../../src/io/raster/index.js';
import { bytesOf, gdal, hills, png, UTM } from '../../io/raster/support.js';
import { asciiGrid } from '../../support/sample-files.js';
import { mutatePng, mutateTiff } from '../harness/containers.js';
import { mutateText } from '../harness/mutate.js';

const values = hills(20, 20).map((value) => Math.round(value * 200));
const written = async (format) =>
  (await writeHeightmap({ width: 20, height: 20, values, spacing: [1, 1], corner: [0, 0] }, { format })).bytes;
const pixels = (at) => Array.from({ length: 81 }, (_, pixel) => at(pixel));

const heightmap = (name, bytes, more = {}, settings = {}) => ({
  reader: 'heightmap',
  input: { name, settings },
  bytes,
  ...more,
});
const AS_PNG = { mutations: [mutatePng], summed: true };
const AS_TIFF = { mutations: [mutateTiff, mutateTiff] };
const byGdal = (flags) => ({
  needs: 'gdal',
  make: () => heightmap('a.tif', gdal({ width: 20, height: 20, bands: [values], ...UTM }, flags), AS_TIFF),
});

export const RASTERS = {
  'PNG of 16 bits': async () => heightmap('a.png', await written('png'), AS_PNG),
  'PNG as terrain-rgb': () => {
    const bytes = png({ width: 9, height: 9, bits: 8, colorType: 2, pixels: pixels((at) => [1, 140, at]) });
    return heightmap('a.png', bytes, AS_PNG, { encoding: 'terrain-rgb' });
  },
  'PNG with a palette, as a mask': () => {
    const chunks = [
      ['PLTE', [0, 0, 0, 90, 90, 90, 255, 255, 255]],
      ['tRNS', [255, 9]],
    ];
    const image = { width: 9, height: 9, bits: 2, colorType: 3, pixels: pixels((at) => [at % 3]), interlaced: true };
    return { ...heightmap('a.png', png({ ...image, chunks }), AS_PNG), reader: 'mask' };
  },
  TIFF: async () => heightmap('a.tif', await written('tif'), AS_TIFF),
  'TIFF with a scale and nodata': byGdal('-ot Int16 -a_nodata 100 -a_scale 2'),
  'BigTIFF in LZW': byGdal('-ot Float32 -co COMPRESS=LZW -co PREDICTOR=3 -co BIGTIFF=YES'),
  'TIFF in tiles': byGdal(
    '-ot Int16 -co COMPRESS=DEFLATE -co PREDICTOR=2 -co TILED=YES -co BLOCKXSIZE=16 -co BLOCKYSIZE=16 -co ENDIANNESS=BIG',
  ),
  'TIFF in planes': byGdal('-ot Byte -b 1 -b 1 -b 1 -co COMPRESS=PACKBITS -co INTERLEAVE=BAND -co PHOTOMETRIC=RGB'),
  'TIFF in Zstandard, with a mask': byGdal('-ot UInt16 -co COMPRESS=ZSTD -mask 1 --config GDAL_TIFF_INTERNAL_MASK YES'),
  'ASCII grid': () => {
    const bytes = asciiGrid(6, 5, 2.5, (column, row) => column * row - 2.25).replace(
      /(cellsize.*)/,
      '$1\nnodata_value -2.25',
    );
    // The last number need not end its line, so a cut within it cannot be known.
    return heightmap('a.asc', bytes, { mutations: [mutateText, mutateText], cutsShow: bytes.lastIndexOf(' ') + 2 });
  },
  'raw of 16 bits': () => heightmap('a.r16', bytesOf(Uint16Array.from(values)), {}, { shape: [20, 20] }),
  'raw of floats and no stated shape': () => heightmap('a.r32', bytesOf(Float32Array.from(values)), { cutsShow: 0 }),
  'SRTM tile': () => heightmap('N10E010.hgt', bytesOf(Int16Array.from(values)), {}, { shape: [20, 20] }),
};
