import type { Vec3 } from '../values/box.js';
import { frameAt, type Places } from './places.js';

/** Squares in a row, and in all. Squares farther out share these, which only adds candidates. */
const PITCH = 64;
const SQUARES = PITCH * PITCH;

/** Finds nearby places through squares on a tangent plane, on which no two lie farther apart than they do in space. */
export class Neighbours {
  private readonly east: Vec3;
  private readonly north: Vec3;
  /** Each square's rows, as linked lists. */
  private readonly first = new Int32Array(SQUARES).fill(-1);
  private readonly next: Int32Array;

  /** `middle` is a unit vector among the places. */
  constructor(
    middle: Vec3,
    private readonly reach: number,
    private readonly places: Places,
  ) {
    ({ east: this.east, north: this.north } = frameAt(middle));
    this.next = new Int32Array(places.x.length);
    for (let row = 0; row < this.next.length; row++) {
      const square = this.squareOf(places.x[row], places.y[row], places.z[row]) & (SQUARES - 1);
      this.next[row] = this.first[square];
      this.first[square] = row;
    }
  }

  /** Whether `test` holds for any row that is nearer to a position than the reach. */
  some(x: number, y: number, z: number, test: (row: number, distance: number) => boolean): boolean {
    const { places, first, next, reach } = this;
    const own = this.squareOf(x, y, z);
    for (let line = own - PITCH; line <= own + PITCH; line += PITCH) {
      for (let square = line - 1; square <= line + 1; square++) {
        for (let row = first[square & (SQUARES - 1)]; row >= 0; row = next[row]) {
          const awayX = places.x[row] - x;
          const awayY = places.y[row] - y;
          const awayZ = places.z[row] - z;
          const squared = awayX * awayX + awayY * awayY + awayZ * awayZ;
          if (squared < reach * reach && test(row, Math.sqrt(squared))) return true;
        }
      }
    }
    return false;
  }

  private squareOf(x: number, y: number, z: number): number {
    const { east, north, reach } = this;
    const column = Math.floor((x * east[0] + y * east[1] + z * east[2]) / reach);
    return Math.floor((x * north[0] + y * north[1] + z * north[2]) / reach) * PITCH + column;
  }
}
