import { z } from 'zod';
import { defineNode } from '../../graph/define-node.js';
import { param } from '../../graph/params.js';
import { CROWNS, type Wall } from '../../masonry/building.js';
import { checkWall } from '../../masonry/check-wall.js';
import { contentHash } from '../../math/content-hash.js';
import { TANGENT_MODES } from '../../path/control-points.js';
import { everywhere, type Vec2 } from '../../values/box.js';
import { createShapes, type ShapeSource } from '../../values/features.js';
import { idsByPlace } from '../../values/ids.js';
import { LIMITS } from '../../values/limits.js';
import { lazy } from '../../values/value.js';
import { build } from './build.js';
import { blameFor, checkOpeningsAreNear } from './checks.js';
import { describeWalls, USUAL_THICKNESS } from './describe.js';
import { type Lot, wallLot } from './lots.js';
import { colorParam, flag, landParam, metres, stoneworkParams } from './params.js';

/** Square metres between two edges below which they are one. */
const STRAIGHT = 1e-5;

function pointParam() {
  return z.union([
    param.position('A point.'),
    z.strictObject({
      at: param.position('Where it is.'),
      height: metres('At this point.'),
      thickness: metres('At this point.'),
      color: colorParam('Of the bricks from this point on, until another names one.'),
      tangent: z
        .enum(TANGENT_MODES)
        .optional()
        .meta({ description: "Default: broken with two handles, smooth with one, and otherwise the wall's." }),
      in: param.offset('From the point to the handle before it.').optional(),
      out: param.offset('From the point to the handle after it.').optional(),
    }),
  ]);
}

/** A lot cuts its straight sides into short edges, which would leave a settlement no room for a gate between corners. */
function withoutStraights(line: readonly Vec2[]): Vec2[] {
  return line.filter(([x, z], at) => {
    const [before, after] = [line[at - 1], line[at + 1]];
    return (
      !before || !after || Math.abs((x - before[0]) * (after[1] - z) - (z - before[1]) * (after[0] - x)) > STRAIGHT
    );
  });
}

/** A node's walls are all closed or all open. */
function linesOf(salt: string, lots: readonly Lot[]): ShapeSource {
  const closed = (lots[0].building as Wall).closed;
  const lines = lots.map(({ lines: [line] }) => withoutStraights(line).slice(0, closed ? -1 : undefined));
  const [x, z] = [0, 1].map((axis) => lines.map(([first]) => first[axis]));
  const ids = { prefix: salt, parts: idsByPlace(x, z) };
  const shapes = lazy(() => ({ ...createShapes(closed ? 'polygon' : 'path', lines), ids }));
  return { kind: 'shapes', thickness: 0, key: lazy(() => contentHash(shapes())), inBox: shapes };
}

export const wall = /* @__PURE__ */ defineNode({
  type: 'wall',
  revision: 3,
  family: 'Buildings',
  help: "A wall of bricks along a line. Its footings reach the ground, it bonds with the buildings that it meets, and it opens an arch for each road. `line` is its centre line, for towers or a settlement's boundary.",
  output: ['asset', 'land'],
  ports: { line: 'shapes' },
  oneOf: ['through', 'path'],
  params: () => ({
    land: landParam(),
    through: z.array(pointParam()).min(2).max(LIMITS.splinePoints).optional().meta({
      description: 'Its centre line: [x, z], or { at, height, thickness, color, tangent, in, out }.',
    }),
    path: param.input(['shapes'], "In place of through: a spline, or a shape's outline.").optional(),
    closed: flag('Whether the last point joins the first. Default: if they are the same.'),
    tangent: z.enum(TANGENT_MODES).optional().meta({
      description: 'For points that name none. Default auto, a smooth curve; linear makes corners.',
    }),
    height: metres('From the ground to the top of the coping or the merlons. Default 3.'),
    thickness: param.number({ help: 'From face to face.', unit: 'm', above: 0 }).prefault(USUAL_THICKNESS),
    crown: z.enum(CROWNS).optional().meta({ description: 'What tops it. Default coping.' }),
    followGround: flag('Whether the top follows the ground, or else runs straight from point to point. Default true.'),
    ...stoneworkParams('world', 'its color'),
  }),
  evaluate({ land, path, palette, atlas, brick, tags, attributes, ...settings }, context) {
    if (path && (settings.closed !== undefined || settings.tangent))
      context.fail('INVALID_VALUE', 'a path has its own shape. Set this on the spline.', [
        settings.tangent ? 'tangent' : 'closed',
      ]);
    const walls = describeWalls({ ...settings, path: path?.inBox(everywhere()) }, context);
    if (walls.length === 0) context.fail('INVALID_VALUE', 'it has no line to follow.', ['path']);
    if (walls.length > 1 && settings.openings)
      context.fail('INVALID_VALUE', `its path has ${walls.length} lines. Give openings to a wall of one.`, [
        'openings',
      ]);
    const lots = walls.map(({ id, building }) => {
      const blame = blameFor(context, (steps) => (path && steps[0] === 'through' ? ['path'] : steps));
      blame(() => checkWall(building));
      return wallLot(id, building, blame);
    });
    checkOpeningsAreNear(context, lots[0]);
    const output = build(context, lots, { land, palette, atlas, brick, tags, attributes });
    return { output, line: linesOf(context.salt, lots) };
  },
});
