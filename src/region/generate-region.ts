import type { WorldDocument } from '../graph/define-world.js';
import type { Box } from '../values/box.js';
import { checkKeys } from '../values/check-keys.js';
import type { Land } from '../values/land.js';
import { WorldloomError } from '../values/problem.js';
import { readFile, toLocation } from '../world/file-access.js';
import { Generation } from '../world/generation.js';
import { LOAD_OPTIONS, type LoadOptions } from '../world/load-world.js';
import type { World } from '../world/world.js';
import { findRecipe } from './find-recipe.js';
import { actorOf, groundOf, surroundingsOf, withRegion } from './region-world.js';
import { checkRequest, echoOf, fieldsOf, type RegionRequest } from './request.js';
import { type RegionErrorCode, RegionFault, type RegionRefusal, type RegionResult } from './result.js';
import { meshFiles, spawnsOf } from './spawns.js';
import { tally } from './tally.js';

/** `seed`, `set`, `nodes`, `plugins` and `cache` are for loading `world`. */
export interface RegionOptions extends Omit<LoadOptions, 'base'> {
  /** The land, as `loadWorld` takes it. Default: flat, at the height of the centre. */
  world?: string | URL | WorldDocument;
  /** The path or URL of the request, which a recipe's plain path is relative to. Default: the working folder. */
  base?: string | URL;
}

/** The answer to a request, with what it built. */
export interface PlacedRegion {
  result: RegionResult | RegionRefusal;
  /** Absent unless it succeeded. */
  built?: {
    /** The land with the region on it, for `buildWorld`. */
    world: World;
    /** The part around the region, for an endless world. */
    window: Box;
    /** Each generated mesh that the result names, as a GLB file. */
    meshes(): Iterable<{ name: string; chunks: Uint8Array[] }>;
  };
}

const COMMAND = 'generate_scatter_region';

/** Whatever is wrong with the input to one stage has that stage's code. */
async function stage<Result>(code: RegionErrorCode, work: () => Promise<Result>): Promise<Result> {
  try {
    return await work();
  } catch (error) {
    throw error instanceof WorldloomError ? new RegionFault(code, error.message) : error;
  }
}

/** Fills in `result` as it goes, so that a fault leaves what was known before it. */
async function place(
  fields: Record<string, unknown>,
  options: RegionOptions,
  result: RegionResult,
): Promise<PlacedRegion['built']> {
  const { world: source, base: request, ...loading } = options;
  const { content, readFile: read = readFile } = loading;
  const spec = checkRequest(fields, (warning) => result.warnings.push(warning));

  const base = request === undefined ? undefined : toLocation(request);
  const recipe = await stage('ASSET_NOT_FOUND', () => findRecipe(spec, { base, content, read }));
  result.warnings.push(...recipe.warnings);

  const ground = await stage('WORLD_UNAVAILABLE', () => groundOf(spec, source, loading));
  result.warnings.push(...ground.warnings);

  const names = { region_actor: actorOf(spec), recipe_row: recipe.name, recipe_asset: spec.recipe };
  Object.assign(result, names, tally([], true));
  return stage('BUILD_FAILED', async () => {
    const world = await withRegion(ground.world, spec, recipe.file);
    const window = surroundingsOf(spec);
    const generation = new Generation(world, { window });
    const { node } = world.evaluation.plan.output;
    const spawns = await generation.perform(async () =>
      spawnsOf(world.output as Land, node, window, recipe.file?.data),
    );
    result.warnings.push(...generation.warnings.map(({ message }) => message));
    if (!spawns.some(({ role }) => role)) {
      const causes = 'The recipe may have no mesh that fits, or the ground may be too steep, wet or built on.';
      throw new RegionFault('BUILD_FAILED', `Nothing was placed. ${causes}`);
    }
    Object.assign(result, tally(spawns, ground.grounded));
    return { world, window, meshes: () => meshFiles(spawns) };
  });
}

/**
 * As `generateScatterRegion`, and gives the world and the generated meshes too.
 *
 * @example
 * const { result, built } = await placeScatterRegion(request, { world: 'valley.yaml' });
 * for (const { name, chunks } of built?.meshes() ?? []) await writeFile(name, chunks);
 */
export async function placeScatterRegion(
  request: RegionRequest | string,
  options: RegionOptions = {},
): Promise<PlacedRegion> {
  checkKeys(options, `world ${LOAD_OPTIONS}`);
  const fields = fieldsOf(request);
  if (!fields) return { result: { success: false, error: 'Invalid JSON params' } };
  const result: RegionResult = {
    success: false,
    command: COMMAND,
    generator: 'worldloom',
    ...echoOf(fields),
    warnings: [],
    errors: [],
  };
  try {
    const built = await place(fields, options, result);
    return { result: { ...result, success: true }, built };
  } catch (error) {
    if (!(error instanceof RegionFault)) throw error;
    return { result: { ...result, errors: [{ code: error.code, message: error.message }] } };
  }
}

/**
 * Answers a request of the Seele Scatter Regions plugin, given as data or as JSON. A fault in the request, its recipe
 * or its world is in the result, and is not thrown.
 *
 * @example
 * const result = await generateScatterRegion({ center: [0, 0, 0], size_m: 150, recipe_asset: 'DA_Village_Demo' });
 */
export async function generateScatterRegion(
  request: RegionRequest | string,
  options: RegionOptions = {},
): Promise<RegionResult | RegionRefusal> {
  return (await placeScatterRegion(request, options)).result;
}

/**
 * Runs a command of the plugin by name. It has one: `generate_scatter_region`.
 *
 * @example
 * const result = await runRegionCommand('generate_scatter_region', json, { content: 'Content' });
 */
export async function runRegionCommand(
  command: string,
  params: RegionRequest | string,
  options: RegionOptions = {},
): Promise<RegionResult | RegionRefusal> {
  if (command === COMMAND) return generateScatterRegion(params, options);
  return { success: false, error: `Unknown scatter region command: ${command}` };
}
