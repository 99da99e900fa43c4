import { passes } from '../../check/verdict.js';
import { paramValues } from '../../graph/declarations.js';
import { parseNumber } from '../flags.js';
import type { Outcome, Reporter } from '../reporter.js';
import { countsInWords, timeInWords, verdictInWords, verdictLines } from '../words.js';
import { openWorld } from '../world-command.js';
import { type CheckFlags, isBatch } from '../world-flags.js';

export async function check(path: string, flags: CheckFlags, reporter: Reporter): Promise<Outcome> {
  if (isBatch(flags)) return (await import('./batch.js')).batch(path, flags, reporter, {});
  const maxFaults = parseNumber('--max-faults', flags.maxFaults, 'a whole number');
  const { checkWorld } = await import('../../check/index.js');
  const { world, options } = await openWorld(path, flags, reporter);
  const { warnings, ...result } = await checkWorld(world, { ...options, maxFaults });
  const totalMs = Math.round(performance.now());
  const summary = `Checked ${countsInWords(result.counts) || 'nothing'} in ${timeInWords(totalMs)}: ${verdictInWords(result)}.`;
  return {
    text: [...verdictLines(result), summary].join('\n'),
    data: { seed: world.seed, params: paramValues(world.params), ...result, timings: { totalMs } },
    warnings,
    failed: !passes(result),
  };
}
