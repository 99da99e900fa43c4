import { powerOfTwo } from '../math/exponential.js';
import { checkCount, checkPositive, refuse } from '../mesh/check-options.js';
import { checkedEdit } from '../values/check-edit.js';
import { checkKeys } from '../values/check-keys.js';
import type { Ray, RayHit } from '../values/land.js';
import { checkLimit } from '../values/limits.js';
import type { Extent, Mesh } from '../values/mesh.js';
import { lazy } from '../values/value.js';
import type { TileAddress, VolumeEdit } from '../values/volume.js';
import { castRay } from './cast-ray.js';
import { checkField, type DistanceField } from './distance-field.js';
import { extentOfSamples, latticeOf, overlapOf, padExtent, withApron } from './lattices.js';
import { type Lattice3, march } from './march.js';
import { Stroke, sculpted, walled } from './sculpt.js';
import { meshSeam } from './seam.js';
import { extentOfSurface, fillOf } from './survey.js';

/** Options of `SmoothVolume`. */
export interface SmoothVolumeOptions {
  /** Negative in what is solid. */
  readonly field: DistanceField;
  /** Metres between samples at level 0. Each level above doubles it. Default 1. */
  readonly cellSize?: number;
  /** Cells along a chunk's side: an even number up to 256. Default 32. */
  readonly chunkSize?: number;
  /** All beyond this box is air, so the surface closes at its sides. They may be infinitely far. */
  readonly walls?: Extent;
}

/** Chunk (x, y, z) starts at that many chunks of its level from the origin. */
export type Chunk = Omit<TileAddress, 'level' | 'face'> & { readonly level?: number };

export const NO_WALLS: Extent = { min: [-Infinity, -Infinity, -Infinity], max: [Infinity, Infinity, Infinity] };
export const MOST_LEVEL = 24;

function checkExtent(name: string, extent: Extent): void {
  const { min, max } = extent ?? {};
  const isPoint = (point: unknown): boolean =>
    Array.isArray(point) && point.length === 3 && point.every((value) => typeof value === 'number');
  if (!(isPoint(min) && isPoint(max) && min.every((low, axis) => low <= max[axis])))
    refuse(name, `from [${min}] to [${max}]`, '{ min: [x, y, z], max: [x, y, z] }, with no minimum above its maximum');
}

/**
 * A field as chunks of mesh at any level of detail, which can be dug, filled and struck by rays. It never changes, and
 * remembers no meshes.
 *
 * @example
 * const rock = new SmoothVolume({ field: sphereField({ radius: 40 }) });
 * const meshes = rock.chunks().map((chunk) => rock.mesh(chunk));
 * const blast = { type: 'dig', center: [40, 0, 0], radius: 6 } as const;
 * const broken = rock.edited([blast]);
 * const changed = broken.chunksReachedBy(blast).map((chunk) => broken.mesh(chunk));
 */
export class SmoothVolume {
  readonly cellSize: number;
  readonly chunkSize: number;
  /** What is meshed: the given field with its edits and walls. */
  readonly field: DistanceField;
  private readonly findExtent: () => Extent;
  /** @internal */
  readonly strokes: readonly Stroke[];
  private readonly options: SmoothVolumeOptions;

  constructor(options: SmoothVolumeOptions);
  /** @internal */
  constructor(options: SmoothVolumeOptions, strokes: readonly Stroke[]);
  constructor(options: SmoothVolumeOptions, strokes: readonly Stroke[] = []) {
    checkKeys(options, 'field cellSize chunkSize walls');
    const { field, cellSize = 1, chunkSize = 32, walls = NO_WALLS } = options;
    checkField('field', field);
    checkPositive('cellSize', cellSize);
    checkCount('chunkSize', chunkSize, 2, 256);
    if (chunkSize % 2 !== 0) refuse('chunkSize', chunkSize, 'an even number');
    checkExtent('walls', walls);
    this.options = { ...options };
    this.cellSize = cellSize;
    this.chunkSize = chunkSize;
    this.strokes = strokes;
    this.field = walled(sculpted(field, strokes), walls);
    this.findExtent = lazy(() => extentOfSurface(this.field, walls, cellSize));
  }

  /** A box that holds all the surface. It is infinite where the field's intervals do not rule that out. */
  get extent(): Extent {
    return this.findExtent();
  }

