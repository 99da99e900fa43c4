// What the nodes that plan roads share: a road's limits as parameters, and a land as a planner sees it.

import { param } from '../../graph/params.js';
import { contentHash } from '../../math/content-hash.js';
import type { Country, Rules } from '../../roads/plan/country.js';
import type { RoadLine } from '../../roads/plan/road-lines.js';
import {
  distancesToEnclosures,
  distancesToWorks,
  isLoose,
  opensForRoads,
  roadsOf,
  waterLevels,
} from '../../terrain/land-queries.js';
import { type Box, padBox } from '../../values/box.js';
import type { Points } from '../../values/features.js';
import type { Land } from '../../values/land.js';
import { checkLimit } from '../../values/limits.js';
import type { PlanFeature } from '../../values/works.js';

export const DEFAULT_WIDTH = 5;
export const WIDTHS = { min: 0.5, max: 60 };
const RADIUS_PER_WIDTH = 2.4;

export function limitParams(widthDefault: string, radiusDefault = '') {
  return {
    width: param.number({ help: `From edge to edge. Default: ${widthDefault}.`, unit: 'm', ...WIDTHS }).optional(),
    maxGrade: param
      .number({ help: 'The steepest that any part of its surface climbs, as rise over run.', min: 0.01, max: 1 })
      .prefault(0.12),
    minRadius: param
      .number({
        help: `Of its tightest bend, at the centre line. Default: ${RADIUS_PER_WIDTH} times the width${radiusDefault}.`,
        unit: 'm',
        min: 1,
        max: 300,
      })
      .optional(),
    maxSpan: param
      .number({ help: 'The widest water or ravine that it finds a way over.', unit: 'm', min: 0, max: 1000 })
      .prefault(80),
  };
}

export function usualRadius(width: number): number {
  return RADIUS_PER_WIDTH * width;
}

function lineOf({ points, widths }: PlanFeature): RoadLine[] {
  if (!widths || widths.length < 2) return [];
  const [x, y, z] = [0, 1, 2].map((axis) => widths.map((_, at) => points[3 * at + axis]));
  return [{ x, y, z, widths }];
}

export function obstaclesOf(land: Land, box: Box): Points[] {
  return land.layers.flatMap((layer) => {
    if (isLoose(layer) || layer.claimReach() === 0) return [];
    const near = padBox(box, layer.claimReach());
    const advice = 'Build the road first, or give them the role prop, which roads clear away.';
    checkLimit('instances', layer.candidates(near), `things of "${layer.node}" for a road to go around`, advice);
    return [layer.claims(near)];
  });
}

export function countryOf(land: Land, bounds: Box | undefined): Country {
  const waters = land.works.filter(({ role }) => role === 'water');
  const others = land.works.filter(
    (works) => works.role !== 'water' && works.role !== 'road' && !opensForRoads(works) && !works.enclosures,
  );
  return {
    ground: land.surface,
    bounds,
    waterLevels: (positions) => waterLevels(land, positions),
    toWater: (positions, maxDistance) => distancesToWorks(waters, positions, maxDistance),
    toClaims: (positions, maxDistance) => distancesToWorks(others, positions, maxDistance),
    toEnclosures: (positions, maxDistance) => distancesToEnclosures(land.works, positions, maxDistance),
    obstacles: (box) => obstaclesOf(land, box),
    roads: (box) => roadsOf(land, box).flatMap(lineOf),
    walls: (box) => land.works.flatMap(({ buildings }) => buildings?.walls(box) ?? []),
  };
}

/** Covers all that planning within a box reads of a land. No plant or prop enters it. */
export function countryKey(land: Land, rules: Rules, box: Box): string {
  // A coarse survey's samples reach beyond its box.
  const read = padBox(box, rules.gap + 4 * rules.sampling + (box[2] - box[0] + box[3] - box[1]) / 200);
  const discs = obstaclesOf(land, read).map(({ x, z, attributes }) => [x, z, attributes.radius]);
  return contentHash(rules, box, land.groundKey(read), discs);
}
