// A generated world with its edits over it: what `BlockWorld` and the node both read.

import type { Vec2 } from '../values/box.js';
import { checkLimit, LIMITS } from '../values/limits.js';
import { perAxis } from '../values/vectors.js';
import { type CellBox, type Cells, indexIn, overlap } from './cells.js';
import { Drawing } from './drawing.js';
import { Generator, type Plot } from './generate/generator.js';
import { blocksUnder, type Footprint } from './generate/zoom.js';
import type { BlockWorldOptions } from './options.js';
import { Overlay } from './overlay.js';
import { Recent } from './recent.js';

/** Single blocks are looked up in slabs of this many layers of a column of chunks. */
const SLAB = 16;
/** About what the plots take, and the slabs. */
const KEPT_BYTES = 16_000_000;
const PLOT_BYTES_PER_COLUMN = 24;

/** What all edited versions of one world share. */
interface Generated {
  readonly generator: Generator;
  readonly drawing: Drawing;
  readonly chunkSize: number;
  readonly plots: Recent<Plot>;
  readonly slabs: Recent<Cells>;
}

/**
 * The same whole number, as a small integer where it fits one. V8 may hold one that was floored as a float, and then
 * threw away the planner's compiled code for chunk after chunk.
 */
function compact(whole: number): number {
  return whole === (whole | 0) ? whole | 0 : whole;
}

export class Blocks {
  readonly generator: Generator;
  readonly drawing: Drawing;
  readonly chunkSize: number;
  private lastSlab: Cells | undefined;

  private constructor(
    private readonly generated: Generated,
    readonly overlay: Overlay,
  ) {
    this.generator = generated.generator;
    this.drawing = generated.drawing;
    this.chunkSize = generated.chunkSize;
  }

  /** `names` start the ids of what is drawn, and label it. */
  static create(options: BlockWorldOptions, names = { node: 'blocks', salt: 'blocks' }): Blocks {
    const generator = new Generator(options);
    const { chunkSize = 32 } = options;
    const columns = (chunkSize + 2) * (chunkSize + 2);
    const plots = new Recent<Plot>(Math.min(KEPT_BYTES / (PLOT_BYTES_PER_COLUMN * columns), 2048));
    const slabs = new Recent<Cells>(Math.min(KEPT_BYTES / (SLAB * columns), 8192));
    const drawing = new Drawing(generator, options, names);
    return new Blocks({ generator, drawing, chunkSize, plots, slabs }, new Overlay(generator.blocks, options.edits));
  }

  /** One that can be edited without changing this. */
  copy(): Blocks {
    return new Blocks(this.generated, this.overlay.copy());
  }

  /** A column of chunks with its apron. */
  footprint(x: number, z: number, scale = 1): Footprint {
    const { chunkSize } = this;
    const side = chunkSize + 2;
    return {
      x: compact(x * chunkSize - 1),
      z: compact(z * chunkSize - 1),
      width: side,
      depth: side,
      zoom: this.generator.zoom(scale),
    };
  }

  plot(x: number, z: number, scale = 1): Plot {
    return this.generated.plots.get(`${x},${z},${scale}`, () => this.generator.plan(this.footprint(x, z, scale)));
  }

  /** The part of a box in which there can be blocks. */
  within(box: CellBox): CellBox | undefined {
    const most = perAxis((axis) => (axis === 1 ? LIMITS.blockHeight : LIMITS.blockCoordinate));
    const inside = overlap(box, { min: perAxis((axis) => -most[axis]), max: most });
    return inside && overlap(inside, this.generator.limits());
  }

  /** Some layers of a plot, edits and all. */
  cells(plot: Plot, y: number, height: number): Cells {
    const volume = this.generator.fill(plot, compact(y), compact(height));
    this.overlay.paint(volume, plot.zoom);
    this.generator.clip(volume, plot.zoom);
    return volume;
  }

  /** The ranges of layers in which a plot may have faces, apart and from the lowest up. Above them is only air. */
  spans(plot: Plot): Vec2[] {
    const edited = this.overlay.patchesIn(this.within(blocksUnder(plot)) ?? { min: [0, 0, 0], max: [0, 0, 0] });
    const spans = [
      ...this.generator.spans(plot),
      ...edited.map(({ box }): Vec2 => [plot.zoom.cellFrom(1, box.min[1]) - 1, plot.zoom.cellFrom(1, box.max[1]) + 1]),
    ].sort((a, b) => a[0] - b[0]);
    const joined: [number, number][] = [];
    for (const [low, high] of spans) {
      const last = joined[joined.length - 1];
      if (last && low <= last[1]) last[1] = Math.max(last[1], high);
      else joined.push([low, high]);
    }
    const advice = 'Raise voxelSize or bottom, or make the ground less steep.';
    for (const [low, high] of joined) checkLimit('blockSide', high - low, 'layers in one column of chunks', advice);
    return joined;
  }

  private slabAt(x: number, y: number, z: number): Cells {
    const last = this.lastSlab;
    const holds = (axis: number, cell: number): boolean =>
      last !== undefined && cell >= last.origin[axis] && cell < last.origin[axis] + last.size[axis];
    if (last && holds(0, x) && holds(1, y) && holds(2, z)) return last;
    const [i, j, k] = [x / this.chunkSize, y / SLAB, z / this.chunkSize].map((place) => Math.floor(place) + 0);
    this.lastSlab = this.generated.slabs.get(`${i},${j},${k}`, () =>
      this.generator.fill(this.plot(i, k), j * SLAB, SLAB),
    );
    return this.lastSlab;
  }

  codeAt(x: number, y: number, z: number): number {
    const { min, max } = this.generator.limits();
    if (x < min[0] || y < min[1] || z < min[2] || x >= max[0] || y >= max[1] || z >= max[2]) return 0;
    const edited = this.overlay.codeAt(x, y, z);
    if (edited !== undefined) return edited;
    const slab = this.slabAt(x, y, z);
    return slab.cells[indexIn(slab, x, y, z)];
  }
}
