// Signed distances in metres. None changes by more than a metre for each metre moved, which is what bounds it in a box.

import { clamp, hypot } from '../math/scalar.js';
import { cosDegrees, sinDegrees } from '../math/trigonometry.js';
import { checkPositive, checkRange, refuse } from '../mesh/check-options.js';
import type { Vec3 } from '../values/box.js';
import { checkKeys } from '../values/check-keys.js';
import { LIMITS } from '../values/limits.js';
import type { Extent } from '../values/mesh.js';
import { countSamples } from '../values/samples.js';
import { between, lengthOf, mix, perAxis } from '../values/vectors.js';
import { checkPoint, type DistanceField, updateAt } from './distance-field.js';

export type Distance = (x: number, y: number, z: number) => number;

/** Where a shape lies, and how it is turned. */
export interface Pose {
  /** Default [0, 0, 0]. */
  readonly center?: Vec3;
  /** Degrees about x, then y, then z. */
  readonly rotate?: Vec3;
}

/** Covers rounding, as a share of the distances involved. */
const SLACK = 1e-9;

/** The field of a shape within `hull`, whose value is at least `least` of the distance to that. */
export function shapeField(distance: Distance, hull: Extent, least = 1): DistanceField {
  return {
    sample: (samples) => updateAt(samples, new Float64Array(countSamples(samples)), distance),
    interval({ min, max }) {
      const center = mix(min, max, 0.5);
      const middle = distance(center[0], center[1], center[2]);
      const spread = lengthOf(between(min, max)) / 2;
      const slack = SLACK * (spread + Math.abs(middle)) + 8 * Number.EPSILON * lengthOf(center);
      const gap = lengthOf(perAxis((axis) => Math.max(hull.min[axis] - max[axis], min[axis] - hull.max[axis], 0)));
      const low = Math.max(middle - spread - slack, gap > 0 ? least * gap * (1 - SLACK) : -Infinity);
      return [low, middle + spread + slack];
    },
  };
}

function turned(vector: Vec3, degrees: Vec3): Vec3 {
  const result: [number, number, number] = [...vector];
  for (let axis = 0; axis < 3; axis++) {
    const [u, v] = [(axis + 1) % 3, (axis + 2) % 3];
    const [sine, cosine] = [sinDegrees(degrees[axis]), cosDegrees(degrees[axis])];
    [result[u], result[v]] = [result[u] * cosine - result[v] * sine, result[u] * sine + result[v] * cosine];
  }
  return result;
}

/** Moves and turns a shape that lies within `half` of its own origin. */
function posed(
  { center = [0, 0, 0], rotate = [0, 0, 0] }: Pose,
  half: Vec3,
  local: Distance,
  least = 1,
): DistanceField {
  checkPoint('center', center);
  checkPoint('rotate', rotate);
  const axes = [turned([1, 0, 0], rotate), turned([0, 1, 0], rotate), turned([0, 0, 1], rotate)];
  const [[ax, ay, az], [bx, by, bz], [cx, cy, cz]] = axes;
  const [centerX, centerY, centerZ] = center;
  const reach = perAxis((axis) => axes.reduce((sum, own, index) => sum + Math.abs(own[axis]) * half[index], 0));
  const distance: Distance = (worldX, worldY, worldZ) => {
    const x = worldX - centerX;
    const y = worldY - centerY;
    const z = worldZ - centerZ;
    return local(ax * x + ay * y + az * z, bx * x + by * y + bz * z, cx * x + cy * y + cz * z);
  };
  const corner = (sign: number): Vec3 => perAxis((axis) => center[axis] + sign * reach[axis]);
  return shapeField(distance, { min: corner(-1), max: corner(1) }, least);
}

function sizesOf(name: string, size: number | Vec3): Vec3 {
  if (Array.isArray(size) && size.length !== 3) refuse(name, size, 'a number, or [x, y, z]');
  const sizes = perAxis((axis) => (Array.isArray(size) ? size[axis] : size));
  for (const each of sizes) checkPositive(name, each);
  return sizes;
}

/** The distance to a box, from how far past each of its three pairs of sides a point is. */
export function pastSides(x: number, y: number, z: number): number {
  const most = Math.max(x, y, z);
  return most > 0 ? hypot(Math.max(x, 0), Math.max(y, 0), Math.max(z, 0)) : most;
}

/**
 * A ball, or with three radii an ellipsoid, whose distances are true only along its shortest axis.
 *
 * @example
 * const potato = sphereField({ center: [0, 20, 0], radius: [30, 18, 22], rotate: [0, 40, 10] });
 */
