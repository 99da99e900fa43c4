import type { Object3D, Vector3 } from 'three';
import { clamp } from '../math/scalar.js';
import type { Vec3 } from '../values/box.js';
import type { Problem } from '../values/problem.js';
import { move } from '../values/vectors.js';
import { cancelled } from '../workers/jobs.js';
import { countCores } from '../workers/platform.js';
import { WorkerPool } from '../workers/pool.js';
import type { Outline } from '../workers/view-jobs.js';
import { doOnceWork, type Run } from '../world/once-work.js';
import type { World } from '../world/world.js';
import { Backstage } from './backstage.js';
import { plainBricks } from './buildings/plain-bricks.js';
import type { BrickMaker } from './buildings/yard.js';
import { editedBetween, isSameWorld } from './edited-boxes.js';
import { locateCamera, moveCamera, needsFloating, shiftFor } from './floating-origin.js';
import type { ShownTile } from './ground-tile.js';
import { preload } from './preload.js';
import { Streams } from './streams.js';
import { unusedCullNames, type WorldViewOptions } from './view-options.js';
import { Wardrobe } from './wardrobe.js';
import { WorldChanges } from './world-changes.js';

interface Listeners {
  onTile(tile: ShownTile, shown: boolean): void;
  onShift(shift: Vector3, moved: Object3D): void;
  onFailure(error: Error): void;
}

/** What lies behind a view: its workers, its origin, and the streams of the world that it shows, from one world to the next. */
export class Showing {
  readonly worlds: WorldChanges;
  wardrobe: Wardrobe;
  /** Undefined until the first world is open. */
  streams: Streams | undefined;
  warnings: Problem[] = [];
  origin: Vec3;
  private bricks: BrickMaker = plainBricks;
  private readonly pool: WorkerPool;

  constructor(
    private readonly parent: Object3D,
    world: World,
    private readonly options: WorldViewOptions,
    closing: AbortSignal,
    private readonly listeners: Listeners,
  ) {
    const { workers = clamp(countCores() - 1, 1, 4), origin = [0, 0, 0] } = options;
    this.worlds = new WorldChanges(world, closing, (...change) => this.open(...change));
    this.origin = [...origin];
    this.pool = workers instanceof WorkerPool ? workers : new WorkerPool({ size: workers });
    this.wardrobe = new Wardrobe(options.materials);
  }

  setBricks(maker: BrickMaker = plainBricks): void {
    this.bricks = maker;
    this.streams?.buildings.setBricks(maker);
  }

  /** Where the camera is in the world. It brings the origin along if it has to. */
  follow(camera: Object3D): Vec3 {
    const { streams, parent } = this;
    const [local, eye] = locateCamera(camera, parent, this.origin);
    const volume = streams?.volume?.outline;
    const floats = this.options.floatingOrigin ?? needsFloating(streams?.stage.bounds, volume);
    const shift = shiftFor(local, this.origin, { floats, inHeight: volume !== undefined });
    if (streams && shift) {
      this.origin = move(this.origin, shift.toArray());
      streams.moveOrigin(this.origin);
      this.listeners.onShift(shift, moveCamera(camera, parent, shift));
    }
    return eye;
  }

  dispose(): void {
    this.streams?.dispose();
    this.streams = undefined;
    if (this.pool !== this.options.workers) void this.pool.close();
  }

  private async open(world: World, signal: AbortSignal, patience: number): Promise<void> {
    const { pool, options } = this;
    const run: Run = (name, input, given) => pool.run(world, name, input, { signal: given });
    const warnings = [...world.warnings, ...(await doOnceWork(world.evaluation, (task) => run('once', task, signal)))];
    const outline = await run('outline', options.window, signal);
    warnings.push(...unusedCullNames(options.cullDistances ?? {}, outline));
    const { streams, worlds } = this;
    const edited = outline.volume?.globe ? undefined : editedBetween(worlds.shown, world);
    streams?.pause(signal);
    const swap = streams?.suits(outline, isSameWorld(worlds.shown, world))
      ? await streams.prepareEdit(outline, run, signal, edited, patience)
      : undefined;
    if (signal.aborted) throw cancelled();
    const show = swap ?? (await this.prepareAfresh(outline, run, signal, { patience, warnings }));
    if (signal.aborted) throw cancelled();
    worlds.shown = world;
    this.warnings = warnings;
    show();
  }

  /** Loads a world out of sight, from where the camera last was, and gives a function that swaps it in. */
  private async prepareAfresh(
    outline: Outline,
    run: Run,
    signal: AbortSignal,
    { patience, warnings }: { patience: number; warnings: Problem[] },
  ): Promise<() => void> {
    const { listeners, origin, bricks } = this;
    const parent = new Backstage();
    // It has no provider yet, since one may look at the view's world.
    const wardrobe = new Wardrobe(undefined);
    const fresh = new Streams(outline, this.options, {
      parent,
      wardrobe,
      origin,
      bricks,
      run,
      startThread: () => this.pool.startThread(),
      workers: this.pool.size,
      warn: (warning) => void (parent.revealed ? this.warnings : warnings).push(warning),
      onTile: (tile, shown) => parent.revealed && listeners.onTile(tile, shown),
      onFailure: (error) => parent.revealed && listeners.onFailure(error),
    });
    signal.addEventListener('abort', () => parent.revealed || fresh.dispose());
    if (this.streams) await preload(fresh, this.streams, signal, patience);
    return () => {
      this.streams?.dispose();
      this.streams = fresh;
      wardrobe.setProvider(this.wardrobe.provider);
      this.wardrobe = wardrobe;
      if (this.bricks !== bricks) fresh.buildings.setBricks(this.bricks);
      if (this.origin !== origin) fresh.moveOrigin(this.origin);
      parent.reveal(this.parent);
      for (const tile of fresh.ground?.shown ?? []) listeners.onTile(tile, true);
    };
  }
}
