import type { Seed } from '../math/hash.js';
import { clamp, hypot } from '../math/scalar.js';
import { checkChoice, checkCoordinate, checkCount, checkList, checkRange, refuse } from '../mesh/check-options.js';
import { cleanRings, encloses, sidesOf, turn } from '../mesh/rings.js';
import type { Vec2 } from '../values/box.js';
import { checkKeys } from '../values/check-keys.js';
import { WorldloomError } from '../values/problem.js';
import { type House, ROOFS } from './building.js';
import { type CheckedOpening, checkOpenings, checkPlace } from './check-opening.js';
import { checkBrickCount, checkColor, checkStonework, checkSwitch, STONEWORK_KEYS } from './check-stonework.js';
import type { Footprint } from './roofs/top.js';
import { countLeaves, type Stonework } from './walls/span.js';

type Defaulted = 'type' | 'center' | 'yaw' | 'storeys' | 'thickness' | 'roof' | 'roofPitch' | 'overhang' | 'chimneys';

/** A copy with its defaults, which later changes to the description cannot reach. */
export interface CheckedHouse extends Required<Pick<House, Defaulted | 'floors' | 'windows' | 'door'>> {
  readonly seed: Seed;
  readonly footprint: Footprint;
  readonly stonework: Stonework;
  /** Courses to a storey. */
  readonly storeyCourses: number;
  readonly roofColor: number;
  readonly openings: readonly CheckedOpening[];
  readonly floorLevel?: number;
}

const KEYS = `${STONEWORK_KEYS} center yaw size radius outline courtyards storeys storeyHeight thickness roof roofPitch overhang roofColor chimneys floors windows door floorLevel`;
/** Metres from a building's own origin. */
const FARTHEST = 200;
const MOST_CORNERS = 200;
const MOST_CHIMNEYS = 50;
/** Metres of room that must be left between opposite walls. */
const LEAST_ROOM = 0.4;

function fail(path: string, message: string): never {
  throw new WorldloomError('INVALID_VALUE', message, { path });
}

function rectangle(size: Vec2, thickness: number): Vec2[] {
  if (!Array.isArray(size) || size.length !== 2) refuse('size', size, 'two numbers, [width, depth]');
  for (const [axis, side] of size.entries())
    checkRange(`size[${axis}]`, side, Math.round(100 * (2 * thickness + LEAST_ROOM)) / 100, 2 * FARTHEST);
  const [x, z] = [size[0] / 2, size[1] / 2];
  return [
    [-x, -z],
    [x, -z],
    [x, z],
    [-x, z],
  ];
}

function checkFootprint({ type, size, radius, outline, courtyards = [] }: House, thickness: number): Footprint {
  const given = Object.entries({ size, radius, outline }).flatMap(([name, value]) =>
    value === undefined ? [] : [name],
  );
  if (given.length > 1) fail(given[1], `give one of size, radius and outline; found ${given.join(' and ')}.`);
  if (radius !== undefined || (type === 'tower' && given.length === 0)) {
    checkRange('radius', radius ?? 3, Math.round(100 * (thickness + LEAST_ROOM)) / 100, FARTHEST);
    if (checkList('courtyards', courtyards).length > 0)
      fail('courtyards', 'a round building has no courtyards. Give it a size or an outline.');
    return { radius: radius ?? 3 };
  }
  const written = [outline ?? rectangle(size ?? [8, 6], thickness), ...checkList('courtyards', courtyards)];
  const corners = written.reduce((sum, ring) => sum + (ring?.length ?? 0), 0);
  if (corners > MOST_CORNERS)
    fail('outline', `the outline has ${corners} corners with its courtyards; give ${MOST_CORNERS} at most.`);
  const rings = cleanRings('outline', written, 'courtyards').map((ring) =>
    // A corner that does not turn would only break a side's bond.
    ring
      .filter((corner, at) => turn(ring.at(at - 1) as Vec2, corner, ring[(at + 1) % ring.length]) !== 0)
      .map(([x, z]): Vec2 => [x, z]),
  );
  const far = rings[0].find(([x, z]) => Math.max(Math.abs(x), Math.abs(z)) > FARTHEST);
  if (far)
    fail(
      'outline',
      `the outline has a corner at [${far.join(', ')}]. Corners are about center, and within ${FARTHEST} m of it.`,
    );
  if (rings.some((ring) => ring.length < 3))
    fail('outline', 'the outline or a courtyard has no area: its corners lie in a line.');
  return { rings };
}

function perimeterOf(footprint: Footprint): number {
  if ('radius' in footprint) return 2 * Math.PI * footprint.radius;
  return footprint.rings.flatMap(sidesOf).reduce((sum, [a, b]) => sum + hypot(b[0] - a[0], b[1] - a[1]), 0);
}

