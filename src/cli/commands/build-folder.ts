// `build -o DIR/`.

import { join } from 'node:path';
import { folderOfOutput } from '../../batch/check-target.js';
import { digestOf, pluginDigests } from '../../batch/digests.js';
import { checkOutput } from '../../batch/outputs.js';
import { formatCount } from '../../values/limits.js';
import { distinctProblems, type Problem, WorldloomError } from '../../values/problem.js';
import type { BuildOptions, BuildResult } from '../../world/build.js';
import { diskFolder } from '../../world/disk-folder.js';
import type { Folder } from '../../world/folder.js';
import type { GenerateOptions } from '../../world/generation.js';
import type { World } from '../../world/world.js';
import type { Outcome, Reporter } from '../reporter.js';
import { finishWritesOnSignals } from '../signals.js';
import { bytesInWords, counted, countsInWords, timeInWords } from '../words.js';
import { buildReport, openForWriting } from '../world-command.js';
import type { BuildFlags } from './build.js';

/** Checks the world as the flags say, and gives the warnings of that. It throws if --strict refuses the world. */
export type Judge = (world: World, options: GenerateOptions) => Promise<readonly Problem[]>;

export interface FolderJob {
  world: World;
  folder: Folder;
  options: GenerateOptions;
  /** To be awaited with the build's warnings, before the new output takes the place of the old. It may throw. */
  approve(warnings: readonly Problem[]): Promise<void>;
}

export interface FolderOutcome extends Pick<BuildResult, 'counts' | 'bounds' | 'workers'> {
  bytes: number;
  /** What was written, for people and for --json. */
  text: string;
  data: object;
}

/** Loads the world, has `fill` write it to the output folder, and reports. */
export async function runFolderCommand(
  path: string,
  flags: BuildFlags,
  reporter: Reporter,
  judge: Judge,
  fill: (job: FolderJob) => Promise<FolderOutcome>,
): Promise<Outcome> {
  const location = folderOfOutput(flags.output);
  const opened = await openForWriting(path, flags, reporter);
  const { world, options, inputs } = opened;
  const folder = diskFolder(location, { check: (file) => checkOutput(file, inputs.keys()) });
  finishWritesOnSignals();
  let generated = performance.now();
  const approve = async (warnings: readonly Problem[]): Promise<void> => {
    reporter.warn(distinctProblems([...warnings, ...(await judge(world, options))]));
    generated = performance.now();
  };
  const result = await fill({ world, folder, options, approve });
  return {
    text: `Wrote ${flags.output} (${bytesInWords(result.bytes)}) in ${timeInWords()}: ${result.text}`,
    data: flags.json ? buildReport(opened, flags, result, result.data, generated) : undefined,
  };
}

export async function buildFolder(
  path: string,
  flags: BuildFlags,
  reporter: Reporter,
  { range, ...making }: Omit<BuildOptions, 'format' | 'file'>,
  judge: Judge,
): Promise<Outcome> {
  if (range) throw new WorldloomError('USAGE', '--range is for .png and .r16 files, not a tiled world.');
  const { buildTileset, TILESET_FILE } = await import('../../tileset/build-tileset.js');
  return runFolderCommand(path, flags, reporter, judge, async ({ world, folder, options, approve }) => {
    const codeVersion = pluginDigests(flags.plugin)
      .map(({ sha256 }) => sha256)
      .join();
    const result = await buildTileset(world, folder, { ...options, ...making, codeVersion, approve });
    const { tiles, assets, bytes } = result;
    const kept = tiles.written < tiles.total ? ` (${formatCount(tiles.total - tiles.written)} unchanged)` : '';
    const things = countsInWords(result.counts) || 'nothing placed';
    const text = `${counted(tiles.total, 'tile')}${kept} with ${things}`;
    const output = digestOf(join(flags.output, TILESET_FILE), [(await folder.read(TILESET_FILE)) as Uint8Array]);
    return { ...result, text, data: { tiles, assets, bytes, output } };
  });
}
