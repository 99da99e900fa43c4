import type { Box } from '../values/box.js';
import { checkKeys } from '../values/check-keys.js';
import type { Collider } from '../values/collider.js';
import type { Extent } from '../values/mesh.js';
import type { Selector } from '../values/selector.js';
import type { Thing } from '../values/things.js';
import { WorkerPool } from '../workers/pool.js';
import { checkOption, checkTileSize } from './check-options.js';
import { checkSelector } from './check-selector.js';
import { checkDistance } from './queries.js';
import type { World } from './world.js';

/** One tile as a game gets it. Plain data, in world metres. */
export interface GameTile {
  /** The same whenever this place is loaded. */
  readonly id: string;
  readonly bounds: Box;
  /** In a volume: its bounds in all three axes. */
  readonly extent?: Extent;
  /** Those anchored in it, so that no thing is in two tiles. */
  readonly things: readonly Thing[];
  readonly colliders: readonly Collider[];
}

/** Options of `TileStream`. */
export interface TileStreamOptions {
  onLoad?(tile: GameTile): void;
  /** It gets the same object as `onLoad` did. */
  onUnload?(tile: GameTile): void;
  /** Told of a tile that cannot be generated, and of a listener that throws. Default: `console.error`. */
  onError?(error: Error): void;
  /** Tiles that come within so many metres of a focus are loaded. Default 64. */
  radius?: number;
  /** They stay until they are this many metres farther. Default: half the radius. */
  margin?: number;
  /** The side of a tile in metres, rounded to whole cells. Default 64. A volume sets its own. */
  tileSize?: number;
  /** Which things to deliver, and which to make colliders for. Default: all. */
  things?: Selector | false;
  colliders?: Selector | false;
  /** `trimesh` suits an engine that has no height fields, or cuts their cells the other way. Default `heightfield`. */
  ground?: 'heightfield' | 'trimesh';
  /** A pool to generate in, which the stream leaves open. Default: the calling thread. */
  workers?: WorkerPool;
}

export function checkStreamOptions(world: World, options: TileStreamOptions): void {
  checkKeys(options, 'onLoad onUnload onError radius margin tileSize things colliders ground workers');
  const { radius = 0, margin = 0, things = {}, colliders = {}, ground = 'heightfield', workers } = options;
  for (const name of ['onLoad', 'onUnload', 'onError'] as const)
    checkOption(name, options[name], ['undefined', 'function'].includes(typeof options[name]), 'a function');
  checkDistance('radius', radius);
  checkDistance('margin', margin);
  checkTileSize(options.tileSize);
  for (const selector of [things, colliders]) if (selector !== false) checkSelector(world, selector);
  checkOption('ground', ground, ground === 'heightfield' || ground === 'trimesh', 'heightfield or trimesh');
  checkOption('workers', workers, workers === undefined || workers instanceof WorkerPool, 'a WorkerPool');
}
