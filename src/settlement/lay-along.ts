import type { Vec2 } from '../values/box.js';
import { distance, partWay, toWorld, wrapDegrees, yawTowards } from '../values/flat.js';
import { type Figure, longAxisOf } from './figure.js';
import type { Placement } from './plan.js';

/**
 * Stretches a model's long horizontal axis from one end to the other, and across to `width` if that is given. Of the
 * two ways round, it takes that in which its front is nearer to `front`.
 */
export function layAlong(
  figure: Figure,
  [from, to]: readonly [Vec2, Vec2],
  front: number,
  width?: number,
): Pick<Placement, 'model' | 'at' | 'yaw' | 'scale' | 'lift'> {
  const long = longAxisOf(figure);
  const { model, lift } = figure.entry;
  const scale: [number, number, number] = [...figure.scale];
  if (long.length > 0) scale[long.axis] *= distance(from, to) / long.length;
  if (width !== undefined && long.width > 0) scale[2 - long.axis] *= width / long.width;
  const along = yawTowards(from, to) - (long.axis === 0 ? 90 : 0);
  const yaw = wrapDegrees(Math.abs(wrapDegrees(along - figure.entry.yaw - front)) > 91 ? along + 180 : along);
  const { min, max } = figure.shape.extent;
  const offset = (-scale[long.axis] * (min[long.axis] + max[long.axis])) / 2;
  const [at] = toWorld([long.axis === 0 ? [offset, 0] : [0, offset]], partWay(from, to, 0.5), yaw);
  return { model, at, yaw, scale, lift };
}
