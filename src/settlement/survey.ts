import { hypot } from '../math/scalar.js';
import { type Box, boxContains, nearestWithin, type Vec2 } from '../values/box.js';
import { boxAround, distance, type Line, middleOf, partWay, subdivide } from '../values/flat.js';
import { WorldloomError } from '../values/problem.js';
import type { Positions } from '../values/samples.js';
import { Chart } from './chart.js';
import type { Site } from './plan.js';

/** The tangent of 30 degrees: nothing stands on steeper ground. */
export const STEEPEST = 1 / Math.sqrt(3);
/** The most metres that `toBuilt` tells. */
const BUILT_REACH = 12;
/** Ground less than this above the water counts as wet. */
const FREEBOARD = 0.1;
/** Within this many metres of water or walls the lattice is too coarse, and the site itself is asked. */
const DOUBT = 4;

export interface GroundRules {
  /** Metres to keep from water and from what is built. Default 0.5. */
  readonly margin?: number;
  /** Rise over run. Default: 30 degrees. */
  readonly steepest?: number;
}

/** Points all over a convex outline: its rim, and smaller copies of that, about `apart` from one another. */
function pointsOver(outline: Line, apart: number): Vec2[] {
  const ring = [...outline, outline[0]];
  const middle = middleOf(outline);
  const rings = Math.ceil(Math.max(...outline.map((corner) => distance(corner, middle))) / apart);
  const points = [middle];
  for (let inward = 0; inward < rings; inward++) {
    const smaller = ring.map((corner) => partWay(corner, middle, inward / rings));
    for (const point of subdivide(smaller, apart)) points.push(point);
  }
  return points;
}

/** What a site is like within a box, asked once and kept on a lattice. */
export class Survey {
  readonly heights: Chart;
  /** Rise over run. */
  readonly slopes: Chart;
  readonly toWater: Chart;
  /** Metres to what is built, or to the site's bounds, up to 12. */
  readonly toBuilt: Chart;

  constructor(
    private readonly site: Site | undefined,
    box: Box,
  ) {
    const lattice = new Chart(box, Math.max(box[2] - box[0], box[3] - box[1]) > 280 ? 2 : 1);
    const { columns, rows, cell } = lattice;
    const positions = this.positionsOf(lattice.values.length, (index) => lattice.placeOf(index));
    const heights = this.heightsAt(positions);
    const levels = site?.waterLevels?.(positions);
    const clearances = site?.clearances?.(positions, BUILT_REACH);
    this.heights = lattice.map((index) => heights[index]);
    this.toWater = lattice.distancesTo((index) => levels !== undefined && levels[index] + FREEBOARD > heights[index]);
    this.toBuilt = lattice.map((index) =>
      Math.min(clearances?.[index] ?? BUILT_REACH, site?.bounds ? this.toBounds(lattice.placeOf(index)) : BUILT_REACH),
    );
    this.slopes = lattice.map((index) => {
      if (index % columns === 0 || (index + 1) % columns === 0 || index < columns || index >= (rows - 1) * columns)
        return 0;
      const across = heights[index + 1] - heights[index - 1];
      return hypot(across, heights[index + columns] - heights[index - columns]) / (2 * cell);
    });
  }

  /** For each point, whether it is dry, within bounds and `margin` from what is built. This asks the site itself. */
  areOpen(points: Line, margin: number, freeboard = FREEBOARD): boolean[] {
    const positions = this.positionsOf(points.length, (index) => points[index]);
    const levels = this.site?.waterLevels?.(positions);
    const heights = levels && this.heightsAt(positions);
    const clearances = this.site?.clearances?.(positions, margin + 1);
    return points.map(
      (point, index) =>
        !(levels && heights && levels[index] + freeboard > heights[index]) &&
        Math.min(clearances?.[index] ?? Infinity, this.toBounds(point)) >= margin,
    );
  }

  /** Whether all the ground under a convex outline is dry, free and not too steep. */
  bears(outline: Line, { margin = 0.5, steepest = STEEPEST }: GroundRules = {}): boolean {
    if (this.site === undefined) return true;
    if (this.site.bounds && !boxContains(this.site.bounds, boxAround(outline))) return false;
    let nearest = Infinity;
    for (const point of pointsOver(outline, this.heights.cell)) {
      nearest = Math.min(nearest, this.toWater.at(point), this.toBuilt.at(point));
      if (nearest < margin || this.slopes.at(point) > steepest) return false;
    }
    return nearest > DOUBT || !this.areOpen(pointsOver(outline, 0.5), Math.min(margin, 0.5)).includes(false);
  }

  /** The least and the greatest height at some points. */
  heightRange(points: Line): Vec2 {
    const heights = points.map((point) => this.heights.at(point));
    return [Math.min(...heights), Math.max(...heights)];
  }

  private toBounds([x, z]: Vec2): number {
    const box = this.site?.bounds;
    return box ? Math.min(x - box[0], z - box[1], box[2] - x, box[3] - z) : Infinity;
  }

  /** The site is never asked about what lies outside it. */
  private positionsOf(count: number, placeOf: (index: number) => Vec2): Positions {
    const [x, z] = [new Float64Array(count), new Float64Array(count)];
    for (let index = 0; index < count; index++) {
      const asked = placeOf(index);
      const place = this.toBounds(asked) > 0 ? asked : nearestWithin(this.site?.bounds, asked);
      x[index] = place[0];
      z[index] = place[1];
    }
    return { x, z };
  }

  private heightsAt(positions: Positions): Float64Array {
    const heights = this.site ? this.site.heights(positions) : new Float64Array(positions.x.length);
    if (heights?.length === positions.x.length && heights.every(Number.isFinite)) return heights;
    const message = `site.heights must give one finite number for each of the ${positions.x.length} positions.`;
    throw new WorldloomError('INVALID_VALUE', message, { path: 'site.heights' });
  }
}
