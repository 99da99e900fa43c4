// Cut and fill: a level bed under each deck, and shoulders that ease from it into the ground that was there.

import { hypot, lerp } from '../../math/scalar.js';
import type { Vec2 } from '../../values/box.js';
import type { Ground } from '../../values/land.js';
import { boxOfSamples, type Lattice, type Positions } from '../../values/samples.js';
import { claimDistances } from './claims.js';
import type { Decks } from './junctions.js';
import { type Segment, type Stretch, stretchesNear } from './segment.js';
import { splat } from './splat.js';

/** Metres by which a deck lies above its bed. */
export const LIFT = 0.04;
/** The metres over which a shoulder bends from level to its slope. */
const TOE = 1.2;
/** Metres that a cutting leaves a bank above its water. */
export const FREEBOARD = 0.15;
/** Rise over run of fill from the edge of what a river claims, where a bed leaves it no more room. */
const STEEPEST_BANK = 20;
/** By how much a bank is steeper than its hillside, and the metres to each side over which that is measured. */
const OUTRUN = 0.4;
const HILL_REACH = 3;

/** What earthworks need to know of a land. */
export interface Site {
  readonly cellSize: Vec2;
  /** Rise over run of cuttings and embankments, where the shoulder has room for it. */
  readonly slope: number;
  /** The most metres that a shoulder reaches beyond the bed. */
  readonly shoulder: number;
  /** Rise over run of the hillside at a place, for a bank that must be steeper than that to meet it soon. */
  hillside?(x: number, z: number): number;
  /** The height of water at each position, or -Infinity. */
  waterLevels(positions: Positions): Float64Array;
  /** Metres to ground that other works than roads claim, and at most `maxDistance`. */
  clearances(positions: Positions, maxDistance: number): Float64Array;
}

/** Earlier roads that are draped have no beds, and are listed apart. */
export interface DecksAround extends Decks {
  readonly draped: Decks['earlier'];
}

/** The farthest that a bed reaches beyond a road's edge. */
export function bedMargin({ cellSize }: Pick<Site, 'cellSize'>): number {
  return Math.sqrt(cellSize[0] * cellSize[0] + cellSize[1] * cellSize[1]);
}

/** How far from its edge a segment can share a triangle with a sample. Cells are cut from +x to +z. */
function marginOf({ rightX, rightZ }: Segment, [cellX, cellZ]: Vec2): number {
  const [alongX, alongZ] = [rightX * cellX, rightZ * cellZ];
  return Math.max(Math.abs(alongX), Math.abs(alongZ), Math.abs(alongX - alongZ), Math.min(cellX, cellZ));
}

/** The most that ground may differ from a bed at some distance from it. It has no bound at the shoulder's end. */
export function leeway({ slope, shoulder }: Pick<Site, 'slope' | 'shoulder'>, distance: number): number {
  if (distance <= 0) return 0;
  const share = distance / shoulder;
  return (slope * distance * distance) / (distance + TOE) / (1 - share * share * share);
}

/** A bank's slope on a hillside. One no steeper than the hill would chase it to the shoulder's end, and there be a cliff. */
export function bankOn(hillside: number, slope: number): number {
  return Math.max(slope, hillside + OUTRUN);
}

/** Rise over run of the ground around a place. */
export function hillsideOf(ground: Ground, x: number, z: number): number {
  const east = ground.heightAt(x + HILL_REACH, z) - ground.heightAt(x - HILL_REACH, z);
  return hypot(east, ground.heightAt(x, z + HILL_REACH) - ground.heightAt(x, z - HILL_REACH)) / (2 * HILL_REACH);
}

/** `value` held within plus or minus `limit`, with the corner rounded: the crest of a cutting, the foot of a bank. */
export function softClamp(value: number, limit: number): number {
  const size = Math.abs(value);
  const blend = Math.min(0.6 * limit, 2);
  const overlap = Math.max(blend - Math.abs(size - limit), 0);
  return Math.sign(value) * (Math.min(size, limit) - (overlap > 0 ? (overlap * overlap) / (4 * blend) : 0));
}

/** The highest that ground may be raised, given its water's level and its distance from what other works claim. */
export function highestFill(site: Site, ground: number, level: number, clearance: number): number {
  if (ground <= level) return ground;
  return clearance < site.shoulder ? ground + STEEPEST_BANK * Math.max(clearance, 0) : Infinity;
}

/** What the segments around each sample ask of it. */
class Demands {
  /** Of the nearest segment: the distance to its edge, the distance to its bed, its height, and whether it is new. */
  readonly toEdge: Float64Array;
  readonly toBed: Float64Array;
  readonly bed: Float64Array;
  readonly isOwn: Uint8Array;
  /** Sums for a mean of the beds' heights, in which near ones count most. It slopes from leg to leg of a hairpin. */
  readonly weights: Float64Array;
  readonly ownWeights: Float64Array;
  readonly weighted: Float64Array;
  /** Bridges fill nothing, but cut what would bury them. */
  readonly ceiling: Float64Array;
  readonly earlierCeiling: Float64Array;

