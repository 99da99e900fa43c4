// The heart of a village, and the street that leads to it.

import { hypot } from '../../math/scalar.js';
import type { Vec2 } from '../../values/box.js';
import { distance, facing, type Line, middleOf, step, subdivide, wrapDegrees, yawTowards } from '../../values/flat.js';
import { passesItself, type Route, routeLane } from '../route-lane.js';
import type { Station } from '../streets.js';
import { openLane, pointOf, use, type Village } from './village.js';

const HEARTS_TRIED = 5;
/** Degrees from the first choice at which the gate is looked for. */
const GATE_TURNS = [0, 180, 50, -130, -60, 110];

/** Lower is better: near the centre, on level ground, with dry land all round. */
function heartCost({ draft, radius, house }: Village, at: Vec2, aim: Vec2): number {
  const { survey, depths } = draft;
  if (depths.at(at) < 3 || survey.toWater.at(at) < 4 || survey.toBuilt.at(at) < 4) return Infinity;
  const room = Math.min(0.5 * radius, 14 + 2 * house[1]);
  const lack = (metres: number): number => Math.max(1 - metres / room, 0);
  const slope = Math.max(hypot(...survey.heights.gradient(at, 8)), survey.slopes.at(at));
  const cramp = lack(survey.toWater.at(at)) + 2 * lack(depths.at(at)) + Math.max(1 - survey.toBuilt.at(at) / 12, 0);
  return distance(at, aim) / radius + 2.5 * slope + 1.2 * cramp;
}

function bestOf<Item>(items: readonly Item[], costOf: (item: Item) => number): Item[] {
  const priced = items.map((item) => ({ item, cost: costOf(item) })).filter(({ cost }) => cost < Infinity);
  return priced.sort((a, b) => a.cost - b.cost).map(({ item }) => item);
}

function findHearts(village: Village, aim: Vec2): Vec2[] {
  const [minX, minZ, maxX, maxZ] = village.draft.depths.box;
  const pitch = Math.max(village.radius / 14, 1.5);
  const places = [aim];
  for (let z = minZ; z < maxZ; z += pitch) for (let x = minX; x < maxX; x += pitch) places.push([x, z]);
  const hearts: Vec2[] = [];
  for (const place of bestOf(places, (at) => heartCost(village, at, aim))) {
    if (hearts.every((other) => distance(other, place) > 0.35 * village.radius)) hearts.push(place);
    if (hearts.length === HEARTS_TRIED) break;
  }
  return hearts;
}

/** The dry place on the boundary that lies most nearly in a direction, and faces it. */
export function gateToward({ draft }: Village, from: Vec2, yaw: number): Vec2 | undefined {
  const { survey, boundary, streets } = draft;
  const sides = boundary.flatMap((corner, at) => {
    // A gate in a sharp corner would have no fence to hang on.
    const side = subdivide([corner, boundary[(at + 1) % boundary.length]], 3);
    const outward = yawTowards(side[0], side[1]) + 90;
    return (side.length > 6 ? side.slice(2, -2) : side.slice(1)).map((at) => ({ at, outward }));
  });
  const [best] = bestOf(sides, ({ at, outward }) => {
    const cramped = survey.toWater.at(at) < 7 || survey.toBuilt.at(at) < 1 || streets.distanceTo(at) < 16;
    if (cramped) return Infinity;
    const way = yawTowards(from, at);
    return Math.abs(wrapDegrees(way - yaw)) + 0.8 * Math.abs(wrapDegrees(way - outward)) + 40 * survey.slopes.at(at);
  });
  return best?.at;
}

/** The yaw nearest to the given one in which a lane can climb the ground at a place. */
export function walkableYaw({ draft }: Village, at: Vec2, yaw: number, grade = 0.1): number {
  const [x, z] = draft.survey.heights.gradient(at, 8);
  for (let turn = 0; turn < 90; turn += 5) {
    for (const turned of [yaw + turn, yaw - turn]) {
      const way = facing(turned);
      if (Math.abs(way[0] * x + way[1] * z) < grade) return turned;
    }
  }
  return yaw;
}

/** One line through the common start of two; undefined if they run into one another. */
export function joinBackToBack(first: Line, second: Line, apart: number): Line | undefined {
  const line = [...first.toReversed(), ...second.slice(1)];
  return passesItself(line, apart) ? undefined : line;
}

