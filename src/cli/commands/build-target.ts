// `build --target ENGINE -o DIR/`.

import { join } from 'node:path';
import { digestOf } from '../../batch/digests.js';
import { exportToEngine } from '../../engines/export-to-engine.js';
import { MANIFEST_FILE, type Manifest, type Target } from '../../engines/manifest.js';
import type { BuildOptions } from '../../world/build.js';
import { parseNumber } from '../flags.js';
import type { Outcome, Reporter } from '../reporter.js';
import { counted, countsInWords } from '../words.js';
import type { BuildFlags } from './build.js';
import { type Judge, runFolderCommand } from './build-folder.js';

const NEXT_STEP: Readonly<Record<Target, string>> = {
  unreal: 'In Unreal, run its worldloom_import.py with Tools > Execute Python Script.',
  unity: 'In Unity, copy what is in its Scripts~ folder into Assets once, and use Tools > Worldloom > Import.',
  godot: 'In Godot 4, open its worldloom_import.gd and use File > Run.',
  blender: 'To open it, run its worldloom_import.py with blender --python.',
};

function groundInWords({ ground }: Manifest): string[] {
  if (!ground) return [];
  const { tiles, columns, rows, size } = ground;
  return [
    tiles.length > 1 ? `${columns} x ${rows} heightmaps of ${size}` : `a heightmap of ${tiles[0].size.join(' x ')}`,
  ];
}

export function buildTarget(
  path: string,
  flags: BuildFlags & { target: Target },
  reporter: Reporter,
  { recenter, colliders, lod, range, simplify }: BuildOptions,
  judge: Judge,
): Promise<Outcome> {
  const { target } = flags;
  const heightmapSize = parseNumber('--heightmap-size', flags.heightmapSize, 'a whole number');
  return runFolderCommand(path, flags, reporter, judge, async ({ world, folder, options, approve }) => {
    const making = { target, heightmapSize, recenter, colliders, lod, range, simplify, approve };
    const result = await exportToEngine(world, folder, { ...options, ...making });
    const { manifest, files, counts } = result;
    const models = counted(manifest.models.length, 'model');
    const parts = [...groundInWords(manifest), models, countsInWords(counts) || 'nothing placed'];
    const output = digestOf(join(flags.output, MANIFEST_FILE), [(await folder.read(MANIFEST_FILE)) as Uint8Array]);
    const data = { target, files, output, ground: manifest.ground, changes: manifest.changes };
    return { ...result, text: `${parts.join('; ')}\n${NEXT_STEP[target]}`, data };
  });
}
