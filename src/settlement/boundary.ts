import { cosDegrees } from '../math/trigonometry.js';
import { refuse } from '../mesh/check-options.js';
import { cleanRings } from '../mesh/rings.js';
import { boxOwns, padBox, type Vec2 } from '../values/box.js';
import { GREATEST_SIZE } from './check-settlement.js';
import { Dice } from './dice.js';
import { boxAround, facing, type Line, step } from './flat.js';
import type { SettlementOptions } from './plan.js';

/** The most that each harmonic, from the second up, adds to the radius. */
const LOBES = [0.1, 0.07, 0.045, 0.025];
/** Metres that a fence keeps from the bounds of the site. */
const BOUNDS_MARGIN = 1.5;

/** Corners at even yaws round the centre, the farthest at half the size, drawn in where the site ends. */
function irregularBoundary({ seed = 0, center, size, site }: SettlementOptions): Vec2[] {
  const dice = Dice.of(seed, 'boundary');
  const count = Math.max(24, Math.round(size / 3));
  const yaws = Array.from({ length: count }, (_, corner) => (-360 * corner) / count);
  const radii = yaws.map((yaw) =>
    LOBES.reduce((radius, most, lobe) => {
      const wave = cosDegrees((lobe + 2) * yaw + dice.at(lobe).roll('phase', 0, 360));
      return radius + most * dice.at(lobe).roll('depth', 0.2, 1) * wave;
    }, 1),
  );
  const scale = size / 2 / Math.max(...radii);
  const inner = site?.bounds && padBox(site.bounds, -BOUNDS_MARGIN);
  const bounds = inner && boxOwns(padBox(inner, -1), ...center) ? inner : undefined;
  return yaws.map((yaw, corner) => {
    const way = facing(yaw);
    const room = way.map((part, axis) =>
      bounds && part !== 0 ? (bounds[part > 0 ? axis + 2 : axis] - center[axis]) / part : Infinity,
    );
    return step(center, way, Math.min(radii[corner] * scale, ...room));
  });
}

/** The drawn boundary, cleaned, or else the one that the seed gives. Both turn from +X towards +Z. */
export function boundaryOf(options: SettlementOptions): Line {
  if (options.boundary === undefined) return irregularBoundary(options);
  const [ring] = cleanRings('boundary', [options.boundary]);
  const box = boxAround(ring);
  const width = Math.max(box[2] - box[0], box[3] - box[1]);
  if (width > 2 * GREATEST_SIZE) refuse('boundary', `${Math.round(width)} m wide`, 'one of at most 2,000 m');
  return ring;
}
