import type { Seed } from '../math/hash.js';
import { formatCount, LIMITS } from '../values/limits.js';
import { WorldloomError } from '../values/problem.js';
import type { Axis } from '../values/samples.js';

/** Twice the limit on coordinates: the width of the widest world, and room for tiles that overhang its edge. */
const FARTHEST = 2 * LIMITS.coordinate;
/** Far below any real size, and far above where squares underflow. */
const LEAST_LENGTH = 1e-9;

export function refuse(name: string, found: unknown, allowed: string): never {
  const shown = Array.isArray(found) ? `[${found.join(', ')}]` : typeof found === 'string' ? `"${found}"` : found;
  const text = String(shown).replaceAll('[object Object]', '{...}');
  throw new WorldloomError('INVALID_VALUE', `${name} is ${text}; give ${allowed}.`, { path: name });
}

export function formatPoint(point: readonly number[]): string {
  return `[${point.map((value) => Number(value.toFixed(4))).join(', ')}]`;
}

export function checkCount(name: string, value: number, least: number, most: number): void {
  if (!(Number.isInteger(value) && value >= least && value <= most))
    refuse(name, value, `a whole number from ${least} to ${most}`);
}

export function checkPositive(name: string, value: number): void {
  if (typeof value === 'number' && value >= LEAST_LENGTH && value <= FARTHEST) return;
  refuse(name, value, `a positive number, from ${LEAST_LENGTH} to ${formatCount(FARTHEST)}`);
}

export function checkWhole(name: string, value: number, least: number): void {
  if (!Number.isSafeInteger(value) || value < least) refuse(name, value, `a whole number, ${least} or more`);
}

export function checkRange(name: string, value: number, least: number, most: number): void {
  if (!(typeof value === 'number' && value >= least && value <= most))
    refuse(name, value, `a number from ${least} to ${most}`);
}

export function checkSeed(seed: Seed): void {
  if (typeof seed !== 'string' && !Number.isSafeInteger(seed)) refuse('seed', seed, 'a safe integer or a string');
}

export function checkChoice(name: string, value: string, choices: readonly string[]): void {
  if (!choices.includes(value)) refuse(name, value, `one of ${choices.join(', ')}`);
}

export function checkCoordinate(name: string, value: number): void {
  if (typeof value === 'number' && Math.abs(value) <= FARTHEST) return;
  refuse(name, value, `a number within ${formatCount(LIMITS.coordinate)} m of the origin`);
}

export function checkCoordinates(name: string, values: ArrayLike<number>): void {
  for (let index = 0; index < values.length; index++) {
    const value = values[index];
    if (!(typeof value === 'number' && Math.abs(value) <= FARTHEST)) checkCoordinate(`${name}[${index}]`, value);
  }
}

export function checkHeights(heights: ArrayLike<number>, columns: number, rows: number): void {
  if (heights?.length !== columns * rows) {
    refuse('heights.length', heights?.length, `${columns * rows} heights: ${rows} rows of ${columns}`);
  }
  checkCoordinates('heights', heights);
}

export function checkAxis(name: string, axis: Axis): void {
  if (!Number.isSafeInteger(axis?.start)) refuse(`${name}.start`, axis?.start, 'a whole number');
  checkWhole(`${name}.count`, axis.count, 2);
  checkPositive(`${name}.step`, axis.step);
  checkCoordinate(`The first position on ${name}`, axis.start * axis.step);
  checkCoordinate(`The last position on ${name}`, (axis.start + axis.count - 1) * axis.step);
}

export function checkList<Item>(name: string, list: readonly Item[], most = Infinity): readonly Item[] {
  if (!Array.isArray(list)) refuse(name, list, 'a list');
  checkCount(`${name}.length`, list.length, 0, most);
  return list;
}
