// Where bricks stand in a road's way. It judges the blocks that are left once arches and gates have been cut.

import { hypot, lerp } from '../../math/scalar.js';
import { distancesToWorks, roadsOf } from '../../terrain/land-queries.js';
import type { Vec2 } from '../../values/box.js';
import { type Block, boxOfPart, type MasonryPart } from '../../values/bricks.js';
import type { Land } from '../../values/land.js';
import { rotated } from '../../values/rotations.js';
import { lazy } from '../../values/value.js';
import type { PlanFeature } from '../../values/works.js';

interface Post {
  readonly at: Vec2;
  readonly bottom: number;
  readonly top: number;
}

/** Metres between the places tried. */
const PACE = 0.5;
/** Metres of a road's edge that bricks may take. */
const KERB = 0.25;
/** Metres above a road that must be clear. What is lower than `from` is a footing, or a house's steps. */
const CLEAR = { wall: { from: 0.2, to: 1.8 }, building: { from: 1.5, to: 1.8 } };

function sharesAcross(half: number): number[] {
  const steps = Math.max(Math.ceil((2 * half) / PACE), 1);
  return Array.from({ length: steps + 1 }, (_, step) => lerp(-half, half, step / steps));
}

function postsOf({ center, rotation, halfExtents: [halfX, halfY, halfZ] }: Block): Post[] {
  return sharesAcross(halfX).flatMap((along) =>
    sharesAcross(halfZ).map((across): Post => {
      const [x, y, z] = rotated(rotation, [along, 0, across]);
      return { at: [center[0] + x, center[2] + z], bottom: center[1] + y - halfY, top: center[1] + y + halfY };
    }),
  );
}

/** A road's ends are square, so one may run right up to a door. */
function blocks(
  { at: [x, z], bottom, top }: Post,
  { points, widths }: PlanFeature,
  clear: (typeof CLEAR)['wall'],
): boolean {
  const last = (widths?.length ?? 0) - 2;
  for (let leg = 0; widths && leg <= last; leg++) {
    const [offX, offZ] = [x - points[3 * leg], z - points[3 * leg + 2]];
    const [dx, dz] = [points[3 * leg + 3] - points[3 * leg], points[3 * leg + 5] - points[3 * leg + 2]];
    const length = hypot(dx, dz);
    const along = (offX * dx + offZ * dz) / length;
    const within = along >= (leg === 0 ? KERB : 0) && along <= length - (leg === last ? KERB : 0);
    if (!within || Math.abs(offX * dz - offZ * dx) / length > Math.max(widths[leg] / 2 - KERB, KERB)) continue;
    const y = lerp(points[3 * leg + 1], points[3 * leg + 4], along / length);
    if (top > y + clear.from && bottom < y + clear.to) return true;
  }
  return false;
}

/** A place where the part stands on one of the land's roads, if it does. */
export function roadblockIn(land: Land, part: MasonryPart): Vec2 | undefined {
  const works = land.works.filter(({ role }) => role === 'road');
  const posts = part.blocks.filter(({ passable }) => !passable).flatMap(postsOf);
  if (posts.length === 0) return undefined;
  const [x, z] = [0, 1].map((axis) => Float64Array.from(posts, ({ at }) => at[axis]));
  const distances = distancesToWorks(works, { x, z }, 1);
  const roads = lazy(() => roadsOf(land, boxOfPart(part)));
  return posts.find((post, row) => distances[row] <= 0 && roads().some((road) => blocks(post, road, CLEAR[part.role])))
    ?.at;
}
