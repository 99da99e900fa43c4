import type { Entry } from './entry.js';

/** Numbers in an affine matrix: where the x, y and z axes go, then the translation. */
export const MATRIX_SIZE = 12;

export type Matrix = readonly number[];

export const IDENTITY: Matrix = [1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0];

/** The matrix that applies `b` and then `a`. */
export function multiply(a: Matrix, b: Matrix): Matrix {
  const product: number[] = [];
  for (let column = 0; column < MATRIX_SIZE; column += 3) {
    for (let row = 0; row < 3; row++) {
      const turned = a[row] * b[column] + a[3 + row] * b[column + 1] + a[6 + row] * b[column + 2];
      product.push(column === 9 ? turned + a[9 + row] : turned);
    }
  }
  return product;
}

/** Drops the last row of one of glTF's 4x4 matrices. */
export function fromColumns(m: ArrayLike<number>): Matrix {
  return [m[0], m[1], m[2], m[4], m[5], m[6], m[8], m[9], m[10], m[12], m[13], m[14]];
}

export function compose(translation: ArrayLike<number>, rotation: ArrayLike<number>, scale: ArrayLike<number>): Matrix {
  const x = rotation[0];
  const y = rotation[1];
  const z = rotation[2];
  const w = rotation[3];
  // Dividing by the squared length makes a quaternion of any length a pure rotation, and a zero one none.
  const squared = x * x + y * y + z * z + w * w;
  const k = squared === 0 ? 0 : 2 / squared;
  return [
    scale[0] * (1 - k * (y * y + z * z)),
    scale[0] * k * (x * y + z * w),
    scale[0] * k * (x * z - y * w),
    scale[1] * k * (x * y - z * w),
    scale[1] * (1 - k * (x * x + z * z)),
    scale[1] * k * (y * z + x * w),
    scale[2] * k * (x * z + y * w),
    scale[2] * k * (y * z - x * w),
    scale[2] * (1 - k * (x * x + y * y)),
    translation[0],
    translation[1],
    translation[2],
  ];
}

export function localMatrix(node: Entry): Matrix {
  const matrix = node.numbers('matrix', 16);
  if (matrix) return fromColumns(matrix);
  const translation = node.numbers('translation', 3) ?? [0, 0, 0];
  return compose(translation, node.numbers('rotation', 4) ?? [0, 0, 0, 1], node.numbers('scale', 3) ?? [1, 1, 1]);
}

/** The inverse transpose times the determinant. Unlike the inverse, it exists for a flattened node too. */
export function cofactors(m: Matrix): Matrix {
  return [
    m[4] * m[8] - m[5] * m[7],
    m[5] * m[6] - m[3] * m[8],
    m[3] * m[7] - m[4] * m[6],
    m[7] * m[2] - m[8] * m[1],
    m[8] * m[0] - m[6] * m[2],
    m[6] * m[1] - m[7] * m[0],
    m[1] * m[5] - m[2] * m[4],
    m[2] * m[3] - m[0] * m[5],
    m[0] * m[4] - m[1] * m[3],
  ];
}

export function isMirrored(m: Matrix): boolean {
  const c = cofactors(m);
  return m[0] * c[0] + m[1] * c[1] + m[2] * c[2] < 0;
}
