import { cofactors, isMirrored, type Matrix } from './matrix.js';

export interface Floats {
  readonly size: number;
  readonly values: Float32Array;
}

/** Triangles while they are read. Every attribute is in floats, and POSITION is one of them. */
export interface Geometry {
  readonly indices: Uint32Array;
  readonly attributes: Record<string, Floats>;
}

export function countVertices(geometry: Geometry): number {
  return geometry.attributes.POSITION.values.length / 3;
}

/** Stores a vector at unit length. Stores nothing and returns false if it has no direction. */
export function storeUnit(values: Float32Array, at: number, x: number, y: number, z: number): boolean {
  const length = Math.sqrt(x * x + y * y + z * z);
  if (!(length > 1e-150 && length < Infinity)) return false;
  values[at] = x / length;
  values[at + 1] = y / length;
  values[at + 2] = z / length;
  return true;
}

/** A direction that the matrix collapses stays as it was. */
function turn({ size, values }: Floats, m: Matrix, sign: number, start: number, end: number): void {
  for (let at = start * size; at < end * size; at += size) {
    const x = values[at] * sign;
    const y = values[at + 1] * sign;
    const z = values[at + 2] * sign;
    storeUnit(
      values,
      at,
      m[0] * x + m[3] * y + m[6] * z,
      m[1] * x + m[4] * y + m[7] * z,
      m[2] * x + m[5] * y + m[8] * z,
    );
  }
}

/** Transforms the vertices from `start` up to `end` in place. Winding is the caller's concern. */
export function transformVertices(attributes: Geometry['attributes'], m: Matrix, start: number, end: number): void {
  const { POSITION, NORMAL, TANGENT } = attributes;
  const positions = POSITION.values;
  for (let at = start * 3; at < end * 3; at += 3) {
    const x = positions[at];
    const y = positions[at + 1];
    const z = positions[at + 2];
    positions[at] = m[0] * x + m[3] * y + m[6] * z + m[9];
    positions[at + 1] = m[1] * x + m[4] * y + m[7] * z + m[10];
    positions[at + 2] = m[2] * x + m[5] * y + m[8] * z + m[11];
  }
  const sign = isMirrored(m) ? -1 : 1;
  if (NORMAL) turn(NORMAL, cofactors(m), sign, start, end);
  if (!TANGENT) return;
  turn(TANGENT, m, 1, start, end);
  for (let vertex = start; vertex < end; vertex++) TANGENT.values[vertex * 4 + 3] *= sign;
}
