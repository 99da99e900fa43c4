import { isNumberIn } from '../math/scalar.js';
import type { Box, Vec2, Vec3 } from '../values/box.js';
import { LIMITS } from '../values/limits.js';
import type { Extent } from '../values/mesh.js';
import { WorldloomError } from '../values/problem.js';
import { quote } from '../values/quote.js';

export function checkOption(name: string, value: unknown, valid: boolean, allowed: string): void {
  if (!valid) throw new WorldloomError('INVALID_VALUE', `${name} must be ${allowed}; found ${quote(value)}.`);
}

export function checkBox(name: string, box: Box): Box {
  const numbers =
    Array.isArray(box) &&
    box.length === 4 &&
    box.every((value) => typeof value === 'number' && Math.abs(value) <= LIMITS.coordinate);
  const allowed = `minX, minZ, maxX, maxZ, each minimum below its maximum and all within ${LIMITS.coordinate.toExponential()} m of the origin`;
  checkOption(name, box, numbers && box[0] < box[2] && box[1] < box[3], allowed);
  return box;
}

function checkCoordinates(name: string, place: unknown, lengths: readonly number[], forms: string): void {
  const { coordinate } = LIMITS;
  const valid =
    Array.isArray(place) &&
    lengths.includes(place.length) &&
    place.every((value) => isNumberIn(value, -coordinate, coordinate));
  checkOption(name, place, valid, `${forms} within ${coordinate.toExponential()} m of the origin`);
}

export function checkPoint(name: string, point: Vec3): Vec3 {
  checkCoordinates(name, point, [3], '[x, y, z]');
  return point;
}

export function checkPlace(name: string, place: Vec2 | Vec3): Vec2 | Vec3 {
  checkCoordinates(name, place, [2, 3], '[x, z] or [x, y, z]');
  return place;
}

/** A box of the ground plane, which is of every height, or one in three axes. */
export function checkSpace(box: Box | Extent): Extent {
  if (typeof box !== 'object' || box === null || !('min' in box)) {
    const [minX, minZ, maxX, maxZ] = checkBox('box', box);
    return { min: [minX, -Infinity, minZ], max: [maxX, Infinity, maxZ] };
  }
  return checkExtent('The box', box);
}

export function checkExtent(name: string, extent: Extent): Extent {
  const [min, max] = [checkPoint(`${name}'s min`, extent.min), checkPoint(`${name}'s max`, extent.max)];
  const ordered = min.every((low, axis) => low < max[axis]);
  checkOption(`${name}'s max`, max, ordered, `above its min, [${min.join(', ')}], on every axis`);
  return { min: [...min], max: [...max] };
}

export function checkTileSize(size: number | undefined): number | undefined {
  checkOption('The tile size', size, size === undefined || (size > 0 && size < Infinity), 'a number of metres above 0');
  return size;
}
