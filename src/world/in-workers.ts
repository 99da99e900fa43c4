import { type Box, intersectBoxes } from '../values/box.js';
import type { Problem } from '../values/problem.js';
import type { PlanFeature } from '../values/works.js';
import type { WorkerPool } from '../workers/pool.js';
import { checkBox } from './check-options.js';
import { placeLostEdits } from './edit-origins.js';
import { doOnceWork, type Run } from './once-work.js';
import { checkWorld, type World } from './world.js';

/** Each answers as the method of `World` with its name does. */
export interface WorkerQueries {
  plan(box: Box): Promise<PlanFeature[]>;
  lostEdits(box?: Box): Promise<Problem[]>;
}

/**
 * Asks a world on a pool's workers, so that an editor's own thread generates nothing.
 *
 * @example
 * const outlines = (await inWorkers(world, pool).plan(box)).filter(({ role }) => role === 'settlement');
 */
export function inWorkers(world: World, pool: WorkerPool): WorkerQueries {
  checkWorld(world);
  const { evaluation } = world;
  const run: Run = (name, input, signal) => pool.run(world, name, input, { signal });
  const prepare = (): Promise<unknown> =>
    doOnceWork(evaluation, (task) => run('once', task, new AbortController().signal));
  return {
    async plan(box) {
      const within = intersectBoxes(checkBox('box', box), evaluation.bounds ?? box);
      const { node, port } = evaluation.plan.output;
      if (!within || evaluation.value(node, port).kind !== 'land') return [];
      await prepare();
      return run('plan', within);
    },
    async lostEdits(box) {
      if (box) checkBox('box', box);
      await prepare();
      return placeLostEdits(evaluation, await run('lostEdits', box));
    },
  };
}
