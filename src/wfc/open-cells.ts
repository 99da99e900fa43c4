import type { Random } from '../math/random.js';
import type { Wave } from './wave.js';

/** Cells along a side of a zone, at most. */
const ZONE = 20;

/** A cell whose zone has not been reached is decided already, or is open but in no list. */
const DECIDED = 0;
const WAITING = 1;
const ADMITTED = 2;

/**
 * The cells still to be decided, in one list for each count of patterns left. They are admitted a zone at a time, to
 * and fro down the grid. Left to wander over all of it, the search would wall in holes far from any open ground, and
 * what is wrong in such a hole (an odd number of line ends, say) takes a repair as wide as the wall to put right.
 */
export class OpenCells {
  count = 0;
  private readonly wave: Wave;
  private readonly random: Random;
  private readonly states: Uint8Array;
  /** Rings through the cells and, after them, a head for each list. */
  private readonly next: Int32Array;
  private readonly previous: Int32Array;
  /** Patches of cells. The last is the first to go. */
  private readonly hurried: (readonly number[])[] = [];
  private listed = 0;
  private lowest: number;
  private earliest = 0;
  private zone = 0;

  constructor(wave: Wave, random: Random) {
    const { sets, domains } = wave;
    this.wave = wave;
    this.random = random;
    this.states = new Uint8Array(sets.length);
    this.lowest = sets.length + domains.none;
    this.next = new Int32Array(this.lowest + 1);
    for (let link = 0; link < this.next.length; link++) this.next[link] = link;
    this.previous = this.next.slice();
    for (let cell = 0; cell < sets.length; cell++) this.file(cell);
  }

  /** The first cell, row by row, whatever its zone. There must be one. */
  first(): number {
    const { sets, domains } = this.wave;
    while (sets[this.earliest] < domains.none) this.earliest++;
    return this.earliest;
  }

  /** Of the cells with the fewest patterns, the one filed last: taking the oldest would draw rays from the start. */
  narrowest(): number {
    const { hurried } = this;
    while (hurried.length > 0) {
      const cell = this.narrowestOf(hurried[hurried.length - 1]);
      if (cell >= 0) return cell;
      hurried.pop();
    }
    while (this.listed === 0) this.admitZone();
    while (this.next[this.lowest] === this.lowest) this.lowest++;
    return this.next[this.lowest];
  }

  /** Puts some patches of cells, in their order, before all others. */
  hurry(patches: readonly (readonly number[])[]): void {
    for (let at = patches.length - 1; at >= 0; at--) this.hurried.push(this.shuffled(patches[at]));
  }

  /** Lets in every cell from now on. */
  admitAll(): void {
    for (let cell = 0; cell < this.states.length; cell++) this.admit(cell);
  }

  /** Takes note of a cell's new set. */
  file(cell: number): void {
    const { next, previous, states } = this;
    const { sets, domains } = this.wave;
    const open = sets[cell] > domains.none;
    if (open && cell < this.earliest) this.earliest = cell;
    if (states[cell] !== ADMITTED) {
      const state = open ? WAITING : DECIDED;
      this.count += state - states[cell];
      states[cell] = state;
      return;
    }
    if (next[cell] !== cell) {
      next[previous[cell]] = next[cell];
      previous[next[cell]] = previous[cell];
      next[cell] = cell;
      this.count--;
      this.listed--;
    }
    if (!open) return;
    const head = sets.length + domains.sizeOf(sets[cell]);
    if (head < this.lowest) this.lowest = head;
    next[cell] = next[head];
    previous[cell] = head;
    previous[next[head]] = cell;
    next[head] = cell;
    this.count++;
    this.listed++;
  }

  /** Of those that are open and admitted, or -1. */
  private narrowestOf(cells: readonly number[]): number {
    const { sets, domains } = this.wave;
    let best = -1;
    for (const cell of cells) {
      if (this.next[cell] === cell) continue;
      if (best < 0 || domains.sizeOf(sets[cell]) < domains.sizeOf(sets[best])) best = cell;
    }
    return best;
  }

  private admit(cell: number): void {
    if (this.states[cell] === WAITING) this.count--;
    this.states[cell] = ADMITTED;
    this.file(cell);
  }

  private admitZone(): void {
    const [columns, rows, levels] = this.wave.box.size;
    const across = Math.ceil(columns / ZONE);
    const down = Math.ceil(rows / ZONE);
    const band = Math.floor(this.zone / across);
    const place = band % 2 === 0 ? this.zone % across : across - 1 - (this.zone % across);
    const west = ((place * columns) / across) | 0;
    const east = (((place + 1) * columns) / across) | 0;
    const north = ((band * rows) / down) | 0;
    const south = (((band + 1) * rows) / down) | 0;
    this.zone++;
    const cells: number[] = [];
    for (let z = 0; z < levels; z++)
      for (let y = north; y < south; y++) for (let x = west; x < east; x++) cells.push(x + columns * (y + rows * z));
    for (const cell of this.shuffled(cells)) this.admit(cell);
  }

  /** So that ties favour no direction. */
  private shuffled(cells: readonly number[]): number[] {
    const order = cells.slice();
    for (let last = order.length - 1; last >= 0; last--) {
      const at = this.random.integer(0, last);
      const cell = order[at];
      order[at] = order[last];
      order[last] = cell;
    }
    return order.reverse();
  }
}
