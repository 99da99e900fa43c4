// A settlement makes room for what an author has pinned, but only if its plan has changed under that.

import { hypot } from '../../math/scalar.js';
import { findNearest } from '../../path/nearest.js';
import { comeWithin } from '../../settlement/claims.js';
import type { SettlementPlan, Site } from '../../settlement/plan.js';
import type { Recipe } from '../../settlement/recipe.js';
import { type Box, boxOwns, type Vec2 } from '../../values/box.js';
import { type Edit, fullId, planOfPlace, roleOf } from '../../values/edits.js';
import { createShapes } from '../../values/features.js';
import { distance } from '../../values/flat.js';
import type { Setting } from '../edits/fate.js';
import { coverOf, positionsOf } from './outlines.js';

export interface Pin {
  readonly at: Vec2;
  /** Where its thing stood before it was moved, if an earlier edit remembers that. */
  readonly from?: Vec2;
  readonly radius: number;
  readonly building: boolean;
}

/** Metres around a pinned building that are left for its pad and its path. */
const GROUNDS = 2;
/** Metres within which a plan has the pinned thing itself. */
const SAME = 0.01;
/** The same for a place that an edit remembers, which is often rounded. */
const REMEMBERED = 0.1;

function originOf(id: string, earlier: readonly Edit[]): Vec2 | undefined {
  const [place] = earlier.flatMap((edit) =>
    'move' in edit && fullId(edit.move) === id && edit.was?.at ? [edit.was.at] : [],
  );
  return place && planOfPlace(place);
}

export function pinsIn(box: Box, edits: readonly Edit[], setting: Setting): Pin[] {
  return edits.flatMap((edit, index): Pin[] => {
    if (!('pin' in edit) || !edit.at || edit.asset === undefined || !boxOwns(box, ...planOfPlace(edit.at))) return [];
    const [role, asset] = [roleOf(edit), setting.modelOf(edit, fullId(edit.pin))];
    if (!asset) return [];
    const radius = (role === 'plant' ? asset.footprintRadius : asset.radius) * Math.max(...[edit.scale ?? 1].flat());
    const from = originOf(fullId(edit.pin), edits.slice(0, index));
    return [{ at: planOfPlace(edit.at), ...(from && { from }), radius, building: role === 'building' }];
  });
}

/** Whether a building or a lane of the plan runs into a pin that is none of the plan's own things. */
function runsInto(plan: SettlementPlan, { at, from, radius }: Pin, { models }: Recipe): boolean {
  if (plan.placements.some((own) => distance(own.at, at) < SAME || (from && distance(own.at, from) < REMEMBERED)))
    return false;
  const isOn = ({ points, width }: SettlementPlan['lanes'][number]): boolean =>
    findNearest(positionsOf([at]), createShapes('path', [points])).distance[0] < radius + width / 2;
  return (
    plan.lanes.some(isOn) ||
    plan.placements.some((own) => own.role === 'building' && comeWithin([at], coverOf(own, models[own.model]), radius))
  );
}

/** The usual plan if it leaves the pins alone, so that pinning changes nothing; or else one that goes round them. */
export function planAround(
  pins: readonly Pin[],
  site: Site,
  recipe: Recipe,
  planOn: (site: Site) => SettlementPlan,
): SettlementPlan {
  const usual = planOn(site);
  if (!pins.some((pin) => runsInto(usual, pin, recipe))) return usual;
  return planOn({
    ...site,
    clearances: (positions, maxDistance) =>
      (site.clearances?.(positions, maxDistance) ?? positions.x.map(() => maxDistance)).map((metres, row) =>
        pins.reduce(
          (least, { at, radius, building }) =>
            Math.min(
              least,
              hypot(positions.x[row] - at[0], positions.z[row] - at[1]) - radius - (building ? GROUNDS : 0),
            ),
          metres,
        ),
      ),
  });
}
