import { contentHash } from '../math/content-hash.js';
import { cosDegrees, sinDegrees } from '../math/trigonometry.js';
import { farthestFromAxis } from '../mesh/make-asset.js';
import type { Asset } from '../values/asset.js';
import { extentOf, type Mesh } from '../values/mesh.js';

/** A plant in metres, with its foot at the origin. */
export interface Plant {
  /** Levels of detail, finest first. */
  readonly levels: readonly Mesh[];
  /** Of the trunk, or of all the stems, where it meets the ground. */
  readonly footRadius: number;
}

const FOOTPRINT_CORNERS = 8;

/**
 * Makes a plant ready to place. Its footprint is its trunk, however low its branches hang.
 *
 * @example
 * const asset = plantAsset({ levels: [skeletonMesh(skeleton)], footRadius: 0.3 }, { name: 'sapling' });
 */
export function plantAsset(plant: Plant, options: { name?: string; scale?: number } = {}): Asset {
  const { name = 'plant', scale = 1 } = options;
  const levels = plant.levels.map((mesh): Mesh[] => [
    scale === 1 ? mesh : { ...mesh, positions: mesh.positions.map((value) => value * scale) },
  ]);
  const footprintRadius = plant.footRadius * scale;
  const footprint = Float64Array.from(
    { length: 2 * FOOTPRINT_CORNERS },
    (_, at) => footprintRadius * (at % 2 ? sinDegrees : cosDegrees)((360 * (at >> 1)) / FOOTPRINT_CORNERS),
  );
  return {
    name,
    hash: contentHash(name, levels, footprintRadius),
    levels,
    extent: extentOf(levels[0]),
    footprint,
    footprintRadius,
    radius: Math.max(farthestFromAxis(levels[0][0].positions, 3), footprintRadius),
    pivot: [0, 0, 0],
    sockets: [],
  };
}
