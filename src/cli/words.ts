// Figures and findings as people read them.

import type { CheckResult } from '../check/index.js';
import type { Verdict } from '../check/verdict.js';
import { formatCount } from '../values/limits.js';

export function counted(count: number, noun: string): string {
  return `${formatCount(count)} ${noun}${count === 1 ? '' : 's'}`;
}

/** By default, the time since the process started. */
export function timeInWords(ms = performance.now()): string {
  return `${(ms / 1000).toFixed(2)} s`;
}

export function countsInWords(counts: Readonly<Record<string, number>>): string {
  return Object.entries(counts)
    .map(([name, count]) => `${formatCount(count)} ${name}`)
    .join(', ');
}

export function bytesInWords(bytes: number): string {
  return bytes < 1e6 ? `${Math.ceil(bytes / 1e3)} kB` : `${(bytes / 1e6).toFixed(1)} MB`;
}

export function faultsInWords({ faultCounts }: Pick<CheckResult, 'faultCounts'>): string {
  const total = Object.values(faultCounts).reduce((sum, count) => sum + count, 0);
  return total === 0 ? 'no faults' : `${counted(total, 'fault')} (${countsInWords(faultCounts)})`;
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
  const unmet = length > 0 && counted(length, 'unmet requirement');
  return [faultCounts && faultsInWords({ faultCounts }), unmet].filter(Boolean).join(', and ');
}
