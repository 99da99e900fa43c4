import { type Box, boxesTouch, intersectBoxes, padBox, type Vec3 } from '../values/box.js';
import { cellsOf } from '../values/cells.js';
import { checkLimit } from '../values/limits.js';
import { TRANSFORM_STRIDE } from '../values/things.js';
import { type Outline, sizeOf, type ThingsRequest, type ThingsResult } from '../workers/view-jobs.js';
import { AssetLibrary } from './asset-library.js';
import type { GroundStream } from './ground-stream.js';
import { distanceToBox } from './ground-tree.js';
import { Job } from './job-queue.js';
import { LayerRange } from './layer-range.js';
import type { Stage } from './stage.js';
import { scaleOf, ThingGroup } from './thing-group.js';

/** One node's things in one square. */
export interface Chunk {
  readonly box: Box;
  readonly job: Job;
  /** Absent for a scene's own model, which is always shown. */
  readonly range?: LayerRange;
  groups: ThingGroup[];
  /** How far any of its things reaches from its anchor. */
  overhang: number;
  /** Where the camera was when its things' levels were chosen; undefined if they must be chosen again. */
  seenFrom?: Vec3;
  seated: boolean;
  leaving: boolean;
}

interface Layer {
  readonly range: LayerRange;
  readonly chunks: Map<string, Chunk>;
  /** Where the camera was, and the reach, when its chunks were last chosen. */
  chosen?: readonly [x: number, z: number, reach: number];
}

/** Levels are chosen again when the camera has moved this share of its distance from a chunk, or of the chunk's side. */
const STALE_DISTANCE = 0.04;
const STALE_SIDE = 0.02;
/** Chunks are chosen again when it has moved this share of their side. */
const RECHOOSE_SIDE = 0.25;
const BYTES_PER_THING = 80;

/** Loads things in chunks around the camera, each node's as far out as they can be seen, and keeps their batches. */
export class ThingStream {
  readonly chunks = new Set<Chunk>();
  readonly library: AssetLibrary;
  /** A scene's own model. */
  readonly base: Chunk | undefined;
  private readonly layers: Layer[];

  constructor(
    private readonly stage: Stage,
    outline: Outline,
    private readonly ground: GroundStream | undefined,
    cullDistances: Readonly<Record<string, number>>,
  ) {
    this.library = new AssetLibrary(stage);
    this.layers = outline.layers.map((layer) => ({
      range: new LayerRange(layer, stage, cullDistances),
      chunks: new Map(),
    }));
    if (!outline.land) this.base = this.createChunk({ layer: 'base', box: outline.bounds as Box });
  }

  /** Adds what is missing to `wanted`. */
  select([x, , z]: Vec3, wanted: Job[]): void {
    for (const [index, layer] of this.layers.entries()) this.chooseChunks(layer, index, x, z);
    for (const { job, box, leaving } of this.chunks) {
      if (job.installed || leaving) continue;
      job.priority = distanceToBox(box, x, z);
      wanted.push(job);
    }
  }

  groundChanged(box: Box): void {
    for (const chunk of this.chunks) if (chunk.seated && boxesTouch(chunk.box, box)) chunk.seated = false;
  }

  /** Brings chunks up to date, the most outdated first, until the deadline. Returns how many are left. */
  refresh(eye: Vec3, deadline: number): number {
    const due: [urgency: number, chunk: Chunk][] = [];
    for (const chunk of this.chunks) {
      const urgency = urgencyOf(chunk, eye, deadline === Infinity);
      if (urgency > 0) due.push([urgency, chunk]);
    }
    due.sort((a, b) => a[0] - b[0]);
    for (let next = due.pop(); next; next = performance.now() < deadline ? due.pop() : undefined)
      this.refreshChunk(next[1], eye);
    for (const batch of this.library.batches) batch.flush();
    return due.length;
  }

  /** Whether every node's things that are anchored in the box have been loaded. */
  hasAll(box: Box): boolean {
    const complete = ({ range, chunks }: Layer): boolean =>
      Math.max(box[2] - box[0], box[3] - box[1]) <= range.chunkSize * chunks.size &&
      cellsOf(box, range.chunkSize).every((cell) => chunks.get(`${cell[0]},${cell[1]}`)?.job.installed);
    return this.layers.every(complete) && (this.base?.job.installed ?? true);
  }

  dispose(): void {
    this.library.dispose();
    this.chunks.clear();
    this.layers.length = 0;
  }

