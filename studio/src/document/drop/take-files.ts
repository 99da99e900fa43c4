// What happens to files that are dropped or picked.

import type { Vec2 } from 'worldloom';
import { looksLikeWorld } from 'worldloom/editing';
import { notify } from '../../app/notices.js';
import { missingPaths } from '../../workspace/file-cache.js';
import { baseName, isDataFile } from '../../workspace/paths.js';
import { contentOf } from '../content.js';
import { type Incoming, importFiles } from '../import-files.js';
import { pathsIn } from '../references.js';
import { useDocument } from '../state.js';
import { openDropped } from './open-dropped.js';
import type { Use } from './use.js';
import { usesOf } from './uses.js';

/** A question for the user. Nothing is stored until one of its uses is run. */
export interface Offer {
  readonly title: string;
  readonly uses: readonly { label: string; help: string; run(): Promise<void> }[];
}

/** The kinds of file that others come with, before the kinds that come with others. */
const LEADING = [/\.(glb|gltf|vox)$/i, /\.(xml|tm[xj])$/i, /\.(ya?ml|json|blockedits)$/i, /./];

function isWorld({ path, bytes }: Incoming): boolean {
  return isDataFile(path) && looksLikeWorld(bytes);
}

/** Opens a world, supplies files that the open one lacks, or else says what could be done with the files. */
export async function takeFiles(files: readonly Incoming[], at?: Vec2): Promise<Offer | undefined> {
  const { name, data } = useDocument.getState();
  const missing = (await missingPaths()).map((path) => baseName(path).toLowerCase());
  if (files.some(({ path }) => missing.includes(baseName(path).toLowerCase()) && path !== name)) {
    const imported = await importFiles(files);
    notify(`Added ${imported.map(({ path }) => path).join(', ')}.`, 'success');
    return undefined;
  }
  // One that another imports is not the one to open.
  const worlds = files.filter(isWorld).sort((a, b) => a.path.split('/').length - b.path.split('/').length);
  const importedNames = worlds.flatMap(({ path, bytes }) => pathsIn(contentOf(bytes, path).data)).map(baseName);
  const world = worlds.find(({ path }) => !importedNames.includes(baseName(path))) ?? worlds[0];
  if (world) return void (await openDropped(world, files));

  const kind = LEADING.find((pattern) => files.some(({ path }) => pattern.test(path)));
  const leaders = files.filter(({ path }) => kind?.test(path));
  const setting = { data: name === undefined ? undefined : data, at, files };
  const [first, ...others] = await Promise.all(leaders.map((file) => usesOf(file, setting)));
  if (first.length === 0) throw new Error(`Open a world that can use ${baseName(leaders[0].path)}, and then add it.`);
  // Several models are all given the same use, in the open world. Of other kinds the first is used, and the rest kept.
  const isEach = kind === LEADING[0] && setting.data !== undefined;
  const offered = isEach && others.length > 0 ? first.slice(0, -1) : first;
  const runFor = (index: number) => async (): Promise<void> => {
    const imported = await importFiles(files);
    const chosen: Use[] = [first, ...(isEach ? others : [])].map((uses) => uses[index]);
    for (const [at, use] of chosen.entries()) await use.run(imported[files.indexOf(leaders[at])].path);
  };
  return {
    title: isEach && others.length > 0 ? `${leaders.length} models` : baseName(leaders[0].path),
    uses: offered.map(({ label, help }, index) => ({ label, help, run: runFor(index) })),
  };
}
