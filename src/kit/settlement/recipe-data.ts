import type { Seed } from '../../math/hash.js';
import { checkKeys } from '../../values/check-keys.js';
import { FORMAT_VERSION } from '../../values/format-version.js';
import type { Entry, SettlementType } from '../../values/recipe.js';
import { editionOf, kitSlots } from './recipes.js';

/** Options of `kitRecipeData`. */
export interface KitRecipeDataOptions {
  /** The seed of the world whose kit is wanted. Default 0. */
  worldSeed?: Seed;
  /** A settlement's `kitSeed`, which then decides alone. */
  kitSeed?: Seed;
}

/**
 * The built-in kit as a recipe file has it. It draws no model. Saved, it builds the same settlement as no recipe does.
 *
 * @example
 * await writeFile('village.recipe.json', JSON.stringify(kitRecipeData('village', { worldSeed: world.seed })));
 */
export function kitRecipeData(type: SettlementType, options: KitRecipeDataOptions = {}): Record<string, unknown> {
  checkKeys(options, 'worldSeed kitSeed');
  const { worldSeed = 0, kitSeed = Number(editionOf(String(worldSeed))) } = options;
  const { models, buildings, fence, gate, centerpiece, densities } = kitSlots(type, String(kitSeed));
  const entry = ({ model, weight, scaleMin: [low], scaleMax: [high] }: Entry): unknown => {
    const mesh = `kit:${models[model].name}`;
    const rest = {
      ...(weight !== 1 && { weight }),
      ...(low !== high && { scale_min: low, scale_max: high, uniform_scale: true }),
    };
    return Object.keys(rest).length > 0 ? { mesh, ...rest } : mesh;
  };
  return {
    version: FORMAT_VERSION,
    region_type: type,
    kit_seed: kitSeed,
    building_slots: buildings.map((slot) => ({
      building_id: slot.id,
      ...(slot.weight !== 1 && { weight: slot.weight }),
      ...(slot.minCount > 0 && { min_count: slot.minCount }),
      ...(slot.maxCount !== undefined && { max_count: slot.maxCount }),
      main_building: slot.buildings.map(entry),
      local_props: slot.localProps.map(entry),
      ...(slot.gardenFences && { garden_fence: slot.gardenFences.map(entry) }),
    })),
    boundary_slots: Object.entries({ fence, gate }).flatMap(([id, mesh]) =>
      mesh ? { slot_id: id, mesh: entry(mesh) } : [],
    ),
    ...(centerpiece && { centerpiece: entry(centerpiece) }),
    density_slots: Object.entries(densities).map(([id, { density, entries }]) => ({
      slot_id: id,
      density,
      meshes: entries.map(entry),
    })),
  };
}
