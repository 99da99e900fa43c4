// Where a node's settlements lie: at one centre, planned once, or at sites, each planned when it is first needed.

import type { NodeContext } from '../../graph/define-node.js';
import { contentHash } from '../../math/content-hash.js';
import type { SettlementOptions, SettlementPlan, Site } from '../../settlement/plan.js';
import type { Recipe } from '../../settlement/recipe.js';
import { type Box, boxArea, boxesTouch, everywhere, intersectBoxes, padBox, type Vec2 } from '../../values/box.js';
import { locatePoint, type PointSource } from '../../values/features.js';
import { distance } from '../../values/flat.js';
import { formatId, partsOfId } from '../../values/ids.js';
import type { Land } from '../../values/land.js';
import { checkLimit, formatCount } from '../../values/limits.js';
import { boxOfSamples } from '../../values/samples.js';
import { lazy } from '../../values/value.js';
import { blamingNode } from '../splines/paths.js';
import { APPROACH } from './entrances.js';
import { layOut } from './lay-out.js';
import { positionsOf } from './outlines.js';
import { padReach } from './pads.js';
import { type Pin, planAround } from './pins.js';
import type { Layout, Settlement, Settlements } from './settlement.js';
import { type SiteOptions, siteKey, siteOf } from './site.js';

/** Endless settlements are shown on tiles whose cells are up to this many of the finest wide, as endless roads are. */
const SHOWN_CELLS = 4;
/** The sites whose settlements one thread keeps at hand. */
const REMEMBERED_SITES = 2000;
/** Planning a square metre costs about as much as this many ground samples. */
const COST = 2;

export type Source = Pick<Settlements, 'near' | 'locate' | 'areaIn' | 'extent' | 'shownTo'> & {
  /** The middles of the settlements that are `near`. */
  centersNear(box: Box): Vec2[];
};

/** What all of a node's settlements share. */
export interface Brief {
  readonly land: Land;
  readonly size: number;
  readonly lockGround: boolean;
  recipe(): Recipe;
  planner(options: SettlementOptions): SettlementPlan;
  pinsIn(box: Box): Pin[];
  /** Covers all of this but the land and the pins. */
  key(): string;
}

interface Place extends Omit<SiteOptions, 'bounds'> {
  readonly id: string;
  readonly seed: string;
  readonly center: Vec2;
  readonly boundary?: readonly Vec2[];
}

/** How far beyond its boundary a settlement reads the land and builds. */
function overhang({ surface }: Land): number {
  return APPROACH + padReach(surface.cellSize);
}

function layoutAt(brief: Brief, place: Place, bounds: Box | undefined): Layout {
  const { land, size, lockGround } = brief;
  const { id, seed, center, boundary } = place;
  const site = { ...siteOf(land, { ...place, bounds }), locked: lockGround };
  const recipe = brief.recipe();
  const planOn = (ground: Site): SettlementPlan =>
    brief.planner({ seed, center, size, boundary, recipe, site: ground });
  return layOut(land, planAround(brief.pinsIn(place.box), site, recipe, planOn), {
    id,
    seed,
    site,
    recipe,
    lockGround,
  });
}

function keyAt(brief: Brief, place: Place, bounds: Box | undefined): string {
  return contentHash(
    brief.key(),
    place,
    bounds && intersectBoxes(bounds, place.box),
    siteKey(brief.land, place.box),
    brief.pinsIn(place.box),
  );
}

function squareAround([x, z]: Vec2, size: number): Box {
  return padBox([x, z, x, z], size / 2);
}

