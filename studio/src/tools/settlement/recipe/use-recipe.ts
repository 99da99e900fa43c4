import { useEffect, useMemo, useState } from 'react';
import { kitRecipeData } from 'worldloom/kit';
import { attempt } from '../../../app/notices.js';
import { assetNames } from '../../../document/assets.js';
import { recordOf } from '../../../document/data.js';
import { freeFileName, listFiles, openFile } from '../../../document/session.js';
import { fileOf, useDocument } from '../../../document/store.js';
import { useLive } from '../../../live/store.js';
import type { Option } from '../../../ui/index.js';
import { nodeOf } from '../../placing/chain.js';
import type { SettlementType } from '../ground-plan.js';
import { kitOf, type Recipe, relativeTo } from './recipe.js';
import { kitModelsOf } from './slots.js';

/** A settlement's recipe; or why it cannot be edited; or nothing while it is being read. */
export function useRecipe(name: string): Recipe | string | undefined {
  const data = useDocument((state) => state.data);
  const world = useLive((live) => live.world);
  const node = nodeOf(data, name);
  const named = node.recipe ? String(world?.node(name)?.recipe ?? node.recipe) : undefined;
  const written = typeof node.recipe === 'string' && !node.recipe.startsWith('$') ? node.recipe : named;
  const content = useDocument(() => (written === undefined ? undefined : fileOf(written)));
  const [found, setFound] = useState<{ written?: string; free?: string }>();
  const isOpen = content !== undefined;
  useEffect(() => {
    if (isOpen) return;
    void attempt(async () => {
      if (written !== undefined) await openFile(written).finally(() => setFound({ written }));
      else setFound({ free: await freeFileName(`${name}.recipe.yaml`) });
    });
  }, [name, written, isOpen]);

  if (written === undefined) {
    const file = found?.free;
    return file === undefined || !world ? undefined : kitOf(data, name, file, world.seed, world.node(name));
  }
  if (!content) return found?.written === written ? `There is no file named ${written}.` : undefined;
  if (content.error) return `${written} cannot be read: ${content.error.message}`;
  return { name, node, type: node.type as SettlementType, file: written, data: recordOf(content.data), isKit: false };
}

/** What an entry may name: the kit's models, the world's assets, and the model files in its folder. */
export function useModels({ type, file, data }: Recipe): Option<string>[] {
  const assets = useDocument((state) => state.data.assets);
  const [files, setFiles] = useState<readonly string[]>([]);
  // biome-ignore lint/correctness/useExhaustiveDependencies: a model that is dropped in is stored, and then named among the assets.
  useEffect(() => void attempt(async () => setFiles(await listFiles())), [assets]);
  const kitSeed = data.kit_seed as string | number | undefined;
  const kit = useMemo(() => kitModelsOf(kitRecipeData(type, { kitSeed: String(kitSeed ?? 0) })), [type, kitSeed]);
  return [
    ...assetNames({ assets }).map((name) => ({ value: name, label: name, group: "The world's assets" })),
    ...files
      .filter((path) => /\.(glb|gltf|vox)$/i.test(path))
      .map((path) => ({ value: relativeTo(file, path), label: path, group: 'Files' })),
    ...kit.map((value) => ({ value, label: value.slice('kit:'.length), group: 'The built-in kit' })),
  ];
}
