import { clamp } from '../../math/scalar.js';
import type { Box, Vec2 } from '../../values/box.js';
import { areaOf, boxAround, cornersOf, type Line, runsOf, toWorld } from '../../values/flat.js';
import type { Draft } from '../draft.js';
import { clipOutline, toLocal } from '../plot/plot.js';
import { type Field, HEADLAND } from './fields.js';

const GAPS = {
  lane: 0.6 * HEADLAND,
  path: 0.6,
  edge: 0.6 * HEADLAND,
  building: 2,
  prop: 0.6,
  plant: 1,
  bridge: 0.3,
  steps: 0,
};
/** Metres from water and walls. */
const MARGIN = 1.5;
/** A patch under this share of its field is not worth ploughing, within these bounds in square metres. */
const SCRAP = 0.3;
const LEAST_PATCH: Vec2 = [10, 70];

/** Beds side by side in one row, from `first` up to but not including `end`. */
interface Run {
  readonly row: number;
  readonly first: number;
  readonly end: number;
}

/** A field as a grid of equal rectangles, of which those that lie wholly on good ground are tilled. */
export class Beds {
  readonly columns: number;
  readonly rows: number;
  /** Stacks of runs, each run touching the next. */
  readonly patches: Run[][] = [];
  private readonly corner: Vec2;
  private readonly tilled: Uint8Array;

  constructor(
    draft: Draft,
    readonly field: Field,
    /** Along the rows, and across them. */
    readonly size: Vec2,
  ) {
    const local = toLocal(field.outline, { at: field.outline[0], yaw: field.yaw });
    const box = boxAround(local);
    [this.columns, this.rows] = [0, 1].map((axis) => Math.floor((box[axis + 2] - box[axis]) / size[axis]));
    const start = (axis: number, count: number): number => (box[axis] + box[axis + 2] - count * size[axis]) / 2;
    [this.corner] = toWorld([[start(0, this.columns), start(1, this.rows)]], field.outline[0], field.yaw);
    this.tilled = new Uint8Array(this.columns * this.rows);

    const own = toLocal(field.outline, { at: this.corner, yaw: field.yaw });
    const stacks: Run[][] = [];
    for (let row = 0; row < this.rows; row++) {
      const [low, high] = spanOf(own, row * size[1], (row + 1) * size[1]);
      const isGood = (column: number): boolean =>
        column * size[0] >= low &&
        (column + 1) * size[0] <= high &&
        draft.fits(this.outlineOf({ row, first: column, end: column + 1 }), GAPS, { margin: MARGIN });
      for (const columns of runsOf([...Array(this.columns).keys()], isGood)) {
        const run = { row, first: columns[0], end: columns[0] + columns.length };
        const touches = (last: Run): boolean => last.row === row - 1 && last.first < run.end && run.first < last.end;
        const stack = stacks.find((runs) => touches(runs[runs.length - 1]));
        if (!stack?.push(run)) stacks.push([run]);
      }
    }
    const least = clamp(SCRAP * areaOf(field.outline), ...LEAST_PATCH);
    for (const runs of stacks.map(withoutSpurs)) {
      if (runs.reduce((sum, { first, end }) => sum + end - first, 0) * size[0] * size[1] < least) continue;
      this.patches.push(runs);
      for (const { row, first, end } of runs) this.tilled.fill(1, row * this.columns + first, row * this.columns + end);
    }
  }

  /** From metres along and across the rows. */
  toWorld(points: Line): Vec2[] {
    return toWorld(points, this.corner, this.field.yaw);
  }

  outlineOf({ row, first, end }: Run): Vec2[] {
    const [along, across] = this.size;
    return this.toWorld(cornersOf([first * along, row * across, end * along, (row + 1) * across]));
  }

  /** Up one end of its rows and down the other. */
  patchOutline(runs: readonly Run[]): Vec2[] {
    const [along, across] = this.size;
    const edge = (key: 'first' | 'end'): Vec2[] =>
      runs.flatMap((run, at) => [
        ...(runs[at - 1]?.[key] === run[key] ? [] : [[run[key] * along, run.row * across] as const]),
        ...(runs[at + 1]?.[key] === run[key] ? [] : [[run[key] * along, (run.row + 1) * across] as const]),
      ]);
    return this.toWorld([...edge('end'), ...edge('first').reverse()]);
  }

  /** Whether a box, in metres along and across the rows, is tilled all over. */
  holds(box: Box): boolean {
    const [first, top] = [0, 1].map((axis) => Math.floor(box[axis] / this.size[axis] + 1e-6));
    const [end, bottom] = [0, 1].map((axis) => Math.ceil(box[axis + 2] / this.size[axis] - 1e-6));
    if (first < 0 || top < 0 || end > this.columns || bottom > this.rows) return false;
    for (let row = top; row < bottom; row++)
      if (this.tilled.subarray(row * this.columns + first, row * this.columns + end).includes(0)) return false;
    return true;
  }
}

/** No run reaches past both of its neighbours, which would leave a tooth on the field's edge. */
function withoutSpurs(runs: readonly Run[]): Run[] {
  return runs.map((run, at) => {
    const beside = [runs[at - 1], runs[at + 1]].filter(Boolean);
    if (beside.length === 0) return run;
    const first = Math.max(run.first, Math.min(...beside.map((other) => other.first)));
    return { ...run, first, end: Math.min(run.end, Math.max(...beside.map((other) => other.end))) };
  });
}

/** The stretch of X over which a convex outline holds all from one Z to another. */
function spanOf(outline: Line, near: number, far: number): Vec2 {
  const [first, second] = [near + 1e-6, far - 1e-6].map((z) =>
    boxAround(clipOutline(clipOutline(outline, [0, 1], z + 1e-7), [0, -1], 1e-7 - z)),
  );
  return [Math.max(first[0], second[0]) - 1e-6, Math.min(first[2], second[2]) + 1e-6];
}
