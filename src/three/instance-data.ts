// How a thing is laid out for the GPU: a matrix, and one interleaved buffer for all else, since WebGPU allows only 8.

import {
  type BufferGeometry,
  InstancedBufferAttribute,
  InstancedInterleavedBuffer,
  InterleavedBufferAttribute,
} from 'three';
import { hashInteger, hashString } from '../math/hash.js';
import type { Vec3 } from '../values/box.js';
import { ID_STRIDE } from '../values/ids.js';
import { type Instances, TRANSFORM_STRIDE } from '../values/things.js';

/** The anchor, then the random number; a thing's own floats follow. */
const FIXED_FLOATS = 4;
/** Names that three.js or this file already give a meaning. */
const TAKEN = /^(position|normal|tangent|color|uv\d?|skinIndex|skinWeight|instance(Matrix|Color|Anchor|Random))$/;

/** A number in [0, 1) for each thing, from its id alone. */
export function randomsOf({ ids, count }: Instances): Float32Array {
  const prefix = hashString(0, ids.prefix);
  const randoms = new Float32Array(count);
  for (let row = 0; row < count; row++) {
    let hash = prefix;
    for (let part = 0; part < ID_STRIDE; part++) hash = hashInteger(hash, ids.parts[row * ID_STRIDE + part]);
    // Only the 24 bits that f32 holds, or it could round up to 1.
    randoms[row] = (hash >>> 8) / 0x1000000;
  }
  return randoms;
}

/** Things with all that is needed to write them. */
export interface InstanceRows {
  readonly transforms: Float64Array;
  readonly randoms: Float32Array;
  readonly floats: readonly Float32Array[];
}

export class InstanceData {
  readonly matrices: InstancedBufferAttribute;
  readonly extras: InstancedInterleavedBuffer;

  constructor(
    readonly capacity: number,
    private readonly floatNames: readonly string[],
  ) {
    const stride = FIXED_FLOATS + floatNames.length;
    this.matrices = new InstancedBufferAttribute(new Float32Array(16 * capacity), 16);
    this.extras = new InstancedInterleavedBuffer(new Float32Array(stride * capacity), stride);
  }

  attachTo(geometry: BufferGeometry): BufferGeometry {
    geometry.setAttribute('instanceAnchor', new InterleavedBufferAttribute(this.extras, 3, 0));
    geometry.setAttribute('instanceRandom', new InterleavedBufferAttribute(this.extras, 1, 3));
    for (const [index, name] of this.floatNames.entries()) {
      const attribute = new InterleavedBufferAttribute(this.extras, 1, FIXED_FLOATS + index);
      geometry.setAttribute(TAKEN.test(name) ? `float_${name}` : name, attribute);
    }
    return geometry;
  }

  /** Writes one thing, raised by `lift`. The origin is taken off in f64. */
  write(slot: number, { transforms, randoms, floats }: InstanceRows, row: number, origin: Vec3, lift: number): void {
    const from = row * TRANSFORM_STRIDE;
    const x = transforms[from + 3];
    const y = transforms[from + 4];
    const z = transforms[from + 5];
    const w = transforms[from + 6];
    const scaleX = transforms[from + 7];
    const scaleY = transforms[from + 8];
    const scaleZ = transforms[from + 9];
    const matrices = this.matrices.array;
    const at = 16 * slot;
    matrices[at] = (1 - 2 * (y * y + z * z)) * scaleX;
    matrices[at + 1] = 2 * (x * y + z * w) * scaleX;
    matrices[at + 2] = 2 * (x * z - y * w) * scaleX;
    matrices[at + 4] = 2 * (x * y - z * w) * scaleY;
    matrices[at + 5] = (1 - 2 * (x * x + z * z)) * scaleY;
    matrices[at + 6] = 2 * (y * z + x * w) * scaleY;
    matrices[at + 8] = 2 * (x * z + y * w) * scaleZ;
    matrices[at + 9] = 2 * (y * z - x * w) * scaleZ;
    matrices[at + 10] = (1 - 2 * (x * x + y * y)) * scaleZ;
    matrices[at + 12] = transforms[from] - origin[0];
    matrices[at + 13] = transforms[from + 1] - origin[1] + lift;
    matrices[at + 14] = transforms[from + 2] - origin[2];
    matrices[at + 15] = 1;

    const extras = this.extras.array;
    const first = this.extras.stride * slot;
    for (let axis = 0; axis < 3; axis++) extras[first + axis] = matrices[at + 12 + axis];
    extras[first + 3] = randoms[row];
    for (let index = 0; index < floats.length; index++) extras[first + FIXED_FLOATS + index] = floats[index][row];
  }
}
