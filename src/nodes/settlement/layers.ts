// A settlement's things as layers of a land, one for each role.

import type { Placement } from '../../settlement/plan.js';
import type { Entry, Recipe } from '../../settlement/recipe.js';
import type { Asset } from '../../values/asset.js';
import { type Box, boxOwns } from '../../values/box.js';
import {
  clipPoints,
  createPoints,
  filterPoints,
  joinPoints,
  type Palette,
  type Points,
  withAttributes,
} from '../../values/features.js';
import { partWay } from '../../values/flat.js';
import type { Ground, Land, Layer } from '../../values/land.js';
import { lazy } from '../../values/value.js';
import type { Works } from '../../values/works.js';
import type { Builder } from '../land/add-works.js';
import { positionsOf } from './outlines.js';
import { isVacant, type Layout, layoutsNear, perLayout, type Settlements } from './settlement.js';
import { ashore } from './shore.js';
import { markerThings, placedThings, type Scenery } from './things.js';

type Role = Placement['role'];

/** Generous counts to a square metre, by which hosts size their work before anything is planned. */
const DENSITIES = { building: 0.002, fence: 0.02, road: 0.05, plant: 0.02, prop: 0.03, marker: 0.002 };
const CROWDED = { village: {}, farm: { plant: 1, prop: 0.2 }, cemetery: { prop: 0.2 } } as const;
/** Places along a piece of fence at which later works are felt for. */
const FEELERS = [0, 0.25, 0.5, 0.75, 1];
/** How far within what a road or a wall claims a piece must reach to be in its way. */
const IN_THE_WAY = { road: 0.7, other: 0.3 };

function entriesOf({ buildings, fence, gate, road, centerpiece, densities }: Recipe, role: Role): readonly Entry[] {
  const { panteon } = densities;
  if (role === 'building') return [...buildings.flatMap((slot) => slot.buildings), ...(panteon?.entries ?? [])];
  if (role === 'fence' || role === 'road')
    return (role === 'road' ? [road] : [fence, gate]).flatMap((entry) => entry ?? []);
  const loose = Object.values(densities).flatMap((slot) => slot?.entries ?? []);
  return [...buildings.flatMap((slot) => slot.localProps), ...loose, ...(centerpiece ? [centerpiece] : [])];
}

function paletteOf(recipe: Recipe<Asset>, role: Role): Palette {
  const maxScales = recipe.models.map(() => 0);
  for (const { model, scaleMin, scaleMax } of entriesOf(recipe, role))
    maxScales[model] = Math.max(maxScales[model], ...scaleMin, ...scaleMax);
  return { assets: recipe.models, maxScales };
}

function radiusOf(role: Role, model: Asset): number {
  return role === 'plant' ? model.footprintRadius : role === 'prop' ? model.radius : 0;
}

/** The placements of one role as points. `row` is each one's place in the plan. */
function claimsOf(layout: Layout, role: Role, models: readonly Asset[]): Points {
  const { id, plan } = layout;
  // A building that has left is still listed, for its edits to find.
  const rows = [...plan.placements.keys()].filter(
    (row) => plan.placements[row].role === role && !(role === 'road' && isVacant(layout, row)),
  );
  const own = rows.map((row) => plan.placements[row]);
  const column = (read: (thing: Placement) => number): Float64Array => Float64Array.from(own, read);
  const scale = column((thing) => Math.max(thing.scale[0], thing.scale[2]));
  const ids = Float64Array.from(own.flatMap(({ place }) => place));
  return withAttributes(createPoints({ ...positionsOf(own.map(({ at }) => at)), ids }, id), {
    row: Float64Array.from(rows),
    asset: column(({ model }) => model),
    scale,
    radius: scale.map((factor, at) => factor * radiusOf(role, models[own[at].model])),
  });
}

/** The pieces of fence that the works do not cross. */
function unbroken(pieces: Points, { plan }: Layout, works: Works): Points {
  if (pieces.count === 0 || works.role === 'water') return pieces;
  const feelers = [...pieces.attributes.row].flatMap((row) => {
    const { at, ends = [at, at] } = plan.placements[row];
    return FEELERS.map((t) => partWay(ends[0], ends[1], t));
  });
  const distances = works.distances(positionsOf(feelers), 1);
  const depth = works.role === 'road' ? IN_THE_WAY.road : IN_THE_WAY.other;
  return filterPoints(pieces, (row) => FEELERS.every((_, at) => distances[row * FEELERS.length + at] > -depth));
}

export function layersOf({ name: node, salt }: Builder, land: Land, settlements: Settlements): Layer[] {
  const { recipe, type } = settlements;
  const none = createPoints(positionsOf([]), salt);
  const sceneryOf = (layout: Layout, ground: Ground): Scenery => ({ node, layout, models: recipe().models, ground });
  const densities = { ...DENSITIES, ...CROWDED[type] };
  const common = (role: Role | 'marker'): Pick<Layer, 'node' | 'salt' | 'role' | 'candidates' | 'locate'> => ({
    node,
    salt,
    role,
    locate: settlements.locate,
    candidates: (box) => densities[role] * settlements.areaIn(box),
  });

  const placed = (role: Role): Layer => {
    const palette = lazy(() => paletteOf(recipe(), role));
    const all = perLayout((layout) => claimsOf(layout, role, recipe().models));
    const reach = lazy(() =>
      Math.max(0, ...palette().assets.map((model, at) => radiusOf(role, model) * palette().maxScales[at])),
    );
    const layerOf = (claims: (layout: Layout, box: Box) => Points): Layer => ({
      ...common(role),
      palette,
      claimReach: reach,
      claims(box) {
        const tables = layoutsNear(settlements, box).map((layout) => claims(layout, box));
        return tables.length > 0 ? joinPoints(tables) : withAttributes(none, { radius: none.x });
      },
      things: (box, surface) =>
        layoutsNear(settlements, box).flatMap((layout) => {
          const placements = Array.from(claims(layout, box).attributes.row, (row) => layout.plan.placements[row]);
          const scenery = sceneryOf(layout, surface as Ground);
          return placedThings(scenery, settlements.lockGround ? placements : ashore(placements, land, scenery));
        }),
      thinned: (keep) => layerOf((layout, box) => keep(claims(layout, box))),
      ...(role === 'fence' && {
        openedFor: (works: Works) => layerOf((layout, box) => unbroken(claims(layout, box), layout, works)),
      }),
    });
    return layerOf((layout, box) => clipPoints(all(layout), box));
  };
  const markers: Layer = {
    ...common('marker'),
    claimReach: () => 0,
    claims: () => none,
    things: (box, surface) =>
      layoutsNear(settlements, box).flatMap((layout) =>
        markerThings(
          sceneryOf(layout, surface as Ground),
          layout.plan.markers.filter(({ at }) => boxOwns(box, ...at)),
        ),
      ),
    thinned: () => markers,
  };
  const roles: Role[] = ['building', 'fence', 'prop', 'plant', ...(settlements.tiled ? ['road' as const] : [])];
  return [...roles.map(placed), markers];
}
