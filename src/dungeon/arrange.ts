// The places in a room that suit each arrangement of props, best first.

import type { Dice } from './dice.js';
import { FLOOR, type Layout, type Room, WALL } from './dungeon.js';
import type { Arrangement } from './room-kinds.js';

/** A cell and a direction. There are several to each cell of floor, so it holds only small integers. */
export interface Place {
  readonly cell: number;
  readonly column: number;
  readonly row: number;
  /** Quarter turns of its facing. */
  readonly quarter: number;
  /** How many of its four sides are walls. */
  readonly walls: number;
}

/** The bare floor of a room: a cell once for each wall beside it, facing away from that, or once if it has none. */
export function placesIn({ size: [columns], cells, chambers, rooms }: Layout, index: number): Place[] {
  const { at, size } = rooms[index];
  const places: Place[] = [];
  for (let row = at[1]; row < at[1] + size[1]; row++) {
    for (let column = at[0]; column < at[0] + size[0]; column++) {
      const cell = column + columns * row;
      if (cells[cell] !== FLOOR || (chambers && chambers[cell] !== index)) continue;
      const north = Number(cells[cell - columns] === WALL);
      const west = Number(cells[cell - 1] === WALL);
      const south = Number(cells[cell + columns] === WALL);
      const east = Number(cells[cell + 1] === WALL);
      const walls = north + west + south + east;
      // A bit for each quarter turn.
      let facings = walls > 0 ? north | (west << 1) | (south << 2) | (east << 3) : size[0] >= size[1] ? 1 : 2;
      for (; facings !== 0; facings &= facings - 1)
        places.push({ cell, column, row, quarter: 31 - Math.clz32(facings & -facings), walls });
    }
  }
  return places;
}

/** A counting sort, which keeps ties in order. */
function nearestFirst(places: readonly Place[], column: number, row: number): Place[] {
  const steps = places.map((place) => Math.abs(place.column - column) + Math.abs(place.row - row));
  const ends = new Array<number>(steps.reduce((most, each) => Math.max(most, each), 0) + 1).fill(0);
  for (const each of steps) ends[each]++;
  for (let each = 1; each < ends.length; each++) ends[each] += ends[each - 1];
  const sorted = places.slice();
  for (let at = places.length - 1; at >= 0; at--) sorted[--ends[steps[at]]] = places[at];
  return sorted;
}

function coordinateOf({ column, row }: Place, axis: number): number {
  return axis === 0 ? column : row;
}

/** Whether a cell is an odd number from the nearer end of a room's side, and not beside its mirror image. */
function isBay({ at, size }: Room, place: Place, axis: number): boolean {
  const along = coordinateOf(place, axis) - at[axis];
  const mirrored = size[axis] - 1 - along;
  return Math.min(along, mirrored) % 2 === 1 && Math.abs(along - mirrored) !== 1;
}

export const ARRANGEMENTS: Record<Arrangement, (places: Place[], room: Room, dice: Dice) => Iterable<Place>> = {
  heap(places, _, dice) {
    const sides = places.filter(({ walls }) => walls > 0);
    const corners = sides.filter(({ walls }) => walls > 1);
    const starts = corners.length > 0 ? corners : sides;
    if (starts.length === 0) return [];
    const { column, row } = starts[dice.integer(0, starts.length - 1)];
    return nearestFirst(sides, column, row);
  },
  // The longest wall is nearly always enough, so each is sorted only when it is reached.
  *row(places, { center }) {
    const walls: Place[][] = [[], [], [], []];
    for (const place of places) if (place.walls > 0) walls[place.quarter].push(place);
    const waiting = [walls[0], walls[1], walls[3], walls[2]];
    while (waiting.length > 0) {
      const longest = waiting.reduce((best, wall) => (wall.length > best.length ? wall : best));
      yield* nearestFirst(longest, center[0], center[1]);
      waiting.splice(waiting.indexOf(longest), 1);
    }
  },
  middle(places, { center, size }) {
    const across = size[0] >= size[1] ? 1 : 0;
    const ranked = places.filter((place) => place.walls === 0 && (coordinateOf(place, across) - center[across]) & 1);
    return nearestFirst(ranked, center[0], center[1]);
  },
  *litter(places, _, dice) {
    for (const at of dice.shuffled(places.length)) yield places[at];
  },
  colonnade(places, room) {
    const along = room.size[0] >= room.size[1] ? 0 : 1;
    const ranks = [room.at[1 - along] + 1, room.at[1 - along] + room.size[1 - along] - 2];
    return places.filter(
      (place) => place.walls === 0 && ranks.includes(coordinateOf(place, 1 - along)) && isBay(room, place, along),
    );
  },
};
