// Places on a planet. Its centre is the origin, its north pole is +Y, and longitude runs from +Z east toward +X.

import { hypot } from '../math/scalar.js';
import { atan2, cosDegrees, DEGREE, sinDegrees } from '../math/trigonometry.js';
import { checkCoordinates, checkRange, refuse } from '../mesh/check-options.js';
import type { Vec3 } from '../values/box.js';
import type { Positions } from '../values/samples.js';
import { cross, lengthOf, scaled, unit } from '../values/vectors.js';

/** In degrees, north and east. */
export interface LatLong {
  readonly latitude: number;
  readonly longitude: number;
}

/** Unit vectors at one place. */
export interface Frame {
  readonly east: Vec3;
  readonly north: Vec3;
  readonly up: Vec3;
}

/** Positions with all three coordinates. */
export type Places = Required<Positions>;

/** The unit vector along a position or a direction that a user gave. */
export function checkedDirection(name: string, vector: Vec3): Vec3 {
  if (vector?.length !== 3) refuse(name, vector, 'three numbers as [x, y, z]');
  checkCoordinates(name, vector);
  if (!(lengthOf(vector) > 0)) refuse(name, vector, 'three numbers that are not all zero');
  return unit(vector);
}

/**
 * The unit vector from a planet's centre toward a latitude and longitude.
 *
 * @example
 * const up = fromLatLong({ latitude: 46.5, longitude: 8 });
 */
export function fromLatLong(place: LatLong): Vec3 {
  checkRange('latitude', place?.latitude, -90, 90);
  checkRange('longitude', place.longitude, -360, 360);
  const level = cosDegrees(place.latitude);
  return [level * sinDegrees(place.longitude), sinDegrees(place.latitude), level * cosDegrees(place.longitude)];
}

/** The latitude, and the longitude from -180 to 180, beneath a position. */
export function toLatLong(position: Vec3): LatLong {
  const [x, y, z] = checkedDirection('position', position);
  return { latitude: atan2(y, hypot(x, z)) / DEGREE, longitude: atan2(x, z) / DEGREE };
}

/** East, north and up at a position. A pole takes those of longitude 0. */
export function frameAt(position: Vec3): Frame {
  const up = checkedDirection('position', position);
  const level = hypot(up[0], up[2]);
  const east: Vec3 = level > 0 ? [up[2] / level, 0, -up[0] / level] : [1, 0, 0];
  return { east, north: cross(up, east), up };
}

/** Where unit vectors meet a sphere, as columns. */
export function placesAt(directions: readonly Vec3[], radius: number): Places {
  const [x, y, z] = [0, 1, 2].map((axis) => {
    const column = new Float64Array(directions.length);
    for (let row = 0; row < column.length; row++) column[row] = directions[row][axis] * radius;
    return column;
  });
  return { x, y, z };
}

export function directionOf({ x, y, z }: Places, row: number): Vec3 {
  const place: Vec3 = [x[row], y[row], z[row]];
  const length = lengthOf(place);
  return length > 0 ? scaled(place, 1 / length) : [0, 1, 0];
}
