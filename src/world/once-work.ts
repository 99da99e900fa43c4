import type { Evaluation } from '../graph/evaluate.js';
import { nodeProblem } from '../graph/plan.js';
import { relocate } from '../graph/source.js';
import type { Problem } from '../values/problem.js';
import type { JobInput, JobName, JobResult } from '../workers/jobs.js';

/** Runs a job on one version of a world. */
export type Run = <Name extends JobName>(
  name: Name,
  input: JobInput<Name>,
  signal?: AbortSignal,
) => Promise<JobResult<Name>>;

/** Has a world's once-only work done, and gives its warnings. `runTask` is given the index of each task that is not done yet. */
export async function doOnceWork(
  { onceTasks, options: { locate } }: Evaluation,
  runTask: (index: number) => Promise<JobResult<'once'>>,
): Promise<Problem[]> {
  const warnings: Problem[] = [];
  for (const [index, task] of onceTasks.entries()) {
    task.record ??= await runTask(index).catch((error: unknown) => {
      throw relocate(locate, ['nodes', task.node], error);
    });
    for (const warning of task.record.warnings) warnings.push(nodeProblem(locate, task.node, warning));
  }
  return warnings;
}
