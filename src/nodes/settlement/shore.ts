// A cutting beside water moves the shore, by up to a cell. What the planner stood there is then left out.

import type { Placement } from '../../settlement/plan.js';
import { waterLevels } from '../../terrain/land-queries.js';
import { subdivide } from '../../values/flat.js';
import type { Land } from '../../values/land.js';
import { footprintOf, positionsOf } from './outlines.js';
import { isFounded } from './settlement.js';
import type { Scenery } from './things.js';

/** Metres between the places around a footprint at which water is felt for. */
const FEEL = 0.1;

/** `land` has the water, and the scenery the final ground. */
export function ashore(
  placements: readonly Placement[],
  land: Land,
  { models, ground }: Scenery,
): readonly Placement[] {
  if (placements.length === 0) return placements;
  const levels = waterLevels(land, positionsOf(placements.map(({ at }) => at)));
  return placements.filter((thing, row) => {
    if (levels[row] === -Infinity || isFounded(thing) || thing.slot === 'gate') return true;
    const outline = footprintOf(thing, models[thing.model]);
    if (outline.length < 3) return true;
    const rim = subdivide([...outline, outline[0]], FEEL);
    return waterLevels(land, positionsOf(rim)).every((level, at) => level <= ground.heightAt(...rim[at]));
  });
}
