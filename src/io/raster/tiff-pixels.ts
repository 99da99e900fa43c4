import { damaged } from '../file-faults.js';
import { allocateSamples, nameOf, type SampleType, samplesOf, swapBytes } from './sample-type.js';
import { checkImageSize, type SampleArray } from './stored-image.js';
import { type Codec, loadCodec, unsupportedTiff } from './tiff-codecs.js';
import type { TiffDirectory } from './tiff-directory.js';
import { addDifferences, joinBytePlanes } from './tiff-predictors.js';

const WORD_BITS = [8, 16, 32, 64];
const KINDS = [undefined, 'uint', 'int', 'float', 'uint'] as const;

export interface TiffPixels {
  readonly width: number;
  readonly height: number;
  readonly type: SampleType;
  readonly samples: SampleArray;
}

/** Strips are tiles as wide as the image. With separate planes, each band has a full set of blocks. */
interface Layout {
  readonly width: number;
  readonly height: number;
  readonly type: SampleType;
  readonly blockWidth: number;
  readonly blockHeight: number;
  /** Samples to a pixel within one block. */
  readonly step: number;
  readonly rowBytes: number;
  readonly predictor: number;
}

interface Block {
  readonly left: number;
  readonly top: number;
  /** Those within the image. */
  readonly rows: number;
  readonly plane: number;
  readonly data: Uint8Array;
}

function readSampleType(directory: TiffDirectory): SampleType {
  const bits = directory.integer('BitsPerSample', 1, 1);
  const kind = KINDS[directory.integer('SampleFormat', 1, 1)];
  const mixed = (['BitsPerSample', 'SampleFormat'] as const).some((tag) => new Set(directory.numbers(tag)).size > 1);
  if (!kind || mixed) throw unsupportedTiff('complex or mixed samples', '-b 1 -ot Float32');
  // Writers disagree on the byte order of 24-bit words.
  const packed = kind === 'uint' && bits < 32 && bits !== 24;
  if (packed || (WORD_BITS.includes(bits) && (kind !== 'float' || bits > 8))) return { kind, bits };
  throw unsupportedTiff(`${nameOf({ kind, bits })} samples`, '-ot Float32 -co NBITS=32');
}

function readLayout(directory: TiffDirectory): Layout {
  const width = directory.integer('ImageWidth', 1);
  const height = directory.integer('ImageLength', 1);
  const type = readSampleType(directory);
  const tiled = directory.has('TileWidth');
  const blockWidth = tiled ? directory.integer('TileWidth', 1) : width;
  const blockHeight = tiled
    ? directory.integer('TileLength', 1)
    : Math.min(directory.integer('RowsPerStrip', 1, height), height);
  const step = directory.integer('PlanarConfiguration', 1, 1) === 2 ? 1 : directory.integer('SamplesPerPixel', 1, 1);
  // Only these codecs take a predictor; libtiff ignores the tag beside any other.
  const predicts = [5, 8, 32946, 50000].includes(directory.integer('Compression', 1, 1));
  const predictor = predicts ? directory.integer('Predictor', 1, 1) : 1;
  if (predictor > 3 || (predictor > 1 && !WORD_BITS.includes(type.bits)))
    throw unsupportedTiff(`predictor ${predictor}`);
  if (directory.integer('FillOrder', 1, 1) !== 1) throw unsupportedTiff('its bits in reverse order');
  checkImageSize(width, height, step * type.bits);
  checkImageSize(blockWidth, blockHeight, step * type.bits);
  const rowBytes = Math.ceil((blockWidth * step * type.bits) / 8);
  return { width, height, type, blockWidth, blockHeight, step, rowBytes, predictor };
}

