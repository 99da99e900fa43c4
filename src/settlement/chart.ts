import { clamp } from '../math/scalar.js';
import type { Box, Vec2 } from '../values/box.js';
import type { Line } from '../values/flat.js';

/** The distance in a chart that has nothing to measure to. */
const FAR = 1e6;

/** Numbers on a lattice, read anywhere by interpolation. Beyond its box it repeats its rim. */
export class Chart {
  readonly columns: number;
  readonly rows: number;
  readonly values: Float64Array;
  private readonly west: number;
  private readonly north: number;

  constructor(
    readonly box: Box,
    readonly cell: number,
  ) {
    [this.west, this.north] = box;
    this.columns = Math.ceil((box[2] - box[0]) / cell) + 1;
    this.rows = Math.ceil((box[3] - box[1]) / cell) + 1;
    this.values = new Float64Array(this.columns * this.rows);
  }

  /** Another on the same lattice. */
  map(valueAt: (index: number) => number): Chart {
    const chart = new Chart(this.box, this.cell);
    for (let index = 0; index < chart.values.length; index++) chart.values[index] = valueAt(index);
    return chart;
  }

  placeOf(index: number): Vec2 {
    const row = Math.floor(index / this.columns);
    return [this.west + (index - row * this.columns) * this.cell, this.north + row * this.cell];
  }

  at(place: Vec2): number {
    const { columns, values } = this;
    const u = clamp((place[0] - this.west) / this.cell, 0, columns - 1.000001);
    const v = clamp((place[1] - this.north) / this.cell, 0, this.rows - 1.000001);
    const column = Math.floor(u);
    const row = Math.floor(v);
    const at = row * columns + column;
    const near = values[at] + (values[at + 1] - values[at]) * (u - column);
    const far = values[at + columns] + (values[at + columns + 1] - values[at + columns]) * (u - column);
    return near + (far - near) * (v - row);
  }

  /** The rise per metre along x and z, measured `reach` metres to each side. */
  gradient([x, z]: Vec2, reach: number): Vec2 {
    return [
      (this.at([x + reach, z]) - this.at([x - reach, z])) / (2 * reach),
      (this.at([x, z + reach]) - this.at([x, z - reach])) / (2 * reach),
    ];
  }

  /** Metres to the nearest chosen sample, up to 8% too many, by two chamfer sweeps. */
  distancesTo(chosen: (index: number) => boolean): Chart {
    const { columns, rows, cell } = this;
    const chart = this.map((index) => (chosen(index) ? 0 : FAR));
    const { values } = chart;
    if (!values.includes(0)) return chart;
    for (const way of [1, -1]) {
      for (let row = 0; row < rows; row++) {
        for (let column = 0; column < columns; column++) {
          const at = way > 0 ? row * columns + column : values.length - 1 - row * columns - column;
          const behind = at - way * columns;
          let least = values[at];
          if (column > 0) least = Math.min(least, values[at - way] + cell);
          if (row > 0) least = Math.min(least, values[behind] + cell);
          if (row > 0 && column > 0) least = Math.min(least, values[behind - way] + cell * Math.SQRT2);
          if (row > 0 && column < columns - 1) least = Math.min(least, values[behind + way] + cell * Math.SQRT2);
          values[at] = least;
        }
      }
    }
    return chart;
  }

  /** Metres from each sample in a ring to the nearest one outside it. */
  depthsWithin(ring: Line): Chart {
    const { columns, rows, cell, box } = this;
    const inside = new Uint8Array(this.values.length);
    for (let row = 0; row < rows; row++) {
      const z = box[1] + row * cell;
      const cuts: number[] = [];
      for (let at = 0; at < ring.length; at++) {
        const a = ring[at];
        const b = ring[(at + 1) % ring.length];
        if (a[1] > z === b[1] > z) continue;
        const x = a[0] + ((b[0] - a[0]) * (z - a[1])) / (b[1] - a[1]);
        cuts.push(row * columns + clamp(Math.ceil((x - box[0]) / cell), 0, columns));
      }
      cuts.sort((a, b) => a - b);
      for (let at = 0; at < cuts.length; at += 2) inside.fill(1, cuts[at], cuts[at + 1]);
    }
    return this.distancesTo((index) => inside[index] === 0);
  }
}
