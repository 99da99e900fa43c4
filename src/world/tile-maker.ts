import type { Problem } from '../values/problem.js';
import { selectedThings } from '../values/selector.js';
import type { Tile } from '../values/tile-source.js';
import type { GameTileSettings } from '../workers/game-tile.js';
import { runJob } from '../workers/jobs.js';
import { breather } from '../workers/platform.js';
import { doOnceWork, type Run } from './once-work.js';
import { TileFinder } from './tile-finder.js';
import type { GameTile, TileStreamOptions } from './tile-stream-options.js';
import type { World } from './world.js';

const DEFAULT_TILE_SIZE = 64;

export interface MadeTile {
  readonly key: string;
  readonly hash: string;
  readonly content: GameTile;
}

/** Generates the tiles of one version of a world, on this thread or in a pool. */
export class TileMaker {
  readonly finder: TileFinder;
  private readonly run: Run;

  constructor(
    readonly world: World,
    private readonly options: TileStreamOptions,
  ) {
    const { workers, tileSize = DEFAULT_TILE_SIZE } = options;
    const breathe = breather();
    this.finder = new TileFinder(world, tileSize);
    this.run = (name, input, signal) =>
      workers
        ? workers.run(world, name, input, { signal })
        : runJob(world.evaluation, name, input, { signal, breathe });
  }

  /** It comes before all else. */
  prepare(signal: AbortSignal): Promise<Problem[]> {
    return doOnceWork(this.world.evaluation, (task) => this.run('once', task, signal));
  }

  keysOf(tiles: readonly Tile[], signal: AbortSignal): Promise<string[]> {
    return this.run('gameKeys', { tiles, settings: this.settings }, signal);
  }

  async make(id: string, tile: Tile, signal: AbortSignal): Promise<MadeTile> {
    const { settings } = this;
    // A signal for each job: Node warns of a leak when one signal has many listeners.
    const { key, hash, instances, planned, colliders } = await this.run(
      'gameTile',
      { tile, settings },
      AbortSignal.any([signal]),
    );
    const things = [...selectedThings(settings.things || {}, instances), ...planned];
    const { bounds, extent } = tile;
    return { key, hash: `${hash} ${bounds}`, content: { id, bounds, ...(extent && { extent }), things, colliders } };
  }

  private get settings(): GameTileSettings {
    const { tileSize = DEFAULT_TILE_SIZE, things = {}, colliders = {}, ground = 'heightfield' } = this.options;
    return { tileSize, bounds: this.world.bounds, things, colliders, ground };
  }
}
