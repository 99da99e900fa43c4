// Strokes of a brush, and how to find those that reach a place.

import { hypot } from '../../math/scalar.js';
import { type Box, boxesTouch, padBox, uniteBoxes, type Vec2 } from '../../values/box.js';

/** One pass of a round brush. It has exactly one of `add`, `set`, `smooth` and `erase`. */
export interface Stroke {
  /** What it adds under its middle. A negative number takes away. */
  readonly add?: number;
  /** The value that it draws the field to. */
  readonly set?: number;
  /** Whether it evens out bumps narrower than about its radius. */
  readonly smooth?: boolean;
  /** Whether it draws the field back to what it was before any stroke. */
  readonly erase?: boolean;
  /** Metres from its line to where it has no effect. */
  readonly radius: number;
  /** From 0 to 1. Default 1. */
  readonly strength?: number;
  /** The share of the radius that gets the full effect. Default 0. */
  readonly hardness?: number;
  /** `[x, z]`, joined by straight lines. One point is a dab. */
  readonly through: readonly Vec2[];
}

/** Strokes that lie near one another are passed over this many at a time. */
const RUN = 32;

export function segmentBox([ax, az]: Vec2, [bx, bz]: Vec2, margin: number): Box {
  return padBox([Math.min(ax, bx), Math.min(az, bz), Math.max(ax, bx), Math.max(az, bz)], margin);
}

export function squaredDistanceToSegment(from: Vec2, to: Vec2, x: number, z: number): number {
  const alongX = to[0] - from[0];
  const alongZ = to[1] - from[1];
  const offX = x - from[0];
  const offZ = z - from[1];
  const projected = offX * alongX + offZ * alongZ;
  const squaredLength = alongX * alongX + alongZ * alongZ;
  const share = projected <= 0 ? 0 : projected >= squaredLength ? 1 : projected / squaredLength;
  const awayX = offX - share * alongX;
  const awayZ = offZ - share * alongZ;
  return awayX * awayX + awayZ * awayZ;
}

/** A dab is one segment of no length. */
export function segmentsOf({ through }: Stroke): [from: Vec2, to: Vec2][] {
  return through.length === 1 ? [[through[0], through[0]]] : through.slice(1).map((to, at) => [through[at], to]);
}

/** False only if no place in the box is within `reach` of the segment. */
export function segmentReaches(from: Vec2, to: Vec2, reach: number, box: Box): boolean {
  if (!boxesTouch(segmentBox(from, to, reach), box)) return false;
  const most = 1.001 * (reach + hypot(box[2] - box[0], box[3] - box[1]) / 2);
  return !(squaredDistanceToSegment(from, to, (box[0] + box[2]) / 2, (box[1] + box[3]) / 2) > most * most);
}

export class StrokeIndex {
  /** Around all that each stroke changes. */
  readonly boxes: readonly Box[];
  private readonly runs: { box: Box; members: number[] }[] = [];

  constructor(readonly strokes: readonly Stroke[]) {
    this.boxes = strokes.map((stroke) =>
      segmentsOf(stroke)
        .map(([from, to]) => segmentBox(from, to, stroke.radius))
        .reduce(uniteBoxes),
    );
    // Strips from west to east, each cut into runs from north to south (Leutenegger's sort-tile-recursive packing).
    const { boxes } = this;
    const along = (axis: number) => (a: number, b: number) => boxes[a][axis] - boxes[b][axis];
    const order = [...strokes.keys()].sort(along(0));
    const perStrip = RUN * Math.ceil(Math.sqrt(strokes.length / RUN));
    for (let first = 0; first < order.length; first += perStrip) {
      const strip = order.slice(first, first + perStrip).sort(along(1));
      for (let start = 0; start < strip.length; start += RUN) {
        const members = strip.slice(start, start + RUN);
        this.runs.push({ box: members.map((index) => boxes[index]).reduce(uniteBoxes), members });
      }
    }
  }

  /** In order, those of the first `count` strokes that may change a value in the box. */
  reaching(box: Box, count: number = this.strokes.length): number[] {
    const found: number[] = [];
    for (const run of this.runs) {
      if (!boxesTouch(run.box, box)) continue;
      for (const index of run.members) {
        if (index >= count || !boxesTouch(this.boxes[index], box)) continue;
        const { through, radius } = this.strokes[index];
        if (through.some((to, at) => segmentReaches(through[Math.max(at - 1, 0)], to, radius, box))) found.push(index);
      }
    }
    return found.sort((a, b) => a - b);
  }
}
