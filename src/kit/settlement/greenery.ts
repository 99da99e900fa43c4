// Hedges, climbers and flowers.

import type { Color } from '../../math/color.js';
import { lerp } from '../../math/scalar.js';
import { cosDegrees, sinDegrees } from '../../math/trigonometry.js';
import { heading } from '../../plants/vectors.js';
import type { Vec3 } from '../../values/box.js';
import { mix, move, scaled } from '../../values/vectors.js';
import { BLOOM, GROWTH, WOOD } from './colors.js';
import { drawCabbage, drawLeaf, sown } from './crops.js';
import type { Drawing } from './model.js';
import { BOTH, ball, pick, posy, rectangle, spread } from './shapes.js';
import type { Sketch } from './sketch.js';

const HEDGE_LENGTH = 2;

/** One leaf that faces +Z, with its middle at the origin. */
export function drawSprig(sketch: Sketch, size: number, color: Color): void {
  const { random } = sketch;
  const corners: Vec3[] = [
    [0, -size / 2, 0.15 * size],
    [0.4 * size, 0.08 * size, 0],
    [0, size / 2, 0],
    [-0.4 * size, 0.08 * size, 0],
  ];
  sketch
    .at([0, 0, 0], random.between(-18, 18), random.between(-25, 5), random.between(-50, 50))
    .face(corners, sketch.vary(color, 1.3));
}

/** Its two ends are cut alike, so that copies make one hedge. */
function hedge(bloom?: Color): Drawing {
  return (sketch) => {
    const { random } = sketch;
    const [stations, sides] = [8, 8];
    const pointAt = (x: number, turn: number, swell: number): Vec3 => [
      x,
      Math.max(0.5 + 0.55 * swell * sinDegrees(turn), 0),
      0.4 * swell * cosDegrees(turn),
    ];
    const colorAt = ([, y]: Vec3): Color => mix(scaled(GROWTH.deep, 0.6), GROWTH.leaf, 0.75 * Math.min(y, 1));
    const turns = Array.from({ length: sides + 1 }, (_, at) => lerp(-68, 248, at / sides));
    const rings = Array.from({ length: stations + 1 }, (_, station) =>
      turns.map((turn, side) => {
        const isFixed = station % stations === 0 || side % sides === 0;
        return pointAt(HEDGE_LENGTH * (station / stations - 0.5), turn, isFixed ? 1 : random.between(0.9, 1.1));
      }),
    );
    const quads = rings.slice(1).flatMap((_, station) =>
      turns.slice(1).flatMap((_, side) => {
        const [here, next] = [0, 1].map((step) => (station + step) * turns.length + side);
        return [here, next, next + 1, here, next + 1, here + 1];
      }),
    );
    for (const ring of rings)
      for (const [side, point] of ring.entries())
        sketch.vertex(point, [0, sinDegrees(turns[side]), cosDegrees(turns[side])], sketch.vary(colorAt(point)));
    sketch.join(rings.length * turns.length, quads);
    for (const end of [rings[0], rings[stations].toReversed()]) sketch.face(end, colorAt);
    // Leaves lie flat on the ends, so that they hold no two pieces apart.
    for (const way of BOTH) {
      for (const [at, [[x, , z], yaw]] of sown(22, 0.3).entries()) {
        const leaf = sketch
          .at([0, 0, 0], 90 * way)
          .at([x, 0.52 + 1.4 * z, HEDGE_LENGTH / 2 + 0.0002 * (at + 1)], 0, 0, yaw);
        leaf.face(
          rectangle([0, 0, 0], 0.14, 0.14),
          sketch.vary(scaled(colorAt([0, 0.6 + z, 0]), random.between(0.8, 1.4))),
        );
      }
    }
    for (let leaf = 0; leaf < 170; leaf++) {
      const turn = random.between(-30, 210);
      const point = pointAt(random.between(-1, 1) * (HEDGE_LENGTH / 2 - 0.12), turn, 1.07);
      const isBloom = bloom && leaf % 6 === 0;
      drawSprig(sketch.at(point, 0, -turn), isBloom ? 0.14 : 0.21, isBloom ? bloom : scaled(colorAt(point), 1.2));
    }
  };
}

/** A tall spike of flowers. */
function drawHollyhock(sketch: Sketch, height: number, color: Color): void {
  sketch.block([0, 0, 0], [0.03, height, 0.03], GROWTH.leaf);
  for (let bloom = 0; bloom < 6; bloom++) {
    const place = move([0, height * (1 - 0.09 * bloom), 0], heading(140 * bloom), 0.012 * bloom);
    ball(sketch, place, 0.1 + 0.015 * bloom, sketch.vary(color));
  }
}

/** A drift of tall grass and flowers, which meets the ground only at its middle. */
function wildflowers(colors: readonly Color[]): Drawing {
  return (sketch) => {
    const { random } = sketch;
    for (const [foot, yaw] of sown(40, 0.75)) {
      const height = random.between(0.3, 0.6);
      for (const turn of [0, 150]) drawLeaf(sketch, foot, yaw + turn, [75, 45], [height + 0.1, 0.07], GROWTH.leaf);
      ball(sketch, move(foot, [0, height, 0]), [0.13, 0.08, 0.13], sketch.vary(pick(random, colors)));
    }
    return { plant: true };
  };
}

export const GREENERY = {
  hedge: hedge(),
  'flowering hedge': hedge(BLOOM.white),
  daisies: wildflowers([BLOOM.white, BLOOM.white, BLOOM.yellow]),
  poppies: wildflowers([BLOOM.red, BLOOM.red, BLOOM.violet]),
  'flower border'(sketch) {
    const { random } = sketch;
    const colors = [BLOOM.pink, BLOOM.violet, BLOOM.white, BLOOM.yellow];
    for (const x of spread(5, 1.9)) {
      posy(sketch.at([x, 0, random.between(0, 0.1)]), random.between(0.45, 0.62));
      drawHollyhock(sketch.at([x + 0.1, 0, -0.18]), random.between(0.85, 1.3), pick(random, colors));
    }
  },
  'kitchen garden'(sketch) {
    for (const z of spread(3, 2.3)) sketch.box([0, 0.03, z], [3.2, 0.06, 0.72], sketch.vary(GROWTH.soil), 0.025);
    for (const x of spread(5, 3)) drawCabbage(sketch.at([x, 0.06, 0.77], 90 * x), 0.5);
    for (const x of spread(9, 3))
      for (const yaw of spread(5, 360)) drawLeaf(sketch, [x, 0.06, 0], yaw + 99 * x, [65, 50], [0.4, 0.1], GROWTH.leaf);
    // Beans climb a ridge of poles.
    sketch.beam([-1.5, 1.45, -0.77], [1.5, 1.45, -0.77], WOOD.pale, 0.03);
    for (const x of spread(5, 3)) {
      for (const way of BOTH) {
        const [foot, top]: Vec3[] = [
          [x, 0.05, 0.28 * way - 0.77],
          [x, 1.6, -0.03 * way - 0.77],
        ];
        sketch.beam(foot, top, WOOD.pale, 0.03);
        for (let leaf = 0; leaf < 9; leaf++)
          drawLeaf(sketch, mix(foot, top, 0.08 + 0.085 * leaf), 137 * leaf, [10, 50], [0.24, 0.18], GROWTH.leaf);
      }
    }
    return { plant: true };
  },
} satisfies Record<string, Drawing>;
