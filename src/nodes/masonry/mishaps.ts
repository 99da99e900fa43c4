// The ways in which a building can stand badly.

import { hypot } from '../../math/scalar.js';
import { distancesToWorks, waterLevels } from '../../terrain/land-queries.js';
import { type Box, boxOwns, type Vec2 } from '../../values/box.js';
import { type Block, boxOfPart, type MasonryPart } from '../../values/bricks.js';
import type { Land } from '../../values/land.js';
import { boxOfSamples, coveringLattice, type Positions, toPositions } from '../../values/samples.js';
import { roadblockIn } from './blocked-roads.js';
import { anchorOf, distancesToLots, type Lot, middleOf, VERGE } from './lots.js';
import { SharedMasonry } from './shared-masonry.js';

/** Finds the places in a box at which a building stands badly: its centre, or one for each stretch of a wall. */
type Mishap = (land: Land, lot: Lot, box: Box) => Vec2[];

const SAMPLES_ACROSS = 24;

/** Places all over a house's footprint. */
function placesUnder(lot: Lot): Positions {
  const { shape } = lot.claims[0];
  const box = boxOfSamples(shape);
  const all = toPositions(coveringLattice(box, (box[2] - box[0]) / SAMPLES_ACROSS, (box[3] - box[1]) / SAMPLES_ACROSS));
  const distances = distancesToLots([lot], all, 1);
  const inside = (column: Float64Array): Float64Array => column.filter((_, row) => distances[row] <= -VERGE);
  return { x: Float64Array.of(...shape.x, ...inside(all.x)), z: Float64Array.of(...shape.z, ...inside(all.z)) };
}

function partsIn(land: Land, lot: Lot, box: Box): MasonryPart[] {
  if (!lot.wall) return boxOwns(box, ...anchorOf(lot)) ? SharedMasonry.of(land).parts(lot) : [];
  return SharedMasonry.of(land)
    .parts(lot, box)
    .filter((part) => boxOwns(box, ...middleOf(boxOfPart(part))));
}

function rounded([x, z]: Vec2): Vec2 {
  return [Math.round(x) + 0, Math.round(z) + 0];
}

/** A wall may wade through water, as long as it shows. */
function inWater(land: Land, lot: Lot, box: Box): Vec2[] {
  if (land.seaLevel === undefined && !land.works.some((works) => works.waterLevels)) return [];
  if (lot.wall) return partsIn(land, lot, box).flatMap((part) => drownedPlaces(land, part).slice(0, 1));
  if (!boxOwns(box, ...anchorOf(lot))) return [];
  const places = placesUnder(lot);
  const { heights } = land.surface.probe(places);
  return waterLevels(land, places).some((level, row) => heights[row] <= level) ? [anchorOf(lot)] : [];
}

function drownedPlaces(land: Land, { blocks }: MasonryPart): Vec2[] {
  if (blocks.length === 0) return [];
  const [x, z] = [0, 2].map((axis) => Float64Array.from(blocks, ({ center }) => center[axis]));
  const levels = waterLevels(land, { x, z });
  const isDry = blocks.map(({ center, halfExtents }, row) => center[1] + halfExtents[1] > levels[row]);
  // Blocks lie on one another, so a drowned one counts only if none that is dry stands over it.
  const isUnder = (row: number, { center, halfExtents }: Block): boolean =>
    hypot(center[0] - x[row], center[2] - z[row]) <= hypot(halfExtents[0], halfExtents[2]);
  return blocks.flatMap((_, row) =>
    blocks.some((block, other) => isDry[other] && isUnder(row, block)) ? [] : [rounded([x[row], z[row]])],
  );
}

function onRoad(land: Land, lot: Lot, box: Box): Vec2[] {
  if (!land.works.some(({ role }) => role === 'road')) return [];
  return partsIn(land, lot, box).flatMap((part) => {
    const place = roadblockIn(land, part);
    return place ? [lot.wall ? rounded(place) : anchorOf(lot)] : [];
  });
}

export const MISHAPS: readonly { code: string; find: Mishap; house: string; wall: string }[] = [
  {
    code: 'BUILDING_IN_WATER',
    find: inWater,
    house: 'stands in water. Move it to dry ground',
    wall: 'is wholly under water. Move it, or raise its height',
  },
  {
    code: 'BUILDING_ON_ROAD',
    find: onRoad,
    house: 'stands on a road. Move one of them, or let a later road find its own way around with through',
    wall: 'stands on a road that does not cross it there. Move one of them, or let a later road find its own way with through',
  },
];

/** Where it runs into a settlement's building, if it does. Those are models, so no bricks bond with them. */
export function collisionOf(land: Land, lot: Lot): Vec2 | undefined {
  const models = land.works.filter(({ tall }) => tall);
  if (models.length === 0) return undefined;
  const places = lot.wall ?? placesUnder(lot);
  const row = distancesToWorks(models, places, 1).findIndex((distance) => distance <= -VERGE);
  return row < 0 ? undefined : rounded([places.x[row], places.z[row]]);
}
