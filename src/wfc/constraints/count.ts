import { exp, log } from '../../math/exponential.js';
import type { Random } from '../../math/random.js';
import { clamp } from '../../math/scalar.js';
import { checkWhole, refuse } from '../../mesh/check-options.js';
import { formatCount } from '../../values/limits.js';
import { type Board, SURE } from '../board.js';
import { nameTiles, type Obstacle } from '../explain.js';
import type { CountConstraint, Verdict, Watcher } from './constraint.js';
import { type Pulls, pullsOf } from './pulls.js';

/** Far enough from 0 and 1 that odds stay finite. */
const LEAST_SHARE = 1e-14;
const MOST_CORRECTION = 30;

function oddsOf(share: number): number {
  const held = clamp(share, LEAST_SHARE, 1 - LEAST_SHARE);
  return held / (1 - held);
}

function readRange(constraint: CountConstraint, path: string): [min: number, max: number] {
  const given = (['min', 'max', 'exactly'] as const).filter((key) => constraint[key] !== undefined);
  for (const key of given) checkWhole(`${path}.${key}`, constraint[key] as number, 0);
  if (given.length === 0 || (given.length > 1 && given.includes('exactly')))
    refuse(path, `a count with ${given.join(' and ') || 'no number'}`, 'min, max or both, or else exactly');
  const { exactly, min = exactly ?? 0, max = exactly ?? Number.POSITIVE_INFINITY } = constraint;
  if (max < min) refuse(`${path}.max`, max, `no less than min, ${min}`);
  return [min, max];
}

/**
 * Keeps the count of some tiles in a range. Refusing them only once the most is reached would crowd them into the part
 * that is solved first, so their weight is steered all along to the pace that ends in the range.
 */
export class Count implements Watcher {
  readonly path: string;
  readonly tiles: readonly number[];
  readonly min: number;
  readonly max: number;
  private readonly board: Board;
  private readonly counted: Uint8Array;
  private readonly pulls: Pulls;
  private readonly summarize: (cell: number) => number;
  private readonly states: Int32Array;
  /** Whether each cell could hold one of the tiles, and could hold another, before anything was chosen. */
  private readonly free: Uint8Array;
  /** Cells that may hold one of the tiles, and those of them that must. */
  private may = 0;
  private sure = 0;
  private tooMany = false;
  /** The odds of the tiles by their weights alone, and the logarithm of how far the rules are seen to shift them. */
  private readonly odds: number;
  private correction = 0;
  /** At the last draw. */
  private last = { open: 0, sure: 0, expected: 0 };

  constructor(board: Board, constraint: CountConstraint, tiles: readonly number[], path: string) {
    [this.min, this.max] = readRange(constraint, path);
    this.board = board;
    this.path = path;
    this.tiles = tiles;
    this.counted = new Uint8Array(board.rules.legend.length);
    for (const tile of tiles) this.counted[tile] = 1;
    this.summarize = board.summarizer(this.counted);
    this.states = new Int32Array(board.box.cells);
    this.free = new Uint8Array(board.box.cells);
    const sums = [0, 0];
    for (const [pattern, weight] of board.weights.entries()) sums[this.counted[board.tileOf(pattern, 0)]] += weight;
    this.odds = oddsOf(sums[1] / (sums[0] + sums[1]));
    const { cells } = board.box;
    const expected = clamp((cells * sums[1]) / (sums[0] + sums[1]), this.min, this.max);
    this.pulls = pullsOf(board, this.counted, expected > cells / 2);
  }

  review(cells: Iterable<number>): Verdict {
    for (const cell of cells) {
      const had = this.states[cell];
      const state = this.summarize(cell);
      this.states[cell] = state;
      if (state === 1) this.free[cell] = 1;
      this.may += (state & 1) - (had & 1);
      this.sure += (state >> SURE) - (had >> SURE);
    }
    if (this.sure <= this.max && this.may >= this.min) return 'sound';
    this.tooMany = this.sure > this.max;
    return 'broken';
  }

  explain(): Obstacle {
    const names = nameTiles(this.board, this.tiles);
    const text = this.tooMany
      ? `too many cells must hold ${names}, as ${this.path} allows at most ${formatCount(this.max)}`
      : `too few cells can hold ${names}, as ${this.path} asks for at least ${formatCount(this.min)}`;
    return { text, details: { path: this.path, tile: this.board.rules.legend[this.tiles[0]] } };
  }

  /** The surplus or the room may be anywhere, so any cell that could be otherwise will do. */
  remedy(random: Random): { cell: number; patterns: number[] } {
    const { states, free, board, tooMany } = this;
    const mends = (cell: number): boolean => free[cell] === 1 && (tooMany ? states[cell] > 1 : states[cell] === 0);
    let cell = random.integer(0, states.length - 1);
    for (let left = states.length; left > 0 && !mends(cell); left--) cell = (cell + 1) % states.length;
    return { cell, patterns: board.patternsWhere(board.offsetOf(cell), (tile) => !this.counted[tile] === tooMany) };
  }

  steer(patterns: Int32Array, chances: Float64Array, count: number, inBlock: boolean): void {
    const { sure, last } = this;
    const all = this.states.length;
    const open = this.may - sure;
    if (open === 0) return;
    if (open < last.open) {
      // Learns fast from the first few of the rarer kind, and then steadily, so that their density does not swing.
      const surprise = sure - last.sure - last.expected * (last.open - open);
      const step = clamp(surprise * Math.max(0.01, 1 / Math.sqrt(2 + Math.min(sure, all - this.may))), -1, 1);
      this.correction = clamp(this.correction + step, -MOST_CORRECTION, MOST_CORRECTION);
    }
    const unsteered = this.odds * exp(this.correction);
    // A block takes only its own share of the slack, or the first blocks would take it all.
    const fair = inBlock ? clamp(unsteered, oddsOf(this.min / all), oddsOf(this.max / all)) : unsteered;
    const odds = clamp(fair, oddsOf((this.min - sure) / open), oddsOf((this.max - sure) / open));
    this.last = { open, sure, expected: odds / (1 + odds) };
    if (odds === unsteered) return;
    const push = log(odds / unsteered);
    const pulls = push < 0 ? this.pulls.fewer : this.pulls.more;
    // Measured from the favourite, so that many constraints together overflow nothing.
    let most = Number.NEGATIVE_INFINITY;
    for (let at = 0; at < count; at++) most = Math.max(most, push * pulls[patterns[at]]);
    for (let at = 0; at < count; at++) chances[at] *= exp(push * pulls[patterns[at]] - most);
  }
}
