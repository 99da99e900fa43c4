import { baseOf } from '../terrain/scene-tiles.js';
import { type Box, boxOwns, nearestWithin, padBox } from '../values/box.js';
import { checkKeys } from '../values/check-keys.js';
import { formatId } from '../values/ids.js';
import type { Land, Scene } from '../values/land.js';
import type { Problem } from '../values/problem.js';
import { checkOption } from '../world/check-options.js';
import { GENERATE_OPTIONS, type GenerateOptions, Generation } from '../world/generation.js';
import { VolumePass } from '../world/volume-pass.js';
import type { World } from '../world/world.js';
import { checkVolume } from './check-volume.js';
import { type Fault, type FaultCode, FaultList } from './faults.js';
import { Inspection, LOOK_AROUND } from './inspection.js';
import { checkRequirements, type Unmet } from './require/judge.js';
import { Surroundings } from './surroundings.js';

/** Options of `checkWorld`. */
export interface CheckOptions extends GenerateOptions {
  /** The most faults of each code to list; all are counted. Default 100. */
  maxFaults?: number;
}

/** What `checkWorld` found. */
export interface CheckResult {
  /** By code, and the worst first. The world fits if there are none. */
  faults: Fault[];
  /** How many there are of each code, listed or not. */
  faultCounts: Partial<Record<FaultCode, number>>;
  /** What its document requires and it does not meet. */
  unmet: Unmet[];
  /** The part of the world that was checked. */
  bounds: Box;
  /** What was read, by role. It includes a margin around a window. */
  counts: Record<string, number>;
  warnings: Problem[];
  /** How many threads generated it. */
  workers: number;
}

const MOST_LISTED = 1_000_000;
/** The most that a piece of road or a stretch of wall reaches past its tile, in metres; and a piece of water, in cells. */
const PIECE_METRES = 128;
const PIECE_CELLS = 33;

export function checkMaxFaults(maxFaults: number): void {
  const allowed = 'a whole number from 1 to 1,000,000';
  checkOption(
    'The most faults to list',
    maxFaults,
    Number.isInteger(maxFaults) && maxFaults >= 1 && maxFaults <= MOST_LISTED,
    allowed,
  );
}

function reachOf(stage: Land | Scene, cell: number): number {
  return Math.max(PIECE_METRES, PIECE_CELLS * cell, ...stage.layers.map((layer) => 2 * layer.claimReach()));
}

async function checkStage(generation: Generation, stage: Land | Scene, faults: FaultList): Promise<void> {
  generation.checkSamples();
  const tiles = generation.tiles();
  const cell = stage.kind === 'land' ? Math.max(...stage.surface.cellSize) : 0;

  await generation.perform(async () => {
    await generation.checkThings();
    const [model] = stage.kind === 'scene' ? baseOf(stage) : [];
    const inspection = new Inspection(new Surroundings(generation.box, cell), faults, {
      reach: reachOf(stage, cell),
      hasGrid: stage.layers.some(({ mixed }) => mixed),
      model: model && formatId(model.ids, 0),
    });
    if (stage.kind === 'land') await generation.each('plan', [generation.box], (plan) => inspection.addPlan(plan));
    let next = 0;
    await generation.content(tiles, { lod: 1 }, (content) => {
      const tile = tiles[next++];
      inspection.addTile(tile, content);
      if (next < tiles.length && tiles[next].z !== tile.z) inspection.advance(tile.bounds[3]);
    });
    inspection.finish();
  });
}

/**
 * Finds what does not fit in a world, by measuring the triangles and things that a build would write. The faults are the
 * same on any number of workers and at any tile size.
 *
 * @example
 * const { faults } = await checkWorld(await loadWorld('village.yaml'));
 * for (const { code, message, at } of faults) console.log(code, message, at);
 */
export async function checkWorld(world: World, options: CheckOptions = {}): Promise<CheckResult> {
  checkKeys(options, `maxFaults ${GENERATE_OPTIONS}`);
  const { maxFaults = 100, ...generating } = options;
  checkMaxFaults(maxFaults);
  const asked = new Generation(world, options);
  const bounds = asked.box;
  // What stands at the edge of a window may rest on, or run into, what lies just outside it.
  const isWhole = !options.window && world.bounds !== undefined;
  const generation = isWhole ? asked : new Generation(world, { ...options, window: padBox(bounds, LOOK_AROUND) });
  const faults = new FaultList(maxFaults, ([x, , z]) => boxOwns(bounds, ...nearestWithin(world.bounds, [x, z])));
  const { output } = world;
  await (output.kind === 'volume'
    ? checkVolume(new VolumePass(generation, output), faults)
    : checkStage(generation, output, faults));
  const { unmet, warnings: skipped } = await checkRequirements(world, generating);
  const warnings = [...new Set([...asked.warnings, ...generation.warnings, ...skipped])];
  const { counts, workers } = generation;
  return { ...faults.finish(), unmet, bounds, counts: Object.fromEntries(counts), warnings, workers };
}
