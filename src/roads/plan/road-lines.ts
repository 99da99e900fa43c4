import { clamp, hypot, lerp } from '../../math/scalar.js';
import { rangeOf } from '../../values/samples.js';
import type { Route } from '../route.js';

/** The centre line of a road that is already there. One that is planned, and not yet cut into the ground, has `spans`. */
export type RoadLine = Pick<Route, 'x' | 'y' | 'z' | 'widths'> & Partial<Pick<Route, 'spans'>>;

/** A place on a centre line. */
export interface RoadPlace {
  readonly line: RoadLine;
  readonly segment: number;
  readonly x: number;
  readonly y: number;
  readonly z: number;
  readonly dirX: number;
  readonly dirZ: number;
  readonly half: number;
}

/** How far along a segment, from 0 to 1, lies its nearest place to a position. */
export function shareAlong({ x, z }: Pick<RoadLine, 'x' | 'z'>, segment: number, toX: number, toZ: number): number {
  const dx = x[segment + 1] - x[segment];
  const dz = z[segment + 1] - z[segment];
  return clamp(((toX - x[segment]) * dx + (toZ - z[segment]) * dz) / (dx * dx + dz * dz || 1), 0, 1);
}

export function distanceToSegment(line: Pick<RoadLine, 'x' | 'z'>, segment: number, x: number, z: number): number {
  const share = shareAlong(line, segment, x, z);
  const nearX = lerp(line.x[segment], line.x[segment + 1], share);
  return hypot(x - nearX, z - lerp(line.z[segment], line.z[segment + 1], share));
}

export function placeOn(line: RoadLine, segment: number, share: number): RoadPlace {
  const at = (column: Float64Array): number => lerp(column[segment], column[segment + 1], share);
  const dx = line.x[segment + 1] - line.x[segment];
  const dz = line.z[segment + 1] - line.z[segment];
  const length = hypot(dx, dz) || 1;
  const [x, y, z, width] = [line.x, line.y, line.z, line.widths].map(at);
  return { line, segment, x, y, z, dirX: dx / length, dirZ: dz / length, half: width / 2 };
}

/** Earlier roads, searchable by place. */
export class RoadLines {
  private readonly measures: { longest: number; half: number }[];

  constructor(readonly lines: readonly RoadLine[]) {
    this.measures = lines.map(({ x, z, widths }) => ({
      longest: rangeOf(x.subarray(1).map((to, at) => hypot(to - x[at], z[at + 1] - z[at])))[1],
      half: rangeOf(widths)[1] / 2,
    }));
  }

  /** The centre of the road whose edge is nearest to a position, if any is within `reach` of it. */
  nearest(x: number, z: number, reach: number): RoadPlace | undefined {
    let least = reach;
    let found: [RoadLine, number] | undefined;
    this.lines.forEach((line, index) => {
      const { longest, half } = this.measures[index];
      for (let segment = 0; segment + 1 < line.x.length; ) {
        const distance = distanceToSegment(line, segment, x, z);
        if (distance - line.widths[segment] / 2 < least) {
          least = distance - line.widths[segment] / 2;
          found = [line, segment];
        }
        // A line comes no nearer than by its own length, so far parts are passed over in a few jumps.
        segment += Math.max(1, Math.floor((distance - half - least) / longest));
      }
    });
    return found && placeOn(...found, shareAlong(...found, x, z));
  }
}
