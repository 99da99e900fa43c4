import { hypot } from '../math/scalar.js';
import type { WaterLine } from './waters.js';

/** A river, or one of a lake's shores. */
export interface Body {
  readonly kind: 'river' | 'lake';
  readonly index: number;
  readonly line: WaterLine;
}

export interface Contact {
  readonly body: Body;
  readonly station: number;
  /** Metres to the edge of its water; negative within it. */
  readonly gap: number;
}

/** More buckets than any world has along a side. */
const ROW = 1 << 24;

/** The stations of the waters laid so far, in buckets as wide as the farthest that anyone looks. */
export class Stations {
  private readonly buckets = new Map<number, [body: Body, station: number][]>();

  constructor(private readonly reach: number) {}

  add(body: Body): void {
    const { x, z } = body.line;
    for (let station = 0; station < x.length; station++) {
      const key = this.keyOf(x[station], z[station]);
      if (!this.buckets.get(key)?.push([body, station])) this.buckets.set(key, [[body, station]]);
    }
  }

  /** The water whose edge is nearest, if that is less than `within` away. */
  nearest(
    x: number,
    z: number,
    within: number,
    accepts: (body: Body, station: number) => boolean,
  ): Contact | undefined {
    const middle = this.keyOf(x, z);
    let best: Contact | undefined;
    for (let around = 0; around < 9; around++) {
      const key = middle + (Math.floor(around / 3) - 1) * ROW + (around % 3) - 1;
      for (const [body, station] of this.buckets.get(key) ?? []) {
        const { line } = body;
        const gap = hypot(line.x[station] - x, line.z[station] - z) - line.width[station] / 2;
        if (gap < (best?.gap ?? within) && accepts(body, station)) best = { body, station, gap };
      }
    }
    return best;
  }

  private keyOf(x: number, z: number): number {
    return (Math.floor(z / this.reach) % ROW) * ROW + (Math.floor(x / this.reach) % ROW);
  }
}
