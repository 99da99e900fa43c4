// Checking that a node keeps the promises that every node must.

import { Cache } from '../graph/cache.js';
import type { WorldDocument } from '../graph/define-world.js';
import { formatPath, type Path } from '../graph/references.js';
import { contentHash } from '../math/content-hash.js';
import type { Box } from '../values/box.js';
import { checkKeys } from '../values/check-keys.js';
import { messageOf, WorldloomError } from '../values/problem.js';
import { isRecord } from '../values/records.js';
import type { Value } from '../values/value.js';
import type { WorkerPool } from '../workers/pool.js';
import { buildWorld } from '../world/build.js';
import { type LoadOptions, loadWorld } from '../world/load-world.js';
import type { World } from '../world/world.js';
import { withPortableMaths } from './portable-maths.js';
import { differenceBetween, hashReadings, keyOfValue, type Readings, type ReadOptions, readValue } from './readings.js';

/** Options of `checkConformance`. */
export interface ConformanceOptions extends Pick<LoadOptions, 'base' | 'nodes' | 'plugins' | 'readFile'> {
  /** The node to check. Default: the last of the document that its output uses. */
  node?: string;
  /** Where to look. It is also checked 20,000 km away. Default: about 100 m square around the origin. */
  box?: Box;
  /** Also compare a build on these workers with one on this thread. */
  workers?: WorkerPool;
}

/** What `checkConformance` found. */
export interface ConformanceResult {
  /** Each promise that the node broke, in words. */
  faults: string[];
  /** Of its exact results. It must be the same in every engine. */
  hash: string;
  /** How many samples and things were compared in `box`. If none, the document proves nothing. */
  readings: number;
}

const DEFAULT_BOX: Box = [-53.5, -47.25, 49, 51.75];
const FAR = 20_000_000;
const SAMPLES_ACROSS = 37;

/** The box in four uneven parts, last first. */
function split([minX, minZ, maxX, maxZ]: Box): Box[] {
  const x = minX + 0.37 * (maxX - minX);
  const z = minZ + 0.58 * (maxZ - minZ);
  return [
    [x, z, maxX, maxZ],
    [minX, z, x, maxZ],
    [x, minZ, maxX, z],
    [minX, minZ, x, z],
  ];
}

/** Every number and switch in a node's parameters, with another value for it. */
function editsOf(value: unknown, path: Path): [target: string, value: unknown][] {
  if (typeof value === 'boolean') return [[formatPath(path), !value]];
  if (typeof value === 'number') return [[formatPath(path), Number.isInteger(value) ? value + 1 : value * 0.83]];
  if (Array.isArray(value)) return value.flatMap((item, index) => editsOf(item, [...path, index]));
  return isRecord(value) ? Object.entries(value).flatMap(([key, item]) => editsOf(item, [...path, key])) : [];
}

/** The checks on one node of one document. */
class Trial {
  readonly faults: string[] = [];
  private readonly sampling: ReadOptions;

  constructor(
    private readonly document: WorldDocument,
    private readonly options: ConformanceOptions,
    private readonly node: string,
    private readonly box: Box,
  ) {
    this.sampling = { step: (box[2] - box[0]) / SAMPLES_ACROSS };
  }

  private load(more: LoadOptions = {}): Promise<World> {
    const { base, nodes, plugins, readFile } = this.options;
    return loadWorld(this.document, { base, nodes, plugins, readFile, ...more });
  }

  private outputs(world: World, node = this.node): [port: string, value: Value][] {
    const { plan, options } = world.evaluation;
    const type = plan.nodes.find(({ name }) => name === node)?.type ?? '';
    const ports = Object.keys(options.registry.get(type)?.ports ?? {}).map((port) => `${node}.${port}`);
    return [node, ...ports].map((name) => [name, world.value(name)]);
  }

  private read(world: World, box: Box, more?: Partial<ReadOptions>, node?: string): Readings {
    const all: Readings = new Map();
    for (const [name, value] of this.outputs(world, node)) {
      for (const [place, reading] of readValue(value, box, { ...this.sampling, ...more }))
        all.set(`${name} ${place}`, reading);
    }
    return all;
  }

  private compare(promise: string, a: Readings, b: Readings): void {
    const difference = differenceBetween(a, b);
    if (difference) this.faults.push(`${promise}: ${difference}`);
  }

