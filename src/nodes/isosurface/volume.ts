import { defineNode, type NodeContext } from '../../graph/define-node.js';
import { param } from '../../graph/params.js';
import { NO_WALLS, SmoothVolume } from '../../isosurface/smooth-volume.js';
import { beyond, extentOfSurface, fillOf } from '../../isosurface/survey.js';
import type { Box, Vec2 } from '../../values/box.js';
import type { Field } from '../../values/field.js';
import { LIMITS } from '../../values/limits.js';
import type { Extent } from '../../values/mesh.js';
import { coverParam, surfaceRules } from './cover.js';
import { FAMILY, pointParam } from './params.js';
import { smoothValue } from './smooth-value.js';

/** Cells of solid that a bounded world keeps beneath its lowest ground. */
const BEDROCK = 4;
const MOST_HEIGHT = 1e8;

/** The document's bounds and the given heights; and a floor, if solid would go on down for ever within bounds. */
function wallsOf(context: NodeContext, field: Field, cellSize: number, heights?: Vec2, bounds?: Box): Extent {
  const [west, north, east, south] = bounds ?? [-Infinity, -Infinity, Infinity, Infinity];
  const between = ([low, high]: Vec2): Extent => ({ min: [west, low, north], max: [east, high, south] });
  if (heights) return between(heights);
  const open = between([NO_WALLS.min[1], NO_WALLS.max[1]]);
  const fill = fillOf(field, beyond(open, 1, 1, -LIMITS.coordinate));
  if (fill) {
    const message = `it is ${fill} everywhere${bounds ? " within the world's bounds" : ''}, so it has no surface. Negative values are solid.`;
    context.fail('INVALID_VALUE', message, ['field']);
  }
  const { min, max } = extentOfSurface(field, open, cellSize);
  if (!(Math.max(Math.abs(min[1]), Math.abs(max[1])) <= MOST_HEIGHT)) {
    const message = 'nothing in its field says how low and how high the surface can lie. Set heights: [low, high].';
    context.fail('MISSING_VALUE', message, ['field']);
  }
  const end = (direction: number, place: number): number =>
    bounds && fillOf(field, beyond(open, 1, direction, place)) === 'solid'
      ? place + direction * BEDROCK * cellSize
      : direction * Infinity;
  return between([end(-1, min[1]), end(1, max[1])]);
}

export const volume = /* @__PURE__ */ defineNode({
  type: 'volume',
  revision: 1,
  family: FAMILY,
  help: "Makes smooth ground with caves and overhangs from a 3D field. It is cut off, and closed, at the world's bounds.",
  output: 'volume',
  params: () => ({
    field: param.field({ help: 'Negative in what is solid.' }),
    cellSize: param.number({ help: 'Samples lie on multiples of this.', unit: 'm', min: 0.01, max: 1e5 }).prefault(1),
    heights: param
      .pair({
        help: 'It is cut off below and above these. Default: all that the field can reach, where that is known.',
        unit: 'm',
        min: -MOST_HEIGHT,
        max: MOST_HEIGHT,
      })
      .refine(([low, high]) => low < high, 'the lower height must come first')
      .optional(),
    center: pointParam('Makes up point away from here, as on an asteroid, for cover and for things.').optional(),
    cover: coverParam(),
    occlusion: param
      .number({ help: 'How much the colour darkens in hollows and caves.', min: 0, max: 1 })
      .prefault(0.8),
    uvScale: param
      .number({
        help: 'Texture repeats per metre. Adds triplanar UVs, which split some vertices.',
        above: 0,
        max: 1000,
      })
      .optional(),
  }),
  evaluate({ field, cellSize, heights, center, cover, occlusion, uvScale }, context) {
    const walls = wallsOf(context, field, cellSize, heights, context.bounds);
    const untouched = new SmoothVolume({ field, cellSize, walls });
    const rules = surfaceRules(cover, center !== undefined);
    return smoothValue({
      context,
      keyOf: context.keyFor({ local: () => ({ walls: [walls.min.join(), walls.max.join()] }) }),
      field,
      walls,
      untouched,
      shaped: untouched,
      paint: { field: untouched.field, cellSize, center, rules, occlusion, seed: context.seed },
      uvScale,
      layers: [],
    });
  },
});
