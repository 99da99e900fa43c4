import { atan2, cos, cosDegrees, sin, sinDegrees } from '../math/trigonometry.js';
import type { Asset } from '../values/asset.js';
import { checkKeys } from '../values/check-keys.js';
import { filterPoints, type Points } from '../values/features.js';
import type { Surface } from '../values/land.js';
import { type Instances, type ThingLabel, TRANSFORM_STRIDE } from '../values/things.js';

export interface SeatOptions {
  surface: Surface;
  /** What the points' `asset` attribute indexes. Without it they are markers. */
  assets?: readonly Asset[];
  /** How far things lean from upright toward the surface's normal, from 0 to 1. */
  tilt?: number;
}

export interface Seats {
  /** `TRANSFORM_STRIDE` numbers per point. */
  transforms: Float64Array;
  /** How far each was lowered from the surface at its anchor; not finite where it misses or overhangs the surface. */
  sunk: Float64Array;
}

/** The gap that a base may leave beneath it, a little under the 5 cm that counts as floating. */
export const ALLOWED_GAP = 0.04;

/** Writes the quaternion that turns about Y and then leans toward the normal. */
export function writeRotation(
  transforms: Float64Array,
  at: number,
  yaw: number,
  normals: Float64Array,
  row: number,
  tilt: number,
): void {
  const turnY = sinDegrees(yaw / 2);
  const turnW = cosDegrees(yaw / 2);
  const nx = normals[3 * row];
  const nz = normals[3 * row + 2];
  const sideways = tilt > 0 ? Math.sqrt(nx * nx + nz * nz) : 0;
  if (!(sideways > 0)) {
    transforms[at + 1] = turnY;
    transforms[at + 3] = turnW;
    return;
  }
  const half = (tilt * atan2(sideways, normals[3 * row + 1])) / 2;
  const leanX = (sin(half) * nz) / sideways;
  const leanZ = (sin(half) * -nx) / sideways;
  const leanW = cos(half);
  // Adding zero turns -0, which JSON cannot hold, into 0.
  transforms[at] = leanX * turnW - leanZ * turnY + 0;
  transforms[at + 1] = leanW * turnY;
  transforms[at + 2] = leanZ * turnW + leanX * turnY + 0;
  transforms[at + 3] = leanW * turnW;
}

/** Writes the quaternion of a turn about Y, then about the turned X, then about the turned Z. */
function writeAttitude(transforms: Float64Array, at: number, degrees: readonly number[]): void {
  const [sy, sx, sz] = degrees.map((angle) => sinDegrees(angle / 2));
  const [cy, cx, cz] = degrees.map((angle) => cosDegrees(angle / 2));
  transforms[at] = sx * cy * cz + cx * sy * sz + 0;
  transforms[at + 1] = cx * sy * cz - sx * cy * sz + 0;
  transforms[at + 2] = cx * cy * sz - sx * sy * cz + 0;
  transforms[at + 3] = cx * cy * cz + sx * sy * sz + 0;
}

/** Fills `outline` with the x, y, z of a footprint's corners under a transform. */
export function placeFootprint(
  outline: Float64Array,
  footprint: Float64Array,
  transforms: Float64Array,
  at: number,
): void {
  const qx = transforms[at + 3];
  const qy = transforms[at + 4];
  const qz = transforms[at + 5];
  const qw = transforms[at + 6];
  for (let from = 0, to = 0; from < footprint.length; from += 2, to += 3) {
    const x = footprint[from] * transforms[at + 7];
    const z = footprint[from + 1] * transforms[at + 9];
    outline[to] = transforms[at] + x * (1 - 2 * (qy * qy + qz * qz)) + z * 2 * (qx * qz + qy * qw);
    outline[to + 1] = transforms[at + 1] + x * 2 * (qx * qy + qz * qw) + z * 2 * (qy * qz - qx * qw);
    outline[to + 2] = transforms[at + 2] + x * 2 * (qx * qz - qy * qw) + z * (1 - 2 * (qx * qx + qy * qy));
  }
}

/**
 * Stands each point's asset on the surface at its anchor, then lowers it just enough that no part of its base floats.
 * It reads the points' `asset`, `yaw` and `scale`. Points with an `altitude`, or a `lift` above the surface, are held
 * there instead, at their `pitch` and `roll`.
 */
export function seat(points: Points, options: SeatOptions): Seats {
  const { surface, assets, tilt = 0 } = options;
  const { asset, yaw, scale, pitch, roll, altitude, lift } = points.attributes;
  const { heights, normals } = surface.probe(points);
  const transforms = new Float64Array(points.count * TRANSFORM_STRIDE);
  const sunk = new Float64Array(points.count);
  const outlines = assets?.map((each) => new Float64Array((each.footprint.length / 2) * 3)) ?? [];
  for (let row = 0, at = 0; row < points.count; row++, at += TRANSFORM_STRIDE) {
    transforms[at] = points.x[row];
    transforms[at + 1] = heights[row];
    transforms[at + 2] = points.z[row];
    writeRotation(transforms, at + 3, yaw ? yaw[row] : 0, normals, row, tilt);
    for (let axis = 7; axis < 10; axis++) transforms[at + axis] = scale ? scale[row] : 1;
    if (altitude || lift) {
      transforms[at + 1] = altitude ? altitude[row] : heights[row] + lift[row];
      writeAttitude(transforms, at + 3, [yaw?.[row] ?? 0, pitch?.[row] ?? 0, roll?.[row] ?? 0]);
    }
    if (Number.isNaN(transforms[at + 1])) {
      sunk[row] = Infinity;
    } else if (assets && !altitude && !lift) {
      const index = asset ? asset[row] : 0;
      placeFootprint(outlines[index], assets[index].footprint, transforms, at);
      sunk[row] = Math.max(surface.gapUnder(outlines[index]) - ALLOWED_GAP, 0);
      transforms[at + 1] -= sunk[row];
    }
  }
  return { transforms, sunk };
}

/** Options of `toInstances`. */
export interface InstanceOptions extends SeatOptions {
  label: ThingLabel;
  /** For each per-instance float, the attribute of the points that it comes from. */
  floats?: Readonly<Record<string, string>>;
}

/**
 * Seats the points and sorts them into one table per asset. Points that miss or overhang the surface are left out.
 *
 * @example
 * const label = { role: 'plant', node: 'woods', tags: [], attributes: {} };
 * const batches = toInstances(trees, { surface: ground, assets: paletteOf(choices).assets, label });
 */
export function toInstances(points: Points, options: InstanceOptions): Instances[] {
  checkKeys(options, 'surface assets tilt label floats');
  const { assets, floats = {} } = options;
  const { altitude, lift } = points.attributes;
  const label = altitude || lift ? { ...options.label, held: true } : options.label;
  return (assets ?? [undefined]).flatMap((asset, index): Instances[] => {
    let batch = assets ? filterPoints(points, (row) => (points.attributes.asset?.[row] ?? 0) === index) : points;
    let seats = seat(batch, options);
    if (!seats.sunk.every(Number.isFinite)) {
      batch = filterPoints(batch, (row) => Number.isFinite(seats.sunk[row]));
      seats = seat(batch, options);
    }
    if (batch.count === 0) return [];
    const columns = Object.fromEntries(
      Object.entries(floats).map(([name, from]) => [name, Float32Array.from(batch.attributes[from])]),
    );
    // A copy, since the points may be cached and the tables go to users.
    const ids = { prefix: batch.ids.prefix, parts: batch.ids.parts.slice() };
    return [{ ...label, asset, count: batch.count, ids, transforms: seats.transforms, floats: columns }];
  });
}
