// Builds the tiles of a tree, a few at a time, each parent as soon as its children are stored.

import { WorldloomError } from '../values/problem.js';
import type { Tile } from '../values/tile-source.js';
import type { TilesetPlace, TilesetResult, TilesetSettings } from '../workers/tileset/request.js';
import type { Generation } from '../world/generation.js';
import { type Stretch, Stretches } from './stretches.js';
import type { TileStore } from './tile-store.js';
import { type Branch, branchesOf } from './tree.js';

export interface TileWork {
  readonly generation: Generation;
  readonly store: TileStore;
  readonly settings: TilesetSettings;
  onProgress?(fraction: number): void;
}

async function readSummary(store: TileStore, name: string): Promise<Uint8Array> {
  const bytes = await store.readIntact(name);
  if (bytes) return bytes;
  throw new WorldloomError(
    'WRITE_FAILED',
    `${name} was changed or removed during the build. Run it again to carry on.`,
  );
}

/** It has no files if the folder holds the tile already. */
async function resultOf(
  branch: Branch,
  parent: Branch | undefined,
  work: TileWork,
): Promise<TilesetResult & { fresh: boolean }> {
  const { generation, store, settings } = work;
  const children =
    branch.children.length > 0 ? branch.children.map(({ record }) => record?.summary as string) : undefined;
  const place: TilesetPlace = { tile: branch.tile as Tile, parent: parent?.bounds, children, settings };
  const record = store.remembers && (await store.recall(await generation.run('tilesetKey', place)));
  if (record && (record.summary || !parent?.tile)) return { record, files: [], fresh: false };
  const summaries = children && (await Promise.all(children.map((name) => readSummary(store, name))));
  return { ...(await generation.run('tilesetTile', { ...place, summaries, held: [...store.held] })), fresh: true };
}

/** With no job waiting, the worker that has just ended one gets the next of the same stretch, whose plans it has. */
function jobsAtOnce(generation: Generation): number {
  const { output } = generation.world;
  return output.kind === 'land' && output.works.length > 0 ? Math.max(generation.workers, 1) : generation.ahead;
}

/** Gives each branch its record, and says how many tiles had to be generated. */
export function buildTiles(root: Branch, work: TileWork): Promise<number> {
  const { generation, store, onProgress } = work;
  const branches = branchesOf(root).filter(({ tile }) => tile);
  const parents = new Map(branches.flatMap((parent) => parent.children.map((child) => [child, parent] as const)));
  const leaves = branches.filter(({ children }) => children.length === 0);
  const stretches = new Stretches(leaves.length);
  const ready: Branch[] = [];
  let [running, storing, done, generated] = [0, 0, 0, 0];
  let failure: { error: unknown } | undefined;

  return new Promise((resolve, reject) => {
    const build = async (branch: Branch, stretch?: Stretch): Promise<void> => {
      const parent = parents.get(branch);
      const result = await resultOf(branch, parent, work);
      // After a failure the folder may already belong to another build.
      if (failure) return;
      running--;
      if (stretch) stretches.release(stretch);
      storing++;
      try {
        carryOn();
        if (result.fresh) await store.keep(result);
      } finally {
        storing--;
      }
      if (result.fresh) generated++;
      branch.record = result.record;
      if (parent?.children.every(({ record }) => record)) ready.push(parent);
      onProgress?.(++done / branches.length);
      carryOn();
    };
    const fail = (error: unknown): void => {
      failure ??= { error };
      carryOn();
    };
    const carryOn = (): void => {
      // A slow folder holds the workers back, so that results cannot pile up.
      for (; !failure && running < jobsAtOnce(generation) && storing <= generation.ahead; running++) {
        const parent = ready.pop();
        const leaf = parent ? undefined : stretches.take();
        if (parent) build(parent).catch(fail);
        else if (leaf) build(leaves[leaf.index], leaf.stretch).catch(fail);
        else break;
      }
      if (failure && storing === 0) reject(failure.error);
      else if (done === branches.length) resolve(generated);
    };
    carryOn();
  });
}
