// Bricks repeat one shape, so a whole file needs only one list of their indices. That halves it, or nearly.

import { rangeOf } from '../../../values/samples.js';
import { addSharedIndices } from './accessors.js';
import type { Tables } from './tables.js';

/** In 16 bits, 65535 may not name a vertex. */
const MOST_VERTICES = 0xffff;

interface Written {
  readonly copies: number;
  accessorOf(count: number): number;
}

export class CopyIndices {
  /** By shape, the longest list so far. */
  private readonly lists = new Map<string, Written>();

  constructor(private readonly tables: Tables) {}

  /** A run of copies as primitives: the vertices of each, and an accessor of indices that count from its first. */
  divide(run: Uint16Array | Uint32Array, copies: number): { from: number; to: number; indices: number }[] {
    const [first, last] = rangeOf(run.subarray(0, run.length / copies));
    const shape = Array.from(run.subarray(0, run.length / copies), (vertex) => vertex - first);
    const vertices = last - first + 1;
    const most = Math.floor(MOST_VERTICES / vertices);
    const list = this.listOf(shape, vertices, Math.min(copies, most), most);
    return Array.from({ length: Math.ceil(copies / most) }, (_, part) => {
      const [from, count] = [first + part * most * vertices, Math.min(copies - part * most, most)];
      return { from, to: from + count * vertices, indices: list.accessorOf(count * shape.length) };
    });
  }

  /** Each new list is at least twice as long as the last, so that all together are short, in a small file too. */
  private listOf(shape: readonly number[], vertices: number, wanted: number, most: number): Written {
    const name = shape.join();
    const known = this.lists.get(name);
    if (known && known.copies >= wanted) return known;
    const copies = Math.min(Math.max(wanted, 2 * (known?.copies ?? 0)), most);
    const indices = new Uint16Array(copies * shape.length).map(
      (_, at) => shape[at % shape.length] + vertices * Math.floor(at / shape.length),
    );
    const list = { copies, accessorOf: addSharedIndices(this.tables, indices) };
    this.lists.set(name, list);
    return list;
  }
}
