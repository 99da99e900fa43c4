import { Group, type Object3D, type Object3DEventMap, type Raycaster, Vector3 } from 'three';
import { meshSurface } from '../mesh/mesh-surface.js';
import { type Box, intersectBoxes, type Vec3 } from '../values/box.js';
import type { Surface } from '../values/land.js';
import { LIMITS } from '../values/limits.js';
import { type Problem, WorldloomError } from '../values/problem.js';
import type { Thing } from '../values/things.js';
import { cancelled } from '../workers/jobs.js';
import { countCores } from '../workers/platform.js';
import { WorkerPool } from '../workers/pool.js';
import type { Outline } from '../workers/view-jobs.js';
import { checkBox, checkOption } from '../world/check-options.js';
import { World } from '../world/world.js';
import { type Colliders, collidersIn } from './colliders.js';
import { moveCamera, shiftFor } from './floating-origin.js';
import { GroundStream } from './ground-stream.js';
import type { ShownTile } from './ground-tile.js';
import { type Job, JobQueue } from './job-queue.js';
import type { MaterialProvider } from './material-provider.js';
import { openWorld } from './open-world.js';
import { type Picked, Picker } from './pick.js';
import type { Stage } from './stage.js';
import { ThingStream } from './thing-stream.js';
import { checkViewOptions, type WorldViewOptions } from './view-options.js';
import { Wardrobe } from './wardrobe.js';

export interface WorldViewEventMap extends Object3DEventMap {
  tileshown: { tile: ShownTile };
  tileremoved: { tile: ShownTile };
  /** Subtract `shift` from the scene positions of your own objects, all but `moved`: the camera, or its rig. */
  originshift: { shift: Vector3; origin: Vec3; moved: Object3D };
  /** A part could not be generated, and is left out. With no listener, the first goes to the console. */
  error: { error: Error };
}

export interface ViewStats {
  /** Ground tiles that are shown; held in memory, hidden parents included; and generated since the start. */
  tiles: number;
  tilesHeld: number;
  tilesGenerated: number;
  /** Things that are shown, and the batches that draw them. */
  things: number;
  batches: number;
  /** Pieces of ground and things that are wanted and not yet shown. Zero when the view has settled. */
  pending: number;
  /** Jobs given up because the camera moved on. */
  cancelled: number;
}

const ENDLESS_VIEW_DISTANCE = 4000;
const UPLOAD_BYTES_PER_FRAME = 2_000_000;
/** The share of the frame budget for taking in results. The rest is for choosing tiles and filling batches. */
const INSTALL_SHARE = 0.3;

/**
 * A world in a three.js scene, generated in workers around the camera. Scene position is world position less `origin`.
 *
 * @example
 * const view = new WorldView(await loadWorld('valley.yaml'));
 * scene.add(view);
 * renderer.setAnimationLoop(() => {
 *   view.update(camera);
 *   renderer.render(scene, camera);
 * });
 */
export class WorldView extends Group<WorldViewEventMap> {
  /** Resolves when `bounds` and `seaLevel` are known; rejects if the world cannot be shown. */
  readonly ready: Promise<void>;
  /** The world's own, and those found while showing it. */
  readonly warnings: Problem[];
  private readonly pool: WorkerPool;
  private readonly queue: JobQueue;
  private readonly wardrobe: Wardrobe;
  private readonly closing = new AbortController();
  private open: { stage: Stage; ground?: GroundStream; things: ThingStream } | undefined;
  private sceneSurface: Surface | undefined;
  private outdated = 0;
  private reported = false;

  constructor(
    readonly world: World,
    private readonly options: WorldViewOptions = {},
  ) {
    super();
    checkOption('The world', world, world instanceof World, 'what loadWorld or parseWorld resolves to');
    checkViewOptions(options);
    const { workers = Math.min(Math.max(countCores() - 1, 1), 4), window } = options;
    this.name = 'world';
    this.warnings = [...world.warnings];
    this.pool = workers instanceof WorkerPool ? workers : new WorkerPool({ size: workers });
    // One job waits behind each running one, so that no worker idles until this thread is free.
    this.queue = new JobQueue(2 * this.pool.size, (error) => this.report(error));
    this.wardrobe = new Wardrobe(options.materials);
    const warn = (warning: Problem): void => void this.warnings.push(warning);
    this.ready = openWorld(world, this.pool, { window, signal: this.closing.signal, warn }).then((outline) =>
      this.begin(outline, warn),
    );
    this.ready.catch((error: Error) => this.report(error));
  }

