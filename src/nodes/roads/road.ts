import { z } from 'zod';
import { defineNode, type NodeContext } from '../../graph/define-node.js';
import { param } from '../../graph/params.js';
import { contentHash } from '../../math/content-hash.js';
import { hypot } from '../../math/scalar.js';
import { type Rules, rulesFor } from '../../roads/plan/country.js';
import type { Laid } from '../../roads/plan/lay-route.js';
import { type RoadPlan, regionBox } from '../../roads/plan/plan-road.js';
import { planVisits, visitsOf } from '../../roads/plan/visits.js';
import type { Reason, Settled } from '../../roads/plan/waypoints.js';
import { enclosuresOf } from '../../terrain/land-queries.js';
import { type Box, boxesTouch, padBox, type Vec2 } from '../../values/box.js';
import type { Land } from '../../values/land.js';
import { checkLimit } from '../../values/limits.js';
import type { Problem } from '../../values/problem.js';
import { boxOfSamples } from '../../values/samples.js';
import { lazy } from '../../values/value.js';
import { markParams } from '../land/marks.js';
import { followedRoutes } from './followed-routes.js';
import { countryKey, countryOf, DEFAULT_WIDTH, limitParams, usualRadius } from './planning.js';
import { addRoads, type RouteSource, roadStyleParams } from './road-works.js';

const MAX_WAYPOINTS = 200;

const REASONS: Record<Reason, string> = {
  bounds: "it lies outside the world's bounds",
  water: 'it lies in water, or too near it',
  claim: 'it lies on claimed ground, or too near it',
  cliff: 'it lies on a cliff',
  reach: 'no way to it was found within maxGrade, minRadius and maxSpan',
  junction: 'that is the nearest place to join the road there',
};

function formatPlace(place: Vec2): string {
  return `[${place.map((value) => Math.round(10 * value) / 10).join(', ')}]`;
}

function movedWarnings(through: readonly Vec2[], waypoints: readonly Settled[]): Problem[] {
  return waypoints.flatMap(({ place: to, reason }, waypoint) => {
    if (!reason) return [];
    const from = through[waypoint];
    const message = `through[${waypoint}] moved from ${formatPlace(from)} to ${formatPlace(to)}: ${REASONS[reason]}.`;
    return [{ code: 'WAYPOINT_MOVED', message, waypoint, from, to, reason }];
  });
}

function missedWarnings(roads: readonly Laid[]): Problem[] {
  return roads.flatMap(({ route, missed }) => {
    if (missed === undefined) return [];
    const at: Vec2 = [route.x[missed], route.z[missed]];
    const message = `it cannot meet the road at ${formatPlace(at)} at its height. Raise maxGrade, or move the junction.`;
    return [{ code: 'JUNCTION_MISSED', message, at }];
  });
}

function sharedWarning({ from, to }: RoadPlan['shared'][number]): Problem {
  const message = `it uses the earlier road from ${formatPlace(from)} to ${formatPlace(to)}: no way of its own was found there.`;
  return { code: 'ROAD_SHARED', message, from, to };
}

function foundRoutes(context: NodeContext, land: Land, through: readonly Vec2[], rules: Rules): RouteSource {
  const { bounds, salt } = context;
  const length = through.slice(1).reduce((sum, [x, z], at) => sum + hypot(x - through[at][0], z - through[at][1]), 0);
  if (length < 1) context.fail('INVALID_VALUE', 'its waypoints are all at one place. Set them apart.', ['through']);
  const box = regionBox(through, rules, bounds);
  const across = (through.length - 1) * hypot(box[2] - box[0], box[3] - box[1]);
  checkLimit('roadLength', Math.min(length, across), 'metres from waypoint to waypoint', 'Use road-network for more.');
  const visits = lazy(() => visitsOf(through, (near) => enclosuresOf(land.works, near)));
  const reached = lazy(() =>
    regionBox([...through, ...visits().flatMap((each) => each?.entrances ?? [])], rules, bounds),
  );
  const planned = context.once(
    () => contentHash(through, bounds, countryKey(land, rules, reached())),
    function* (warn) {
      const { roads, waypoints, shared } = yield* planVisits(countryOf(land, bounds), through, visits(), rules, salt);
      for (const warning of [...movedWarnings(through, waypoints), ...missedWarnings(roads)]) warn(warning);
      for (const stretch of shared) warn(sharedWarning(stretch));
      const message = 'no road was built: there is no way between its waypoints on dry, free ground.';
      const isServed = visits().every((each) => each && each === visits()[0]);
      if (roads.length + shared.length === 0 && !isServed) warn({ code: 'NO_ROAD', message });
      return roads.map(({ route }) => route);
    },
  );
  const indexed = lazy(() =>
    planned().map((route) => ({ route, key: contentHash(route), box: padBox(boxOfSamples(route), rules.width) })),
  );
  const touching = (asked: Box): ReturnType<typeof indexed> =>
    boxesTouch(asked, padBox(reached(), rules.width + rules.sampling))
      ? indexed().filter((each) => boxesTouch(each.box, asked))
      : [];
  return {
    key: (asked) => contentHash(touching(asked).map(({ key }) => key)),
    routes: (asked) => touching(asked).map(({ route }) => route),
  };
}

export const road = /* @__PURE__ */ defineNode({
  type: 'road',
  revision: 4,
  family: 'Land',
  help: 'Builds a road that finds its own way through waypoints, or follows a spline. It keeps its grade, cuts and fills, bridges water, joins earlier roads and clears plants.',
  output: 'land',
  oneOf: ['through', 'path'],
  params: () => ({
    land: param.input(['land'], 'The land to build on.'),
    through: z
      .array(param.position('A waypoint.'))
      .min(2)
      .max(MAX_WAYPOINTS)
      .optional()
      .meta({ description: 'Places to pass, in order. One that cannot be reached moves, with a warning.' }),
    path: param.input(['shapes'], 'In place of through: a spline or an outline to follow.').optional(),
    ...limitParams(`a spline's own width, or ${DEFAULT_WIDTH}`, ', or as tight as the width allows along a spline'),
    ...roadStyleParams(),
    ...markParams('every road and bridge'),
  }),
  evaluate(params, context) {
    const { land, through, path, width = DEFAULT_WIDTH, minRadius = path ? 1 : usualRadius(width) } = params;
    const rules = rulesFor({ ...params, width, minRadius }, land.surface.cellSize);
    const source = path
      ? followedRoutes(context, land, path, rules, params.width === undefined)
      : foundRoutes(context, land, through as Vec2[], rules);
    return addRoads(context, land, source, params);
  },
});
