import { meshSurface } from '../mesh/mesh-surface.js';
import { type Box, boxesTouch, type Vec3 } from '../values/box.js';
import type { Surface } from '../values/land.js';
import { boxOfRequest, type Outline } from '../workers/view-jobs.js';
import { BuildingStream } from './buildings/building-stream.js';
import type { BrickMaker } from './buildings/yard.js';
import { fetchChanges } from './fetch-changes.js';
import { GroundStream } from './ground-stream.js';
import type { ShownTile } from './ground-tile.js';
import { type Job, JobQueue } from './job-queue.js';
import type { Run, Stage } from './stage.js';
import { ThingStream } from './thing-stream.js';
import { DEFAULT_TILE_CELLS, type WorldViewOptions } from './view-options.js';
import { prepareChanges } from './volume/volume-changes.js';
import { heightInVolume } from './volume/volume-queries.js';
import { VolumeStream } from './volume/volume-stream.js';

/** What a `WorldView` shows, holds and waits for. */
export interface ViewStats {
  /** Ground tiles that are shown; held in memory, hidden parents included; and generated since the start. */
  tiles: number;
  tilesHeld: number;
  tilesGenerated: number;
  /** Things that are shown, and the batches that draw them. */
  things: number;
  batches: number;
  /** Stretches of wall and roofs that are shown; slots for the bricks of the near ones; and chunks of those laid so far. */
  parts: number;
  bricks: number;
  chunksLaid: number;
  /** Pieces of ground, things and buildings that are wanted and not yet shown. Zero when the view has settled. */
  pending: number;
  /** Jobs given up because the camera moved on. */
  cancelled: number;
}

/** Those of a view whose world is not open yet. */
export const NO_STATS: ViewStats = {
  tiles: 0,
  tilesHeld: 0,
  tilesGenerated: 0,
  things: 0,
  batches: 0,
  parts: 0,
  bricks: 0,
  chunksLaid: 0,
  pending: 1,
  cancelled: 0,
};

interface Host extends Pick<Stage, 'parent' | 'wardrobe' | 'origin' | 'run' | 'startThread' | 'warn'> {
  workers: number;
  bricks: BrickMaker;
  onTile(tile: ShownTile, shown: boolean): void;
  onFailure(error: Error): void;
}

const ENDLESS_VIEW_DISTANCE = 4000;
/** A bounded volume is shown whole unless it is wider than this many of its own view distances. */
const WHOLE_WITHIN = 4;
const UPLOAD_BYTES_PER_FRAME = 2_000_000;
/** The share of the frame budget for taking in results. The rest is for choosing tiles and filling batches. */
const INSTALL_SHARE = 0.5;

/** What decides how a world is cut up. An edit that keeps it can be made piece by piece. */
function layoutOf({ bounds, land, volume }: Outline): string {
  if (volume) return JSON.stringify([!bounds, { ...volume, extent: undefined }]);
  return JSON.stringify([bounds, land?.node, land?.cellSize]);
}

function defaultViewDistance({ bounds, volume }: Outline): number {
  if (!bounds) return volume?.viewDistance ?? ENDLESS_VIEW_DISTANCE;
  const own = volume?.viewDistance ?? Infinity;
  return Math.max(bounds[2] - bounds[0], bounds[3] - bounds[1]) > WHOLE_WITHIN * own ? own : Infinity;
}

/** The ground or the volume, the things and the buildings of one world, and the work of each frame. */
export class Streams {
  readonly stage: Stage;
  readonly queue: JobQueue;
  readonly ground: GroundStream | undefined;
  readonly volume: VolumeStream | undefined;
  readonly things: ThingStream;
  readonly buildings: BuildingStream;
  /** Where the camera was at the last step. */
  eye: Vec3 | undefined;
  private modelSurface: Surface | undefined;
  /** While an edit is being generated, nothing more of the old world is loaded. */
  private edit: AbortSignal | undefined;
  private outdated = 0;
  private askLater = false;

  constructor(
    private outline: Outline,
    options: WorldViewOptions,
    { workers, bricks, onTile, onFailure, ...shared }: Host,
  ) {
    const { bounds, land, volume } = outline;
    const { viewDistance = defaultViewDistance(outline), detail = 1 } = options;
    this.stage = { ...shared, bounds, viewDistance, detail };
    // Jobs wait behind each running one, so that no worker idles until this thread is free.
    this.queue = new JobQueue(2 * workers, onFailure);
    this.ground =
      land &&
      new GroundStream(this.stage, land, options.tileCells ?? DEFAULT_TILE_CELLS, (tile, shown) => {
        this.things.groundChanged(tile.tile.bounds);
        this.buildings.parts.groundChanged(tile.tile.bounds);
        onTile(tile, shown);
      });
    this.volume = volume && new VolumeStream(this.stage, volume, options.window, options.cullDistances ?? {});
    this.things = new ThingStream(this.stage, outline, this.ground, options.cullDistances ?? {});
    this.buildings = new BuildingStream(this.stage, outline.buildings, this.ground, bricks, options.brickDistance);
  }

  get largestThing(): number {
    const sizes = this.outline.layers.map((layer) => layer.size ?? 0);
    return Math.max(this.buildings.parts.tallest, this.volume?.largestThing ?? 0, ...sizes);
  }

