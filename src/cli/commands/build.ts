import type { Vec2 } from '../../values/box.js';
import { formatCount } from '../../values/limits.js';
import { WorldloomError } from '../../values/problem.js';
import { suggest } from '../../values/suggest.js';
import { extensionOf } from '../../values/text.js';
import { type BuildResult, buildWorld, type Format } from '../../world/build.js';
import { parseNumber, parseNumbers } from '../flags.js';
import type { Outcome, Reporter } from '../reporter.js';
import { runWorldCommand, type WorldFlags } from '../world-command.js';

interface BuildFlags extends WorldFlags {
  instancing?: 'nodes' | 'gpu';
  recenter?: boolean;
  colliders?: boolean;
  lod?: string;
  range?: string;
}

const FORMAT_OF_EXTENSION: Readonly<Record<string, Format>> = {
  '.glb': 'glb',
  '.gltf': 'gltf',
  '.json': 'json',
  '.png': 'png',
  '.r16': 'r16',
  '.raw': 'r16',
  '.tif': 'tif',
  '.tiff': 'tif',
  '.vox': 'vox',
};

export function formatOf(flags: BuildFlags): Format {
  const extension = extensionOf(flags.output);
  const format = FORMAT_OF_EXTENSION[extension];
  if (!format) {
    const found = extension ? `ends in ${extension}` : 'has none';
    throw new WorldloomError(
      'USAGE',
      `The output's extension picks its format, and ${flags.output} ${found}. ${suggest(extension, Object.keys(FORMAT_OF_EXTENSION))}`,
    );
  }
  for (const [flag, formats] of [
    ['instancing', ['glb', 'gltf']],
    ['recenter', ['glb', 'gltf']],
    ['colliders', ['glb', 'gltf']],
    ['lod', ['glb', 'gltf']],
    ['range', ['png', 'r16']],
  ] as const) {
    if (flags[flag] === undefined || formats.some((each) => each === format)) continue;
    throw new WorldloomError('USAGE', `--${flag} is for .${formats.join(' and .')} files, not ${extension}.`);
  }
  return format;
}

function describe({ heightmap, vox }: BuildResult): { text: string; data: object } {
  if (vox) return { text: `${formatCount(vox.voxels)} voxels in a box of ${vox.size.join(' x ')}`, data: vox };
  if (!heightmap) return { text: '', data: {} };
  const { width, height, spacing, range } = heightmap;
  const codes = range ? `codes 0 to 65535 are ${range[0]} to ${range[1]} m` : 'heights in metres';
  const apart = [...new Set(spacing)].map((step) => Number(step.toPrecision(7))).join(' by ');
  return { text: `${width} x ${height} samples, ${apart} m apart; ${codes}`, data: heightmap };
}

export async function build(path: string, flags: BuildFlags, reporter: Reporter): Promise<Outcome> {
  const { instancing, recenter, colliders } = flags;
  const format = formatOf(flags);
  const lod = parseNumber('--lod', flags.lod, 'a whole number');
  const range =
    flags.range === undefined ? undefined : (parseNumbers('--range', flags.range, ['low', 'high']) as unknown as Vec2);
  return runWorldCommand(
    path,
    flags,
    reporter,
    (world, options) => buildWorld(world, { ...options, format, instancing, recenter, colliders, lod, range }),
    describe,
  );
}
