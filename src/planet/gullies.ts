// The look of erosion without simulating it: waves whose crests run downhill, each octave steered by the slopes that
// the ones before it left, so that valleys branch. The waves are a Gabor noise on a lattice in space.

import { scramble } from '../math/hash.js';
import { smoothstep } from '../math/scalar.js';
import { sin } from '../math/trigonometry.js';
import { lazy } from '../values/value.js';

export interface GullyOptions {
  readonly hash: number;
  /** Metres between the widest. */
  readonly wavelength: number;
  readonly octaves: number;
}

const stir = scramble;
const PRIME_X = 0x9e3779b1 | 0;
const PRIME_Y = 0x85ebca77 | 0;
const PRIME_Z = 0xc2b2ae3d | 0;
const STEPS = 1024;
/** The steepest that one octave's sides are, over the slope that they cut. */
const STEEPNESS = 1;
/** Ground steeper than this is cut no deeper. */
const STEEPEST = 0.7;
/** On ground gentler than this the waves lengthen, so that they do not whirl around summits. */
const GENTLE = 0.12;
/** What is left of the steepness after each octave. */
const DECAY = 0.78;

/** A turn and a quarter of a sine, so that cosines are in it too. */
const sines = lazy(() => new Float64Array(1.25 * STEPS + 1).map((_, at) => sin((2 * Math.PI * at) / STEPS)));
const wave = new Float64Array(2);

/** Sets `wave` to the cosine and sine of waves along a vector, blended among the corners of a cell. All is in cells. */
function blendWaves(
  table: Float64Array,
  hash: number,
  x: number,
  y: number,
  z: number,
  alongX: number,
  alongY: number,
  alongZ: number,
): void {
  const cellX = Math.floor(x);
  const cellY = Math.floor(y);
  const cellZ = Math.floor(z);
  const easedX = smoothstep(0, 1, x - cellX);
  const easedY = smoothstep(0, 1, y - cellY);
  const easedZ = smoothstep(0, 1, z - cellZ);
  const firstHash = (hash + Math.imul(cellX, PRIME_X) + Math.imul(cellY, PRIME_Y) + Math.imul(cellZ, PRIME_Z)) | 0;
  const firstTurn = (x - cellX) * alongX + (y - cellY) * alongY + (z - cellZ) * alongZ + 4;
  let cosine = 0;
  let sine = 0;
  for (let corner = 0; corner < 8; corner++) {
    const right = corner & 1;
    const up = (corner >> 1) & 1;
    const back = corner >> 2;
    const weight = (right ? easedX : 1 - easedX) * (up ? easedY : 1 - easedY) * (back ? easedZ : 1 - easedZ);
    const phase = stir((firstHash + (-right & PRIME_X) + (-up & PRIME_Y) + (-back & PRIME_Z)) | 0);
    const turn = (firstTurn - right * alongX - up * alongY - back * alongZ) * STEPS;
    const whole = turn | 0;
    const at = (whole + (phase & (STEPS - 1))) & (STEPS - 1);
    const quarter = at + STEPS / 4;
    sine += weight * (table[at] + (table[at + 1] - table[at]) * (turn - whole));
    cosine += weight * (table[quarter] + (table[quarter + 1] - table[quarter]) * (turn - whole));
  }
  // Toward unit length, which evens out the places where the corners' waves cancel.
  const scale = 1 / Math.sqrt(cosine * cosine + sine * sine + 0.06);
  wave[0] = cosine * scale;
  wave[1] = sine * scale;
}

/** The metres that gullies add at a place, given the vector that runs level across its slope and is as long as that is steep. */
export function gulliesAt(
  options: GullyOptions,
  x: number,
  y: number,
  z: number,
  levelX: number,
  levelY: number,
  levelZ: number,
): number {
  const table = sines();
  const radius = Math.sqrt(x * x + y * y + z * z);
  let acrossX = levelX;
  let acrossY = levelY;
  let acrossZ = levelZ;
  let height = 0;
  let steepness = STEEPNESS;
  let { wavelength } = options;
  for (let octave = 0; octave < options.octaves; octave++) {
    const slope = Math.sqrt(acrossX * acrossX + acrossY * acrossY + acrossZ * acrossZ);
    const shrink = 1 / Math.sqrt(slope * slope + GENTLE * GENTLE);
    const alongX = acrossX * shrink;
    const alongY = acrossY * shrink;
    const alongZ = acrossZ * shrink;
    blendWaves(table, options.hash + octave, x / wavelength, y / wavelength, z / wavelength, alongX, alongY, alongZ);
    const side = steepness * Math.min(slope, STEEPEST) * slope * shrink;
    // Near to a triangle wave, for sharp crests and straight sides.
    const cosine = wave[0];
    const squared = cosine * cosine;
    height += (side * wavelength * cosine * (1 + 0.5 * squared * squared)) / (2 * Math.PI);
    const rise = (-side * wave[1]) / (Math.abs(wave[1]) + 0.25) / radius;
    acrossX += rise * (y * alongZ - z * alongY);
    acrossY += rise * (z * alongX - x * alongZ);
    acrossZ += rise * (x * alongY - y * alongX);
    wavelength *= 0.47;
    steepness *= DECAY;
  }
  return height;
}
