import { nodeProblem } from '../graph/plan.js';
import { relocate } from '../graph/source.js';
import type { Box } from '../values/box.js';
import type { Problem } from '../values/problem.js';
import type { Outline } from '../workers/view-jobs.js';
import type { World } from '../world/world.js';
import type { Run } from './stage.js';

/** Has the workers do a world's once-only work, and then say what it is made of. */
export async function openWorld(
  world: World,
  run: Run,
  options: { window: Box | undefined; signal: AbortSignal; warnings: Problem[] },
): Promise<Outline> {
  const { window, signal, warnings } = options;
  const { locate } = world.evaluation.options;
  for (const [index, task] of world.evaluation.onceTasks.entries()) {
    task.record ??= await run('once', index, signal).catch((error: unknown) => {
      throw relocate(locate, ['nodes', task.node], error);
    });
    for (const warning of task.record.warnings) warnings.push(nodeProblem(locate, task.node, warning));
  }
  return run('outline', window, signal);
}
