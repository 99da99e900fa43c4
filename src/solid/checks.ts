import { checkCoordinates, refuse } from '../mesh/check-options.js';
import type { Vec3 } from '../values/box.js';

export function checkCount(name: string, value: number, least: number, most: number): void {
  if (!(Number.isInteger(value) && value >= least && value <= most))
    refuse(name, value, `a whole number from ${least} to ${most}`);
}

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

export function formatPoint(point: readonly number[]): string {
  return `[${point.map((value) => Number(value.toFixed(4))).join(', ')}]`;
}
