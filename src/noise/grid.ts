import { hashInteger, unitFloat } from '../math/hash.js';
import type { Vec2, Vec3 } from '../values/box.js';

/** How a basis's grid sits in space: the axes of its coordinates u, v and w, as x, y, z in units of a wavelength. */
export type GridAxes = readonly [u: Vec3, v: Vec3, w: Vec3];

// Written out, because nothing may be computed at import time.
const ROOT_HALF = Math.SQRT1_2;
const ROOT_THIRD = 0.5773502691896257;
const ROOT_SIXTH = 0.408248290463863;
const ROOT_TWO_THIRDS = 0.816496580927726;
const ROOT_FOUR_THIRDS = 1.1547005383792515;
const ROOT_THREE_HALVES = 1.224744871391589;

export const SQUARE_GRID: GridAxes = [
  [1, 0, 0],
  [0, 0, 1],
  [0, 0, 0],
];

/** Triangles as large as those of Perlin's simplex noise. */
export const TRIANGULAR_GRID: GridAxes = [
  [ROOT_THREE_HALVES, 0, ROOT_HALF],
  [ROOT_THREE_HALVES, 0, -ROOT_HALF],
  [0, 0, 0],
];

/** Cubes that stand on a corner, so that no level slice runs along a face and every one looks alike. */
export const CUBIC_GRID: GridAxes = [
  [ROOT_SIXTH, ROOT_THIRD, ROOT_HALF],
  [ROOT_SIXTH, ROOT_THIRD, -ROOT_HALF],
  [-ROOT_TWO_THIRDS, ROOT_THIRD, 0],
];

/** The same cubes, pressed to half their height, which makes six nearly regular tetrahedra of each. */
export const TETRAHEDRAL_GRID: GridAxes = [
  [ROOT_SIXTH, ROOT_FOUR_THIRDS, ROOT_HALF],
  [ROOT_SIXTH, ROOT_FOUR_THIRDS, -ROOT_HALF],
  [-ROOT_TWO_THIRDS, ROOT_FOUR_THIRDS, 0],
];

/** The cosine and sine of a uniformly random angle. Found by rejection, which is cheaper than portable trigonometry. */
function randomTurn(hash: number): Vec2 {
  for (let attempt = 0; attempt < 64; attempt++) {
    const bits = hashInteger(hash, 3 + attempt);
    const x = (bits >> 16) + 0.5;
    const z = ((bits << 16) >> 16) + 0.5;
    const length = Math.sqrt(x * x + z * z);
    if (length < 32768) return [x / length, z / length];
  }
  return [1, 0];
}

/**
 * Appends three rows `perX, perY, perZ, shift` that take metres to one octave's grid coordinates. The hash turns the
 * grid about y and shifts it by part of a cell, so that octaves share no direction and no grid point.
 */
export function appendGrid(rows: number[], axes: GridAxes, frequency: Vec3, hash: number): void {
  const [cos, sin] = randomTurn(hash);
  for (let row = 0; row < 3; row++) {
    const [x, y, z] = axes[row];
    const shift = unitFloat(hashInteger(hash, row));
    rows.push((x * cos - z * sin) * frequency[0], y * frequency[1], (x * sin + z * cos) * frequency[2], shift);
  }
}
