// How each kind of thing stands on the final ground.

import { hypot, lerp } from '../../math/scalar.js';
import { ALLOWED_GAP, placeFootprint, writeRotation } from '../../scatter/seat.js';
import type { Placement } from '../../settlement/plan.js';
import type { Asset } from '../../values/asset.js';
import type { Vec2 } from '../../values/box.js';
import type { Ground } from '../../values/land.js';
import { TRANSFORM_STRIDE } from '../../values/things.js';
import { floorOf } from './foundations.js';
import { distanceBetween, toLocal, toWorld } from './outlines.js';

/** A prop leans with the ground if, upright, that would bury more than this share of its height. */
const MOST_BURIED = 0.15;

/** Rise over run along a thing's own x and z. */
type Slope = Vec2;

/** Upright on level ground; otherwise it leans so that its base has that slope. */
function transformOf(
  { at, yaw, scale }: Placement,
  y: number,
  slope: Slope = [0, 0],
  stretch: Vec2 = [1, 1],
): Float64Array {
  const transform = new Float64Array(TRANSFORM_STRIDE);
  const [alongX, alongZ] = toWorld({ at: [0, 0], yaw }, slope);
  const length = hypot(alongX, 1, alongZ);
  transform.set([at[0], y, at[1]]);
  writeRotation(transform, 3, yaw, Float64Array.of(-alongX / length, 1 / length, -alongZ / length), 0, 1);
  transform.set([scale[0] * stretch[0], scale[1], scale[2] * stretch[1]], 7);
  return transform;
}

/** Lowers it just enough that no part of its base floats, and then raises it by its lift. */
function settled(
  transform: Float64Array,
  { lift }: Placement,
  { footprint }: Asset,
  ground: Ground,
  gap = ALLOWED_GAP,
): Float64Array {
  const outline = new Float64Array((footprint.length / 2) * 3);
  placeFootprint(outline, footprint, transform, 0);
  transform[1] += lift - Math.max(ground.gapUnder(outline) - gap, 0);
  return transform;
}

/** Metres across its base, along its own x and z. */
function spanOf({ scale }: Placement, { footprint }: Asset): Vec2 {
  const most = [0.05, 0.05];
  footprint.forEach((value, at) => {
    most[at % 2] = Math.max(most[at % 2], 2 * Math.abs(value * scale[2 * (at % 2)]));
  });
  return [most[0], most[1]];
}

function slopeUnder(placement: Placement, [width, depth]: Vec2, ground: Ground): Slope {
  const at = (x: number, z: number): number =>
    ground.heightAt(...toWorld(placement, [(x * width) / 2, (z * depth) / 2]));
  const [a, b, c, d] = [at(-1, -1), at(1, -1), at(1, 1), at(-1, 1)];
  return [(b + c - a - d) / (2 * width), (c + d - a - b) / (2 * depth)];
}

/** A tile lies on the ground, and is stretched so that from above it still meets its neighbours. */
export function layTile(tile: Placement, model: Asset, ground: Ground): Float64Array {
  const slope = slopeUnder(tile, spanOf(tile, model), ground);
  const transform = transformOf(tile, ground.heightAt(...tile.at) + ALLOWED_GAP, slope, [
    hypot(1, slope[0]),
    hypot(1, slope[1]),
  ]);
  return settled(transform, tile, model, ground, 0.75 * ALLOWED_GAP);
}

function gradeOf([from, to]: readonly [Vec2, Vec2], ground: Ground): number {
  return (ground.heightAt(...to) - ground.heightAt(...from)) / (distanceBetween(from, to) || 1);
}

/**
 * A piece of fence leans along its length from the ground at one end to that at the other. Over a crest the tops of two
 * pieces would part, so each is longer by half of that. `beyond` gives the far end of the next piece at one of its ends.
 */
export function setFence(
  piece: Placement,
  model: Asset,
  ground: Ground,
  beyond: (end: Vec2) => Vec2 | undefined,
): Float64Array {
  const [from, to] = piece.ends as readonly [Vec2, Vec2];
  const length = distanceBetween(from, to) || 1;
  const grade = gradeOf([from, to], ground);
  const [before, after] = [beyond(from), beyond(to)];
  const crests = [
    before ? gradeOf([before, from], ground) - grade : 0,
    after ? grade - gradeOf([to, after], ground) : 0,
  ];
  const longer = hypot(1, grade) + (Math.max(0, ...crests) * model.extent.max[1] * piece.scale[1]) / length;
  const [start, end] = [toLocal(piece, from), toLocal(piece, to)];
  const axis = Number(Math.abs(end[1] - start[1]) > Math.abs(end[0] - start[0]));
  const y = lerp(ground.heightAt(...from), ground.heightAt(...to), start[axis] / (start[axis] - end[axis]) || 0);
  const slope = grade * Math.sign(end[axis] - start[axis]);
  const transform = transformOf(piece, y, axis ? [0, slope] : [slope, 0], axis ? [1, longer] : [longer, 1]);
  return settled(transform, piece, model, ground);
}

export function standBuilding(building: Placement, model: Asset, ground: Ground): Float64Array {
  return transformOf(building, floorOf(building, model, ground));
}

/** A plant is upright. So is a prop, unless it is low and wide. */
export function standThing(thing: Placement, model: Asset, ground: Ground): Float64Array {
  const span = spanOf(thing, model);
  const slope = thing.role === 'plant' && !model.rigid ? ([0, 0] as const) : slopeUnder(thing, span, ground);
  const buried = Math.abs(slope[0]) * span[0] + Math.abs(slope[1]) * span[1];
  const lean = buried > 0 ? Math.max(1 - (MOST_BURIED * model.extent.max[1] * thing.scale[1]) / buried, 0) : 0;
  const transform = transformOf(thing, ground.heightAt(...thing.at), [lean * slope[0], lean * slope[1]]);
  return settled(transform, thing, model, ground);
}

/** Upright on whatever `support` says is there: the top of the dirt, or else the ground. */
export function standOn(thing: Placement, model: Asset, support: (place: Vec2) => number, lift: number): Float64Array {
  const [x, z] = spanOf(thing, model).map((span) => span / 2);
  const rim: Vec2[] = [
    [x, 0],
    [-x, 0],
    [0, z],
    [0, -z],
  ];
  const lowest = Math.min(...rim.map((place) => support(toWorld(thing, place))));
  return transformOf(thing, Math.min(support(thing.at), lowest + ALLOWED_GAP / 2) + lift);
}
