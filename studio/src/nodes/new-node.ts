// The changes that add a node, wired as well as can be told.

import type { NodeDefinition, Vec2 } from 'worldloom';
import { childOf, schemaOf } from 'worldloom/editing';
import { type Data, entryOf, listOf } from '../document/data.js';
import { freeName } from '../document/references.js';
import type { Change, WorldData } from '../document/store.js';
import { startValue } from '../inspector/form/start-value.js';
import { CHAINED, downstreamOf, fits, kindOf, type NodeGraph, type Outlet, outletNamed, textOf } from './node-graph.js';
import { type Socket, socketsOf } from './sockets.js';
import { NAMED_PROVIDERS, PROVIDERS, siteOf, starterOf } from './starters.js';
import { handOverChanges, keepOutput } from './wiring.js';

export interface Placing {
  /** Feeds the new node, if it has an input for that. */
  from?: Outlet;
  /** The user chose `from` for this, and did not merely have it selected. */
  isStrict?: boolean;
  /** The new node takes over what `from` feeds. Default: if it works on a land or a volume. */
  inserts?: boolean;
  /** The node that will take it, which it then cannot be made from. */
  before?: string;
  /** Where it goes, if it has a place. */
  near?: Vec2;
  /** Parameters that it starts with. */
  given?: Data;
}

/** The input that a type would most naturally take an outlet by: a needed one, or else the first. */
export function socketFor(definition: NodeDefinition, from: Pick<Outlet, 'kind'>): Socket | undefined {
  const schema = schemaOf(definition);
  const fitting = socketsOf({}, schema, {}).filter(({ accepts }) => fits(from, accepts));
  return fitting.find(({ path }) => schema.required?.includes(String(path[0]))) ?? fitting[0];
}

/** Whether a node of this type can be put between an outlet and all that it feeds. */
export function passesOn(definition: NodeDefinition, { kind }: Outlet): boolean {
  return definition.output.some((each) => each === kind) && socketFor(definition, { kind }) !== undefined;
}

class Builder {
  readonly added: Record<string, Data> = {};

  /** What comes after the node, and so cannot be among its inputs. */
  private readonly later: ReadonlySet<string>;

  constructor(
    private readonly graph: NodeGraph,
    private readonly after: Outlet | undefined,
    private readonly placing: Placing,
  ) {
    this.later = new Set([...[...downstreamOf(graph, after?.node)].slice(1), ...downstreamOf(graph, placing.before)]);
  }

  /** Returns its name. Any nodes that it needs come before it. */
  add(definition: NodeDefinition, from: Outlet | undefined, given: Data = {}): string {
    const { type, oneOf } = definition;
    const schema = schemaOf(definition);
    const node: Record<string, unknown> = { type };
    const socket = from && socketFor(definition, from);
    if (from && socket) node[socket.path[0]] = socket.appends ? [textOf(from)] : textOf(from);
    const hasRival = (key: string): boolean => oneOf.includes(key) && oneOf.some((other) => other in node);
    for (const [key, value] of Object.entries({
      ...given,
      ...starterOf(type, siteOf(this.graph.data, this.placing.near)),
      ...given,
    }))
      if (!(key in node) && !hasRival(key)) node[key] = value;
    const needed = [...(schema.required ?? []), ...(oneOf.some((key) => key in node) ? [] : oneOf.slice(0, 1))];
    const sockets = socketsOf({}, schema, {});
    for (const key of needed) {
      const [input, property] = [sockets.find(({ path }) => path[0] === key), childOf(schema, key) ?? {}];
      if (input?.appends) {
        const items = [...listOf(node[key])];
        while (items.length < (property.minItems ?? 1)) items.push(input.takesNumber ? 1 : this.provide(input, items));
        node[key] = items;
      } else if (!(key in node)) node[key] = input ? this.provide(input, []) : startValue(property);
    }
    const nodes = { ...(this.graph.data.nodes as Data), ...this.added };
    // Under a built-in asset's own name it would take that one's place everywhere.
    const name = freeName({ ...this.graph.data, nodes } as WorldData, definition.builtIn ? `my-${type}` : type);
    this.added[name] = Object.fromEntries(Object.entries(node).filter(([, value]) => value !== undefined));
    return name;
  }

  /** The latest node that fits an input, or else a new one. */
  private provide({ path, accepts, takesNumber }: Socket, taken: readonly unknown[]): string {
    const isDistance = path[0] === 'field';
    const only = isDistance ? 'sdf-sphere' : entryOf(NAMED_PROVIDERS, String(path[0]));
    if (path[0] === 'assets') return 'oak';
    const found = [...this.graph.nodes.values()].findLast(
      ({ name, type, outlets: [{ kind = '' }] }) =>
        !taken.includes(name) && !this.later.has(name) && (only ? type === only : accepts.includes(kind)),
    );
    // A field that is there already is seldom the one meant.
    if (found && (!takesNumber || only)) return found.name;
    const type = String(only ?? (taken.length > 0 && accepts[0] === 'asset' ? 'sphere' : PROVIDERS[accepts[0]]));
    return this.add(this.graph.types.get(type) as NodeDefinition, this.after?.kind === 'land' ? this.after : undefined);
  }
}

/** A land is worked on at the end of its chain, unless another place in it is given. */
function chainEnd(graph: NodeGraph, definition: NodeDefinition): Outlet | undefined {
  const output = outletNamed(graph, graph.output);
  const socket = output && CHAINED.includes(output.kind ?? '') ? socketFor(definition, output) : undefined;
  const only = entryOf(NAMED_PROVIDERS, String(socket?.path[0]));
  const hasRoot = only === undefined || [...graph.nodes.values()].some(({ type }) => type === only);
  return socket && hasRoot ? output : undefined;
}

export function addChanges(
  graph: NodeGraph,
  definition: NodeDefinition,
  placing: Placing = {},
): { name: string; changes: Change[] } {
  const end = placing.before === undefined ? chainEnd(graph, definition) : undefined;
  // A scatter could take a selected field as its density, but its place is in the chain.
  const isMeant =
    placing.from && socketFor(definition, placing.from) && (!end || placing.isStrict || placing.from.kind === end.kind);
  const from = isMeant ? placing.from : end;
  const builder = new Builder(graph, from, placing);
  const name = builder.add(definition, from, placing.given);
  const isAlike = from !== undefined && kindOf(definition, builder.added[name]) === from.kind;
  const inserts = isAlike && (placing.inserts ?? CHAINED.includes(from.kind ?? ''));
  const added = Object.entries(builder.added).map(
    ([each, value], at, all): Change => ({
      op: 'set',
      path: ['nodes', each],
      value,
      after: all[at - 1]?.[0] ?? from?.node,
      before: placing.before,
    }),
  );
  return { name, changes: [...added, ...(inserts ? handOverChanges(graph, from, name) : keepOutput(graph))] };
}
