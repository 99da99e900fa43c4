// What an input may be given.

import { assetNames } from '../document/assets.js';
import { downstreamOf, fits, type NodeGraph, textOf } from './node-graph.js';

export interface Offer {
  readonly value: string;
  readonly group: 'Nodes' | 'Other outputs' | 'Assets' | 'Built in';
}

/** The names that give one of some kinds, less any that would make a loop through `user`. */
export function offersFor(graph: NodeGraph, accepts: readonly string[], user?: string): Offer[] {
  const later = downstreamOf(graph, user);
  const outlets = [...graph.nodes.values()]
    .filter(({ name }) => !later.has(name))
    .flatMap((node) => node.outlets.filter((outlet) => fits(outlet, accepts)))
    .map((outlet): Offer => ({ value: textOf(outlet), group: outlet.port === undefined ? 'Nodes' : 'Other outputs' }));
  const assets = accepts.includes('asset') ? assetNames(graph.data) : [];
  const builtIn = [...graph.types.values()]
    .filter(({ builtIn, output }) => builtIn && accepts.includes(output[0]))
    .map(({ type }) => type)
    .filter((type) => !graph.nodes.has(type) && !assets.includes(type));
  return [
    ...outlets.toSorted((a, b) => a.group.localeCompare(b.group)),
    ...assets.map((value): Offer => ({ value, group: 'Assets' })),
    ...builtIn.sort().map((value): Offer => ({ value, group: 'Built in' })),
  ];
}
