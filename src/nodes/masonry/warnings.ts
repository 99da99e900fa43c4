// A building that stands badly is built all the same, with a warning.

import type { NodeContext } from '../../graph/define-node.js';
import { distancesToWorks, waterLevels } from '../../terrain/land-queries.js';
import { type Box, boxOwns, type Vec2 } from '../../values/box.js';
import type { Land } from '../../values/land.js';
import { formatCount } from '../../values/limits.js';
import { boxOfSamples, coveringLattice, type Positions, toPositions } from '../../values/samples.js';
import { lazy } from '../../values/value.js';
import { anchorOf } from './buildings.js';
import { claimsNear, distancesToLots, type Lot, VERGE } from './lots.js';

const SAMPLES_ACROSS = 24;
/** Metres beyond its edges that a road claims. */
const ROAD_VERGE = 1;

/** Places all over a house's footprint. */
function placesUnder(lot: Lot): Positions {
  const { shape } = lot.claims[0];
  const box = boxOfSamples(shape);
  const all = toPositions(coveringLattice(box, (box[2] - box[0]) / SAMPLES_ACROSS, (box[3] - box[1]) / SAMPLES_ACROSS));
  const distances = distancesToLots([lot], all, 1);
  const inside = (column: Float64Array): Float64Array => column.filter((_, row) => distances[row] <= -VERGE);
  return { x: Float64Array.of(...shape.x, ...inside(all.x)), z: Float64Array.of(...shape.z, ...inside(all.z)) };
}

function isInWater(land: Land, places: Positions): boolean {
  const { heights } = land.surface.probe(places);
  return waterLevels(land, places).some((level, row) => heights[row] <= level);
}

function isOnRoad(land: Land, places: Positions): boolean {
  const roads = land.works.filter(({ role }) => role === 'road');
  return distancesToWorks(roads, places, 1).some((distance) => distance <= -ROAD_VERGE);
}

/** Where it runs into a settlement's building, if it does. Those are models, so no bricks bond with them. */
function collisionOf(land: Land, lot: Lot): Vec2 | undefined {
  const models = land.works.filter(({ tall }) => tall);
  if (models.length === 0) return undefined;
  const places = lot.wall ?? placesUnder(lot);
  const row = distancesToWorks(models, places, 1).findIndex((distance) => distance <= -VERGE);
  return row < 0 ? undefined : [Math.round(places.x[row]), Math.round(places.z[row])];
}

export function tallyMishaps(context: NodeContext, land: Land, lots: readonly Lot[]): void {
  const houses = lots.filter(({ building }) => building.type !== 'wall');
  const isWithin = (lot: Lot, box: Box): boolean =>
    houses.includes(lot) ? boxOwns(box, ...anchorOf(lot)) : claimsNear([lot], box).length > 0;
  for (const [code, test, what] of [
    ['BUILDING_IN_WATER', isInWater, 'in water. Move it to dry ground'],
    ['BUILDING_ON_ROAD', isOnRoad, 'on a road. Move it, or put the road after it, so that the road goes around'],
  ] as const) {
    const fails = (lot: Lot): boolean => test(land, placesUnder(lot));
    context.tally({
      count: (box) => houses.filter((lot) => boxOwns(box, ...anchorOf(lot)) && fails(lot)).length,
      warning(count) {
        const first = houses.find(fails) as Lot;
        const at = anchorOf(first);
        const more = count > 1 ? ` So do ${formatCount(count - 1)} more.` : '';
        return { code, message: `the ${first.building.type} at [${at.join(', ')}] stands ${what}.${more}`, at, count };
      },
    });
  }
  const collisions = lazy(() => lots.map((lot) => collisionOf(land, lot)).filter((place) => place !== undefined));
  context.tally({
    count: (box) => collisions().filter((place) => boxOwns(box, ...place)).length,
    warning(count) {
      const [at] = collisions();
      const message = `it runs into a settlement's building at [${at.join(', ')}]. Move it, or put the settlement after it, so that its buildings keep off.`;
      return { code: 'BUILDING_IN_THE_WAY', message, at, count };
    },
  });
  context.tally({
    count: () => 0,
    beyond: (bounds) => lots.filter((lot) => !isWithin(lot, bounds)).length,
    warning: (outside) => ({
      code: outside === lots.length ? 'NOTHING_PLACED' : 'BUILDING_OUTSIDE',
      message: `${lots.length > 1 ? `${formatCount(outside)} of its buildings lie` : 'it lies'} outside the world's bounds.`,
      wanted: lots.length,
      placed: lots.length - outside,
    }),
  });
}
