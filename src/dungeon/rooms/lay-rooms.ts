import type { Vec2 } from '../../values/box.js';
import { measureDepths } from '../depths.js';
import { type Layout, type Link, type Room, type Spot, stepsBetween } from '../dungeon.js';
import { gateEntrance } from '../gate.js';
import type { Settings } from '../options.js';
import { StairsChoice } from '../stairs.js';
import { type Dug, digRooms } from './dig-rooms.js';

/** Stairs go in the middle of a wall, unless each cell that they move from it gains more than this many steps. */
const CENTRING = 1.1;

/** The place along a room's walls that scores best. */
function stairsIn({ at, size }: Room, choice: StairsChoice, score: (cell: Vec2) => number): Spot {
  for (let quarter = 0; quarter < 4; quarter++) {
    const length = size[quarter % 2];
    const depth = quarter < 2 ? 0 : size[1 - (quarter % 2)] - 1;
    for (let along = 0; along < length; along++) {
      const cell: Vec2 = quarter % 2 === 0 ? [at[0] + along, at[1] + depth] : [at[0] + depth, at[1] + along];
      choice.offer(cell[0], cell[1], quarter, score(cell) - CENTRING * Math.abs(along - (length - 1) / 2));
    }
  }
  return choice.best;
}

/** The cells of a room from which its corridors leave. */
function mouthsOf(room: number, links: readonly Link[]): Vec2[] {
  const mouths: Vec2[] = [];
  for (let link = 0; link < links.length; link++) {
    const { rooms, path } = links[link];
    if (rooms[0] === room) mouths.push(path[0]);
    if (rooms[1] === room) mouths.push(path[path.length - 1]);
  }
  return mouths;
}

/** Gives each room its distance, and returns the farthest but the first. */
function measureRooms(rooms: readonly Room[], first: number, distances: Int32Array): number {
  let last = first;
  let most = -1;
  for (let index = 0; index < rooms.length; index++) {
    rooms[index].distance = distances[index];
    if (distances[index] <= most || index === first) continue;
    most = distances[index];
    last = index;
  }
  return last;
}

/** At one end of the graph, across its room from the ways on. */
function enterAtEnd({ plan, first }: Dug): { first: number; entrance: Spot } {
  const { rooms } = plan;
  const mouths = rooms.length > 1 ? mouthsOf(first, plan.links) : [rooms[first].center];
  const fromMouths = (cell: Vec2): number => Math.min(...mouths.map((mouth) => stepsBetween(mouth, cell)));
  return { first, entrance: stairsIn(rooms[first], new StairsChoice(plan), fromMouths) };
}

function enterByGate({ plan }: Dug): { first: number; entrance: Spot } {
  const entrance = gateEntrance(plan);
  const first = plan.rooms.findIndex(({ at, size }) =>
    entrance.at.every((index, axis) => index >= at[axis] && index < at[axis] + size[axis]),
  );
  measureDepths(first, plan.rooms, plan.links);
  return { first, entrance };
}

export function layRooms(settings: Settings): Layout {
  const dug = digRooms(settings);
  const { plan, distancesFrom, walker } = dug;
  const { rooms } = plan;
  const { first, entrance } = (settings.gate ? enterByGate : enterAtEnd)(dug);

  // The exit is in the room that is the longest walk from it.
  const last = measureRooms(rooms, first, distancesFrom(first, entrance.at));
  const stepsTo = (cell: Vec2): number =>
    last === first ? stepsBetween(entrance.at, cell) : walker.stepsTo(last, cell[0], cell[1]);
  const exit = stairsIn(rooms[last], new StairsChoice(plan, entrance), stepsTo);

  const back: number[] = [];
  for (let mouth = walker.mouthFor(last, ...exit.at); mouth >= 0; mouth = walker.mouthBefore(mouth))
    back.push(walker.roomOfMouth(mouth));
  return { ...plan, entrance, exit, route: [first, ...back.reverse()] };
}
