// A part of the country on a lattice of capped size: heights, slopes, and how much room there is for a centre line.

import { clamp, hypot } from '../../math/scalar.js';
import { type Box, boxArea, padBox } from '../../values/box.js';
import type { Ground } from '../../values/land.js';
import { coveringLattice, type Lattice, type Positions, toPositions } from '../../values/samples.js';
import { CLIFF, type Country, type Rules } from './country.js';
import { distanceToSegment, type RoadLine, RoadLines } from './road-lines.js';
import { Walls } from './walls.js';

/** About the most samples of one survey. */
const MAX_SAMPLES = 70_000;
/** The most metres that a centre line keeps from a settlement, so that even a wide road can reach its entrances. */
const ENCLOSURE_BERTH = 6;

/** Metres by which each position lies inside the strip that a road must keep to; negative outside it. */
export type Corridor = (positions: Positions) => Float64Array;

/** A lattice of about this spacing, and its heights. It lies on the ground's own samples where those are as close. */
function sampleGround(ground: Ground, box: Box, spacing: number): [Lattice, Float64Array] {
  const { cellSize } = ground;
  if (Math.max(...cellSize) > spacing) {
    const lattice = coveringLattice(box, spacing);
    return [lattice, ground.probe(toPositions(lattice)).heights];
  }
  const [stepX, stepZ] = cellSize.map((cell) => cell * Math.round(spacing / cell));
  const lattice = coveringLattice(box, stepX, stepZ);
  return [lattice, ground.heights(lattice)];
}

/** Each value mixed with its four neighbours. A plane stays as it is. */
function blurred(values: Float64Array, columns: number): Float64Array {
  const mixed = values.slice();
  for (let row = columns; row + columns < values.length; row += columns) {
    for (let at = row + 1; at < row + columns - 1; at++) {
      mixed[at] = (values[at] + values[at - 1] + values[at + 1] + values[at - columns] + values[at + columns]) / 5;
    }
  }
  return mixed;
}

export class Survey {
  readonly columns: number;
  readonly rows: number;
  readonly stepX: number;
  readonly stepZ: number;
  /** Whether it is close enough to search on. A coarser one only guides. */
  readonly close: boolean;
  readonly positions: Positions;
  readonly roads: RoadLines;
  readonly walls: Walls;
  readonly height: Float64Array;
  /** The heights without the bumps and gullies that a road cuts through and fills. */
  readonly trend: Float64Array;
  /** Rise over run. */
  readonly slope: Float64Array;
  /** Metres to spare from water, from obstacles and bounds, from earlier roads, and from the corridor's sides. */
  readonly shore: Float64Array;
  readonly room: Float64Array;
  readonly verge: Float64Array;
  readonly fence: Float64Array;
  /** The least of those four. */
  readonly clear: Float64Array;
  /** Metres to spare from where a wall must be met squarely. */
  readonly toWall: Float64Array;
  /** Where `moveTo` last went: a cell's first sample, and the shares of the way across it. */
  cell = 0;
  private shareX = 0.5;
  private shareZ = 0.5;

  constructor(
    country: Country,
    readonly rules: Rules,
    readonly box: Box,
    corridor?: Corridor,
  ) {
    const needed = Math.sqrt(boxArea(box) / MAX_SAMPLES);
    const [lattice, height] = sampleGround(country.ground, box, Math.max(rules.sampling, needed));
    this.close = needed <= rules.sampling;
    this.columns = lattice.x.count;
    this.rows = lattice.z.count;
    this.stepX = lattice.x.step;
    this.stepZ = lattice.z.step;
    this.positions = toPositions(lattice);
    this.height = height;
    this.trend = this.close ? blurred(blurred(height, this.columns), this.columns) : height;
    this.slope = height.map((_, sample) => this.slopeAt(sample));
    // Distances are exact this far beyond their limits, which is enough to interpolate them.
    const spare = 2 * rules.sampling;
    this.roads = new RoadLines(country.roads(padBox(box, rules.gap + spare)));
    this.shore = this.measureShore(country, spare);
    this.room = this.measureRoom(country, spare);
    this.verge = this.measureLines(this.roads.lines, rules.gap - rules.width / 2, spare);
    this.walls = new Walls(country.walls(padBox(box, rules.berth + spare)), rules, box);
    this.toWall = this.measureLines(this.walls.lines, this.walls.margin, spare);
    this.fence = corridor?.(this.positions) ?? new Float64Array(height.length).fill(spare);
    this.clear = this.shore.map((shore, at) => Math.min(shore, this.room[at], this.verge[at], this.fence[at]));
  }

  /** Makes a position the one that `read` answers for. False if it lies off the lattice, whose edge is then read. */
  moveTo(x: number, z: number): boolean {
    const u = (x - this.positions.x[0]) / this.stepX;
    const v = (z - this.positions.z[0]) / this.stepZ;
    const column = clamp(Math.floor(u), 0, this.columns - 2) | 0;
    const row = clamp(Math.floor(v), 0, this.rows - 2) | 0;
    this.cell = row * this.columns + column;
    this.shareX = clamp(u - column, 0, 1);
    this.shareZ = clamp(v - row, 0, 1);
    return this.shareX === u - column && this.shareZ === v - row;
  }

