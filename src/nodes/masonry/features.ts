// Buildings in a land's plan, for game logic.

import type { HeightAt } from '../../masonry/building.js';
import { checkHouse } from '../../masonry/check-house.js';
import { surveyHouse } from '../../masonry/houses/survey-house.js';
import { rotated } from '../../masonry/rotations.js';
import { atan2, DEGREE } from '../../math/trigonometry.js';
import type { Socket } from '../../values/asset.js';
import type { MasonryPart } from '../../values/bricks.js';
import type { ThingLabel } from '../../values/things.js';
import type { PlanFeature } from '../../values/works.js';
import type { Lot } from './lots.js';

/** Metres above a floor up to which an opening can be walked through. */
const THRESHOLD = 0.05;

export interface Door extends Socket {
  readonly id: string;
  readonly width: number;
  readonly height: number;
}

/** What is walked on: the ground by a wall, and a house's ground floor. */
function floorOf({ id, building }: Lot, ground: HeightAt): HeightAt {
  if (building.type === 'wall') return ground;
  const { floor } = surveyHouse(id, checkHouse(building), ground);
  return () => floor;
}

/** The doors and gates in some of a building's parts. A house's face outward. */
export function doorsOf(lot: Lot, parts: readonly MasonryPart[], ground: HeightAt): Door[] {
  const floorAt = floorOf(lot, ground);
  return parts
    .flatMap(({ openings }) => openings)
    .flatMap(({ id, fitting, center: [x, y, z], rotation, halfExtents: [halfWidth, halfHeight] }): Door[] => {
      const floor = floorAt(x, z);
      if (fitting === 'glass' || fitting === 'shutters' || y - halfHeight > floor + THRESHOLD) return [];
      const [outX, , outZ] = rotated(rotation, [0, 0, 1]);
      const sizes = { width: 2 * halfWidth, height: y + halfHeight - floor };
      return [{ id, name: 'door', position: [x, floor, z], yaw: atan2(outX, outZ) / DEGREE + 0, ...sizes }];
    });
}

export function doorFeature(lot: Lot, label: ThingLabel, { id, position, yaw, width, height }: Door): PlanFeature {
  const attributes = { yaw, width, height };
  return {
    ...label,
    id,
    role: 'marker',
    parent: lot.id,
    tags: ['door'],
    attributes,
    points: Float64Array.from(position),
  };
}

/** A wall's centre line, or a house's footprint and its courtyards. */
export function featuresOf(lot: Lot, label: ThingLabel, ground: HeightAt): PlanFeature[] {
  const { id, lines, wall } = lot;
  const floorAt = floorOf(lot, ground);
  return lines.map((line, at) => ({
    ...label,
    ...(at === 0 ? { id } : { id: `${id}/courtyard-${at}`, role: 'courtyard', parent: id }),
    points: Float64Array.from(line.flatMap(([x, z]) => [x, floorAt(x, z), z])),
    ...(wall && { widths: wall.widths }),
  }));
}