/** The yaw of the longest straight line through a place that stays within the boundary. */
function longestWay({ draft: { depths } }: Village, at: Vec2): number {
  const reach = (yaw: number): number => {
    let length = 0;
    while (depths.at(step(at, facing(yaw), length)) > 2) length += 4;
    return length;
  };
  const yaws = Array.from({ length: 36 }, (_, part) => 5 * part);
  return bestOf(yaws, (yaw) => -reach(yaw) - reach(yaw + 180))[0];
}

function mainRoute({ draft, dice, mainWidth, effort, house }: Village, from: Vec2, to: Vec2, leg: number): Route {
  const bend = [dice.at(leg).roll('bow', -0.13, 0.13), dice.at(leg).roll('swing', -0.06, 0.06)] as const;
  const inset = Math.min(house[1] + mainWidth, Math.max(0.75 * draft.depths.at(from), mainWidth));
  return { from, to, width: mainWidth, bend, inset, steep: effort.tight };
}

/** From a gate to the heart, and on as far as it can go. */
function layFromGate(village: Village, heart: Vec2, wish: number): Station | undefined {
  const { draft, dice, form, effort } = village;
  const yaw = walkableYaw(village, heart, wish);
  const gate = gateToward(village, heart, yaw + dice.roll('gate', -20, 20));
  const inward = gate && routeLane(draft, { ...mainRoute(village, heart, gate, 0), yaw });
  if (!inward) return undefined;
  if (effort.close) {
    const share = dice.roll('close', 0.15, 0.9) * Math.min(village.house[1] / village.radius, 1);
    const kept = inward.slice(Math.min(Math.round(share * inward.length), inward.length - 2)).reverse();
    return { street: openLane(village, 'main', kept), index: kept.length - 1 };
  }
  const beyond = yaw + 180 + (form === 'fork' ? -32 : dice.roll('beyond', -30, 30));
  const far = gateToward(village, heart, beyond) ?? step(heart, facing(beyond), village.radius);
  const onward = routeLane(draft, { ...mainRoute(village, heart, far, 1), yaw: yaw + 180, atLeast: 8 });
  const line = (onward && joinBackToBack(inward, onward, 12)) ?? inward.toReversed();
  const street = openLane(village, 'main', line);
  const through = form === 'street' || dice.roll('through') < 0.7;
  if (through && line[line.length - 1] === far && draft.depths.at(far) < 3) village.outlets.add(street);
  return { street, index: inward.length - 1 };
}

/** From a road that only skirts the village to the heart. */
function layFromRoad(village: Village, heart: Vec2, stations: readonly Station[]): Station | undefined {
  const nearest = bestOf(stations, (station) => distance(pointOf(station), heart));
  for (const from of nearest.filter((_, rank) => rank % 8 === 0).slice(0, 4)) {
    const line = routeLane(village.draft, mainRoute(village, pointOf(from), heart, 0));
    if (line) return { street: openLane(village, 'main', line, from), index: line.length - 1 };
  }
  return undefined;
}

function findMainStreet(village: Village): Station | undefined {
  const { draft, dice, radius } = village;
  const { center, boundary } = draft.options;
  const middle = boundary && draft.depths.at(center) < 0.2 * radius ? middleOf(boundary) : center;
  const aim = step(middle, facing(dice.roll('heart', 0, 360)), dice.roll('off centre', 0, 0.18 * radius));
  const stations = (village.effort.ownGate ? [] : draft.roads)
    .flatMap((street) => street.points.map((_, index) => ({ street, index })))
    .filter((station) => heartCost(village, pointOf(station), aim) < Infinity);
  const [onRoad] = bestOf(stations, (station) => heartCost(village, pointOf(station), aim));
  if (onRoad && draft.depths.at(pointOf(onRoad)) > 0.4 * radius) return onRoad;
  for (const heart of findHearts(village, aim)) {
    let found = layFromRoad(village, heart, stations);
    // A drawn boundary may be long and narrow, and a second try runs along it.
    const yaw =
      draft.options.boundary && village.effort.layout === 1 ? longestWay(village, heart) : dice.roll('yaw', 0, 360);
    if (!onRoad) for (const turn of GATE_TURNS) found ??= layFromGate(village, heart, yaw + turn);
    if (found) return found;
  }
  return onRoad;
}

/** Takes a road that is there as the main street, or lays one. Returns the heart; undefined if there is no way in. */
export function layMainStreet(village: Village): Station | undefined {
  const heart = findMainStreet(village);
  if (!heart) return undefined;
  village.heart = pointOf(heart);
  use(village, heart);
  return heart;
}
