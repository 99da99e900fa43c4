import { type Box, boxesTouch } from '../values/box.js';

const CELL = 32;

/** Finds the items whose bounds touch a box, among items that come and go. */
export class BoxIndex<Item extends { readonly bounds: Box }> {
  private readonly all = new Set<Item>();
  /** Cells that share a key share a list, which costs only a few more tests. */
  private readonly cells = new Map<number, Item[]>();

  add(item: Item): void {
    this.all.add(item);
    for (const key of keysOf(item.bounds)) {
      const list = this.cells.get(key);
      if (list) list.push(item);
      else this.cells.set(key, [item]);
    }
  }

  delete(item: Item): void {
    this.all.delete(item);
    for (const key of keysOf(item.bounds)) {
      const rest = this.cells.get(key)?.filter((other) => other !== item) ?? [];
      if (rest.length > 0) this.cells.set(key, rest);
      else this.cells.delete(key);
    }
  }

  /** Each once, in no fixed order. */
  touching(box: Box): Item[] {
    const wide = !(((box[2] - box[0]) / CELL + 1) * ((box[3] - box[1]) / CELL + 1) <= this.all.size);
    const found = new Set<Item>();
    for (const list of wide ? [this.all] : keysOf(box).map((key) => this.cells.get(key) ?? []))
      for (const item of list) if (boxesTouch(item.bounds, box)) found.add(item);
    return [...found];
  }
}

function keysOf([minX, minZ, maxX, maxZ]: Box): number[] {
  const keys: number[] = [];
  for (let z = Math.floor(minZ / CELL); z <= maxZ / CELL; z++)
    for (let x = Math.floor(minX / CELL); x <= maxX / CELL; x++) keys.push((x & 0x7fff) | ((z & 0x7fff) << 15));
  return keys;
}
