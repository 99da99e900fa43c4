// The open world: its document, the side files that are being edited, and how they stand to what is stored.

import type { Problem } from 'worldloom';
import { create } from 'zustand';
import { plainPath } from '../workspace/paths.js';
import type { StoredFile } from '../workspace/workspace.js';
import { type Content, isSameContent } from './content.js';
import { isRecord } from './data.js';

export type NodeData = Readonly<Record<string, unknown>>;

/** A document as it is written, unchecked: only `nodes` is sure to be there. */
export interface WorldData {
  readonly nodes: Readonly<Record<string, NodeData>>;
  readonly [key: string]: unknown;
}

/** A file that is missing from the map does not exist, or is not being edited. */
export type Files = ReadonlyMap<string, Content>;

export interface SavedFile extends StoredFile {
  readonly content: Content;
}

export interface Step {
  readonly label: string;
  /** By path; undefined where the step made the file. */
  readonly before: ReadonlyMap<string, Content | undefined>;
  readonly after: ReadonlyMap<string, Content | undefined>;
  /** Steps that share this, and follow each other closely, are one. */
  readonly merge?: string;
  readonly time: number;
}

export interface DocumentState {
  /** The document's file. With none, the start page shows. */
  readonly name?: string;
  /** During a gesture it is the text from before. */
  readonly text: string;
  /** Of the last text that could be read. */
  readonly data: WorldData;
  readonly syntaxError?: Problem;
  /** The document and the opened side files, by path. */
  readonly files: Files;
  /** The stored versions that they were made from. */
  readonly saved: ReadonlyMap<string, SavedFile>;
  /** Stored versions that arrived while the file had unsaved changes. */
  readonly conflicts: ReadonlyMap<string, SavedFile>;
  /** Rises whenever anything that the world is made from changes. */
  readonly revision: number;
  /** Rises when another document is opened. */
  readonly opened: number;
  /** Whether it began as an example or another text, rather than as a file or a draft. */
  readonly isNew: boolean;
  readonly dirty: boolean;
  readonly isDragging: boolean;
  readonly done: readonly Step[];
  readonly undone: readonly Step[];
  readonly undoLabel?: string;
  readonly redoLabel?: string;
}

export const NO_DOCUMENT: Omit<DocumentState, 'revision' | 'opened'> = {
  name: undefined,
  text: '',
  data: { nodes: {} },
  syntaxError: undefined,
  files: new Map(),
  saved: new Map(),
  conflicts: new Map(),
  isNew: false,
  dirty: false,
  isDragging: false,
  done: [],
  undone: [],
  undoLabel: undefined,
  redoLabel: undefined,
};

export const useDocument = create<DocumentState>(() => ({ ...NO_DOCUMENT, revision: 0, opened: 0 }));

/** A copy of a map with some entries replaced. Undefined takes one away. */
export function withEntries<Value>(
  map: ReadonlyMap<string, Value>,
  entries: Iterable<readonly [string, Value | undefined]>,
): Map<string, Value> {
  const copy = new Map(map);
  for (const [key, value] of entries) {
    if (value === undefined) copy.delete(key);
    else copy.set(key, value);
  }
  return copy;
}

export function unsavedPaths({ files, saved }: Pick<DocumentState, 'files' | 'saved'>): string[] {
  return [...files.keys()].filter((path) => !isSameContent(files.get(path), saved.get(path)?.content));
}

/** The document, or an opened side file. */
export function fileOf(path?: string): Content | undefined {
  const { files, name = '' } = useDocument.getState();
  return files.get(path === undefined ? name : plainPath(path));
}

const shaped = new WeakMap<object, WorldData>();

/** Half-typed text may hold anything, and the panels should not each have to allow for that. */
function worldDataOf(data: unknown): WorldData {
  if (!isRecord(data)) return NO_DOCUMENT.data;
  const nodes = isRecord(data.nodes) ? data.nodes : undefined;
  if (nodes && Object.values(nodes).every(isRecord)) return data as WorldData;
  const entries = Object.entries(nodes ?? {}).map(([name, node]) => [name, isRecord(node) ? node : {}]);
  if (!shaped.has(data)) shaped.set(data, { ...data, nodes: Object.fromEntries(entries) });
  return shaped.get(data) as WorldData;
}

/** Sets a part of the state, and all that follows from it. */
export function publish(part: Partial<DocumentState>): void {
  const before = useDocument.getState();
  const next = { ...before, ...part };
  const own = next.files.get(next.name ?? '');
  useDocument.setState({
    ...next,
    ...(!next.isDragging && { text: own?.text ?? '', dirty: unsavedPaths(next).length > 0 }),
    data: own?.error ? next.data : worldDataOf(own?.data),
    syntaxError: own?.error,
    revision: part.revision ?? before.revision + Number(next.files !== before.files),
    undoLabel: next.done.at(-1)?.label,
    redoLabel: next.undone.at(-1)?.label,
  });
}

export function hasDocument(): boolean {
  return useDocument.getState().name !== undefined;
}
