import { refuse } from '../mesh/check-options.js';
import type { BlockEdits, BlockType, BlockVolume } from '../values/blocks.js';
import type { Vec3 } from '../values/box.js';
import { checkKeys } from '../values/check-keys.js';
import type { Ray } from '../values/land.js';
import type { Content } from '../values/things.js';
import { perAxis } from '../values/vectors.js';
import { Blocks } from './blocks.js';
import { boxOfCells, type CellBox, copyCells, createCells, eachPlace, indexIn, overlap } from './cells.js';
import { checkCell, checkSize } from './check-blocks.js';
import type { BlockWorldOptions } from './options.js';
import { SOLID } from './palette.js';
import { type BlockHit, castRay } from './raycast.js';

/**
 * An endless world of blocks, generated where it is asked for, with edits over it. Cells and chunks are counted in whole
 * numbers; cell `[x, y, z]` starts at those times `voxelSize` metres.
 *
 * @example
 * const world = new BlockWorld({ seed: 7, seaLevel: -4 });
 * const hit = world.raycast({ origin: [0, 80, 0], direction: [0, -1, 0] });
 * if (hit) for (const chunk of world.set(hit.cell, 'air')) show(chunk, world.meshChunk(chunk));
 */
export class BlockWorld {
  /** The built-in types, the world's own, and those of its stamps. */
  readonly blocks: readonly BlockType[];
  readonly voxelSize: number;
  /** Blocks along x, y and z. */
  readonly chunkSize: Vec3;
  private readonly source: Blocks;

  constructor(options?: BlockWorldOptions);
  /** @internal */
  constructor(options: BlockWorldOptions, source: Blocks);
  constructor(options: BlockWorldOptions = {}, source = Blocks.create(options)) {
    this.source = source;
    this.blocks = source.generator.blocks.types;
    this.voxelSize = source.generator.terrain.voxelSize;
    this.chunkSize = [source.chunkSize, options.chunkHeight ?? source.chunkSize, source.chunkSize];
  }

  private codeAt(cell: Vec3): number {
    checkCell('The cell', cell);
    return this.source.codeAt(cell[0], cell[1], cell[2]);
  }

  /** The name of the block in a cell, or `air`. */
  get(cell: Vec3): string {
    return this.source.generator.blocks.nameOf(this.codeAt(cell));
  }

  isSolid(cell: Vec3): boolean {
    return (this.source.generator.palette.kinds[this.codeAt(cell)] & SOLID) !== 0;
  }

  /** Returns the chunks whose meshes may have changed: none if the block was there already. */
  set(cell: Vec3, block: string): Vec3[] {
    checkCell('The cell', cell);
    const box = boxOfCells({ origin: cell, size: [1, 1, 1] });
    if (!this.source.within(box)) refuse('The cell', cell, "one within the world's bounds and height");
    return this.fill(box, block);
  }

  /** Sets the cells from `min` up to, and not including, `max`, as far as the world goes. Returns chunks as `set` does. */
  fill(box: { readonly min: Vec3; readonly max: Vec3 }, block: string): Vec3[] {
    checkKeys(box, 'min max');
    checkCell('min', box.min);
    checkCell('max', box.max);
    if (box.min.some((low, axis) => low > box.max[axis])) refuse('max', box.max, 'no less than min on each axis');
    const code = this.source.generator.blocks.codeOf(block, 'The block');
    const inside = this.source.within(box);
    if (!inside) return [];
    this.source.overlay.checkRoom(inside);
    const stale = new Map<string, Vec3>();
    eachPlace(inside, this.chunkSize, (chunk) => {
      const changed = this.differing(overlap(inside, this.boxOf(chunk)) as CellBox, code);
      if (!changed) return;
      // A cell shades the faces that touch its edges and corners, and hides only those that touch its sides.
      for (const axes of this.source.drawing.occlusion ? [[0, 1, 2]] : [[0], [1], [2]]) {
        const min = perAxis((axis) => changed.min[axis] - Number(axes.includes(axis)));
        const max = perAxis((axis) => changed.max[axis] + Number(axes.includes(axis)));
        eachPlace({ min, max }, this.chunkSize, (place) => stale.set(place.join(), place));
      }
    });
    this.source.overlay.fill(inside, block);
    return [...stale.values()];
  }

