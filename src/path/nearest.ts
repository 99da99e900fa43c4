import { boxOwns } from '../values/box.js';
import { checkKeys } from '../values/check-keys.js';
import type { Features, Shapes } from '../values/features.js';
import { boxOfSamples, type Positions } from '../values/samples.js';
import { type Nearest, SegmentTree } from './segment-tree.js';

/** Options of `findNearest`. */
export interface FindNearestOptions {
  /** Look no farther than this, in metres. Default: no limit. */
  maxDistance?: number;
}

/** What `findNearest` found, in the order of its positions. */
export interface NearestPlaces {
  /** Metres in the ground plane, negative inside a polygon, and never past `maxDistance` either way. */
  distance: Float64Array;
  /** The nearest place on a point, path or outline; NaN where none lies within `maxDistance`. */
  x: Float64Array;
  z: Float64Array;
}

const trees = /* @__PURE__ */ new WeakMap<Features, SegmentTree>();

/** Whether a polygon's outline winds an odd number of times around the position. */
export function encloses(xs: Float64Array, zs: Float64Array, x: number, z: number): boolean {
  let inside = false;
  for (let to = 0, from = xs.length - 1; to < xs.length; from = to++) {
    if (zs[to] > z === zs[from] > z) continue;
    if (x - xs[to] < ((xs[from] - xs[to]) * (z - zs[to])) / (zs[from] - zs[to])) inside = !inside;
  }
  return inside;
}

function negateInside(polygons: Shapes, positions: Positions, distance: Float64Array): void {
  for (let polygon = 0; polygon < polygons.count; polygon++) {
    const x = polygons.x.subarray(polygons.starts[polygon], polygons.starts[polygon + 1]);
    const z = polygons.z.subarray(polygons.starts[polygon], polygons.starts[polygon + 1]);
    const box = boxOfSamples({ x, z });
    for (let row = 0; row < distance.length; row++) {
      if (distance[row] <= 0 || !boxOwns(box, positions.x[row], positions.z[row])) continue;
      if (encloses(x, z, positions.x[row], positions.z[row])) distance[row] = -distance[row];
    }
  }
}

/**
 * For each position, the nearest place on any of the features. A table is indexed on first use and must not change.
 *
 * @example
 * const lane = createShapes('path', [[[0, 0], [50, 20], [90, 0]]]);
 * const { distance } = findNearest(points, lane, { maxDistance: 30 });
 */
export function findNearest(positions: Positions, features: Features, options: FindNearestOptions = {}): NearestPlaces {
  checkKeys(options, 'maxDistance');
  const { maxDistance = Infinity } = options;
  const tree = trees.get(features) ?? new SegmentTree(features);
  trees.set(features, tree);
  const count = positions.x.length;
  const found = { distance: new Float64Array(count), x: new Float64Array(count), z: new Float64Array(count) };
  const best: Nearest = { squaredDistance: 0, x: 0, z: 0 };
  for (let row = 0; row < count; row++) {
    best.squaredDistance = maxDistance * maxDistance;
    best.x = Number.NaN;
    best.z = Number.NaN;
    tree.search(positions.x[row], positions.z[row], best);
    found.distance[row] = Number.isNaN(best.x) ? maxDistance : Math.min(Math.sqrt(best.squaredDistance), maxDistance);
    found.x[row] = best.x;
    found.z[row] = best.z;
  }
  if (features.geometry === 'polygon') negateInside(features, positions, found.distance);
  return found;
}
