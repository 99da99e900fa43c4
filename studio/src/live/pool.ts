import { Cache, WorkerPool } from 'worldloom';
import { clamp } from 'worldloom/math';

const MOST_WORKERS = 4;

let pool: WorkerPool | undefined;

/** Every version of every document shares it, so a file that has not changed is not decoded again. */
export const liveCache = new Cache();

/** The workers behind the picture. They hold what has been computed, so other work on the live world is cheapest there. */
export function livePool(): WorkerPool {
  const spare = (globalThis.navigator?.hardwareConcurrency ?? 2) - 1;
  pool ??= new WorkerPool({ size: clamp(spare, 1, MOST_WORKERS), interactive: true });
  return pool;
}
