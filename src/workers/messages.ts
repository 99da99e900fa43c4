// What a pool and its workers say to each other. Large things cross once, and are afterwards named by their hash.

import type { OnceRecord } from '../graph/once.js';
import type { Plan } from '../graph/plan.js';
import type { LoadedFile } from '../graph/references.js';
import type { Place } from '../graph/source.js';
import type { Asset } from '../values/asset.js';
import type { Edit } from '../values/edits.js';
import { type Problem, problemOf } from '../values/problem.js';
import type { Instances } from '../values/things.js';
import type { PooledWorld } from './executor.js';
import type { JobName } from './jobs.js';
import type { RegionResults } from './shared-regions.js';
import type { SketchRequest } from './sketch/planner.js';
import type { WorkReport } from './work-meter.js';

export interface WorldMessage {
  plan: Plan;
  /** How many of its nodes to evaluate: not all, while the rest wait for positions from them. */
  count: number;
  plugins: readonly string[];
  /** `data` is left out where the worker's previous world had a file with the same hash. */
  files: Record<string, LoadedFile<unknown>>;
  /** Where each node is written, for errors. */
  places: [node: string, place: Place][];
}

/** How many of its own edits a worker keeps, and those that follow them. */
export interface EditsMessage {
  kept: number;
  more: readonly Edit[];
}

export type Request =
  | {
      type: 'job';
      name: JobName;
      input: unknown;
      /** Given when it is not the world of the worker's previous job. */
      world?: WorldMessage;
      /** Given when the world's edits may not be the worker's. */
      edits?: EditsMessage;
      /** The results of once-only work that the worker does not have yet. */
      once: [task: number, record: OnceRecord][];
      /** The regions that the job needs and the worker has not been given lately. */
      regions: RegionResults;
    }
  | { type: 'cancel' }
  | { type: 'sketch'; request: SketchRequest }
  /** `channel` is the name under which the workers of one pool talk to one another. */
  | { type: 'join'; channel?: string; interactive: boolean };

export type Reply =
  { type: 'progress'; fraction: number } | { type: 'done'; result: unknown; work?: WorkReport } | Failure;

export interface Failure {
  type: 'failed';
  problem: Problem;
  stack?: string;
  work?: WorkReport;
}

export function failureOf(thrown: unknown): Failure {
  const { cause, stack }: Partial<Error> = thrown instanceof Error ? thrown : {};
  // The cause of an error from another thread is its stack there.
  const origin = cause instanceof Error ? cause.stack : typeof cause === 'string' ? cause : stack;
  return { type: 'failed', problem: problemOf(thrown), stack: origin };
}

export function describeWorld({ evaluation, plugins }: PooledWorld, previous?: PooledWorld): WorldMessage {
  const { plan, options, count } = evaluation;
  const known = new Set(Object.values(previous?.evaluation.options.files ?? {}).map((file) => file.hash));
  const files = Object.entries(options.files).map(([path, file]) => [
    path,
    known.has(file.hash) ? { ...file, data: undefined } : file,
  ]);
  return {
    plan: { ...plan, nodes: plan.nodes.map(({ pending: _, ...node }) => node) },
    count,
    plugins,
    files: Object.fromEntries(files),
    places: plan.nodes.map(({ name }) => [name, options.locate(['nodes', name])]),
  };
}

export interface WithAssets {
  readonly instances: readonly Instances[];
}

/**
 * What workers tell one another during a job that needs more than the regions it is given. A view's are all busy near
 * the camera. Those of a tiled world are far apart, and share only what reaches that far.
 */
export function toldDuring(name: JobName): 'slow' | 'lasting' | 'none' {
  if (['outline', 'ground', 'things', 'masonry', 'gameTile'].includes(name)) return 'slow';
  return ['region', 'tilesetKey', 'tilesetTile'].includes(name) ? 'lasting' : 'none';
}

/** Whether the job's result is `WithAssets`. */
export function givesAssets(name: JobName): boolean {
  return ['tile', 'things', 'volumeTile', 'viewTile', 'gameTile'].includes(name);
}

export function mapAssets(result: WithAssets, map: (asset: Asset) => Asset): WithAssets {
  return {
    ...result,
    instances: result.instances.map((batch): Instances => ({ ...batch, asset: batch.asset && map(batch.asset) })),
  };
}

/** Replaces each asset that has been sent before with just its hash. */
export function packAssets(result: WithAssets, sent: Set<string>): WithAssets {
  return mapAssets(result, (asset) => {
    if (sent.has(asset.hash)) return { hash: asset.hash } as Asset;
    sent.add(asset.hash);
    return asset;
  });
}

/** Undoes `packAssets`. All workers' copies of an asset become one object. */
export function unpackAssets(result: WithAssets, received: Map<string, Asset>): WithAssets {
  return mapAssets(result, (asset) => {
    if (!received.has(asset.hash)) received.set(asset.hash, asset);
    return received.get(asset.hash) as Asset;
  });
}
