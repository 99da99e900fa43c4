// A settlement without the pads, paths and yards of the buildings that an author has deleted or moved.

import { contentHash } from '../../math/content-hash.js';
import type { Placement } from '../../settlement/plan.js';
import type { Asset } from '../../values/asset.js';
import { isIdOf } from '../../values/ids.js';
import { lazy } from '../../values/value.js';
import { fateOf, hasLeft, type Placed, type Setting } from '../edits/fate.js';
import type { EditsById } from '../edits/ledger.js';
import { turnOf } from '../edits/pose.js';
import { footprintOf } from './outlines.js';
import {
  idOf,
  isFounded,
  type Layout,
  perLayout,
  rememberedFor,
  type Settlement,
  type Settlements,
} from './settlement.js';
import { pathsTo, tilesOf } from './stranded.js';

/** As edits see it. Its height is not known yet, and they do not read it. */
function thingOf(layout: Layout, placement: Placement, models: readonly Asset[]): Placed {
  const { role, at, yaw, scale, model, slot } = placement;
  const label = { id: idOf(layout, placement), role, node: '', tags: [], attributes: { slot }, asset: models[model] };
  return { ...label, position: [at[0], 0, at[1]], rotation: turnOf(yaw), scale, rest: 'kept' };
}

function vacated(layout: Layout, edits: EditsById, models: readonly Asset[], setting: Setting): Layout {
  const { plan } = layout;
  const left = [...plan.placements.keys()].filter((index) => {
    const own = isFounded(plan.placements[index]) && edits.get(idOf(layout, plan.placements[index]));
    const thing = own && thingOf(layout, plan.placements[index], models);
    return own && thing && hasLeft(fateOf(thing.id, own, thing, setting));
  });
  if (left.length === 0) return layout;
  const paths = pathsTo(plan, left);
  const isLeft = (id: string): boolean => paths.some((path) => path.id === id);
  const outlines = left.map((index) => `${footprintOf(plan.placements[index], models[plan.placements[index].model])}`);
  return {
    ...layout,
    plan: { ...plan, lanes: plan.lanes.filter((lane) => !paths.includes(lane)) },
    paths: Object.fromEntries(Object.entries(layout.paths).filter(([id]) => !isLeft(id))),
    pads: layout.pads.filter(({ outline }) => !outlines.includes(`${outline}`)),
    mouths: layout.mouths.filter(({ path }) => !isLeft(path)),
    climbs: layout.climbs.filter((_, at) => !isLeft(layout.mouths[at].path)),
    vacant: [...left, ...tilesOf(plan, paths)],
  };
}

/** All else stays exactly as it was planned with those buildings in it. */
export function withVacancies(settlements: Settlements, edits: EditsById, setting: Setting): Settlements {
  const relevant = [...edits].filter(([, own]) => own.some((edit) => !('set' in edit || 'add' in edit)));
  if (relevant.length === 0) return settlements;
  const layoutOf = perLayout((layout) => vacated(layout, edits, settlements.recipe().models, setting));
  const settlementOf = rememberedFor(({ id, box, key, layout }: Settlement): Settlement => {
    const own = relevant.filter(([target]) => isIdOf(id, target));
    if (own.length === 0) return { id, box, key, layout };
    return { id, box, key: lazy(() => contentHash(key(), own)), layout: () => layoutOf(layout()) };
  });
  return { ...settlements, near: (box) => settlements.near(box).map(settlementOf) };
}
