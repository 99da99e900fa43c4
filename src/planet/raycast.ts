import type { Vec3 } from '../values/box.js';
import { checkRay } from '../values/check-ray.js';
import type { Ray, RayHit } from '../values/land.js';
import { dot, lengthOf, move, unit } from '../values/vectors.js';
import type { Quadtree } from './quadtree.js';
import { probe } from './shell.js';

/** Samples along the ray that are taken at once. */
const BATCH = 32;
/** A step is this share of the clearance, which misses no slope under 80 degrees, and no less than this share of a cell. */
const CAUTION = 0.17;
const LEAST_STEP = 0.25;
/** Each narrows a crossing by `BATCH`. */
const REFINEMENTS = 6;

/** Where a ray first crosses the finest triangles, from either side. `outer` is a radius that holds them all. */
export function raycast(tree: Quadtree, outer: number, ray: Ray): RayHit | undefined {
  const { origin, maxDistance } = checkRay({ ...ray, maxDistance: ray?.maxDistance ?? Number.MAX_SAFE_INTEGER });
  const direction = unit(ray.direction);
  const upAt = (point: Vec3): Vec3 => (lengthOf(point) > 0 ? unit(point) : direction);
  const clearances = (distances: readonly number[]): Float64Array => {
    const points = distances.map((distance) => move(origin, direction, distance));
    return probe(tree, points.map(upAt)).heights.map((height, at) => lengthOf(points[at]) - tree.radius - height);
  };
  const stepsFrom = (start: number, step: number, end: number): number[] =>
    Array.from({ length: BATCH }, (_, at) => Math.min(start + (at + 1) * step, end));

  const nearest = -dot(origin, direction);
  const miss = lengthOf(move(origin, direction, nearest));
  if (miss > outer) return undefined;
  const half = Math.sqrt(outer * outer - miss * miss);
  const end = Math.min(nearest + half, maxDistance);
  let distance = Math.max(nearest - half, 0);
  const [first] = clearances([distance]);
  const side = first < 0 ? -1 : 1;
  const stepFor = (clearance: number): number => Math.max(CAUTION * side * clearance, LEAST_STEP * tree.cellSize);

  for (let step = stepFor(first); distance < end; ) {
    const distances = stepsFrom(distance, step, end);
    const found = clearances(distances);
    for (let at = 0; at < BATCH; at++) {
      if (side * found[at] <= 0) return crossing(distance, distances[at]);
      distance = distances[at];
      const allowed = stepFor(found[at]);
      if (allowed >= step && at < BATCH - 1) continue;
      // Shorter than it may be, so that a ray that closes on the ground still uses several samples of a batch.
      step = Math.max(allowed / 2, LEAST_STEP * tree.cellSize);
      break;
    }
  }
  return undefined;

  function crossing(before: number, after: number): RayHit {
    let [low, high] = [before, after];
    for (let round = 0; round < REFINEMENTS; round++) {
      const distances = stepsFrom(low, (high - low) / BATCH, high);
      const past = clearances(distances).findIndex((clearance) => side * clearance <= 0);
      if (past < 0) break;
      [low, high] = [distances[past - 1] ?? low, distances[past]];
    }
    const point = move(origin, direction, high);
    const [x, y, z] = probe(tree, [upAt(point)]).normals;
    return { point, normal: [x, y, z], distance: high };
  }
}
