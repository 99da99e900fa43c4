import { isNumberIn } from '../math/scalar.js';
import type { Vec3 } from './box.js';
import { checkKeys } from './check-keys.js';
import { LIMITS } from './limits.js';
import { WorldloomError } from './problem.js';
import type { VolumeEdit } from './volume.js';

function demand(name: string, value: unknown, valid: boolean, allowed: string): void {
  if (valid) return;
  const found = Array.isArray(value) ? `[${value.join(', ')}]` : typeof value === 'string' ? `"${value}"` : value;
  throw new WorldloomError('INVALID_VALUE', `An edit's ${name} must be ${allowed}; found ${found}.`);
}

function isMetres(value: unknown, least: number): boolean {
  return isNumberIn(value, least, LIMITS.coordinate);
}

function checkedPoint(name: string, point: Vec3): Vec3 {
  const valid = Array.isArray(point) && point.length === 3 && point.every((part) => isMetres(part, -LIMITS.coordinate));
  demand(name, point, valid, `[x, y, z] within ${LIMITS.coordinate.toExponential()} m of the origin`);
  return [...point];
}

/** A copy of an edit, so that its caller may reuse the original. */
export function checkedEdit(edit: VolumeEdit): VolumeEdit {
  checkKeys(edit, 'type material blend center radius min max');
  const { type, material, blend = 0 } = edit;
  demand('type', type, type === 'dig' || type === 'fill', 'dig or fill');
  demand('material', material, material === undefined || typeof material === 'string', 'a name');
  demand('blend', blend, isMetres(blend, 0), 'a number of metres from 0');
  const shape = ['center', 'radius', 'min', 'max'].filter((name) => name in edit).join(' and ');
  const shaped = shape === 'center and radius' || shape === 'min and max';
  demand('shape', shape || 'neither', shaped, 'a ball with center and radius, or else a box with min and max');
  if ('min' in edit) {
    const [min, max] = [checkedPoint('min', edit.min), checkedPoint('max', edit.max)];
    const ordered = min.every((low, axis) => low < max[axis]);
    demand('max', max, ordered, `above its min, [${min.join(', ')}], on every axis`);
    return { ...edit, min, max };
  }
  demand('radius', edit.radius, isMetres(edit.radius, Number.MIN_VALUE), 'metres above 0');
  return { ...edit, center: checkedPoint('center', edit.center) };
}
