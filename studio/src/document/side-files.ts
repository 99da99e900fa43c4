// The files of assets and of edits, which may name what the document declares.

import type { NodeReference } from 'worldloom/editing';
import { folderOf, isDataFile } from '../workspace/paths.js';
import { isRecord, type Path, valueAt } from './data.js';
import { findReferences } from './references.js';
import { openFile } from './session.js';
import { fileOf, useDocument, type WorldData } from './state.js';

export interface SideFile {
  readonly file: string;
  /** The key of the document that its content stands for. */
  readonly key: 'edits' | 'assets';
}

export interface PlacedReference extends NodeReference {
  /** The side file that `path` is within. Absent for the document. */
  readonly file?: string;
}

/** Files of assets may import one another in a circle, and parameters may name one another. */
const MOST_DEPTH = 8;

/** What is wrong with a side file is told when the world loads. */
async function tryToOpen(file: string): Promise<unknown> {
  return (await openFile(file).catch(() => undefined))?.data;
}

/** The files that a value may name: as text, as `{ file }`, in a list, by a parameter or by a draw. */
function filesIn(value: unknown, params: unknown, depth = 0): string[] {
  const within = (inner: unknown): string[] => (depth < MOST_DEPTH ? filesIn(inner, params, depth + 1) : []);
  if (Array.isArray(value)) return value.flatMap(within);
  if (isRecord(value)) return Object.keys(value).length === 1 ? within(value.file ?? value.$choice) : [];
  if (typeof value !== 'string') return [];
  if (!value.startsWith('$')) return isDataFile(value) ? [value.replaceAll('\\', '/')] : [];
  const declared = valueAt(params, [value.slice(1)]);
  return within([valueAt(declared, ['default']) ?? declared, valueAt(declared, ['choices'])]);
}

/** Opens them, and the documents that this one imports, so that references can be told from other text. */
export async function openSideFiles(): Promise<SideFile[]> {
  const { nodes, params, edits, assets } = useDocument.getState().data;
  for (const { type, file } of Object.values(nodes))
    if (type === 'document' && typeof file === 'string') await tryToOpen(file);
  const found: SideFile[] = [];
  for (const file of filesIn(edits, params)) if (await tryToOpen(file)) found.push({ file, key: 'edits' });
  const follow = async (written: unknown, folder: string, depth: number): Promise<void> => {
    for (const name of depth > MOST_DEPTH ? [] : filesIn(written, params)) {
      const file = /^(\/|[a-z]:)/i.test(name) ? name : folder + name;
      found.push({ file, key: 'assets' });
      await follow(valueAt(await tryToOpen(file), ['assets']), folderOf(file), depth + 1);
    }
  };
  await follow(assets, '', 0);
  return found;
}

/** Where the document and its side files name `name`, or would if it were a node. */
export function referencesTo(name: string, data: WorldData, sideFiles: readonly SideFile[]): PlacedReference[] {
  const nodes = { [name]: {}, ...data.nodes };
  const inSideFile = ({ file, key }: SideFile): PlacedReference[] => {
    const content = fileOf(file)?.data;
    // A file of edits may be a bare list.
    const isBare = Array.isArray(content);
    const own = (path: Path): Path => (isBare ? path.slice(1) : path);
    return findReferences({ nodes, params: data.params, [key]: isBare ? content : valueAt(content, [key]) }).map(
      (found) => (found.path[0] === key ? { ...found, file, path: own(found.path) } : found),
    );
  };
  return [...findReferences({ ...data, nodes }), ...sideFiles.flatMap(inSideFile)].filter(({ node }) => node === name);
}
