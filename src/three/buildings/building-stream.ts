import { materialOf } from '../../masonry/meshes/look.js';
import { masonryHash } from '../../terrain/land-masonry.js';
import { type Box, intersectBoxes, padBox, type Vec3 } from '../../values/box.js';
import { cellsOf } from '../../values/cells.js';
import type { MasonryLook } from '../../values/masonry.js';
import type { MasonryResult } from '../../workers/masonry-job.js';
import type { Outline } from '../../workers/view-jobs.js';
import type { GroundStream } from '../ground-stream.js';
import { distanceToBox } from '../ground-tree.js';
import { type Delivery, Job } from '../job-queue.js';
import type { Loaded, Run, Stage } from '../stage.js';
import { decodeImages, textureFor } from '../textures.js';
import { type BuildingStats, PartSet } from './part-set.js';
import { type HeldPart, SeatedParts } from './seated-parts.js';
import type { BrickMaker, Yard } from './yard.js';

interface Cell {
  readonly box: Box;
  readonly job: Job;
  /** Of what it holds; empty until it is filled. */
  key: string;
  parts: HeldPart[];
}

const LEAST_CELL = 128;
const MOST_CELLS_ACROSS = 32;
/** Cells are chosen again when the camera has moved this share of their side. */
const RECHOOSE_SIDE = 0.25;

/** Loads walls, houses and towers in cells, as far out as there is ground. */
export class BuildingStream {
  readonly parts: SeatedParts;
  private readonly cells = new Map<string, Cell>();
  private readonly cellSize: number;
  /** By the hash of their look. */
  private readonly sets = new Map<string, PartSet>();
  private missing: Cell[] = [];
  private warned = false;
  private eye: Vec3 = [0, 0, 0];
  private chosenFrom: Vec3 | undefined;

  constructor(
    private readonly stage: Stage,
    private extents: Outline['buildings'],
    ground: GroundStream | undefined,
    private makeBricks: BrickMaker,
    private readonly brickDistance: number | undefined,
  ) {
    const { bounds, viewDistance } = stage;
    const across = Math.min(
      2 * viewDistance,
      bounds ? Math.max(bounds[2] - bounds[0], bounds[3] - bounds[1]) : Infinity,
    );
    this.cellSize = Math.max(2 ** Math.ceil(Math.log2(across / MOST_CELLS_ACROSS)), LEAST_CELL);
    this.parts = new SeatedParts(ground);
  }

  get stats(): Pick<BuildingStats, 'parts' | 'bricks' | 'chunksLaid'> & { pending: number } {
    const sum = { parts: 0, bricks: 0, chunksLaid: 0, pending: 0 };
    for (const { stats, pending } of this.sets.values()) {
      for (const name of ['parts', 'bricks', 'chunksLaid'] as const) sum[name] += stats[name];
      sum.pending += pending;
    }
    return sum;
  }

  get laysOnThisThread(): boolean {
    return [...this.sets.values()].some(({ bricks }) => !bricks.laysOnGpu);
  }

  /** Adds what is missing to `wanted`. */
  select(eye: Vec3, wanted: Job[]): void {
    const from = this.chosenFrom;
    this.eye = eye;
    if (!from || Math.hypot(eye[0] - from[0], eye[2] - from[2]) > RECHOOSE_SIDE * this.cellSize) this.chooseCells();
    this.missing = this.missing.filter((cell) => cell.key === '');
    for (const { job, box } of this.missing) {
      job.priority = distanceToBox(box, eye[0], eye[2]);
      wanted.push(job);
    }
  }

  refresh(paced: boolean): void {
    const { eye, stage } = this;
    this.parts.seat();
    for (const set of this.sets.values()) {
      const distance = this.brickDistance ?? stage.detail * set.bricks.distance;
      const overflow = set.update({ eye, origin: stage.origin, distance }, paced);
      if (overflow && !this.warned) stage.warn({ code: 'BRICKS_LIMITED', message: overflow.message });
      this.warned ||= overflow !== undefined;
    }
  }

  setBricks(makeBricks: BrickMaker): void {
    this.makeBricks = makeBricks;
    for (const set of this.sets.values()) set.setBricks(makeBricks);
    this.refresh(true);
  }

  /** The set that draws a look. An atlas takes time to decode, so one that is not loaded gives way to plain colours. */
  setFor(node: string, wanted: MasonryLook): PartSet {
    const look = wanted.atlas && !this.sets.has(masonryHash(wanted)) ? { ...wanted, atlas: undefined } : wanted;
    const hash = masonryHash(look);
    const set = this.sets.get(hash) ?? new PartSet(this.yardOf(node, look, hash, null), this.makeBricks);
    this.sets.set(hash, set);
    return set;
  }

