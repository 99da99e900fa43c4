// Places to stand on a land's roads.

import { type Box, boxOwns, padBox, type Vec3 } from '../values/box.js';
import { vectorsIn } from '../values/vectors.js';
import type { PlanFeature } from '../values/works.js';
import type { World } from '../world/world.js';

/** A place on a road's centre line, and where the road is some way on. */
export interface Stretch {
  from: Vec3;
  to: Vec3;
}

const LOOK_AHEAD = 40;
const MOST_STRETCHES = 600;

function roadsIn(world: World, box: Box): PlanFeature[] {
  return world.plan(box).filter(({ role }) => role === 'road');
}

function apart(a: Vec3, b: Vec3): number {
  return Math.hypot(a[0] - b[0], a[2] - b[2]);
}

/** The height of a road or of its bridge at a place; -Infinity if none is there. */
export function roadHeightAt(world: World, x: number, z: number): number {
  let height = -Infinity;
  let nearest = Infinity;
  for (const road of roadsIn(world, padBox([x, z, x, z], 1))) {
    for (const [at, station] of vectorsIn(road.points).entries()) {
      const distance = apart(station, [x, 0, z]);
      if (distance < Math.min(nearest, (road.widths?.[at] ?? 0) / 2 + 0.5)) [nearest, height] = [distance, station[1]];
    }
  }
  return height;
}

/** Stretches in both directions, spread evenly along the roads in a box. */
export function stretchesIn(world: World, box: Box): Stretch[] {
  const ways = roadsIn(world, box).flatMap((road) => [vectorsIn(road.points), vectorsIn(road.points).reverse()]);
  const stretches = ways.flatMap((way) =>
    way.slice(0, -1).flatMap((from, at): Stretch[] => {
      let end = at + 1;
      while (end < way.length - 1 && apart(from, way[end]) < LOOK_AHEAD) end++;
      const runsOut = end === way.length - 1 && at > 0;
      return !runsOut && boxOwns(box, from[0], from[2]) ? [{ from, to: way[end] }] : [];
    }),
  );
  const every = Math.ceil(stretches.length / MOST_STRETCHES);
  return stretches.filter((_, index) => index % every === 0);
}