  /** The place in the world that is the scene's origin. Its y is always 0. */
  get origin(): Vec3 {
    return this.open?.stage.origin ?? this.options.origin ?? [0, 0, 0];
  }

  /** What is shown, once `ready`; undefined if it is endless. Unlike the world's, it builds nothing on this thread. */
  get bounds(): Box | undefined {
    return this.open?.stage.bounds;
  }

  get seaLevel(): number | undefined {
    return this.open?.ground?.land.seaLevel;
  }

  /** The ground that is shown now. */
  get tiles(): ShownTile[] {
    return [...(this.open?.ground?.shown ?? [])];
  }

  get stats(): ViewStats {
    const { ground, things } = this.open ?? {};
    const batches = things?.library.batches.filter((batch) => batch.count > 0) ?? [];
    return {
      tiles: ground?.shown.size ?? 0,
      tilesHeld: ground?.held ?? 0,
      tilesGenerated: ground?.generated ?? 0,
      things: batches.reduce((sum, batch) => sum + batch.count, 0),
      batches: batches.length,
      pending: this.queue.pending + this.outdated,
      cancelled: this.queue.cancelled,
    };
  }

  /** Call it each frame, before drawing. With a floating origin it may move the camera. */
  update(camera: Object3D): void {
    this.step(camera, this.options.frameBudget ?? 1);
  }

  /** Loads and shows all that this camera wants, with no frame budget. Rejects if any of it cannot be generated. */
  async settle(
    camera: Object3D,
    options: { signal?: AbortSignal; onProgress?: (stats: ViewStats) => void } = {},
  ): Promise<void> {
    const { signal, onProgress } = options;
    const stop = AbortSignal.any(signal ? [signal, this.closing.signal] : [this.closing.signal]);
    let wake = (): void => {};
    const stopped = new Promise<void>((resolve) => {
      wake = resolve;
    });
    stop.addEventListener('abort', wake);
    this.reported = true;
    try {
      if (!stop.aborted) await Promise.race([this.ready, stopped]);
      while (!stop.aborted) {
        this.step(camera, Infinity);
        const { failure, pending } = this.queue;
        if (failure) throw failure;
        onProgress?.(this.stats);
        if (pending === 0) return;
        await Promise.race([this.queue.progress(), stopped]);
      }
      throw cancelled(signal);
    } finally {
      stop.removeEventListener('abort', wake);
    }
  }

  /** Replaces every material, now and from now on. Without a provider, the plain ones come back. */
  setMaterials(provider: MaterialProvider | undefined): void {
    this.wardrobe.setProvider(provider);
  }

  toWorld(position: { x: number; y: number; z: number }, target: Vector3 = new Vector3()): Vector3 {
    return target.set(position.x + this.origin[0], position.y, position.z + this.origin[2]);
  }

  toScene(position: { x: number; y: number; z: number }, target: Vector3 = new Vector3()): Vector3 {
    return target.set(position.x - this.origin[0], position.y, position.z - this.origin[2]);
  }

  /**
   * The height of the finest triangles at a place in world metres, or undefined where they are not loaded. With
   * `coarse`, that of whatever ground is shown there.
   */
  heightAt(x: number, z: number, options?: { coarse?: boolean }): number | undefined {
    const ground = this.open?.ground;
    if (!ground) return this.heightOnModel(x, z);
    const tile = ground.tileAt(x, z);
    return tile && (tile.tile.level === 0 || options?.coarse) ? ground.heightOn(tile, x, z) : undefined;
  }

  /** The nearest shown ground, water or thing along the ray. */
  pick(raycaster: Raycaster): Picked | undefined {
    if (!this.open) return undefined;
    const picker = new Picker(raycaster, this, this.origin);
    if (this.open.ground) picker.pickGround(this.open.ground);
    picker.pickThings(this.open.things);
    return picker.nearest;
  }

  /** The loaded thing with this id, in world space. */
  thing(id: string): Thing | undefined {
    const [, prefix, ...parts] = /^(.*)\/(-?\d+),(-?\d+)\/(-?\d+)$/.exec(id) ?? [];
    const numbers = parts.map(Number);
    for (const { groups } of this.open?.things.chunks ?? []) {
      for (const group of groups) {
        const row = group.find(prefix, numbers);
        if (row >= 0) return group.thing(row);
      }
    }
    return undefined;
  }

