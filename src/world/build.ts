import type { Box, Vec2, Vec3 } from '../values/box.js';
import { checkKeys } from '../values/check-keys.js';
import type { Problem } from '../values/problem.js';
import { buildLand } from './build-land.js';
import { buildVolume } from './build-volume.js';
import { checkOption } from './check-options.js';
import { GENERATE_OPTIONS, type GenerateOptions, Generation } from './generation.js';
import { MODEL_FORMATS } from './model-output.js';
import type { World } from './world.js';

export const FORMATS = [...MODEL_FORMATS, 'json', 'png', 'r16', 'tif', 'tmj', 'tmx', 'vox'] as const;
/** A format that `buildWorld` writes, by its extension. */
export type BuildFormat = (typeof FORMATS)[number];

/** Options of `buildWorld`. */
export interface BuildOptions extends GenerateOptions {
  /** glTF (`glb`, the default, or `gltf`); OpenUSD (`usda`, `usdz`); a plan for game logic (`json`); a heightmap (`png`, `r16`, `tif`); blocks (`vox`); or a grid (`json`, `png`, `tmj`, `tmx`). */
  format?: BuildFormat;
  /** Where the file will be stored. A Tiled map names its tilesets from there. */
  file?: string;
  /** The paths from there to the world's files, where those lie on another machine. @internal */
  paths?: ReadonlyMap<string, string>;
  /** For glTF: `gpu` uses EXT_mesh_gpu_instancing. Default `nodes`, which opens everywhere. */
  instancing?: 'nodes' | 'gpu';
  /** For glTF and USD: the level of detail, from 0, the finest and the default. From 1 on, buildings are cheap and a volume is coarser. */
  lod?: number;
  /** For glTF and USD: gives everything solid a collider. Otherwise only what a `collider` node made has one. */
  colliders?: boolean;
  /** For glTF and USD: puts the middle of the output at the origin. */
  recenter?: boolean;
  /** For glTF: `meshopt` uses EXT_meshopt_compression. */
  compress?: 'meshopt';
  /** For glTF and USD: the metres that the ground may move by, to have fewer triangles. Tiles still meet exactly. */
  simplify?: number;
  /** For 16-bit heightmaps: the metres at codes 0 and 65535. Default: the source image's, or else the data's. */
  range?: Vec2;
}

/** A built file, with what it holds. */
export interface BuildResult {
  /** The file, in pieces to write one after another: `new Blob(chunks)` or `writeFile(path, chunks)`. */
  chunks: Uint8Array[];
  /** What must be stored in the same folder, such as the image of a Tiled map's tileset. */
  files?: { name: string; chunks: Uint8Array[] }[];
  /** The part of the world that it holds. */
  bounds: Box;
  /** Things by role. Each tile of ground, and each piece of road or water, is one. */
  counts: Record<string, number>;
  warnings: Problem[];
  /** How many threads generated it. */
  workers: number;
  /** For a heightmap: its samples, the metres between them, and for 16 bits the metres at codes 0 and 65535. */
  heightmap?: { width: number; height: number; spacing: Vec2; corner: Vec2; range?: Vec2 };
  /** For a .vox file: its voxels, the blocks along x, y and z of its box, and the block whose corner is its origin. */
  vox?: { voxels: number; size: Vec3; origin: Vec3; voxelSize: number };
  /** For a grid: its size, and how many kinds of tile it uses. */
  grid?: { size: Vec2 | Vec3; tiles: number };
}

/** Those that a land and a volume both have. */
export type SurfaceFormat = Exclude<BuildFormat, 'vox' | 'tmj' | 'tmx'>;

export type Written = Pick<BuildResult, 'chunks' | 'files' | 'heightmap' | 'vox' | 'grid'>;

async function buildFile(generation: Generation, options: BuildOptions): Promise<Written> {
  const { format = 'glb' } = options;
  const { output } = generation.world;
  if (format === 'vox') return (await import('./build-vox.js')).buildVox(generation);
  if (
    format === 'tmj' ||
    format === 'tmx' ||
    (output.kind === 'scene' && output.grid && (format === 'json' || format === 'png'))
  )
    return (await import('./build-grid.js')).buildGrid(generation, { ...options, format });
  if (output.kind === 'volume') return buildVolume(generation, output, { ...options, format });
  return buildLand(generation, { ...options, format });
}

/** @internal */
export function checkBuildOptions(options: BuildOptions): void {
  const { format = 'glb', instancing = 'nodes', range, lod = 0, colliders = false, compress, simplify } = options;
  checkKeys(options, `format file paths instancing lod colliders recenter compress simplify range ${GENERATE_OPTIONS}`);
  checkOption('lod', lod, Number.isInteger(lod) && lod >= 0, 'a whole number from 0');
  checkOption('colliders', colliders, typeof colliders === 'boolean', 'true or false');
  checkOption('format', format, FORMATS.includes(format), `one of ${FORMATS.join(', ')}`);
  checkOption('instancing', instancing, instancing === 'nodes' || instancing === 'gpu', 'nodes or gpu');
  checkOption('compress', compress, compress === undefined || compress === 'meshopt', 'meshopt');
  if (simplify !== undefined)
    checkOption('simplify', simplify, Number.isFinite(simplify) && simplify > 0, 'a number of metres above 0');
  if (range)
    checkOption(
      'The range',
      range,
      range.length === 2 && range.every(Number.isFinite) && range[0] < range[1],
      'low, high in metres',
    );
}

/**
 * Generates a world, or a window of it, as one file. The bytes are the same on any number of workers.
 *
 * @example
 * const { chunks, counts } = await buildWorld(world, { format: 'glb', workers: 'auto' });
 * await writeFile('world.glb', chunks);
 */
export async function buildWorld(world: World, options: BuildOptions = {}): Promise<BuildResult> {
  checkBuildOptions(options);
  const generation = new Generation(world, options);
  const written = await buildFile(generation, options);
  const { box: bounds, warnings, workers } = generation;
  return { ...written, bounds, warnings, workers, counts: Object.fromEntries(generation.counts) };
}
