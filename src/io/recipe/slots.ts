// Matches the slots of a recipe to those that its type has, and refuses what is unknown or given twice.

import type { Path } from '../../graph/references.js';
import { errorAt, type Locator } from '../../graph/source.js';
import { quote } from '../../values/quote.js';
import type { SettlementType } from '../../values/recipe.js';
import { matchSlot } from '../../values/slot-names.js';
import { suggest } from '../../values/suggest.js';
import { DENSITY_SLOTS, type WrittenRecipe } from './schema.js';

/** Names under which other things than buildings are counted. */
const TAKEN = ['road', 'fence', 'gate', 'centerpiece', 'ScatterRegion_props'].concat(
  Object.values(DENSITY_SLOTS).flatMap(Object.keys),
);

/** Where a slot that is not allowed here does belong. */
function homeOf(written: string, type: SettlementType): string {
  if (matchSlot(written, ['fence', 'gate'])) return 'It belongs in boundary_slots. ';
  if (matchSlot(written, ['road'])) return 'It belongs in road_slot. ';
  const [home] = Object.entries(DENSITY_SLOTS).find(([, slots]) => matchSlot(written, Object.keys(slots))) ?? [];
  if (!home) return '';
  return home === type ? 'It belongs in density_slots. ' : `It is a ${home}'s, and the region_type is ${type}. `;
}

/** The id that each slot stands for. `pathOf` gives where a slot was written. */
export function slotIds<Id extends string>(
  slots: readonly { slot_id: string }[],
  allowed: readonly Id[],
  where: { type: SettlementType; locate: Locator; pathOf: (index: number) => Path },
): Id[] {
  const ids: Id[] = [];
  for (const [index, { slot_id: written }] of slots.entries()) {
    const path = [...where.pathOf(index), 'slot_id'];
    const id = matchSlot(written, allowed);
    if (!id) {
      const message = `unknown slot ${quote(written)}. ${homeOf(written, where.type)}${suggest(written, allowed)}`;
      throw errorAt(where.locate, path, 'UNKNOWN_NAME', message);
    }
    if (ids.includes(id)) throw errorAt(where.locate, path, 'INVALID_VALUE', `the slot "${id}" is given twice.`);
    ids.push(id);
  }
  return ids;
}

/** The id of each building slot. Things are named and counted by it, so that no two may meet. */
export function buildingIds(slots: WrittenRecipe['building_slots'], locate: Locator): string[] {
  const taken = new Set(TAKEN);
  return slots.map(({ building_id: written, enabled }, index) => {
    const id = written?.trim().normalize() || `Building${index + 1}`;
    for (const name of enabled ? [id, `${id}_local_props`] : []) {
      if (taken.has(name)) {
        const message = `${quote(name)} already names another slot. Give this building an id of its own.`;
        throw errorAt(locate, ['building_slots', index, 'building_id'], 'INVALID_VALUE', message);
      }
      taken.add(name);
    }
    return id;
  });
}