  /** Shapes in scene space for the loaded finest tiles that reach into a box of the world, and the things anchored in it. */
  colliders(box: Box): Colliders {
    const within = intersectBoxes(checkBox('box', box), this.bounds ?? box);
    if (!this.open || !within) return { ground: [], things: [], complete: this.open !== undefined };
    return collidersIn(within, this.open.ground, this.open.things, this.origin);
  }

  /** Frees every geometry, material and texture, stops the view's own workers, and takes it out of the scene. */
  override dispose(): void {
    this.closing.abort();
    this.queue.want([]);
    this.open?.ground?.dispose();
    this.open?.things.dispose();
    this.open = undefined;
    this.wardrobe.dispose();
    if (this.pool !== this.options.workers) void this.pool.close();
    this.removeFromParent();
    super.dispose();
  }

  private begin(outline: Outline, warn: Stage['warn']): void {
    if (this.closing.signal.aborted) throw cancelled();
    const { bounds, land } = outline;
    const { viewDistance = bounds ? Infinity : ENDLESS_VIEW_DISTANCE, detail = 1, tileCells = 64 } = this.options;
    const run: Stage['run'] = (name, input, signal) => this.pool.run(this.world, name, input, { signal });
    const stage: Stage = {
      parent: this,
      wardrobe: this.wardrobe,
      origin: this.origin,
      bounds,
      viewDistance,
      detail,
      run,
      warn,
    };
    const ground =
      land &&
      new GroundStream(stage, land, tileCells, (tile, shown) => {
        things.groundChanged(tile.tile.bounds);
        this.dispatchEvent({ type: shown ? 'tileshown' : 'tileremoved', tile });
      });
    const things = new ThingStream(stage, outline, ground, this.options.cullDistances ?? {});
    this.open = { stage, ground, things };
  }

  private step(camera: Object3D, budget: number): void {
    const start = performance.now();
    const eye = this.follow(camera);
    if (!this.open) return;
    const { ground, things } = this.open;
    const streaming = budget < Infinity;
    this.queue.install(start + INSTALL_SHARE * budget, streaming ? UPLOAD_BYTES_PER_FRAME : Infinity);
    const wanted: Job[] = [];
    ground?.update(eye, wanted, streaming);
    things.select(eye, wanted);
    this.queue.want(wanted);
    // When settling, batches are filled once, at the end.
    if (streaming || wanted.length === 0) this.outdated = things.refresh(eye, start + budget);
  }

  /** Where the camera is in the world. It brings the origin along if it has to. */
  private follow(camera: Object3D): Vec3 {
    checkOption('The camera', camera?.type, camera?.isObject3D, 'a three.js camera');
    const local = this.worldToLocal(camera.getWorldPosition(new Vector3()));
    const { x, y, z } = this.toWorld(local);
    if (!(Math.max(Math.abs(x), Math.abs(y), Math.abs(z)) <= LIMITS.coordinate)) {
      const message = `The camera is at [${x}, ${y}, ${z}], but must be within ${LIMITS.coordinate.toExponential()} m of the world's origin.`;
      throw new WorldloomError('INVALID_VALUE', message);
    }
    const shift = (this.options.floatingOrigin ?? !this.bounds) && shiftFor(local);
    if (this.open && shift) {
      const { stage, things } = this.open;
      stage.origin = [stage.origin[0] + shift.x, 0, stage.origin[2] + shift.z];
      for (const batch of things.library.batches) batch.rewriteAll();
      this.dispatchEvent({ type: 'originshift', shift, origin: stage.origin, moved: moveCamera(camera, this, shift) });
    }
    return [x, y, z];
  }

  private heightOnModel(x: number, z: number): number | undefined {
    const base = this.open?.things.base?.groups[0]?.thing(0);
    if (!base?.asset) return undefined;
    this.sceneSurface ??= meshSurface(base.asset.levels[0].map((mesh) => ({ ...mesh, origin: base.position })));
    const [height] = this.sceneSurface.probe({ x: Float64Array.of(x), z: Float64Array.of(z) }).heights;
    return Number.isNaN(height) ? undefined : height;
  }

  private report(error: Error): void {
    if (this.closing.signal.aborted) return;
    const listeners = (this as { _listeners?: Record<string, unknown[]> })._listeners?.error;
    if (!listeners?.length && !this.reported) console.error(error);
    this.reported = true;
    this.dispatchEvent({ type: 'error', error });
  }
}
