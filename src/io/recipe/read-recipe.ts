import { refuseLaterVersion } from '../../graph/check-version.js';
import type { Path } from '../../graph/references.js';
import { errorAt, type Locator } from '../../graph/source.js';
import { validate } from '../../graph/validate.js';
import type { Problem } from '../../values/problem.js';
import type { BuildingSlot, DensitySlot, DensitySlotId, Entry, RecipeFile } from '../../values/recipe.js';
import { isRecord } from '../../values/records.js';
import { parseDocumentFile } from '../document-file.js';
import { isKitMesh, kitMesh } from './kit-mesh.js';
import { isBlank, type LoadMesh, ModelList, stemOf } from './model-list.js';
import { DENSITY_SLOTS, recipeSchema, type WrittenRecipe } from './schema.js';
import { buildingIds, slotIds } from './slots.js';

async function readBuildings(written: WrittenRecipe, list: ModelList, locate: Locator): Promise<BuildingSlot[]> {
  const ids = buildingIds(written.building_slots, locate);
  const slots: BuildingSlot[] = [];
  for (const [index, slot] of written.building_slots.entries()) {
    if (!slot.enabled) continue;
    const at = (key: string): Path => ['building_slots', index, key];
    const { weight, min_count: minCount, max_count: maxCount, garden_fence: fences } = slot;
    if (!slot.main_building)
      throw errorAt(locate, at('main_building'), 'MISSING_VALUE', 'missing. Name a model, or set enabled to false.');
    if (maxCount !== undefined && maxCount < minCount)
      throw errorAt(locate, at('max_count'), 'INVALID_VALUE', `found ${maxCount}, but min_count is ${minCount}.`);
    if (fences && written.region_type !== 'village') {
      const message = `only a village has gardens, and the region_type is ${written.region_type}.`;
      throw errorAt(locate, at('garden_fence'), 'UNKNOWN_KEY', message);
    }
    slots.push({
      id: ids[index],
      weight,
      buildings: await list.entries(slot.main_building, at('main_building')),
      localProps: await list.entries(slot.local_props, at('local_props')),
      ...(fences && { gardenFences: await list.entries(fences, at('garden_fence')) }),
      minCount,
      ...(maxCount !== undefined && { maxCount }),
    });
  }
  return slots;
}

/** The slots that hold one entry. */
async function readSingles(
  written: WrittenRecipe,
  list: ModelList,
  locate: Locator,
): Promise<Partial<Record<'fence' | 'gate' | 'road' | 'centerpiece', Entry>>> {
  const { region_type: type, boundary_slots: boundary, road_slot: road, centerpiece } = written;
  const singles: Record<string, Entry> = {};
  const pathOf = (index: number): Path => ['boundary_slots', index];
  for (const [index, id] of slotIds(boundary, ['fence', 'gate'], { type, locate, pathOf }).entries()) {
    const { enabled, mesh } = boundary[index];
    if (enabled && mesh && !isBlank(mesh)) singles[id] = await list.entry(mesh, [...pathOf(index), 'mesh']);
  }
  slotIds([road], ['road'], { type, locate, pathOf: () => ['road_slot'] });
  if (road.enabled && road.mesh && !isBlank(road.mesh))
    singles.road = await list.entry(road.mesh, ['road_slot', 'mesh']);
  if (centerpiece && type !== 'village')
    throw errorAt(locate, ['centerpiece'], 'UNKNOWN_KEY', `only a village has one, and the region_type is ${type}.`);
  if (centerpiece) singles.centerpiece = await list.entry(centerpiece, ['centerpiece']);
  return singles;
}

async function readDensities(
  written: WrittenRecipe,
  list: ModelList,
  locate: Locator,
): Promise<RecipeFile['densities']> {
  const { region_type: type, density_slots: slots } = written;
  const defaults = DENSITY_SLOTS[type];
  const pathOf = (index: number): Path => ['density_slots', index];
  const densities: Partial<Record<DensitySlotId, DensitySlot>> = {};
  for (const [index, id] of slotIds(slots, Object.keys(defaults) as DensitySlotId[], {
    type,
    locate,
    pathOf,
  }).entries()) {
    const { enabled, density = defaults[id] as number, meshes } = slots[index];
    if (enabled) densities[id] = { density, entries: await list.entries(meshes, [...pathOf(index), 'meshes']) };
  }
  return densities;
}

/** Reads a recipe in JSON or YAML, with the models of its enabled slots. Errors name `file`, and the line and path. */
export async function readRecipe(
  bytes: Uint8Array,
  options: { file: string; loadMesh: LoadMesh; given?: readonly string[] },
): Promise<{ recipe: RecipeFile; warnings: Problem[] }> {
  const { file, loadMesh, given = [] } = options;
  const { data, locate } = parseDocumentFile(bytes, file, 'a recipe');
  if (isRecord(data) && 'nodes' in data)
    throw errorAt(locate, ['nodes'], 'INVALID_FILE', 'this is a world document, not a recipe.');
  refuseLaterVersion({ data, locate }, 'recipes');
  const written = validate(recipeSchema, data, { path: [], locate, isNodeName: () => false });
  const list = new ModelList(
    (name) => (isKitMesh(name) ? kitMesh(name, written.region_type, written.kit_seed) : loadMesh(name)),
    locate,
    given,
  );
  const recipe: RecipeFile = {
    name: written.name ?? stemOf(file),
    type: written.region_type,
    buildings: await readBuildings(written, list, locate),
    ...(await readSingles(written, list, locate)),
    densities: await readDensities(written, list, locate),
    models: list.models,
    meshNames: list.names,
  };
  return { recipe, warnings: list.warnings };
}
