// Fences and gates run along X. A fence's ends are its bounds, so that copies meet.

import type { Color } from '../../math/color.js';
import type { Vec2, Vec3 } from '../../values/box.js';
import { mix, scaled } from '../../values/vectors.js';
import { OTHER, PAINT, STONE, WOOD } from './colors.js';
import type { Drawing } from './model.js';
import { BOTH, ball, pillow, spread } from './shapes.js';
import type { Sketch } from './sketch.js';

const LENGTH = 2.4;
/** Metres between a gate's posts, which is more than the widest lane. */
const GATEWAY = 4.8;

function drawPost(sketch: Sketch, x: number, height: number, width: number, color: Color): void {
  sketch.block([x, 0, 0], [width, height, width], sketch.vary(color), 0.025);
}

/** Stones in courses on both faces of a core, whose foot is at the origin. */
function drawCourses(sketch: Sketch, [length, height, thickness]: Vec3): void {
  const { random } = sketch;
  const courses = Math.round(height / 0.22);
  sketch.block([0, 0, 0], [length, height, thickness - 0.09], scaled(STONE.granite, 0.5));
  for (const yaw of [0, 180]) {
    for (const [course, y] of spread(courses, height).entries()) {
      const count = Math.round(length / 0.45) + (course % 2);
      const joints = spread(count, length).map((x) => x + length / count / 2 + random.between(-0.1, 0.1));
      for (const [at, from] of [-length / 2, ...joints.slice(0, -1)].entries()) {
        const to = at === count - 1 ? length / 2 : joints[at];
        const color = sketch.vary(mix(STONE.granite, STONE.mossy, random.next() * (1 - course / courses)), 1.4);
        const stone = sketch.at([0, 0, 0], yaw).at([(from + to) / 2, y + height / 2, thickness / 2]);
        pillow(stone, [(to - from) / 2, height / courses / 2, random.between(-0.015, 0.015)], [0.03, 0.06], color);
      }
    }
  }
}

function drawRailings(sketch: Sketch, from: number, to: number, low: number, high: (x: number) => number): void {
  for (const y of [low + 0.1, high(from) - 0.2]) sketch.beam([from, y, 0], [to, y, 0], OTHER.iron, 0.035);
  for (const along of spread(Math.round((to - from) / 0.2), to - from)) {
    const x = along + (from + to) / 2;
    sketch.beam([x, low, 0], [x, high(x), 0], OTHER.iron, 0.028);
    ball(sketch, [x, high(x) + 0.03, 0], [0.07, 0.17, 0.07], OTHER.iron);
  }
}

function drawPickets(sketch: Sketch, count: number, length: number, height: number, color: Color): void {
  for (const x of spread(count, length)) {
    const top = height * sketch.random.between(0.96, 1.06);
    const outline: Vec2[] = [
      [-0.06, 0],
      [0.06, 0],
      [0.06, top - 0.09],
      [0, top],
      [-0.06, top - 0.09],
    ];
    const [picket, varied] = [sketch.at([x, 0, 0.035], 0, 0, sketch.random.between(-2, 2)), sketch.vary(color)];
    for (const yaw of [0, 180])
      picket.at([0, 0, 0], yaw).face(
        outline.map(([across, up]) => [across, up, 0.014]),
        varied,
      );
    picket.block([0, 0, 0], [0.118, top - 0.09, 0.026], varied);
  }
}

export const pickets: Drawing = (sketch) => {
  drawPost(sketch, 0.06 - LENGTH / 2, 1.12, 0.12, WOOD.oak);
  for (const y of [0.3, 0.75]) sketch.box([0, y, 0], [LENGTH, 0.08, 0.04], WOOD.oak);
  drawPickets(sketch.at([0.05, 0, 0]), 10, LENGTH - 0.12, 1, mix(WOOD.pale, STONE.chalk, 0.35));
};

