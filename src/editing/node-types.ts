import type { NodeDefinition } from '../graph/define-node.js';
import { createRegistry, importPlugins } from '../nodes/registry.js';
import { checkKeys } from '../values/check-keys.js';
import { pluginUrl } from '../world/load-world.js';

/**
 * The built-in node types and those of any plugins, by type.
 *
 * @example
 * const types = await loadNodeTypes({ plugins: ['terraces.mjs'] });
 */
export async function loadNodeTypes(
  options: { plugins?: readonly (string | URL)[] } = {},
): Promise<ReadonlyMap<string, NodeDefinition>> {
  checkKeys(options, 'plugins');
  return createRegistry(await importPlugins((options.plugins ?? []).map(pluginUrl)));
}
