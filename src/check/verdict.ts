// What a build is told about its world. The checker's code loads only if there is something to judge.

import type { World } from '../world/world.js';
import type { CheckOptions, CheckResult } from './check-world.js';

export type Verdict = Pick<CheckResult, 'unmet'> & Partial<Pick<CheckResult, 'faults' | 'faultCounts'>>;

export function passes({ faults = [], unmet }: Verdict): boolean {
  return faults.length === 0 && unmet.length === 0;
}

/** Judges its requirements, and with `check` looks for its faults too. */
export async function judgeWorld(
  world: World,
  { check, maxFaults, ...options }: CheckOptions & { check?: boolean },
): Promise<{ verdict: Verdict } & Pick<CheckResult, 'warnings'> & Partial<Pick<CheckResult, 'counts' | 'bounds'>>> {
  if (check) {
    const { checkWorld } = await import('./check-world.js');
    const { faults, faultCounts, unmet, ...rest } = await checkWorld(world, { ...options, maxFaults });
    return { ...rest, verdict: { faults, faultCounts, unmet } };
  }
  if (world.evaluation.plan.requirements.length === 0) return { verdict: { unmet: [] }, warnings: [] };
  const { unmet, warnings } = await (await import('./require/judge.js')).checkRequirements(world, options);
  return { verdict: { unmet }, warnings };
}
