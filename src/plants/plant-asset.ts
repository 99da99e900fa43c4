import { contentHash } from '../math/content-hash.js';
import { cosDegrees, sinDegrees } from '../math/trigonometry.js';
import { checkPositive, refuse } from '../mesh/check-options.js';
import { hullOfVertices } from '../mesh/convex-hull.js';
import { farthestFromAxis } from '../mesh/make-asset.js';
import type { Asset } from '../values/asset.js';
import type { Vec2 } from '../values/box.js';
import { checkKeys } from '../values/check-keys.js';
import { extentOf, type Mesh } from '../values/mesh.js';

/** A plant in metres, with its foot at the origin. */
export interface Plant {
  /** Levels of detail, finest first. */
  readonly levels: readonly Mesh[];
  /** Of a round footprint. Default: the footprint is the outline of what touches the ground. */
  readonly footRadius?: number;
}

const FOOTPRINT_CORNERS = 8;

function ringOf(radius: number): Vec2[] {
  return Array.from({ length: FOOTPRINT_CORNERS }, (_, corner) => {
    const angle = (360 * corner) / FOOTPRINT_CORNERS;
    return [radius * cosDegrees(angle), radius * sinDegrees(angle)];
  });
}

/**
 * Makes a plant ready to place. Its footprint is what it stands on, however low its branches hang.
 *
 * @example
 * const asset = plantAsset({ levels: [skeletonMesh(skeleton)], footRadius: 0.3 }, { name: 'sapling' });
 */
export function plantAsset(plant: Plant, options: { name?: string; scale?: number } = {}): Asset {
  if (!plant?.levels?.[0]?.positions) refuse('The plant', plant, 'a tree, or { levels: [mesh] }');
  checkKeys(options, 'name scale');
  const { name = 'plant', scale = 1 } = options;
  checkPositive('scale', scale);
  const levels = plant.levels.map((mesh): Mesh[] => [
    scale === 1 ? mesh : { ...mesh, positions: mesh.positions.map((value) => value * scale) },
  ]);
  const extent = extentOf(levels[0]);
  const corners =
    plant.footRadius === undefined
      ? hullOfVertices(levels[0][0].positions, (y) => y === extent.min[1])
      : ringOf(plant.footRadius * scale);
  const footprint = Float64Array.from(corners.flat());
  const footprintRadius = farthestFromAxis(footprint, 2);
  return {
    name,
    hash: contentHash(name, levels, footprintRadius),
    levels,
    extent,
    footprint,
    footprintRadius,
    radius: Math.max(farthestFromAxis(levels[0][0].positions, 3), footprintRadius),
    pivot: [0, 0, 0],
    sockets: [],
  };
}
