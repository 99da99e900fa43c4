import type { Vec2 } from '../values/box.js';
import { measureDepths } from './depths.js';
import { Dice } from './dice.js';
import { type Layout, type Link, newRoom, type Room, type Spot } from './dungeon.js';
import { cellsThatAre, type Flood, flood, walkBack } from './flood.js';
import { gateEntrance } from './gate.js';
import { hollowCaves } from './hollow-caves.js';
import type { Settings } from './options.js';
import { StairsChoice } from './stairs.js';

function placeOf(cell: number, columns: number): Vec2 {
  return [cell % columns, Math.floor(cell / columns)];
}

/** The cells farthest from rock, each out of reach of those that are farther still. */
function chamberCenters(cells: Uint8Array, { size, roomSize }: Settings): number[] {
  const [columns, rows] = size;
  const rock = cellsThatAre('rock', cells);
  const { order, steps } = flood(size, rock, cells);
  const covered = new Uint8Array(cells.length);
  const centers: number[] = [];
  for (let at = order.length - 1; at >= rock.length; at--) {
    const cell = order[at];
    if (covered[cell]) continue;
    if (steps[cell] < 2 && centers.length > 0) break;
    centers.push(cell);
    const [column, row] = placeOf(cell, columns);
    const reach = Math.max(roomSize[1] - 2, 2 * steps[cell]);
    for (let line = Math.max(row - reach, 0); line <= Math.min(row + reach, rows - 1); line++)
      covered.fill(
        1,
        columns * line + Math.max(column - reach, 0),
        columns * line + Math.min(column + reach + 1, columns),
      );
  }
  return centers.sort((first, second) => first - second);
}

/** Each cell belongs to the centre that is the shortest walk away. */
function survey({ order, source }: Flood, centers: number[], columns: number): { rooms: Room[]; links: Link[] } {
  const boxes = centers.map(() => [Infinity, Infinity, 0, 0]);
  const links = new Map<number, Link>();
  const meet = (cell: number, next: number): void => {
    if (source[next] < 0 || source[next] === source[cell]) return;
    const key = Math.min(source[cell], source[next]) * centers.length + Math.max(source[cell], source[next]);
    if (!links.has(key))
      links.set(key, { rooms: [source[cell], source[next]], path: [placeOf(cell, columns), placeOf(next, columns)] });
  };
  for (const cell of order) {
    const box = boxes[source[cell]];
    const column = cell % columns;
    const row = (cell - column) / columns;
    box[0] = Math.min(box[0], column);
    box[1] = Math.min(box[1], row);
    box[2] = Math.max(box[2], column + 1);
    box[3] = Math.max(box[3], row + 1);
    meet(cell, cell + 1);
    meet(cell, cell + columns);
  }
  const rooms = boxes.map(([west, north, east, south], room) =>
    newRoom([west, north], [east - west, south - north], placeOf(centers[room], columns)),
  );
  return { rooms, links: [...links.values()] };
}

/** The place by a wall that a flood came to last. */
function farthestStairs({ order, steps }: Flood, choice: StairsChoice, columns: number): Spot {
  for (let at = order.length - 1; at >= 0; at--) {
    const column = order[at] % columns;
    const row = (order[at] - column) / columns;
    for (let quarter = 0; quarter < 4; quarter++) choice.offer(column, row, quarter, steps[order[at]]);
  }
  return choice.best;
}

/** The rooms that a walk passes, less any that it only dips into before it comes back. */
function roomsPassed(walk: readonly number[], chambers: Int32Array): number[] {
  const lastVisit = new Map(walk.map((cell, at) => [chambers[cell], at]));
  const route: number[] = [];
  for (let at = 0; at < walk.length; at = (lastVisit.get(chambers[walk[at]]) ?? at) + 1) route.push(chambers[walk[at]]);
  return route;
}

export function layCaves(settings: Settings): Layout {
  const { size } = settings;
  const [columns] = size;
  const dice = new Dice(settings.seed, 'caves');
  const cells = hollowCaves(settings, dice);
  const walkFrom = (sources: number[]): Flood => flood(size, sources, cells);
  const centers = chamberCenters(cells, settings);
  const grown = walkFrom(centers);
  const { rooms, links } = survey(grown, centers, columns);

  // The farthest place from anywhere is an end of the caves, and the farthest from that is the other.
  const anywhere = centers[dice.integer(0, centers.length - 1)];
  const entrance = settings.gate
    ? gateEntrance({ size, cells })
    : farthestStairs(walkFrom([anywhere]), new StairsChoice({ size, cells }), columns);
  const walks = walkFrom([entrance.at[0] + columns * entrance.at[1]]);
  const exit = farthestStairs(walks, new StairsChoice({ size, cells }, entrance), columns);
  const route = roomsPassed(walkBack(walks, exit.at[0] + columns * exit.at[1], columns).reverse(), grown.source);
  measureDepths(route[0], rooms, links);
  for (const [index, room] of rooms.entries()) room.distance = walks.steps[centers[index]];
  return { size, cells, rooms, chambers: grown.source, links, doors: [], entrance, exit, route, lostRooms: 0 };
}
