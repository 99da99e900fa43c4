// Noise that tiles in space, for patterns on a sphere, where no flat texture lies without a seam.

import {
  Data3DTexture,
  DataUtils,
  Euler,
  HalfFloatType,
  LinearFilter,
  MathUtils,
  Matrix3,
  Matrix4,
  RepeatWrapping,
} from 'three/webgpu';
import { Random } from '../../math/random.js';

const SIZE = 64;
/** Cells to a repeat, and weight. */
const OCTAVES = [
  [4, 1],
  [7, 0.62],
  [13, 0.38],
];
/** Patterns that are each this much finer than the last carry on from one another's octaves. */
export const PATTERN_RATIO = 5.9;
/** A pattern is gone where a pixel spans this share of a repeat. */
export const BLURRED = 1 / 14;

function addOctave(values: Float32Array, cells: number, weight: number): void {
  const random = new Random(cells, 'space');
  const slopes = new Float32Array(3 * cells ** 3).map(() => random.between(-1, 1));
  const cell = Array.from({ length: SIZE }, (_, at) => Math.floor((at * cells) / SIZE));
  const within = cell.map((whole, at) => (at * cells) / SIZE - whole);
  const eased = within.map((share) => MathUtils.smootherstep(share, 0, 1));
  for (let at = 0; at < values.length; at++) {
    const x = at % SIZE;
    const y = ((at / SIZE) | 0) % SIZE;
    const z = (at / SIZE / SIZE) | 0;
    for (let corner = 0; corner < 8; corner++) {
      const right = corner & 1;
      const up = (corner >> 1) & 1;
      const back = corner >> 2;
      const site =
        3 * ((((cell[z] + back) % cells) * cells + ((cell[y] + up) % cells)) * cells + ((cell[x] + right) % cells));
      const share =
        (right ? eased[x] : 1 - eased[x]) * (up ? eased[y] : 1 - eased[y]) * (back ? eased[z] : 1 - eased[z]);
      const rise =
        slopes[site] * (within[x] - right) +
        slopes[site + 1] * (within[y] - up) +
        slopes[site + 2] * (within[z] - back);
      values[at] += weight * share * rise;
    }
  }
}

let texels: Uint16Array | undefined;

function makeTexels(): Uint16Array {
  const values = new Float32Array(SIZE ** 3);
  for (const [cells, weight] of OCTAVES) addOctave(values, cells, weight);
  const made = new Uint16Array(4 * values.length);
  for (let at = 0; at < values.length; at++) {
    for (let axis = 0, stride = 1; axis < 3; axis++, stride *= SIZE) {
      const own = ((at / stride) | 0) % SIZE;
      const after = at + (((own + 1) % SIZE) - own) * stride;
      const before = at + (((own + SIZE - 1) % SIZE) - own) * stride;
      made[4 * at + axis] = DataUtils.toHalfFloat(4 * (values[after] - values[before]));
    }
    made[4 * at + 3] = DataUtils.toHalfFloat(2 * values[at]);
  }
  return made;
}

/** A value of about plus or minus one in w, and its slope in x, y and z. */
export function spaceNoiseTexture(): Data3DTexture {
  texels ??= makeTexels();
  const texture = new Data3DTexture(texels, SIZE, SIZE, SIZE);
  texture.type = HalfFloatType;
  texture.wrapS = texture.wrapT = texture.wrapR = RepeatWrapping;
  texture.magFilter = texture.minFilter = LinearFilter;
  texture.needsUpdate = true;
  return texture;
}

/** Each pattern lies at an angle of its own, so that their repeats do not line up. */
export function turnOfPattern(index: number): Matrix3 {
  const euler = new Euler(0.7 + 1.1 * index, 0.4 + 2.3 * index, 1.7 * index);
  return new Matrix3().setFromMatrix4(new Matrix4().makeRotationFromEuler(euler));
}