  private chooseChunks(layer: Layer, index: number, x: number, z: number): void {
    const { range, chunks, chosen } = layer;
    const slack = RECHOOSE_SIDE * range.chunkSize;
    const reach = range.reach + slack;
    if (chosen?.[2] === reach && Math.hypot(x - chosen[0], z - chosen[1]) < slack) return;
    layer.chosen = [x, z, reach];
    for (const [name, chunk] of chunks) {
      if (distanceToBox(chunk.box, x, z) <= reach + 2 * slack) continue;
      chunks.delete(name);
      chunk.leaving = true;
      if (chunk.groups.length === 0) this.chunks.delete(chunk);
    }
    const { bounds } = this.stage;
    const around = padBox([x, z, x, z], reach);
    const within = intersectBoxes(around, bounds ?? around);
    if (!within) return;
    const count = ((within[2] - within[0]) / range.chunkSize) * ((within[3] - within[1]) / range.chunkSize);
    checkLimit('cells', count, 'tiles of things in view', 'Lower viewDistance, or set cullDistances.');
    for (const cell of cellsOf(within, range.chunkSize)) {
      if (distanceToBox(cell, x, z) > reach) continue;
      const name = `${cell[0]},${cell[1]}`;
      const box = intersectBoxes(cell, bounds ?? cell);
      if (box && !chunks.has(name)) chunks.set(name, this.createChunk({ layer: index, box }, range));
    }
  }

  private createChunk(request: ThingsRequest, range?: LayerRange): Chunk {
    const job = new Job(async (signal) => {
      const result = await this.stage.run('things', request, signal);
      // Things stand on a scene's own model, so it is never simplified.
      await Promise.all(result.instances.map(({ asset }) => asset && this.library.prepare(asset, range !== undefined)));
      const count = result.instances.reduce((sum, batch) => sum + batch.count, 0);
      return { bytes: count * BYTES_PER_THING, install: () => this.install(chunk, result) };
    });
    const chunk: Chunk = {
      box: request.box,
      job,
      range,
      groups: [],
      overhang: 0,
      seenFrom: undefined,
      seated: false,
      leaving: false,
    };
    this.chunks.add(chunk);
    return chunk;
  }

  private install(chunk: Chunk, { instances, grounds }: ThingsResult): void {
    for (const [index, batch] of instances.entries()) {
      const { asset, role, count, transforms } = batch;
      chunk.groups.push(new ThingGroup(batch, grounds?.[index], asset && this.library.batchesFor(batch, asset)));
      if (!asset) continue;
      let scale = 0;
      for (let row = 0; row < count; row++) scale = Math.max(scale, scaleOf(transforms, row));
      chunk.range?.notice(role, sizeOf(asset) * typicalScale(transforms));
      chunk.overhang = Math.max(chunk.overhang, scale * Math.hypot(asset.radius, asset.extent.max[1]));
    }
  }

  private refreshChunk(chunk: Chunk, eye: Vec3): void {
    for (const group of chunk.groups) {
      const { role, asset, transforms } = group.instances;
      if (chunk.leaving || !asset) {
        group.hide();
        continue;
      }
      if (!chunk.seated && this.ground) group.seat(this.ground);
      group.chooseLevels(eye, chunk.range?.cullDistance(role, sizeOf(asset) * typicalScale(transforms)) ?? Infinity);
    }
    chunk.seated = true;
    chunk.seenFrom = eye;
    if (chunk.leaving) this.chunks.delete(chunk);
  }
}

/** A batch's scale to the nearest power of four, so that neighbouring chunks mostly agree on it. */
function typicalScale(transforms: Float64Array): number {
  const count = transforms.length / TRANSFORM_STRIDE;
  let sum = 0;
  for (let row = 0; row < count; row++) sum += scaleOf(transforms, row);
  return 4 ** Math.round(Math.log2(sum / count) / 2);
}

/** Above zero if the chunk needs refreshing. With `exact`, any movement of the camera counts. */
function urgencyOf({ box, groups, seenFrom, seated, leaving }: Chunk, eye: Vec3, exact: boolean): number {
  if (groups.length === 0) return 0;
  const side = Math.max(box[2] - box[0], box[3] - box[1]);
  const allowed = Math.max(STALE_DISTANCE * distanceToBox(box, eye[0], eye[2]), STALE_SIDE * side);
  const x = seenFrom ? eye[0] - seenFrom[0] : side;
  const y = seenFrom ? eye[1] - seenFrom[1] : 0;
  const z = seenFrom ? eye[2] - seenFrom[2] : 0;
  const moved = Math.sqrt(x * x + y * y + z * z);
  if (leaving || !seated) return (moved + side) / allowed;
  return exact || moved > allowed ? moved / allowed : 0;
}
