// Renaming a node or an asset, wherever the document and its side files name it.

import { useSelection } from '../app/selection.js';
import { nodeIn } from '../nodes/written.js';
import type { Change } from './change.js';
import { type Path, valueAt } from './data.js';
import { hasAsset, saltOf, whyNotName } from './references.js';
import { openSideFiles, type PlacedReference, referencesTo, type SideFile } from './side-files.js';
import { fileOf, useDocument, type WorldData } from './state.js';
import { applyChanges } from './store.js';

function checkName(name: string, data: WorldData, sideFiles: readonly SideFile[]): void {
  const reason = whyNotName(data, name);
  if (reason) throw new Error(reason);
  const declaring = sideFiles.find(({ file }) => hasAsset(valueAt(fileOf(file)?.data, ['assets']), name));
  if (declaring) throw new Error(`There is already an asset named "${name}", in ${declaring.file}.`);
  if (referencesTo(name, data, sideFiles).length > 0)
    throw new Error(`"${name}" already means something else in this world.`);
}

function renamings(references: readonly PlacedReference[], to: string): Change[] {
  return references.map(({ file, path, text, node }) => ({
    op: 'set',
    file,
    path,
    value: to + text.slice(node.length),
  }));
}

/** Its salt stays, so nothing moves and ids hold. */
export async function renameNode(from: string, to: string): Promise<void> {
  if (from === to) return;
  const sideFiles = await openSideFiles();
  const { data } = useDocument.getState();
  if (!Object.hasOwn(data.nodes, from)) throw new Error(`No node is named "${from}".`);
  checkName(to, data, sideFiles);
  const salt = saltOf(data, from);
  applyChanges(`Rename ${from}`, [
    ...renamings(referencesTo(from, data, sideFiles), to),
    { op: 'set', path: ['nodes', from, 'salt'], value: salt === to ? undefined : salt },
    { op: 'rename', path: ['nodes', from], to },
  ]);
  useSelection.setState(({ node, preview }) => ({
    node: node === from ? to : node,
    preview: preview && nodeIn(preview) === from ? to + preview.slice(from.length) : preview,
  }));
}

/** `holder` is the record in the document that declares it. */
export async function renameAsset(holder: Path, from: string, to: string): Promise<void> {
  const sideFiles = await openSideFiles();
  const { data } = useDocument.getState();
  checkName(to, data, sideFiles);
  // Within its own description the name is that of the built-in model.
  const uses = referencesTo(from, data, sideFiles).filter(
    ({ file, path }) => file !== undefined || path[0] !== 'assets' || path[holder.length] !== from,
  );
  applyChanges(`Rename ${from}`, [...renamings(uses, to), { op: 'rename', path: [...holder, from], to }]);
}
