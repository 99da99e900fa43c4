import type { BufferAttribute, Mesh, TypedArray } from 'three';
import type { Vec3 } from '../../values/box.js';
import { markRanges } from '../geometry.js';
import { grown, joined, Slots, type Span } from './slots.js';

/** Some vertices or instances. */
export interface RowBlock {
  /** One for each attribute. */
  readonly columns: readonly TypedArray[];
  /** The place in the world that positions in the first are relative to, if it holds any. */
  readonly origin?: Vec3;
}

/** A mesh whose attributes have room for so many rows. */
export interface Vessel {
  readonly mesh: Mesh;
  readonly attributes: readonly BufferAttribute[];
  setCount(count: number): void;
  dispose(): void;
}

/** Many blocks in one mesh, which is one draw. Only what changes is written and uploaded; gaps are zeros. */
export class Rows<Key> {
  private readonly blocks = new Map<Key, RowBlock>();
  private readonly slots = new Slots<RowBlock>();
  private vessel: Vessel | undefined;
  private origin: Vec3 = [0, 0, 0];

  constructor(
    private readonly createVessel: (capacity: number) => Vessel,
    /** Where x, y and z lie in a row of the first attribute. */
    private readonly positionAt?: number,
  ) {}

  get used(): number {
    return this.slots.used;
  }

  set(key: Key, block: RowBlock, count: number): void {
    this.delete(key);
    this.blocks.set(key, block);
    this.slots.add(block, count);
  }

  delete(key: Key): void {
    const block = this.blocks.get(key);
    if (block) this.slots.remove(block);
    this.blocks.delete(key);
  }

  /** Hands the changes to three.js, with positions relative to `origin`. */
  flush(origin: Vec3): void {
    const { slots } = this;
    if (this.positionAt !== undefined && origin.some((place, axis) => place !== this.origin[axis])) slots.repack();
    this.origin = origin;
    const { cleared, placed } = slots.take();
    if (cleared.length + placed.length === 0) return;
    const vessel = this.vesselFor(slots.end);
    // Each range is a call to the driver, and what is placed mostly lies where something was cleared.
    const changed = joined([...cleared, ...placed.map(([block]) => slots.spanOf(block) as Span)]);
    for (const [column, attribute] of vessel.attributes.entries()) {
      const { array, itemSize } = attribute;
      const ranges = changed.map(([start, count]) => ({ start: itemSize * start, count: itemSize * count }));
      for (const [start, count] of cleared) array.fill(0, itemSize * start, itemSize * (start + count));
      for (const [block, start] of placed) {
        array.set(block.columns[column], itemSize * start);
        if (column === 0) this.move(block, attribute, start);
      }
      markRanges(attribute, ranges);
    }
    vessel.setCount(slots.end);
    vessel.mesh.visible = slots.end > 0;
  }

  dispose(): void {
    this.vessel?.dispose();
  }

  private move({ columns: [values], origin }: RowBlock, { array, itemSize }: BufferAttribute, start: number): void {
    for (let axis = 0; origin && axis < 3; axis++) {
      const shift = origin[axis] - this.origin[axis];
      for (let at = (this.positionAt as number) + axis; at < values.length; at += itemSize)
        array[itemSize * start + at] = values[at] + shift;
    }
  }

  /** A GPU buffer cannot grow, so the mesh is made anew. */
  private vesselFor(count: number): Vessel {
    const old = this.vessel;
    if (old && count <= old.attributes[0].count) return old;
    this.vessel = this.createVessel(grown(count));
    for (const [column, { array }] of old?.attributes.entries() ?? []) this.vessel.attributes[column].array.set(array);
    old?.dispose();
    return this.vessel;
  }
}