function checkChimney(path: string, written: Vec2, footprint: Footprint): Vec2 {
  const place = checkPlace(path, written);
  const within =
    'radius' in footprint
      ? hypot(...place) <= footprint.radius
      : footprint.rings.filter((ring) => encloses(ring, place)).length % 2 === 1;
  if (!within)
    fail(
      path,
      `${path} is at [${place.join(', ')}], where there is no roof. Give a place within the walls, measured from center.`,
    );
  return place;
}

function checkChimneys(chimneys: CheckedHouse['chimneys'], footprint: Footprint): CheckedHouse['chimneys'] {
  if (!Array.isArray(chimneys)) {
    checkCount('chimneys', chimneys as number, 0, MOST_CHIMNEYS);
    return chimneys;
  }
  checkCount('chimneys.length', chimneys.length, 0, MOST_CHIMNEYS);
  return Array.from(chimneys, (place, at) => checkChimney(`chimneys[${at}]`, place, footprint));
}

/** On a tight curve a thick wall leaves little room, and needs frames wider than itself. */
function usualThickness({ type, radius }: House): number {
  const usual = type === 'tower' ? 0.7 : 0.45;
  return typeof radius === 'number' && radius > 0 ? clamp(radius / 4, 0.2, usual) : usual;
}

export function checkHouse(house: House): CheckedHouse {
  checkKeys(house, KEYS);
  const { type, seed = 0, center = [0, 0], yaw = 0, storeyHeight = 3, roofColor = 'terracotta', floorLevel } = house;
  const tower = type === 'tower';
  const {
    storeys = tower ? 3 : 1,
    thickness = usualThickness(house),
    chimneys = tower ? 0 : 1,
    floors = true,
    windows = true,
  } = house;
  checkRange('thickness', thickness, 0.1, 12);
  const footprint = checkFootprint(house, thickness);
  const round = 'radius' in footprint;
  const { roof: named = round ? 'cone' : tower ? 'battlements' : 'gable' } = house;
  checkChoice('roof', named, ROOFS);
  const roof = round && (named === 'gable' || named === 'hip') ? 'cone' : named;
  const { roofPitch = roof === 'cone' ? 60 : 45 } = house;
  const stonework = checkStonework(house, roof === 'battlements' ? roof : roof === 'none' ? 'coping' : 'none');
  checkRange('yaw', yaw, -3600, 3600);
  checkCount('storeys', storeys, 1, 40);
  checkRange('storeyHeight', storeyHeight, 1.5, 20);
  checkRange('roofPitch', roofPitch, 10, 75);
  // Steep eaves hang low, and would hide the tops of doors and windows.
  const { overhang = roof === 'cone' ? 0.45 : clamp(0.45 - 0.012 * (roofPitch - 45), 0.15, 0.45) } = house;
  checkRange('overhang', overhang, 0, 2);
  if (floorLevel !== undefined) checkCoordinate('floorLevel', floorLevel);
  const storeyCourses = Math.round(storeyHeight / stonework.course);
  const height = storeys * storeyCourses * stonework.course;
  const perimeter = perimeterOf(footprint);
  const across = round
    ? 2 * footprint.radius
    : Math.min(...[0, 1].map((axis) => extentAlong(footprint.rings[0], axis)));
  checkBrickCount(perimeter * (height * countLeaves(thickness) + across * (1 + storeys / 8)), stonework);

  const openings = checkOpenings(house.openings, true);
  for (const [index, { sill, height: tall }] of openings.entries()) {
    if (sill + tall <= height + 1e-6) continue;
    const reach = `openings[${index}] reaches ${Number((sill + tall).toFixed(3))} m above the floor, but the walls end at ${Number(height.toFixed(3))} m`;
    fail(`openings[${index}]`, `${reach}. Lower it, or add a storey.`);
  }
  const { door = !openings.some(({ sill }) => sill <= 0) } = house;
  return {
    type,
    seed,
    center: checkPlace('center', center),
    yaw,
    footprint,
    stonework,
    storeys,
    storeyCourses,
    thickness,
    roof,
    roofPitch,
    overhang,
    roofColor: checkColor('roofColor', roofColor),
    chimneys: checkChimneys(chimneys, footprint),
    floors: checkSwitch('floors', floors),
    windows: checkSwitch('windows', windows),
    door: checkSwitch('door', door),
    openings,
    floorLevel,
  };
}

function extentAlong(ring: readonly Vec2[], axis: number): number {
  const values = ring.map((corner) => corner[axis]);
  return Math.max(...values) - Math.min(...values);
}
