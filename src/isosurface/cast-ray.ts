// A ray is halved until each piece is surely in the open, surely in the solid, or short enough to mesh the cells round it.

import { checkRange } from '../mesh/check-options.js';
import { checkRay } from '../values/check-ray.js';
import type { Ray, RayHit } from '../values/land.js';
import { checkLimit, LIMITS } from '../values/limits.js';
import { move, unit } from '../values/vectors.js';
import { checkPoint, type DistanceField } from './distance-field.js';
import { extentOfSamples, latticeOf, withApron } from './lattices.js';
import { march } from './march.js';
import { fillOf } from './survey.js';
import { firstHit, type TriangleHit } from './triangle-rays.js';

const PIECE_CELLS = 12;
/** Of a cell. Snapping moves a triangle by less, and so pieces overlap by this. */
const MARGIN = 1 / 1024;

export function castRay(field: DistanceField, cellSize: number, ray: Ray): RayHit | undefined {
  const { origin, maxDistance } = checkRay(ray);
  checkPoint('origin', origin);
  checkRange('maxDistance', maxDistance, 0, LIMITS.coordinate);
  const direction = unit(ray.direction);
  let sampled = 0;
  const search = (near: number, far: number): TriangleHit | undefined => {
    const [from, to] = [near, far].map((distance) => move(origin, direction, distance));
    const lattice = latticeOf(
      [0, 1, 2].map((axis) => {
        const start = Math.floor(Math.min(from[axis], to[axis]) / cellSize - MARGIN);
        const count = Math.ceil(Math.max(from[axis], to[axis]) / cellSize + MARGIN) - start + 1;
        return { start, count, step: cellSize };
      }),
    );
    if (fillOf(field, extentOfSamples(lattice))) return undefined;
    const middle = (near + far) / 2;
    if (far - near > PIECE_CELLS * cellSize) return search(near, middle) ?? search(middle, far);
    const values = field.sample(withApron(lattice));
    sampled += values.length;
    checkLimit('samples', sampled, 'samples along this ray', 'Give it a shorter maxDistance.');
    const mesh = march(lattice, values, 0);
    return firstHit(mesh, mesh.indices, origin, direction, near, Math.min(far + MARGIN * cellSize, maxDistance));
  };
  const hit = search(0, maxDistance);
  return hit && { point: move(origin, direction, hit.distance), normal: unit(hit.normal), distance: hit.distance + 0 };
}