  read(values: Float64Array): number {
    const { cell, columns, shareX } = this;
    const north = values[cell] + shareX * (values[cell + 1] - values[cell]);
    const south = values[cell + columns] + shareX * (values[cell + columns + 1] - values[cell + columns]);
    return north + this.shareZ * (south - north);
  }

  /** The samples around a position. */
  corners(x: number, z: number): number[] {
    this.moveTo(x, z);
    return [this.cell, this.cell + 1, this.cell + this.columns, this.cell + this.columns + 1];
  }

  /** Whether a road may lie on the ground at a sample, if only to cross an earlier one. */
  isFirm(sample: number): boolean {
    return this.shore[sample] >= 0 && this.room[sample] >= 0 && this.fence[sample] >= 0 && this.slope[sample] <= CLIFF;
  }

  private slopeAt(sample: number): number {
    const { columns, rows, height } = this;
    const column = sample % columns;
    const [west, east] = [Number(column > 0), Number(column < columns - 1)];
    const [north, south] = [Number(sample >= columns), Number(sample < (rows - 1) * columns)];
    const alongX = (height[sample + east] - height[sample - west]) / ((west + east) * this.stepX);
    return hypot(
      alongX,
      (height[sample + south * columns] - height[sample - north * columns]) / ((north + south) * this.stepZ),
    );
  }

  /** Lowers `values` to `measure` at the samples within `reach` of a position along both axes. */
  private stamp(
    values: Float64Array,
    x: number,
    z: number,
    reach: number,
    measure: (x: number, z: number) => number,
  ): void {
    const { positions, columns, stepX, stepZ } = this;
    const firstColumn = Math.max(Math.ceil((x - reach - positions.x[0]) / stepX), 0);
    const lastColumn = Math.min((x + reach - positions.x[0]) / stepX, columns - 1);
    const lastRow = Math.min((z + reach - positions.z[0]) / stepZ, this.rows - 1);
    for (let row = Math.max(Math.ceil((z - reach - positions.z[0]) / stepZ), 0); row <= lastRow; row++) {
      for (let sample = row * columns + firstColumn; sample <= row * columns + lastColumn; sample++) {
        values[sample] = Math.min(values[sample], measure(positions.x[sample], positions.z[sample]));
      }
    }
  }

  private measureShore(country: Country, spare: number): Float64Array {
    const { positions, height, columns } = this;
    const { berth, sampling } = this.rules;
    const shore = country.toWater(positions, berth + spare).map((distance) => distance - berth);
    const levels = country.waterLevels(positions);
    for (let sample = 0; sample < height.length; sample++) {
      if (height[sample] > levels[sample]) continue;
      shore[sample] = Math.min(shore[sample], -berth);
      const around = [sample - 1, sample + 1, sample - columns, sample + columns];
      if (!around.some((other) => height[other] > levels[other])) continue;
      // The water's edge lies somewhere between this sample and the next.
      const [x, z, edge] = [positions.x[sample], positions.z[sample], berth + sampling / 2];
      this.stamp(shore, x, z, edge + spare, (atX, atZ) => hypot(atX - x, atZ - z) - edge);
    }
    return shore;
  }

  private measureRoom(country: Country, spare: number): Float64Array {
    const { positions, rules } = this;
    const [minX, minZ, maxX, maxZ] = country.bounds ?? [-Infinity, -Infinity, Infinity, Infinity];
    const room = country.toClaims(positions, rules.berth + spare).map((distance, at) => {
      const [x, z] = [positions.x[at], positions.z[at]];
      return Math.min(distance - rules.berth, Math.min(x - minX, z - minZ, maxX - x, maxZ - z) - rules.width / 2 - 1.5);
    });
    const berth = Math.min(rules.berth, ENCLOSURE_BERTH);
    country.toEnclosures(positions, berth + spare).forEach((distance, at) => {
      if (distance < berth + spare) room[at] = Math.min(room[at], distance - berth);
    });
    for (const { count, x, z, attributes } of country.obstacles(padBox(this.box, rules.berth + spare))) {
      for (let row = 0; row < count; row++) {
        const edge = attributes.radius[row] + rules.berth;
        this.stamp(room, x[row], z[row], edge + spare, (atX, atZ) => hypot(atX - x[row], atZ - z[row]) - edge);
      }
    }
    return room;
  }

  /** Metres to spare beyond a margin from the lines' edges. */
  private measureLines(lines: readonly Omit<RoadLine, 'y'>[], margin: number, spare: number): Float64Array {
    const verge = new Float64Array(this.height.length).fill(spare);
    for (const line of lines) {
      for (let segment = 0; segment + 1 < line.x.length; segment++) {
        const edge = margin + line.widths[segment] / 2;
        const measure = (x: number, z: number): number => distanceToSegment(line, segment, x, z) - edge;
        this.stamp(verge, line.x[segment], line.z[segment], edge + spare, measure);
      }
    }
    return verge;
  }
}
