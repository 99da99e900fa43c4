import { z } from 'zod';
import { defineNode, type NodeContext } from '../../graph/define-node.js';
import { param } from '../../graph/params.js';
import { filterByDensity } from '../../points/filter-density.js';
import { distanceReach, filterByDistance } from '../../points/filter-distance.js';
import { jitter as jitterPoints } from '../../points/jitter.js';
import { lookAt as turnToward } from '../../points/look-at.js';
import { prune as prunePoints } from '../../points/prune.js';
import { maxRadius, withRadius } from '../../scatter/choose-assets.js';
import { filterBySurface } from '../../scatter/filter-surface.js';
import { type Box, padBox } from '../../values/box.js';
import { clipPoints, locatePoint, type PointSource, type Points } from '../../values/features.js';
import { lazy } from '../../values/value.js';
import { onSurface, stageOf, stageParams, surfaceLimitParams, surfaceLimits, tallyMisses } from '../land/stage.js';
import { assetsParam, dressing, scaleParam, yawParam } from './dressing.js';
import { cachedByCell, cellSizeFor, featuresNear, type Margins, PRUNE_ROUNDS, pruneReach } from './sources.js';

const FAMILY = 'Points';

function pointsParam(): z.ZodType<PointSource, z.input<ReturnType<typeof param.input<'points'>>>> {
  return param.input(['points'], 'The points to start from.');
}

/** A step that gives the points of a cell from what lies within its margins. */
function step(
  context: NodeContext,
  input: PointSource,
  margins: () => Margins,
  compute: (cell: Box) => Points,
): PointSource {
  const key = context.keyFor({ reach: lazy(() => Math.max(margins().reach ?? 0, margins().halo ?? 0)) });
  return {
    ...input,
    key,
    inBox: cachedByCell(
      context,
      lazy(() => cellSizeFor(input.spacing, margins())),
      key,
      compute,
    ),
  };
}

function noMargins(): Margins {
  return {};
}

export const filterDensity = /* @__PURE__ */ defineNode({
  type: 'filter-density',
  revision: 1,
  family: FAMILY,
  help: 'Keeps each point by chance. Raising the density only ever adds points.',
  output: 'points',
  params: () => ({
    points: pointsParam(),
    density: param.field({ help: 'The chance that a point stays.', min: 0, max: 1 }).prefault(0.5),
  }),
  evaluate: ({ points, density }, context) =>
    step(context, points, noMargins, (cell) => {
      const all = points.inBox(cell);
      return filterByDensity(all, { density: density.sample(all), seed: context.seed });
    }),
});

export const filterDistance = /* @__PURE__ */ defineNode({
  type: 'filter-distance',
  revision: 1,
  family: FAMILY,
  help: 'Keeps points by their distance to paths, polygons, other points or placed things.',
  output: 'points',
  params: () => ({
    points: pointsParam(),
    to: param.input(['shapes', 'points'], 'What to measure to. Distances are negative inside a polygon.'),
    min: param.number({ help: 'The least distance.', unit: 'm', min: -1e7, max: 1e7 }).optional(),
    max: param
      .number({ help: 'The greatest distance. 0 keeps what is inside a polygon.', unit: 'm', min: -1e7, max: 1e7 })
      .optional(),
  }),
  evaluate({ points, to, min, max }, context) {
    if (min === undefined && max === undefined) context.fail('MISSING_VALUE', 'give min, max or both.');
    if ((min ?? -Infinity) > (max ?? Infinity))
      context.fail('INVALID_VALUE', `found ${min}, which is above max, ${max}.`, ['min']);
    const reach = distanceReach(min ?? 0, max);
    return step(
      context,
      points,
      () => ({ reach }),
      (cell) => filterByDistance(points.inBox(cell), { to: featuresNear(to, padBox(cell, reach)), min, max }),
    );
  },
});

export const chooseAssets = /* @__PURE__ */ defineNode({
  type: 'choose-assets',
  revision: 1,
  family: FAMILY,
  help: 'Gives each point a model and a scale, so that `prune` knows its size and `place` what to put there.',
  output: 'points',
  params: () => ({ points: pointsParam(), assets: assetsParam(), scale: scaleParam(), yaw: yawParam().optional() }),
  evaluate(params, context) {
    const { palette, dress } = dressing(context, params);
    return {
      ...step(context, params.points, noMargins, (cell) => dress(params.points.inBox(cell))),
      palette,
    };
  },
});

