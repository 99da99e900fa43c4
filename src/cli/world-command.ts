// What the commands that take a world share: the loading, the writing, and the report.

import { dirname, join } from 'node:path';
import { checkTarget } from '../batch/check-target.js';
import { digestOf, pluginDigests, sha256 } from '../batch/digests.js';
import { checkOutput } from '../batch/outputs.js';
import { paramValues } from '../graph/declarations.js';
import { VERSION } from '../values/version.js';
import type { BuildResult } from '../world/build.js';
import { type ReadFile, readFile } from '../world/file-access.js';
import type { GenerateOptions } from '../world/generation.js';
import { loadWorld } from '../world/load-world.js';
import { writeAtomically } from '../world/replace-file.js';
import type { World } from '../world/world.js';
import type { Outcome, Reporter } from './reporter.js';
import { finishWritesOnSignals } from './signals.js';
import { bytesInWords, countsInWords, timeInWords } from './words.js';
import { generateOptions, loadOptions, type SourceFlags, type WorldFlags } from './world-flags.js';

/** Loads the world as the flags say, and gives the options that they set for generating it. */
export async function openWorld(
  path: string,
  flags: SourceFlags,
  reporter: Reporter,
  read: ReadFile = readFile,
): Promise<{ world: World; options: GenerateOptions }> {
  const options = generateOptions(flags, reporter);
  const world = await loadWorld(path, { ...loadOptions(flags), readFile: read });
  reporter.warn(world.warnings);
  return { world, options };
}

/** A world that has been loaded in order to write something. */
export interface OpenedWorld {
  world: World;
  options: GenerateOptions;
  /** The files that it was read from, with their hashes if --json will report them. */
  inputs: Map<string, string | undefined>;
  /** Milliseconds since the process started. */
  started: number;
  loaded: number;
}

/** `check` may refuse a file that the world reads. */
export async function openForWriting(
  path: string,
  flags: SourceFlags,
  reporter: Reporter,
  check?: (input: string) => void,
): Promise<OpenedWorld> {
  const started = performance.now();
  const inputs = new Map<string, string | undefined>();
  const opened = await openWorld(path, flags, reporter, async (location) => {
    const bytes = await readFile(location);
    check?.(location);
    inputs.set(location, flags.json ? sha256([bytes]) : undefined);
    return bytes;
  });
  return { ...opened, inputs, started, loaded: performance.now() };
}

/** What --json says of any build. `generated` is when its last writing began. */
export function buildReport(
  { world, inputs, started, loaded }: OpenedWorld,
  flags: SourceFlags,
  { counts, bounds, workers }: Pick<BuildResult, 'counts' | 'bounds' | 'workers'>,
  data: object,
  generated: number,
): Record<string, unknown> {
  const now = performance.now();
  const timings = { loadMs: loaded - started, generateMs: generated - loaded, writeMs: now - generated, totalMs: now };
  return {
    seed: world.seed,
    params: paramValues(world.params),
    counts,
    bounds,
    ...data,
    workers,
    timings: Object.fromEntries(Object.entries(timings).map(([name, ms]) => [name, Math.round(ms)])),
    versions: { worldloom: VERSION, document: 1, nodes: world.revisions },
    inputs: [...inputs.keys()].sort().map((file) => ({ file, sha256: inputs.get(file) })),
    plugins: flags.plugin && pluginDigests(flags.plugin),
  };
}

/** Loads the world, has `generate` make a file of it, and writes that. */
export async function runWorldCommand<Result extends Omit<BuildResult, 'heightmap'>>(
  path: string,
  flags: WorldFlags,
  reporter: Reporter,
  generate: (world: World, options: GenerateOptions) => Promise<Result>,
  describe: (result: Result) => { text: string; data: object },
): Promise<Outcome> {
  const { output } = flags;
  checkTarget(output);
  const opened = await openForWriting(path, flags, reporter, (input) => checkOutput(output, [input]));
  const result = await generate(opened.world, opened.options);
  reporter.warn(result.warnings);

  const generated = performance.now();
  finishWritesOnSignals();
  const further = (result.files ?? []).map(({ name, chunks }) => ({ file: join(dirname(output), name), chunks }));
  for (const { file } of further) checkOutput(file, opened.inputs.keys());
  for (const { file, chunks } of further) writeAtomically(file, chunks);
  writeAtomically(output, result.chunks);

  const size = bytesInWords(result.chunks.reduce((sum, chunk) => sum + chunk.length, 0));
  const { text, data } = describe(result);
  return {
    text: `Wrote ${output} (${size}) in ${timeInWords()}: ${text || countsInWords(result.counts) || 'nothing placed'}`,
    data: flags.json
      ? {
          ...buildReport(opened, flags, result, data, generated),
          output: digestOf(output, result.chunks),
          files: result.files && further.map(({ file, chunks }) => digestOf(file, chunks)),
        }
      : undefined,
  };
}
