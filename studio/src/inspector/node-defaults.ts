import type { World } from 'worldloom';
import type { Data } from '../document/data.js';
import type { GraphNode } from '../nodes/node-graph.js';

/** The defaults that depend on a node's other parameters. `world` knows what its parameters and draws come to. */
export function defaultsOf({ name, type, data, definition }: GraphNode, world: World | undefined): Data {
  const built = world?.node(name);
  const params = built?.type === type ? built : definition?.schema().safeParse(data).data;
  return params && definition ? definition.defaults(params) : {};
}
