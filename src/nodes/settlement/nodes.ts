import { defineNode, type NodeContext } from '../../graph/define-node.js';
import { clamp } from '../../math/scalar.js';
import { SURFACES } from '../../roads/build/paint.js';
import { GREATEST_SIZE, LEAST_SIZE } from '../../settlement/check-settlement.js';
import { planCemetery, planFarm, planVillage } from '../../settlement/index.js';
import type { SettlementType } from '../../settlement/recipe.js';
import { type Box, boxOwns, everywhere, type Vec2 } from '../../values/box.js';
import type { PointSource, ShapeSource } from '../../values/features.js';
import type { Land } from '../../values/land.js';
import { boxOfSamples } from '../../values/samples.js';
import { lazy } from '../../values/value.js';
import { Editor } from '../edits/editor.js';
import { marksOf } from '../land/marks.js';
import { buildSettlements } from './build.js';
import { positionsOf } from './outlines.js';
import { type SettlementParams, settlementParams, USUAL_SIZES, villageParams } from './params.js';
import { pinsIn } from './pins.js';
import { boundaryShapes, centerPoints, markerPoints } from './ports.js';
import { rampartsOn } from './ramparts.js';
import { recipeOf } from './recipe.js';
import type { Settlements } from './settlement.js';
import { type Brief, oneSettlement, type Source, settlementsAt } from './sources.js';
import { withVacancies } from './vacate.js';

const PORTS = { center: 'points', doors: 'points', gates: 'points', square: 'points', boundary: 'shapes' } as const;

function cornersOf(context: NodeContext, boundary: NonNullable<SettlementParams['boundary']>): readonly Vec2[] {
  if (Array.isArray(boundary)) return boundary;
  const { geometry, count, x, z } = boundary.inBox(everywhere());
  if (geometry !== 'polygon' || count !== 1) {
    const found = geometry === 'polygon' ? `${count} outlines` : 'an open line';
    context.fail('INVALID_VALUE', `found ${found}. Give it one outline, such as a spline with closed: true.`, [
      'boundary',
    ]);
  }
  return Array.from(x, (_, at): Vec2 => [x[at], z[at]]);
}

function sourceOf(
  context: NodeContext,
  type: SettlementType,
  params: Omit<SettlementParams, 'boundary'> & { boundary?: readonly Vec2[] },
  brief: Omit<Brief, 'size'>,
): Source {
  const { sites, center, size, boundary } = params;
  if (sites) {
    const other = (['center', 'boundary'] as const).find((name) => params[name]);
    if (other) context.fail('INVALID_VALUE', `it has both sites and a ${other}. Give it one of them.`, [other]);
    return settlementsAt(context, { ...brief, size: size ?? USUAL_SIZES[type] }, sites);
  }
  const [west, north, east, south]: Box = boundary ? boxOfSamples(positionsOf(boundary)) : [0, 0, 0, 0];
  const width = boundary ? clamp(Math.max(east - west, south - north), LEAST_SIZE, GREATEST_SIZE) : USUAL_SIZES[type];
  const middle = center ?? [(west + east) / 2, (north + south) / 2];
  if (context.bounds && !boxOwns(context.bounds, ...middle)) {
    const message = `its center, [${middle.join(', ')}], lies outside the world's bounds.`;
    context.warn({ code: 'SETTLEMENT_OUTSIDE', message, at: middle });
  }
  return oneSettlement(context, { ...brief, size: size ?? width }, middle, boundary);
}

function settle(
  context: NodeContext,
  type: SettlementType,
  params: SettlementParams,
  planner: Brief['planner'],
): { output: Land; boundary: ShapeSource } & Record<'center' | 'doors' | 'gates' | 'square', PointSource> {
  const { land, lockGround, surface, color = SURFACES[surface].color, stoneColor } = params;
  const recipe = recipeOf(context, type, params);
  // The look plans nothing again, and the land and the sites count only where a settlement lies.
  const settings = context.keyFor({
    local: () => ({ land: 0, sites: 0, surface: 0, color: 0, stoneColor: 0, tags: 0, attributes: 0 }),
  });
  const key = lazy(() => settings(everywhere()));
  const editor = Editor.of(context);
  const edits = editor.take(context.salt);
  const setting = editor.settingFor([
    ...land.layers,
    { salt: context.salt, palette: () => ({ assets: recipe().models, maxScales: [] }) },
  ]);
  const pins = editor.edits.filter((edit) => 'pin' in edit || 'move' in edit);
  const boundary = params.boundary && cornersOf(context, params.boundary);
  const ramparts = rampartsOn(land, boundary);
  const source = sourceOf(
    context,
    type,
    { ...params, boundary },
    {
      land: ramparts.length > 0 ? { ...land, works: land.works.filter((works) => !ramparts.includes(works)) } : land,
      lockGround,
      recipe,
      planner,
      key,
      pinsIn: (box) => pinsIn(box, pins, setting),
    },
  );
  const settlements: Settlements = { ...source, type, recipe, lockGround, tiled: !!params.recipe?.data.road };
  const look = { surface, color, stoneColor };
  const built = buildSettlements(
    context,
    land,
    withVacancies(settlements, edits, setting),
    look,
    marksOf(params),
    ramparts,
  );
  const output = editor.author(built, edits, { context, look, lockGround });
  const [doors, gates, square] = (['door', 'gate', 'square'] as const).map((kind) =>
    markerPoints(output, context.salt, settlements, kind, edits),
  );
  const center = centerPoints(context.salt, source);
  return { output, center, doors, gates, square, boundary: boundaryShapes(context.salt, settlements) };
}

export const village = /* @__PURE__ */ defineNode({
  type: 'village',
  revision: 5,
  family: 'Settlements',
  help: 'Builds a fenced village: lanes that follow the ground, a green, and houses with yards and a path to every door. A road that is there becomes its main street.',
  output: 'land',
  ports: PORTS,
  params: villageParams,
  evaluate: (params, context) =>
    settle(context, 'village', params, (options) =>
      planVillage({ ...options, houses: params.houses, form: params.form }),
    ),
});

export const farm = /* @__PURE__ */ defineNode({
  type: 'farm',
  revision: 5,
  family: 'Settlements',
  help: 'Builds a farm: access roads, a yard, and fields with crops in rows and scarecrows.',
  output: 'land',
  ports: PORTS,
  params: () => settlementParams('farm'),
  evaluate: (params, context) => settle(context, 'farm', params, planFarm),
});

export const cemetery = /* @__PURE__ */ defineNode({
  type: 'cemetery',
  revision: 5,
  family: 'Settlements',
  help: 'Builds a cemetery: paths, memorials with clear space around them, and rows of tombs.',
  output: 'land',
  ports: PORTS,
  params: () => settlementParams('cemetery'),
  evaluate: (params, context) => settle(context, 'cemetery', params, planCemetery),
});
