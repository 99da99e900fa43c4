// The changes to a document that wire and unwire its nodes.

import { childOf, describeSchema } from 'worldloom/editing';
import type { Change } from '../document/change.js';
import { type Data, entryOf, listOf, type Path, valueAt } from '../document/data.js';
import { outputOf } from '../document/references.js';
import type { NodeData, WorldData } from '../document/store.js';
import {
  downstreamOf,
  fits,
  type GraphNode,
  IMPORT_TYPE,
  type Input,
  type NodeGraph,
  type Outlet,
  outletNamed,
  textOf,
  usesOf,
} from './node-graph.js';
import { currentGraph } from './use-node-graph.js';

function set(node: GraphNode, path: Path, value: unknown): Change {
  return { op: 'set', path: ['nodes', node.name, ...path], value };
}

/** A document that names no output has the one node that no other uses, so a change of wires would move or lose it. */
export function keepOutput({ data, output }: NodeGraph): Change[] {
  return entryOf(data, 'output') === undefined && output ? [{ op: 'set', path: ['output'], value: output }] : [];
}

/** Takes out the parameters that may not stand beside this one. */
export function dropRivals(node: GraphNode, key: string | number): Change[] {
  const rivals = node.definition?.oneOf.includes(String(key)) ? node.definition.oneOf : [];
  return rivals.filter((other) => other !== key && other in node.data).map((other) => set(node, [other], undefined));
}

export function whyNotWire(graph: NodeGraph, from: Outlet, user: GraphNode, input: Input): string | undefined {
  if (!fits(from, input.accepts))
    return `${input.label} takes ${describeSchema({ 'x-input': [...input.accepts] })}, and “${textOf(from)}” does not.`;
  if (from.node === user.name) return 'A node cannot be its own input.';
  if (downstreamOf(graph, user.name).has(from.node))
    return `“${from.node}” is made from “${user.name}”, so that would be a loop.`;
  return undefined;
}

export function wireChanges(graph: NodeGraph, from: Outlet, user: GraphNode, input: Input): Change[] {
  const reason = whyNotWire(graph, from, user, input);
  if (reason) throw new Error(reason);
  const [key] = input.path;
  const value = input.appends ? [...listOf(entryOf(user.data, String(key))), textOf(from)] : textOf(from);
  return [...keepOutput(graph), ...dropRivals(user, key), set(user, input.path, value)];
}

/** A number takes a field's place where one is needed. Any other input goes, with the item of a list that it is in. */
export function unwireChanges(graph: NodeGraph, user: GraphNode, { path, takesNumber }: Input): Change[] {
  const key = String(path[0]);
  const isRequired = user.schema.required?.includes(key);
  const written = entryOf(user.data, key);
  const cut = (): Change => {
    if (path.length === 1) return set(user, path, isRequired && takesNumber ? 0 : undefined);
    if (!Array.isArray(written)) return takesNumber ? set(user, path, 0) : set(user, [key], undefined);
    if (takesNumber && path.length > 2) return set(user, path, undefined);
    const least = childOf(user.schema, key)?.minItems ?? 1;
    if (takesNumber && written.length <= least) return set(user, path, 0);
    const rest = written.filter((_, at) => at !== path[1]);
    return set(user, [key], rest.length > 0 ? rest : undefined);
  };
  return [...keepOutput(graph), cut()];
}

/** The inputs by which a node takes what it passes on, most telling first. */
export const CHAIN_INPUTS = ['land', 'volume', 'points', 'input'];

/** Whether a land is taken there as a land. Elsewhere it stands for what it placed, as in `to: woods`. */
export function takesLand(data: Data, path: Path): boolean {
  if (path[0] !== 'nodes') return ['output', 'ports', 'params'].includes(String(path[0]));
  const key = path.findLast((step) => typeof step === 'string' && step !== '$choice');
  return CHAIN_INPUTS.includes(String(key)) || valueAt(data, [...path.slice(0, 2), 'type']) === IMPORT_TYPE;
}

/** Hands all that an outlet feeds, the world's output too, to a node that is put in after it and takes it. */
export function handOverChanges(graph: NodeGraph, from: Outlet, to: string): Change[] {
  const moved = usesOf(graph, from.node)
    .filter(({ input }) => input.source?.port === from.port && !input.text?.includes('/'))
    // A wire that comes through a parameter stays, since others may share that.
    .filter(({ user, input }) => input.text === valueAt(user.data, input.path))
    .filter(({ user, input }) => from.kind !== 'land' || takesLand(graph.data, ['nodes', user.name, ...input.path]))
    .map(({ user, input }) => set(user, input.path, to));
  const isOutput = graph.output === textOf(from);
  // The output need not be written while it is still the one node that no other uses.
  const isPlain = graph.data.output === undefined && graph.unused.length === 1 && (isOutput || moved.length > 0);
  if (isPlain) return moved;
  return isOutput ? [...moved, { op: 'set', path: ['output'], value: to }] : [...keepOutput(graph), ...moved];
}

/** Puts a node into the chain: it takes `after` as its `land`, and whatever took that takes the new node. */
export function chainChanges(data: WorldData, name: string, node: NodeData, after = outputOf(data)): Change[] {
  const graph = currentGraph(data);
  const from = outletNamed(graph, after);
  if (!from) return [{ op: 'set', path: ['nodes', name], value: node }];
  return [
    { op: 'set', path: ['nodes', name], value: { type: node.type, land: after, ...node }, after },
    ...handOverChanges(graph, from, name),
  ];
}
