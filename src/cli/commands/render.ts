import { listSeeds } from '../../batch/seeds.js';
import { checkRenderOptions, MOST_SEEDS, type RenderOptions } from '../../render/render-options.js';
import { renderWorld } from '../../render/render-world.js';
import { WorldloomError } from '../../values/problem.js';
import { parseNumber, parseNumbers } from '../flags.js';
import type { Outcome, Reporter } from '../reporter.js';
import { runWorldCommand } from '../world-command.js';
import { checkOneWayToSeed, checkPngOutput, type WorldFlags } from '../world-flags.js';

type RenderFlags = WorldFlags &
  Partial<
    Record<'size' | 'view' | 'camera' | 'altitude' | 'lookAt' | 'fov' | 'time' | 'style' | 'overlay' | 'seeds', string>
  >;

function listOf(text: string | undefined): string[] | undefined {
  return text?.split(',').map((item) => item.trim());
}

function parseSize(text: string | undefined): number[] | undefined {
  if (text === undefined) return undefined;
  const sides = /^\s*(\d+)\s*[x×,]\s*(\d+)\s*$/i.exec(text);
  if (sides) return sides.slice(1).map(Number);
  throw new WorldloomError('USAGE', `--size takes WIDTHxHEIGHT in pixels, such as 1920x1080; found "${text}".`);
}

function parsePlace(flag: string, text: string | undefined): number[] | undefined {
  if (text === undefined) return undefined;
  const parts = text.trim().split(/\s*,\s*|\s+/).length;
  if (parts < 2)
    throw new WorldloomError('USAGE', `${flag} takes x,y,z, or x,z for eye height above the ground; found "${text}".`);
  return parseNumbers(flag, text, parts === 2 ? ['x', 'z'] : ['x', 'y', 'z']);
}

function parseTime(text: string | undefined): string | number | undefined {
  const clock = /^(\d\d?):([0-5]\d)$/.exec(text ?? '');
  if (clock) return Number(clock[1]) + Number(clock[2]) / 60;
  return /^[-+.\d]/.test(text ?? '')
    ? parseNumber('--time', text, 'hours, such as 17.5 or 17:30')
    : text?.toLowerCase();
}

export async function render(path: string, flags: RenderFlags, reporter: Reporter): Promise<Outcome> {
  checkPngOutput(flags, 'render');
  checkOneWayToSeed(flags);
  const picture = {
    size: parseSize(flags.size),
    view: flags.view,
    camera: parsePlace('--camera', flags.camera),
    altitude: parseNumber('--altitude', flags.altitude, 'a number of metres'),
    lookAt: parsePlace('--look-at', flags.lookAt),
    fov: parseNumber('--fov', flags.fov, 'a number of degrees'),
    timeOfDay: parseTime(flags.time),
    style: listOf(flags.style),
    overlays: listOf(flags.overlay),
    seeds: flags.seeds === undefined ? undefined : listSeeds(flags.seeds, MOST_SEEDS),
  } as RenderOptions;
  checkRenderOptions(picture);
  return runWorldCommand(
    path,
    flags,
    reporter,
    (world, options) => renderWorld(world, { ...options, ...picture }),
    ({ width, height, adapter, shots }) => {
      const place = (at: readonly number[]): string => at.map((value) => Number(value.toFixed(2))).join(',');
      const [{ camera, lookAt, fov }] = shots;
      const what =
        shots.length > 1
          ? `of ${shots.length} seeds`
          : `from --camera=${place(camera)} --look-at=${place(lookAt)} --fov=${fov}`;
      return { text: `${width} x ${height} pixels ${what}`, data: { width, height, adapter, shots } };
    },
  );
}
