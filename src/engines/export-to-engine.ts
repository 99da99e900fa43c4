import type { Vec2, Vec3 } from '../values/box.js';
import { checkKeys } from '../values/check-keys.js';
import { formatCount } from '../values/limits.js';
import { type Problem, WorldloomError } from '../values/problem.js';
import { VERSION } from '../values/version.js';
import { type BuildResult, checkBuildOptions } from '../world/build.js';
import { checkOption } from '../world/check-options.js';
import { type Folder, whileLocked } from '../world/folder.js';
import { GENERATE_OPTIONS, type GenerateOptions, Generation } from '../world/generation.js';
import type { World } from '../world/world.js';
import { ExportFiles, filesOfLastExport } from './files.js';
import { Frame } from './frame.js';
import { gather } from './gather.js';
import { checkHeightmapSize } from './ground-layout.js';
import { type Manifest, TARGETS, type Target } from './manifest.js';
import { Models } from './models.js';
import { SCRIPTS } from './scripts.embedded.js';
import { splineOf, Tables } from './tables.js';

/** Options of `exportToEngine`. */
export interface EngineOptions extends GenerateOptions {
  target: Target;
  /** Samples along a side of each heightmap tile. Default: the size of the engine's that wastes least. */
  heightmapSize?: number;
  /** The metres at codes 0 and 65535 of every tile. Default: the source image's if it holds the ground, or else the ground's. */
  range?: Vec2;
  /** The finest level of detail, from 0, the default. From 1 on, buildings are cheap and a volume is coarser. */
  lod?: number;
  /** Gives everything solid a collider. Default: true, but for Blender. */
  colliders?: boolean;
  /** The metres that ground may move by, to have fewer triangles. For Godot's ground and for volumes, which come as models. */
  simplify?: number;
  /** Puts the middle of the output at the engine's origin. */
  recenter?: boolean;
  /** Awaited when all is generated and nothing is written yet. Throw to keep the folder as it was. */
  approve?: (warnings: readonly Problem[]) => void | Promise<void>;
}

/** What `exportToEngine` wrote. */
export interface EngineResult extends Pick<BuildResult, 'bounds' | 'counts' | 'warnings' | 'workers'> {
  manifest: Manifest;
  bytes: number;
  /** How many files it has, and how many of them were new or had changed. */
  files: { total: number; written: number };
}

/** Metres from the origin at which f32 steps by more than a centimetre. Unreal alone has f64 positions. */
const FAR = 131_072;

function checkOptions(world: World, options: EngineOptions): void {
  checkKeys(options, `target heightmapSize range lod colliders simplify recenter approve ${GENERATE_OPTIONS}`);
  const { target, heightmapSize, range, lod, colliders, simplify } = options;
  checkOption('target', target, TARGETS.includes(target), `one of ${TARGETS.join(', ')}`);
  checkBuildOptions({ range, lod, colliders, simplify });
  if (simplify !== undefined && world.output.kind === 'land' && target !== 'godot') {
    const message = `For ${target} a land's ground is a heightmap, which cannot be simplified. Raise the terrain's cellSize.`;
    throw new WorldloomError('USAGE', message);
  }
  if (world.output.kind === 'land' || (heightmapSize === undefined && !range)) return;
  const option = range ? 'A range' : 'A heightmap size';
  throw new WorldloomError('USAGE', `${option} is for a land. This world has no heightmap, so leave it out.`);
}

function frameOf({ box, warnings }: Generation, { target, recenter }: EngineOptions): Frame {
  const middle: Vec3 = [Math.round((box[0] + box[2]) / 2) + 0, 0, Math.round((box[1] + box[3]) / 2) + 0];
  const distance = Math.max(...middle.map(Math.abs));
  if (!recenter && target !== 'unreal' && distance > FAR) {
    const message = `The output lies ${formatCount(distance / 1000)} km from the origin, where the engine's positions are coarser than a centimetre. Use --recenter.`;
    warnings.push({ code: 'FAR_FROM_ORIGIN', message });
  }
  return new Frame(target, recenter ? middle : [0, 0, 0]);
}

/**
 * Writes a world, or a window of it, as what a game engine imports: heightmaps, masks, models, instance tables, a
 * manifest and an import script. The bytes are the same on any number of workers.
 *
 * @example
 * const { manifest } = await exportToEngine(world, diskFolder('game/village'), { target: 'godot' });
 */
export async function exportToEngine(world: World, folder: Folder, options: EngineOptions): Promise<EngineResult> {
  const generation = new Generation(world, options ?? {});
  checkOptions(world, options ?? {});
  const { target, lod = 0, colliders = target !== 'blender' } = options;
  checkHeightmapSize(generation, options);
  const frame = frameOf(generation, options);
  return whileLocked(folder, async () => {
    const old = await filesOfLastExport(folder);
    const files = new ExportFiles();
    const tables = new Tables(new Models({ target, lod, colliders }));
    const settled = { ...options, lod, colliders };
    const { features, ...gathered } = await gather({ generation, frame, files, tables, options: settled });
    const { box: bounds, warnings, workers } = generation;
    for (const [name, text] of Object.entries(SCRIPTS[target] ?? {})) files.addText(name, text);
    const splines = features.map((feature) => splineOf(feature, frame));
    const manifest: Manifest = {
      format: 'worldloom-engine',
      version: 1,
      generator: `Worldloom ${VERSION}`,
      target,
      seed: world.evaluation.plan.seed,
      frame: frame.entry,
      bounds,
      ...gathered,
      ...tables.write(frame, files),
      splines: files.addRows('splines.json', 'splines', splines),
      files: files.names,
      hash: files.hash,
    };
    await options.approve?.(warnings);
    const { bytes, written } = await files.store(folder, manifest, old);
    const total = manifest.files.length + 1;
    return { manifest, bytes, files: { total, written }, counts: manifest.counts, bounds, warnings, workers };
  });
}
