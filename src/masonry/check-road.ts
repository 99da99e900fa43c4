import { hypot, lerp } from '../math/scalar.js';
import { checkList, checkRange, refuse } from '../mesh/check-options.js';
import type { Vec3 } from '../values/box.js';
import { checkKeys } from '../values/check-keys.js';
import { checkLimit } from '../values/limits.js';
import type { Road } from './building.js';
import { checkGroundPlace } from './check-wall.js';
import type { Leg } from './openings/arches.js';

/** Metres. Short legs keep their bounds small. */
const LONGEST_LEG = 32;

export function legsOf(road: Road): Leg[] {
  checkKeys(road, 'through width');
  const { through, width } = road;
  checkRange('width', width, 0.1, 100);
  if (checkList('through', through).length < 2) refuse('through.length', through.length, 'two or more points');
  const points = Array.from(through, (point, at): Vec3 => {
    const [x, z] = checkGroundPlace(() => `through[${at}]`, point);
    return [x, point.length === 3 ? point[1] : Number.NaN, z];
  });
  const lengths = points.slice(1).map(([x, , z], at) => hypot(x - points[at][0], z - points[at][2]));
  checkLimit(
    'roadLength',
    lengths.reduce((sum, length) => sum + length, 0),
    'metres of one road',
    'Split it into several.',
  );
  const legs = lengths.flatMap((length, at) => {
    const [start, end] = [points[at], points[at + 1]];
    const count = Math.ceil(length / LONGEST_LEG);
    const place = (cut: number): Vec3 => [
      lerp(start[0], end[0], cut / count),
      lerp(start[1], end[1], cut / count),
      lerp(start[2], end[2], cut / count),
    ];
    return Array.from({ length: count }, (_, cut): Leg => {
      const [from, to] = [place(cut), place(cut + 1)];
      const bounds = [
        Math.min(from[0], to[0]),
        Math.min(from[2], to[2]),
        Math.max(from[0], to[0]),
        Math.max(from[2], to[2]),
      ] as const;
      return { from, to, width, bounds };
    });
  });
  for (const [at, leg] of legs.entries()) [leg.before, leg.after] = [legs[at - 1], legs[at + 1]];
  return legs;
}
