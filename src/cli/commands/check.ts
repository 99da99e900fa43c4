import { type CheckResult, checkWorld } from '../../check/index.js';
import { formatCount } from '../../values/limits.js';
import { parseNumber } from '../flags.js';
import type { Outcome, Reporter } from '../reporter.js';
import { countsInWords, openWorld, type SourceFlags } from '../world-command.js';

export function faultsInWords({ faultCounts }: Pick<CheckResult, 'faultCounts'>): string {
  const total = Object.values(faultCounts).reduce((sum, count) => sum + count, 0);
  return total === 0
    ? 'no faults'
    : `${formatCount(total)} fault${total === 1 ? '' : 's'} (${countsInWords(faultCounts)})`;
}

export async function check(
  path: string,
  flags: SourceFlags & { limit?: string },
  reporter: Reporter,
): Promise<Outcome> {
  const limit = parseNumber('--limit', flags.limit, 'a whole number');
  const { world, options } = await openWorld(path, flags, reporter);
  const { warnings, ...result } = await checkWorld(world, { ...options, limit });
  const { faults, faultCounts, counts } = result;
  const totalMs = Math.round(performance.now());
  const lines = faults.map(({ code, at, message }) => `${code} at [${at.join(', ')}]: ${message}`);
  const unlisted = Object.values(faultCounts).reduce((sum, count) => sum + count, -faults.length);
  if (unlisted > 0) lines.push(`${formatCount(unlisted)} lesser faults are not listed. Raise --limit to see them.`);
  lines.push(
    `Checked ${countsInWords(counts) || 'nothing'} in ${(totalMs / 1000).toFixed(2)} s: ${faultsInWords(result)}.`,
  );
  return {
    text: lines.join('\n'),
    data: { seed: world.seed, ...result, timings: { totalMs } },
    warnings,
    failed: faults.length > 0,
  };
}
