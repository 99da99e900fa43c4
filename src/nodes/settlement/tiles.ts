// Dirt and road tiles: rigid plates on ground that bends.

import { inverse } from '../../masonry/rotations.js';
import { hypot } from '../../math/scalar.js';
import { meshSurface } from '../../mesh/mesh-surface.js';
import { ALLOWED_GAP } from '../../scatter/seat.js';
import type { Placement } from '../../settlement/plan.js';
import type { Asset } from '../../values/asset.js';
import type { Vec2 } from '../../values/box.js';
import type { Rotation } from '../../values/bricks.js';
import type { Ground } from '../../values/land.js';
import { rotated } from '../../values/rotations.js';
import { rangeOf } from '../../values/samples.js';
import { footprintOf, groundRange, positionsOf, toWorld } from './outlines.js';
import { rememberedFor } from './settlement.js';
import { settled, slopeUnder, spanOf, transformOf } from './standing.js';

/** The most metres by which a tile is made thicker. */
const THICKENING = 0.2;
/** Shares of its half width at which a tile's thickness is probed. */
const PROBES = [-0.6, -0.5, -0.25, 0, 0.25, 0.5, 0.6];

const upperSideOf = /* @__PURE__ */ rememberedFor((model: Asset) => {
  const surface = meshSurface(model.levels[0]);
  const { max } = model.extent;
  const places = PROBES.flatMap((x) => PROBES.map((z): Vec2 => [x * max[0], z * max[2]]));
  // Making one with furrows thicker would only deepen them.
  return { surface, isSolid: rangeOf(surface.probe(positionsOf(places)).heights)[0] > max[1] / 2 };
});

/**
 * A tile lies on the ground, and is stretched so that from above it still meets its neighbours. Over a hump it must sink
 * for its edges to rest, and is then made thicker, so that the ground does not come through.
 */
export function layTile(tile: Placement, model: Asset, ground: Ground): Float64Array {
  const span = spanOf(tile, model);
  const slope = slopeUnder(tile, span, ground);
  const [alongX, alongZ] = toWorld({ at: [0, 0], yaw: tile.yaw }, slope);
  const plane = ([x, z]: Vec2): number => alongX * (x - tile.at[0]) + alongZ * (z - tile.at[1]);
  const [low, high] = groundRange(ground, footprintOf(tile, model), plane);
  // Leaning both ways skews it as seen from above. Dirt is narrowed by as much, so that its corners keep to their square.
  const skew = tile.role === 'road' ? 0 : Math.abs(slope[0] * slope[1]) / 2;
  const [x, z] = [0, 1].map((axis) => hypot(1, slope[axis]) * Math.max(1 - (skew * span[1 - axis]) / span[axis], 0.5));
  const transform = settled(
    transformOf(tile, high, slope, [x, z]),
    tile,
    model,
    ground,
    Math.min(high - low, 0.75 * ALLOWED_GAP),
  );
  const sunk = high + tile.lift - transform[1];
  if (upperSideOf(model).isSolid)
    transform[8] *= 1 + Math.min(sunk, THICKENING) / (model.extent.max[1] * tile.scale[1]);
  return transform;
}

/** The height of a laid tile's upper side over a place, or NaN. */
export function topOf(model: Asset, transform: Float64Array, [x, z]: Vec2): number {
  const rotation: Rotation = [transform[3], transform[4], transform[5], transform[6]];
  const [upX, upY, upZ] = rotated(rotation, [0, 1, 0]);
  const [dx, dz] = [x - transform[0], z - transform[2]];
  const heightAt = (thickness: number): number => (thickness - upX * dx - upZ * dz) / upY;
  const [ownX, , ownZ] = rotated(inverse(rotation), [dx, heightAt(model.extent.max[1] * transform[8]), dz]);
  const [thickness] = upperSideOf(model).surface.probe(
    positionsOf([[ownX / transform[7], ownZ / transform[9]]]),
  ).heights;
  return transform[1] + heightAt(thickness * transform[8]);
}
