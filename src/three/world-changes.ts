import type { Edit } from '../values/edits.js';
import { cancelled } from '../workers/jobs.js';
import type { World } from '../world/world.js';

/** Options of `WorldView.setWorld`. */
export interface ChangeOptions {
  /**
   * Milliseconds to wait for full detail. After that the new world is shown as soon as it has coarse ground and its
   * buildings, and the rest streams in. Default: Infinity.
   */
  patience?: number;
  /** Gives the change up, and the old world stays. The promise rejects with the code CANCELLED. */
  signal?: AbortSignal;
}

/** Which world a view shows, and which it is on its way to. A later change overtakes an earlier one. */
export class WorldChanges {
  /** The last that was asked for, which may not be shown yet. */
  private wanted: World;
  /** The latest change, and a way to give it up. */
  private change: { done: Promise<void>; controller: AbortController } | undefined;

  /** `open` loads a world, and sets `shown` at the moment that it swaps it in. */
  constructor(
    public shown: World,
    private readonly closing: AbortSignal,
    private readonly open: (world: World, signal: AbortSignal, patience: number) => Promise<void>,
  ) {
    this.wanted = shown;
  }

  /** The end of the change that is under way, if one is. It never rejects. */
  pending(): Promise<void> | undefined {
    return this.change?.done.catch(() => {});
  }

  replace(world: World, { signal: given, patience = Infinity }: ChangeOptions = {}): Promise<void> {
    this.change?.controller.abort();
    this.wanted = world;
    const controller = new AbortController();
    const signal = AbortSignal.any([controller.signal, this.closing, ...(given ? [given] : [])]);
    const change = { controller, done: Promise.resolve() };
    change.done = this.open(world, signal, patience).finally(() => {
      controller.abort();
      if (this.change !== change) return;
      this.change = undefined;
      if (this.shown !== world) this.wanted = this.shown;
    });
    this.change = change;
    return change.done;
  }

  /** Gives the edits as the world has recorded them, and the moment when they are shown. */
  edit(edits: Parameters<World['edit']>[0]): [made: readonly Edit[], shown: Promise<void>] {
    const before = this.wanted.edits.length;
    this.wanted = this.wanted.edit(edits);
    return [this.wanted.edits.slice(before), this.reach(this.wanted)];
  }

  /** Unlike `replace`, it waits for the change that is under way, so that steady digging still shows. */
  private async reach({ evaluation }: World): Promise<void> {
    const isIn = (world: World): boolean => evaluation.editsSharedWith(world.evaluation) === evaluation.edits.length;
    while (!isIn(this.shown)) {
      if (!isIn(this.wanted)) throw cancelled();
      await (this.pending() ?? this.replace(this.wanted));
    }
  }
}
