// Chimney stacks: where they stand, and their bricks.

import { hashInteger, unitFloat } from '../../math/hash.js';
import { hypot } from '../../math/scalar.js';
import type { Vec2 } from '../../values/box.js';
import type { Rotation } from '../../values/bricks.js';
import type { Row } from '../bricks/chunk-writer.js';
import { colorIndex } from '../palette.js';
import { around, filling, STONEWORK, type Stuff } from './pieces.js';
import type { Site } from './site.js';
import type { RoofPlan } from './top.js';

/** What a chimney needs to know of a roof. Heights are above the eaves. */
export interface Roofline {
  /** Of the roof's plane, which is negative over the overhang. */
  heightAt(place: Vec2): number;
  /** Of the ridge that a chimney there must clear. */
  ridgeNear(place: Vec2): number;
  /** What squares a chimney with the slope there. */
  turnAt(place: Vec2): Rotation;
  /** A place for two numbers from 0 to 1. Once it is crowded near the ridges, it may be anywhere on the roof. */
  suggest(along: number, across: number, crowded: boolean): Vec2;
}

const WIDTH = 0.78;
const CLEARS_RIDGE = 0.55;
/** Chimneys that place themselves try to keep this far apart. */
const APART = 2.5;
const TRIES = 12;

export function layChimneys(site: Site, plan: RoofPlan, roofline: Roofline): void {
  const { chimneys } = plan;
  const places = typeof chimneys === 'number' ? choosePlaces(site, roofline, chimneys) : chimneys;
  for (const [index, place] of places.entries()) layStack(site, plan, roofline, place, index);
}

/** A roof with no room for them all gets fewer. */
function choosePlaces(site: Site, roofline: Roofline, count: number): Vec2[] {
  const places: Vec2[] = [];
  for (let chimney = 0; chimney < count; chimney++) {
    let [best, room]: [Vec2 | undefined, number] = [undefined, 1.5 * WIDTH];
    for (let attempt = 0; attempt < (best ? TRIES : 4 * TRIES) && room < APART; attempt++) {
      const hash = site.seed('chimney place', 4 * TRIES * chimney + attempt);
      const place = roofline.suggest(unitFloat(hash), unitFloat(hashInteger(hash, 1)), attempt >= TRIES);
      const nearest = Math.min(...places.map(([x, z]) => hypot(x - place[0], z - place[1])));
      if (nearest > room && (attempt < TRIES || clearOfWalls(roofline, place))) [best, room] = [place, nearest];
    }
    if (best) places.push(best);
  }
  return places;
}

function ringAbout([x, z]: Vec2): Vec2[] {
  return [-WIDTH, WIDTH].flatMap((step): Vec2[] => [
    [x + step, z],
    [x, z + step],
  ]);
}

function clearOfWalls(roofline: Roofline, place: Vec2): boolean {
  return ringAbout(place).every((near) => roofline.heightAt(near) > 0);
}

function layStack(site: Site, plan: RoofPlan, roofline: Roofline, place: Vec2, index: number): void {
  const [x, z] = place;
  const course = Math.min(plan.brickSize[1], 0.24);
  const lowest = Math.min(...[place, ...ringAbout(place)].map((corner) => roofline.heightAt(corner)));
  const first = Math.floor(Math.max(lowest - 0.1, 0) / course);
  const last = Math.ceil((Math.max(roofline.ridgeNear(place), roofline.heightAt(place)) + CLEARS_RIDGE) / course);
  const seed = site.seed('chimney', index);
  const rows: Row[] = [];
  for (let level = first; level < last; level++) {
    const stuff: Stuff = { seed: hashInteger(seed, level), color: plan.color, form: 'brick' };
    rows.push(...bondedCourse(stuff, level, around((level + 0.5 - last) * course, course + 0.024)));
  }

  const stone = (color: number, form: Stuff['form'], width: number, from: number, to: number): Row =>
    filling({ seed: hashInteger(~seed, rows.length), color, form }, around(0, width), [from, to], around(0, width));
  const pot = colorIndex('terracotta');
  rows.push(
    stone(plan.trimColor, 'brick', WIDTH + 0.18, -0.02, 0.15),
    stone(plan.color, 'brick', WIDTH - 0.14, 0.12, 0.26),
    stone(pot, 'tile', 0.27, 0.22, 0.62),
    stone(pot, 'tile', 0.35, 0.58, 0.68),
    stone(colorIndex('walnut'), 'tile', 0.2, 0.62, 0.69),
  );
  const rotation = roofline.turnAt(place);
  const top = plan.eaves + last * course;
  site.spread({ id: `chimney${index}`, origin: [x, top, z], rotation, ...STONEWORK }, rows);
  const half = ((last - first) * course + 0.26) / 2;
  site.block([x, top + 0.26 - half, z], rotation, [WIDTH / 2, half, WIDTH / 2], plan.color);
}

/** Four bricks that chase each other round the flue, the other way in each next course. */
function bondedCourse(stuff: Stuff, level: number, heights: Vec2): Row[] {
  const [edge, joint] = [WIDTH / 2, WIDTH / 7];
  const long: Vec2[] = [
    [-edge, joint],
    [-joint, edge],
  ];
  const short: Vec2[] = [
    [joint - 0.012, edge],
    [-edge, 0.012 - joint],
  ];
  const boxes = [0, 1].flatMap((half) => [
    [long[half], short[1 - half]],
    [short[half], long[half]],
  ]);
  return boxes.map((box, brick) =>
    filling({ ...stuff, seed: hashInteger(stuff.seed, brick) }, box[level % 2], heights, box[1 - (level % 2)]),
  );
}
