// Rebuilds a moving outline where it has run into itself, however many things happened at once.

import type { Vec3 } from '../../values/box.js';
import { runTogether, type Seam, type Side, turnCosine, turnSine } from './outline.js';

/** A stretch of the moving outline, with the corner that starts it. It moves towards (-dz, dx). */
export class Front {
  next: Front = this;
  speedX = 0.5;
  speedZ = 0.5;
  /** The corner's speed along the stretch. */
  slide = 0.5;
  /** The side before the corner, and where the corner has come straight from. */
  before: Side;
  born: Vec3;
  readonly side: Side;
  readonly dx: number;
  readonly dz: number;
  x: number;
  z: number;

  constructor(side: Side, sign: number, born: Vec3) {
    this.side = side;
    this.before = side;
    this.born = born;
    this.dx = sign * side.dx;
    this.dz = sign * side.dz;
    this.x = born[0];
    this.z = born[2];
  }
}

interface Joint {
  readonly at: Vec3;
  /** The corners that have come here. */
  readonly corners: Front[];
  readonly leaving: Piece[];
}

interface Piece {
  readonly front: Front;
  readonly end: Joint;
}

/** A ring that is about to move inward (1) or outward (-1). */
export function frontOf(ring: readonly Side[], sign: number): Front[] {
  const fronts = ring.map((side) => {
    const [x, z] = sign > 0 ? side.from : side.to;
    return new Front(side, sign, [x, 0, z]);
  });
  for (const [at, front] of fronts.entries()) {
    front.next = fronts[(at + sign + fronts.length) % fronts.length];
    front.next.before = front.side;
  }
  return fronts;
}

/** Adds the path of a corner that ends here. */
export function closePath({ before, side, born }: Front, end: Vec3, sign: number, seams: Seam[]): void {
  if (before === side || (born[0] === end[0] && born[2] === end[2])) return;
  const sine = turnSine(before, side);
  const juts = sine > 0 || (sine > -1e-9 && turnCosine(before, side) < 0);
  const kind = runTogether(before, side) ? 'flat' : juts === sign > 0 ? 'ridge' : 'valley';
  seams.push({ kind, from: born, to: end, sides: [before, side] });
}

export function mend(fronts: readonly Front[], inset: number, sign: number, tolerance: number, seams: Seam[]): Front[] {
  // Corners that have met become one joint.
  const joints: Joint[] = [];
  const jointOf = new Map<Front, Joint>();
  for (const front of fronts) {
    let joint = joints.find(({ at }) => Math.abs(at[0] - front.x) + Math.abs(at[2] - front.z) < 2 * tolerance);
    if (!joint) {
      joint = { at: [front.x, inset, front.z], corners: [], leaving: [] };
      joints.push(joint);
    }
    joint.corners.push(front);
    jointOf.set(front, joint);
  }

  // Stretches are cut at the joints on them. Two pieces that have met face to face leave a level seam.
  for (const front of fronts) {
    let start = jointOf.get(front) as Joint;
    for (const end of stopsBetween(start, jointOf.get(front.next) as Joint, joints, tolerance)) {
      const facing = end.leaving.findIndex((piece) => piece.end === start);
      if (facing < 0) start.leaving.push({ front: new Front(front.side, sign, start.at), end });
      else {
        const sides = [front.side, end.leaving.splice(facing, 1)[0].front.side];
        if (sides[0] !== sides[1])
          seams.push({ kind: sign > 0 ? 'ridge' : 'valley', from: start.at, to: end.at, sides });
      }
      start = end;
    }
  }

  // Each piece goes on by the sharpest inward turn. A corner between the same two sides as before keeps its path.
  const pieces = joints.flatMap(({ leaving }) => leaving);
  for (const { front, end } of pieces) {
    const turns = end.leaving.map((piece) => turnRank(front, piece.front));
    const next = end.leaving.splice(turns.indexOf(Math.max(...turns)), 1)[0].front;
    const same = end.corners.findIndex(({ before, side }) => before === front.side && side === next.side);
    if (same >= 0) next.born = end.corners.splice(same, 1)[0].born;
    next.before = front.side;
    front.next = next;
  }
  for (const { at, corners } of joints) for (const corner of corners) closePath(corner, at, sign, seams);
  return pieces.map(({ front }) => front);
}

/** The joints on the way from one to another, in order, with the last but not the first. */
function stopsBetween(start: Joint, end: Joint, joints: readonly Joint[], tolerance: number): Joint[] {
  if (start === end) return [];
  const [x, , z] = start.at;
  const dx = end.at[0] - x;
  const dz = end.at[2] - z;
  const squared = dx * dx + dz * dz;
  const margin = tolerance * Math.sqrt(squared);
  const along = ({ at }: Joint): number => (at[0] - x) * dx + (at[2] - z) * dz;
  const stops = [end];
  for (const joint of joints) {
    if (joint === end || Math.abs((joint.at[2] - z) * dx - (joint.at[0] - x) * dz) > margin) continue;
    if (along(joint) > 0 && along(joint) < squared) stops.push(joint);
  }
  return stops.length > 1 ? stops.sort((a, b) => along(a) - along(b)) : stops;
}

/** Grows with the angle of an inward turn. Turning right back counts as the most. */
function turnRank(before: Front, after: Front): number {
  const cosine = turnCosine(before, after);
  return turnSine(before, after) > -1e-9 ? 1 - cosine : cosine - 1;
}
