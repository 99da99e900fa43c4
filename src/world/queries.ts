// What a game asks of a world: the things in an area, the nearest, and one by its id.

import { isNumberIn } from '../math/scalar.js';
import { findById } from '../terrain/find-by-id.js';
import { findOnStage } from '../terrain/find-things.js';
import { distanceToThing } from '../terrain/plan-things.js';
import { type Box, boxOwns, everywhere, intersectBoxes, type Vec2, type Vec3 } from '../values/box.js';
import { checkKeys } from '../values/check-keys.js';
import { fullId } from '../values/edits.js';
import { boxOfExtent } from '../values/extents.js';
import { LIMITS } from '../values/limits.js';
import type { Extent } from '../values/mesh.js';
import { type Selector, selectedThings } from '../values/selector.js';
import type { Thing } from '../values/things.js';
import { findInVolume, instancesNear } from '../values/volume-things.js';
import { checkOption, checkPlace, checkSpace } from './check-options.js';
import { checkSelector } from './check-selector.js';
import type { World } from './world.js';

/** A disc around [x, z], of every height, or a ball around [x, y, z]. */
export interface Around {
  readonly center: Vec2 | Vec3;
  readonly radius: number;
}

/** Where to look: a box of the ground plane, a box in three axes, a disc or a ball. */
export type SearchArea = Box | Extent | Around;

/** Options of `World.nearest`. */
export interface NearestOptions {
  /** Metres to look. Default 500, or in a volume 64 of its cells. */
  maxDistance?: number;
}

const DEFAULT_DISTANCE = 500;
const DEFAULT_CELLS = 64;
/** The radius of the first disc that is searched for the nearest. Each next one is twice as wide. */
const FIRST_RADIUS = 16;
/** Boxes are half-open, but a disc has all of its rim. */
const RIM = 0.001;

export function extentAround({ center, radius }: Around): Extent {
  const corner = (sign: number): Vec3 => {
    const reach = sign * (radius + RIM);
    return [
      center[0] + reach,
      center.length === 2 ? sign * Infinity : center[1] + reach,
      center[center.length - 1] + reach,
    ];
  };
  return { min: corner(-1), max: corner(1) };
}

export function checkDistance(name: string, metres: number): number {
  const allowed = `a number of metres from 0 to ${LIMITS.coordinate.toExponential()}`;
  checkOption(name, metres, isNumberIn(metres, 0, LIMITS.coordinate), allowed);
  return metres;
}

/** Those of every height, and in a volume some more. */
function thingsOver({ output, bounds = everywhere() }: World, extent: Extent, selector: Selector): Thing[] {
  const box = intersectBoxes(boxOfExtent(extent), bounds);
  if (!box) return [];
  if (output.kind !== 'volume') return findOnStage(output, box, selector);
  const near = selectedThings(selector, instancesNear(output, extent));
  return near.filter(({ position }) => boxOwns(box, position[0], position[2]));
}

function nearestFirst(world: World, around: Around, selector: Selector): Thing[] {
  return thingsOver(world, extentAround(around), selector)
    .map((thing) => ({ thing, distance: distanceToThing(thing, around.center) }))
    .filter(({ distance }) => distance <= around.radius)
    .sort((a, b) => a.distance - b.distance || (a.thing.id < b.thing.id ? -1 : 1))
    .map(({ thing }) => thing);
}

function isAround(area: SearchArea): area is Around {
  return typeof area === 'object' && area !== null && ('center' in area || 'radius' in area);
}

export function findThings(world: World, area: SearchArea, selector: Selector): Thing[] {
  checkSelector(world, selector);
  if (isAround(area)) {
    checkKeys(area, 'center radius');
    const around = { center: checkPlace('center', area.center), radius: checkDistance('radius', area.radius) };
    return nearestFirst(world, around, selector);
  }
  const extent = checkSpace(area);
  const isWithinHeights = ({ position, points }: Thing): boolean => {
    const heights = [...(points ?? position)].filter((_, at) => at % 3 === 1);
    return heights.some((y) => y >= extent.min[1]) && heights.some((y) => y < extent.max[1]);
  };
  const things = thingsOver(world, extent, selector);
  return 'min' in area ? things.filter(isWithinHeights) : things;
}

export function findNearestThing(
  world: World,
  point: Vec2 | Vec3,
  selector: Selector,
  options: NearestOptions,
): Thing | undefined {
  checkSelector(world, selector);
  checkKeys(options, 'maxDistance');
  const center = checkPlace('The point', point);
  const { output } = world;
  const { maxDistance = output.kind === 'volume' ? DEFAULT_CELLS * output.cellSize : DEFAULT_DISTANCE } = options;
  checkDistance('maxDistance', maxDistance);
  for (let radius = FIRST_RADIUS; ; radius *= 2) {
    const [nearest] = nearestFirst(world, { center, radius: Math.min(radius, maxDistance) }, selector);
    if (nearest || radius >= maxDistance) return nearest;
  }
}

export function findThing({ output, bounds }: Pick<World, 'output' | 'bounds'>, id: string): Thing | undefined {
  checkOption('The id', id, typeof id === 'string', 'text, such as "woods/12,-3/5"');
  const find = (name: string): Thing | undefined =>
    output.kind === 'volume' ? findInVolume(output, name) : findById(output, name, bounds);
  const thing = find(id);
  if (thing || fullId(id) === id) return thing;
  // The name of something added stands for its id, but a node's name stands for none of its things.
  const named = find(fullId(id));
  return named?.node === id ? undefined : named;
}
