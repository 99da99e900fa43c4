// Runs the kernel, and reads its columns as plain data.

import { hashInteger, hashSeed } from '../../math/hash.js';
import type { Vec2 } from '../../values/box.js';
import { startKernel } from '../../values/start-kernel.js';
import { type Door, type Layout, type Link, newRoom, type Room } from '../dungeon.js';
import type { Settings } from '../options.js';
import { instantiate } from './kernel.wasm.js';

/** The walks that `distancesFrom` found, to any room but the first. It knows only the dungeon that was dug last. */
interface Walker {
  stepsTo(room: number, column: number, row: number): number;
  mouthFor(room: number, column: number, row: number): number;
  mouthBefore(mouth: number): number;
  roomOfMouth(mouth: number): number;
}

type Column = 'cells' | 'boxes' | 'depths' | 'distances' | 'ends' | 'doors';

interface Kernel extends Walker, Record<Column | 'roomCount' | 'endCount' | 'doorCount', { value: number }> {
  memory: WebAssembly.Memory;
  start(hash: number, columns: number, rows: number, corridorWidth: number): void;
  carveRooms(leastSide: number, mostSide: number, padding: number): void;
  joinRooms(loops: number): number;
  findFirstRoom(): number;
  hangDoors(share: number): void;
  walkFrom(room: number, column: number, row: number): void;
}

export interface Dug {
  /** Its rooms have their depths from the first. */
  readonly plan: Omit<Layout, 'entrance' | 'exit' | 'route'>;
  readonly first: number;
  /** Steps from a cell of one room to the centre of each. */
  distancesFrom(room: number, cell: Vec2): Int32Array;
  readonly walker: Walker;
}

/** Memory cannot be given back, so the kernel is let go after a dungeon of more cells. */
const MOST_KEPT_CELLS = 1 << 20;
/** Numbers to an end of a link. */
const END = 5;
const MOST_PLANS = 8;

let kept: Kernel | undefined;

function kernelFor(cells: number): Kernel {
  const kernel = kept ?? startKernel('A dungeon of rooms', () => instantiate<Kernel>());
  kept = cells > MOST_KEPT_CELLS ? undefined : kernel;
  return kernel;
}

function readRooms(boxes: Int32Array, depths: Int32Array): Room[] {
  const rooms = new Array<Room>(depths.length);
  for (let room = 0; room < rooms.length; room++) {
    const west = boxes[4 * room];
    const north = boxes[4 * room + 1];
    const columns = boxes[4 * room + 2] - west;
    const rows = boxes[4 * room + 3] - north;
    rooms[room] = newRoom([west, north], [columns, rows], [west + (columns >> 1), north + (rows >> 1)], depths[room]);
  }
  return rooms;
}

/** Each end holds its room, its cell, and the cell that it heads for. */
function readLink(ends: Int32Array, near: number): Link {
  const far = near + END;
  const rooms: Vec2 = [ends[near], ends[far]];
  const from: Vec2 = [ends[near + 1], ends[near + 2]];
  const to: Vec2 = [ends[far + 1], ends[far + 2]];
  if (from[0] === to[0] || from[1] === to[1]) return { rooms, path: [from, to] };
  const bend: Vec2 = [ends[near + 3], ends[near + 4]];
  if (bend[0] === ends[far + 3] && bend[1] === ends[far + 4]) return { rooms, path: [from, bend, to] };
  return { rooms, path: [from, bend, [ends[far + 3], ends[far + 4]], to] };
}

function readLinks(ends: Int32Array): Link[] {
  const links = new Array<Link>(ends.length / (2 * END));
  for (let link = 0; link < links.length; link++) links[link] = readLink(ends, 2 * END * link);
  return links;
}

function readDoors(numbers: Int32Array): Door[] {
  const doors = new Array<Door>(numbers.length / 4);
  for (let door = 0; door < doors.length; door++) {
    const at: Vec2 = [numbers[4 * door], numbers[4 * door + 1]];
    doors[door] = { at, facing: numbers[4 * door + 2], room: numbers[4 * door + 3] };
  }
  return doors;
}

/** Returns how many rooms were lost. A plan that loses any is made again, a few times. */
function dig(kernel: Kernel, { size, seed, roomSize, padding, corridorWidth, loops }: Settings): number {
  for (let plan = 1; ; plan++) {
    kernel.start(hashInteger(hashSeed(seed, 'rooms'), plan), size[0], size[1], corridorWidth);
    kernel.carveRooms(roomSize[0], Math.min(roomSize[1], Math.max(size[0], size[1])), padding);
    const lost = kernel.joinRooms(loops);
    if (lost === 0 || plan === MOST_PLANS) return lost;
  }
}

export function digRooms(settings: Settings): Dug {
  const { size, doors } = settings;
  const kernel = kernelFor(size[0] * size[1]);
  const lostRooms = dig(kernel, settings);
  const first = kernel.findFirstRoom();
  kernel.hangDoors(doors);

  const column = (name: Column, length: number): Int32Array =>
    new Int32Array(kernel.memory.buffer, kernel[name].value, length);
  const roomCount = kernel.roomCount.value;
  const plan = {
    size,
    cells: new Uint8Array(kernel.memory.buffer, kernel.cells.value, size[0] * size[1]).slice(),
    rooms: readRooms(column('boxes', 4 * roomCount), column('depths', roomCount)),
    links: readLinks(column('ends', END * kernel.endCount.value)),
    doors: readDoors(column('doors', 4 * kernel.doorCount.value)),
    lostRooms,
  };
  const distancesFrom = (room: number, cell: Vec2): Int32Array => {
    kernel.walkFrom(room, cell[0], cell[1]);
    return column('distances', roomCount);
  };
  return { plan, first, distancesFrom, walker: kernel };
}