  /** With them come the cells that an edited world's buildings have moved into, so that none is missing for a frame. */
  loaded({ buildings }: Outline): Loaded[] {
    const known = [...this.cells.values()].filter(({ key }) => key !== '');
    const fresh = this.boxesAround(buildings).filter((box) => !this.cells.has(`${box}`));
    return [...known, ...fresh.map((box) => ({ box, key: '' }))].map(({ box, key }) => ({
      request: { masonry: box },
      key,
      fetch: (run, signal) => this.fetch(box, run, signal, true),
    }));
  }

  adopt({ buildings }: Outline): void {
    this.extents = buildings;
    this.chosenFrom = undefined;
  }

  /** Shows what an edit has changed, and frees the looks that no part has any more. */
  finishEdit(): void {
    this.refresh(false);
    this.dropUnused();
  }

  private dropUnused(): void {
    const used = new Set([...this.parts.all, ...this.parts.shown()].map(({ set }) => set));
    for (const [hash, set] of this.sets) {
      if (used.has(set)) continue;
      set.dispose();
      set.yard.atlas?.dispose();
      this.sets.delete(hash);
    }
  }

  dispose(): void {
    this.cells.clear();
    this.parts.dropSketches();
    this.parts.all.clear();
    this.dropUnused();
  }

  private get reach(): number {
    return this.stage.viewDistance + RECHOOSE_SIDE * this.cellSize;
  }

  private boxesAround(extents: Outline['buildings']): Box[] {
    const { bounds } = this.stage;
    const [x, , z] = this.eye;
    const around = padBox([x, z, x, z], this.reach);
    const shown = intersectBoxes(around, bounds ?? around);
    const boxes = new Map<string, Box>();
    for (const extent of extents) {
      const within = shown && intersectBoxes(padBox(extent, 1), shown);
      for (const cell of within ? cellsOf(within, this.cellSize) : []) {
        const box = intersectBoxes(cell, bounds ?? cell);
        if (box && distanceToBox(box, x, z) <= this.reach) boxes.set(`${box}`, box);
      }
    }
    return [...boxes.values()];
  }

  private chooseCells(): void {
    this.chosenFrom = this.eye;
    for (const [name, { box, parts }] of this.cells) {
      if (distanceToBox(box, this.eye[0], this.eye[2]) <= this.reach + this.cellSize) continue;
      this.parts.replace(parts, []);
      this.cells.delete(name);
    }
    for (const box of this.boxesAround(this.extents)) this.cellAt(box);
    this.missing = [...this.cells.values()];
  }

  private cellAt(box: Box): Cell {
    const fetch = (signal: AbortSignal): Promise<Delivery> => this.fetch(box, this.stage.run, signal, false);
    const cell = this.cells.get(`${box}`) ?? { box, job: new Job(fetch), key: '', parts: [] };
    this.cells.set(`${box}`, cell);
    return cell;
  }

  private async fetch(box: Box, run: Run, signal: AbortSignal, edit: boolean): Promise<Delivery> {
    const { key, nodes } = await run('masonry', { masonry: box }, signal);
    const yards = await Promise.all(nodes.map((each) => this.sets.get(each.lookHash)?.yard ?? this.openYard(each)));
    const install = (): void => {
      if (!edit && !this.cells.has(`${box}`)) return;
      const cell = this.cellAt(box);
      const fresh = nodes.flatMap(({ node, lookHash, parts }, index) => {
        const set = this.sets.get(lookHash) ?? new PartSet(yards[index], this.makeBricks);
        this.sets.set(lookHash, set);
        return parts.map((each) => ({ ...each, node, set }));
      });
      cell.parts = this.parts.replace(cell.parts, fresh);
      cell.key = key;
    };
    // Parts go to the GPU at the pace of their set.
    return { bytes: 0, install };
  }

  private async openYard({ node, look, lookHash }: MasonryResult['nodes'][number]): Promise<Yard> {
    const material = materialOf(look);
    const images = await decodeImages([material], this.stage.warn);
    const atlas = textureFor(material, material.pbrMetallicRoughness?.baseColorTexture, images, 'color');
    return this.yardOf(node, look, lookHash, atlas);
  }

  private yardOf(node: string, look: MasonryLook, lookHash: string, atlas: Yard['atlas']): Yard {
    const { parent, wardrobe } = this.stage;
    return { key: `masonry ${lookHash}`, node, parent, wardrobe, look, atlas };
  }
}
