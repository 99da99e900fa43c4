// How the nodes of a document name one another, and which names are free.

import { findNodeReferences, isWorldFile, type NodeReference } from 'worldloom/editing';
import { plainPath } from '../workspace/paths.js';
import { useWorkspace } from '../workspace/store.js';
import { isRecord, pathsTo, valueAt } from './data.js';
import { fileOf, type WorldData } from './state.js';

const known = new WeakMap<WorldData, readonly NodeReference[]>();

export function findReferences(data: unknown): NodeReference[] {
  return findNodeReferences(data, { types: useWorkspace.getState().types, imported: (file) => fileOf(file)?.data });
}

/** Every place where the document names one of its nodes. */
export function referencesOf(data: WorldData): readonly NodeReference[] {
  if (!known.has(data)) known.set(data, findReferences(data));
  return known.get(data) as readonly NodeReference[];
}

/** The node that is built: the `output`, or else the last that no other uses. */
export function outputOf(data: WorldData): string | undefined {
  const references = referencesOf(data);
  if (typeof data.output === 'string') {
    const written = references.find(({ path }) => path[0] === 'output')?.node;
    if (written !== undefined) return written;
  }
  const used = new Set(
    references
      .filter(({ kind, path }) => kind === 'input' && /^(nodes|assets|params)$/.test(String(path[0])))
      .map(({ node }) => node),
  );
  return Object.keys(data.nodes).findLast((name) => !used.has(name));
}

export function saltOf(data: WorldData, name: string): unknown {
  return data.nodes[name]?.salt ?? name;
}

export function hasAsset(assets: unknown, name: string): boolean {
  return [assets].flat().some((named) => isRecord(named) && Object.hasOwn(named, name));
}

/** Why a node cannot have this name, if it cannot. */
export function whyNotName(data: WorldData, name: string): string | undefined {
  if (name.trim() === '') return 'A node needs a name.';
  if (/[./$]/.test(name)) return 'A name has no ".", "/" or "$".';
  if (name !== name.trim() || name === '<<' || name === '__proto__') return `"${name}" cannot be a name.`;
  if (Object.hasOwn(data.nodes, name)) return `There is already a node named "${name}".`;
  return hasAsset(data.assets, name) ? `There is already an asset named "${name}".` : undefined;
}

/** Whether text in the document, such as the built-in model `oak`, would come to mean a new node of this name. */
function wouldShadow(data: WorldData, name: string): boolean {
  return findReferences({ ...data, nodes: { ...data.nodes, [name]: {} } }).some(({ node }) => node === name);
}

/** `wanted`, or that with a number. It is no node's salt either, since the two would share their randomness and ids. */
export function freeName(data: WorldData, wanted: string): string {
  const stem = wanted.replace(/[./$]/g, '-').trim() || 'node';
  const salts = Object.keys(data.nodes).map((name) => saltOf(data, name));
  for (let number = 1; ; number++) {
    const name = number > 1 ? `${stem}${number}` : stem;
    if (!whyNotName(data, name) && !salts.includes(name) && !wouldShadow(data, name)) return name;
  }
}

export function looksLikePath(value: unknown): boolean {
  return typeof value === 'string' && isWorldFile(value);
}

/** Every text in some data that looks like the path of a file. */
export function pathsIn(data: unknown): string[] {
  return pathsTo(looksLikePath, data).map((path) => plainPath(valueAt(data, path) as string));
}
