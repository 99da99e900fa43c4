// Edits, held apart from the generated world in pages of a fixed size.

import { contentHash } from '../math/content-hash.js';
import { hashSeed } from '../math/hash.js';
import { checkBlockEdits } from '../mesh/check-block-edits.js';
import { type BlockEdits, EDIT_PAGE, type EditPage } from '../values/blocks.js';
import type { Vec3 } from '../values/box.js';
import { checkLimit } from '../values/limits.js';
import { perAxis } from '../values/vectors.js';
import type { BlockList } from './block-list.js';
import { boxOfCells, type CellBox, type Cells, contains, eachPlace, indexIn, overlap } from './cells.js';
import type { Zoom } from './generate/zoom.js';

const PAGE: Vec3 = [EDIT_PAGE, EDIT_PAGE, EDIT_PAGE];

/** The part of a page's edits that lies in some box. */
export interface Patch {
  /** The least box that holds it. */
  readonly box: CellBox;
  readonly hash: string;
}

function frameOf({ at }: EditPage): Omit<Cells, 'cells'> {
  return { origin: perAxis((axis) => at[axis] * EDIT_PAGE), size: PAGE };
}

export class Overlay {
  private names: string[];
  private pages = new Map<string, EditPage>();
  /** What the document filled, by page. It shows as edits do, but is none of them. */
  private fills = new Map<string, EditPage>();
  /** The pages that no copy shares, and so may be written to. */
  private own = new Set<EditPage>();
  /** Of whole pages. */
  private patches = new WeakMap<EditPage, Patch | undefined>();

  constructor(
    private readonly blocks: BlockList,
    edits: BlockEdits = { names: [], pages: [] },
  ) {
    checkBlockEdits(edits);
    this.names = [...edits.names];
    for (const page of edits.pages) this.pages.set(page.at.join(), page);
  }

  /** Later changes to either leave the other as it is. */
  copy(): Overlay {
    this.own.clear();
    const shared = { names: [...this.names], pages: new Map(this.pages), fills: this.fills, patches: this.patches };
    return Object.assign(new Overlay(this.blocks), shared);
  }

  toEdits(): BlockEdits {
    this.own.clear();
    const pages = [...this.pages].flatMap(([key, page]) => {
      const filled = this.fills.get(key);
      if (!filled) return page;
      if (filled === page) return [];
      const cells = page.cells.map((code, index) => (code === filled.cells[index] ? 0 : code));
      return cells.some(Boolean) ? { at: page.at, cells } : [];
    });
    return { names: [...this.names], pages };
  }

  /** Fills boxes beneath the edits, which never take them in: so a save outlasts them, and they can be moved. Once only. */
  underlay(fills: readonly { box: CellBox; name: string }[]): void {
    const edited = this.pages;
    this.pages = new Map();
    for (const { box, name } of fills) this.fill(box, name);
    this.fills = new Map(this.pages);
    this.own.clear();
    for (const [key, page] of edited) {
      const under = this.fills.get(key)?.cells;
      const cells = under && page.cells.map((code, index) => code || under[index]);
      this.pages.set(key, cells ? { at: page.at, cells } : page);
    }
  }

  /** Names in the edits that the world has no block type for. */
  unknownNames(): string[] {
    return this.names.filter((name) => this.blocks.find(name) === undefined);
  }

  /** The world's code for the block that was set in a cell, if one was. */
  codeAt(x: number, y: number, z: number): number | undefined {
    if (this.pages.size === 0) return undefined;
    const page = this.pages.get([x, y, z].map((cell) => Math.floor(cell / EDIT_PAGE)).join());
    const code = page?.cells[indexIn(frameOf(page), x, y, z)];
    return code ? this.blocks.find(this.names[code - 1]) : undefined;
  }

  private writable(at: Vec3): EditPage {
    const known = this.pages.get(at.join());
    if (known && this.own.has(known)) {
      this.patches.delete(known);
      return known;
    }
    const page = { at, cells: known?.cells.slice() ?? new Uint16Array(EDIT_PAGE * EDIT_PAGE * EDIT_PAGE) };
    this.pages.set(at.join(), page);
    this.own.add(page);
    return page;
  }

