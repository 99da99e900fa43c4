import { clamp } from '../../math/scalar.js';
import { checkChoice, checkCount } from '../../mesh/check-options.js';
import { checkKeys } from '../../values/check-keys.js';
import { areaOf } from '../../values/flat.js';
import { LIMITS } from '../../values/limits.js';
import { Draft } from '../draft.js';
import { fenceIn, reserveGates } from '../fence.js';
import { outlineOf } from '../figure.js';
import type { SettlementOptions, SettlementPlan } from '../plan.js';
import { laneWidth, layRoadTiles } from '../road-tiles.js';
import { housesWanted, rowLength, slotsOf, sprawlOf, standardHouse, usualHouse } from './aim.js';
import { growLanes } from './branches.js';
import type { House } from './builders.js';
import { drawIn } from './draw-in.js';
import { markPlots } from './fit.js';
import { layForm, markHeart, openLesserGreens } from './forms.js';
import { layYards, placeFreeProps, placeLocalProps, placeRoadsideProps, placeSquareProps } from './furnish.js';
import { fenceGardens } from './gardens.js';
import { placeHouses } from './houses.js';
import { findLots } from './lots.js';
import { layMainStreet } from './main-street.js';
import { type Effort, FORMS, type Village, type VillageForm } from './village.js';

/** Options of `planVillage`. */
export interface VillageOptions extends SettlementOptions {
  /** How many buildings to aim at. Default: size squared / 1900, at least 5, and up to 24 more where there is room. */
  readonly houses?: number;
  /** How its first lanes lie, where the ground allows. Default: the seed decides. */
  readonly form?: VillageForm;
}

/** Below this share of the houses that it aims at, a village warns. */
const ENOUGH = 0.8;
const EFFORTS: readonly Effort[] = [
  { layout: 0, lanes: 2 },
  { layout: 0, lanes: 3.2 },
  { layout: 1, lanes: 3.2 },
  { layout: 0, lanes: 5, tight: true },
  { layout: 1, lanes: Infinity, tight: true },
  { layout: 2, lanes: Infinity, tight: true },
  { layout: 9, lanes: Infinity, tight: true, ownGate: true },
  ...[0, 1, 2, 9, 10, 11].map((layout) => ({
    layout,
    lanes: Infinity,
    tight: true,
    terraced: true,
    ownGate: layout > 9,
  })),
];
/** For a village only a few houses wide, where a try costs little. */
const CLOSES: readonly Effort[] = [3, 4, 5, 6, 7, 8].map((layout) => ({
  layout,
  lanes: 0,
  tight: true,
  terraced: true,
  close: true,
}));

interface Attempt {
  readonly village: Village;
  readonly houses: readonly House[];
  /** The houses, less a heavy price for each that the recipe demands and that is missing. */
  readonly score: number;
  /** How many were marked out. */
  readonly plots: number;
}

function countOf(houses: readonly House[], id: string): number {
  return houses.filter(({ slot }) => slot.id === id).length;
}

function attempt(base: Pick<Village, 'draft' | 'form' | 'wanted' | 'radius'>, effort: Effort): Attempt {
  const { draft, radius } = base;
  // Where room is short, every metre of the true models counts.
  const house = (effort.tight ? usualHouse : standardHouse)(draft.recipe);
  draft.clear();
  const mainWidth = laneWidth(draft, clamp(radius / 7, 2, 4));
  const apart = 2.3 * house[1] + 14;
  const spare = (Math.PI * radius * radius) / (apart * rowLength(Math.max(base.wanted, 1), house));
  const roominess = effort.tight ? 1 : clamp(spare / 3.2, 1, 1.7) * (1 + 0.1 * sprawlOf(radius));
  const village: Village = {
    ...base,
    house,
    effort,
    dice: draft.dice('lanes').at(effort.layout),
    mainWidth,
    laneWidth: Math.max(0.75 * mainWidth, 2),
    apart: clamp(effort.tight ? 1.6 * house[1] + 11 : apart * roominess, 16, 54),
    roominess,
    heart: draft.options.center,
    outlets: new Set(),
    used: new Map(),
    junctions: new Map(),
    rim: [],
  };
  const heart = layMainStreet(village);
  if (heart && effort.close) markHeart(village);
  else if (heart) layForm(village, heart);
  growLanes(village);
  openLesserGreens(village);
  reserveGates(draft);
  const lots = findLots(village);
  const plots = effort.tight ? [] : markPlots(village, lots);
  const houses = placeHouses(village, lots, plots);
  const missing = slotsOf(draft.recipe).map(({ id, minCount }) => Math.max(minCount - countOf(houses, id), 0));
  const score = missing.reduce((sum, count) => sum - count * base.wanted, houses.length);
  return { village, houses, score, plots: plots.length };
}

