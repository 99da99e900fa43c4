// Placed models as seen from above.

import { cutAlongCreases } from '../../mesh/cut-along-creases.js';
import type { Placement } from '../../settlement/plan.js';
import type { ModelShape } from '../../settlement/recipe.js';
import type { Vec2 } from '../../values/box.js';
import { cornersOf, partWay, toWorld as placeAll } from '../../values/flat.js';
import type { Ground } from '../../values/land.js';
import { type Positions, rangeOf } from '../../values/samples.js';

export function positionsOf(places: readonly Vec2[]): Positions {
  return { x: Float64Array.from(places, ([x]) => x), z: Float64Array.from(places, ([, z]) => z) };
}

/** Where a place lies that is given in metres to the right of and ahead of something. */
export function toWorld({ at, yaw }: Pick<Placement, 'at' | 'yaw'>, place: Vec2): Vec2 {
  return placeAll([place], at, yaw)[0];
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
  return placeAll(baseOf(placement, model), placement.at, placement.yaw);
}

/** The rectangle that holds all of it, eaves too. */
export function coverOf(placement: Placement, { extent: { min, max } }: ModelShape): Vec2[] {
  const [[west, east], [north, south]] = [0, 2].map((axis) =>
    [min, max].map((side) => side[axis] * placement.scale[axis]),
  );
  return placeAll(cornersOf([west, north, east, south]), placement.at, placement.yaw);
}

/** The lowest and the highest ground within a convex outline, exactly: in the world, or above a plane. */
export function groundRange(ground: Ground, outline: readonly Vec2[], plane: (place: Vec2) => number = () => 0): Vec2 {
  const parts = cutAlongCreases(outline, ground.cellSize, { placeOf: (corner) => corner, blend: partWay });
  return rangeOf(parts.flat().map((place) => ground.heightAt(...place) - plane(place)));
}
