import type { LoadedFile } from '../graph/references.js';
import { resolveLocation } from '../values/location.js';
import { WorldloomError } from '../values/problem.js';
import type { RecipeFile, SettlementType } from '../values/recipe.js';
import { suggest } from '../values/suggest.js';
import type { ReadFile } from '../world/file-access.js';
import { isGamePath, packagePath } from '../world/game-paths.js';
import { decodeFile } from '../world/load-files.js';
import type { RegionSpec } from './request.js';

export interface FoundRecipe {
  name: string;
  /** Absent for a demo recipe, which is the built-in kit. */
  file?: LoadedFile<RecipeFile>;
  warnings: string[];
}

const DEMO_FOLDER = '/SeeleScatterRegions/Recipes/';
const DEMOS = new Map<string, SettlementType>([
  ['DA_Village_Demo', 'village'],
  ['DA_Farm_Demo', 'farm'],
  ['DA_Cemetery_Demo', 'cemetery'],
]);

function checkType(found: SettlementType, { type, recipe }: RegionSpec): void {
  if (found !== type)
    throw new WorldloomError('WRONG_INPUT', `${recipe} is a recipe for a ${found}, but region_type is ${type}.`);
}

/** The recipe that a request names. A plain path is relative to `base`, the request's own file. */
export async function findRecipe(
  spec: RegionSpec,
  options: { base: string | undefined; content: string | undefined; read: ReadFile },
): Promise<FoundRecipe> {
  const { base, content, read } = options;
  const path = spec.recipe.trim();
  const inPlugin = packagePath(path).startsWith(DEMO_FOLDER);
  const name = inPlugin ? packagePath(path).slice(DEMO_FOLDER.length) : path;
  const demo = DEMOS.get(name);
  if (demo) {
    checkType(demo, spec);
    return { name, warnings: [] };
  }
  if (inPlugin)
    throw new WorldloomError('UNKNOWN_NAME', `${path} is no demo recipe. ${suggest(name, [...DEMOS.keys()])}`);

  const location = isGamePath(path) ? path : resolveLocation(base, path);
  const { hash, data, warnings } = await decodeFile({ location, format: 'recipe', settings: {}, content }, read);
  const recipe = data as RecipeFile;
  checkType(recipe.type, spec);
  return {
    name: recipe.name,
    file: { path, hash, data: recipe },
    warnings: warnings.map(({ message }) => `${path}: ${message}`),
  };
}