export function sphereField(options: Pose & { readonly radius: number | Vec3 }): DistanceField {
  checkKeys(options, 'center rotate radius');
  const radii = sizesOf('radius', options.radius);
  const least = Math.min(...radii);
  const [perX, perY, perZ] = radii.map((radius) => least / radius);
  return posed(options, radii, (x, y, z) => hypot(x * perX, y * perY, z * perZ) - least, least / Math.max(...radii));
}

/** A box about its centre. `rounding` is the radius of its edges, in metres. */
export function boxField(options: Pose & { readonly size: number | Vec3; readonly rounding?: number }): DistanceField {
  checkKeys(options, 'center rotate size rounding');
  const sizes = sizesOf('size', options.size);
  const half = perAxis((axis) => sizes[axis] / 2);
  const { rounding = 0 } = options;
  checkRange('rounding', rounding, 0, Math.min(...half));
  const [coreX, coreY, coreZ] = half.map((each) => each - rounding);
  const distance: Distance = (x, y, z) =>
    pastSides(Math.abs(x) - coreX, Math.abs(y) - coreY, Math.abs(z) - coreZ) - rounding;
  return posed(options, half, distance);
}

/** An upright cylinder about its centre; with another `topRadius`, which may be 0, a cone. */
export function cylinderField(
  options: Pose & { readonly radius: number; readonly height: number; readonly topRadius?: number },
): DistanceField {
  checkKeys(options, 'center rotate radius height topRadius');
  const { radius, height, topRadius = radius } = options;
  checkPositive('radius', radius);
  checkPositive('height', height);
  checkRange('topRadius', topRadius, 0, LIMITS.coordinate);
  const taper = topRadius - radius;
  const widest = Math.max(radius, topRadius);
  return posed(options, [widest, height / 2, widest], (x, middleY, z) => {
    const y = middleY + height / 2;
    const out = hypot(x, z) - radius;
    const along = clamp((out * taper + y * height) / (taper * taper + height * height), 0, 1);
    const toSide = hypot(out - along * taper, y - along * height);
    const toEnd = Math.min(hypot(Math.max(out, 0), y), hypot(Math.max(out - taper, 0), y - height));
    return (y > 0 && y < height && out * height < taper * y ? -1 : 1) * Math.min(toSide, toEnd);
  });
}

/** A level ring: `radius` is to the middle of its tube, and `tubeRadius` is the tube's own. */
export function torusField(options: Pose & { readonly radius: number; readonly tubeRadius: number }): DistanceField {
  checkKeys(options, 'center rotate radius tubeRadius');
  const { radius, tubeRadius } = options;
  checkPositive('radius', radius);
  checkPositive('tubeRadius', tubeRadius);
  return posed(
    options,
    [radius + tubeRadius, tubeRadius, radius + tubeRadius],
    (x, y, z) => hypot(hypot(x, z) - radius, y) - tubeRadius,
  );
}

/** All that is within `radius` of a line through some points: a limb, an arch, or a passage to cut out. */
export function capsuleField(options: { readonly through: readonly Vec3[]; readonly radius: number }): DistanceField {
  checkKeys(options, 'through radius');
  const { through, radius } = options;
  if (!Array.isArray(through) || through.length < 2 || through.length > LIMITS.profilePoints)
    refuse('through', through?.length > 2 ? 'too long' : through, `2 to ${LIMITS.profilePoints} points as [x, y, z]`);
  for (const [index, point] of through.entries()) checkPoint(`through[${index}]`, point);
  checkPositive('radius', radius);
  const points = Float64Array.from(through.flat());
  const distance: Distance = (x, y, z) => {
    let least = Number.POSITIVE_INFINITY;
    for (let at = 0; at < points.length - 3; at += 3) {
      const runX = points[at + 3] - points[at];
      const runY = points[at + 4] - points[at + 1];
      const runZ = points[at + 5] - points[at + 2];
      const toX = x - points[at];
      const toY = y - points[at + 1];
      const toZ = z - points[at + 2];
      const squared = runX * runX + runY * runY + runZ * runZ;
      const along = squared > 0 ? clamp((toX * runX + toY * runY + toZ * runZ) / squared, 0, 1) : 0;
      least = Math.min(least, hypot(toX - along * runX, toY - along * runY, toZ - along * runZ));
    }
    return least - radius;
  };
  return shapeField(distance, {
    min: perAxis((axis) => Math.min(...through.map((point) => point[axis])) - radius),
    max: perAxis((axis) => Math.max(...through.map((point) => point[axis])) + radius),
  });
}
