import type { Mesh } from 'three';
import type { Box, Vec3 } from '../../values/box.js';
import { checkLimit } from '../../values/limits.js';
import { between, lengthOf } from '../../values/vectors.js';
import { tileName, type VolumeTile } from '../../values/volume.js';
import { bytesOfMesh } from '../../workers/volume-jobs.js';
import type { Piece, TileOutline, VolumeOutline } from '../../workers/volume-view-jobs.js';
import { AssetLibrary } from '../asset-library.js';
import { type Delivery, Job } from '../job-queue.js';
import { type Cull, cullFor } from '../layer-range.js';
import { createMaterial } from '../material.js';
import type { Run, Stage } from '../stage.js';
import { decodeImages } from '../textures.js';
import type { Garment } from '../wardrobe.js';
import { LoadedTile, type TileSetting } from './loaded-tile.js';
import { RootAreas } from './root-areas.js';
import { priorityOf, type VolumeNode, VolumeTree } from './volume-tree.js';

/** Tiles are chosen again when the camera has moved this share of a finest tile's side. */
const RECHOOSE_SIDE = 1 / 8;
/** And they are looked over, for their things' levels and their order of blending, after this share. */
const REFRESH_SIDE = 1 / 64;
/** However busy a frame is, this many tiles follow the camera and the origin in it. */
const FEWEST_REFRESHED = 16;

/** Loads the tiles that the tree wants, and keeps the scene showing those that it chooses, with their things. */
export class VolumeStream implements TileSetting {
  shown: LoadedTile[] = [];
  /** Those that are loaded, whether or not they are shown. */
  readonly held = new Set<LoadedTile>();
  generated = 0;
  /** The farthest that any thing so far has reached from its anchor. */
  largestThing = 0;
  readonly library: AssetLibrary;
  readonly garments = new Map<string, Garment>();
  readonly tree: VolumeTree<LoadedTile>;
  readonly areas: RootAreas;
  private readonly jobs = new WeakMap<VolumeNode<LoadedTile>, Job>();
  private readonly tailoring = new Map<string, Promise<void>>();
  private readonly load = { triangles: 0, things: 0 };
  private fresh: Mesh[] = [];
  private eye: Vec3 = [0, 0, 0];
  /** Where the camera was when tiles were last chosen; undefined if anything has changed since. */
  private chosenFrom: Vec3 | undefined;
  private refreshedFrom: Vec3 = [0, 0, 0];
  private placedAbout: Vec3 | undefined;
  /** The tile that `refresh` takes next, and how many it must yet take for all to be up to date. */
  private next = 0;
  private outdated = 0;

  constructor(
    readonly stage: Stage,
    readonly outline: VolumeOutline,
    readonly window: Box | undefined,
    private readonly cullDistances: Readonly<Record<string, number>>,
  ) {
    this.library = new AssetLibrary(stage);
    this.areas = new RootAreas(stage, outline, window);
    this.tree = new VolumeTree(stage.detail, (tile) => {
      this.tally(tile, -1);
      this.held.delete(tile);
      tile.dispose();
    });
  }

  cull(node: string, role: string): Cull {
    // With levels of detail, a volume says itself how far out things are seen, by the tiles that it gives them with.
    return cullFor([node, role], this.cullDistances, this.stage, this.outline.topLevel > 0);
  }

  /** Adds what is missing to `wanted`. While it is `frozen`, the same tiles stay shown. */
  update(eye: Vec3, wanted: Job[], streaming: boolean, frozen: boolean): void {
    const { tree, stage } = this;
    for (const mesh of this.fresh) mesh.frustumCulled = true;
    this.fresh = [];
    this.eye = eye;
    if (this.placedAbout !== stage.origin) this.follow();
    if (lengthOf(between(this.refreshedFrom, eye)) > REFRESH_SIDE * this.outline.tileSize) {
      this.refreshedFrom = eye;
      this.outdated = this.shown.length;
    }
    if (frozen) return;
    this.chooseRoots(wanted, !streaming);
    const allowed = streaming ? RECHOOSE_SIDE * this.outline.tileSize * Math.min(stage.detail, 1) : 0;
    if (!this.chosenFrom || lengthOf(between(this.chosenFrom, eye)) > allowed) this.choose();
    for (const node of tree.missing) {
      const job = this.jobs.get(node) ?? new Job((signal) => this.fetch(node.tile, stage.run, signal));
      this.jobs.set(node, job);
      job.priority = priorityOf(node);
      wanted.push(job);
    }
    // three uploads a mesh when it first draws it. Left to the frustum, one turn of the head would upload them all.
    if (streaming) for (const mesh of this.fresh) mesh.frustumCulled = false;
  }

  chooseRoots(wanted: Job[], exact: boolean): void {
    const roots = this.areas.select(this.eye, wanted, exact, (tile) => this.tree.nodes.has(tileName(tile)));
    if (!roots) return;
    this.tree.setRoots(roots);
    this.chosenFrom = undefined;
  }

