import { LIMITS } from '../values/limits.js';
import type { VolumeEdit } from '../values/volume.js';
import { checkExtent, checkKeys, checkOption, checkPoint, isWithin } from './check-options.js';

/** A copy of an edit, so that its caller may reuse the original. */
export function checkedEdit(edit: VolumeEdit): VolumeEdit {
  checkKeys(edit, 'type material blend center radius min max');
  const { type, material, blend = 0 } = edit;
  checkOption("An edit's type", type, type === 'dig' || type === 'fill', 'dig or fill');
  checkOption("An edit's material", material, material === undefined || typeof material === 'string', 'a name');
  checkOption("An edit's blend", blend, isWithin(blend, 0, LIMITS.coordinate), 'a number of metres from 0');
  const shape = ['center', 'radius', 'min', 'max'].filter((name) => name in edit).join();
  const shaped = shape === 'center,radius' || shape === 'min,max';
  checkOption('An edit', edit, shaped, 'a ball with center and radius, or else a box with min and max');
  if ('min' in edit) return { ...edit, ...checkExtent('An edit', edit) };
  const { center, radius } = edit;
  checkOption("An edit's radius", radius, isWithin(radius, Number.MIN_VALUE, LIMITS.coordinate), 'metres above 0');
  return { ...edit, center: [...checkPoint("An edit's center", center)] };
}
