import { Group, type Object3D, type Raycaster } from 'three/webgpu';
import type { Masonry } from '../../masonry/masonry.js';
import type { Box, Vec3 } from '../../values/box.js';
import type { MasonryPart } from '../../values/bricks.js';
import type { Collider } from '../../values/collider.js';
import { WorldloomError } from '../../values/problem.js';
import { partColliders } from '../../workers/colliders.js';
import { checkBox, checkOption } from '../../world/check-options.js';
import { type BuildingStats, PartSet } from '../buildings/part-set.js';
import { locateCamera } from '../floating-origin.js';
import { type Picked, Picker } from '../pick.js';
import { checkBrickDistance, checkOrigin } from '../view-options.js';
import { Wardrobe } from '../wardrobe.js';
import { bricksOn } from './bricks-on.js';
import { checkMasonryViewOptions, lookOf, type MasonryViewOptions } from './view-options.js';

/** What colliders and picks give as their `node`. */
const NODE = 'masonry';

/**
 * Shows a `Masonry` as it is edited. Scene position is world position less `origin`.
 *
 * @example
 * const view = new MasonryView(masonry, { renderer });
 * scene.add(view);
 * renderer.setAnimationLoop(() => {
 *   masonry.set('wall', { type: 'wall', through: [[0, 0], dragged] });
 *   view.update(camera);
 *   renderer.render(scene, camera);
 * });
 */
export class MasonryView extends Group {
  /** @internal */
  readonly parts: PartSet;
  private readonly changes: ReturnType<Masonry['follow']>;
  private readonly versions = new WeakMap<MasonryPart, number>();
  private lastVersion = 0;
  private shownOrigin: Vec3;
  private distance: number;
  private disposed = false;

  constructor(
    private readonly masonry: Masonry,
    options: MasonryViewOptions,
  ) {
    super();
    const followed = typeof masonry?.follow === 'function';
    checkOption('The masonry', masonry?.constructor?.name, followed, 'a Masonry, from worldloom/masonry');
    checkMasonryViewOptions(options);
    const { renderer, atlas = null, origin = [0, 0, 0] } = options;
    const yard = {
      key: NODE,
      node: NODE,
      parent: this,
      wardrobe: new Wardrobe(undefined),
      look: lookOf(options),
      atlas,
    };
    this.name = NODE;
    this.parts = new PartSet(yard, bricksOn(renderer));
    this.shownOrigin = [...origin];
    this.distance = options.brickDistance ?? this.parts.bricks.distance;
    this.changes = masonry.follow();
  }

  /** The place in the world that is the scene's origin. Moving it lays no brick again. */
  get origin(): Vec3 {
    return this.shownOrigin;
  }

  set origin(origin: Vec3) {
    checkOrigin(origin);
    // It may be set every frame, and a new array has every part looked at again.
    if (`${origin}` !== `${this.shownOrigin}`) this.shownOrigin = [...origin];
  }

  /** As the option. */
  get brickDistance(): number {
    return this.distance;
  }

  set brickDistance(distance: number) {
    checkBrickDistance(distance ?? Number.NaN);
    this.distance = distance;
  }

  /** As of the last `update`. */
  get stats(): BuildingStats {
    return this.parts.stats;
  }

  /**
   * Shows every edit so far. Call it each frame, before drawing. If the near bricks outgrow the renderer, the rest keep
   * their cheap form, and it throws LIMIT_EXCEEDED once, when all else is done.
   */
  update(camera: Object3D): void {
    const { parts, origin, distance } = this;
    if (this.disposed) throw new WorldloomError('USAGE', 'This MasonryView is disposed of. Make another.');
    const [, eye] = locateCamera(camera, this, origin);
    const { added, removed } = this.changes.take();
    const kept = new Set(added.map(({ id }) => id));
    for (const { id } of removed) if (!kept.has(id)) parts.delete(id);
    for (const part of added) parts.set(part.id, part);
    const overflow = parts.update({ eye, origin, distance }, false);
    if (overflow) throw overflow;
  }

  /**
   * Shapes in world metres for the parts that reach into a box, or for all. They need no `update`. Each has the id of
   * its part, and a version that changes with that part.
   */
  colliders(box?: Box): (Collider & { readonly version: number })[] {
    return this.masonry.parts(box === undefined ? {} : { box: checkBox('box', box) }).flatMap((part) => {
      const version = this.versions.get(part) ?? ++this.lastVersion;
      this.versions.set(part, version);
      return partColliders({ id: part.id, role: part.role, node: NODE }, part).map((collider) => ({
        ...collider,
        version,
      }));
    });
  }

  /** The nearest building along the ray. */
  pick(raycaster: Raycaster): Picked | undefined {
    const picker = new Picker(raycaster, this, this.origin);
    picker.pickBuildings(
      this.masonry.parts().map((part) => ({ part, node: NODE, lift: 0 })),
      ({ building }) => building,
    );
    return picker.nearest;
  }

  /** Frees its buffers, geometries and materials, stops following the masonry, and takes it out of the scene. */
  override dispose(): void {
    if (this.disposed) return;
    this.disposed = true;
    this.changes.dispose();
    this.parts.dispose();
    this.removeFromParent();
    super.dispose();
  }
}
