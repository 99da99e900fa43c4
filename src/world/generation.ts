import { bytesOf } from '../graph/cache.js';
import { nodeProblem } from '../graph/plan.js';
import { relocate } from '../graph/source.js';
import { powerOfTwo } from '../math/exponential.js';
import { masonryExtents } from '../terrain/land-masonry.js';
import { tileCells } from '../terrain/land-tiles.js';
import { DEFAULT_TILE_SIZE } from '../terrain/scene-tiles.js';
import { type Box, boxArea, boxesTouch, intersectBoxes } from '../values/box.js';
import { checkLimit } from '../values/limits.js';
import type { MeshSize } from '../values/mesh.js';
import { type Problem, WorldloomError } from '../values/problem.js';
import { countSamples, coveringLattice } from '../values/samples.js';
import type { Content } from '../values/things.js';
import type { Tile } from '../values/tile-source.js';
import { Executor } from '../workers/executor.js';
import {
  type JobInput,
  type JobName,
  type JobOptions,
  type JobResult,
  runJob,
  type TileRequest,
  tilesOfWorld,
} from '../workers/jobs.js';
import { breather, countCores } from '../workers/platform.js';
import { MAX_WORKERS, WorkerPool } from '../workers/pool.js';
import { checkBox, checkOption, checkTileSize } from './check-options.js';
import { placeLostEdits } from './edit-origins.js';
import { doOnceWork } from './once-work.js';
import { checkWorld, type World } from './world.js';

/** How far generation has come. */
export interface Progress {
  /** `prepare` is the work that is done once for a whole world. */
  stage: 'prepare' | 'tiles';
  /** Of this stage, from 0 to 1. */
  fraction: number;
}

/** What every call that generates a whole world or a window takes. */
export interface GenerateOptions {
  /** Output only this part. It changes nothing about the world. */
  window?: Box;
  /** The side of a tile in metres. It changes only how the ground is cut into meshes. Default: 128 cells. */
  tileSize?: number;
  /** A pool or a queue; a number of workers to start and stop; or `auto`, for as many as the work repays. Default 1: this thread. */
  workers?: number | 'auto' | Executor;
  /** Stops the work. The promise rejects with the code CANCELLED. */
  signal?: AbortSignal;
  onProgress?: (progress: Progress) => void;
}

export const GENERATE_OPTIONS = 'window tileSize workers signal onProgress';

const DEFAULT_WINDOW: Box = [-512, -512, 512, 512];
/** Ground samples, or their worth in other work, that repay starting one worker. */
const WORK_PER_WORKER = 2_000_000;
const BYTES_PER_SAMPLE_OF_WORK = 16;
const SAMPLES_PER_CANDIDATE = 12;
const SMALLER = 'Output a part with --window, or shrink the bounds';

/** One pass over a part of a world: it checks the limits, runs jobs here or in workers, and gathers the warnings. */
export class Generation {
  readonly box: Box;
  readonly warnings: Problem[];
  /** Things by role. */
  readonly counts = new Map<string, number>();
  private readonly breathe = breather();
  private readonly failure = new AbortController();
  private pool: Executor | undefined;

  constructor(
    readonly world: World,
    private readonly options: GenerateOptions,
  ) {
    checkWorld(world);
    const { window, tileSize, workers = 1 } = options;
    checkTileSize(tileSize);
    const counted = Number.isInteger(workers) && Number(workers) >= 0 && Number(workers) <= MAX_WORKERS;
    checkOption(
      'workers',
      workers,
      counted || workers === 'auto' || workers instanceof Executor,
      `a whole number from 1 to ${MAX_WORKERS}`,
    );
    this.warnings = [...world.warnings];
    const { bounds } = world;
    const box = window ? intersectBoxes(checkBox('The window', window), bounds ?? window) : (bounds ?? DEFAULT_WINDOW);
    if (!box)
      throw new WorldloomError(
        'INVALID_VALUE',
        `The window [${window?.join(', ')}] lies outside the world's bounds, [${bounds?.join(', ')}].`,
      );
    if (!window && !bounds) {
      const message =
        'The world is endless, so this is the 1,024 m around the origin. Set bounds in the document, or choose a part with --window.';
      this.warnings.push({ code: 'ENDLESS_WORLD', message });
    }
    this.box = box;
  }

  get workers(): number {
    return this.pool?.size ?? 1;
  }

  /** How many jobs to have under way or waiting to be used. On a queue it changes as workers come and go. */
  get ahead(): number {
    return this.pool?.ahead ?? 1;
  }

  /** The samples of the finest ground in the box; 0 for a world with no ground. */
  get samples(): number {
    const stage = this.world.output;
    return stage.kind === 'land' ? countSamples(coveringLattice(this.box, ...stage.surface.cellSize)) : 0;
  }

  count(role: string, more: number): void {
    this.counts.set(role, (this.counts.get(role) ?? 0) + more);
  }