  private boxOf(chunk: Vec3): CellBox {
    return boxOfCells({ origin: perAxis((axis) => chunk[axis] * this.chunkSize[axis]), size: this.chunkSize });
  }

  /** The least box round the cells, of some in one chunk, that hold another block. */
  private differing({ min, max }: CellBox, code: number): CellBox | undefined {
    const volume = this.read(
      min,
      perAxis((axis) => max[axis] - min[axis]),
    );
    const [low, high] = [[...max], [...min]];
    for (let z = min[2]; z < max[2]; z++) {
      for (let y = min[1]; y < max[1]; y++) {
        const row = volume.cells.subarray(indexIn(volume, min[0], y, z), indexIn(volume, max[0], y, z));
        const first = row.findIndex((other) => other !== code);
        if (first < 0) continue;
        for (const [axis, cell] of [min[0] + first, y, z].entries()) low[axis] = Math.min(low[axis], cell);
        const last = row.findLastIndex((other) => other !== code);
        for (const [axis, cell] of [min[0] + last, y, z].entries()) high[axis] = Math.max(high[axis], cell + 1);
      }
    }
    return overlap({ min, max }, { min: perAxis((axis) => low[axis]), max: perAxis((axis) => high[axis]) });
  }

  /** The first solid block along a ray, in metres; with `hits: 'any'`, the first that is not air. */
  raycast(ray: Ray, options: { hits?: 'solid' | 'any' } = {}): BlockHit | undefined {
    checkKeys(options, 'hits');
    const { hits = 'solid' } = options;
    if (hits !== 'solid' && hits !== 'any') refuse('hits', hits, 'solid or any');
    const { kinds } = this.source.generator.palette;
    return castRay(this.source, ray, (code) => (hits === 'any' ? code : kinds[code] & SOLID) !== 0);
  }

  /** A copy of any box of the world. */
  read(origin: Vec3, size: Vec3): BlockVolume {
    checkCell('origin', origin);
    checkSize(size);
    const volume = createCells([...origin], [...size]);
    const side = this.source.chunkSize;
    const box = this.source.within(boxOfCells(volume));
    if (box) {
      const { min, max } = box;
      eachPlace({ min: [min[0], 0, min[2]], max: [max[0], 1, max[2]] }, [side, 1, side], ([x, , z]) =>
        copyCells(this.source.cells(this.source.plot(x, z), min[1], max[1] - min[1]), volume),
      );
    }
    return { ...volume, blocks: this.blocks };
  }

  /** The chunks of one column of chunks that may have something to show, from the lowest up. */
  chunksAt(x: number, z: number): Vec3[] {
    checkCell('The column', [x, z], [2]);
    const levels = new Set<number>();
    for (const [low, high] of this.source.spans(this.source.plot(x + 0, z + 0)))
      for (let y = Math.floor(low / this.chunkSize[1]); y * this.chunkSize[1] < high; y++) levels.add(y + 0);
    return [...levels].map((y): Vec3 => [x, y, z]).filter((chunk) => this.source.within(this.boxOf(chunk)));
  }

  /** A chunk's meshes, one for each role, and its instances. Its neighbours need never have been asked for. */
  meshChunk(chunk: Vec3): Content {
    checkCell('The chunk', chunk);
    if (!this.source.within(this.boxOf(chunk))) return { meshes: [], instances: [] };
    const plot = this.source.plot(chunk[0] + 0, chunk[2] + 0);
    const height = this.chunkSize[1];
    const cells = this.source.cells(plot, chunk[1] * height - 1, height + 2);
    return this.source.drawing.content([cells], plot.zoom, chunk.join());
  }

  /** All that was set, to save, or to give to another world as `edits`. Later edits do not change it. */
  edits(): BlockEdits {
    return this.source.overlay.toEdits();
  }

  /** Names in the edits that are no block type of this world. Their cells keep the generated block, and the edits stay. */
  unknownBlocks(): string[] {
    return this.source.overlay.unknownNames();
  }
}
