import { drawMap } from '../../map/draw-map.js';
import { WorldloomError } from '../../values/problem.js';
import { extensionOf } from '../../values/text.js';
import { parseNumber } from '../flags.js';
import type { Outcome, Reporter } from '../reporter.js';
import { runWorldCommand, type WorldFlags } from '../world-command.js';

export async function map(path: string, flags: WorldFlags & { size?: string }, reporter: Reporter): Promise<Outcome> {
  if (extensionOf(flags.output) !== '.png')
    throw new WorldloomError('USAGE', `A map is a .png file; found ${flags.output}.`);
  const size = parseNumber('--size', flags.size, 'a whole number of pixels');
  return runWorldCommand(
    path,
    flags,
    reporter,
    (world, options) => drawMap(world, { ...options, size }),
    ({ width, height, bounds }) => ({
      text: `${width} x ${height} pixels of [${bounds.map(Math.round).join(', ')}]`,
      data: { width, height },
    }),
  );
}