  checkSamples(): void {
    checkLimit('samples', this.samples, 'ground samples in one build', `${SMALLER}, or raise the terrain's cellSize.`);
  }

  /** Runs `body` with the workers ready and the once-only work done. `samples` is its worth in ground samples. */
  async perform<Result>(body: () => Promise<Result>, samples = this.samples): Promise<Result> {
    const { workers = 1, signal } = this.options;
    this.checkRegions();
    let own: WorkerPool | undefined;
    const hire = (size: number | Executor): void => {
      own = typeof size === 'number' && size > 1 ? new WorkerPool({ size }) : undefined;
      this.pool = size instanceof Executor ? size : own;
    };
    const abort = (): void => this.failure.abort(signal?.reason);
    signal?.addEventListener('abort', abort);
    if (signal?.aborted) abort();
    try {
      if (workers !== 'auto') hire(workers);
      await this.prepare();
      // Once-only work is no faster on workers, and what the rest costs is known only after it.
      if (workers === 'auto') hire(this.repayingWorkers(samples));
      await this.reportLostEdits();
      return await body();
    } finally {
      signal?.removeEventListener('abort', abort);
      // After a failure, the jobs that were sent ahead are of no use.
      this.failure.abort();
      await own?.close();
    }
  }

  private checkRegions(): void {
    for (const { node, samples } of this.world.evaluation.regionTasks)
      checkLimit(
        'samples',
        samples(this.box),
        `samples of "${node}" in one build`,
        `${SMALLER}, or raise its cellSize.`,
      );
  }

  private repayingWorkers(samples: number): number {
    const { output, evaluation } = this.world;
    const work = [
      ...(output.kind === 'volume' ? [] : output.layers).map(
        (layer) => SAMPLES_PER_CANDIDATE * layer.candidates(this.box),
      ),
      ...evaluation.regionTasks.map((task) => task.cost * task.samples(this.box)),
    ].reduce((sum, part) => sum + part, samples);
    // Each worker is sent its own copy of the once-only results, such as a whole eroded map.
    const copied = bytesOf(evaluation.onceTasks.map((task) => task.record)) / BYTES_PER_SAMPLE_OF_WORK;
    return Math.min(Math.floor(work / (WORK_PER_WORKER + copied)), countCores(), 16);
  }

  private async prepare(): Promise<void> {
    const { evaluation } = this.world;
    const warnings = await doOnceWork(evaluation, (task) => {
      const onProgress = (done: number): void =>
        this.options.onProgress?.({ stage: 'prepare', fraction: (task + done) / evaluation.onceTasks.length });
      return this.run('once', task, { onProgress });
    });
    for (const warning of warnings) this.warnings.push(warning);
  }

  private async reportLostEdits(): Promise<void> {
    const { evaluation, bounds } = this.world;
    if (evaluation.edits.length === 0 && !evaluation.plan.edits?.length) return;
    const told = new Set(this.warnings.map(({ edit }) => JSON.stringify(edit)));
    const lost = await this.run('lostEdits', bounds && !this.options.window ? undefined : this.box);
    const untold = lost.filter(({ edit }) => !told.has(JSON.stringify(edit)));
    for (const warning of placeLostEdits(evaluation, untold)) this.warnings.push(warning);
  }

  private warn(node: string, warning: Problem): void {
    this.warnings.push(nodeProblem(this.world.evaluation.options.locate, node, warning));
  }

  run<Name extends JobName>(
    name: Name,
    input: JobInput<Name>,
    { onProgress }: JobOptions = {},
  ): Promise<JobResult<Name>> {
    // A signal for each job: Node warns of a leak when one signal has many listeners.
    const signal = AbortSignal.any([this.failure.signal]);
    if (this.pool) return this.pool.run(this.world, name, input, { signal, onProgress });
    return runJob(this.world.evaluation, name, input, { signal, onProgress, breathe: this.breathe });
  }

  /** Runs a job for each input, a few ahead at a time, and hands over the results in the order of the inputs. */
  async each<Name extends JobName>(
    name: Name,
    inputs: readonly JobInput<Name>[],
    take: (result: JobResult<Name>, index: number) => void | Promise<void>,
    stage: Progress['stage'] = 'tiles',
  ): Promise<void> {
    const running: Promise<JobResult<Name>>[] = [];
    for (let index = 0, next = 0; index < inputs.length; index++) {
      for (; next < inputs.length && next < index + this.ahead; next++) {
        running.push(this.run(name, inputs[next]));
        // Only the first failure in order is reported; this keeps later ones from counting as unhandled.
        running[running.length - 1].catch(() => {});
      }
      await take((await running.shift()) as JobResult<Name>, index);
      this.options.onProgress?.({ stage, fraction: (index + 1) / inputs.length });
    }
  }

