// A document's nodes and the wires between them. It makes what it can of a document that is wrong.

import type { NodeDefinition } from 'worldloom';
import { type JsonSchema, parameterSchema, schemaOf } from 'worldloom/editing';
import { type Data, entryOf, recordOf } from '../document/data.js';
import { type Socket, socketsOf } from './sockets.js';
import { nodeIn } from './written.js';

export type NodeTypes = ReadonlyMap<string, NodeDefinition>;

export interface Source {
  readonly node: string;
  /** Absent for the node's own output. */
  readonly port?: string;
}

export interface Outlet extends Source {
  /** Absent if it cannot be told, and then it fits anywhere. */
  readonly kind?: string;
}

export interface Input extends Socket {
  /** Absent if it is free, or names something other than a node of the document. */
  readonly source?: Source;
}

export interface GraphNode {
  readonly name: string;
  readonly type: string;
  readonly data: Data;
  readonly definition?: NodeDefinition;
  readonly schema: JsonSchema;
  readonly inputs: readonly Input[];
  /** Its own output, and then its ports. */
  readonly outlets: readonly Outlet[];
}

export interface NodeGraph {
  readonly data: Data;
  readonly types: NodeTypes;
  readonly nodes: ReadonlyMap<string, GraphNode>;
  /** The nodes that no other takes. */
  readonly unused: readonly string[];
  /** As the document writes it, or else the last node that no other uses. */
  readonly output?: string;
}

/** The data of an imported document, if it is at hand. */
export type Imported = (file: string) => unknown;

export const IMPORT_TYPE = 'document';
/** Kinds that nodes pass along, each adding to them. */
export const CHAINED = ['land', 'volume'];

export function textOf({ node, port }: Source): string {
  return port === undefined ? node : `${node}.${port}`;
}

export function fits({ kind }: Pick<Outlet, 'kind'>, accepts: readonly string[]): boolean {
  return kind === undefined || accepts.includes(kind);
}

/** A node that can give several kinds gives a land if it stands on one. */
export function kindOf({ output }: NodeDefinition, node: Data): string {
  const onLand = entryOf(node, 'land') !== undefined && output.includes('land');
  return onLand ? 'land' : (output.find((kind) => kind !== 'land') ?? output[0]);
}

function outletsOf(name: string, definition: NodeDefinition | undefined, data: Data): Outlet[] {
  const ports = Object.entries(definition?.ports ?? {}).map(([port, kind]) => ({ node: name, port, kind }));
  return [{ node: name, kind: definition && kindOf(definition, data) }, ...ports];
}

/** A `document` node takes that document's parameters, and gives its output and ports. */
function importOf(name: string, inner: NodeGraph | undefined): Pick<GraphNode, 'schema' | 'outlets'> {
  const base = schemaOf('import');
  if (!inner) return { schema: base, outlets: [{ node: name }] };
  const params = Object.entries(recordOf(inner.data.params)).map(([key, each]) => [key, parameterSchema(each)]);
  const kindAt = (text: unknown): string | undefined => outletNamed(inner, String(text))?.kind;
  const declared = Object.entries(recordOf(inner.data.ports)).map(([port, text]) => ({ port, kind: kindAt(text) }));
  const passed = (inner.nodes.get(inner.output ?? '')?.outlets.slice(1) ?? []).filter(
    ({ port }) => !declared.some((each) => each.port === port),
  );
  return {
    schema: { ...base, properties: { ...base.properties, ...Object.fromEntries(params) } },
    outlets: [{ kind: kindAt(inner.output) }, ...declared, ...passed].map((outlet) => ({ ...outlet, node: name })),
  };
}

/** A node whose only fitting output is a port stands for that port. */
function sourceOf(socket: Socket, outlets: ReadonlyMap<string, readonly Outlet[]>): Source | undefined {
  const [, node = '', inner, written] = socket.text?.match(/^([^./]+)(\/[^.]*)?(?:\.(.*))?$/s) ?? [];
  const [own, ...ports] = outlets.get(node) ?? [];
  if (!own) return undefined;
  if (inner !== undefined) return { node };
  if (written !== undefined || fits(own, socket.accepts)) return { node, port: written };
  const fitting = ports.filter((port) => fits(port, socket.accepts));
  return { node, port: (fitting.length === 1 ? fitting[0] : fitting.find(({ port }) => port === 'center'))?.port };
}

export function graphOf(document: unknown, types: NodeTypes, imported?: Imported): NodeGraph {
  const data = recordOf(document);
  const described = Object.entries(recordOf(data.nodes)).map(([name, written]) => {
    const node = recordOf(written);
    const type = typeof node.type === 'string' ? node.type : '';
    const definition = types.get(type);
    const shared = { name, type, data: node, definition };
    if (type !== IMPORT_TYPE)
      return { ...shared, schema: definition ? schemaOf(definition) : {}, outlets: outletsOf(name, definition, node) };
    const inner = typeof node.file === 'string' ? imported?.(node.file) : undefined;
    return { ...shared, ...importOf(name, inner === undefined ? undefined : graphOf(inner, types)) };
  });
  const outlets = new Map(described.map((node) => [node.name, node.outlets]));
  const nodes = described.map((node): GraphNode => {
    const sockets = socketsOf(node.data, node.schema, recordOf(data.params));
    return { ...node, inputs: sockets.map((socket) => ({ ...socket, source: sourceOf(socket, outlets) })) };
  });
  const used = new Set(nodes.flatMap(({ inputs }) => inputs.map(({ source }) => source?.node)));
  const unused = nodes.map(({ name }) => name).filter((name) => !used.has(name));
  const output = typeof data.output === 'string' ? data.output : unused.at(-1);
  return { data, types, nodes: new Map(nodes.map((node) => [node.name, node])), unused, output };
}

/** The outlet that `node` or `node.port` means. */
export function outletNamed(graph: NodeGraph, text: string | undefined): Outlet | undefined {
  const outlets = graph.nodes.get(nodeIn(text) ?? '')?.outlets;
  return outlets?.find((outlet) => textOf(outlet) === text);
}

/** The inputs that a node's outputs are wired to. */
export function usesOf(graph: NodeGraph, name: string): { user: GraphNode; input: Input }[] {
  return [...graph.nodes.values()].flatMap((user) =>
    user.inputs.filter(({ source }) => source?.node === name).map((input) => ({ user, input })),
  );
}

function reached(start: string | undefined, next: (name: string) => readonly string[]): Set<string> {
  const found = new Set(start === undefined ? [] : [start]);
  for (const name of found) for (const other of next(name)) found.add(other);
  return found;
}

/** A node and all that it is made from. */
export function upstreamOf(graph: NodeGraph, name: string | undefined): Set<string> {
  return reached(name, (each) => graph.nodes.get(each)?.inputs.flatMap(({ source }) => source?.node ?? []) ?? []);
}

/** A node and all that are made from it: what it cannot take as an input. */
export function downstreamOf(graph: NodeGraph, name: string | undefined): Set<string> {
  const users = new Map([...graph.nodes.keys()].map((each): [string, string[]] => [each, []]));
  for (const user of graph.nodes.values())
    for (const { source } of user.inputs) users.get(source?.node ?? '')?.push(user.name);
  return reached(name, (each) => users.get(each) ?? []);
}

/** The input by which a node takes the land or the volume that it passes on. */
export function chainInput({ inputs, outlets: [{ kind = '' }] }: GraphNode): Input | undefined {
  if (!CHAINED.includes(kind)) return undefined;
  return inputs.find(
    ({ path, source, accepts }) => path.length === 1 && source && !source.port && accepts.includes(kind),
  );
}
