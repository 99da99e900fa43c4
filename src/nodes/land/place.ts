import { defineNode } from '../../graph/define-node.js';
import { param } from '../../graph/params.js';
import { project } from '../../points/project.js';
import type { Box } from '../../values/box.js';
import { type PointSource, type Points, withAttributes } from '../../values/features.js';
import { formatCount } from '../../values/limits.js';
import { lazy } from '../../values/value.js';
import { assetsParam, dressing, scaleParam, valuesAt, yawParam } from '../points/dressing.js';
import { cachedByCell, cellSizeFor } from '../points/sources.js';
import { Placement, placementParams, roleParam } from './placement.js';
import { countBeyond, onSurface, stageOf, stageParams, tallyMisses } from './stage.js';

export const place = /* @__PURE__ */ defineNode({
  type: 'place',
  revision: 1,
  family: 'Land',
  help: 'Stands a thing on its land or mesh at the x and z of each point, but not in water or on what earlier nodes placed. With no assets the things are markers.',
  output: ['land', 'scene'],
  ports: { points: 'points' },
  oneOf: ['land', 'mesh'],
  params: () => ({
    ...stageParams(),
    points: param.input(['points'], 'Where to put them.'),
    assets: assetsParam().optional(),
    scale: scaleParam(),
    yaw: yawParam().optional(),
    role: roleParam().optional().meta({ description: 'What the things are. Default: prop, or marker with no assets.' }),
    ...placementParams(),
  }),
  evaluate(params, context) {
    const { points: input, assets, yaw, scale } = params;
    const stage = stageOf(params);
    if (!assets && !('constant' in scale && scale.constant === 1)) {
      context.fail('INVALID_VALUE', 'scale goes with assets. Set it where they are chosen.', ['scale']);
    }
    const dressed = assets && dressing(context, { assets, scale });
    const palette = dressed?.palette ?? input.palette;
    const role = params.role ?? (palette ? 'prop' : 'marker');
    const placement = new Placement(context, stage, { ...params, role }, palette);

    const compute = (cell: Box): Points => {
      const given = onSurface(input.inBox(cell), stage.surface);
      let points: Points = { ...given, ids: { ...given.ids, prefix: context.salt } };
      if (dressed) points = dressed.dress(points);
      if (yaw) points = withAttributes(points, { yaw: valuesAt(points, yaw, context.seed, 'yaw') });
      return placement.withFloats(placement.keepFitting(placement.withRadius(points), cell));
    };
    const key = context.keyFor({ reach: lazy(() => placement.reach()) });
    const points: PointSource = {
      ...input,
      palette,
      key,
      inBox: cachedByCell(context, () => cellSizeFor(input.spacing), key, compute),
    };

    tallyMisses(context, stage, input);
    // Of an endless pattern, nobody expects every point.
    if (input.extent) {
      context.tally({
        count: (box) => project(input.inBox(box), { surface: stage.surface }).points.count - points.inBox(box).count,
        beyond: (bounds) => (stage.kind === 'land' ? countBeyond(input, bounds) : 0),
        warning: (dropped) => ({
          code: 'NOT_PLACED',
          message: `${formatCount(dropped)} of its points were dropped: in water, past an edge, or on something placed earlier.`,
          dropped,
        }),
      });
    }
    return { output: placement.addLayer(points), points };
  },
});
