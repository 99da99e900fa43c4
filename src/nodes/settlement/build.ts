// Settlements built into a land: first the lanes, then the pads beside them, and last all that only follows the ground.

import { contentHash } from '../../math/content-hash.js';
import { CROWN_REACH } from '../../terrain/land-queries.js';
import { type Box, boxesTouch, padBox } from '../../values/box.js';
import type { Land } from '../../values/land.js';
import { boxOfSamples } from '../../values/samples.js';
import { OUT_OF_REACH, type Works } from '../../values/works.js';
import { addWorks, type Builder, clearedBy } from '../land/add-works.js';
import { type Marks, markedLayer } from '../land/marks.js';
import { addRoads, keepRoads, type RouteSource } from '../roads/road-works.js';
import { groundWorks } from './grounds.js';
import { layersOf } from './layers.js';
import { plotWorks } from './plots.js';
import { type Look, layoutsNear, perLayout, type Settlements } from './settlement.js';

/** Gentler than a road's, since people walk up them to their doors. */
const EARTHWORKS = { shoulder: 11, shoulderGrade: 0.5 };

const boxedRoutes = /* @__PURE__ */ perLayout(({ routes }) =>
  routes.map((route) => ({ route, box: padBox(boxOfSamples(route), route.widths[0]) })),
);

export function buildSettlements(
  context: Builder,
  land: Land,
  settlements: Settlements,
  look: Look,
  marks?: Marks,
  ramparts: readonly Works[] = [],
): Land {
  const { shownTo, lockGround, tiled, locate } = settlements;
  const lookKey = contentHash(look);
  const keyOf = (box: Box): string => {
    const keys = settlements.near(box).map(({ key }) => key());
    return keys.length === 0 ? OUT_OF_REACH : contentHash(lookKey, keys);
  };
  const lanes: RouteSource = {
    shownTo,
    locate,
    draped: lockGround,
    bare: tiled,
    terraced: true,
    homes: (box) => settlements.near(box).map((settlement) => settlement.box),
    key: keyOf,
    mouths: (box) => layoutsNear(settlements, box).flatMap(({ mouths }) => mouths.map(({ at }) => at)),
    routes: (box) =>
      layoutsNear(settlements, box)
        .flatMap(boxedRoutes)
        .flatMap((each) => (boxesTouch(each.box, box) ? [each.route] : [])),
  };
  const key = (box: Box): string => keyOf(padBox(box, CROWN_REACH));
  const laned = addRoads(context, land, lanes, { ...look, ...EARTHWORKS, ...marks });
  const plotted = addWorks(context, laned, {
    ...plotWorks(context, { before: land, laned }, settlements, look),
    key,
    shownTo,
    locate,
    marks,
  });
  const built = addWorks(context, plotted, { ...groundWorks(context, settlements, look), key, shownTo, locate, marks });
  keepRoads(laned, built);
  const layers = layersOf(context, land, settlements)
    .map((layer) => ramparts.reduce((own, works) => clearedBy(own, works, built.surface), layer))
    .map((layer) => markedLayer(layer, marks));
  return { ...built, layers: [...built.layers, ...layers] };
}
