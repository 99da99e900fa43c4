// The slots that a type of settlement has, and where each stands in a recipe.

import { kitRecipeData } from 'worldloom/kit';
import { matchSlot } from 'worldloom/values';
import { type Data, listOf, type Path, recordOf } from '../../../document/data.js';
import type { SettlementType } from '../ground-plan.js';

export const GROUPS = { building: 'Buildings', single: 'Edges and ways', density: 'Spread about' };

export interface Slot {
  readonly kind: keyof typeof GROUPS;
  readonly id: string;
  /** Where it is written, or will be. Empty for the centerpiece, which is an entry of the recipe itself. */
  readonly path: Path;
  /** What is written there, or else what it starts as. */
  readonly entries: Data;
  /** For a density slot: its density where none is written. */
  readonly usual?: number;
}

export const HELP: Readonly<Record<string, string>> = {
  fence: 'Runs along the boundary.',
  gate: 'Stands wherever a lane crosses the boundary.',
  road: 'Tiles for the lanes. With none, they get a generated surface.',
  centerpiece: 'Stands on the green or the square.',
  square_props: 'Round the rim of the square and the greens.',
  side_road_props: 'Along the lanes.',
  scatter_props: 'On whatever ground is left.',
  dirt: 'Tiles under the crops. With none, the fields are still coloured as tilled earth.',
  crops: 'In rows, on the fields.',
  scarecrow: 'Among the crops.',
  tombs: 'In rows, between the paths.',
  panteon: 'Memorials, with clear space around them.',
};

function named(recipe: Data, list: string, kind: Slot['kind'], id: string): Slot {
  const written = listOf(recipe[list]).map(recordOf);
  const index = written.findIndex((slot) => matchSlot(String(slot.slot_id), [id]));
  const path = [list, index < 0 ? written.length : index];
  return { kind, id, path, entries: written[index] ?? { slot_id: id } };
}

/** Every slot of the type, whether or not the recipe has it, after the recipe's own buildings. */
export function slotsOf(type: SettlementType, recipe: Data): Slot[] {
  const buildings = listOf(recipe.building_slots).map((written, index): Slot => {
    const entries = recordOf(written);
    const id = String(entries.building_id ?? '').trim() || `Building${index + 1}`;
    return { kind: 'building', id, path: ['building_slots', index], entries };
  });
  const road: Slot = { kind: 'single', id: 'road', path: ['road_slot'], entries: recordOf(recipe.road_slot) };
  const centerpiece: Slot = { kind: 'single', id: 'centerpiece', path: [], entries: recipe };
  const densities = listOf(kitRecipeData(type).density_slots)
    .map(recordOf)
    .map((slot) => ({
      ...named(recipe, 'density_slots', 'density', String(slot.slot_id)),
      usual: Number(slot.density),
    }));
  const boundary = ['fence', 'gate'].map((id) => named(recipe, 'boundary_slots', 'single', id));
  return [...buildings, ...boundary, road, ...(type === 'village' ? [centerpiece] : []), ...densities];
}

/** The key that holds its models. */
export function modelKeyOf({ kind, id }: Slot): string {
  return kind === 'building' ? 'main_building' : kind === 'density' ? 'meshes' : id === 'centerpiece' ? id : 'mesh';
}

/** The `kit:` models of a recipe, in order of name. */
export function kitModelsOf(recipe: unknown): string[] {
  const namesIn = (value: unknown): string[] =>
    typeof value === 'string' ? [value] : Object.values(value ?? {}).flatMap(namesIn);
  return [...new Set(namesIn(recipe).filter((name) => name.startsWith('kit:')))].sort();
}

/** A name for a building slot that none of these has. */
export function freeSlotId(slots: readonly Slot[]): string {
  const ids = slots.map(({ id }) => id);
  for (let number = 1; ; number++) if (!matchSlot(`building${number}`, ids)) return `building${number}`;
}
