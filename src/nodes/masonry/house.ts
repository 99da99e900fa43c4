import { z } from 'zod';
import { defineNode, type NodeContext } from '../../graph/define-node.js';
import { param } from '../../graph/params.js';
import { type House, ROOFS } from '../../masonry/building.js';
import { checkHouse } from '../../masonry/check-house.js';
import { hypot } from '../../math/scalar.js';
import { everywhere, type Vec2 } from '../../values/box.js';
import type { ShapeSource } from '../../values/features.js';
import type { AssetSource, Land } from '../../values/land.js';
import { LIMITS } from '../../values/limits.js';
import { blamingNode } from '../splines/paths.js';
import { build } from './build.js';
import { blameFor, checkOpeningsAreNear } from './checks.js';
import { describeHouses } from './describe.js';
import { houseLot } from './lots.js';
import { colorParam, flag, landParam, metres, stoneworkParams, yawParam } from './params.js';
import { placesAlong } from './places-along.js';

const USUAL = {
  house: { storeys: 1, thickness: 0.45, roof: 'gable', chimneys: 1 },
  tower: { storeys: 3, thickness: 0.7, roof: 'battlements', chimneys: 0 },
} as const;

const USUAL_SPACING = 45;

function storeysParam(help: string): z.ZodOptional<z.ZodNumber> {
  return param.number({ help, integer: true, min: 1 }).optional();
}

function houseParams(type: House['type']) {
  const usual = USUAL[type];
  const shapeDefault = type === 'house' ? 'size [8, 6]' : 'radius 3';
  const ring = (): z.ZodArray<z.ZodType<Vec2, Vec2>> => z.array(param.offset('A corner, in its own space.')).min(3);
  const place = z.strictObject({
    at: param.position('Its centre.'),
    yaw: yawParam("In place of the node's."),
    storeys: storeysParam("In place of the node's."),
  });
  return {
    land: landParam(),
    center: param.position('Where its own origin lies. Default [0, 0].').optional(),
    centers: z
      .array(z.union([param.position('A centre.'), place]))
      .min(1)
      .max(LIMITS.buildings)
      .optional()
      .meta({
        description: 'In place of center, for several alike: [x, z], or { at, yaw, storeys }.',
      }),
    yaw: yawParam('About Y. At 0 its front faces +Z.'),
    size: param
      .perAxis({
        help: `[width, depth] to the outer faces. Give one of size, radius and outline. Default: ${shapeDefault}.`,
        unit: 'm',
        above: 0,
      })
      .optional(),
    radius: metres('Of a round one, to the outer face.'),
    outline: ring().optional().meta({ description: 'The corners of its outer faces, in its own space.' }),
    courtyards: z.array(ring()).optional().meta({ description: 'Outlines within it that are open to the sky.' }),
    storeys: storeysParam(`Default ${usual.storeys}.`),
    storeyHeight: metres('Rounded to whole courses. Default 3.'),
    thickness: metres(`Of its walls. Default ${usual.thickness}, or a quarter of a small radius.`),
    roof: z
      .enum(ROOFS)
      .optional()
      .meta({ description: `Default: cone if it is round, and otherwise ${usual.roof}.` }),
    roofPitch: param.number({ help: 'Default: 45, or 60 for a cone.', unit: 'degrees' }).optional(),
    overhang: param
      .number({ help: 'How far the eaves reach past the walls. Default 0.45, or less if steep.', unit: 'm', min: 0 })
      .optional(),
    roofColor: colorParam('Default terracotta.'),
    chimneys: z
      .union([param.number({ help: 'How many.', integer: true, min: 0 }), z.array(param.offset('In its own space.'))])
      .optional()
      .meta({ description: `How many, or where they stand. Default ${usual.chimneys}.` }),
    floors: flag('Whether each storey has boards. Default true.'),
    windows: flag('Whether it gets windows all round, besides its openings. Default true.'),
    door: flag('Whether it gets a door in front. Default: unless its openings have one.'),
    floorLevel: param
      .number({ help: 'The height of its ground floor. Default: just above all the ground under it.', unit: 'm' })
      .optional(),
    ...stoneworkParams('own', 'chalk'),
  };
}

