// Gathers a world's edits: from its documents, from the files that they name, and from the caller.

import { extremesOf, within } from '../graph/draws.js';
import type { Part } from '../graph/parts.js';
import type { Path } from '../graph/references.js';
import { type Locator, relocate, standingAt } from '../graph/source.js';
import { makersOf } from '../nodes/edits/models.js';
import { type Edit, type EditsFile, isThingEdit, targetOf, verbOf } from '../values/edits.js';
import { resolveLocation } from '../values/location.js';
import type { Problem } from '../values/problem.js';
import { isRecord } from '../values/records.js';
import { checkWrittenEdit, withOriginOf } from './edit-origins.js';
import { checkEditCount, checkEditsFile, readEdits } from './edits-file.js';
import { type ReadFile, toLocation } from './file-access.js';
import type { World } from './world.js';

/** An author's edit; a file, by its path; or what `readEdits` made of one. */
export type EditSource = Edit | string | { readonly file: string } | EditsFile;

export interface LoadedEdits {
  readonly authored: readonly Edit[];
  readonly played: readonly Edit[];
  readonly files: readonly EditsFile[];
}

/** An imported document's edit, with the ids and the names that the whole world has. */
function prefixed(edit: Edit, { idPrefix, namePrefix, data }: Part): Edit {
  if (!idPrefix || !isThingEdit(edit)) return edit;
  const asset = 'asset' in edit ? edit.asset : undefined;
  const isOwn = asset !== undefined && makersOf(asset).some((name) => Object.hasOwn(data.nodes, name));
  const renamed = { [verbOf(edit)]: idPrefix + targetOf(edit), ...(isOwn && { asset: namePrefix + asset }) };
  return withOriginOf(edit, { ...edit, ...renamed });
}

async function gather(
  written: unknown,
  locate: Locator,
  read: ReadFile,
  resolve: (file: string, path: Path) => string,
): Promise<Pick<EditsFile, 'by' | 'edits'>[]> {
  const sources: unknown[] = [written ?? []].flat();
  checkEditCount(sources.length);
  const lists: Pick<EditsFile, 'by' | 'edits'>[] = [];
  for (const [index, source] of sources.entries()) {
    const path = Array.isArray(written) ? ['edits', index] : ['edits'];
    const named = isRecord(source) && Object.keys(source).length === 1 ? source.file : source;
    if (typeof named === 'string') {
      const file = resolve(named, path);
      const bytes = await read(file).catch((error: unknown) => {
        throw relocate(locate, path, error);
      });
      lists.push(readEdits(bytes, { file }));
    } else if (isRecord(source) && 'edits' in source) lists.push(checkEditsFile({ data: source, locate }, path));
    else lists.push({ edits: [checkWrittenEdit(source, path, locate)] });
  }
  return lists;
}

/** Inner documents come first and the caller last, so that each has the last word over those before. */
export async function loadEdits(parts: readonly Part[], given: unknown, read: ReadFile): Promise<LoadedEdits> {
  const lists: Pick<EditsFile, 'by' | 'edits'>[][] = [];
  for (const part of parts.toReversed()) {
    const resolve = (file: string, path: Path): string => resolveLocation(part.locate(path).base ?? part.base, file);
    for (const { data, locate } of extremesOf(within(part, ['edits'])))
      await gather(data, standingAt(['edits'], locate), read, resolve);
    const own = await gather(part.data.edits, part.locate, read, resolve);
    lists.push(own.map((list) => ({ ...list, edits: list.edits.map((edit) => prefixed(edit, part)) })));
  }
  lists.push(await gather(given, () => ({}), read, toLocation));
  const all = lists.flat();
  const [authored, played] = [false, true].map((isPlayed) =>
    all.flatMap(({ by, edits }) => ((by === 'player') === isPlayed ? edits : [])),
  );
  checkEditCount(authored.length + played.length);
  return { authored, played, files: all.filter((list): list is EditsFile => 'format' in list) };
}

/** The nodes that may make the models which edits name. */
export function modelsOf({ authored, played }: LoadedEdits): string[] {
  const names = [...authored, ...played].flatMap((edit) => ('asset' in edit && edit.asset) || []);
  return [...new Set(names)].flatMap(makersOf);
}

/** Where a file was made under another seed or other revisions, a warning for each edit that has lost its target. */
export function warningsOfChange({ files }: LoadedEdits, world: World): Problem[] {
  const current = world.revisions;
  const changes = files.flatMap(({ seed = world.seed, revisions = {} }) => [
    ...(String(seed) === world.seed ? [] : [`the seed "${seed}"`]),
    ...Object.entries(revisions).flatMap(([type, revision]) =>
      Object.hasOwn(current, type) && current[type] !== revision ? [`revision ${revision} of "${type}"`] : [],
    ),
  ]);
  if (changes.length === 0) return [];
  const note = `Edits were saved under ${[...new Set(changes)].join(' and ')}.`;
  return world.lostEdits().map((warning) => ({ ...warning, message: `${warning.message} ${note}` }));
}
