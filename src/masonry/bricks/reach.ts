// How far runs reach in their bed's frame: which boxes can cut each, and what holds a whole chunk.

import type { Vec3 } from '../../values/box.js';
import type { OrientedBox } from '../../values/bricks.js';
import type { Extent } from '../../values/mesh.js';
import { composed, rotated } from '../../values/rotations.js';
import { between, move } from '../../values/vectors.js';
import { inverse, spread, UPRIGHT } from '../rotations.js';
import type { Bed } from './chunk-writer.js';
import * as layout from './layout.js';

// V8 folds a module's own constants into its code, but not imported ones.
const { RUN } = layout;

/** For packing, and for the skew that relief gives a brick. */
const MARGIN = 0.005;
const NONE: readonly OrientedBox[] = [];

export class Reach {
  private bed: Bed = { id: '', origin: [0, 0, 0] };
  private cutters: { box: OrientedBox; center: Vec3; half: Vec3 }[] = [];
  /** The least and then the greatest x, y and z of the runs since the last extent was taken. */
  private readonly held = new Float64Array(6).fill(Infinity).fill(-Infinity, 3);
  private readonly run = new Float64Array(6);
  // Copied from the bed, since beds come in too many shapes to be read quickly.
  private roll = 0.5;
  private overlap = 0.5;
  private relief = 0.5;
  private wobble = 0.5;
  private curved = false;
  private endX = 0.5;
  private endZ = 0.5;
  private chord = 0.5;
  /** The farthest that the curve can be from its chord. */
  private bulge = 0.5;

  begin(bed: Bed, cutters: readonly OrientedBox[]): void {
    const { curve, roll = 0, overlap = 0, relief = 0, wobble = 0 } = bed;
    this.bed = bed;
    this.roll = roll;
    this.overlap = Math.max(overlap, 0);
    this.relief = relief;
    this.wobble = wobble;
    this.curved = curve !== undefined;
    if (curve) {
      this.endX = curve[0] + curve[2] + curve[4];
      this.endZ = curve[1] + curve[3] + curve[5];
      this.chord = Math.sqrt(this.endX * this.endX + this.endZ * this.endZ);
      const bow = Math.abs(curve[2] + 1.5 * curve[4]) + Math.abs(curve[3] + 1.5 * curve[5]);
      this.bulge = bow / 4 + (Math.abs(curve[4]) + Math.abs(curve[5])) / 20;
    }
    if (cutters.length === 0 && this.cutters.length === 0) return;
    const back = inverse(bed.rotation ?? UPRIGHT);
    this.cutters = cutters.map((box) => ({
      box,
      center: rotated(back, between(bed.origin, box.center)),
      half: spread(composed(back, box.rotation), box.halfExtents),
    }));
  }

  /** Takes in the run at a word, and gives the cutters that may touch it. */
  add(floats: Float32Array, at: number): readonly OrientedBox[] {
    const { run, held } = this;
    this.measure(floats, at);
    for (let axis = 0; axis < 3; axis++) {
      held[axis] = Math.min(held[axis], run[axis]);
      held[axis + 3] = Math.max(held[axis + 3], run[axis + 3]);
    }
    let reached = NONE;
    for (let cutter = 0; cutter < this.cutters.length; cutter++) {
      const { box, center, half } = this.cutters[cutter];
      if (center[1] + half[1] < run[1] || center[1] - half[1] > run[4]) continue;
      if (center[0] + half[0] < run[0] || center[0] - half[0] > run[3]) continue;
      if (center[2] + half[2] >= run[2] && center[2] - half[2] <= run[5]) reached = [...reached, box];
    }
    return reached;
  }

  /** In the world. */
  takeExtent(): Extent {
    const { held } = this;
    const { origin, rotation = UPRIGHT } = this.bed;
    const middle: Vec3 = [(held[0] + held[3]) / 2, (held[1] + held[4]) / 2, (held[2] + held[5]) / 2];
    const half = spread(rotation, [held[3] - middle[0], held[4] - middle[1], held[5] - middle[2]]);
    const center = move(origin, rotated(rotation, middle));
    for (let axis = 0; axis < 6; axis++) held[axis] = axis < 3 ? Infinity : -Infinity;
    return { min: move(center, half, -1), max: move(center, half) };
  }

  private measure(floats: Float32Array, at: number): void {
    const { run, roll, relief } = this;
    const from = floats[at + RUN.from];
    const to = floats[at + RUN.to];
    const near = floats[at + RUN.offset];
    const far = floats[at + RUN.offset + 1];
    const halfHeight = floats[at + RUN.height] / 2 + this.wobble;
    const halfDepth = Math.max(floats[at + RUN.depth], floats[at + RUN.depth + 1]) / 2 + 2 * relief;
    const rolled = roll === 0 ? 0 : Math.sqrt(halfHeight * halfHeight + halfDepth * halfDepth);
    const up = (roll === 0 ? halfHeight : roll === 90 ? halfDepth : rolled) + MARGIN;
    const side = (roll === 0 ? halfDepth : roll === 90 ? halfHeight : rolled) + this.overlap + relief + MARGIN;
    run[1] = floats[at + RUN.y] - up;
    run[4] = floats[at + RUN.y] + up;
    if (!this.curved) {
      run[0] = Math.min(from, to) - side;
      run[2] = Math.min(near, far) - side;
      run[3] = Math.max(from, to) + side;
      run[5] = Math.max(near, far) + side;
      return;
    }
    // The chord, and all that the curve, the offset and the run's overhang can add to it.
    const offset = Math.max(Math.abs(near), Math.abs(far));
    const reach = 1.1 * side + offset + this.bulge + (1.1 * this.chord + 2 * offset) * Math.max(-from, to - 1, 0);
    run[0] = Math.min(this.endX, 0) - reach;
    run[2] = Math.min(this.endZ, 0) - reach;
    run[3] = Math.max(this.endX, 0) + reach;
    run[5] = Math.max(this.endZ, 0) + reach;
  }
}
