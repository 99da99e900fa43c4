import { stemOf } from '../io/recipe/model-list.js';
import { readRecipe } from '../io/recipe/read-recipe.js';
import { contentHash } from '../math/content-hash.js';
import { makeAsset } from '../mesh/make-asset.js';
import type { Asset } from '../values/asset.js';
import { resolveLocation } from '../values/location.js';
import type { Model } from '../values/mesh.js';
import { type Problem, WorldloomError } from '../values/problem.js';
import type { RecipeFile } from '../values/recipe.js';
import { extensionOf } from '../values/text.js';
import type { ReadFile } from './file-access.js';
import { findGameFile, isGamePath } from './game-paths.js';
import type { Decoded } from './load-files.js';

export interface RecipeAccess {
  read: ReadFile;
  readModel(location: string, read: ReadFile): Promise<Decoded<Model>>;
  /** The folder that `/Game/` stands for. */
  content: string | undefined;
  /** The names of models that its node brings. */
  given?: readonly string[];
}

const RECIPE_FILES = {
  extensions: ['.json', '.yaml', '.yml', '.recipe.json', '.recipe.yaml'],
  advice: 'A .uasset file cannot be read: write the recipe as JSON or YAML.',
};
const MODEL_FILES = {
  extensions: ['.glb', '.gltf', '.vox'],
  advice: 'A .uasset file cannot be read: export the mesh as glTF, or give its bounds.',
};

/** Reads the recipe at a location or a `/Game/` path, and the models that it names, each once. */
export async function loadRecipe(source: string, access: RecipeAccess): Promise<Decoded<RecipeFile>> {
  const { read, readModel, content, given } = access;
  const find = async (
    written: string,
    base: string | undefined,
    kind: typeof MODEL_FILES,
  ): Promise<{ location: string; bytes?: Uint8Array }> => {
    if (extensionOf(written) === '.uasset') throw new WorldloomError('UNSUPPORTED', `${written}: ${kind.advice}`);
    if (isGamePath(written)) return findGameFile(written, { ...kind, content, read });
    return { location: resolveLocation(base, written) };
  };

  const { location: file, bytes = await read(file) } = await find(source, undefined, RECIPE_FILES);
  const assets = new Map<string, Asset>();
  const modelWarnings: Problem[] = [];
  const loadMesh = async (name: string): Promise<Asset> => {
    const { location, bytes: found } = await find(name, file, MODEL_FILES);
    if (!assets.has(location)) {
      const { data, warnings } = await readModel(location, async (at) => (at === location && found) || read(at));
      modelWarnings.push(...warnings.map((warning) => ({ ...warning, message: `${name}: ${warning.message}` })));
      assets.set(location, makeAsset(data, { name: stemOf(location) }));
    }
    return assets.get(location) as Asset;
  };

  const { recipe, warnings } = await readRecipe(bytes, { file, loadMesh, given });
  const hash = contentHash({ ...recipe, models: recipe.models.map((model) => model.hash) });
  return { hash, data: recipe, warnings: [...warnings, ...modelWarnings] };
}
