import { existsSync, readFileSync } from 'node:fs';

const STATUS = '/proc/self/status';

/** The most memory that this process has held. */
export function peakBytes(): number {
  // On Linux maxRSS starts at the size of the parent, which has run other jobs. VmHWM starts afresh.
  const peak = existsSync(STATUS) ? /VmHWM:\s*(\d+)/.exec(readFileSync(STATUS, 'utf8')) : null;
  return 1024 * (peak ? Number(peak[1]) : process.resourceUsage().maxRSS);
}