export const prune = /* @__PURE__ */ defineNode({
  type: 'prune',
  revision: 1,
  family: FAMILY,
  help: "Drops points until no two overlap, judged by each model's own size once assets are chosen.",
  output: 'points',
  params: () => ({
    points: pointsParam(),
    by: z
      .enum(['bounds', 'base'])
      .prefault('bounds')
      .meta({ description: 'All of each model seen from above, or only what meets the ground.' }),
    gap: param
      .number({ help: 'Clear space between two; without assets, the least distance.', unit: 'm', min: 0, max: 1e5 })
      .prefault(0),
  }),
  evaluate({ points, by, gap }, context) {
    const { palette } = points;
    if (!palette && gap === 0)
      context.fail('MISSING_VALUE', 'these points have no size. Put choose-assets before it, or give a gap.');
    const reach = lazy(() => pruneReach((palette ? maxRadius(palette(), by) : 0) + gap / 2));
    return step(
      context,
      points,
      () => ({ halo: reach() }),
      (cell) => {
        const near = featuresNear(points, padBox(cell, reach())) as Points;
        const radius = palette
          ? withRadius(near, palette(), by).attributes.radius.map((own) => own + gap / 2)
          : gap / 2;
        return clipPoints(prunePoints(near, { radius, seed: context.seed, rounds: PRUNE_ROUNDS }), cell);
      },
    );
  },
});

export const lookAt = /* @__PURE__ */ defineNode({
  type: 'look-at',
  revision: 1,
  family: FAMILY,
  help: 'Turns each point so that its front faces the nearest place on a path, polygon or other point.',
  output: 'points',
  params: () => ({
    points: pointsParam(),
    to: param.input(['shapes', 'points'], 'What to face.'),
    maxDistance: param
      .number({ help: 'Points farther than this keep their yaw.', unit: 'm', above: 0, max: 1e7 })
      .prefault(200),
    turn: param.number({ help: 'Added afterwards: 90 lines things up along a path.', unit: 'degrees' }).prefault(0),
  }),
  evaluate: ({ points, to, maxDistance, turn }, context) =>
    step(
      context,
      points,
      () => ({ reach: maxDistance }),
      (cell) => turnToward(points.inBox(cell), { to: featuresNear(to, padBox(cell, maxDistance)), maxDistance, turn }),
    ),
});

export const jitter = /* @__PURE__ */ defineNode({
  type: 'jitter',
  revision: 1,
  family: FAMILY,
  help: 'Moves and turns each point a little, at random. Ids stay.',
  output: 'points',
  params: () => ({
    points: pointsParam(),
    distance: param.number({ help: 'The farthest a point may move.', unit: 'm', min: 0, max: 1e5 }).prefault(0.5),
    yaw: param.number({ help: 'The most a point may turn either way.', unit: 'degrees', min: 0, max: 180 }).prefault(0),
  }),
  evaluate({ points, distance, yaw }, context) {
    const move = (cell: Box): Points => {
      const near = featuresNear(points, padBox(cell, distance)) as Points;
      return clipPoints(jitterPoints(near, { distance, yaw, seed: context.seed }), cell);
    };
    return {
      ...step(context, points, () => ({ halo: distance + 0.01 }), move),
      extent: points.extent && padBox(points.extent, distance),
      locate: (id) => padBox(locatePoint(points, id), distance),
    };
  },
});

export const project = /* @__PURE__ */ defineNode({
  type: 'project',
  revision: 1,
  family: FAMILY,
  help: 'Drops points onto a land or a mesh. Those that miss it are removed and counted in a warning; so, silently, are those outside the limits.',
  output: 'points',
  oneOf: ['land', 'mesh'],
  params: () => ({ points: pointsParam(), ...stageParams(), ...surfaceLimitParams('') }),
  evaluate(params, context) {
    const { points } = params;
    const stage = stageOf(params);
    const { surface } = stage;
    tallyMisses(context, stage, points);
    const limitsAt = surfaceLimits(context, params, 90);
    return step(context, points, noMargins, (cell) => {
      const all = onSurface(points.inBox(cell), surface);
      return filterBySurface(all, { surface, ...limitsAt(all) });
    });
  },
});
