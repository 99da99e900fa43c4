import { writeHeightmap } from '../io/raster/index.js';
import type { Box, Vec2, Vec3 } from '../values/box.js';
import { checkKeys } from '../values/check-keys.js';
import { checkLimit } from '../values/limits.js';
import { type Problem, WorldloomError } from '../values/problem.js';
import { boxOfSamples, coveringLattice } from '../values/samples.js';
import { buildVolume } from './build-volume.js';
import { checkOption } from './check-options.js';
import { GENERATE_OPTIONS, type GenerateOptions, Generation } from './generation.js';
import { checkModelSize, isModelFormat, MODEL_FORMATS, type ModelOptions, openModelOutput } from './model-output.js';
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

export type Written = Pick<BuildResult, 'chunks' | 'files' | 'heightmap' | 'vox' | 'grid'>;

/** Bytes in a glTF file, roughly. The writer counts exactly, but only as the memory is taken. */
const BYTES_PER_SAMPLE = 40;
const BYTES_PER_BRICK_VERTEX = 32;

async function buildModel(generation: Generation, options: ModelOptions): Promise<Written> {
  const { format, lod = 0, colliders = false, simplify } = options;
  const { samples } = generation;
  const advice = "Output a part with --window, or raise the terrain's cellSize or a scatter's spacing.";
  checkLimit('triangles', 2 * samples, 'triangles of ground in one build', advice);
  const tiles = generation.tiles();
  return generation.perform(async () => {
    const things = await generation.checkThings();
    // How much simplifying leaves is known only afterwards.
    const ground = simplify === undefined ? BYTES_PER_SAMPLE * samples : 0;
    checkModelSize({ things, bytes: ground }, options, advice);
    await generation.measureBricks(lod === 0 ? tiles : [], ({ vertices, triangles }) => {
      const cheaper = 'Use --lod 1 for the cheap form of buildings, or output a part with --window.';
      checkLimit('triangles', 2 * samples + triangles, 'triangles of ground and bricks so far in one build', cheaper);
      const bytes = ground + BYTES_PER_BRICK_VERTEX * vertices;
      if (format !== 'gltf') checkModelSize({ things, bytes }, options, cheaper);
      else if (vertices > 0)
        checkLimit(
          'gltfJsonBytes',
          (bytes * 4) / 3,
          'bytes (an estimate) so far in one .gltf file',
          `Write a .glb. ${cheaper}`,
        );
    });
    const output = await openModelOutput(generation, options);
    await generation.content(tiles, { lod, colliders, simplify }, (content) => output.add(content));
    return output.finish();
  });
}

async function buildPlan(generation: Generation): Promise<Written> {
  const { PlanWriter } = await import('../io/plan-json.js');
  const tiles = generation.tiles();
  return generation.perform(async () => {
    await generation.checkThings();
    const writer = new PlanWriter();
    await generation.each('plan', [generation.box], (features) => {
      for (const { role } of features) generation.count(role, 1);
      writer.addFeatures(features);
    });
    await generation.content(tiles, { meshes: false }, (content) => writer.add(content));
    return { chunks: writer.finish() };
  });
}

async function buildHeightmap(
  generation: Generation,
  format: 'png' | 'r16' | 'tif',
  range: Vec2 | undefined,
): Promise<Written> {
  const land = generation.world.output;
  if (land.kind !== 'land')
    throw new WorldloomError(
      'WRONG_INPUT',
      'This world is a model, not a land, so it has no heightmap. Build it to .glb.',
    );
  generation.checkSamples();
  const spacing = land.surface.cellSize;
  const lattice = coveringLattice(generation.box, ...spacing);
  const parts = generation.tiles().map((tile) => coveringLattice(tile.bounds, ...spacing));
  const [width, height] = [lattice.x.count, lattice.z.count];
  const values = new Float64Array(width * height);
  await generation.perform(() =>
    generation.each('heights', parts, (heights, index) => {
      const { x, z } = parts[index];
      for (let row = 0; row < z.count; row++) {
        values.set(
          heights.subarray(row * x.count, (row + 1) * x.count),
          (z.start - lattice.z.start + row) * width + x.start - lattice.x.start,
        );
      }
    }),
  );
  const [west, north] = boxOfSamples(lattice);
  const layout = { width, height, spacing, corner: [west, north] as const };
  const file = await writeHeightmap({ ...layout, values }, { format, range: range ?? land.range });
  generation.warnings.push(...file.warnings);
  return { chunks: [file.bytes], heightmap: { ...layout, range: file.range } };
}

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
  if (isModelFormat(format)) return buildModel(generation, { ...options, format });
  return format === 'json' ? buildPlan(generation) : buildHeightmap(generation, format, options.range);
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
