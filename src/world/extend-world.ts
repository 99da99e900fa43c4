import { copyData } from '../graph/copy-data.js';
import { Evaluation, loadNodes } from '../graph/evaluate.js';
import { planDocument } from '../graph/plan.js';
import { formatPath, type LoadedFile } from '../graph/references.js';
import type { Locator } from '../graph/source.js';
import { World } from './world.js';

export interface Extension {
  /** Underscores are added if the world has a node of this name. */
  name: string;
  /** As a document would write it, but with no `land` and no other input. */
  node: Record<string, unknown>;
  /** The files that it names, by parameter. */
  files: Record<string, LoadedFile<unknown>>;
}

/** A world whose output is one more node, which takes the old output as its land. No file is read again. */
export async function extendWorld(world: World, extension: Extension): Promise<World> {
  const { plan, options } = world.evaluation;
  let { name } = extension;
  while (plan.nodes.some((node) => node.name === name)) name += '_';

  // It is checked on a stand-in, and then linked to the real land.
  const nodes = { 'stand-in': { type: 'terrain' }, [name]: { ...extension.node, land: 'stand-in' } };
  const alone = planDocument(copyData({ version: 1, nodes }), options.registry);
  const [, added] = alone.nodes;
  const land = { ...(added.params.land as object), ...plan.output };
  const whole = {
    ...plan,
    nodes: [...plan.nodes, { ...added, params: { ...added.params, land } }],
    output: alone.output,
  };

  const named = Object.entries(extension.files).map(([key, file]) => [formatPath(['nodes', name, key]), file]);
  const files = { ...options.files, ...Object.fromEntries(named) };
  const locate: Locator = (path) => (path[1] === name ? {} : options.locate(path));
  await loadNodes(alone, options.registry, locate);
  const evaluation = new Evaluation(whole, { ...options, files, locate }).edited(world.edits);
  const own = evaluation.warnings.filter((warning) => warning.node === name);
  return new World(evaluation, world.plugins, [...world.warnings, ...own]);
}