  tiles(level = 0): Tile[] {
    const stage = this.world.output;
    const { tileSize } = this.options;
    const cellSize =
      stage.kind === 'land'
        ? stage.surface.cellSize
        : ([tileSize ?? DEFAULT_TILE_SIZE, tileSize ?? DEFAULT_TILE_SIZE] as const);
    const cells = stage.kind === 'land' ? tileCells(cellSize, tileSize) : [1, 1];
    const side = powerOfTwo(level) * Math.sqrt(cellSize[0] * cells[0] * cellSize[1] * cells[1]);
    const count = Math.max(
      boxArea(this.box) / (side * side),
      (this.box[2] - this.box[0]) / side,
      (this.box[3] - this.box[1]) / side,
    );
    checkLimit('cells', count, 'tiles in one build', 'Raise --tile-size, or output a part with --window.');
    return tilesOfWorld(this.world.evaluation, { tileSize }).tiles(this.box, level);
  }

  /** Refuses a build, or one tile, that would place too much, naming the node that places most. Returns about how many things. */
  async checkThings(tile?: Tile): Promise<number> {
    const estimates = await this.run('estimate', tile?.bounds ?? this.box);
    const [whole, smaller] = tile ? ['tile', 'Lower --tile-size'] : ['build', SMALLER];
    for (const [figure, limit, what] of [
      ['candidates', 'candidates', `places to try in one ${whole}`],
      ['things', 'instances', `things (an estimate) in one ${whole}`],
    ] as const) {
      const total = estimates.reduce((sum, estimate) => sum + estimate[figure], 0);
      const most = estimates.toSorted((a, b) => b[figure] - a[figure])[0];
      try {
        checkLimit(limit, total, what, `${smaller}, or raise this node's spacing.`);
      } catch (error) {
        throw relocate(this.world.evaluation.options.locate, ['nodes', most.node], error);
      }
    }
    return estimates.reduce((sum, estimate) => sum + estimate.things, 0);
  }

  /** Tells `check` what the tiles' bricks come to so far, a tile at a time, without laying any. */
  async measureBricks(tiles: readonly Tile[], check: (size: MeshSize) => void): Promise<void> {
    const stage = this.world.output;
    const extents = stage.kind === 'land' ? masonryExtents(stage) : [];
    const built = tiles.filter(({ bounds }) => extents.some((extent) => boxesTouch(extent, bounds)));
    const total = { vertices: 0, triangles: 0 };
    await this.each(
      'bricks',
      built.map((tile) => ({ tile, bounds: this.box })),
      ({ vertices, triangles }) => {
        total.vertices += vertices;
        total.triangles += triangles;
        check(total);
      },
      'prepare',
    );
  }

  /** Generates tiles in order, counting what they hold. @internal */
  async content(
    tiles: readonly Tile[],
    parts: Pick<TileRequest, 'meshes' | 'instances' | 'lod' | 'colliders' | 'simplify'>,
    take: (content: Content) => void | Promise<void>,
  ): Promise<void> {
    const { tileSize } = this.options;
    const { tallies } = this.world.evaluation;
    const totals = tallies.map(() => 0);
    const placing = new Set<string>();
    let things = 0;
    await this.each(
      'tile',
      tiles.map((tile) => ({ tile, tileSize, bounds: this.box, ...parts })),
      (result) => {
        for (const thing of result.meshes) this.count(thing.role, 1);
        for (const batch of result.instances) {
          this.count(batch.role, batch.count);
          placing.add(batch.node);
          things += batch.count;
        }
        checkLimit('instances', things, 'things so far in one build', `${SMALLER}, or raise a scatter's spacing.`);
        for (const [index, figure] of result.tallies.entries()) totals[index] += figure;
        return take(result);
      },
    );
    if (parts.instances !== false) await this.warnOfShortfalls(totals, placing);
  }

  /** `totals` are the world's tallies over the box, and `placing` the nodes that placed anything there. @internal */
  async warnOfShortfalls(totals: readonly number[], placing: ReadonlySet<string>): Promise<void> {
    const { tallies } = this.world.evaluation;
    const whole = !this.options.window && this.world.bounds !== undefined;
    const beyond = whole && tallies.length > 0 ? await this.run('beyond', this.box) : [];
    const land = this.world.output.kind === 'land' ? this.world.output : undefined;
    for (const [index, tally] of tallies.entries()) {
      const total = totals[index] + (beyond[index] ?? 0);
      if (total > 0) this.warn(tally.node, tally.warning(total, this.box, land));
    }
    for (const { node, byHand } of whole ? this.world.stage.layers : []) {
      if (byHand || placing.has(node) || this.warnings.some((warning) => warning.node === node)) continue;
      this.warn(node, {
        code: 'NOTHING_PLACED',
        message: 'it placed nothing. Look at its density, its slope and height limits, and the sea level.',
        placed: 0,
      });
    }
  }
}
