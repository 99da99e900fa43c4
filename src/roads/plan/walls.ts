// A wall opens an arch for a road, so it is no obstacle. It only makes it dear to be near it in any way but square.

import { hypot, lerp } from '../../math/scalar.js';
import type { Box } from '../../values/box.js';
import type { WallLine } from '../../values/works.js';
import { ALONG_WALL_METRE, WALL_METRE } from './costs.js';
import type { Rules } from './country.js';
import { distanceToSegment } from './road-lines.js';
import type { Pose } from './step.js';

/** Metres between a road's edge and a wall that it passes. */
const VERGE = 1.5;
/** The squared cosine up to which a heading counts as square. The search's headings are 15 degrees apart. */
const SQUARE = 0.03;
/** Metres between the places tried: a wall is far thinner than a survey's samples are apart. */
const PACE = 1.5;
const CELL = 16;
/** Distances are exact this many metres beyond the margin, which is as far as smoothing moves a step. */
const SPARE = 3;

type Segment = readonly [line: WallLine, segment: number];

export class Walls {
  /** Metres from a wall's face within which a centre line must be square to it. */
  readonly margin: number;
  private readonly cells = new Map<string, Segment[]>();

  constructor(
    readonly lines: readonly WallLine[],
    { width }: Rules,
    private readonly box: Box,
  ) {
    this.margin = width / 2 + VERGE;
    for (const line of lines) for (let segment = 0; segment + 1 < line.x.length; segment++) this.index(line, segment);
  }

  /** What walls add to the cost of a straight stretch, and the least that it has to spare beyond their margins. */
  pass(from: Pose, to: Pose): { cost: number; spare: number } {
    const length = hypot(to.x - from.x, to.z - from.z);
    const count = this.lines.length > 0 ? Math.ceil(length / PACE) : 0;
    let [cost, spare] = [0, SPARE];
    for (let part = 1; part <= count; part++) {
      const at = (key: keyof Pose): number => lerp(from[key], to[key], part / count);
      const [x, z, dirX, dirZ] = [at('x'), at('z'), at('dirX'), at('dirZ')];
      let metre = 0;
      for (const [line, segment] of this.cells.get(`${Math.floor(x / CELL)},${Math.floor(z / CELL)}`) ?? []) {
        const beyond = distanceToSegment(line, segment, x, z) - line.widths[segment] / 2 - this.margin;
        spare = Math.min(spare, beyond);
        if (beyond >= 0) continue;
        const [dx, dz] = [line.x[segment + 1] - line.x[segment], line.z[segment + 1] - line.z[segment]];
        const along = this.isByEnd(line, x, z) ? 1 : (dx * dirX + dz * dirZ) / (hypot(dx, dz) || 1);
        metre = Math.max(metre, WALL_METRE + ALONG_WALL_METRE * Math.max(along * along - SQUARE, 0));
      }
      cost += (metre * length) / count;
    }
    return { cost, spare };
  }

  /** No arch fits where a road clips the end of a wall. */
  private isByEnd({ x, z }: WallLine, atX: number, atZ: number): boolean {
    const last = x.length - 1;
    if (x[0] === x[last] && z[0] === z[last]) return false;
    return Math.min(hypot(atX - x[0], atZ - z[0]), hypot(atX - x[last], atZ - z[last])) < this.margin - VERGE / 2;
  }

  private index(line: WallLine, segment: number): void {
    const reach = line.widths[segment] / 2 + this.margin + SPARE;
    const [x, z, far] = [line.x[segment], line.z[segment], reach + 2 * CELL];
    if (x < this.box[0] - far || z < this.box[1] - far || x > this.box[2] + far || z > this.box[3] + far) return;
    const [[west, east], [north, south]] = [line.x, line.z].map((column) => [
      Math.floor((Math.min(column[segment], column[segment + 1]) - reach) / CELL),
      Math.floor((Math.max(column[segment], column[segment + 1]) + reach) / CELL),
    ]);
    for (let column = west; column <= east; column++) {
      for (let row = north; row <= south; row++) {
        const cell = this.cells.get(`${column},${row}`) ?? [];
        cell.push([line, segment]);
        this.cells.set(`${column},${row}`, cell);
      }
    }
  }
}
