// The edits that a document holds, in itself and in the files that it names.

import { isDataFile, plainPath } from '../workspace/paths.js';
import type { Change } from './change.js';
import { type Data, entryOf, isRecord, listOf, type Path, recordOf } from './data.js';
import { openFile } from './session.js';
import { fileOf, useDocument, type WorldData } from './state.js';

const VERBS = ['add', 'delete', 'move', 'pin', 'set', 'swap', 'dig', 'fill'] as const;
export type Verb = (typeof VERBS)[number];

export interface WrittenEdit {
  /** Absent for the document itself. */
  readonly file?: string;
  /** Where its list lies there. */
  readonly list: Path;
  readonly index: number;
  readonly verb: Verb;
  /** Whole. Empty for a dig or a fill. */
  readonly id: string;
  readonly entries: Data;
}

function idOf(entries: Data, verb: Verb): string {
  if (typeof entries[verb] !== 'string') return '';
  // YAML reads `{ delete: woods/12,-3/5 }` as two keys, the second with no value.
  const rest = Object.keys(entries).filter((key) => entries[key] === null && /^-?\d+\//.test(key));
  const id = [entries[verb], ...rest].join();
  return /\/-?\d+,-?\d+\/-?\d+$/.test(id) ? id : `${id}/0,0/0`;
}

function fileNamedBy(source: unknown): string | undefined {
  const name = isRecord(source) ? source.file : source;
  return typeof name === 'string' ? plainPath(name) : undefined;
}

function editAt(source: unknown, index: number, list: Path, file?: string): WrittenEdit[] {
  const entries = recordOf(source);
  const verb = VERBS.find((each) => each in entries);
  return verb ? [{ file, list, index, verb, id: idOf(entries, verb), entries }] : [];
}

/** What a file of edits holds, which is a bare list or has one under `edits`. */
function editsWithin(content: unknown, at: Path, file?: string): WrittenEdit[] {
  const [written, list] = Array.isArray(content) ? [content, at] : [entryOf(content, 'edits'), [...at, 'edits']];
  return listOf(written).flatMap((source, index) => editAt(source, index, list, file));
}

/** In the order in which they are written. Those of a file are among them once `openEditFiles` has read it. */
export function writtenEdits(data: WorldData): WrittenEdit[] {
  const seen = new Set<string>();
  return listOf(data.edits).flatMap((source, index) => {
    const file = fileNamedBy(source);
    if (file === undefined)
      return [
        ...editAt(source, index, ['edits']),
        ...editsWithin(source, Array.isArray(data.edits) ? ['edits', index] : ['edits']),
      ];
    if (seen.has(file)) return [];
    seen.add(file);
    return editsWithin(fileOf(file)?.data, [], file);
  });
}

export function editsOf(data: WorldData, id: string): WrittenEdit[] {
  return writtenEdits(data).filter((edit) => edit.id === id);
}

/** The files of edits that the document names, and whose edits `writtenEdits` lacks. */
export function unreadEditFiles(data: WorldData): string[] {
  const files = new Set(listOf(data.edits).flatMap((source) => fileNamedBy(source) ?? []));
  return [...files].filter((file) => fileOf(file)?.data === undefined);
}

/** Not done as the document opens, since a long file is slow to read. What is wrong with one is told when the world loads. */
export async function openEditFiles(): Promise<void> {
  for (const file of unreadEditFiles(useDocument.getState().data).filter(isDataFile))
    await openFile(file).catch(() => {});
}

/** The changes that take edits out. The document's own list goes with its last item. */
export function removalOf(data: WorldData, edits: readonly WrittenEdit[]): Change[] {
  const isOwn = ({ file, list }: WrittenEdit): boolean => file === undefined && list.length === 1;
  const emptiesOwn = edits.some(isOwn) && edits.filter(isOwn).length === listOf(data.edits).length;
  // The last first, and those of a list within a list before all others, so that the rest keep their places.
  return edits
    .toSorted((a, b) => b.list.length - a.list.length || b.index - a.index)
    .map((edit): Change => {
      const { file, list, index } = edit;
      return { op: 'delete', file, path: emptiesOwn && isOwn(edit) ? list : [...list, index] };
    });
}