type HouseParams = z.output<z.ZodObject<ReturnType<typeof houseParams>>>;

function buildHouses(
  type: House['type'],
  params: HouseParams,
  context: NodeContext,
  found?: HouseParams['centers'],
): Land | AssetSource {
  const { land, palette, atlas, brick, tags, attributes, ...settings } = params;
  const { center, centers } = settings;
  if (center && centers) context.fail('INVALID_VALUE', 'give center or centers, not both.', ['centers']);
  const rows = new Map<string, number>();
  const lots = describeHouses({ ...settings, type, centers: found ?? centers }, context).map(
    ({ id, building }, row) => {
      const [at, own] = [building.center, centers?.[row] ?? {}];
      const blame = blameFor(context, (steps) => (steps[0] in own ? ['centers', row, ...steps] : steps));
      blame(() => checkHouse(building));
      const twin = rows.get(`${at}`);
      if (twin !== undefined)
        context.fail('INVALID_VALUE', `centers[${twin}] is at [${at.join(', ')}] too. Remove one.`, ['centers', row]);
      rows.set(`${at}`, row);
      return houseLot(id, building, blame);
    },
  );
  const [{ id, building, blame }] = lots;
  checkOpeningsAreNear(
    context,
    houseLot(id, { ...(building as House), center: [0, 0], yaw: 0, courtyards: [] }, blame),
  );
  return build(context, lots, { land, palette, atlas, brick, tags, attributes });
}

function towerParams() {
  const { land, center, centers, ...rest } = houseParams('tower');
  const pathHelp =
    'In place of center: a wall, a spline or an outline. They stand beside each road that crosses it, on its corners, and between.';
  const spacingHelp = `With path: the most from one to the next, where there is room. Default ${USUAL_SPACING}.`;
  return {
    land,
    center,
    centers,
    path: param.input(['shapes'], pathHelp).optional(),
    spacing: param.number({ help: spacingHelp, unit: 'm', min: 1, max: 1e6 }).optional(),
    ...rest,
  };
}

function buildAlong(path: ShapeSource, spacing: number, params: HouseParams, context: NodeContext): Land | AssetSource {
  const { land, size, radius, outline, yaw = 0 } = params;
  const other = (['center', 'centers'] as const).find((name) => params[name]);
  if (other) context.fail('INVALID_VALUE', `give ${other} or path, not both.`, ['path']);
  const [{ id, building }] = describeHouses({ type: 'tower', size, radius, outline }, context);
  const [corners] = houseLot(id, building, (call) => call()).lines;
  const reach = Math.max(...corners.map((corner) => hypot(...corner)));
  const find = (): ReturnType<typeof placesAlong> =>
    placesAlong(path.inBox(everywhere()), { land, spacing, radius: reach });
  const places = blamingNode(context, find, 'spacing').map((place) => ({ ...place, yaw: (place.yaw + yaw) % 360 }));
  if (places.length > 0) return buildHouses('tower', params, context, places);
  if (!land) context.fail('INVALID_VALUE', 'it has no line to follow.', ['path']);
  context.warn({ code: 'NOTHING_PLACED', message: 'no place on its line is clear of roads, water and buildings.' });
  return land;
}

export const house = /* @__PURE__ */ defineNode({
  type: 'house',
  revision: 1,
  family: 'Buildings',
  help: 'A house of bricks on a rectangle, a circle or any outline, with a door, windows, floors and a tiled roof.',
  output: ['asset', 'land'],
  params: () => houseParams('house'),
  evaluate: (params, context) => buildHouses('house', params, context),
});

export const tower = /* @__PURE__ */ defineNode({
  type: 'tower',
  revision: 1,
  family: 'Buildings',
  help: 'A house that is round, tall and thick-walled by default, with a cone or battlements.',
  output: ['asset', 'land'],
  params: towerParams,
  evaluate({ path, spacing, ...params }, context) {
    if (path) return buildAlong(path, spacing ?? USUAL_SPACING, params, context);
    if (spacing) context.fail('INVALID_VALUE', 'spacing is for towers along a line. Give a path too.', ['spacing']);
    return buildHouses('tower', params, context);
  },
});
