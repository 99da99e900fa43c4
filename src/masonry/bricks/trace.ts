// Finds the joints of a run. A run beside a curve is longer or shorter than the curve, so each measures itself first.

import { scramble } from '../../math/hash.js';
import { clamp } from '../../math/scalar.js';
import * as layout from './layout.js';

// V8 folds a module's own constants into its code, but not imported ones.
const { CHUNK, CURVE_STEPS, JOINT_WORDS, MOST_BRICKS, RUN } = layout;

export class Trace {
  /** One more than the run has bricks. */
  readonly joints = new Float64Array(JOINT_WORDS * (Math.max(MOST_BRICKS, CURVE_STEPS) + 1));
  /** For each brick, the bits that decide how it strays. */
  readonly shapes = new Int32Array(MOST_BRICKS);
  /** For each joint: its share of the run, and then the curve's parameter there and the metres past its end. */
  private readonly places = new Float64Array(Math.max(MOST_BRICKS, CURVE_STEPS) + 1);
  private readonly overshoots = new Float64Array(this.places.length);
  /** The length of the run's line up to each step of the curve. */
  private readonly lengths = new Float64Array(CURVE_STEPS + 1);

  /** `run` is the first word of a run. The runs of a chunk must come in order. */
  find(words: Uint32Array, floats: Float32Array, run: number): void {
    const { places, shapes } = this;
    const curved = words[CHUNK.curved] === 1;
    const offset = run + RUN.offset;
    const before = offset - RUN.words;
    const measured =
      run > CHUNK.words && floats[offset] === floats[before] && floats[offset + 1] === floats[before + 1];
    if (curved && !measured) this.measure(floats, run);

    const count = words[run + RUN.count];
    const seed = words[run + RUN.seed] | 0;
    const first = floats[run + RUN.first];
    const pitch = floats[run + RUN.pitch];
    const unevenness = floats[CHUNK.unevenness];
    places[0] = 0;
    for (let brick = 0; brick < count; brick++) {
      const shape = scramble((seed + Math.imul(brick, 0x9e3779b9)) | 0);
      shapes[brick] = shape;
      places[brick + 1] = first + (brick + ((shape & 255) * (1 / 255) - 0.5) * unevenness) * pitch;
    }
    places[count] = 1;
    if (curved) this.alongCurve(floats, run, count);
    else this.alongLine(floats, run, count);
  }

  private measure(floats: Float32Array, run: number): void {
    const { places, joints, lengths } = this;
    for (let step = 0; step <= CURVE_STEPS; step++) places[step] = step / CURVE_STEPS;
    this.onCurve(floats, run, CURVE_STEPS);
    for (let step = 1, at = JOINT_WORDS; step <= CURVE_STEPS; step++, at += JOINT_WORDS) {
      const x = joints[at] - joints[at - JOINT_WORDS];
      const z = joints[at + 1] - joints[at + 1 - JOINT_WORDS];
      lengths[step] = lengths[step - 1] + Math.max(Math.sqrt(x * x + z * z), 1e-4);
    }
  }

  private alongLine(floats: Float32Array, run: number, count: number): void {
    const { places, joints } = this;
    const from = floats[run + RUN.from];
    const offset = floats[run + RUN.offset];
    const depth = floats[run + RUN.depth];
    for (let joint = 0, at = 0; joint <= count; joint++, at += JOINT_WORDS) {
      const share = places[joint];
      joints[at] = from + (floats[run + RUN.to] - from) * share;
      joints[at + 1] = offset + (floats[run + RUN.offset + 1] - offset) * share;
      joints[at + 2] = 1;
      joints[at + 3] = 0;
      joints[at + 4] = depth + (floats[run + RUN.depth + 1] - depth) * share;
    }
  }

  /** Past a curve's ends a run carries straight on. */
  private alongCurve(floats: Float32Array, run: number, count: number): void {
    const { places, overshoots, lengths, joints } = this;
    const from = floats[run + RUN.from];
    const reach = floats[run + RUN.to] - from;
    const total = lengths[CURVE_STEPS];
    for (let joint = 0, step = 0; joint <= count; joint++) {
      const wanted = (from + reach * places[joint]) * total;
      const within = clamp(wanted, 0, total);
      while (step < CURVE_STEPS - 1 && lengths[step + 1] < within) step++;
      places[joint] = (step + (within - lengths[step]) / (lengths[step + 1] - lengths[step])) / CURVE_STEPS;
      overshoots[joint] = wanted - within;
    }
    this.onCurve(floats, run, count);
    for (let joint = 0, at = 0; joint <= count; joint++, at += JOINT_WORDS) {
      joints[at] += joints[at + 2] * overshoots[joint];
      joints[at + 1] += joints[at + 3] * overshoots[joint];
    }
  }

  /** The joints at the parameters in `places`, up to the one at `last`. */
  private onCurve(floats: Float32Array, run: number, last: number): void {
    const { places, joints } = this;
    const ax = floats[CHUNK.curve];
    const az = floats[CHUNK.curve + 1];
    const bx = floats[CHUNK.curve + 2];
    const bz = floats[CHUNK.curve + 3];
    const cx = floats[CHUNK.curve + 4];
    const cz = floats[CHUNK.curve + 5];
    const near = floats[run + RUN.offset];
    const widening = floats[run + RUN.offset + 1] - near;
    const depth = floats[run + RUN.depth];
    const deepening = floats[run + RUN.depth + 1] - depth;
    for (let joint = 0, at = 0; joint <= last; joint++, at += JOINT_WORDS) {
      const t = places[joint];
      const speedX = ax + t * (2 * bx + 3 * t * cx);
      const speedZ = az + t * (2 * bz + 3 * t * cz);
      const scale = 1 / Math.sqrt(speedX * speedX + speedZ * speedZ);
      const offset = (near + widening * t) * scale;
      joints[at] = t * (ax + t * (bx + t * cx)) - speedZ * offset;
      joints[at + 1] = t * (az + t * (bz + t * cz)) + speedX * offset;
      joints[at + 2] = speedX * scale;
      joints[at + 3] = speedZ * scale;
      joints[at + 4] = depth + deepening * t;
    }
  }
}
