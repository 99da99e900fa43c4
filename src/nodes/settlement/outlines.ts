// Placed models as seen from above.

import { hypot } from '../../math/scalar.js';
import { cosDegrees, sinDegrees } from '../../math/trigonometry.js';
import { cutAlongCreases } from '../../mesh/cut-along-creases.js';
import type { Placement } from '../../settlement/plan.js';
import type { ModelShape } from '../../settlement/recipe.js';
import type { Vec2 } from '../../values/box.js';
import type { Ground } from '../../values/land.js';
import { type Positions, rangeOf } from '../../values/samples.js';

export function positionsOf(places: readonly Vec2[]): Positions {
  return { x: Float64Array.from(places, ([x]) => x), z: Float64Array.from(places, ([, z]) => z) };
}

export function distanceBetween(a: Vec2, b: Vec2): number {
  return hypot(b[0] - a[0], b[1] - a[1]);
}

export function between(from: Vec2, to: Vec2, t: number): Vec2 {
  return [from[0] + (to[0] - from[0]) * t, from[1] + (to[1] - from[1]) * t];
}

/** Where a place lies that is given in metres to the right of and ahead of something. */
export function toWorld({ at, yaw }: Pick<Placement, 'at' | 'yaw'>, [x, z]: Vec2): Vec2 {
  const [cosine, sine] = [cosDegrees(yaw), sinDegrees(yaw)];
  return [at[0] + cosine * x + sine * z, at[1] - sine * x + cosine * z];
}

export function toLocal({ at, yaw }: Pick<Placement, 'at' | 'yaw'>, [x, z]: Vec2): Vec2 {
  return toWorld({ at: [0, 0], yaw: -yaw }, [x - at[0], z - at[1]]);
}

/** The corners of a model's base, scaled but not yet turned or moved. */
export function baseOf({ scale }: Placement, { footprint }: ModelShape): Vec2[] {
  return Array.from({ length: footprint.length / 2 }, (_, at) => [
    footprint[2 * at] * scale[0],
    footprint[2 * at + 1] * scale[2],
  ]);
}

export function footprintOf(placement: Placement, model: ModelShape): Vec2[] {
  return baseOf(placement, model).map((corner) => toWorld(placement, corner));
}

/** The rectangle that holds all of it, eaves too. */
export function coverOf(placement: Placement, { extent: { min, max } }: ModelShape): Vec2[] {
  const [[west, east], [north, south]] = [0, 2].map((axis) =>
    [min, max].map((side) => side[axis] * placement.scale[axis]),
  );
  const corners: Vec2[] = [
    [west, north],
    [east, north],
    [east, south],
    [west, south],
  ];
  return corners.map((corner) => toWorld(placement, corner));
}

/** The lowest and the highest ground within a convex outline, exactly: in the world, or above a plane. */
export function groundRange(ground: Ground, outline: readonly Vec2[], plane: (place: Vec2) => number = () => 0): Vec2 {
  const parts = cutAlongCreases(outline, ground.cellSize, { placeOf: (corner) => corner, blend: between });
  return rangeOf(parts.flat().map((place) => ground.heightAt(...place) - plane(place)));
}