export function oneSettlement(context: NodeContext, brief: Brief, center: Vec2, boundary?: readonly Vec2[]): Source {
  const { bounds, salt, seed } = context;
  const extent = boundary ? boxOfSamples(positionsOf(boundary)) : squareAround(center, brief.size);
  const place: Place = { id: salt, seed, center, boundary, box: padBox(extent, overhang(brief.land)) };
  const key = lazy(() => keyAt(brief, place, bounds));
  const layout = context.once(key, function* (warn) {
    yield 0;
    const laid = blamingNode(context, () => layoutAt(brief, place, bounds), boundary && 'boundary');
    for (const warning of laid.plan.warnings) warn(warning);
    return laid;
  });
  const settlement: Settlement = { id: salt, box: place.box, key, layout };
  return {
    extent: place.box,
    centersNear: (box) => (boxesTouch(box, place.box) ? [center] : []),
    locate: () => place.box,
    near: (box) => (boxesTouch(box, place.box) ? [settlement] : []),
    areaIn: (box) => boxArea(intersectBoxes(box, extent) ?? [0, 0, 0, 0]),
  };
}

export function settlementsAt(context: NodeContext, brief: Brief, sites: PointSource): Source {
  const { bounds, salt, seed } = context;
  const { land, size } = brief;
  const reach = size / 2 + overhang(land);
  const sitesIn = (box: Box): { name: string; center: Vec2 }[] => {
    const within = intersectBoxes(box, bounds ?? everywhere());
    if (!within) return [];
    checkLimit(
      'roadSites',
      sites.candidates(within),
      'sites to settle at once',
      'Raise their spacing, or ask about a smaller area.',
    );
    const { x, z, ids } = sites.inBox(within);
    return Array.from(x, (_, row) => ({
      name: formatId({ ...ids, prefix: '' }, row),
      center: [x[row], z[row]] as Vec2,
    })).sort((a, b) => a.center[0] - b.center[0] || a.center[1] - b.center[1]);
  };
  const known = new Map<string, Settlement & { place: Place }>();
  const near = (box: Box): (Settlement & { place: Place })[] =>
    sitesIn(padBox(box, reach + 1)).flatMap(({ name, center }) => {
      const own = squareAround(center, 2 * reach);
      if (!boxesTouch(own, box)) return [];
      const settlement = known.get(name) ?? settle(name, center, own);
      if (known.size >= REMEMBERED_SITES) known.clear();
      known.set(name, settlement);
      return [settlement];
    });
  const settle = (name: string, center: Vec2, box: Box): Settlement & { place: Place } => {
    const rivals = sitesIn(squareAround(center, 4 * reach))
      .map((other) => other.center)
      .filter((other) => distance(center, other) > 0);
    const place: Place = { id: salt + name, seed: seed + name, center, box, rivalry: { center, rivals } };
    return { id: place.id, place, box, key: lazy(() => keyAt(brief, place, bounds)), layout: () => planned(place) };
  };
  const keys = new WeakMap<Place, string>();
  const planned = context.regions<Place, Layout>({
    within: (box) => near(box).map(({ place }) => place),
    needs: () => [],
    key(place) {
      const key = keys.get(place) ?? `settlement ${keyAt(brief, place, bounds)}`;
      keys.set(place, key);
      return key;
    },
    compute: (place) => layoutAt(brief, place, bounds),
    samples: (box) => sites.candidates(box),
    cost: COST * size * size,
    buildsOnly: true,
  });
  context.tally({
    count: (box) =>
      sitesIn(box).filter(({ center }) =>
        near(squareAround(center, 0)).some(
          ({ place, layout }) => `${place.center}` === `${center}` && layout().plan.warnings.length > 0,
        ),
      ).length,
    warning: (short) => ({
      code: 'SHORTFALL',
      message: `${formatCount(short)} of its settlements had no room for all that they wanted. Lower its size, or choose flatter, drier sites.`,
      settlements: short,
    }),
  });
  return {
    near,
    centersNear: (box) => near(box).map(({ place }) => place.center),
    locate(id) {
      const name = id.slice(salt.length).split('/', 3).join('/');
      const parts = partsOfId(name);
      const site = parts && sitesIn(locatePoint(sites, parts)).find((each) => each.name === name);
      return site && squareAround(site.center, 2 * reach);
    },
    extent: sites.extent && padBox(sites.extent, reach),
    areaIn: (box) => Math.min(sites.candidates(padBox(box, size / 2)) * size * size, boxArea(box)),
    shownTo: bounds || sites.extent ? undefined : SHOWN_CELLS * Math.max(...land.surface.cellSize),
  };
}
