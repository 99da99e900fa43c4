// The few buildings of a farm or a cemetery: each faces a way across a forecourt, as near to one place as it can.

import { padBox, type Vec2, type Vec3 } from '../../values/box.js';
import {
  areaOf,
  boxAround,
  cornersOf,
  distance,
  facing,
  type Line,
  step,
  subdivide,
  toWorld,
  yawAt,
} from '../../values/flat.js';
import { type Draft, placeGiver } from '../draft.js';
import { doorOf, drawFigure, type Figure } from '../figure.js';
import { tryProp } from '../props.js';
import type { BuildingSlot } from '../recipe.js';
import type { Station } from '../streets.js';

/** Metres from the edge of a way to the front of a building, and around it for its props. */
const FORECOURT = 4;
const SURROUND = 3;
const PATH_WIDTH = 1.8;
/** Rise over run from a way to a door. */
const STEEPEST_PATH = 0.42;
/** Square metres for each building beyond one of each kind, and the most of the whole that buildings may cover. */
const AREA_EACH = 12_000;
const GREATEST_SHARE = 0.2;
const PROPS_EACH = 5;
const PROP_TRIES = 40;
/** Along a way, every so many points from the first of these are a plot; and the points by which a building may shift on it. */
const PLOTS = { first: 5, apart: 8 };
const SHIFTS = [0, -1, 1, -2, 2, 3];

/** Every slot's least count, then one of each other slot, then more by weight as the area grows. */
function chooseSlots(draft: Draft): BuildingSlot[] {
  const slots = draft.recipe.buildings.filter(({ buildings }) => buildings.length > 0);
  const chosen = slots.flatMap((slot) => Array.from({ length: slot.minCount }, () => slot));
  const weighted = slots.some(({ weight }) => weight > 0) ? slots.filter(({ weight }) => weight > 0) : slots;
  const isOpen = (slot: BuildingSlot): boolean =>
    chosen.filter((each) => each === slot).length < (slot.maxCount ?? Infinity);
  chosen.push(...weighted.filter((slot) => slot.minCount === 0 && isOpen(slot)));
  for (let more = 1; more * AREA_EACH < areaOf(draft.boundary) && weighted.some(isOpen); more++)
    chosen.push(draft.dice('buildings').at(more).pick('slot', weighted.filter(isOpen)));
  return chosen;
}

interface Lot {
  readonly at: Vec2;
  readonly yaw: number;
  readonly path: Line;
  readonly forecourt: Line;
  readonly grounds: Line;
}

/** Where a building would stand with its door straight across from a station, if it fits there. */
function lotBeside(draft: Draft, figure: Figure, { street, index }: Station, side: number): Lot | undefined {
  const from = street.points[index];
  const front = yawAt(street.points, index) - 90 * side;
  const door = doorOf(figure);
  // In a space whose origin is the station, and whose +Z leads from the door to it.
  const box = boxAround(toWorld(cornersOf(figure.box), [0, 0], -door.yaw));
  const [[doorX, doorZ]] = toWorld([door.at], [0, 0], -door.yaw);
  const back = street.width / 2 + FORECOURT + box[3];
  const at = step(step(from, facing(front), -back), facing(front + 90), -doorX);
  const [threshold] = toWorld([[doorX, doorZ]], at, front);
  const path = subdivide([from, threshold], 2);
  const rise = Math.abs(draft.survey.heights.at(from) - draft.survey.heights.at(threshold));
  const forecourt = toWorld(cornersOf([box[0], box[3], box[2], box[3] + FORECOURT]), at, front);
  const gaps = { building: SURROUND, lane: 2.5, path: 1, prop: 0.5, edge: 2 };
  const fits =
    rise <= STEEPEST_PATH * distance(from, threshold) &&
    draft.fits(toWorld(cornersOf(box), at, front), gaps, { margin: 2 }) &&
    draft.fits([from, threshold], { building: PATH_WIDTH, prop: PATH_WIDTH }, { margin: PATH_WIDTH });
  const grounds = toWorld(cornersOf(padBox([box[0], box[1], box[2], box[3] + FORECOURT], SURROUND)), at, front);
  return fits ? { at, yaw: front - door.yaw, path, forecourt, grounds } : undefined;
}