  get stats(): ViewStats {
    const batches = (this.volume ?? this.things).library.batches.filter((batch) => batch.count > 0);
    const { pending, ...buildings } = this.buildings.stats;
    const waiting = this.queue.pending + this.outdated + pending;
    return {
      ...buildings,
      tiles: this.ground?.shown.size ?? this.volume?.shown.length ?? 0,
      tilesHeld: (this.ground ?? this.volume)?.held.size ?? 0,
      tilesGenerated: (this.ground ?? this.volume)?.generated ?? 0,
      things: batches.reduce((sum, batch) => sum + batch.count, 0),
      batches: batches.length,
      pending: this.eye ? waiting + (this.ground?.outdated || this.askLater ? 1 : 0) : 1,
      cancelled: this.queue.cancelled,
    };
  }

  /** One frame that began at `start`. With no limit to `budget`, batches are filled only once all has arrived. */
  step(eye: Vec3, start: number, budget: number): void {
    const streaming = budget < Infinity;
    const editing = this.edit?.aborted === false;
    this.eye = eye;
    const halfway = start + INSTALL_SHARE * budget;
    // Taking in workers' answers has already cost this thread time that `start` does not show.
    const answered = this.queue.delivered.size > 1;
    this.queue.install(halfway, streaming ? UPLOAD_BYTES_PER_FRAME : Infinity);
    const wanted: Job[] = [];
    this.ground?.update(eye, wanted, streaming, streaming && (answered || performance.now() >= halfway));
    this.volume?.update(eye, wanted, streaming, editing);
    this.things.select(eye, wanted);
    this.buildings.select(eye, wanted);
    // Quick jobs answer within the frame that asks, so a frame that is already full leaves the asking to the next.
    this.askLater = !this.askLater && performance.now() >= start + budget;
    if (!this.askLater) this.queue.want(editing ? [] : wanted);
    if (!streaming && this.queue.pending > 0) return;
    this.outdated = this.volume ? this.volume.refresh(start + budget) : this.things.refresh(eye, start + budget);
    this.buildings.refresh(streaming);
  }

  /** The ground, a volume and the buildings follow in the next `step`. */
  moveOrigin(origin: Vec3): void {
    this.stage.origin = origin;
    for (const batch of this.things.library.batches) batch.rewriteAll();
  }

  heightAt(x: number, z: number, coarse: boolean): number | undefined {
    if (this.volume) return heightInVolume(this.volume, x, z, coarse);
    if (this.ground) {
      const tile = this.ground.tileAt(x, z);
      return tile && (tile.tile.level === 0 || coarse) ? this.ground.heightOn(tile, x, z) : undefined;
    }
    const base = this.things.base?.groups[0]?.thing(0);
    if (!base?.asset) return undefined;
    this.modelSurface ??= meshSurface(base.asset.levels[0].map((mesh) => ({ ...mesh, origin: base.position })));
    const [height] = this.modelSurface.probe({ x: Float64Array.of(x), z: Float64Array.of(z) }).heights;
    return Number.isNaN(height) ? undefined : height;
  }

  /** `same` says that the world differs in a player's edits alone. */
  suits(outline: Outline, same: boolean): boolean {
    return layoutOf(outline) === layoutOf(this.outline) && (same || this.things.suits(outline));
  }

  /** Nothing more is loaded until the signal fires. */
  pause(signal: AbortSignal): void {
    this.edit = signal;
    this.queue.want([]);
  }

  /**
   * Generates whatever is loaded and has another key in the edited world, and gives a function that swaps it all in at
   * once: changed tiles would not meet their old neighbours. It gives nothing if starting afresh would be quicker.
   */
  async prepareEdit(
    outline: Outline,
    run: Run,
    signal: AbortSignal,
    edited: readonly Box[] | undefined,
    patience: number,
  ): Promise<(() => void) | undefined> {
    signal.addEventListener('abort', () => this.things.adopt(this.outline));
    const install = await (this.volume
      ? prepareChanges(this.volume, edited, run, signal, patience < Infinity)
      : this.fetchChanged(outline, edited, run, signal, patience));
    if (!install) return undefined;
    return () => {
      this.outline = outline;
      this.stage.run = run;
      this.stage.bounds = outline.bounds;
      this.modelSurface = undefined;
      this.queue.forgetFailures();
      if (this.ground && outline.land) this.ground.land = outline.land;
      this.things.adopt(outline);
      this.buildings.adopt(outline);
      install();
      if (this.volume) this.volume.finishEdit();
      else if (this.eye) this.step(this.eye, 0, Infinity);
      // A player's edit changes few models, and what is out of sight now may soon be back.
      if (!edited) (this.volume ?? this.things).prune();
      this.buildings.finishEdit();
    };
  }

  dispose(): void {
    this.queue.want([]);
    this.ground?.dispose();
    this.volume?.dispose();
    this.things.dispose();
    this.buildings.dispose();
    this.stage.wardrobe.forget('');
  }

  private async fetchChanged(
    outline: Outline,
    edited: readonly Box[] | undefined,
    run: Run,
    signal: AbortSignal,
    patience: number,
  ): Promise<() => void> {
    const things = this.things.loaded(outline, this.eye ?? this.stage.origin);
    const loaded = [...(this.ground?.loaded() ?? []), ...things, ...this.buildings.loaded(outline)].filter(
      ({ request }) => edited?.some((box) => boxesTouch(box, boxOfRequest(request))) ?? true,
    );
    const keys = await run(
      'keys',
      loaded.map(({ request }) => request),
      signal,
    );
    const changed = loaded.filter(({ key }, index) => key !== keys[index]);
    return fetchChanges(changed, run, signal, performance.now() + patience);
  }
}
