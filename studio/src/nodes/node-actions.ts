// What can be done to a whole node, or to the world's seed.

import { create } from 'zustand';
import { dismiss, type NoticeKind, notify } from '../app/notices.js';
import { selectNode, setPreview, useSelection } from '../app/selection.js';
import { freeName, saltOf } from '../document/references.js';
import { applyChanges, undo, useDocument } from '../document/store.js';
import { writtenEdits } from '../document/written-edits.js';
import { chainInput } from './node-graph.js';
import { removeNode } from './remove-node.js';
import { currentGraph } from './use-node-graph.js';
import { handOverChanges, keepOutput } from './wiring.js';
import { nodeIn } from './written.js';

/** Whether the selected node's name should take the focus. */
export const useRenaming = create<{ isAsked: boolean }>(() => ({ isAsked: false }));

/** Says what was just done and offers to undo it, for as long as that is the last step. */
function announce(text: string, kind: NoticeKind = 'info'): void {
  const notice = notify(text, kind, { label: 'Undo', run: undo });
  const stop = useDocument.subscribe(({ done }, before) => {
    if (done === before.done) return;
    dismiss(notice);
    stop();
  });
}

/** Short enough to read out, and never one of those in use. */
function rolled(isTaken: (number: number) => boolean): number {
  const number = 1 + Math.floor(Math.random() * 9999);
  return isTaken(number) ? rolled(isTaken) : number;
}

export function rerollWorld(): void {
  const { seed } = useDocument.getState().data;
  const value = rolled((number) => String(number) === String(seed));
  applyChanges('Reroll the world', { op: 'set', path: ['seed'], value, before: 'nodes' });
  // Its key is easily pressed by mistake, and everything changes.
  announce('The world has a new seed.');
}

export function rerollNode(name: string): void {
  const { data } = useDocument.getState();
  const salts = Object.keys(data.nodes).map((each) => saltOf(data, each));
  const value = `${name}-${rolled((number) => salts.includes(`${name}-${number}`))}`;
  const ids = `${saltOf(data, name)}/`;
  applyChanges(`Reroll ${name}`, { op: 'set', path: ['nodes', name, 'salt'], value });
  if (writtenEdits(data).some(({ id }) => id.startsWith(ids)))
    announce(`The things of “${name}” are new, so edits of the old ones no longer apply.`, 'warning');
}

/** A copy of a land or a volume follows it in the chain. Any other stands beside it. */
export function duplicateNode(name: string): void {
  const graph = currentGraph();
  const node = graph.nodes.get(name);
  if (!node) return;
  const { salt: _, ...data } = node.data;
  const copy = freeName(useDocument.getState().data, name.replace(/(?<=\D)\d+$/, ''));
  const [own] = node.outlets;
  const link = chainInput(node);
  applyChanges(`Duplicate ${name}`, [
    { op: 'set', path: ['nodes', copy], value: link ? { ...data, [link.path[0]]: name } : data, after: name },
    ...(link ? handOverChanges(graph, own, copy) : keepOutput(graph)),
  ]);
  selectNode(copy);
}

export function remove(name: string): void {
  removeNode(name);
  announce(`Removed “${name}”.`);
}

export function makeOutput(text: string): void {
  applyChanges('Change the output', { op: 'set', path: ['output'], value: text });
  setPreview(undefined);
}

export function togglePreview(text: string): void {
  setPreview(useSelection.getState().preview === text ? undefined : text);
}

/** Lets go of a node that is no longer there, as after an undo or an edit of the text. */
export function followSelection(): void {
  useDocument.subscribe(({ data, isDragging }) => {
    const isGone = (text: string | undefined): boolean =>
      text !== undefined && !isDragging && !Object.hasOwn(data.nodes, nodeIn(text));
    // Later, since a rename moves the selection just after it changes the document.
    queueMicrotask(() => {
      if (useDocument.getState().data !== data) return;
      if (isGone(useSelection.getState().node)) useSelection.setState({ node: undefined });
      if (isGone(useSelection.getState().preview)) setPreview(undefined);
    });
  });
}
