import { hasSignature } from '../../values/bytes.js';
import { WorldloomError } from '../../values/problem.js';
import type { RasterOptions } from '../../values/raster.js';
import { extensionOf } from '../../values/text.js';
import { checkFetched, damaged } from '../file-faults.js';
import { checkRasterOptions } from './check-options.js';
import type { StoredImage } from './stored-image.js';

const TO_PNG = 'Export the original as a 16-bit grey PNG.';
const TO_TIFF = 'Convert it to a GeoTIFF, for example with `gdal_translate IN OUT.tif`.';
const UNPACK = 'Unpack it and use the file inside.';

/** Formats that people try. Each signature has four bytes or more, since a raw file can start with anything. */
const FOREIGN: readonly { kind: string; extensions: string[]; signatures: string[]; advice: string }[] = [
  {
    kind: 'a JPEG',
    extensions: ['.jpg', '.jpeg'],
    signatures: ['\xff\xd8\xff\xe0', '\xff\xd8\xff\xe1', '\xff\xd8\xff\xdb'],
    advice: `Its compression leaves ripples in the ground. ${TO_PNG}`,
  },
  {
    kind: 'an OpenEXR image',
    extensions: ['.exr'],
    signatures: ['v/1\x01'],
    advice: 'Export it as a 32-bit float TIFF.',
  },
  { kind: 'a WebP image', extensions: ['.webp'], signatures: ['RIFF'], advice: 'Convert it to a PNG.' },
  { kind: 'a GIF', extensions: ['.gif'], signatures: ['GIF87a', 'GIF89a'], advice: TO_PNG },
  { kind: 'a Photoshop document', extensions: ['.psd'], signatures: ['8BPS'], advice: TO_PNG },
  { kind: 'a kind of picture', extensions: ['.bmp', '.tga', '.avif', '.dds', '.pgm'], signatures: [], advice: TO_PNG },
  { kind: 'a zip archive', extensions: ['.zip'], signatures: ['PK\x03\x04'], advice: UNPACK },
  { kind: 'a gzip archive', extensions: ['.gz'], signatures: ['\x1f\x8b\x08\x00', '\x1f\x8b\x08\x08'], advice: UNPACK },
  { kind: 'an archive', extensions: ['.7z', '.rar', '.tar'], signatures: ['7z\xbc\xaf', 'Rar!'], advice: UNPACK },
  {
    kind: 'a survey format',
    extensions: ['.nc', '.h5', '.jp2', '.img', '.bil', '.flt', '.dem', '.dt1', '.dt2', '.xyz', '.grd', '.vrt', '.ter'],
    signatures: ['CDF\x01', 'CDF\x02', '\x89HDF'],
    advice: TO_TIFF,
  },
  {
    kind: 'a point cloud',
    extensions: ['.las', '.laz'],
    signatures: ['LASF'],
    advice: 'Rasterise its ground points to a GeoTIFF.',
  },
];

const TIFF_SIGNATURES = ['II*\0', 'MM\0*', 'II+\0', 'MM\0+'];

function unsupported(bytes: Uint8Array, extension: string): WorldloomError | undefined {
  const foreign =
    FOREIGN.find(({ signatures }) => signatures.some((signature) => hasSignature(bytes, signature))) ??
    FOREIGN.find(({ extensions }) => extensions.includes(extension));
  if (!foreign) return undefined;
  return new WorldloomError('UNSUPPORTED', `This is ${foreign.kind}, which Worldloom does not read. ${foreign.advice}`);
}

/** Picks the format by signature, or else by extension, and decodes the file. */
export async function decodeFile(bytes: Uint8Array, options: RasterOptions & { name: string }): Promise<StoredImage> {
  checkRasterOptions(options);
  checkFetched(bytes);
  if (hasSignature(bytes, '\x89PNG')) return (await import('./png.js')).decodePng(bytes);
  if (TIFF_SIGNATURES.some((signature) => hasSignature(bytes, signature))) {
    return (await import('./tiff.js')).decodeTiff(bytes, options);
  }
  const extension = extensionOf(options.name);
  const refusal = unsupported(bytes, extension);
  if (refusal) throw refusal;
  switch (extension) {
    case '.asc':
      return (await import('./asc.js')).decodeAsc(bytes);
    case '.hgt':
      return (await import('./hgt.js')).decodeHgt(bytes, options);
    case '.r16':
    case '.raw':
      return (await import('./raw.js')).decodeRaw(bytes, options);
    case '.r32':
      return (await import('./raw.js')).decodeRaw(bytes, { ...options, encoding: options.encoding ?? 'float32' });
    case '.png':
      throw damaged('PNG', 'it does not start with the PNG signature');
    case '.tif':
    case '.tiff':
      throw damaged('TIFF', 'it does not start with the TIFF signature');
    default: {
      const found = extension ? `The extension ${extension} names no heightmap format` : 'The file has no extension';
      const allowed = 'Use a PNG, a TIFF, or a file named .hgt, .asc, .r16, .r32 or .raw.';
      throw new WorldloomError('UNSUPPORTED', `${found}. ${allowed}`);
    }
  }
}