  /** Brings shown tiles up to date, by turns, until the deadline. Returns how many are left. */
  refresh(deadline: number): number {
    const { shown, eye, stage } = this;
    const exact = deadline === Infinity;
    this.outdated = exact ? shown.length : Math.min(this.outdated, shown.length);
    for (let done = 0; this.outdated > 0; done++, this.outdated--) {
      if (done >= FEWEST_REFRESHED && performance.now() >= deadline) break;
      this.next = (this.next + 1) % shown.length;
      for (const drawn of shown[this.next].drawn) drawn.place(stage.origin, eye, true);
      shown[this.next].refresh(eye, exact);
    }
    for (const batch of this.library.batches) batch.flush();
    return this.outdated;
  }

  /** Generates a tile. Installing it does nothing if the tree no longer has a place for it. */
  async fetch(tile: VolumeTile, run: Run, signal: AbortSignal): Promise<Delivery> {
    checkLimit('triangles', this.load.triangles, 'triangles of a volume in one view', 'Lower detail or viewDistance.');
    checkLimit('instances', this.load.things, 'things in one view', 'Lower detail or viewDistance.');
    const result = await run('viewTile', { tile, window: this.window }, signal);
    await Promise.all([
      ...result.pieces.flatMap((piece) => piece.looks.map((look, group) => this.tailor(look, piece, group))),
      ...result.instances.map(({ asset }) => asset && this.library.prepare(asset, true, run)),
    ]);
    const install = (): void => {
      const node = this.tree.nodes.get(tileName(tile));
      if (!node) return;
      const loaded = new LoadedTile(tile, result, this, this.eye);
      this.tree.fill(node, loaded);
      this.tally(loaded, 1);
      this.held.add(loaded);
      this.generated++;
      for (const { overhang } of loaded.groups) this.largestThing = Math.max(this.largestThing, overhang);
      if (!this.tree.awaitsSibling(node) || node.children) this.chosenFrom = undefined;
    };
    return { bytes: result.pieces.reduce((sum, { mesh }) => sum + bytesOfMesh(mesh), 0), install };
  }

  /** Notes that a hidden tile has changed. */
  outdate(tile: VolumeTile, outline: TileOutline): void {
    const node = this.tree.nodes.get(tileName(tile));
    if (!node) return;
    this.tree.outdate(node, outline);
    this.jobs.delete(node);
    this.chosenFrom = undefined;
  }

  /** Shows what an edit has put in. */
  finishEdit(): void {
    this.choose();
    this.refresh(0);
  }

  /** Frees the assets and the materials that no loaded tile has. Nothing may be on its way. */
  prune(): void {
    this.library.keepOnly(new Set([...this.held].flatMap(({ groups }) => groups.map(({ look }) => look))));
    const worn = new Set([...this.held].flatMap(({ pieces }) => pieces.flatMap(({ looks }) => looks)));
    for (const look of this.garments.keys()) {
      if (worn.has(look)) continue;
      this.stage.wardrobe.forget(look);
      this.garments.delete(look);
      this.tailoring.delete(look);
    }
  }

  dispose(): void {
    this.tree.setRoots([]);
    this.shown = [];
    this.prune();
  }

  private choose(): void {
    const { tree, eye } = this;
    const before = new Set(this.shown);
    this.chosenFrom = eye;
    tree.select(eye, this.outline.globe);
    this.shown = tree.shown.map(({ content }) => content as LoadedTile);
    for (const tile of this.shown) {
      before.delete(tile);
      tile.show(eye, (side) => tree.levelBeside(tile, side), this.fresh);
    }
    for (const tile of before) tile.hide();
    // The turns of `refresh` were counted in the old list.
    if (this.outdated > 0) this.outdated = this.shown.length;
  }

  /** Moves all that is shown with the origin. Far pieces get their new positions later, from `refresh`. */
  private follow(): void {
    const { origin } = this.stage;
    this.placedAbout = origin;
    this.outdated = this.shown.length;
    for (const tile of this.shown) for (const drawn of tile.drawn) drawn.place(origin, this.eye, false);
    for (const batch of this.library.batches) batch.rewriteAll();
  }

  private tally({ triangles, groups }: LoadedTile, sign: 1 | -1): void {
    this.load.triangles += sign * triangles;
    for (const { instances } of groups) this.load.things += sign * instances.count;
  }

  /** Makes the material of one look, once. */
  private tailor(look: string, { role, node, mesh }: Piece, group: number): Promise<void> {
    const { material } = mesh.groups[group];
    const { wardrobe, warn } = this.stage;
    const tailoring =
      this.tailoring.get(look) ??
      decodeImages([material], warn).then((images) => {
        const use = { role, node, floats: [] };
        this.garments.set(
          look,
          wardrobe.garment(look, use, () => createMaterial(material, mesh, images)),
        );
      });
    this.tailoring.set(look, tailoring);
    return tailoring;
  }
}
