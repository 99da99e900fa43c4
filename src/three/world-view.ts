import { Group, type Object3D, type Object3DEventMap, type Raycaster, Vector3, type Vector3Like } from 'three';
import { isNumberIn } from '../math/scalar.js';
import type { Box, Vec3 } from '../values/box.js';
import { checkKeys } from '../values/check-keys.js';
import { type Problem, WorldloomError } from '../values/problem.js';
import type { Thing } from '../values/things.js';
import { checkOption } from '../world/check-options.js';
import { checkWorld, type World } from '../world/world.js';
import { exportedId } from './buildings/part-shapes.js';
import type { BrickMaker } from './buildings/yard.js';
import type { ShownTile } from './ground-tile.js';
import type { MaterialProvider } from './material-provider.js';
import { type Picked, Picker } from './pick.js';
import { Showing } from './showing.js';
import { NO_STATS, type Streams, type ViewStats } from './streams.js';
import { findThing } from './thing-group.js';
import { Turns } from './turns.js';
import { checkViewOptions, DEFAULT_FRAME_BUDGET, type WorldViewOptions } from './view-options.js';
import type { ShownVolumeTile } from './volume/loaded-tile.js';
import type { ChangeOptions } from './world-changes.js';

/** The events that a `WorldView` dispatches. */
export interface WorldViewEventMap extends Object3DEventMap {
  tileshown: { tile: ShownTile };
  tileremoved: { tile: ShownTile };
  /** Subtract `shift` from the scene positions of your own objects, all but `moved`: the camera, or its rig. */
  originshift: { shift: Vector3; origin: Vec3; moved: Object3D };
  /** A part could not be generated, and is left out. `update` also logs the first such error. */
  error: { error: Error };
}