  constructor(
    private readonly site: Site,
    private readonly lattice: Lattice,
  ) {
    const count = lattice.x.count * lattice.z.count;
    const column = (value: number): Float64Array => new Float64Array(count).fill(value);
    [this.toEdge, this.toBed, this.ceiling, this.earlierCeiling] = [Infinity, Infinity, Infinity, Infinity].map(column);
    [this.bed, this.weights, this.ownWeights, this.weighted] = [0, 0, 0, 0].map(column);
    this.isOwn = new Uint8Array(count);
  }

  add({ segments, span }: Stretch, own: boolean): void {
    if (span < 0) for (const segment of segments) this.addBed(segment, own);
    else for (const segment of segments) this.addCeiling(segment, own ? this.ceiling : this.earlierCeiling);
  }

  private addBed(segment: Segment, own: boolean): void {
    const { shoulder, cellSize } = this.site;
    const margin = marginOf(segment, cellSize);
    splat(segment, this.lattice, margin + shoulder, (sample, distance) => {
      const height = segment.height(margin) - LIFT;
      const toBed = Math.max(distance - margin, 0);
      const nearness = (1 - toBed / shoulder) / (toBed + 0.02);
      const weight = segment.length * nearness * nearness;
      this.weights[sample] += weight;
      this.weighted[sample] += weight * height;
      if (own) this.ownWeights[sample] += weight;
      if (toBed < this.toBed[sample]) this.toBed[sample] = toBed;
      // Where roads overlap, the first keeps its bed.
      const toEdge = Math.max(distance, 0);
      if (toEdge >= this.toEdge[sample]) return;
      this.toEdge[sample] = toEdge;
      this.bed[sample] = height;
      this.isOwn[sample] = Number(own);
    });
  }

  private addCeiling(segment: Segment, ceiling: Float64Array): void {
    const margin = marginOf(segment, this.site.cellSize);
    splat(segment, this.lattice, margin + this.site.shoulder, (sample, distance) => {
      const most = segment.height(0) - LIFT + leeway(this.site, distance - margin);
      if (most < ceiling[sample]) ceiling[sample] = most;
    });
  }

  private bankAt(sample: number): Pick<Site, 'slope' | 'shoulder'> {
    const { site, lattice } = this;
    if (!site.hillside) return site;
    const { x, z } = lattice;
    const hillside = site.hillside(
      (x.start + (sample % x.count)) * x.step,
      (z.start + Math.floor(sample / x.count)) * z.step,
    );
    return { slope: bankOn(hillside, site.slope), shoulder: site.shoulder };
  }

  heightFor(sample: number, ground: number): number {
    if (this.toBed[sample] === 0) return this.isOwn[sample] ? this.bed[sample] : ground;
    let height = ground;
    if (this.ownWeights[sample] > 0) {
      const bed = this.weighted[sample] / this.weights[sample];
      const rise = ground - bed;
      // Beside an earlier road the shoulder is made already.
      const share = Math.min((4 * this.ownWeights[sample]) / this.weights[sample], 1);
      height += share * (softClamp(rise, leeway(this.bankAt(sample), this.toBed[sample])) - rise);
    }
    return Math.min(height, this.ceiling[sample], Math.max(ground, this.earlierCeiling[sample]));
  }
}

export function positionsOf({ x, z }: Lattice, samples: readonly number[]): Positions {
  const positions = { x: new Float64Array(samples.length), z: new Float64Array(samples.length) };
  samples.forEach((sample, row) => {
    positions.x[row] = (x.start + (sample % x.count)) * x.step;
    positions.z[row] = (z.start + Math.floor(sample / x.count)) * z.step;
  });
  return positions;
}

/** Cuts and fills in place, pointwise. Nothing is tipped into rivers and lakes, and shoulders fade out toward them and draped roads. */
export function cutAndFill(site: Site, decks: DecksAround, lattice: Lattice, heights: Float64Array): void {
  const box = boxOfSamples(lattice);
  const reach = bedMargin(site) + site.shoulder;
  const demands = new Demands(site, lattice);
  for (const stretch of stretchesNear(decks.earlier, box, reach)) demands.add(stretch, false);
  for (const stretch of stretchesNear(decks.own, box, reach)) demands.add(stretch, true);

  const samples: number[] = [];
  for (let sample = 0; sample < heights.length; sample++) {
    if (demands.heightFor(sample, heights[sample]) !== heights[sample]) samples.push(sample);
  }
  if (samples.length === 0) return;
  const positions = positionsOf(lattice, samples);
  const levels = site.waterLevels(positions);
  const clearances = site.clearances(positions, site.shoulder);
  const toDraped = claimDistances(decks.draped, positions, site.shoulder);
  samples.forEach((sample, row) => {
    const ground = heights[sample];
    const clearance = Math.max(clearances[row], 0);
    const toBed = demands.toBed[sample];
    // Water that no works claim is the sea, whose shore a bed may push back.
    const level = toBed === 0 && clearance > 0 && ground <= levels[row] ? -Infinity : levels[row];
    if (ground <= level) return;
    let height = demands.heightFor(sample, ground);
    const room = Math.min(clearance, Math.max(toDraped[row], 0) + 1);
    if (toBed > room && toBed < Infinity) height = lerp(ground, height, (2 * room) / (room + toBed));
    height = Math.min(height, highestFill(site, ground, level, clearance));
    heights[sample] = Math.max(height, Math.min(ground, level + FREEBOARD));
  });
}
