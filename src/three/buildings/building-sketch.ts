import type { Box } from '../../values/box.js';
import { checkKeys } from '../../values/check-keys.js';
import { problemOf } from '../../values/problem.js';
import { checkBox } from '../../world/check-options.js';
import type { Streams } from '../streams.js';
import type { WorldView } from '../world-view.js';
import { SketchBase } from './sketch-base.js';
import { type NodeSettings, SketchNodes } from './sketch-nodes.js';
import { SketchRoads } from './sketch-roads.js';
import { SketchThread } from './sketch-thread.js';

/** A worker that has ended is started again at the next change, unless it keeps ending. */
const MOST_RESTARTS = 3;

/** Options of `BuildingSketch`. */
export interface BuildingSketchOptions {
  /** Called when there is reason for another `update`: parts have been planned, or more remain to be. */
  onChange?: () => void;
}

/**
 * Shows changes to a view's walls, houses and towers from one frame to the next, as an editor needs during a drag. A
 * worker of its own plans them on the ground that is loaded, and they take the place of the view's own bricks.
 *
 * @example
 * const sketch = new BuildingSketch(view, { onChange: redraw });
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
  private base: SketchBase | undefined;
  /** Streams that still show the parts of an earlier base. */
  private left: Streams | undefined;
  private thread: SketchThread | undefined;
  /** Since the last `update`. */
  private wasSet = false;
  private restarts = 0;
  private planning: Promise<void> | undefined;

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
    if (this.thread?.hasEnded && this.restarts++ < MOST_RESTARTS) {
      this.thread = undefined;
      this.base?.fail();
    }
    this.rebase(this.base?.hasFailed);
    this.apply(name, node);
    this.sketches.set(name, node);
    this.wasSet = true;
    // Changes that are set together are shown together.
    queueMicrotask(() => this.ask());
  }

  /** Shows the world's own buildings again. */
  clear(): void {
    // The base is kept until `update`, in case more is set before then.
    for (const name of this.sketches.keys()) this.base?.restore(name);
    this.sketches.clear();
  }

  /** Whether the world's edits have moved or deleted any of a node's buildings. A sketch leaves those as they are. */
  isEdited(name: string): boolean {
    return this.nodesOfWorld().editedIn(name).size > 0;
  }

  /** Starts the worker and fetches the roads in a box ahead of a drag. Otherwise its first change comes a moment late. */
  async prepare(box: Box): Promise<void> {
    checkBox('box', box);
    if (this.view.streams?.ground) this.threadFor(this.view.streams);
    await this.fetchRoads(box);
  }

  /** Shows what has been planned, and asks for the rest. Call it each frame, before drawing. */
  update(): void {
    if (this.sketches.size > 0) this.rebase();
    else this.leaveBase();
    const { base, left, view } = this;
    // Earlier sketches stay until those of the new base have come.
    const dropping = !base || base.isAnswered;
    const dropped = dropping && left !== undefined && left === view.streams;
    if (dropping) this.left = undefined;
    if (dropped) left.buildings.parts.dropSketches();
    // With no pacing, so that no part is missing for a frame.
    if (base?.show() || dropped) view.streams?.buildings.refresh(false);
    // In a drag the next change brings the rest, so that no frame has more than one answer to show.
    this.ask(!this.wasSet);
    this.wasSet = false;
    if (base && !base.isDone && !this.thread?.hasEnded) this.options.onChange?.();
  }

  /** Resolves when all that has been set is shown. It calls `update` itself. */
  async settle(): Promise<void> {
    this.wasSet = false;
    for (this.update(); this.planning; this.update()) await this.planning;
  }

  /** Shows the world's own buildings at once, and stops the worker. */
  dispose(): void {
    this.closing.abort();
    this.clear();
    this.update();
    this.thread?.stop();
  }

  private nodesOfWorld(): SketchNodes {
    const { world } = this.view;
    if (this.nodes?.world !== world) this.nodes = new SketchNodes(world);
    return this.nodes;
  }

  private threadFor({ stage }: Streams): SketchThread | undefined {
    if (!this.closing.signal.aborted) this.thread ??= new SketchThread(stage.startThread());
    return this.thread?.hasEnded ? undefined : this.thread;
  }

  private ask(forRest = false): void {
    const { base } = this;
    const thread = base && !this.planning ? this.threadFor(base.streams) : undefined;
    const request = thread && base?.request(this.roads.known, forRest);
    if (!base || !thread || !request) return;
    this.planning = thread
      .plan(request)
      .then(
        (result) => base.receive(result),
        (error) => {
          const problem = problemOf(error);
          if (!this.view.warnings.some(({ message }) => message === problem.message)) base.streams.stage.warn(problem);
          base.fail();
        },
      )
      .then(() => {
        this.planning = undefined;
        this.ask();
        if (this.base) this.options.onChange?.();
      });
  }

  private leaveBase(): void {
    if (this.base?.isAnswered) this.left = this.base.streams;
    this.base = undefined;
  }

  private rebase(inAnyCase = false): void {
    const { streams, world } = this.view;
    const earlier = this.base;
    if (!streams?.ground || (!inAnyCase && earlier?.streams === streams && earlier.nodes.world === world)) return;
    this.leaveBase();
    this.base = new SketchBase(streams, this.nodesOfWorld());
    if (earlier && earlier.streams !== streams && this.sketches.size > 0) {
      this.base.takeOver(earlier);
      this.left = streams;
    }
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
    const buildings = node === null ? [] : this.nodesOfWorld().describe(name, node);
    const box = this.base?.set(name, buildings);
    if (box) void this.fetchRoads(box);
  }

  private fetchRoads(box: Box): Promise<void> | undefined {
    const { streams } = this.view;
    return streams?.ground && this.roads.fetch(box, streams.stage, this.closing.signal, () => this.ask());
  }
}
