import { cosDegrees } from '../math/trigonometry.js';
import { refuse } from '../mesh/check-options.js';
import { cleanRings, encloses } from '../mesh/rings.js';
import { boxOwns, padBox, type Vec2 } from '../values/box.js';
import { boxAround, distance, facing, type Line, rayThrough, step, yawTowards } from '../values/flat.js';
import { GREATEST_SIZE } from './check-settlement.js';
import { Dice } from './dice.js';
import type { SettlementOptions } from './plan.js';
import { roadsWithin } from './streets.js';

/** The most that each harmonic, from the second up, adds to the radius. */
const LOBES = [0.1, 0.07, 0.045, 0.025];
/** Metres that a fence keeps from the bounds of the site. */
const BOUNDS_MARGIN = 1.5;
/** A road that comes no farther than this many metres into a boundary is left outside it. */
const BRUSH = 12;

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

/** Draws a boundary back, towards its centre, from the roads that would only brush it. */
function clearOfRoads(boundary: Line, { center, size, site }: SettlementOptions): Line {
  const isDeep = (point: Vec2): boolean =>
    encloses(boundary, point) && boundary.every((corner) => distance(corner, point) > Math.min(BRUSH, 0.12 * size));
  const brushing = roadsWithin(site, padBox(boxAround(boundary), BRUSH)).filter(({ points }) => !points.some(isDeep));
  return boundary.map((corner) => {
    const way = facing(yawTowards(center, corner));
    let radius = distance(center, corner);
    for (const { points, width } of brushing)
      for (const point of points)
        radius = Math.min(radius, rayThrough(center, way, point, width / 2 + 2.5)?.[0] ?? radius);
    return radius < distance(center, corner) ? step(center, way, Math.max(radius, size / 8)) : corner;
  });
}

/** The drawn boundary, cleaned, or else the one that the seed gives. Both turn from +X towards +Z. */
export function boundaryOf(options: SettlementOptions): Line {
  if (options.boundary === undefined) return clearOfRoads(irregularBoundary(options), options);
  const [ring] = cleanRings('boundary', [options.boundary]);
  const box = boxAround(ring);
  const width = Math.max(box[2] - box[0], box[3] - box[1]);
  if (width > 2 * GREATEST_SIZE) refuse('boundary', `${Math.round(width)} m wide`, 'one of at most 2,000 m');
  return ring;
}
