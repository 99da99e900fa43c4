// What the ground is made of, and what may stand on it.

import type { BlockList } from '../block-list.js';
import type { Cells } from '../cells.js';
import type { BlockLayer, Footing } from '../options.js';
import { HabitatTest } from './habitat.js';
import type { Columns, Terrain } from './terrain.js';

/** The codes of a column from its surface down. The last goes on for ever. */
export type Strata = Uint8Array;

export class Layers {
  private readonly layers: { code: number; depth: number; test: HabitatTest }[];
  private readonly rock: number;
  /** By the set of layers that apply. */
  private readonly known = new Map<number, Strata>();

  constructor(terrain: Terrain, blocks: BlockList, layers: readonly BlockLayer[]) {
    this.layers = layers.map((layer, index) => ({
      code: blocks.codeOf(layer.block, `layers[${index}].block`),
      depth: layer.depth ?? Infinity,
      test: new HabitatTest(terrain, layer, `layer ${layer.block} ${layer.depth}`),
    }));
    this.rock = blocks.codeOf('stone', 'layers');
  }

  private strataFor(mark: number): Strata {
    const applied = this.layers.filter((_, index) => (mark >> index) & 1);
    const deepest = Math.max(0, ...applied.map(({ depth }) => (depth < Infinity ? depth : 0)));
    const strata = new Uint8Array(deepest + 1).map(
      (_, below) => applied.find(({ depth }) => depth > below)?.code ?? this.rock,
    );
    this.known.set(mark, strata);
    return strata;
  }

  strataOf(columns: Columns): Strata[] {
    const marks = new Int32Array(columns.count);
    for (const [index, { test }] of this.layers.entries()) test.mark(columns, marks, 1 << index);
    const strata = new Array<Strata>(marks.length);
    for (let column = 0; column < marks.length; column++) {
      const mark = marks[column];
      const same = column > 0 && mark === marks[column - 1];
      strata[column] = same ? strata[column - 1] : (this.known.get(mark) ?? this.strataFor(mark));
    }
    return strata;
  }
}

/** Picks, for each column, the first of some kinds of thing that may stand there. */
export class Chooser {
  private readonly tests: HabitatTest[];
  /** By code, a bit for each kind that stands on it. */
  private readonly footings = new Int32Array(256);

  /** `path` is where a kind was given, and `purpose` tells its dice from the others'. */
  constructor(
    private readonly terrain: Terrain,
    blocks: BlockList,
    kinds: readonly { rule: Footing; path: string; purpose: string }[],
  ) {
    this.tests = kinds.map(({ rule, purpose }) => new HabitatTest(terrain, rule, purpose));
    for (const [index, { rule, path }] of kinds.entries()) {
      const codes = rule.on?.map((name, place) => blocks.codeOf(name, `${path}.on[${place}]`));
      for (let code = 1; code < 256; code++) if (codes?.includes(code) ?? true) this.footings[code] |= 1 << index;
    }
  }

  /** The index of each column's kind, or -1. */
  choose(columns: Columns, strata: readonly Strata[], boosts?: readonly number[]): Int32Array {
    const marks = new Int32Array(columns.count);
    for (const [index, test] of this.tests.entries()) test.mark(columns, marks, 1 << index, boosts?.[index]);
    const { sea } = this.terrain;
    for (let column = 0; column < marks.length; column++) {
      const mark = columns.top[column] >= sea ? marks[column] & this.footings[strata[column][0]] : 0;
      marks[column] = 31 - Math.clz32(mark & -mark);
    }
    return marks;
  }
}

/** Writes the ground and the sea. `tops` and `sea` are in the volume's own cells. */
export function layGround(
  volume: Cells,
  tops: Int32Array,
  strata: readonly Strata[],
  sea: number,
  water: number,
): void {
  const { cells } = volume;
  // As 32-bit integers, which keeps the loops out of floating point.
  const width = volume.size[0] | 0;
  const height = volume.size[1] | 0;
  const base = volume.origin[1] | 0;
  const flooded = Math.min(Math.max(sea - base, 0), height) | 0;
  for (let row = 0; row < volume.size[2]; row++) {
    const first = row * width;
    const slab = first * height;
    // The rock that a whole row has in common lies end to end, and so does the sea over it.
    const rock = strata[first][strata[first].length - 1];
    let solid = height;
    for (let column = first; column < first + width; column++) {
      const own = strata[column];
      solid = own[own.length - 1] === rock ? Math.min(solid, tops[column] - base - own.length + 1) : 0;
    }
    solid = Math.max(solid, 0);
    if (solid > 0) cells.fill(rock, slab, slab + solid * width);
    if (flooded > solid) cells.fill(water, slab + solid * width, slab + flooded * width);
    for (let across = 0; across < width; across++) {
      const own = strata[first + across];
      const surface = tops[first + across] - base - 1;
      const last = own.length - 1;
      for (let y = Math.min(surface, height - 1); y >= solid; y--)
        cells[slab + y * width + across] = own[Math.min(surface - y, last)];
    }
  }
}
