import { clamp } from '../../math/scalar.js';
import type { Vec2 } from '../../values/box.js';
import { checkKeys } from '../../values/check-keys.js';
import { areaOf, boxAround, distance, partWay, wrapDegrees, yawTowards } from '../../values/flat.js';
import type { Draft } from '../draft.js';
import { fenceIn } from '../fence.js';
import type { SettlementOptions, SettlementPlan } from '../plan.js';
import { surveyPlot, toLocal } from '../plot/plot.js';
import { boundaryAhead, endedWell, junctionNear, junctionsOf, laySpine, type Spine } from '../plot/spine.js';
import { raiseSteading } from '../plot/steading.js';
import { fillSlot, spotsAllOver } from '../props.js';
import { laneWidth, layRoadTiles } from '../road-tiles.js';
import { routeLane } from '../route-lane.js';
import { sowFields } from './crops.js';
import { type Access, divideFields } from './fields.js';

/** Metres across a road on which two carts pass. A very small farm has room for only one. */
const TWO_LANES = 5;
const ONE_LANE = 3;
/** Metres between the side roads of a large farm, and the least that one is long. */
const BETWEEN_ROADS = 130;
const SHORTEST_ROAD = 14;
/** Metres across a farm that has room only for a short drive along one side. */
const SMALLHOLDING = 26;

/** Lays side roads square to the spine: at least one, where there is room. The first makes for a gate of its own. */
function laySideRoads(draft: Draft, spine: Spine, width: number): Access[] {
  const box = boxAround(toLocal(draft.boundary, spine));
  const count = Math.max(1, Math.round((box[3] - box[1]) / BETWEEN_ROADS));
  const stretch = (box[3] - box[1]) / count;
  const junctions = junctionsOf(draft, spine);
  const laid: Access[] = [];
  for (let number = 0; number < count; number++) {
    for (const side of box[2] > -box[0] ? [1, -1] : [-1, 1]) {
      const dice = draft.dice('side roads').at(number, side);
      const junction = junctionNear(junctions, box[1] + stretch * (number + dice.roll('along', 0.3, 0.7)), stretch / 4);
      const yaw = spine.yaw + 90 * side;
      const [edge] = junction ? boundaryAhead(draft, junction.at, yaw) : [];
      if (!junction || !edge) continue;
      const across = distance(junction.at, edge);
      if (across < SHORTEST_ROAD || (laid.length > 0 && across < dice.roll('needed', 25, 70))) continue;
      const to = laid.length === 0 ? edge : partWay(junction.at, edge, 0.8);
      const points = routeLane(draft, {
        from: junction.at,
        yaw,
        to,
        width,
        atLeast: Math.max(across / 3, SHORTEST_ROAD),
      });
      // One that the slope has turned aside would cut a field in two, and lead nowhere.
      if (!points || Math.abs(wrapDegrees(yawTowards(junction.at, points[points.length - 1]) - yaw)) > 30) continue;
      const id = `${side > 0 ? 'left' : 'right'}-${number}`;
      draft.addLane({ id, kind: 'lane', points: endedWell(draft, points, width), width, parent: spine.street?.id });
      laid.push({ ...junction, side, width });
    }
  }
  return laid;
}

/**
 * Plans a farm: access roads, a yard with the recipe's buildings, and fields of one crop each, with dirt tiles and
 * scarecrows. A field's rows follow the contours where the ground slopes.
 *
 * @example
 * const plan = planFarm({ seed: 7, center: [0, 0], size: 120, recipe: kitRecipe('farm') });
 */
export function planFarm(options: SettlementOptions): SettlementPlan {
  checkKeys(options, 'seed center size boundary recipe site');
  const { draft, yaw } = surveyPlot(options, 'farm');
  const dice = draft.dice('farm');
  const span = Math.sqrt(areaOf(draft.boundary));
  const width = laneWidth(draft, clamp(span / 8, ONE_LANE, TWO_LANES));
  const spine = laySpine(draft, yaw, {
    width,
    offset: dice.side('side') * (span < SMALLHOLDING ? 0.24 : dice.roll('offset', 0.04, 0.2)),
    reach: span < SMALLHOLDING ? 0.45 : dice.roll('through') < 0.35 ? 1 : dice.roll('reach', 0.7, 0.82),
    bow: dice.roll('bow', -0.01, 0.01),
  });
  const roads = span < SMALLHOLDING ? [] : laySideRoads(draft, spine, width);
  const hub: Vec2 = roads[Math.floor(roads.length / 2)]?.at ?? options.center;
  const { wanted, grounds } = raiseSteading(draft, hub);
  fenceIn(draft);
  layRoadTiles(draft);
  sowFields(draft, divideFields(draft, spine, roads, grounds));
  if (draft.recipe.densities.scatter_props) fillSlot(draft, 'scatter_props', spotsAllOver(draft, 'scatter_props', 9));
  return draft.finish(wanted);
}