  /** Refuses a box whose pages would be too many to save. */
  checkRoom({ min, max }: CellBox): void {
    const sides = perAxis((axis) => Math.ceil(max[axis] / EDIT_PAGE) - Math.floor(min[axis] / EDIT_PAGE));
    let count = sides[0] * sides[1] * sides[2];
    const check = (): void => checkLimit('editPages', count, 'pages of edits, 16 blocks cubed,', 'Edit less at once.');
    check();
    count = this.pages.size;
    eachPlace({ min, max }, PAGE, (at) => {
      if (!this.pages.has(at.join())) count++;
    });
    check();
  }

  /** Sets the cells of a box, or those of them that are `inside`. */
  fill(box: CellBox, name: string, inside?: (x: number, y: number, z: number) => boolean): void {
    this.checkRoom(box);
    const code = this.names.indexOf(name) + 1 || this.names.push(name);
    eachPlace(box, PAGE, (at) => {
      const page = this.writable(at);
      const frame = frameOf(page);
      const { min, max } = overlap(box, boxOfCells(frame)) as CellBox;
      for (let z = min[2]; z < max[2]; z++)
        for (let y = min[1]; y < max[1]; y++)
          for (let x = min[0], index = indexIn(frame, x, y, z); x < max[0]; x++, index++)
            if (!inside || inside(x, y, z)) page.cells[index] = code;
    });
  }

  private pagesIn({ min, max }: CellBox): EditPage[] {
    const reaches = (at: Vec3, axis: number): boolean =>
      (at[axis] + 1) * EDIT_PAGE > min[axis] && at[axis] * EDIT_PAGE < max[axis];
    const found: EditPage[] = [];
    for (const page of this.pages.values())
      if (reaches(page.at, 0) && reaches(page.at, 2) && reaches(page.at, 1)) found.push(page);
    return found;
  }

  private measure(page: EditPage, { min, max }: CellBox): Patch | undefined {
    const frame = frameOf(page);
    const hashes = this.names.map((name) => hashSeed(name));
    const low = [...max];
    const high = [...min];
    const set: number[] = [];
    for (let z = min[2]; z < max[2]; z++) {
      for (let y = min[1]; y < max[1]; y++) {
        for (let x = min[0], index = indexIn(frame, x, y, z); x < max[0]; x++, index++) {
          if (page.cells[index] === 0) continue;
          set.push(index, hashes[page.cells[index] - 1]);
          for (let axis = 0; axis < 3; axis++) {
            const cell = axis === 0 ? x : axis === 1 ? y : z;
            low[axis] = Math.min(low[axis], cell);
            high[axis] = Math.max(high[axis], cell + 1);
          }
        }
      }
    }
    const box = { min: perAxis((axis) => low[axis]), max: perAxis((axis) => high[axis]) };
    return set.length > 0 ? { box, hash: contentHash(page.at, Int32Array.from(set)) } : undefined;
  }

  patchesIn(box: CellBox): Patch[] {
    return this.pagesIn(box).flatMap((page) => {
      const whole = boxOfCells(frameOf(page));
      if (!this.patches.has(page)) this.patches.set(page, this.measure(page, whole));
      const patch = this.patches.get(page);
      if (!patch || contains(box, patch.box)) return patch ?? [];
      const shared = overlap(box, patch.box);
      return (shared && this.measure(page, shared)) ?? [];
    });
  }

  /** Writes the edits over generated cells. One whose block type is unknown leaves the generated block. */
  paint(volume: Cells, zoom: Zoom): void {
    const own = boxOfCells(volume);
    const [min, max] = [own.min, own.max].map((corner) => perAxis((axis) => zoom.start(axis, corner[axis])));
    const codes = [undefined, ...this.names.map((name) => this.blocks.find(name))];
    for (const page of this.pagesIn({ min, max })) {
      const frame = frameOf(page);
      const shared = overlap(own, zoom.cellsOf(boxOfCells(frame)));
      if (!shared) continue;
      for (let z = shared.min[2]; z < shared.max[2]; z++) {
        for (let y = shared.min[1]; y < shared.max[1]; y++) {
          let from = indexIn(frame, zoom.shown(0, shared.min[0]), zoom.shown(1, y), zoom.shown(2, z));
          const start = indexIn(volume, shared.min[0], y, z);
          for (let to = start; to < start + shared.max[0] - shared.min[0]; to++, from += zoom.scale)
            volume.cells[to] = codes[page.cells[from]] ?? volume.cells[to];
        }
      }
    }
  }
}