  /** Returns the readings of the whole box. */
  async checkTiling(box: Box): Promise<Readings> {
    const world = await this.load();
    const whole = this.read(world, box);
    const broken = [...whole].find(([, reading]) =>
      reading.some((item) => typeof item === 'number' && !Number.isFinite(item)),
    );
    if (broken) this.faults.push(`Not a finite number, or an id used twice: ${broken[0]}`);
    this.compare('Asking again gives another result', whole, this.read(world, box));
    this.compare('Points differ from a lattice', whole, this.read(await this.load(), box, { asPoints: true }));
    const tiled: Readings = new Map();
    for (const part of split(box)) for (const entry of this.read(await this.load(), part)) tiled.set(...entry);
    this.compare('Tiles differ from the whole', whole, tiled);
    return whole;
  }

  async checkInputs(): Promise<void> {
    const [used, fresh] = [await this.load(), await this.load()];
    this.read(used, this.box);
    for (const { name } of used.evaluation.plan.nodes) {
      if (name === this.node) break;
      this.compare(
        `It changes its input "${name}"`,
        this.read(fresh, this.box, {}, name),
        this.read(used, this.box, {}, name),
      );
    }
  }

  /** Nudges each parameter of the document in turn. */
  async checkEdits(): Promise<void> {
    const cache = new Cache();
    const before = await this.load({ cache });
    const keysOf = (world: World, box: Box): string =>
      contentHash(this.outputs(world).map(([, value]) => keyOfValue(value, box)));
    const parts = split(this.box).map((box) => ({ box, key: keysOf(before, box), readings: this.read(before, box) }));
    const edits = Object.entries(this.document.nodes).flatMap(([name, params]) => editsOf(params, [name]));
    for (const edit of [{ seed: 'another' }, ...edits.map((entry) => ({ set: Object.fromEntries([entry]) }))]) {
      const cold = await this.load(edit).catch((error: unknown) => {
        // The nudge left the allowed range.
        if (error instanceof WorldloomError && ['INVALID_VALUE', 'AMBIGUOUS_FILE', 'INVALID_FILE'].includes(error.code))
          return undefined;
        throw error;
      });
      if (!cold) continue;
      const warm = await this.load({ ...edit, cache });
      for (const { box, key, readings } of parts) {
        const after = this.read(cold, box);
        this.compare(`After ${JSON.stringify(edit)} a warm cache differs from a cold one`, after, this.read(warm, box));
        if (keysOf(cold, box) === key)
          this.compare(`${JSON.stringify(edit)} changes the result but not its key`, readings, after);
      }
    }
  }

  async checkWorkers(workers: WorkerPool): Promise<void> {
    const options = { window: this.box, tileSize: (this.box[2] - this.box[0]) / 3 };
    const here = await buildWorld(await this.load(), options);
    const there = await buildWorld(await this.load(), { ...options, workers });
    if (contentHash(here.chunks) !== contentHash(there.chunks))
      this.faults.push('Workers give other bytes than one thread');
  }
}

/**
 * Checks that a node keeps the promises that every node must: tiles equal the whole in any order, near the origin and
 * far from it; a warm cache equals a cold one after any edit; its key changes whenever its result does; it leaves its
 * inputs alone; it gives no NaN; and it calls nothing in Math that differs between engines. That last check replaces
 * Math's functions while it runs, so run nothing else beside it.
 *
 * @example
 * const document = { nodes: { hills: { type: 'noise' }, twice: { type: 'double', input: 'hills' } } };
 * const { faults } = await checkConformance(document, { node: 'twice', nodes: [double] });
 */
export async function checkConformance(
  document: WorldDocument,
  options: ConformanceOptions = {},
): Promise<ConformanceResult> {
  checkKeys(options, 'node box workers base nodes plugins readFile');
  const { box = DEFAULT_BOX, base, nodes, plugins, readFile, workers } = options;
  const { plan } = (await loadWorld(document, { base, nodes, plugins, readFile })).evaluation;
  const node = options.node ?? (plan.nodes.findLast(({ name }) => Object.hasOwn(document.nodes, name))?.name as string);
  const trial = new Trial(document, options, node, box);
  const results: Readings[] = [];
  await withPortableMaths(async () => {
    results.push(await trial.checkTiling(box));
    results.push(await trial.checkTiling([box[0] + FAR, box[1] - FAR, box[2] + FAR, box[3] - FAR]));
    await trial.checkInputs();
    await trial.checkEdits();
  }).catch((error: unknown) => trial.faults.push(messageOf(error)));
  if (workers && trial.faults.length === 0) await trial.checkWorkers(workers);
  return { faults: trial.faults, hash: contentHash(results.map(hashReadings)), readings: results[0]?.size ?? 0 };
}
