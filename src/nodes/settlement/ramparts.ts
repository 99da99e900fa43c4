// A wall that was built on a settlement's boundary is its fence, and no obstacle: it opens for the lanes as for any road.

import { findNearest } from '../../path/nearest.js';
import { opensForRoads } from '../../terrain/land-queries.js';
import { everywhere, type Vec2 } from '../../values/box.js';
import { createShapes } from '../../values/features.js';
import type { Land } from '../../values/land.js';
import type { Works } from '../../values/works.js';

/** Metres by which such a wall's centre line may stray from the boundary. */
const STRAY = 0.5;

export function rampartsOn(land: Land, boundary: readonly Vec2[] | undefined): Works[] {
  if (!boundary) return [];
  const outline = createShapes('path', [[...boundary, boundary[0]]]);
  return land.works.filter(
    (works) =>
      opensForRoads(works) &&
      works.buildings
        ?.walls(everywhere())
        .every((line) => findNearest(line, outline, { maxDistance: 2 * STRAY }).distance.every((far) => far <= STRAY)),
  );
}
