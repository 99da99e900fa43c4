// Finds a place to stand and a way to face: first by the lie of the land, then by what stands in the way.

import { clamp } from '../math/scalar.js';
import { type Box, intersectBoxes, padBox, type Vec2, type Vec3 } from '../values/box.js';
import type { Thing } from '../values/things.js';
import type { World } from '../world/world.js';
import { Relief, waterLevelAt } from './relief.js';
import { stretchesIn } from './roadside.js';

export const EYE_HEIGHT = 1.7;
const BEARINGS = 16;
const FINALISTS = 24;
/** Metres within which a thing counts as being in the way. */
const FOREGROUND = 70;

/** In heights of what casts it, under the default sun. */
const SHADOW_LENGTH = 1.9;

export interface Viewpoint {
  position: Vec3;
  /** Radians clockwise from north, and above the level. */
  bearing: number;
  pitch: number;
  score: number;
}

export interface Outlook {
  /** The part of the world to stand in. */
  box: Box;
  /** Whether nothing is drawn beyond it. */
  cut: boolean;
  /** Radians: half of the horizontal field of view, and the sun's bearing. */
  halfWidth: number;
  sun: number;
}

/** What one line of sight shows. The ground's shares are in radians of the picture's height. */
function sightLine(
  relief: Relief,
  [x, y, z]: Vec3,
  bearing: number,
): { land: number; water: number; skyline: number; cutOff: boolean } {
  const seen = { land: 0, water: 0, skyline: -0.35, cutOff: false };
  let atSea = false;
  const reach = 160 * relief.spacing;
  for (let distance = relief.spacing; distance < reach; distance += Math.max(relief.spacing, 0.08 * distance)) {
    const [east, south] = [x + distance * Math.sin(bearing), z - distance * Math.cos(bearing)];
    const height = relief.heightAt(east, south);
    if (Number.isNaN(height)) return { ...seen, cutOff: seen.skyline < 0.01 && !atSea };
    const level = relief.waterAt(east, south);
    atSea = height < level;
    const angle = Math.atan2(Math.max(height, level) - y, distance);
    if (angle <= seen.skyline) continue;
    if (atSea) seen.water += angle - seen.skyline;
    else seen.land += (angle - seen.skyline) * Math.min(distance / (0.2 * reach), 1) ** 2;
    seen.skyline = angle;
  }
  return seen;
}

/** The best way to face from a place: toward distant ground and water, with the sun to one side. */
function bestOutlook(relief: Relief, position: Vec3, { cut, halfWidth, sun }: Outlook): Viewpoint[] {
  const step = (2 * Math.PI) / BEARINGS;
  const lines = Array.from({ length: 2 * BEARINGS }, (_, index) => sightLine(relief, position, (index * step) / 2));
  const aside = clamp(Math.round((2 * halfWidth) / step), 1, BEARINGS / 2);
  return Array.from({ length: BEARINGS }, (_, index): Viewpoint => {
    const seen = Array.from(
      { length: 2 * aside + 1 },
      (_, at) => lines[(2 * index + at - aside + lines.length) % lines.length],
    );
    const mean = (of: (line: (typeof lines)[number]) => number): number =>
      seen.reduce((sum, line) => sum + of(line), 0) / seen.length;
    const skyline = mean((line) => line.skyline);
    const land = mean((line) => line.land);
    const water = mean((line) => line.water);
    const scenery = 2.4 * Math.sqrt(Math.min(land, 0.3)) + 2.2 * Math.sqrt(Math.min(water, 0.1));
    const flaws = 3 * Math.max(skyline - 0.22, 0) + (cut ? mean((line) => Number(line.cutOff)) : 0);
    const light = 0.3 * Math.abs(Math.sin(index * step - sun)) - 0.25 * Math.max(Math.cos(index * step - sun), 0);
    const score = scenery + light - flaws;
    return { position, bearing: index * step, pitch: clamp(skyline - 0.05, -0.1, 0.12), score };
  }).sort((a, b) => b.score - a.score);
}

/** Less for what blocks the middle of the view or shades its foreground, and more for things at its sides. */
function foregroundScore(
  { position, bearing }: Viewpoint,
  things: readonly Thing[],
  { halfWidth, sun }: Outlook,
): number {
  const ahead = [position[0] + 7 * Math.sin(bearing), position[2] - 7 * Math.cos(bearing)];
  let score = 0;
  let interest = 0;
  let shade = 0;
  for (const { asset, scale, position: at } of things) {
    const radius = (asset?.radius ?? 0) * Math.max(scale[0], scale[2]);
    const distance = Math.hypot(at[0] - position[0], at[2] - position[2]);
    if (distance < radius + 1) score -= 2;
    const turn = Math.atan2(at[0] - position[0], position[2] - at[2]) - bearing;
    const off = Math.abs(Math.atan2(Math.sin(turn), Math.cos(turn)));
    const size = Math.atan2(radius, distance);
    const central = clamp(1 - (off - size) / (0.7 * halfWidth), 0, 1);
    score -= 5 * central * size * size;
    if (off < halfWidth && off - size > 0.3 * halfWidth) interest += size;
    // How far along the thing's shadow the ground ahead lies, and how far to its side.
    const [east, north] = [at[0] - ahead[0], ahead[1] - at[2]];
    const along = east * Math.sin(sun) + north * Math.cos(sun);
    const aside = Math.abs(east * Math.cos(sun) - north * Math.sin(sun));
    const top = at[1] + (asset?.extent.max[1] ?? 0) * scale[1] - position[1] + EYE_HEIGHT;
    if (along > 0 && along < SHADOW_LENGTH * top && aside < radius + 2) shade += 0.12;
  }
  return score + Math.min(interest, 0.5) - Math.min(shade, 0.3);
}