  /** @internal */
  latticeOf(chunk: Chunk): Lattice3 {
    const { x, y, z, level = 0 } = chunk ?? {};
    if (![x, y, z].every(Number.isSafeInteger)) refuse('The chunk', [x, y, z], '{ x, y, z } in whole numbers');
    checkCount('level', level, 0, MOST_LEVEL);
    const step = this.cellSize * powerOfTwo(level);
    return latticeOf([x, y, z].map((index) => ({ start: index * this.chunkSize, count: this.chunkSize + 1, step })));
  }

  /** @internal Whether it, or any finer chunk within it, may have triangles. It samples nothing. */
  mayHaveSurface(chunk: Chunk): boolean {
    return !fillOf(this.field, extentOfSamples(this.latticeOf(chunk)));
  }

  /** @internal The chunks of a level that touch a box, empty or not. */
  cover({ min, max }: Extent, level: number): TileAddress[] {
    checkCount('level', level, 0, MOST_LEVEL);
    const side = this.chunkSize * this.cellSize * powerOfTwo(level);
    if (min.some((low, axis) => low > max[axis])) return [];
    const first = min.map((low) => Math.floor(low / side) + 0);
    const counts = max.map((high, axis) => Math.max(Math.ceil(high / side) - first[axis], 1));
    const count = counts[0] * counts[1] * counts[2];
    checkLimit('cells', count, 'chunks at once', 'Ask for a smaller box, or use larger cells.');
    return Array.from({ length: count }, (_, at) => ({
      level,
      x: first[0] + (at % counts[0]),
      y: first[1] + (Math.floor(at / counts[0]) % counts[1]),
      z: first[2] + Math.floor(at / (counts[0] * counts[1])),
    }));
  }

  /** The chunks of a level (default 0) in a box (default: everywhere), but for those that are surely empty. */
  chunks(options: { within?: Extent; level?: number } = {}): TileAddress[] {
    checkKeys(options, 'within level');
    const { within = NO_WALLS, level = 0 } = options;
    checkExtent('within', within);
    const box = overlapOf(within, this.extent);
    if (![...box.min, ...box.max].every(Number.isFinite))
      refuse('within', options.within && 'endless', 'a finite box, as the surface may go on for ever');
    return this.cover(box, level).filter((chunk) => this.mayHaveSurface(chunk));
  }

  /** A chunk's triangles, or undefined if it has none. It meets its neighbours of the same level exactly. */
  mesh(chunk: Chunk): Mesh | undefined {
    const lattice = this.latticeOf(chunk);
    const region = extentOfSamples(lattice);
    if (fillOf(this.field, region) || fillOf(this.field, region, lattice)) return undefined;
    const mesh = march(lattice, this.field.sample(withApron(lattice)), 0);
    return mesh.indices.length > 0 ? mesh : undefined;
  }

  /**
   * The triangles to add to a chunk while its neighbour on a side (0 to 5: -x, +x, -y, +y, -z, +z) is one level
   * coarser, or undefined if it needs none. With them, the two close on each other vertex for vertex.
   */
  seam(chunk: Chunk, side: number): Mesh | undefined {
    checkCount('side', side, 0, 5);
    return meshSeam(this.field, this.latticeOf(chunk), side);
  }

  /** The volume after some more digging and filling, in order. */
  edited(edits: readonly VolumeEdit[]): SmoothVolume {
    if (!Array.isArray(edits)) refuse('edits', edits, 'a list');
    const strokes = edits.map((edit) => new Stroke(checkedEdit(edit), this.cellSize));
    return new SmoothVolume(this.options, [...this.strokes, ...strokes]);
  }

  /** The chunks of a level (default 0) whose meshes or seams an edit can change. No other needs meshing again. */
  chunksReachedBy(edit: VolumeEdit, level = 0): TileAddress[] {
    const { reach } = new Stroke(checkedEdit(edit), this.cellSize);
    return this.cover(padExtent(reach, this.apronAt(level)), level);
  }

  /** @internal Metres beyond a chunk that are sampled for it: one cell of the coarser level of its seams. */
  apronAt(level: number): number {
    return this.cellSize * powerOfTwo(level + 1);
  }

  /** Where a ray first meets the triangles of level 0, from either side. The normal is the triangle's. */
  raycast(ray: Ray): RayHit | undefined {
    return castRay(this.field, this.cellSize, ray);
  }
}
