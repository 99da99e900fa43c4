import type { Cache } from '../graph/cache.js';
import type { NodeDefinition } from '../graph/define-node.js';
import { Evaluation, type EvaluationOptions, loadNodes } from '../graph/evaluate.js';
import type { Locator } from '../graph/source.js';
import { editorOf } from '../nodes/edits/editor.js';
import { createRegistry, importPlugins } from '../nodes/registry.js';
import { checkKeys } from '../values/check-keys.js';
import { runJob } from './jobs.js';
import {
  type EditsMessage,
  failureOf,
  givesAssets,
  packAssets,
  type Reply,
  type Request,
  toldDuring,
  type WithAssets,
  type WorldMessage,
} from './messages.js';
import { breather, parentPort } from './platform.js';
import { SharingCache } from './sharing-cache.js';
import { buffersOfSketch, SketchPlanner, type SketchRequest } from './sketch/planner.js';
import { buffersOf, type GroundResult } from './view-jobs.js';
import { WorkMeter, type WorkReport } from './work-meter.js';

/** Smaller than a lone thread's, since there are several. */
const WORKER_CACHE_BYTES = 128_000_000;

/** A worker's own evaluation of a world that it was told of. */
export async function evaluateWorld(
  world: WorldMessage,
  cache: Cache,
  nodes: readonly NodeDefinition[] = [],
  watch?: EvaluationOptions['watch'],
): Promise<Evaluation> {
  const registry = createRegistry([...nodes, ...(await importPlugins(world.plugins))]);
  const places = new Map(world.places);
  const locate: Locator = (path) => places.get(String(path[1])) ?? {};
  await loadNodes(world.plan, registry, locate);
  return new Evaluation(world.plan, { registry, cache, files: world.files, locate, editorOf, watch }, world.count);
}

function withEdits(plain: Evaluation, last: Evaluation, { kept, more }: EditsMessage): Evaluation {
  const [from, edits] = kept === last.edits.length ? [last, more] : [plain, [...last.edits.slice(0, kept), ...more]];
  return edits.length > 0 ? from.edited(edits) : from;
}

/**
 * Makes this worker serve a `WorkerPool`. Call it from a worker script of your own to bundle custom node types.
 *
 * @example
 * serveWorker({ nodes: [myNode] }); // in my-worker.js
 * const pool = new WorkerPool({ spawn: () => new Worker(new URL('./my-worker.js', import.meta.url), { type: 'module' }) });
 */
export function serveWorker(options: { nodes?: readonly NodeDefinition[] } = {}): void {
  checkKeys(options, 'nodes');
  const port = parentPort<Reply, Request>();
  // One cache for every world, so that an edited world finds what the last one computed.
  const cache = new SharingCache({ maxBytes: WORKER_CACHE_BYTES });
  const breathe = breather();
  let fileData = new Map<string, unknown>();
  let sentAssets = new Set<string>();
  let evaluation: Promise<Evaluation> | undefined;
  let edited: Evaluation | undefined;
  let running: AbortController | undefined;
  /** Only in an interactive pool. */
  let meter: WorkMeter | undefined;
  const report = (): WorkReport | undefined => edited && meter?.report(edited);

  const open = async (world: WorldMessage): Promise<Evaluation> => {
    const entries = Object.entries(world.files).map(
      ([path, file]) => [path, { ...file, data: file.data ?? fileData.get(file.hash) }] as const,
    );
    fileData = new Map(entries.map(([, file]) => [file.hash, file.data]));
    sentAssets = new Set();
    // Tiles read these without the cache, which would so drop the dearest results first.
    if (meter) for (const task of edited?.onceTasks ?? []) task.keep();
    return evaluateWorld({ ...world, files: Object.fromEntries(entries) }, cache, options.nodes, meter?.watch);
  };

  let planner: SketchPlanner | undefined;
  const sketch = (request: SketchRequest): void => {
    try {
      if (request.lots || !planner) planner = new SketchPlanner(request.lots ?? []);
      const result = planner.plan(request);
      port.post({ type: 'done', result }, buffersOfSketch(result));
    } catch (thrown) {
      port.post(failureOf(thrown));
    }
  };

  port.listen(async (request) => {
    if (request.type === 'join') {
      if (request.channel) cache.join(request.channel);
      if (request.interactive) meter = new WorkMeter();
      return;
    }
    if (request.type === 'cancel') return running?.abort();
    if (request.type === 'sketch') return sketch(request.request);
    running = new AbortController();
    const { signal } = running;
    // What this worker is handed, the others are too.
    cache.telling = 'none';
    try {
      if (request.world) evaluation = open(request.world);
      const plain = (await evaluation) as Evaluation;
      if (request.edits) edited = withEdits(plain, request.world ? plain : (edited ?? plain), request.edits);
      const world = edited ?? plain;
      for (const [task, record] of request.once) world.onceTasks[task].record = record;
      for (const [key, result] of request.regions) cache.remember(key, () => result);
      cache.telling = meter ? 'all' : toldDuring(request.name);
      const onProgress =
        request.name === 'once' ? (fraction: number): void => port.post({ type: 'progress', fraction }) : undefined;
      const result = await runJob(world, request.name, request.input as never, { signal, onProgress, breathe });
      const packed = givesAssets(request.name) ? packAssets(result as WithAssets, sentAssets) : result;
      port.post(
        { type: 'done', result: packed, work: report() },
        request.name === 'ground' ? buffersOf(result as GroundResult) : [],
      );
    } catch (thrown) {
      port.post({ ...failureOf(thrown), work: report() });
    }
  });
}