/** A view needs some ground in front of the feet, which shows where one stands. */
function shoreScore({ position: [x, , z], bearing }: Viewpoint, relief: Relief): number {
  const ahead: Vec2 = [x + 14 * Math.sin(bearing), z - 14 * Math.cos(bearing)];
  return relief.heightAt(...ahead) < relief.waterAt(...ahead) + 0.8 ? -1 : 0;
}

/** Less for a bank that fills the view. A few steps from a sharp crest, the coarse relief does not show one. */
function bankScore(world: World, { position: [x, y, z], bearing, pitch }: Viewpoint, halfWidth: number): number {
  let hidden = 0;
  for (const side of [-0.7, 0, 0.7]) {
    const way = bearing + side * halfWidth;
    const angles = [2, 4, 8, 16].map((metres) =>
      Math.atan2(world.heightAt(x + metres * Math.sin(way), z - metres * Math.cos(way)) - y, metres),
    );
    hidden += Math.max(0, ...angles.map((angle) => angle - Math.min(pitch, 0) || 0));
  }
  return -3 * hidden;
}

/** Tries the places a few steps around a viewpoint, on the exact ground and among the real things. */
function refine(world: World, relief: Relief, rough: Viewpoint, outlook: Outlook, steps: number): Viewpoint[] {
  const [x, , z] = rough.position;
  const nearby = intersectBoxes(padBox([x, z, x, z], FOREGROUND), relief.box);
  const things = nearby ? world.things(nearby) : [];
  const places: Viewpoint[] = [];
  for (let row = -steps; row <= steps; row++) {
    for (let column = -steps; column <= steps; column++) {
      const [east, south] = [x + 2.5 * column, z + 2.5 * row];
      const level = waterLevelAt(world, east, south);
      const position: Vec3 = [east, Math.max(world.heightAt(east, south), level) + EYE_HEIGHT, south];
      if (steps > 0 && Number.isNaN(relief.heightAt(position[0], position[2]) + position[1])) continue;
      const wet = position[1] - EYE_HEIGHT < level + 0.3;
      const place = { ...rough, position };
      const score =
        rough.score +
        shoreScore(place, relief) +
        bankScore(world, place, outlook.halfWidth) +
        foregroundScore(place, things, outlook) -
        (wet ? 10 : 0);
      places.push({ ...place, score: score - 0.004 * Math.hypot(row, column) });
    }
  }
  return places;
}

function reliefOf(world: World, { cut, box }: Outlook): Relief {
  return new Relief(world, cut ? box : padBox(box, (box[2] - box[0]) / 2), 160);
}

/** The best view along a road, from on it. Undefined if there is none in the box. */
export function findRoadViewpoint(world: World, outlook: Outlook): Viewpoint | undefined {
  const relief = reliefOf(world, outlook);
  const rough = stretchesIn(world, outlook.box).map(({ from: [x, y, z], to }): Viewpoint => {
    const position: Vec3 = [x, y + EYE_HEIGHT, z];
    const bearing = Math.atan2(to[0] - x, z - to[2]);
    const ways = bestOutlook(relief, position, outlook);
    const way = ways.find((each) => Math.cos(each.bearing - bearing) >= Math.cos(Math.PI / BEARINGS) - 1e-9) ?? ways[0];
    // The road itself should show: one that climbs or falls a little does, and a bridge ahead is worth the most.
    const rise = (to[1] - y) / Math.hypot(to[0] - x, to[2] - z);
    const bridged = to[1] > world.heightAt(to[0], to[2]) + 1;
    return { position, bearing, pitch: Math.min(way.pitch, rise + 0.06), score: way.score + (bridged ? 0.5 : 0) };
  });
  const finalists = rough.sort((a, b) => b.score - a.score).slice(0, FINALISTS);
  const judged = finalists.map((place) => {
    const [x, , z] = place.position;
    const nearby = intersectBoxes(padBox([x, z, x, z], FOREGROUND), relief.box);
    return { ...place, score: place.score + foregroundScore(place, nearby ? world.things(nearby) : [], outlook) };
  });
  return judged.sort((a, b) => b.score - a.score)[0];
}

/** Where the view is best; or, given `at`, the best way to face from there. Undefined if there is no ground at all. */
export function findViewpoint(world: World, outlook: Outlook, at?: Vec3): Viewpoint | undefined {
  const relief = reliefOf(world, outlook);
  const best = (places: Viewpoint[]): Viewpoint | undefined => places.sort((a, b) => b.score - a.score)[0];
  if (at) return best(bestOutlook(relief, at, outlook).flatMap((way) => refine(world, relief, way, outlook, 0)));
  const [minX, minZ, maxX, maxZ] = outlook.box;
  const inside = ([x, , z]: Vec3): boolean => x > minX && x < maxX && z > minZ && z < maxZ;
  const slopeAt = ([x, y, z]: Vec3): number => {
    const around: Vec2[] = [
      [x + relief.spacing, z],
      [x, z + relief.spacing],
    ];
    return Math.hypot(...around.map((place) => relief.heightAt(...place) - y || 0)) / relief.spacing;
  };
  const rough = relief
    .points(outlook.cut ? 41 : 61)
    .filter(inside)
    .map((point): Viewpoint => {
      const level = relief.waterAt(point[0], point[2]);
      const [way] = bestOutlook(relief, [point[0], Math.max(point[1], level) + EYE_HEIGHT, point[2]], outlook);
      const wet = point[1] < level + 1.5 ? 10 : 0;
      return { ...way, score: way.score + shoreScore(way, relief) - wet - 3 * Math.max(slopeAt(point) - 0.2, 0) };
    })
    .sort((a, b) => b.score - a.score);
  return best(rough.slice(0, FINALISTS).flatMap((place) => refine(world, relief, place, outlook, 4)));
}
