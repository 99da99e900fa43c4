import { namesFolder } from '../../batch/check-target.js';
import { judgeWorld, passes, type Verdict } from '../../check/verdict.js';
import type { Target } from '../../engines/manifest.js';
import type { Vec2 } from '../../values/box.js';
import { formatCount } from '../../values/limits.js';
import { distinctProblems, type Problem, WorldloomError } from '../../values/problem.js';
import { extensionOf } from '../../values/text.js';
import { type BuildFormat, type BuildResult, buildWorld } from '../../world/build.js';
import { formatOfFile, namesFormat } from '../../world/formats.js';
import type { GenerateOptions } from '../../world/generation.js';
import { MODEL_FORMATS } from '../../world/model-output.js';
import type { World } from '../../world/world.js';
import { parseNumber, parseNumbers } from '../flags.js';
import type { Outcome, Reporter } from '../reporter.js';
import { verdictInWords, verdictLines } from '../words.js';
import { runWorldCommand } from '../world-command.js';
import { type CheckFlags, isBatch, type WorldFlags } from '../world-flags.js';

export interface BuildFlags extends WorldFlags, CheckFlags {
  check?: boolean;
  instancing?: 'nodes' | 'gpu';
  recenter?: boolean;
  colliders?: boolean;
  lod?: string;
  compress?: 'meshopt';
  simplify?: string;
  range?: string;
  target?: Target;
  heightmapSize?: string;
}

function formatOf(flags: BuildFlags): BuildFormat {
  const format = formatOfFile(flags.output);
  for (const [flag, formats] of [
    ['instancing', ['glb', 'gltf']],
    ['compress', ['glb', 'gltf']],
    ['recenter', MODEL_FORMATS],
    ['colliders', MODEL_FORMATS],
    ['lod', MODEL_FORMATS],
    ['simplify', MODEL_FORMATS],
    ['range', ['png', 'r16']],
  ] as const) {
    if (flags[flag] === undefined || formats.some((each) => each === format)) continue;
    throw new WorldloomError(
      'USAGE',
      `--${flag} is for .${formats.slice(0, -1).join(', .')} and .${formats.at(-1)} files, not ${extensionOf(flags.output)}.`,
    );
  }
  return format;
}

const NOT_FOR_ENGINES = ['instancing', 'compress', 'seeds'] as const;

function checkTargetFlags(flags: BuildFlags): void {
  const refuse = (message: string): never => {
    throw new WorldloomError('USAGE', message);
  };
  if (!flags.target) {
    if (flags.heightmapSize !== undefined) refuse('--heightmap-size goes with --target.');
    return;
  }
  if (namesFormat(flags.output) && !namesFolder(flags.output))
    refuse(`--target fills a folder, but ${flags.output} names a file. Use -o ${flags.target}/.`);
  const other = NOT_FOR_ENGINES.find((flag) => Object.hasOwn(flags, flag));
  if (other || isBatch(flags)) refuse(`${other ? `--${other}` : 'A batch'} does not go with --target.`);
}

function describe({ heightmap, vox, grid }: BuildResult): { text: string; data: object } {
  if (grid) return { text: `${grid.size.join(' x ')} cells of ${formatCount(grid.tiles)} kinds`, data: grid };
  if (vox) return { text: `${formatCount(vox.voxels)} voxels in a box of ${vox.size.join(' x ')}`, data: vox };
  if (!heightmap) return { text: '', data: {} };
  const { width, height, spacing, range } = heightmap;
  const codes = range ? `codes 0 to 65535 are ${range[0]} to ${range[1]} m` : 'heights in metres';
  const apart = [...new Set(spacing)].map((step) => Number(step.toPrecision(7))).join(' by ');
  return { text: `${width} x ${height} samples, ${apart} m apart; ${codes}`, data: heightmap };
}

export async function build(path: string, flags: BuildFlags, reporter: Reporter): Promise<Outcome> {
  const { instancing, recenter, colliders, compress, target } = flags;
  checkTargetFlags(flags);
  const format = target || namesFolder(flags.output) ? undefined : formatOf(flags);
  const lod = parseNumber('--lod', flags.lod, 'a whole number');
  const range =
    flags.range === undefined ? undefined : (parseNumbers('--range', flags.range, ['low', 'high']) as unknown as Vec2);
  const simplify = parseNumber('--simplify', flags.simplify, 'a number of metres');
  const making = { instancing, recenter, colliders, lod, range, compress, simplify };
  if (flags.maxFaults !== undefined && !flags.check)
    throw new WorldloomError('USAGE', '--max-faults goes with --check.');
  if (isBatch(flags)) {
    if (!format)
      throw new WorldloomError(
        'USAGE',
        'A batch writes a file for each seed. Build tiled worlds one by one, with --seed.',
      );
    const { batch } = await import('./batch.js');
    return batch(path, flags, reporter, { output: flags.output, build: making, check: flags.check });
  }
  if (flags.output.includes('{seed}'))
    throw new WorldloomError(
      'USAGE',
      `{seed} in an output is for a batch. Give --seeds, as in --seeds ${flags.seed ?? '1..10'}.`,
    );
  const maxFaults = parseNumber('--max-faults', flags.maxFaults, 'a whole number');
  let verdict: Verdict = { unmet: [] };
  const judge = async (world: World, options: GenerateOptions): Promise<readonly Problem[]> => {
    const judged = await judgeWorld(world, { ...options, check: flags.check, maxFaults });
    verdict = judged.verdict;
    if (!flags.strict || passes(verdict)) return judged.warnings;
    const message = ['--strict is set and the world is not sound, so nothing was written.', ...verdictLines(verdict)];
    throw new WorldloomError('STRICT', message.join('\n'), verdict);
  };
  const generate = async (world: World, options: GenerateOptions): Promise<BuildResult> => {
    const built = await buildWorld(world, { ...options, ...making, format, file: flags.output });
    return { ...built, warnings: distinctProblems([...built.warnings, ...(await judge(world, options))]) };
  };
  const { text, data } = format
    ? await runWorldCommand(path, flags, reporter, generate, describe)
    : target
      ? await (await import('./build-target.js')).buildTarget(path, { ...flags, target }, reporter, making, judge)
      : await (await import('./build-folder.js')).buildFolder(path, flags, reporter, making, judge);
  const summary = verdictInWords(verdict);
  const lines = [text, ...verdictLines(verdict), ...(summary ? [`It has ${summary}.`] : [])];
  return { text: lines.join('\n'), data: { ...data, ...verdict }, failed: !passes(verdict) };
}
