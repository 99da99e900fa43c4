// The flags of the commands that take a world, as the library's options.

import { parseSeed } from '../batch/seeds.js';
import { parseText } from '../graph/parse-document.js';
import type { Box } from '../values/box.js';
import { messageOf, WorldloomError } from '../values/problem.js';
import { extensionOf } from '../values/text.js';
import type { Executor } from '../workers/executor.js';
import type { GenerateOptions, Progress } from '../world/generation.js';
import type { LoadOptions } from '../world/load-world.js';
import { parseNumber, parseNumbers } from './flags.js';
import type { Reporter } from './reporter.js';

export interface SourceFlags {
  seed?: string;
  set?: string[];
  param?: string[];
  params?: string[];
  window?: string;
  workers?: string;
  /** The queue that --queue names, once it is open. */
  executor?: Executor;
  tileSize?: string;
  plugin?: string[];
  edits?: string[];
  json?: boolean;
  strict?: boolean;
}

export interface WorldFlags extends SourceFlags {
  output: string;
}

function parseValue(flag: string, setting: string): unknown {
  try {
    return parseText(setting.slice(setting.indexOf('=') + 1)).data;
  } catch (cause) {
    throw new WorldloomError(
      'USAGE',
      `The value in ${flag} ${setting} is not YAML: ${messageOf(cause)}`,
      {},
      { cause },
    );
  }
}

function parseSetting(setting: string): [target: string, value: unknown] {
  const equals = setting.indexOf('=');
  if (equals < 1)
    throw new WorldloomError('USAGE', `--set takes node.parameter=VALUE, such as woods.spacing=6; found "${setting}".`);
  return [setting.slice(0, equals).trim(), parseValue('--set', setting)];
}

/** Only lists, records and quoted text are read as YAML. The parameter's type reads the rest, so 007 or #ff8800 arrives whole. */
function parseParam(setting: string): [name: string, value: unknown] {
  const [name, text] = setting.split(/=(.*)/s).map((part) => part.trim());
  if (!name || text === undefined)
    throw new WorldloomError('USAGE', `--param takes NAME=VALUE, such as gap=9; found "${setting}".`);
  return [name, /^[[{"']/.test(text) ? parseValue('--param', setting) : text];
}

export function loadOptions(flags: SourceFlags): LoadOptions {
  const seed = flags.seed === undefined ? undefined : parseSeed(flags.seed);
  return {
    seed,
    set: Object.fromEntries((flags.set ?? []).map(parseSetting)),
    params: Object.fromEntries((flags.param ?? []).map(parseParam)),
    paramFiles: flags.params,
    plugins: flags.plugin,
    edits: flags.edits,
  };
}

export function generateOptions(flags: SourceFlags, reporter: Reporter): GenerateOptions {
  const window =
    flags.window === undefined
      ? undefined
      : (parseNumbers('--window', flags.window, ['minX', 'minZ', 'maxX', 'maxZ']) as unknown as Box);
  const tileSize = parseNumber('--tile-size', flags.tileSize, 'a number of metres');
  const workers =
    flags.workers === 'auto' ? 'auto' : (parseNumber('--workers', flags.workers, 'a whole number') ?? 'auto');
  const onProgress = ({ stage, fraction }: Progress): void =>
    reporter.progress(stage === 'prepare' ? 'Preparing' : 'Generating', fraction);
  return { window, tileSize, workers: flags.executor ?? workers, onProgress };
}

export interface CheckFlags extends SourceFlags {
  maxFaults?: string;
  seeds?: string;
  report?: string;
}

export function isBatch<Flags extends CheckFlags>(flags: Flags): flags is Flags & { seeds: string } {
  if (flags.seeds === undefined && flags.report !== undefined)
    throw new WorldloomError('USAGE', '--report is for a batch. Give --seeds too, or use --json.');
  return flags.seeds !== undefined;
}

export function checkOneWayToSeed({ seed, seeds }: { seed?: string; seeds?: string }): void {
  if (seed !== undefined && seeds !== undefined) throw new WorldloomError('USAGE', 'Give --seed or --seeds, not both.');
}

export function checkPngOutput({ output }: WorldFlags, what: string): void {
  if (extensionOf(output) !== '.png') throw new WorldloomError('USAGE', `A ${what} is a .png file; found ${output}.`);
}
