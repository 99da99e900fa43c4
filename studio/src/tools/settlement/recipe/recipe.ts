// A settlement's recipe, and the changes that edit it. The first change to the built-in kit writes it to a file.

import { kitRecipeData } from 'worldloom/kit';
import { matchSlot } from 'worldloom/values';
import { type Data, type Path, recordOf } from '../../../document/data.js';
import type { Change, WorldData } from '../../../document/store.js';
import { nodeOf } from '../../placing/chain.js';
import type { SettlementType } from '../ground-plan.js';
import type { Slot } from './slots.js';

export interface Recipe {
  readonly name: string;
  readonly node: Data;
  readonly type: SettlementType;
  /** The one that its node names, or the one that it will be given. */
  readonly file: string;
  readonly data: Data;
  readonly isKit: boolean;
}

/** The kit as the node has it now. `built` is the node with values in place of parameters and draws. */
export function kitOf(data: WorldData, name: string, file: string, worldSeed: string, built?: Data): Recipe {
  const node = nodeOf(data, name);
  const type = node.type as SettlementType;
  const kitSeed = (built ?? node).kitSeed as string | number | undefined;
  return { name, node, type, file, data: kitRecipeData(type, { worldSeed, kitSeed }), isKit: true };
}

/** Makes the file, such that the settlement stays just as it is. */
function fileChanges({ name, node, type, file, data }: Recipe): Change[] {
  const content = `# The models that a ${type} is made of. Those named kit: are built in.\nregion_type: ${type}\n`;
  return [
    { op: 'write', file, content },
    ...Object.entries(data).map(([key, value]): Change => ({ op: 'set', file, path: [key], value })),
    { op: 'set', path: ['nodes', name, 'recipe'], value: file },
    { op: 'delete', path: ['nodes', name, 'kitSeed'] },
    ...Object.keys(recordOf(node.models)).map(
      (model): Change => ({ op: 'rename', path: ['nodes', name, 'models', model], to: `kit:${model}` }),
    ),
  ];
}

/** Sets a value of the recipe. Undefined takes it away. */
export function recipeChanges(recipe: Recipe, path: Path, value: unknown): Change[] {
  return [...(recipe.isKit ? fileChanges(recipe) : []), { op: 'set', file: recipe.file, path, value }];
}

/** Sets values of a slot, which is written first if the recipe lacks it. */
export function slotChanges(recipe: Recipe, slot: Slot, values: Data): Change[] {
  return recipeChanges(recipe, slot.path, { ...slot.entries, ...values });
}

/** Where the node has a count or a density of its own for a slot, which holds in place of the recipe's. */
export function overrideOf({ name, node }: Recipe, { kind, id }: Slot): { path: Path; value: unknown } | undefined {
  const parameter = kind === 'building' ? 'counts' : 'densities';
  const [key, value] = Object.entries(recordOf(node[parameter])).find(([each]) => matchSlot(each, [id])) ?? [];
  return key === undefined ? undefined : { path: ['nodes', name, parameter, key], value };
}

/** A node may not name a slot that is gone or switched off. */
export function withoutOverride(recipe: Recipe, slot: Slot): Change[] {
  const { path } = overrideOf(recipe, slot) ?? {};
  if (!path) return [];
  const isOnly = Object.keys(recordOf(recipe.node[path[2]])).length === 1;
  return [{ op: 'delete', path: isOnly ? path.slice(0, -1) : path }];
}

export function renameChanges(recipe: Recipe, slot: Slot, id: string): Change[] {
  const { path } = overrideOf(recipe, slot) ?? {};
  return [
    ...slotChanges(recipe, slot, { building_id: id }),
    ...(path ? [{ op: 'rename', path, to: id } as const] : []),
  ];
}

/** Leaves the file as it is. */
export function backToKitChanges({ name }: Recipe): Change[] {
  return ['recipe', 'models', 'counts'].map((key) => ({ op: 'delete', path: ['nodes', name, key] }));
}

/** A file of the world, as a recipe in a folder of its own must name it. */
export function relativeTo(recipeFile: string, path: string): string {
  const [from, to] = [recipeFile.replace(/^\.\//, '').split('/').slice(0, -1), path.split('/')];
  const shared = [...from, undefined].findIndex((folder, at) => folder !== to[at]);
  return [...from.slice(shared).map(() => '..'), ...to.slice(shared)].join('/');
}
