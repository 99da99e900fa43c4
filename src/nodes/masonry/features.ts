// Buildings in a land's plan, for game logic.

import type { HeightAt } from '../../masonry/building.js';
import { checkHouse } from '../../masonry/check-house.js';
import { surveyHouse } from '../../masonry/houses/survey-house.js';
import { atan2, DEGREE } from '../../math/trigonometry.js';
import type { Socket } from '../../values/asset.js';
import { type Box, boxesTouch, padBox } from '../../values/box.js';
import type { MasonryPart } from '../../values/bricks.js';
import { rotated } from '../../values/rotations.js';
import { boxOfSamples, rangeOf } from '../../values/samples.js';
import type { ThingLabel } from '../../values/things.js';
import type { PlanFeature, WallLine } from '../../values/works.js';
import { marked } from '../land/marks.js';
import type { Lot } from './lots.js';

/** Metres above a floor up to which an opening can be walked through. */
const THRESHOLD = 0.05;
/** Of a centre line that is given whole, and of each section of a longer one. */
const MOST_EDGES = 2_500;
const SECTION_EDGES = 250;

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
  const door = { id, role: 'marker', parent: lot.id, tags: ['door'], attributes: { yaw, width, height } };
  return marked({ ...label, ...door, points: Float64Array.from(position) }, label);
}

/** A long wall comes in sections, so that a window reads no ground far from it. */
function sectionsOf(
  id: string,
  { x, z, widths }: WallLine,
  label: ThingLabel,
  box: Box,
  ground: HeightAt,
): PlanFeature[] {
  const edges = x.length - 1;
  const step = edges > MOST_EDGES ? SECTION_EDGES : edges;
  return Array.from({ length: Math.ceil(edges / step) }, (_, section): PlanFeature[] => {
    const [xs, zs, own] = [x, z, widths].map((column) => column.subarray(section * step, (section + 1) * step + 1));
    if (!boxesTouch(padBox(boxOfSamples({ x: xs, z: zs }), rangeOf(own)[1] / 2), box)) return [];
    const points = Float64Array.from(Array.from(xs, (atX, at) => [atX, ground(atX, zs[at]), zs[at]]).flat());
    const names = step === edges ? { id } : { id: `${id}/section-${section}`, parent: id };
    return [{ ...label, ...names, points, widths: own.slice() }];
  }).flat();
}

/** At least what touches the box of a wall's centre line, or of a house's footprint and its courtyards. */
export function featuresOf(lot: Lot, label: ThingLabel, box: Box, ground: HeightAt): PlanFeature[] {
  const { id, lines, wall } = lot;
  if (wall) return sectionsOf(id, wall, label, box, ground);
  const floorAt = floorOf(lot, ground);
  return lines.map((line, at) => ({
    ...label,
    ...(at === 0 ? { id } : { id: `${id}/courtyard-${at}`, role: 'courtyard', parent: id }),
    points: Float64Array.from(line.flatMap(([x, z]) => [x, floorAt(x, z), z])),
  }));
}
