import { checkCoordinates, refuse } from '../mesh/check-options.js';
import type { Vec3 } from '../values/box.js';

export function checkVector(name: string, value: Vec3): void {
  if (value?.length !== 3) refuse(name, value, 'three numbers, [x, y, z]');
  checkCoordinates(name, value);
}

/** One number stands for all three axes. */
export function toVector(name: string, value: number | Vec3): Vec3 {
  const vector: Vec3 = typeof value === 'number' ? [value, value, value] : value;
  checkVector(name, vector);
  return vector;
}
