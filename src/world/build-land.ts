import type { Vec2 } from '../values/box.js';
import { checkLimit } from '../values/limits.js';
import { WorldloomError } from '../values/problem.js';
import { boxOfSamples, coveringLattice } from '../values/samples.js';
import type { BuildOptions, SurfaceFormat, Written } from './build.js';
import type { Generation } from './generation.js';
import { heightmapFile } from './heightmap-output.js';
import { checkModelSize, isModelFormat, type ModelOptions, openModelOutput } from './model-output.js';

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
  return heightmapFile(generation, { width, height, spacing, corner: [west, north] }, values, {
    format,
    range: range ?? land.range,
  });
}

/** A land, or a model with what stands on it. */
export function buildLand(generation: Generation, options: BuildOptions & { format: SurfaceFormat }): Promise<Written> {
  const { format } = options;
  if (isModelFormat(format)) return buildModel(generation, { ...options, format });
  return format === 'json' ? buildPlan(generation) : buildHeightmap(generation, format, options.range);
}
