import { writePng } from '../io/raster/index.js';
import { distinctProblems, type Problem } from '../values/problem.js';
import { countCores } from '../workers/platform.js';
import { WorkerPool } from '../workers/pool.js';
import type { BuildResult } from '../world/build.js';
import { Generation } from '../world/generation.js';
import { withSeed } from '../world/load-world.js';
import { checkWorld, type World } from '../world/world.js';
import { ContactSheet } from './contact-sheet.js';
import type { Shot } from './framing.js';
import { openHeadless } from './headless.js';
import { checkRenderOptions, type RenderOptions } from './render-options.js';

/** A PNG file, with how it was drawn. */
export interface RenderResult extends Omit<BuildResult, 'heightmap'> {
  width: number;
  height: number;
  /** The graphics card or software driver that drew it. */
  adapter: string;
  /** Where each picture was taken from: one, or one for each seed. */
  shots: Shot[];
}

const MOST_WORKERS = 8;

/** Each warning once. An endless world is not cut short by a picture that says where to look. */
function worthTelling(warnings: readonly Problem[], { camera, lookAt }: RenderOptions): Problem[] {
  return distinctProblems(warnings).filter(({ code }) => code !== 'ENDLESS_WORLD' || !(camera || lookAt));
}

/**
 * Draws a world in the built-in look as a PNG, with no browser. It needs the packages `three` and `webgpu` and a
 * graphics card or software driver, and says what to install if one is missing. On one driver, the same world and
 * options give the same bytes.
 *
 * @example
 * const { chunks } = await renderWorld(await loadWorld('island.yaml'), { view: 'eye', timeOfDay: 'dusk' });
 * await writeFile('island.png', chunks);
 */
export async function renderWorld(world: World, options: RenderOptions = {}): Promise<RenderResult> {
  checkWorld(world);
  checkRenderOptions(options);
  const { size = [1280, 720], seeds, workers = 'auto', signal, onProgress } = options;
  const { box } = new Generation(world, options);
  const sheet = new ContactSheet(size, seeds?.length ?? 1);
  const headless = await openHeadless({ width: sheet.cell[0], height: sheet.cell[1] });
  const threads = workers === 'auto' ? Math.min(countCores(), MOST_WORKERS) : workers;
  const pool = threads instanceof WorkerPool ? threads : new WorkerPool({ size: Math.max(threads as number, 1) });
  const shots: Shot[] = [];
  const warnings: Problem[] = [];
  const counts: Record<string, number> = {};
  try {
    // Only now is three.js known to be there.
    const { photograph } = await import('./photograph.js');
    for (const [index, seed] of (seeds ?? [undefined]).entries()) {
      const generation = new Generation(seed === undefined ? world : await withSeed(world, seed), {
        ...options,
        workers: pool,
      });
      const progress = (share: number): void =>
        onProgress?.({ stage: 'tiles', fraction: (index + share) / (seeds?.length ?? 1) });
      const picture = await generation.perform(() =>
        photograph(headless, generation, { ...options, pool, signal, progress }),
      );
      sheet.paste(index, picture.rgba, seed === undefined ? undefined : `seed ${seed}`);
      shots.push(picture.shot);
      warnings.push(...generation.warnings, ...picture.warnings);
      for (const [role, count] of Object.entries(picture.counts)) counts[role] = (counts[role] ?? 0) + count;
    }
  } finally {
    await Promise.all([headless.close(), pool === workers || pool.close()]);
  }
  const [width, height] = size;
  const chunks = [await writePng({ width, height, rgb: sheet.rgb })];
  const told = worthTelling(warnings, options);
  return {
    chunks,
    width,
    height,
    bounds: box,
    counts,
    warnings: told,
    workers: pool.size,
    adapter: headless.adapter,
    shots,
  };
}
