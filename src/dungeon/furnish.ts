// Props. Each is put down only if the free cells round it still join up, so no number of them can cut the way.

import { ARRANGEMENTS, type Place, placesIn } from './arrange.js';
import type { Dice } from './dice.js';
import { AHEAD, FLOOR, type Layout, PROP, type Prop, type PropKind, WALL } from './dungeon.js';
import { furnishingsOf } from './room-kinds.js';

/** The share of a room's cells that its props take at the greatest density. */
const FULLEST = 0.55;
/** People use these, so the cell in front of each stays free. */
const USED: readonly PropKind[] = ['chest', 'table', 'shelf', 'bed', 'rack', 'tomb'];
/** Of the eight bits of a ring, those of the cells that share a side with its middle. */
const SIDES = 0b01010101;

class Floor {
  private readonly cells: Uint8Array;
  private readonly columns: number;
  /** Cells that must stay free. */
  private readonly kept: Uint8Array;
  /** The eight cells round one, in order, from one that shares a side with it. */
  private readonly ring: number[];

  constructor({ size: [columns], cells, rooms }: Layout) {
    const kept = new Uint8Array(cells.length);
    for (const { center } of rooms) kept[center[0] + columns * center[1]] = 1;
    // Beside each corridor, door and landing.
    for (let cell = 0; cell < cells.length; cell++)
      if (cells[cell] > FLOOR) kept[cell - 1] = kept[cell + 1] = kept[cell - columns] = kept[cell + columns] = 1;
    this.cells = cells;
    this.columns = columns;
    this.kept = kept;
    this.ring = [1, 1 + columns, columns, columns - 1, -1, -1 - columns, -columns, 1 - columns];
  }

  isBare(cell: number): boolean {
    return this.cells[cell] === FLOOR && this.kept[cell] === 0;
  }

  put({ cell, quarter }: Place, kind: PropKind): boolean {
    const front = cell + AHEAD[quarter][0] + this.columns * AHEAD[quarter][1];
    const used = USED.includes(kind);
    if (!this.isBare(cell) || (used && !this.isFree(front)) || !this.hasWayRound(cell)) return false;
    this.cells[cell] = PROP;
    if (used) this.kept[front] = 1;
    return true;
  }

  private isFree(cell: number): boolean {
    return this.cells[cell] !== WALL && this.cells[cell] !== PROP;
  }

  /** Whether the free cells that share a side with this one all lie in one unbroken run of its ring. */
  private hasWayRound(cell: number): boolean {
    let free = 0;
    for (let turn = 0; turn < 8; turn++) if (this.isFree(cell + this.ring[turn])) free |= 1 << turn;
    const twice = free | (free << 8);
    const runEnds = free & SIDES & ~((twice >> 1) & (twice >> 2));
    return (runEnds & (runEnds - 1)) === 0;
  }
}

function furnishRoom(layout: Layout, room: number, floor: Floor, density: number, dice: Dice): Prop[] {
  const props: Prop[] = [];
  let places = placesIn(layout, room);
  const area = places.reduce((sum, { walls }) => sum + 1 / Math.max(walls, 1), 0);
  for (const [arrangement, share, ...kinds] of furnishingsOf(layout.rooms[room].kind, layout.chambers !== undefined)) {
    places = places.filter(({ cell }) => floor.isBare(cell));
    // Half a colonnade would look like a mistake.
    let wanted = arrangement === 'colonnade' ? places.length : Math.ceil(share * density * FULLEST * area);
    for (const place of ARRANGEMENTS[arrangement](places, layout.rooms[room], dice)) {
      if (wanted === 0) break;
      const kind = kinds[dice.integer(0, kinds.length - 1)];
      if (!floor.put(place, kind)) continue;
      props.push({ at: [place.column, place.row], facing: 90 * place.quarter, kind, room });
      wanted--;
    }
  }
  return props;
}

/** Puts props into the cells, as suits each room's kind, and lists them. */
export function furnish(layout: Layout, density: number, dice: Dice): Prop[] {
  if (density === 0) return [];
  const floor = new Floor(layout);
  return layout.rooms.flatMap((_, room) => furnishRoom(layout, room, floor, density, dice));
}
