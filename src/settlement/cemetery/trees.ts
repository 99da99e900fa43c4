import { cornersOf, divide, facing, lineLength, step, toWorld, yawAt } from '../../values/flat.js';
import type { Draft } from '../draft.js';
import { figureOf, outlineOf } from '../figure.js';
import { type Spot, spotsAllOver } from '../props.js';

/** Metres between the spots that are tried along the boundary, and within it. */
const ALONG_BOUNDARY = 1.5;
const WITHIN = 20;
const GAPS = { lane: 0.7, path: 0.4, building: 1.5, prop: 0.5, open: 0, yard: 3.5, bridge: 0, steps: 0 };

/** Sets lawns aside for trees before the graves are dug: a row inside the boundary, and a few among the graves. */
export function keepTreeSpots(draft: Draft, yaw: number): Spot[] {
  const entries = draft.recipe.densities.scatter_props?.entries ?? [];
  if (entries.length === 0) return [];
  const outlines = entries.flatMap((entry) => outlineOf(figureOf(draft.recipe, entry, entry.scaleMax), [0, 0], 0));
  const half = Math.max(0.8, ...outlines.flat().map(Math.abs));
  const ring = [...draft.boundary, draft.boundary[0]];
  const posts = divide(ring, Math.ceil(lineLength(ring) / ALONG_BOUNDARY));
  const row = posts.slice(1).map((post, at): Spot => {
    return { place: [at, 0, -1], at: step(post, facing(yawAt(posts, at + 1) - 90), 1.3 * half + 1.3) };
  });
  return [...row, ...spotsAllOver(draft, 'scatter_props', WITHIN)].flatMap((spot) => {
    const outline = toWorld(cornersOf([-half, -half, half, half]), spot.at, yaw);
    if (!draft.fits(outline, GAPS)) return [];
    draft.claims.add({ kind: 'yard', outline });
    return [{ ...spot, yaw }];
  });
}
