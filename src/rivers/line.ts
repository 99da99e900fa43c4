// Lines as columns of numbers: one value per station under each name.

import { hypot, lerp } from '../math/scalar.js';
import { distancesAlong } from '../path/distances.js';

export type Columns<Name extends string = never> = Record<Name | 'x' | 'z', Float64Array>;

export function mapColumns<Table extends Columns>(
  line: Table,
  map: (column: Float64Array, name: string) => Float64Array,
): Table {
  return Object.fromEntries(Object.entries(line).map(([name, column]) => [name, map(column, name)])) as Table;
}

/** The line with evenly spaced stations, at most `spacing` apart. Its ends stay exactly as they are. */
export function resample<Table extends Columns>(line: Table, spacing: number): Table {
  const along = distancesAlong(line);
  const last = along.length - 1;
  const spans = Math.max(Math.ceil(along[last] / spacing), 1);
  return mapColumns(line, (column) => {
    const even = new Float64Array(spans + 1).fill(column[last]);
    for (let station = 0, from = 0; station < spans; station++) {
      const distance = (along[last] * station) / spans;
      while (from < last - 1 && along[from + 1] <= distance) from++;
      const length = along[from + 1] - along[from];
      even[station] = lerp(column[from], column[from + 1], length > 0 ? (distance - along[from]) / length : 0);
    }
    return even;
  });
}

/** Smooths in place, over about sqrt(passes / 2) stations either way. The ends stay, and what never rose never does. */
export function smooth(values: Float64Array, passes: number): void {
  for (let pass = 0; pass < passes; pass++) {
    let before = values[0];
    for (let at = 1; at < values.length - 1; at++) {
      const own = values[at];
      values[at] = own + (before - own + (values[at + 1] - own)) / 4;
      before = own;
    }
  }
}

/** As `smooth`, for a loop whose last value repeats its first. */
export function smoothLoop(values: Float64Array, passes: number): void {
  const last = values.length - 1;
  for (let pass = 0; pass < passes; pass++) {
    const joint = (values[last - 1] + 2 * values[0] + values[1]) / 4;
    smooth(values, 1);
    values[0] = joint;
    values[last] = joint;
  }
}

/** The unit vector to the right of the line at a station, as seen from above. */
export function rightOf({ x, z }: Columns, station: number): [x: number, z: number] {
  const [from, to] = [Math.max(station - 1, 0), Math.min(station + 1, x.length - 1)];
  const length = hypot(x[to] - x[from], z[to] - z[from]) || 1;
  return [(z[from] - z[to]) / length, (x[to] - x[from]) / length];
}

/** The area within a loop: positive if that lies to its right. */
export function areaWithin({ x, z }: Columns): number {
  let twice = 0;
  for (let at = 2; at < x.length; at++)
    twice += (x[at - 1] - x[0]) * (z[at] - z[0]) - (x[at] - x[0]) * (z[at - 1] - z[0]);
  return twice / 2;
}