/** Refuses a block that lies outside the file, or is too small for its pixels, before they are given memory. */
function listBlocks(directory: TiffDirectory, layout: Layout, planes: number, codec: Codec): Block[] {
  const { width, height, blockWidth, blockHeight, rowBytes } = layout;
  const kind = directory.has('TileOffsets') ? 'Tile' : 'Strip';
  const offsets = directory.numbers(`${kind}Offsets`);
  const sizes = directory.numbers(`${kind}ByteCounts`);
  const blocks: Block[] = [];
  let promised = 0;
  for (let plane = 0; plane < planes; plane++) {
    for (let top = 0; top < height; top += blockHeight) {
      for (let left = 0; left < width; left += blockWidth) {
        const offset = offsets[blocks.length];
        const size = sizes[blocks.length];
        const rows = Math.min(blockHeight, height - top);
        const listed = Number.isInteger(offset) && Number.isInteger(size) && offset >= 0 && size >= 0;
        if (!listed) throw damaged('TIFF', `it lists too few ${kind.toLowerCase()}s for ${width} by ${height} pixels`);
        if (offset + size > directory.bytes.length) throw damaged('TIFF', 'its pixels lie past the end of the file');
        // GDAL leaves out blocks that hold only nodata, and gives them an offset and a size of zero.
        if (offset + size > 0 && size * codec.expansion < rows * rowBytes) {
          throw damaged('TIFF', 'its header promises more pixels than it holds');
        }
        promised += blockWidth * blockHeight;
        blocks.push({ left, top, rows, plane, data: directory.bytes.subarray(offset, offset + size) });
      }
    }
  }
  // Tiles that overhang a thin image must be unpacked too.
  if (promised > 4 * planes * width * height) checkImageSize(promised, 1);
  return blocks;
}

function decodeBlock(
  block: Block,
  layout: Layout,
  codec: Codec,
  scratch: Uint8Array<ArrayBuffer>,
  littleEndian: boolean,
): SampleArray {
  const { type, blockWidth, step, rowBytes, predictor } = layout;
  const bytes = scratch.subarray(0, block.rows * rowBytes);
  if (codec.decode(block.data, scratch) < bytes.length) {
    throw damaged('TIFF', `the pixels at column ${block.left}, row ${block.top} do not unpack`);
  }
  const wordSize = type.bits / 8;
  if (predictor === 3) joinBytePlanes(bytes, wordSize, blockWidth * step, step);
  else if (!littleEndian && WORD_BITS.includes(type.bits)) swapBytes(bytes, wordSize);
  if (predictor === 2) addDifferences(bytes, wordSize, blockWidth * step, step);
  return samplesOf(bytes, type, blockWidth * step, block.rows);
}

/** Decodes the first `channels` bands, interleaved. Blocks that the file leaves out get the value `absent`. */
export async function readTiffPixels(directory: TiffDirectory, channels: number, absent: number): Promise<TiffPixels> {
  const layout = readLayout(directory);
  const { width, height, type, blockWidth, step } = layout;
  checkImageSize(width, height, channels * type.bits);
  const codec = await loadCodec(directory.integer('Compression', 1, 1));
  const channelsPerBlock = Math.min(step, channels);
  const blocks = listBlocks(directory, layout, channels / channelsPerBlock, codec);
  const samples = allocateSamples(type, width * height * channels);
  if (blocks.some(({ data }) => data.length === 0)) samples.fill(absent);

  // A tile may claim to overhang the image by far more than its data could fill.
  const longest = blocks.reduce((most, { data }) => Math.max(most, data.length), 0);
  const scratch = new Uint8Array(Math.min(layout.rowBytes * layout.blockHeight, longest * codec.expansion));
  for (const block of blocks) {
    if (block.data.length === 0) continue;
    const decoded = decodeBlock(block, layout, codec, scratch, directory.littleEndian);
    const columns = Math.min(blockWidth, width - block.left);
    for (let row = 0; row < block.rows; row++) {
      const from = row * blockWidth * step;
      const to = ((block.top + row) * width + block.left) * channels + block.plane;
      if (step === channels) {
        samples.set(decoded.subarray(from, from + columns * step), to);
        continue;
      }
      for (let column = 0; column < columns; column++) {
        for (let channel = 0; channel < channelsPerBlock; channel++) {
          samples[to + column * channels + channel] = decoded[from + column * step + channel];
        }
      }
    }
  }
  return { width, height, type, samples };
}
