// What the placing tools read of a document's nodes.

import { type Data, entryOf, recordOf } from '../../document/data.js';
import { outputOf } from '../../document/references.js';
import type { WorldData } from '../../document/store.js';
import { nodeIn } from '../../nodes/written.js';
import { useWorkspace } from '../../workspace/store.js';

export function nodeOf(data: WorldData, name: string | undefined): Data {
  return recordOf(name === undefined ? undefined : entryOf(data.nodes, name));
}

/** The document's own node behind a name such as `ground.slope` or an imported `town/inn`. */
export function ownerOf(data: WorldData, reference: unknown): string | undefined {
  const name = typeof reference === 'string' ? nodeIn(reference) : undefined;
  return name !== undefined && Object.hasOwn(data.nodes, name) ? name : undefined;
}

/** The output, and each node that it is built on, down to the one that makes the ground. */
export function chainOf(data: WorldData): string[] {
  const chain: string[] = [];
  for (let name = ownerOf(data, outputOf(data)); name !== undefined && !chain.includes(name); ) {
    chain.push(name);
    const { land, volume, mesh } = nodeOf(data, name);
    name = ownerOf(data, land ?? volume ?? mesh);
  }
  return chain;
}

/** Whether the output is only heights, which are built as terrain. */
export function isBareField(data: WorldData): boolean {
  const type = nodeOf(data, chainOf(data)[0]).type;
  return useWorkspace.getState().types.get(String(type))?.output.includes('field') ?? false;
}
