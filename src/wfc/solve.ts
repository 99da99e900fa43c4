import { Random } from '../math/random.js';
import { checkSeed, checkWhole } from '../mesh/check-options.js';
import type { Vec2, Vec3 } from '../values/box.js';
import { WorldloomError } from '../values/problem.js';
import { finish } from '../values/steps.js';
import { fill } from './attempts.js';
import { prepare, type WfcOptions } from './prepare.js';
import type { Rules } from './rules/rules.js';
import { asWish, capOnRunaways } from './runaway.js';
import { Search } from './search.js';

/** A solved grid. */
export interface WfcResult {
  readonly size: Vec2 | Vec3;
  readonly legend: readonly string[];
  /** Indices into the legend: from the west, row by row from the north, level by level from the bottom. */
  readonly cells: Uint16Array;
  /** How many times a block of cells was reopened. */
  readonly repairs: number;
}

/** A second solve is only for a better grid, so its repairs may cost this many times the first's, and this much more. */
const SECOND_COST = 4;
const SECOND_ALLOWANCE = 200_000;

function resultOf({ board, repairs }: Search): WfcResult {
  const { size } = board.box;
  return {
    size: board.axes === 2 ? [size[0], size[1]] : size,
    legend: board.rules.legend,
    cells: board.read(),
    repairs,
  };
}

/** Solves again if some tiles have run away with the grid, unless a constraint may have asked for that. */
function* solveFairly(rules: Rules, options: WfcOptions): Generator<number, WfcResult, void> {
  const { board, watchers } = prepare(rules, options);
  const { seed = 0, budget = 1_000_000 + 200 * board.box.cells } = options;
  checkSeed(seed);
  checkWhole('budget', budget, 0);
  const search = new Search(board, watchers, new Random(seed, 'wfc'));
  yield* fill(search, budget);
  const first = resultOf(search);
  const cap = options.constraints?.length ? undefined : capOnRunaways(rules, first.cells);
  if (!cap) return first;
  try {
    const capped = prepare(rules, { ...options, constraints: [cap] });
    const second = new Search(capped.board, capped.watchers.map(asWish), search.random);
    yield* fill(second, Math.min(budget - search.spent, SECOND_ALLOWANCE + SECOND_COST * search.spent));
    return resultOf(second);
  } catch (thrown) {
    if (thrown instanceof WorldloomError && thrown.code === 'GENERATION_FAILED') return first;
    throw thrown;
  }
}

/** `solveWfc` in steps, each of which yields the share that is done. Stop calling it to cancel. */
export function* solveWfcSteps(rules: Rules, options: WfcOptions): Generator<number, WfcResult, void> {
  const steps = solveFairly(rules, options);
  // An attempt that starts again covers what is left of the way, so progress never goes back.
  let [from, done, last] = [0, 0, 0];
  for (let step = steps.next(); ; step = steps.next()) {
    if (step.done) return step.value;
    if (step.value < last) from = done;
    last = step.value;
    done = from + (1 - from) * last;
    yield done;
  }
}

/**
 * Fills a grid so that every pair of neighbours, or every window, is one that the rules allow, and every constraint
 * holds. It never returns any other grid: if there is none, or none is found within the budget, it throws
 * `GENERATION_FAILED`, with the `cell`, `tile` and `side` at fault.
 *
 * @example
 * const { cells, legend } = solveWfc(rules, {
 *   size: [64, 64],
 *   seed: 7,
 *   constraints: [{ type: 'border', tiles: 'grass' }, { type: 'path', sockets: 'road' }],
 * });
 */
export function solveWfc(rules: Rules, options: WfcOptions): WfcResult {
  return finish(solveWfcSteps(rules, options));
}
