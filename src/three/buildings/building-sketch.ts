import type { Building } from '../../masonry/building.js';
import type { Described } from '../../nodes/masonry/describe.js';
import { type Box, nearestWithin, uniteBoxes } from '../../values/box.js';
import { checkKeys } from '../../values/check-keys.js';
import { checkBox } from '../../world/check-options.js';
import type { Streams } from '../streams.js';
import type { WorldView } from '../world-view.js';
import { type NodeSettings, SketchNodes } from './sketch-nodes.js';
import { SketchRoads } from './sketch-roads.js';
import { boxAround, SketchSite } from './sketch-site.js';

/** Options of `BuildingSketch`. */
export interface BuildingSketchOptions {
  /** Called when there is more to show although nothing was set: roads that walls open for, or the rest of a large change. */
  onChange?: () => void;
}

/**
 * Shows changes to a view's walls, houses and towers within the frame, as an editor needs during a drag. They are
 * planned on this thread, on the ground that is loaded, and take the place of the view's own bricks.
 *
 * @example
 * const sketch = new BuildingSketch(view);
 * sketch.set('curtain', { ...view.world.node('curtain'), through: [[0, 0], dragged] });
 * sketch.update(); // each frame
 * await view.setWorld(edited);
 * sketch.clear();
 */
export class BuildingSketch {
  private readonly sketches = new Map<string, NodeSettings | null>();
  private readonly roads = new SketchRoads();
  private readonly closing = new AbortController();
  private nodes: SketchNodes | undefined;
  /** What the sketches are changes to. Each world that the view comes to show gets a new one. */
  private base: { streams: Streams; nodes: SketchNodes; site: SketchSite } | undefined;
  /** Streams that still show the parts of an earlier base. */
  private left: Streams | undefined;

  constructor(
    private readonly view: WorldView,
    private readonly options: BuildingSketchOptions = {},
  ) {
    checkKeys(options, 'onChange');
  }

  /**
   * Shows a node as it would be with these parameters, or with `null` as if it were gone. They are as `world.node` gives
   * them, but a wall's `path` may also be a flattened spline. The name may be new. Bad input throws.
   */
  set(name: string, node: NodeSettings | null): void {
    this.rebase();
    this.apply(name, node);
    this.sketches.set(name, node);
  }

  /** Shows the world's own buildings again. */
  clear(): void {
    this.sketches.clear();
    this.left ??= this.base?.streams;
    this.base = undefined;
  }

  /** Whether the world's edits have moved or deleted any of a node's buildings. A sketch leaves those as they are. */
  isEdited(name: string): boolean {
    return this.nodesOfWorld().editedIn(name).size > 0;
  }

  /** Fetches the roads in a box ahead of a drag. Otherwise a wall's arches come a moment after its first change. */
  async prepare(box: Box): Promise<void> {
    await this.fetchRoads(checkBox('box', box));
  }

  /** Shows what has been set, up to 64 stretches of wall or 8 houses. Call it each frame, before drawing. */
  update(): void {
    if (this.sketches.size > 0) this.rebase();
    const { base, left } = this;
    this.left = undefined;
    const dropped = left !== undefined && left === this.view.streams;
    if (dropped) left.buildings.parts.dropSketches();
    base?.site.setRoads(this.roads.known);
    const news = base?.site.take() ?? [];
    const buildings = this.view.streams?.buildings;
    let changed = dropped;
    for (const [id, each] of news) {
      if (!base || !buildings) break;
      buildings.parts.sketch(id, each && { ...each, set: buildings.setFor(each.node, base.nodes.lookOf(each.node)) });
      changed = true;
    }
    // With no pacing, so that no part is missing for a frame.
    if (changed) buildings?.refresh(false);
    if (base && !base.site.isDone) this.options.onChange?.();
  }

  dispose(): void {
    this.closing.abort();
    this.clear();
    this.update();
  }

  private nodesOfWorld(): SketchNodes {
    const { world } = this.view;
    if (this.nodes?.world !== world) this.nodes = new SketchNodes(world);
    return this.nodes;
  }

  private rebase(): void {
    const { streams, world } = this.view;
    if (!streams?.ground || (this.base?.streams === streams && this.base.nodes.world === world)) return;
    const nodes = this.nodesOfWorld();
    const ground = (x: number, z: number): number =>
      streams.heightAt(x, z, true) ?? streams.heightAt(...nearestWithin(streams.stage.bounds, [x, z]), true) ?? 0;
    this.left ??= this.base?.streams;
    this.base = { streams, nodes, site: new SketchSite(nodes.lots, ground) };
    this.base.site.setRoads(this.roads.known);
    for (const [name, node] of this.sketches) {
      try {
        this.apply(name, node);
      } catch {
        // It no longer suits the world, as when its path has gone.
        this.sketches.delete(name);
      }
    }
  }

  private apply(name: string, node: NodeSettings | null): void {
    const nodes = this.nodesOfWorld();
    const buildings: Described<Building>[] = node === null ? [] : nodes.describe(name, node);
    if (!this.base) return;
    this.base.site.set(name, buildings, nodes.editedIn(name));
    const boxes = buildings.map(({ building }) => boxAround(building));
    if (boxes.length > 0) void this.fetchRoads(boxes.reduce(uniteBoxes));
  }

  private fetchRoads(box: Box): Promise<void> | undefined {
    const { streams } = this.view;
    const onArrival = (): void => void (this.base && this.options.onChange?.());
    return streams?.ground && this.roads.fetch(box, streams.stage, this.closing.signal, onArrival);
  }
}
