// Removing a node, so that the rest of the document stays right.

import { selectNode, useSelection } from '../app/selection.js';
import { changed, type DataChange } from '../document/change.js';
import { isRecord, type Path, valueAt } from '../document/data.js';
import { outputOf, referencesOf, saltOf } from '../document/references.js';
import { applyChanges, useDocument, type WorldData } from '../document/store.js';
import { type WrittenEdit, writtenEdits } from '../document/written-edits.js';
import { CHAINED, type GraphNode, type Input, type NodeGraph } from './node-graph.js';
import { currentGraph } from './use-node-graph.js';
import { CHAIN_INPUTS, takesLand } from './wiring.js';
import { nodeIn, parameterIn } from './written.js';

/** The input that can stand in for a node: one of the kind that it gives. */
function standInFor(graph: NodeGraph, { name, data, inputs, outlets: [{ kind }] }: GraphNode): Input | undefined {
  if (kind === undefined) return undefined;
  const fitting = inputs.filter(({ source, text, path }) =>
    source
      ? source.node !== name && text === source.node && graph.nodes.get(text)?.outlets[0].kind === kind
      : // A parameter that the importing document will give.
        CHAINED.includes(kind) && path[0] === kind && parameterIn(valueAt(data, path)) !== undefined,
  );
  return fitting.find(({ path }) => CHAIN_INPUTS.includes(String(path[0]))) ?? fitting[0];
}

/** What must go with a value: the list or record that holds nothing else, or that is only about it. */
function withEmptied(data: WorldData, path: Path): Path {
  const parent = path.slice(0, -1);
  const holder = valueAt(data, parent);
  if (parent.length <= (path[0] === 'nodes' ? 2 : 0) || path[0] === 'params') return path;
  const isAllOfIt =
    Object.keys(holder as object).length === 1 || (isRecord(holder) && /^(from|asset)$/.test(String(path.at(-1))));
  return isAllOfIt ? withEmptied(data, parent) : path;
}

/** The document's own edits of the things that a node placed. */
function editsOf(data: WorldData, name: string): Path[] {
  const isOfItsThing = ({ file, verb, id }: WrittenEdit): boolean =>
    file === undefined && verb !== 'add' && verb !== 'pin' && id.startsWith(`${saltOf(data, name)}/`);
  return writtenEdits(data).flatMap((edit) => (isOfItsThing(edit) ? [[...edit.list, edit.index]] : []));
}

/** Later items of a list first, so that earlier ones keep their places. */
function lastFirst(a: Path, b: Path): number {
  const at = a.findIndex((step, index) => step !== b[index]);
  if (at < 0 || at >= b.length) return b.length - a.length;
  return typeof a[at] === 'number' ? Number(b[at]) - a[at] : a[at] < b[at] ? 1 : -1;
}

/** Removes a node. What took it takes its own input instead, where that fits, and otherwise loses that value. */
export function removeNode(name: string): void {
  const { data } = useDocument.getState();
  const graph = currentGraph();
  const removed = graph.nodes.get(name);
  if (!removed) return;
  const input = standInFor(graph, removed);
  const standIn = input && valueAt(removed.data, input.path);
  const changes: DataChange[] = [];
  const gone = editsOf(data, name);
  for (const { node, text, kind, path } of referencesOf(data)) {
    // A selector that names it stays: without that condition it would select more.
    if (node !== name || (kind === 'mention' && path[0] !== 'edits') || (path[0] === 'nodes' && path[1] === name))
      continue;
    const passes = removed.outlets[0].kind !== 'land' || takesLand(data, path);
    if (standIn !== undefined && text === name && passes) changes.push({ op: 'set', path, value: standIn });
    else gone.push(withEmptied(data, path));
  }
  const distinct = [...new Map(gone.map((path) => [JSON.stringify(path), path])).values()];
  for (const path of [...distinct.sort(lastFirst), ['nodes', name]]) changes.push({ op: 'delete', path });

  // Its inputs may be left unused, and the output must not pass to one of them.
  const after = changes.reduce(changed, data) as WorldData;
  const output = outputOf(data) === name ? (input?.text ?? standIn) : outputOf(data);
  const used = new Set(referencesOf(after).map(({ node }) => node));
  const unused = Object.keys(after.nodes).filter((other) => !used.has(other));
  if (after.output === undefined && output !== undefined && unused.some((other) => other !== output))
    changes.push({ op: 'set', path: ['output'], value: output });
  applyChanges(`Remove ${name}`, changes);
  const { node, preview } = useSelection.getState();
  if (node === name) selectNode(undefined);
  if (nodeIn(preview) === name) useSelection.setState({ preview: undefined });
}
