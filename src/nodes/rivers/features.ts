// Rivers and lakes as the features of a plan, and as shapes.

import { distancesAlong } from '../../path/distances.js';
import { areaWithin } from '../../rivers/line.js';
import type { Lake, River, WaterLine, Waters } from '../../rivers/waters.js';
import { type Box, boxesTouch, padBox, type Vec2 } from '../../values/box.js';
import type { Shapes } from '../../values/features.js';
import { boxOfSamples } from '../../values/samples.js';
import type { PlanFeature } from '../../values/works.js';

/** The last part of an id. */
const SLOTS = { river: 0, lake: 1 };

export interface WaterFeature {
  readonly kind: keyof typeof SLOTS;
  readonly place: Vec2;
  readonly box: Box;
  readonly line: WaterLine;
  readonly heights: Float64Array;
  readonly feature: PlanFeature;
}

export function waterId(salt: string, kind: keyof typeof SLOTS, { place }: River | Lake): string {
  return `${salt}/${place}/${SLOTS[kind]}`;
}

export function listFeatures({ rivers, lakes }: Waters, node: string, salt: string): WaterFeature[] {
  const describe = (
    kind: WaterFeature['kind'],
    body: River | Lake,
    { line, heights }: Pick<WaterFeature, 'line' | 'heights'>,
    attributes: PlanFeature['attributes'],
  ): WaterFeature => {
    const columns = [line.x, heights, line.z];
    const points = Float64Array.from({ length: 3 * heights.length }, (_, at) => columns[at % 3][Math.floor(at / 3)]);
    const label = { id: waterId(salt, kind, body), role: 'water', node, tags: [kind], attributes };
    const feature = { ...label, points, ...(kind === 'river' && { widths: line.width }) };
    const box = padBox(boxOfSamples(line), line.width[heights.length - 1] / 2);
    return { kind, place: body.place, box, line, heights, feature };
  };
  const describeRiver = (river: River): WaterFeature => {
    const { line, surface, fromLake, fromEdge, end, into } = river;
    const [kind, bodies] = end === 'lake' ? (['lake', lakes] as const) : (['river', rivers] as const);
    const attributes = {
      source: fromEdge ? 'edge' : fromLake === undefined ? 'spring' : 'lake',
      ...(fromLake !== undefined && { from: waterId(salt, 'lake', lakes[fromLake]) }),
      end,
      ...(into !== undefined && { into: waterId(salt, kind, bodies[into]) }),
      length: Math.round(distancesAlong(line)[surface.length - 1]),
      catchment: Math.round(river.catchment) / 1e6,
    };
    return describe('river', river, { line, heights: surface }, attributes);
  };
  const describeLake = (lake: Lake): WaterFeature => {
    const { level, shores } = lake;
    const area = Math.round(shores.reduce((sum, shore) => sum + areaWithin(shore), 0));
    const attributes = { level, area, islands: shores.length - 1 };
    return describe('lake', lake, { line: shores[0], heights: shores[0].level }, attributes);
  };
  return [...rivers.map(describeRiver), ...lakes.map(describeLake)];
}

export function touching(features: readonly WaterFeature[], box: Box): WaterFeature[] {
  return features.filter((feature) => boxesTouch(feature.box, box));
}

/** Rivers as paths, or lakes as polygons, at the height of their water. */
export function toShapes(features: readonly WaterFeature[], kind: WaterFeature['kind'], prefix: string): Shapes {
  const chosen = features.filter((feature) => feature.kind === kind);
  // A polygon does not repeat its first corner.
  const corners = (column: Float64Array): number[] => [...(kind === 'lake' ? column.subarray(1) : column)];
  const join = (read: (feature: WaterFeature) => Float64Array): Float64Array =>
    Float64Array.from(chosen.flatMap((feature) => corners(read(feature))));
  const starts = new Uint32Array(chosen.length + 1);
  for (const [row, { heights }] of chosen.entries()) starts[row + 1] = starts[row] + corners(heights).length;
  return {
    geometry: kind === 'lake' ? 'polygon' : 'path',
    count: chosen.length,
    ids: { prefix, parts: Float64Array.from(chosen.flatMap(({ place }) => [...place, SLOTS[kind]])) },
    starts,
    x: join(({ line }) => line.x),
    y: join(({ heights }) => heights),
    z: join(({ line }) => line.z),
    attributes: {},
    ...(kind === 'river' && { cornerAttributes: { width: join(({ line }) => line.width) } }),
    absolute: true,
  };
}
