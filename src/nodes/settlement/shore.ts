// A cutting beside water moves the shore, by up to a cell. What the planner stood there is then left out.

import { TUCK, triangleAt } from '../../rivers/waters.js';
import type { Placement } from '../../settlement/plan.js';
import { waterLevels } from '../../terrain/land-queries.js';
import type { Vec2 } from '../../values/box.js';
import { partWay, subdivide } from '../../values/flat.js';
import type { Ground, Land } from '../../values/land.js';
import { footprintOf, positionsOf } from './outlines.js';
import { isFounded } from './settlement.js';
import type { Scenery } from './things.js';

/** Metres between the places around a footprint at which water is felt for. */
const FEEL = 0.1;
/** The share of the way from a corner at which a place still has the corner's level, but lies in one triangle. */
const JUST_INSIDE = 1e-6;

/** Of the water as it is drawn: where a bank has been cut below it, its edge follows the bank down. */
function depthAt(place: Vec2, land: Land, ground: Ground): number {
  const { cellSize } = ground;
  const { column, row, far, east, south } = triangleAt(...place, cellSize);
  const cornerAt = (right: number, down: number): Vec2 => [(column + right) * cellSize[0], (row + down) * cellSize[1]];
  const corners = [cornerAt(far, far), cornerAt(1, 0), cornerAt(0, 1)];
  const own = waterLevels(land, positionsOf(corners));
  const reaching = waterLevels(land, positionsOf(corners.map((corner) => partWay(corner, place, JUST_INSIDE))));
  return [1 - east - south, east, south].reduce((depth, weight, at) => {
    const height = ground.heightAt(...corners[at]);
    return weight > 0 ? depth + weight * Math.min(reaching[at] - height, Math.max(own[at] - height, -TUCK)) : depth;
  }, 0);
}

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
    return waterLevels(land, positionsOf(rim)).every(
      (level, at) => level <= ground.heightAt(...rim[at]) || depthAt(rim[at], land, ground) <= 0,
    );
  });
}