/** Options of `WorldView.settle`. */
export interface SettleOptions {
  /** Stops the wait. The promise rejects with the code CANCELLED. */
  signal?: AbortSignal;
  onProgress?: (stats: ViewStats) => void;
}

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
  private readonly showing: Showing;
  private readonly closing = new AbortController();
  private readonly settling = new Turns(this.closing.signal);
  private firstError: Error | undefined;
  private logged = false;

  constructor(
    world: World,
    private readonly options: WorldViewOptions = {},
  ) {
    super();
    checkWorld(world);
    checkViewOptions(options, isVolume(world));
    this.name = 'world';
    this.showing = new Showing(this, world, options, this.closing.signal, {
      onTile: (tile, shown) => this.dispatchEvent({ type: shown ? 'tileshown' : 'tileremoved', tile }),
      onShift: (shift, moved) => this.dispatchEvent({ type: 'originshift', shift, origin: this.origin, moved }),
      onFailure: (error) => this.report(error),
    });
    this.ready = this.setWorld(world);
    this.ready.catch((error: Error) => this.report(error));
  }

  get world(): World {
    return this.showing.worlds.shown;
  }

  /** The world's own, and those found while showing it. */
  get warnings(): Problem[] {
    return this.showing.warnings;
  }

  /** The place in the world that is the scene's origin. Except for a volume, its y is 0. */
  get origin(): Vec3 {
    return this.showing.origin;
  }

  /** What is shown, once `ready`; undefined if it is endless. Unlike the world's, it builds nothing on this thread. */
  get bounds(): Box | undefined {
    return this.streams?.stage.bounds;
  }

  /** Metres around the camera that have ground, once `ready`; Infinity for all of a bounded world. */
  get viewDistance(): number | undefined {
    return this.streams?.stage.viewDistance;
  }

  get seaLevel(): number | undefined {
    return this.streams?.ground?.land.seaLevel;
  }

  /** The longest side of any thing, or the height of any building, in metres. @internal */
  get largestThing(): number {
    return this.streams?.largestThing ?? 0;
  }

  /** The provider that `setMaterials` or the options last gave. */
  get materials(): MaterialProvider | undefined {
    return this.showing.wardrobe.provider;
  }

  /** The ground of a land that is shown now. */
  get tiles(): ShownTile[] {
    return [...(this.streams?.ground?.shown ?? [])];
  }

  /** The tiles of a volume that are shown now. */
  get volumeTiles(): ShownVolumeTile[] {
    return [...(this.streams?.volume?.shown ?? [])];
  }

  get stats(): ViewStats {
    return this.streams?.stats ?? { ...NO_STATS };
  }

  /** Call it each frame, before drawing. With a floating origin it may move the camera. */
  update(camera: Object3D): void {
    const start = performance.now();
    if (!this.settling.busy) {
      const eye = this.showing.follow(camera);
      this.streams?.step(eye, start, this.options.frameBudget ?? DEFAULT_FRAME_BUDGET);
    }
    if (!this.firstError || this.logged) return;
    this.logged = true;
    console.error(this.firstError);
  }

  /**
   * Loads and shows all that this camera wants, with no frame budget. Rejects if any of it cannot be generated.
   * A view follows one camera, so meanwhile `update` waits, and so does another `settle`.
   */
  async settle(camera: Object3D, { signal, onProgress }: SettleOptions = {}): Promise<void> {
    return this.settling.take(() => {
      const { streams } = this;
      // A change that fails leaves the world before it, if there was one.
      const change = this.showing.worlds.pending();
      if (change || !streams) return change ?? this.ready;
      streams.step(this.showing.follow(camera), 0, Infinity);
      const { failure, pending } = streams.queue;
      if (failure) throw failure;
      onProgress?.(this.stats);
      return pending === 0 ? undefined : streams.queue.progress();
    }, signal);
  }

  /**
   * Shows an edited version of the world. The old one stays until all that the edit reaches has been generated again,
   * and nothing else is. It rejects with the code CANCELLED if a later call overtakes it.
   */
  async setWorld(world: World, options: ChangeOptions = {}): Promise<void> {
    checkWorld(world);
    checkKeys(options, 'patience signal');
    const { patience = 0 } = options;
    checkOption('patience', patience, isNumberIn(patience, 0, Infinity), 'a number of milliseconds from 0');
    return this.showing.worlds.replace(world, options);
  }

  /**
   * Makes a player's edits, and resolves when they are shown and are in `world`. Edits that come meanwhile are shown
   * together, next. It rejects with the code CANCELLED if `setWorld` overtakes it.
   *
   * @example
   * const hit = view.pick(raycaster);
   * if (hit) await view.edit({ dig: { center: hit.point, radius: 2 } });
   */
  async edit(edits: Parameters<World['edit']>[0]): Promise<void> {
    const { worlds, streams } = this.showing;
    const [made, shown] = worlds.edit(edits);
    // The workers may be busy for a while, but what is deleted can go at once.
    const restore = streams?.things.hide(made.flatMap((edit) => ('delete' in edit ? edit.delete : [])));
    await shown.finally(restore);
  }

  /** Hides the loaded models with these ids on a land or a model, until the function that it gives is called. */
  hide(ids: readonly string[]): () => void {
    return this.streams?.things.hide(ids) ?? (() => {});
  }

  /** Replaces every material, now and from now on. Without a provider, the plain ones come back. */
  setMaterials(provider: MaterialProvider | undefined): void {
    checkViewOptions({ materials: provider });
    this.showing.wardrobe.setProvider(provider);
  }

  /** Replaces the way in which near buildings are laid. Without a maker, the plain one comes back. @internal */
  setBricks(maker?: BrickMaker): void {
    this.showing.setBricks(maker);
  }

  toWorld(position: Vector3Like, target: Vector3 = new Vector3()): Vector3 {
    return target.set(position.x + this.origin[0], position.y + this.origin[1], position.z + this.origin[2]);
  }

  toScene(position: Vector3Like, target: Vector3 = new Vector3()): Vector3 {
    return target.set(position.x - this.origin[0], position.y - this.origin[1], position.z - this.origin[2]);
  }

  /** The unit vector that points up at a place in the scene: away from a planet's centre, and otherwise +Y. */
  upAt(position: Vector3Like, target: Vector3 = new Vector3()): Vector3 {
    const place = this.toWorld(position).toArray();
    return target.fromArray(isVolume(this.world) ? this.world.upAt(place) : [0, 1, 0]);
  }

  /**
   * The height of the finest triangles at a place in world metres, or undefined where they are not loaded. With
   * `coarse`, that of whatever ground is shown there.
   */
  heightAt(x: number, z: number, options?: { coarse?: boolean }): number | undefined {
    return this.streams?.heightAt(x, z, options?.coarse ?? false);
  }

  /** The nearest shown ground, water, thing or building along the ray. */
  pick(raycaster: Raycaster): Picked | undefined {
    const picker = new Picker(raycaster, this, this.origin);
    if (this.streams?.ground) picker.pickGround(this.streams.ground);
    if (this.streams?.volume) picker.pickVolume(this.streams.volume);
    if (this.streams) picker.pickThings(this.streams.things);
    if (this.streams) picker.pickBuildings(this.streams.buildings.parts.shown(), exportedId);
    return picker.nearest;
  }

  /** The loaded thing with this id, in world space. */
  thing(id: string): Thing | undefined {
    return findThing(id, this.streams?.volume?.shown ?? this.streams?.things.chunks ?? []);
  }

  /** By node, how many things are loaded, markers included. */
  countThings(): Map<string, number> {
    const counts = new Map<string, number>();
    for (const { groups } of this.streams?.volume?.shown ?? this.streams?.things.chunks ?? [])
      for (const { instances } of groups)
        counts.set(instances.node, (counts.get(instances.node) ?? 0) + instances.count);
    return counts;
  }

  /** Frees every geometry, material and texture, stops the view's own workers, and takes it out of the scene. */
  override dispose(): void {
    this.closing.abort();
    this.showing.dispose();
    this.removeFromParent();
    super.dispose();
  }

  /** @internal */
  get streams(): Streams | undefined {
    return this.showing.streams;
  }

  private report(error: Error): void {
    if (error instanceof WorldloomError && error.code === 'CANCELLED') return;
    this.firstError ??= error;
    this.dispatchEvent({ type: 'error', error });
  }
}

/** Unlike `output`, it builds nothing on this thread. */
function isVolume({ evaluation }: World): boolean {
  return evaluation.value(evaluation.plan.output.node, evaluation.plan.output.port).kind === 'volume';
}
