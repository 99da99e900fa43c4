// What planners ask of a land before they add to it.

import { findNearest } from '../path/nearest.js';
import { type Box, boxesTouch, padBox } from '../values/box.js';
import { filterPoints, type Palette, type Points } from '../values/features.js';
import type { Ground, Land, Layer } from '../values/land.js';
import { boxOfSamples, type Positions, rangeOf } from '../values/samples.js';
import type { Enclosure, PlanFeature, Works } from '../values/works.js';
import { boxOfFeature } from './plan-things.js';

/** The most metres that a plant keeps from a building for the sake of its crown. */
export const CROWN_REACH = 12;

/** Whether later works clear a layer's things away. Roads go around all others. */
export function isLoose({ role }: Layer): boolean {
  return role === 'plant' || role === 'prop';
}

/**
 * The height of the sea, lake or river at each position, or -Infinity. Ground at or below it is under water.
 *
 * @example
 * const wet = waterLevels(land, { x, z }).map((level, row) => Number(land.surface.heightAt(x[row], z[row]) <= level));
 */
export function waterLevels(land: Land, positions: Positions): Float64Array {
  const levels = new Float64Array(positions.x.length).fill(land.seaLevel ?? -Infinity);
  for (const works of land.works) {
    const own = works.waterLevels?.(positions);
    for (let row = 0; own && row < levels.length; row++) levels[row] = Math.max(levels[row], own[row]);
  }
  return levels;
}

/** Metres from each position to the nearest ground that any of the works claims, and at most `maxDistance`. */
export function distancesToWorks(works: readonly Works[], positions: Positions, maxDistance: number): Float64Array {
  const least = new Float64Array(positions.x.length).fill(maxDistance);
  for (const each of works) {
    const own = each.distances(positions, maxDistance);
    for (let row = 0; row < least.length; row++) least[row] = Math.min(least[row], own[row]);
  }
  return least;
}

export function enclosuresOf(works: readonly Works[], box: Box): Enclosure[] {
  return works.flatMap((each) => each.enclosures?.(box) ?? []);
}

/** Metres from each position to the nearest settlement's boundary: negative within it, and at most `maxDistance`. */
export function distancesToEnclosures(
  works: readonly Works[],
  positions: Positions,
  maxDistance: number,
): Float64Array {
  const least = new Float64Array(positions.x.length).fill(maxDistance);
  if (least.length === 0 || !works.some(({ enclosures }) => enclosures)) return least;
  for (const { boundary } of enclosuresOf(works, padBox(boxOfSamples(positions), maxDistance))) {
    const { distance } = findNearest(positions, boundary, { maxDistance });
    for (let row = 0; row < least.length; row++) least[row] = Math.min(least[row], distance[row]);
  }
  return least;
}

/** The things that lie outside every settlement, and any within one that are `spared`. */
export function keepOutOfEnclosures(
  things: Points,
  works: readonly Works[],
  spared?: (row: number) => boolean,
): Points {
  if (!works.some(({ enclosures }) => enclosures)) return things;
  const distances = distancesToEnclosures(works, things, 1);
  return filterPoints(things, (row) => distances[row] > 0 || (spared?.(row) ?? false));
}

/** The features of some of a land's works whose extent touches a box, each whole. */
export function linesOf({ works, surface }: Land, box: Box, of: (works: Works) => boolean): PlanFeature[] {
  return works
    .filter(of)
    .flatMap((each) => each.plan(box, surface).filter((feature) => boxesTouch(boxOfFeature(feature), box)));
}

/** The roads, bridges, rivers, lakes, buildings and doors of a land whose extent touches a box, each whole. */
export function planOf(land: Land, box: Box): PlanFeature[] {
  const doors = land.works.flatMap(({ buildings }) => buildings?.doors(box, land) ?? []);
  return [...linesOf(land, box, () => true), ...doors.filter((door) => boxesTouch(boxOfFeature(door), box))];
}

/** The centre lines of the roads whose extent touches a box, each whole. */
export function roadsOf(land: Land, box: Box): PlanFeature[] {
  return linesOf(land, box, ({ role }) => role === 'road').filter(({ role }) => role === 'road');
}

/** Whether the works are brick walls, which roads may cross. */
export function opensForRoads(works: Works): boolean {
  return works.role === 'wall' && works.buildings !== undefined;
}

/** The points whose `radius` stays off what the works claim. */
export function keepOffWorks(points: Points, works: readonly Works[]): Points {
  if (works.length === 0 || points.count === 0) return points;
  const { radius } = points.attributes;
  const distances = distancesToWorks(works, points, rangeOf(radius)[1] + 1);
  return filterPoints(points, (row) => distances[row] > radius[row]);
}

/** The things whose crowns stay out of buildings. */
function keepOffBuildings(things: Points, works: readonly Works[], { assets }: Palette): Points {
  const tall = works.filter((each) => each.buildings || each.tall);
  if (tall.length === 0) return things;
  const { asset, scale, radius } = things.attributes;
  const crowns = radius.map((_, row) => Math.min(assets[asset[row]].radius * scale[row], CROWN_REACH));
  const distances = things.count > 0 ? distancesToWorks(tall, things, CROWN_REACH + 1) : [];
  return filterPoints(things, (row) => distances[row] > crowns[row]);
}

/**
 * The things that works leave standing on a ground. What is held at a path's height may ride on what was built along
 * that path, so it keeps off nothing but has to be above the water.
 */
export function sparedByWorks(things: Points, works: readonly Works[], ground: Ground, palette: Palette): Points {
  const { altitude, lift } = things.attributes;
  if (!altitude && !lift) return keepOffBuildings(keepOffWorks(things, works), works, palette);
  const heights = altitude ?? ground.probe(things).heights.map((height, row) => height + lift[row]);
  const levels = works.flatMap((each) => each.waterLevels?.(things) ?? []);
  return filterPoints(things, (row) => levels.every((own) => heights[row] > own[row]));
}