/** Where a building first fits: on a plot, which names it whatever its size, or else at any station. */
function findLot(
  draft: Draft,
  figure: Figure,
  stations: readonly Station[],
  side: number,
): { lot: Lot; station: Station; name: Vec2 } | undefined {
  const isFree = ({ street, index }: Station): boolean =>
    // No path leaves from within a junction.
    index in street.points &&
    draft.lanes.every(({ points, width }) => distance(points[0], street.points[index]) > width);
  const plots = stations.filter(({ index }) => index % PLOTS.apart === PLOTS.first);
  for (const [places, shifts] of [
    [plots, SHIFTS],
    [stations, [0]],
  ] as const) {
    for (const { street, index } of places) {
      for (const way of [side, -side]) {
        for (const station of shifts.map((shift) => ({ street, index: index + shift })).filter(isFree)) {
          const lot = lotBeside(draft, figure, station, way);
          const outward = facing(yawAt(street.points, index) + 90 * way);
          if (lot) return { lot, station, name: step(street.points[index], outward, FORECOURT) };
        }
      }
    }
  }
  return undefined;
}

function addLocalProps(draft: Draft, slot: BuildingSlot, figure: Figure, parent: number, lot: Lot): void {
  const [name, { place }] = [`${slot.id}_local_props`, draft.placements[parent]];
  for (
    let attempt = 0, placed = 0;
    slot.localProps.length > 0 && attempt < PROP_TRIES && placed < PROPS_EACH;
    attempt++
  ) {
    const dice = draft.dice(name).at(...place, attempt);
    const prop = drawFigure(draft.recipe, slot.localProps, dice);
    const ring = cornersOf(padBox(figure.box, Math.max(...prop.box.map(Math.abs)) + 0.7));
    const wall = Math.floor(dice.roll('wall', 0, 4));
    const [a, b] = [ring[wall], ring[(wall + 1) % 4]];
    const [at] = toWorld([step(a, [b[0] - a[0], b[1] - a[1]], dice.roll('along'))], lot.at, lot.yaw);
    const stand = {
      slot: name,
      place: [place[0], place[1], place[2] * PROP_TRIES + attempt] as Vec3,
      at,
      yaw: lot.yaw + 180 - 90 * wall,
      parent,
    };
    if (tryProp(draft, prop, stand)) placed++;
  }
}

/** Raises the recipe's buildings about `hub`. Returns how many were wanted, and the ground that each takes. */
export function raiseSteading(draft: Draft, hub: Vec2): { wanted: number; grounds: Line[] } {
  const slots = chooseSlots(draft);
  const stations = draft.streets.all
    .flatMap((street) => street.points.map((at, index) => ({ street, index, far: distance(at, hub) })))
    .sort((a, b) => a.far - b.far);
  const built: [BuildingSlot, Figure, number, Lot][] = [];
  let room = GREATEST_SHARE * areaOf(draft.boundary);
  const failed = new Set<BuildingSlot>();
  const placeOf = placeGiver();
  for (const [number, slot] of slots.entries()) {
    const dice = draft.dice(slot.id).at(number);
    const figure = drawFigure(draft.recipe, slot.buildings, dice);
    const area = areaOf(cornersOf(figure.box));
    if (area > room || failed.has(slot)) continue;
    const found = findLot(draft, figure, stations, dice.side('side'));
    if (!found) {
      failed.add(slot);
      continue;
    }
    room -= area;
    const { lot, station, name } = found;
    const place = placeOf(name);
    const parent = draft.build(figure, { slot: slot.id, place, at: lot.at, yaw: lot.yaw });
    draft.addLane({
      id: `path${place.join()}`,
      kind: 'path',
      points: lot.path,
      width: PATH_WIDTH,
      parent: station.street.id,
    });
    draft.areas.push({ id: `yard${place.join()}`, kind: 'yard', outline: lot.forecourt, parent });
    built.push([slot, figure, parent, lot]);
  }
  for (const each of built) addLocalProps(draft, ...each);
  const [wanted, placed] = [slots.length, built.length];
  if (placed < wanted) {
    const message = `${placed} of ${wanted} buildings fit. Raise the size, or move to ground that is gentler and dry.`;
    draft.warnings.push({ code: 'SHORTFALL', message, wanted, placed });
  }
  return { wanted, grounds: built.map(([, , , lot]) => lot.grounds) };
}
