import type { Changes } from '../../erosion/relief.js';
import type { Stage } from '../../erosion/schedule.js';
import { checkHeights } from '../../erosion/whole.js';
import {
  blendWindows,
  erodeWindow,
  reachOfSample,
  reachOfWindow,
  type Window,
  windowsBefore,
  windowsOf,
} from '../../erosion/windows.js';
import type { NodeContext } from '../../graph/define-node.js';
import type { Vec2 } from '../../values/box.js';
import type { Field } from '../../values/field.js';
import {
  type Axis,
  boxOfSamples,
  countSamples,
  coveringLattice,
  isLattice,
  type Lattice,
  type Samples,
  toPositions,
} from '../../values/samples.js';
import { type Channel, type Eroded, type Result, resultOf, sampleResult } from './eroded.js';

/** Cells along the side of a block of blended windows. */
const BLOCK = 40;
/** Ground samples that take as long as one eroded sample. */
const COST = 30;

function blockOf(position: number, step: number): number {
  return Math.floor(position / (BLOCK * step) + 0.5);
}

/** The samples of a run of blocks, and two more at each end for the interpolation. */
function blockAxis(first: number, last: number, step: number): Axis {
  return { start: (first - 0.5) * BLOCK - 2, count: (last - first + 1) * BLOCK + 5, step };
}

/** The rows of the samples by the block that they lie in. */
function groupByBlock(x: Float64Array, z: Float64Array, [stepX, stepZ]: Vec2): Map<string, number[]> {
  const groups = new Map<string, number[]>();
  let [lastColumn, lastRow, rows] = [Number.NaN, Number.NaN, [] as number[]];
  for (let index = 0; index < x.length; index++) {
    const column = blockOf(x[index], stepX);
    const row = blockOf(z[index], stepZ);
    if (column !== lastColumn || row !== lastRow) {
      const name = `${column} ${row}`;
      [lastColumn, lastRow, rows] = [column, row, groups.get(name) ?? []];
      groups.set(name, rows);
    }
    rows.push(index);
  }
  return groups;
}

/** An axis cut where it passes from one block to the next. */
function runsOf({ start, count, step }: Axis, cell: number): { block: number; axis: Axis }[] {
  const runs: { block: number; axis: Axis }[] = [];
  for (let first = 0, next = 1; first < count; next++) {
    const block = blockOf((start + first) * step, cell);
    if (next < count && blockOf((start + next) * step, cell) === block) continue;
    runs.push({ block, axis: { start: start + first, count: next - first, step } });
    first = next;
  }
  return runs;
}

/** Erosion in windows, each computed when a sample first needs it. */
export function erodeEndless(height: Field, stages: readonly Stage[], context: NodeContext): Eroded {
  const last = stages.length - 1;
  const { cellSize, baseLevel } = stages[last];
  const reach = reachOfSample(stages) + 2 * Math.max(...cellSize);
  const blockKey = context.keyFor({ reach });
  const windowKeys = stages.map((_, stage) => context.keyFor({ reach: reachOfWindow(stages, stage) }));
  const source = (lattice: Lattice): Float64Array => checkHeights(height.sample(lattice), lattice);
  const erode: (window: Window) => Changes = context.regions<Window, Changes>({
    within(box) {
      const [x, z] = cellSize.map((step, axis) =>
        blockAxis(blockOf(box[axis], step), blockOf(box[axis + 2], step), step),
      );
      return windowsOf(last, { x, z });
    },
    needs: windowsBefore,
    key({ stage, lattice }) {
      const box = boxOfSamples(lattice);
      return `${box} ${windowKeys[stage](box)}`;
    },
    compute: (window) => erodeWindow(window, stages, source, erode),
    samples: (box) => countSamples(coveringLattice(box, ...cellSize)),
    cost: COST,
  });
  const block = (name: string): Result => {
    const [x, z] = name.split(' ').map((index, axis) => blockAxis(Number(index), Number(index), cellSize[axis]));
    return context.cached(`block ${name} ${blockKey(boxOfSamples({ x, z }))}`, () =>
      resultOf(source({ x, z }), blendWindows(last, { x, z }, erode)),
    );
  };
  // Rows of a lattice share their interpolation, which is several times faster than a sample at a time.
  const sampleLattice = (channels: readonly Channel[], { x, z }: Lattice): Float64Array[] => {
    const values = channels.map(() => new Float64Array(x.count * z.count));
    const columns = runsOf(x, cellSize[0]);
    for (const row of runsOf(z, cellSize[1])) {
      for (const column of columns) {
        const result = block(`${column.block} ${row.block}`);
        const corner = (row.axis.start - z.start) * x.count + (column.axis.start - x.start);
        const width = column.axis.count;
        for (const [index, channel] of channels.entries()) {
          const own = sampleResult(result, channel, { x: column.axis, z: row.axis });
          for (let line = 0; line < row.axis.count; line++)
            values[index].set(own.subarray(line * width, (line + 1) * width), corner + line * x.count);
        }
      }
    }
    return values;
  };
  const sample = (channels: readonly Channel[], samples: Samples): Float64Array[] => {
    if (isLattice(samples) && !samples.y) return sampleLattice(channels, samples);
    const { x, z } = toPositions(samples);
    const values = channels.map(() => new Float64Array(x.length));
    for (const [name, rows] of groupByBlock(x, z, cellSize)) {
      const part = { x: new Float64Array(rows.length), z: new Float64Array(rows.length) };
      for (let k = 0; k < rows.length; k++) {
        part.x[k] = x[rows[k]];
        part.z[k] = z[rows[k]];
      }
      const result = block(name);
      for (const [index, channel] of channels.entries()) {
        const own = sampleResult(result, channel, part);
        for (let k = 0; k < rows.length; k++) values[index][rows[k]] = own[k];
      }
    }
    return values;
  };
  return { sample, baseLevel: () => baseLevel, dependence: { reach } };
}
