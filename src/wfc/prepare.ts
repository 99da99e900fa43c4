import type { Seed } from '../math/hash.js';
import { refuse } from '../mesh/check-options.js';
import { checkKeys } from '../values/check-keys.js';
import { checkLimit } from '../values/limits.js';
import { Board } from './board.js';
import { checkSize, volumeOf } from './cell-box.js';
import { applyConstraints } from './constraints/apply-constraints.js';
import type { Constraint, Watcher } from './constraints/constraint.js';
import { Count } from './constraints/count.js';
import { checkCounts } from './constraints/count-clash.js';
import { explainClash, impossible } from './explain.js';
import type { Rules } from './rules/rules.js';
import { SIDES } from './sides.js';

/** Options of `solveWfc`, `solveWfcSteps` and `diagnoseWfc`. */
export interface WfcOptions {
  /** Columns and rows, and in 3D, levels. */
  readonly size: readonly number[];
  /** The default is 0. */
  readonly seed?: Seed;
  /** Whether the grid wraps around, for each axis. `true` is columns and rows, but not levels. */
  readonly periodic?: boolean | readonly boolean[];
  readonly constraints?: readonly Constraint[];
  /** The steps that repairs may take, about one to each cell reopened. The default is 1,000,000 and 200 for each cell. */
  readonly budget?: number;
}

function readPeriodic({ periodic = false, size }: WfcOptions): boolean[] {
  if (typeof periodic === 'boolean') return [periodic, periodic, false];
  if (!Array.isArray(periodic) || periodic.length !== size.length || periodic.some((one) => typeof one !== 'boolean'))
    refuse('periodic', periodic, `true, false, or one of those for each of the ${size.length} axes`);
  return [periodic[0], periodic[1], periodic[2] ?? false];
}

/** Checks the options, and leaves each cell only what the rules and constraints allow before anything is chosen. */
export function prepare(rules: Rules, options: WfcOptions): { board: Board; watchers: Watcher[] } {
  if (!rules?.allowed) refuse('rules', rules, 'what socketRules, tileSetRules or another maker of rules returns');
  checkKeys(options, 'size seed periodic constraints budget');
  const size = checkSize('size', options.size);
  if (size[2] > 1 && rules.allowed.length < SIDES.length)
    refuse('size', options.size, 'only columns and rows, as these rules say nothing of up and down');
  const cells = volumeOf(size);
  checkLimit('wfcCells', cells, 'cells in this grid', 'Lower its size.');
  checkLimit(
    'wfcChoices',
    cells * rules.weights.length,
    'cells times patterns',
    'Lower the size, or use fewer tiles, or a lower n or symmetry.',
  );

  const board = new Board(rules, size, readPeriodic(options), options.size.length);
  const watchers = applyConstraints(board, options.constraints ?? []);
  const { wave } = board;
  for (let cell = 0; cell < wave.box.cells; cell++) wave.wake(cell);
  const clash = wave.spread();
  if (clash) throw impossible(explainClash(board, clash));
  for (const watcher of watchers)
    if (watcher.review(board.box.rims.keys()) === 'broken') throw impossible(watcher.explain());
  checkCounts(
    board,
    watchers.filter((watcher) => watcher instanceof Count),
  );
  return { board, watchers };
}
