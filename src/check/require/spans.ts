// Solid matter as upright spans over a lattice, as in Recast (Mononen, 2009). Spans with no headroom between are one.

import { lengthened } from '../../values/columns.js';
import { checkLimit } from '../../values/limits.js';

/** Metres: the highest step, which is also the deepest water to wade, and the least headroom. */
export const STEP = 0.5;
export const HEADROOM = 1.8;

const PAGE_BITS = 5;
const PAGE = 1 << PAGE_BITS;
const PAGE_ROWS = 0x4000000;

/** Columns and rows count from 0. Each cell has a list of spans from the lowest up; 0 ends a list. */
export class Spans {
  count = 1;
  top = new Float32Array(1024);
  /** The cosine of the slope of each top: 0 is no floor at all. */
  flatness = new Float32Array(1024);
  next = new Int32Array(1024);
  private bottom = new Float32Array(1024);
  private readonly pages = new Map<number, Int32Array>();
  private lastKey = -1;
  private lastPage: Int32Array | undefined;

  private pageOf(column: number, row: number, make: boolean): Int32Array | undefined {
    const key = Math.floor(column / PAGE) * PAGE_ROWS + Math.floor(row / PAGE);
    if (key !== this.lastKey) [this.lastKey, this.lastPage] = [key, this.pages.get(key)];
    if (make && !this.lastPage) {
      this.lastPage = new Int32Array(PAGE * PAGE);
      this.pages.set(key, this.lastPage);
    }
    return this.lastPage;
  }

  lowest(column: number, row: number): number {
    return this.pageOf(column, row, false)?.[(row % PAGE) * PAGE + (column % PAGE)] ?? 0;
  }

  add(column: number, row: number, low: number, high: number, flat: number): void {
    const page = this.pageOf(column, row, true) as Int32Array;
    const cell = (row % PAGE) * PAGE + (column % PAGE);
    let below = 0;
    let span = page[cell];
    while (span && this.top[span] + HEADROOM <= low) {
      below = span;
      span = this.next[span];
    }
    let own = 0;
    let [bottom, top, flatness] = [low, high, flat];
    for (; span && this.bottom[span] < top + HEADROOM; span = this.next[span]) {
      own ||= span;
      const rise = this.top[span] - top;
      // A riser or a kerb does not spoil the floor beside it.
      if (Math.abs(rise) <= STEP) flatness = Math.max(flatness, this.flatness[span]);
      else if (rise > 0) flatness = this.flatness[span];
      bottom = Math.min(bottom, this.bottom[span]);
      top = Math.max(top, this.top[span]);
    }
    own ||= this.allocate();
    this.bottom[own] = bottom;
    this.top[own] = top;
    this.flatness[own] = flatness;
    this.next[own] = span;
    if (below) this.next[below] = own;
    else page[cell] = own;
  }

  private allocate(): number {
    if (this.count === this.top.length) {
      checkWalkCells(this.count + 1);
      this.bottom = lengthened(this.bottom);
      this.top = lengthened(this.top);
      this.flatness = lengthened(this.flatness);
      this.next = lengthened(this.next);
    }
    return this.count++;
  }
}

export function checkWalkCells(cells: number): void {
  checkLimit('walkCells', cells, 'cells to look for a way through', 'Require a way by road, or shrink the bounds.');
}
