import type { CheckResult } from '../../check/index.js';
import { passes, type Verdict } from '../../check/verdict.js';
import { paramValues } from '../../graph/declarations.js';
import { formatCount } from '../../values/limits.js';
import { WorldloomError } from '../../values/problem.js';
import { parseNumber } from '../flags.js';
import type { Outcome, Reporter } from '../reporter.js';
import { countsInWords, openWorld, type SourceFlags } from '../world-command.js';

export function faultsInWords({ faultCounts }: Pick<CheckResult, 'faultCounts'>): string {
  const total = Object.values(faultCounts).reduce((sum, count) => sum + count, 0);
  return total === 0
    ? 'no faults'
    : `${formatCount(total)} fault${total === 1 ? '' : 's'} (${countsInWords(faultCounts)})`;
}

export interface CheckFlags extends SourceFlags {
  maxFaults?: string;
  seeds?: string;
  report?: string;
}

/** A line for each thing that is wrong. */
export function verdictLines({ faults = [], faultCounts = {}, unmet }: Verdict): string[] {
  const lines = faults.map(({ code, at, message }) => `${code} at [${at.join(', ')}]: ${message}`);
  const unlisted = Object.values(faultCounts).reduce((sum, count) => sum + count, -faults.length);
  if (unlisted > 0)
    lines.push(`${formatCount(unlisted)} lesser faults are not listed. Raise --max-faults to see them.`);
  return [...lines, ...unmet.map(({ code, message }) => `${code}: ${message}`)];
}

export function verdictInWords({ faultCounts, unmet: { length } }: Verdict): string {
  const unmet = length > 0 && `${length} unmet requirement${length === 1 ? '' : 's'}`;
  return [faultCounts && faultsInWords({ faultCounts }), unmet].filter(Boolean).join(', and ');
}

export function isBatch<Flags extends CheckFlags>(flags: Flags): flags is Flags & { seeds: string } {
  if (flags.seeds === undefined && flags.report !== undefined)
    throw new WorldloomError('USAGE', '--report is for a batch. Give --seeds too, or use --json.');
  return flags.seeds !== undefined;
}

export async function check(path: string, flags: CheckFlags, reporter: Reporter): Promise<Outcome> {
  if (isBatch(flags)) return (await import('./batch.js')).batch(path, flags, reporter, {});
  const maxFaults = parseNumber('--max-faults', flags.maxFaults, 'a whole number');
  const { checkWorld } = await import('../../check/index.js');
  const { world, options } = await openWorld(path, flags, reporter);
  const { warnings, ...result } = await checkWorld(world, { ...options, maxFaults });
  const totalMs = Math.round(performance.now());
  const summary = `Checked ${countsInWords(result.counts) || 'nothing'} in ${(totalMs / 1000).toFixed(2)} s: ${verdictInWords(result)}.`;
  return {
    text: [...verdictLines(result), summary].join('\n'),
    data: { seed: world.seed, params: paramValues(world.params), ...result, timings: { totalMs } },
    warnings,
    failed: !passes(result),
  };
}
