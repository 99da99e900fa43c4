import { joinBytes, viewOf } from '../../values/bytes.js';
import type { Chunk } from '../../values/png-container.js';
import { inflateInto } from '../compression/inflate.js';
import { damaged } from '../file-faults.js';
import { readChunks } from './png-chunks.js';
import { unfilterRows } from './png-filters.js';
import { readScale } from './png-scale.js';
import { allocateSamples, codeRangeOf, nameOf, type SampleType, samplesOf, swapBytes } from './sample-type.js';
import { applyPalette, checkImageSize, type SampleArray, type StoredImage } from './stored-image.js';

const PALETTE = 3;
const COLOR_TYPES: Record<number, { channels: number; depths: number[] } | undefined> = {
  0: { channels: 1, depths: [1, 2, 4, 8, 16] },
  2: { channels: 3, depths: [8, 16] },
  [PALETTE]: { channels: 1, depths: [1, 2, 4, 8] },
  4: { channels: 2, depths: [8, 16] },
  6: { channels: 4, depths: [8, 16] },
};

/** First column, first row, column step and row step of each interlace pass. */
const ADAM7 = [
  [0, 0, 8, 8],
  [4, 0, 8, 8],
  [0, 4, 4, 8],
  [2, 0, 4, 4],
  [0, 2, 2, 4],
  [1, 0, 2, 2],
  [0, 1, 1, 2],
];
const ONE_PASS = [[0, 0, 1, 1]];
/** Deflate spends at least two bits on a run of 258 bytes. */
const GREATEST_EXPANSION = 1032;

interface Header {
  readonly width: number;
  readonly height: number;
  readonly channels: number;
  readonly type: SampleType;
  readonly indexed: boolean;
  readonly interlaced: boolean;
}

function readHeader(chunk: Chunk | undefined): Header {
  if (chunk?.type !== 'IHDR' || chunk.data.length !== 13) throw damaged('PNG', 'it has no header');
  const width = viewOf(chunk.data).getUint32(0);
  const height = viewOf(chunk.data).getUint32(4);
  const [bits, colorType, compression, filtering, interlacing] = chunk.data.subarray(8);
  const color = COLOR_TYPES[colorType];
  if (width === 0 || height === 0) throw damaged('PNG', `its size is ${width} by ${height}`);
  if (!color?.depths.includes(bits)) throw damaged('PNG', `no PNG has colour type ${colorType} with ${bits} bits`);
  if (compression !== 0 || filtering !== 0 || interlacing > 1)
    throw damaged('PNG', 'its header names an unknown method');
  checkImageSize(width, height);
  const type: SampleType = { kind: 'uint', bits };
  return {
    width,
    height,
    channels: color.channels,
    type,
    indexed: colorType === PALETTE,
    interlaced: interlacing === 1,
  };
}

function inflatePixels(chunks: Chunk[], size: number): Uint8Array {
  const stream = joinBytes(chunks.flatMap(({ type, data }) => (type === 'IDAT' ? [data] : [])));
  if (stream.length * GREATEST_EXPANSION < size) throw damaged('PNG', 'its header promises more pixels than it holds');
  const filtered = new Uint8Array(size);
  if (inflateInto(stream, filtered) !== size)
    throw damaged('PNG', 'its pixels do not unpack to the size in its header');
  return filtered;
}

function readSamples(chunks: Chunk[], { width, height, channels, type, interlaced }: Header): SampleArray {
  const passes = (interlaced ? ADAM7 : ONE_PASS)
    .map(([left, top, across, down]) => {
      const columns = Math.ceil((width - left) / across);
      const rows = Math.ceil((height - top) / down);
      return { left, top, across, down, columns, rows, rowBytes: Math.ceil((columns * channels * type.bits) / 8) };
    })
    .filter(({ columns, rows }) => columns > 0 && rows > 0);
  const size = passes.reduce((sum, { rows, rowBytes }) => sum + rows * (rowBytes + 1), 0);
  let rest = inflatePixels(chunks, size);

  const samples = allocateSamples(type, interlaced ? width * height * channels : 0);
  for (const { left, top, across, down, columns, rows, rowBytes } of passes) {
    const bytes = unfilterRows(rest, rowBytes, rows, Math.ceil((channels * type.bits) / 8));
    rest = rest.subarray(rows * (rowBytes + 1));
    if (type.bits === 16) swapBytes(bytes, 2);
    const pass = samplesOf(bytes, type, columns * channels, rows);
    if (!interlaced) return pass;
    for (let row = top, from = 0; row < height; row += down) {
      for (let column = left; column < width; column += across) {
        const to = (row * width + column) * channels;
        for (let channel = 0; channel < channels; channel++) samples[to + channel] = pass[from++];
      }
    }
  }
  return samples;
}

function rgbaPalette(colors: Uint8Array | undefined, alphas: Uint8Array | undefined): Uint8Array {
  if (!colors || colors.length % 3 !== 0 || colors.length > 768) throw damaged('PNG', 'it has no valid palette');
  const palette = new Uint8Array((colors.length / 3) * 4);
  for (let entry = 0; entry < colors.length / 3; entry++) {
    palette.set(colors.subarray(entry * 3, entry * 3 + 3), entry * 4);
    palette[entry * 4 + 3] = alphas?.[entry] ?? 255;
  }
  return palette;
}

/** Adds an alpha channel that is zero wherever a pixel has the one colour that `key` makes transparent. */
function applyColorKey(samples: SampleArray, { channels, type }: Header, key: Uint8Array): SampleArray {
  const color = Array.from({ length: channels }, (_, channel) => viewOf(key).getUint16(channel * 2));
  const opaque = (1 << type.bits) - 1;
  const keyed = allocateSamples(type, (samples.length / channels) * (channels + 1));
  for (let from = 0, to = 0; from < samples.length; ) {
    let alpha = 0;
    for (let channel = 0; channel < channels; channel++) {
      if (samples[from] !== color[channel]) alpha = opaque;
      keyed[to++] = samples[from++];
    }
    keyed[to++] = alpha;
  }
  return keyed;
}

export function decodePng(bytes: Uint8Array): StoredImage {
  const chunks = readChunks(bytes, ['IHDR', 'PLTE', 'tRNS', 'IDAT', 'tEXt']);
  const dataOf = (wanted: string): Uint8Array | undefined => chunks.find(({ type }) => type === wanted)?.data;
  const header = readHeader(chunks[0]);
  const transparency = dataOf('tRNS');
  let { channels, type } = header;
  let samples = readSamples(chunks, header);
  if (header.indexed) {
    samples = applyPalette(samples, rgbaPalette(dataOf('PLTE'), transparency), 4, 'PNG');
    channels = 4;
    type = { kind: 'uint', bits: 8 };
  } else if (channels % 2 === 1 && transparency?.length === channels * 2) {
    samples = applyColorKey(samples, header, transparency);
    channels++;
  }
  return {
    width: header.width,
    height: header.height,
    channels,
    samples,
    encoding: nameOf(type),
    metric: false,
    codeRange: codeRangeOf(type),
    ...readScale(chunks, header.width, header.height),
    warnings: [],
  };
}
