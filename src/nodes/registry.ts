import type { NodeDefinition } from '../graph/define-node.js';
import type { Registry } from '../graph/plan.js';
import { messageOf, WorldloomError } from '../values/problem.js';
import * as builtIn from './index.js';

function isDefinition(value: unknown): value is NodeDefinition {
  return typeof value === 'function' && 'type' in value && 'schema' in value && 'evaluate' in value;
}

/** The built-in node types and any others, by type. */
export function createRegistry(extra: readonly NodeDefinition[] = []): Registry {
  const registry = new Map<string, NodeDefinition>();
  for (const definition of [...Object.values(builtIn), ...extra]) {
    if ((registry.get(definition.type) ?? definition) !== definition) {
      throw new WorldloomError('INVALID_VALUE', `Two node types are called "${definition.type}". Rename yours.`);
    }
    registry.set(definition.type, definition);
  }
  return registry;
}

/** Every node type that the modules at these URLs export. */
export async function importPlugins(urls: readonly string[]): Promise<NodeDefinition[]> {
  const definitions: NodeDefinition[] = [];
  for (const url of urls) {
    const module = await import(/* @vite-ignore */ /* webpackIgnore: true */ url).catch((cause: unknown) => {
      throw new WorldloomError(
        'INVALID_FILE',
        `The plugin ${url} cannot be loaded: ${messageOf(cause)}`,
        { file: url },
        { cause },
      );
    });
    const found = Object.values(module).flat().filter(isDefinition);
    if (found.length === 0)
      throw new WorldloomError('INVALID_FILE', `The plugin ${url} exports nothing made by defineNode.`, { file: url });
    definitions.push(...found);
  }
  return definitions;
}