/** Low and painted. Each end has half a post, since a garden's fence may stop after any piece. */
export const palings: Drawing = (sketch) => {
  for (const way of BOTH) sketch.block([0.97 * way, 0, 0], [0.06, 0.92, 0.11], PAINT.white);
  for (const y of [0.22, 0.58]) sketch.box([0, y, 0], [1.9, 0.07, 0.04], scaled(PAINT.white, 0.85));
  drawPickets(sketch, 8, 1.8, 0.8, PAINT.white);
};

export const rails: Drawing = (sketch) => {
  for (const x of BOTH) drawPost(sketch, (x * LENGTH) / 4, sketch.random.between(1.08, 1.2), 0.14, WOOD.pale);
  for (const y of [0.34, 0.64, 0.94])
    sketch.box([0, y, 0], [LENGTH, 0.11, 0.055], sketch.vary(mix(WOOD.pale, STONE.chalk, 0.25)));
};

export const lowWall: Drawing = (sketch) => {
  drawCourses(sketch, [LENGTH, 0.68, 0.42]);
  for (const x of spread(6, LENGTH))
    sketch.block(
      [x, 0.66, 0],
      [LENGTH / 6, sketch.random.between(0.12, 0.19), 0.5],
      sketch.vary(STONE.limestone, 1.2),
      0.04,
    );
};

export const railings: Drawing = (sketch) => {
  drawCourses(sketch, [LENGTH, 0.44, 0.34]);
  for (const x of spread(3, LENGTH))
    sketch.block([x, 0.43, 0], [LENGTH / 3, 0.1, 0.42], sketch.vary(STONE.limestone), 0.025);
  drawRailings(sketch, -LENGTH / 2, LENGTH / 2, 0.5, () => 1.35);
};

function drawPier(sketch: Sketch, courses: number): void {
  for (let course = 0; course < courses; course++)
    sketch
      .at([0, 0.3 * course, 0], sketch.random.between(-3, 3))
      .block([0, 0, 0], [0.56, 0.32, 0.56], sketch.vary(STONE.limestone, 1.2), 0.035);
  sketch.block([0, 0.3 * courses, 0], [0.7, 0.14, 0.7], STONE.chalk, 0.04);
  ball(sketch, [0, 0.3 * courses + 0.3, 0], 0.38, STONE.chalk);
}

/** From its hinge at the origin along +X. */
function drawBarredLeaf(sketch: Sketch, length: number): void {
  for (const x of [0.05, length]) sketch.block([x, 0.14, 0], [0.09, x < 1 ? 1.25 : 1.05, 0.07], WOOD.oak);
  for (const y of [0.25, 0.52, 0.8, 1.1]) sketch.beam([0, y, 0], [length, y, 0], WOOD.pale, 0.035, 0.09);
  sketch.beam([0.05, 1.3, 0.03], [length, 0.25, 0.03], WOOD.oak, 0.035, 0.09);
}

/** Its two leaves stand open, one each way, so that its posts are in the middle of its bounds. */
export function gate(kind: 'piers' | 'posts' | 'iron'): Drawing {
  return (sketch) => {
    for (const yaw of [0, 180]) {
      const half = sketch.at([0, 0, 0], yaw);
      const width = kind === 'posts' ? 0.26 : 0.7;
      const x = GATEWAY / 2 + width / 2;
      if (kind === 'posts') drawPost(half, x, 1.6, width, WOOD.dark);
      else drawPier(half.at([x, 0, 0]), kind === 'iron' ? 6 : 5);
      half.only('collider').block([x, 0, 0], [width, 1.6, width], WOOD.dark);
      const leaf = half.at([GATEWAY / 2 + 0.05, 0, 0.4 * width], -88);
      if (kind === 'iron') drawRailings(leaf, 0, 0.4 * GATEWAY, 0.12, (along) => 1.4 + 0.18 * along);
      else drawBarredLeaf(leaf, 0.4 * GATEWAY);
    }
  };
}
