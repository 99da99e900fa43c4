import { hashInteger, unitFloat } from '../../math/hash.js';
import type { Vec3 } from '../../values/box.js';
import { move } from '../../values/vectors.js';
import type { Bay } from './bays.js';
import { type Face, faceBetween } from './flank.js';
import { jointsOf, type Mason, rectangle } from './stonework.js';

export const PARAPET_THICKNESS = 0.46;
/** From the road's edge to the inner face, so that nothing that juts from it overhangs the road. */
const KERB = 0.08;
/** Above the deck, without the coping. */
const HEIGHT = 0.72;
const COPING = 0.17;
/** Half the side of a post. */
const POST = 0.3;

/** A post with a pointed cap, clear of the road. */
function addPost(mason: Mason, flank: Face, along: number, height: number, hash: number): void {
  const corners = [
    flank(along - POST, 0, KERB - 0.02),
    flank(along + POST, 0, KERB - 0.02),
    flank(along + POST, 0, KERB + 2 * POST),
    flank(along - POST, 0, KERB + 2 * POST),
  ];
  corners.forEach((corner, at) => {
    const { face, length } = faceBetween(corner, corners[(at + 1) % 4], corners[(at + 2) % 4]);
    const levels = [-0.6, 0.3 * height, 0.65 * height, height];
    for (let course = 1; course < levels.length; course++) {
      const [low, high] = [levels[course - 1], levels[course]];
      mason.stone(face, rectangle(0, length, low, high), 0.03, mason.tone(hashInteger(hash, course), 1.05));
    }
  });
  mason.slab(
    corners.map((corner) => move(corner, [0, -0.6, 0])),
    corners[0],
    mason.tone(hash, 0.6),
  );
  const cap = POST + 0.06;
  mason.block(
    flank,
    [along - cap, height, 0],
    [along + cap, height + 0.3, 2 * POST + KERB + 0.06],
    mason.tone(hash, 1.2),
    0.18,
  );
}

/** A length of parapet: a ledge along the deck's level, two faces of stones, and a coping. */
function addLength(mason: Mason, flank: Face, joints: readonly number[], hash: number): void {
  const wall = { from: joints[0], to: joints[joints.length - 1], top: HEIGHT, course: 0.37 };
  mason.wall((along, up, out) => flank(along, up, PARAPET_THICKNESS + out), { ...wall, bottom: () => 0 }, hash);
  mason.wall((along, up, out) => flank(along, up, KERB - out), { ...wall, bottom: () => -0.03 }, ~hash);
  for (let at = 1; at < joints.length; at++) {
    const own = hashInteger(hash, Math.round(100 * joints[at]));
    const [from, to] = [joints[at - 1], joints[at]];
    const top = HEIGHT + COPING + 0.03 * unitFloat(own);
    mason.block(flank, [from, HEIGHT, 0.01], [to, top, PARAPET_THICKNESS + 0.08], mason.tone(own, 1.18));
    mason.block(flank, [from, -0.14, 0], [to, 0, PARAPET_THICKNESS + 0.14], mason.tone(~own, 1.1), 0.03);
  }
}

/** One side of a bay. It has posts over the piers and at the bridge's ends, and a gap where a road joins. */
export function addParapet(
  mason: Mason,
  flank: Face,
  bay: Bay,
  isJunction: (place: Vec3) => boolean,
  hash: number,
): void {
  const joints = jointsOf(bay.from, bay.to, 0.95, 0, hashInteger(hash, -2));
  const isOpen = joints.map((along) => isJunction(flank(along, 0, PARAPET_THICKNESS / 2)));
  for (let first = 0; first < joints.length; first++) {
    let last = first;
    while (!isOpen[first] && last + 1 < joints.length && !isOpen[last + 1]) last++;
    if (last === first) continue;
    addLength(mason, flank, joints.slice(first, last + 1), hash);
    const isOverPier = first === 0 && !bay.isFirst;
    addPost(mason, flank, joints[first], isOverPier ? 0.95 : 1.15, hashInteger(hash, first));
    if (bay.isLast || last + 1 < joints.length) addPost(mason, flank, joints[last], 1.15, hashInteger(hash, last));
    first = last;
  }
}
