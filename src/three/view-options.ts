import { isNumberIn } from '../math/scalar.js';
import type { Box, Vec3 } from '../values/box.js';
import { checkKeys } from '../values/check-keys.js';
import { LIMITS } from '../values/limits.js';
import type { Problem } from '../values/problem.js';
import { suggest } from '../values/suggest.js';
import { MAX_WORKERS, WorkerPool } from '../workers/pool.js';
import type { Outline } from '../workers/view-jobs.js';
import { checkBox, checkOption, checkPoint } from '../world/check-options.js';
import type { MaterialProvider } from './material-provider.js';

/** Options of `WorldView`. */
export interface WorldViewOptions {
  /** How many workers to start, or a pool to share, which the view leaves open. Default: the cores less one, up to 4. */
  workers?: number | WorkerPool;
  /** Metres around the camera that have ground. Default: all of a bounded world, and 4,000 of an endless one, or a volume's own. */
  viewDistance?: number;
  /** Scales the distances of all levels of detail, and the default cull distances. From 0.1 to 8. Default 1. */
  detail?: number;
  /** Metres beyond which things are hidden, by node or else by role. Default: from each asset's size. */
  cullDistances?: Readonly<Record<string, number>>;
  /** Metres beyond which buildings take their cheap form. Default: 60 times `detail`, or under a look 200 times. */
  brickDistance?: number;
  /** Show only this part of the world. */
  window?: Box;
  materials?: MaterialProvider;
  /** The place in the world that starts as the scene's origin. Except for a volume, its y must be 0. Default [0, 0, 0]. */
  origin?: Vec3;
  /** Whether the origin follows the camera, moving it. Default: true for an endless world, and a volume that reaches past 8 km. */
  floatingOrigin?: boolean;
  /** Milliseconds that `update` may spend on work that could wait for the next frame. Default 0.5. */
  frameBudget?: number;
  /** Cells along the side of a ground tile: 16, 32, 64 or 128. Default 64. */
  tileCells?: number;
}

export const DEFAULT_FRAME_BUDGET = 0.5;
export const DEFAULT_TILE_CELLS = 64;

export function checkBrickDistance(distance = 0): void {
  checkOption('brickDistance', distance, isNumberIn(distance, 0, Infinity), 'a number of metres from 0');
}

export function checkOrigin(origin: Vec3): void {
  const placed =
    Array.isArray(origin) &&
    origin.length === 3 &&
    origin.every((value) => isNumberIn(value, -LIMITS.coordinate, LIMITS.coordinate));
  checkOption(
    'origin',
    origin,
    placed && origin[1] === 0,
    `[x, 0, z] within ${LIMITS.coordinate.toExponential()} m of zero`,
  );
}

export function checkViewOptions(options: WorldViewOptions, isVolume = false): void {
  checkKeys(
    options,
    'workers viewDistance detail cullDistances brickDistance window materials origin floatingOrigin frameBudget tileCells',
  );
  const { workers = 1, viewDistance = 1, detail = 1, frameBudget = 1, tileCells = DEFAULT_TILE_CELLS } = options;
  const { origin = [0, 0, 0], cullDistances = {}, window, materials } = options;
  const counted = Number.isInteger(workers) && isNumberIn(workers, 1, MAX_WORKERS);
  checkOption(
    'workers',
    workers,
    counted || workers instanceof WorkerPool,
    `a pool, or a whole number from 1 to ${MAX_WORKERS}`,
  );
  checkOption('viewDistance', viewDistance, isNumberIn(viewDistance, 1, 1e8), 'from 1 to 1e8 metres');
  checkBrickDistance(options.brickDistance);
  checkOption('detail', detail, isNumberIn(detail, 0.1, 8), 'a number from 0.1 to 8');
  checkOption('frameBudget', frameBudget, isNumberIn(frameBudget, 0, Infinity), 'a number of milliseconds from 0');
  checkOption('tileCells', tileCells, [16, 32, 64, 128].includes(tileCells), '16, 32, 64 or 128');
  if (isVolume) checkPoint('origin', origin);
  else checkOrigin(origin);
  checkOption(
    'cullDistances',
    cullDistances,
    typeof cullDistances === 'object' && cullDistances !== null,
    'metres by node or role',
  );
  for (const [name, distance] of Object.entries(cullDistances))
    checkOption(`cullDistances.${name}`, distance, isNumberIn(distance, 0, Infinity), 'a number of metres from 0');
  checkOption('materials', materials, materials === undefined || typeof materials === 'function', 'a function');
  if (window !== undefined) checkBox('window', window);
}

/** A warning for each name that is neither a node that places things nor a role of theirs. */
export function unusedCullNames(cullDistances: object, { layers, volume }: Outline): Problem[] {
  // A volume does not say beforehand what stands on it.
  if (volume) return [];
  const names = [...new Set(layers.flatMap(({ node, role }) => [node, role]))];
  return Object.keys(cullDistances)
    .filter((name) => !names.includes(name))
    .map((name) => ({
      code: 'UNUSED_CULL_DISTANCE',
      message: `cullDistances.${name} matches no node or role. ${suggest(name, names)}`,
    }));
}
