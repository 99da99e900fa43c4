import { hashInteger, unitFloat } from '../../math/hash.js';
import { atan2, DEGREE } from '../../math/trigonometry.js';
import { astray, heading } from '../../plants/vectors.js';
import type { Vec2, Vec3 } from '../../values/box.js';
import { mix, move, scaled } from '../../values/vectors.js';
import { GROWTH, ROOFING, WOOD } from './colors.js';
import { BOTH, turned } from './shapes.js';
import type { Sketch } from './sketch.js';

const HAY = /* @__PURE__ */ mix(GROWTH.straw, ROOFING.thatch, 0.5);
const STREAKS = 30;

/** A few loose stalks that stick out at a place. */
function drawWisp(sketch: Sketch, root: Vec3, out: Vec3): void {
  const tip = move(move(root, out), astray(sketch.random), 0.09);
  const corners = [move(root, [0, 0.035, 0]), move(root, [0, -0.035, 0]), tip];
  for (const side of [corners, corners.toReversed()]) sketch.face(side, sketch.vary(GROWTH.straw), [0, 1, 0]);
}

/** A heap of hay, turned from a profile of `[radius, y]`, and streaked from top to bottom. */
export function drawHeap(sketch: Sketch, profile: Vec2[]): void {
  const top = profile[profile.length - 1][1];
  turned(sketch, profile, STREAKS, ([x, y, z]) => {
    const streak = unitFloat(
      hashInteger(Math.round((STREAKS * atan2(z, x)) / DEGREE / 360 + 0.25), Math.round(2 * y) + 1),
    );
    return scaled(HAY, (0.7 + (0.35 * y) / top) * (0.75 + 0.4 * streak));
  });
  for (let wisp = 0; wisp < 60; wisp++) {
    const [radius, y] = profile[1 + (wisp % (profile.length - 2))];
    const out = heading(sketch.random.between(0, 360));
    drawWisp(sketch, move([0, y, 0], out, 0.96 * radius), move([0, -0.1, 0], out, 0.17));
  }
}

/** Pressed in slices, and tied twice. */
export function drawBale(sketch: Sketch): void {
  for (const y of [0, 0.11, 0.22, 0.33])
    sketch.block([sketch.random.between(-0.015, 0.015), y, 0], [0.95, 0.125, 0.52], sketch.vary(HAY), 0.02);
  for (const way of BOTH) {
    sketch.block([0.24 * way, 0, 0], [0.02, 0.462, 0.53], WOOD.oak);
    for (const z of [-0.2, 0, 0.2])
      drawWisp(sketch, [0.45 * way, sketch.random.between(0.15, 0.42), z], [0.12 * way, 0, 0]);
  }
}
