// A piece of fence leans along its length, from the ground at one end to that at the other.

import { clamp, hypot, lerp } from '../../math/scalar.js';
import type { Placement } from '../../settlement/plan.js';
import type { Asset } from '../../values/asset.js';
import type { Vec2 } from '../../values/box.js';
import { distance } from '../../values/flat.js';
import type { Ground } from '../../values/land.js';
import { toLocal, toWorld } from './outlines.js';
import { settled, transformOf } from './standing.js';

/** Metres by which the tops of two pieces may pass each other sideways at a corner. */
const PLAY = 0.12;
/** The share of its height by which a piece may sink and stay as it is. */
const UNNOTICED = 0.2;
/** The share of a piece's length that it may have in common with the next. */
const LONGEST_JOINT = 0.3;

function gradeOf(from: Vec2, to: Vec2, ground: Ground): number {
  return (ground.heightAt(...to) - ground.heightAt(...from)) / (distance(from, to) || 1);
}

/**
 * The metres that a piece needs past a joint, since leaning draws its top back. Over a crest each of two makes up half
 * of what they part by. At a corner the two meet only on the upright through the joint.
 */
function overlapAt(from: Vec2, joint: Vec2, next: Vec2 | undefined, height: number, ground: Ground): number {
  if (!next) return 0;
  const [grade, onward] = [gradeOf(from, joint, ground), gradeOf(joint, next, ground)];
  const cross = (joint[0] - from[0]) * (next[1] - joint[1]) - (joint[1] - from[1]) * (next[0] - joint[0]);
  const sine = Math.abs(cross) / (distance(from, joint) * distance(joint, next) || 1);
  const isCorner = height * sine * Math.max(Math.abs(grade), Math.abs(onward)) > PLAY;
  const most = (isCorner ? 1 : 0.5) * LONGEST_JOINT * distance(from, joint);
  return clamp(height * (isCorner ? grade : (grade - onward) / 2), 0, most);
}

/** `beyond` gives the far end of the next piece at one of this one's ends. */
export function setFence(
  piece: Placement,
  model: Asset,
  ground: Ground,
  beyond: (end: Vec2) => Vec2 | undefined,
): Float64Array {
  const [from, to] = piece.ends as readonly [Vec2, Vec2];
  const height = model.extent.max[1] * piece.scale[1];
  const [back, ahead] = [
    overlapAt(to, from, beyond(from), height, ground),
    overlapAt(from, to, beyond(to), height, ground),
  ];
  const grade = gradeOf(from, to, ground);
  const longer = hypot(1, grade) + (back + ahead) / (distance(from, to) || 1);

  const [start, end] = [toLocal(piece, from), toLocal(piece, to)];
  const axis = Number(Math.abs(end[1] - start[1]) > Math.abs(end[0] - start[0]));
  const sign = Math.sign(end[axis] - start[axis]);
  const along = (value: number, across: number): Vec2 => (axis ? [across, value] : [value, across]);
  const shift = (sign * (ahead - back)) / 2 / hypot(1, grade);
  const y = lerp(
    ground.heightAt(...from),
    ground.heightAt(...to),
    (shift - start[axis]) / (end[axis] - start[axis]) || 0,
  );
  const moved = { ...piece, at: toWorld(piece, along(shift, 0)) };
  const transform = settled(transformOf(moved, y, along(sign * grade, 0), along(longer, 1)), piece, model, ground);
  // Over a hollow it has sunk for its middle to rest, and is made taller by as much, so that it still meets the next.
  const sunk = (y + piece.lift - transform[1]) * hypot(1, grade);
  transform[8] *= 1 + Math.max(sunk - UNNOTICED * height, 0) / (height || 1);
  return transform;
}
