import { checkWorld } from '../../check/index.js';
import { drawMap } from '../../map/draw-map.js';
import { parseNumber } from '../flags.js';
import type { Outcome, Reporter } from '../reporter.js';
import { faultsInWords } from '../words.js';
import { runWorldCommand } from '../world-command.js';
import { checkPngOutput, type WorldFlags } from '../world-flags.js';

/** Of each code. */
const MOST_MARKED = 1000;

export async function map(
  path: string,
  flags: WorldFlags & { size?: string; faults?: boolean },
  reporter: Reporter,
): Promise<Outcome> {
  checkPngOutput(flags, 'map');
  const size = parseNumber('--size', flags.size, 'a whole number of pixels');
  return runWorldCommand(
    path,
    flags,
    reporter,
    async (world, options) => {
      const checked = flags.faults ? await checkWorld(world, { ...options, maxFaults: MOST_MARKED }) : undefined;
      return { ...(await drawMap(world, { ...options, size, faults: checked?.faults })), checked };
    },
    ({ width, height, bounds, checked }) => ({
      text: `${width} x ${height} pixels of [${bounds.map(Math.round).join(', ')}]${checked ? `, with ${faultsInWords(checked)}` : ''}`,
      data: { width, height, faults: checked?.faults, faultCounts: checked?.faultCounts },
    }),
  );
}
