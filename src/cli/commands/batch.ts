// `build --seeds` and `check --seeds`.

import { type BatchOptions, type BatchResult, runBatch, type SeedResult } from '../../batch/index.js';
import { formatCount } from '../../values/limits.js';
import { VERSION } from '../../values/version.js';
import { parseNumber } from '../flags.js';
import type { Outcome, Reporter } from '../reporter.js';
import { finishWritesOnSignals } from '../signals.js';
import { counted, timeInWords, verdictInWords } from '../words.js';
import { type CheckFlags, checkOneWayToSeed, generateOptions, loadOptions } from '../world-flags.js';

const MOST_NAMED = 10;

function failureInWords({ errors: [error], faultCounts, unmet = [] }: SeedResult): string {
  return error ? `${error.message} [${error.code}]` : `${verdictInWords({ faultCounts, unmet })}.`;
}

function summaryInWords({ total, kept, failed, report }: BatchResult, warned: number, ms: number): string {
  const named = `${failed.slice(0, MOST_NAMED).join(', ')}${failed.length > MOST_NAMED ? ', ...' : ''}`;
  const parts = [
    `${counted(total, 'seed')} in ${timeInWords(ms)}:`,
    `${formatCount(total - failed.length)} passed, ${formatCount(failed.length)} failed${named && ` (${named})`}.`,
    warned > 0 && `${formatCount(warned)} had warnings.`,
    kept > 0 && `${formatCount(kept)} kept from an earlier run.`,
    report && `The report is ${report}.`,
  ];
  return parts.filter(Boolean).join(' ');
}

export async function batch(
  path: string,
  flags: CheckFlags & { seeds: string },
  reporter: Reporter,
  making: Pick<BatchOptions, 'output' | 'build' | 'check'>,
): Promise<Outcome> {
  checkOneWayToSeed(flags);
  const { window, tileSize, workers } = generateOptions(flags, reporter);
  finishWritesOnSignals();
  let warned = 0;
  const summary = await runBatch(path, {
    ...making,
    seeds: flags.seeds,
    report: flags.report,
    maxFaults: parseNumber('--max-faults', flags.maxFaults, 'a whole number'),
    strict: flags.strict,
    load: loadOptions(flags),
    window,
    tileSize,
    workers: workers as BatchOptions['workers'],
    async onSeed(result, { done, total }) {
      await reporter.item('seeds', result);
      if (result.warnings.length > 0) warned++;
      if (!result.ok) reporter.note(`seed ${result.seed}: ${failureInWords(result)}`);
      reporter.progress('Seeds', done / total);
    },
  });
  const totalMs = Math.round(performance.now());
  reporter.note(summaryInWords(summary, warned, totalMs));
  const data = { ...summary, timings: { totalMs }, versions: { worldloom: VERSION } };
  return { text: '', data, failed: summary.failed.length > 0 };
}
