// What an editor shows of a node that is not the output, made without holding up its own thread.

import type { Box } from '../values/box.js';
import { checkKeys } from '../values/check-keys.js';
import type { Features } from '../values/features.js';
import { checkLimit } from '../values/limits.js';
import { countSamples, type Samples } from '../values/samples.js';
import { WorkerPool } from '../workers/pool.js';
import { checkBox, checkOption } from './check-options.js';
import { checkWorld, type World } from './world.js';

/** Options of `readField` and `readFeatures`. */
export interface ReadValueOptions {
  workers: WorkerPool;
  /** Stops the wait. The promise rejects with the code CANCELLED. */
  signal?: AbortSignal;
}

function checkReading(world: World, name: string, options: ReadValueOptions): void {
  checkWorld(world);
  checkOption('The name', name, typeof name === 'string', 'that of a node, or node.port');
  checkOption('workers', options?.workers, options?.workers instanceof WorkerPool, 'a WorkerPool');
  checkKeys(options, 'workers signal');
}

/**
 * As `world.value(name, 'field').sample(samples)`, on a worker.
 *
 * @example
 * const slopes = await readField(world, 'ground.slope', { x, z }, { workers: pool });
 */
export async function readField(
  world: World,
  name: string,
  samples: Samples,
  options: ReadValueOptions,
): Promise<Float64Array> {
  checkReading(world, name, options);
  checkOption('The samples', samples, Boolean(samples?.x && samples.z), 'a lattice, or positions as { x, z }');
  checkLimit('samples', countSamples(samples), 'samples at once', 'Ask for fewer.');
  return options.workers.run(world, 'field', { name, samples }, { signal: options.signal });
}

/**
 * As `world.value(name).inBox(box)` for points, paths or polygons, on a worker.
 *
 * @example
 * const { count, x, z } = await readFeatures(world, 'hilltops', [0, 0, 500, 500], { workers: pool });
 */
export async function readFeatures(world: World, name: string, box: Box, options: ReadValueOptions): Promise<Features> {
  checkReading(world, name, options);
  return options.workers.run(world, 'features', { name, box: checkBox('box', box) }, { signal: options.signal });
}
