// A land's ground as tiles of heights, cover and colour.

import { writeHeightmap, writePng } from '../io/raster/index.js';
import { encodeGreyPng } from '../io/raster/png-writer.js';
import { toHexColor } from '../math/color.js';
import type { Vec2 } from '../values/box.js';
import type { Land } from '../values/land.js';
import { coveringLattice, type Lattice, rangeOf } from '../values/samples.js';
import type { CoverImages } from '../workers/cover-job.js';
import type { Generation } from '../world/generation.js';
import type { ExportFiles } from './files.js';
import type { Frame } from './frame.js';
import { bestSize, cutLattice, HEIGHTMAP_FORMS, importSettings, type LatticePart, tilePlace } from './ground-layout.js';
import type { GroundEntry, GroundTileEntry } from './manifest.js';
import { Names } from './names.js';

/** Samples along a side of what one job makes. */
export const BLOCK_SIZE = 257;

type Pixels = Float64Array | Uint8Array;

export interface GroundJob {
  generation: Generation;
  land: Land;
  frame: Frame;
  files: ExportFiles;
}

/** The one that was asked for; or the source image's, if the ground keeps within it; or the ground's own. */
async function chooseRange({ generation, land }: GroundJob, lattice: Lattice, asked?: Vec2): Promise<Vec2> {
  let [min, max] = [Infinity, -Infinity];
  const take = (heights: Float64Array): void => {
    const [low, high] = rangeOf(heights);
    [min, max] = [Math.min(min, low), Math.max(max, high)];
  };
  await generation.each('heights', cutLattice(lattice, BLOCK_SIZE), take, 'prepare');
  // Half a code of slack, for rounding.
  const holds = ([low, high]: Vec2): boolean => Math.max(low - min, max - high) <= (high - low) / 131_072;
  if (asked && !holds(asked)) {
    const message = `Some heights lay outside ${asked.join(' to ')} m and were clamped. A \`range\` of ${Math.floor(min)} to ${Math.ceil(max)} holds them all.`;
    generation.warnings.push({ code: 'HEIGHTS_CLAMPED', message, min, max });
  }
  return asked ?? (land.range && holds(land.range) ? land.range : [min, Math.max(max, min + 1)]);
}

/** Repeats the last column and the last row of the land out to the image's edges. */
function pad(pixels: Pixels, [width, height]: Vec2, [columns, rows]: Vec2): void {
  const channels = pixels.length / (width * height);
  const stride = channels * width;
  for (let row = 0; row < rows; row++)
    for (let at = row * stride + channels * columns; at < (row + 1) * stride; at++) pixels[at] = pixels[at - channels];
  for (let row = rows; row < height; row++) pixels.copyWithin(row * stride, (rows - 1) * stride, rows * stride);
}

async function sampleTile({ generation, land }: GroundJob, tile: Lattice, size: Vec2): Promise<CoverImages> {
  const count = size[0] * size[1];
  const masks = land.cover.kinds.map(() => new Uint8Array(count));
  const images = { heights: new Float64Array(count), masks, rgb: new Uint8Array(3 * count) };
  const listed = ({ heights, rgb, masks }: CoverImages): Pixels[] => [heights, rgb, ...masks];
  const wholes = listed(images);
  const blocks = cutLattice(tile, BLOCK_SIZE);
  await generation.each('cover', blocks, (block, index) => {
    const { x, z } = blocks[index];
    for (const [image, part] of listed(block).entries()) {
      const channels = part.length / (x.count * z.count);
      for (let row = 0; row < z.count; row++) {
        const line = part.subarray(channels * row * x.count, channels * (row + 1) * x.count);
        wholes[image].set(line, channels * ((z.start - tile.z.start + row) * size[0] + x.start - tile.x.start));
      }
    }
  });
  for (const whole of wholes) pad(whole, size, [tile.x.count, tile.z.count]);
  return images;
}

function southFirst(heights: Float64Array, width: number): Float64Array {
  const flipped = new Float64Array(heights.length);
  for (let at = 0; at < heights.length; at += width)
    flipped.set(heights.subarray(at, at + width), heights.length - at - width);
  return flipped;
}

function paddingMask([width, height]: Vec2, [columns, rows]: Vec2): Uint8Array {
  const mask = new Uint8Array(width * height).fill(255);
  for (let row = 0; row < rows; row++) mask.fill(0, row * width, row * width + columns);
  return encodeGreyPng(mask, [width, height]);
}

async function exportTile(
  job: GroundJob,
  tile: LatticePart,
  { side, range, kinds }: { side: number; range: Vec2; kinds: readonly string[] },
): Promise<GroundTileEntry> {
  const { frame, files } = job;
  const { x, z, column, row } = tile;
  const { sizes, format, extension, firstRow } = HEIGHTMAP_FORMS[frame.target];
  const samples: Vec2 = [x.count, z.count];
  const size: Vec2 = sizes ? [side, side] : samples;
  const [width, height] = size;
  const { heights, masks, rgb } = await sampleTile(job, tile, size);
  const values = firstRow === 'south' ? southFirst(heights, width) : heights;
  const layout = { width, height, spacing: [x.step, z.step], corner: [x.start * x.step, z.start * z.step] } as const;
  const { bytes } = await writeHeightmap({ ...layout, values }, { format, range });
  // Given _x0_y0, Unreal offers to join the tiles edge to edge, which would double the borders that they share.
  const path = (name: string, type = 'png'): string => `ground/${name}_c${column}_r${row}.${type}`;
  const padded = width * height > x.count * z.count;
  return {
    column,
    row,
    size,
    samples,
    heightmap: files.add(path('height', extension), bytes),
    cover: masks.map((mask, kind) => files.add(path(`cover_${kinds[kind]}`), encodeGreyPng(mask, size))),
    color: files.add(path('color'), await writePng({ width, height, rgb })),
    ...(padded && { padding: files.add(path('padding'), paddingMask(size, samples)) }),
    ...tilePlace(frame, tile, size, range),
  };
}

export async function exportGround(
  job: GroundJob,
  options: { heightmapSize?: number; range?: Vec2 },
): Promise<GroundEntry> {
  const { generation, land, frame } = job;
  const lattice = coveringLattice(generation.box, ...land.surface.cellSize);
  const side = options.heightmapSize ?? bestSize(frame.target, lattice);
  const range = await chooseRange(job, lattice, options.range);
  const names = new Names();
  const kinds = land.cover.kinds.map(({ name }) => names.take(name, name));
  const tiles: GroundTileEntry[] = [];
  for (const tile of cutLattice(lattice, side)) tiles.push(await exportTile(job, tile, { side, range, kinds }));

  const last = tiles[tiles.length - 1];
  const entry = {
    size: side,
    columns: last.column + 1,
    rows: last.row + 1,
    samples: [lattice.x.count, lattice.z.count],
    spacing: [frame.length(lattice.x.step), frame.length(lattice.z.step)],
    range: [frame.height(range[0]), frame.height(range[1])],
    firstRow: HEIGHTMAP_FORMS[frame.target].firstRow,
  } as const;
  const cover = land.cover.kinds.map(({ name, color }) => ({ name, color: toHexColor(color) }));
  return { ...entry, ...importSettings(frame.target, entry), cover, tiles };
}
