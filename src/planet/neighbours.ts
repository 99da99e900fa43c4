import type { Vec3 } from '../values/box.js';
import { dot } from '../values/vectors.js';
import { type Frame, frameAt } from './places.js';

/** Keeps the squares of one row apart from the next. Squares that share a key only add candidates. */
const PITCH = 4096;

/** Finds nearby unit vectors through squares on a tangent plane, on which no two lie farther apart than they do in space. */
export class Neighbours {
  private readonly frame: Frame;
  private readonly squares = new Map<number, number[]>();

  constructor(
    middle: Vec3,
    private readonly reach: number,
    directions: readonly Vec3[],
  ) {
    this.frame = frameAt(middle);
    directions.forEach((direction, index) => {
      const key = this.keyOf(direction);
      if (!this.squares.get(key)?.push(index)) this.squares.set(key, [index]);
    });
  }

  /** At least those within the reach. */
  around(direction: Vec3): number[] {
    const key = this.keyOf(direction);
    const found: number[] = [];
    for (let row = key - PITCH; row <= key + PITCH; row += PITCH) {
      for (let square = row - 1; square <= row + 1; square++) {
        const inside = this.squares.get(square);
        for (let at = 0; inside && at < inside.length; at++) found.push(inside[at]);
      }
    }
    return found;
  }

  private keyOf(direction: Vec3): number {
    const { frame, reach } = this;
    return Math.floor(dot(direction, frame.north) / reach) * PITCH + Math.floor(dot(direction, frame.east) / reach);
  }
}