/** Of the tries that place enough houses, the first with a plot for each, or else the best. The draft holds it. */
function layOut(base: Parameters<typeof attempt>[0]): Attempt {
  const efforts = base.radius < 5 * Math.max(...usualHouse(base.draft.recipe)) ? [...EFFORTS, ...CLOSES] : EFFORTS;
  const isEnough = ({ score }: Attempt): boolean => score >= ENOUGH * base.wanted;
  let best: Attempt | undefined;
  let last: Attempt | undefined;
  for (const effort of efforts) {
    // Crowding is a last resort, and not worth a few more houses.
    if (best && isEnough(best) && (effort.tight || best.plots >= base.wanted)) break;
    last = attempt(base, effort);
    // Plots decide where they can, since no model changes their number.
    if (!best || (isEnough(best) && isEnough(last) ? last.plots > best.plots : last.score > best.score)) best = last;
  }
  return best && best === last ? best : attempt(base, best?.village.effort ?? efforts[0]);
}

function warnOfShortfalls({ village: { draft, wanted }, houses }: Attempt): void {
  const house = usualHouse(draft.recipe);
  const advice =
    draft.streets.all.length === 0
      ? 'No lane can reach dry, walkable ground from the boundary: move the village.'
      : `Make it larger, use models smaller than ${house.map(Math.round).join(' by ')} m, or move it to drier, gentler ground.`;
  const warn = (what: string, wanted: number, placed: number, slot?: string): void => {
    const message = `The village has room for ${placed} of ${wanted} ${what}. ${advice}`;
    draft.warnings.push({ code: 'SHORTFALL', message, wanted, placed, ...(slot !== undefined && { slot }) });
  };
  if (houses.length < ENOUGH * wanted) warn('buildings', wanted, houses.length);
  for (const { id, minCount } of draft.recipe.buildings)
    if (countOf(houses, id) < minCount) warn(`"${id}" buildings`, minCount, countOf(houses, id), id);
}

/**
 * Plans a village from above: its boundary, lanes, square, houses, yards and props. The same options give the same plan
 * everywhere, and a change to one slot's density moves nothing in the slots before it.
 *
 * @example
 * const plan = planVillage({ seed: 7, center: [0, 0], size: 150, recipe, site: { heights } });
 */
export function planVillage(options: VillageOptions): SettlementPlan {
  checkKeys(options, 'seed center size boundary recipe site houses form');
  const draft = new Draft(options, 'village');
  const { form = FORMS[Math.floor(draft.dice('form').roll('form', 0, FORMS.length))] } = options;
  checkChoice('form', form, FORMS);
  if (options.houses !== undefined) checkCount('houses', options.houses, 0, LIMITS.buildings);
  const wanted = housesWanted(draft, standardHouse(draft.recipe), options.houses);
  const laidOut = layOut({ draft, form, wanted, radius: Math.sqrt(areaOf(draft.boundary) / Math.PI) });
  const { village, houses } = laidOut;

  const yards = layYards(village, houses);
  const walls = houses.flatMap(({ figure, at, yaw }) => outlineOf(figure, at, yaw));
  drawIn(village, [...walls, ...draft.areas.flatMap(({ outline }) => outline)]);
  fenceIn(draft);
  layRoadTiles(draft);
  fenceGardens(draft, houses, yards);
  placeLocalProps(village, houses, yards);
  placeSquareProps(village);
  placeRoadsideProps(village);
  placeFreeProps(village);
  warnOfShortfalls(laidOut);
  return draft.finish(wanted);
}
