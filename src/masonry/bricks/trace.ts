// Finds places along a run. A run beside a curve is longer or shorter than the curve, so each measures itself first.

import { CHUNK, CURVE_STEPS, RUN } from './layout.js';

export class Trace {
  /** The place last found, the unit direction of the curve there, and the depth of a brick. */
  x = 0.5;
  z = 0.5;
  headingX = 0.5;
  headingZ = 0.5;
  depth = 0.5;
  private floats: Float32Array = new Float32Array(0);
  private run = 0;
  private curved = false;
  /** The length of the run's line up to each step of the curve. */
  private readonly lengths = new Float64Array(CURVE_STEPS + 1);
  private step = 0;

  /** `run` is the first word of a run. */
  start(floats: Float32Array, curved: boolean, run: number): void {
    const offset = run + RUN.offset;
    const before = this.run + RUN.offset;
    const measured =
      run > CHUNK.words && floats[offset] === floats[before] && floats[offset + 1] === floats[before + 1];
    this.floats = floats;
    this.curved = curved;
    this.run = run;
    this.step = 0;
    if (!curved || measured) return;
    this.onCurve(0);
    for (let step = 1; step <= CURVE_STEPS; step++) {
      const { x, z } = this;
      this.onCurve(step / CURVE_STEPS);
      const length = Math.sqrt((this.x - x) * (this.x - x) + (this.z - z) * (this.z - z));
      this.lengths[step] = this.lengths[step - 1] + Math.max(length, 1e-4);
    }
  }

  /** Goes to a share of the run, which must be no less than the last. Past a curve's ends it carries straight on. */
  go(share: number): void {
    const { floats, run, lengths } = this;
    const along = floats[run + RUN.from] + (floats[run + RUN.to] - floats[run + RUN.from]) * share;
    if (!this.curved) {
      this.x = along;
      this.z = floats[run + RUN.offset] + (floats[run + RUN.offset + 1] - floats[run + RUN.offset]) * share;
      this.depth = floats[run + RUN.depth] + (floats[run + RUN.depth + 1] - floats[run + RUN.depth]) * share;
      this.headingX = 1;
      this.headingZ = 0;
      return;
    }
    const wanted = along * lengths[CURVE_STEPS];
    const within = Math.min(Math.max(wanted, 0), lengths[CURVE_STEPS]);
    let { step } = this;
    while (step < CURVE_STEPS - 1 && lengths[step + 1] < within) step++;
    this.step = step;
    this.onCurve((step + (within - lengths[step]) / (lengths[step + 1] - lengths[step])) / CURVE_STEPS);
    this.x += this.headingX * (wanted - within);
    this.z += this.headingZ * (wanted - within);
  }

  private onCurve(t: number): void {
    const { floats, run } = this;
    const ax = floats[CHUNK.curve];
    const az = floats[CHUNK.curve + 1];
    const bx = floats[CHUNK.curve + 2];
    const bz = floats[CHUNK.curve + 3];
    const cx = floats[CHUNK.curve + 4];
    const cz = floats[CHUNK.curve + 5];
    const speedX = ax + t * (2 * bx + 3 * t * cx);
    const speedZ = az + t * (2 * bz + 3 * t * cz);
    const scale = 1 / Math.sqrt(speedX * speedX + speedZ * speedZ);
    const offset = floats[run + RUN.offset] + (floats[run + RUN.offset + 1] - floats[run + RUN.offset]) * t;
    this.headingX = speedX * scale;
    this.headingZ = speedZ * scale;
    this.x = t * (ax + t * (bx + t * cx)) - this.headingZ * offset;
    this.z = t * (az + t * (bz + t * cz)) + this.headingX * offset;
    this.depth = floats[run + RUN.depth] + (floats[run + RUN.depth + 1] - floats[run + RUN.depth]) * t;
  }
}
