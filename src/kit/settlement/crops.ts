// What a field holds. A crop is a clump about 0.9 m wide, so that rows of them close up.

import type { Color } from '../../math/color.js';
import { heading, pointing, unit } from '../../plants/vectors.js';
import type { Vec2, Vec3 } from '../../values/box.js';
import { lengthOf, mix, move, scaled } from '../../values/vectors.js';
import { BLOOM, GROWTH, OTHER, PAINT, WOOD } from './colors.js';
import type { Drawing, Finish } from './model.js';
import { BOTH, ball, drum, pick, spread, turned } from './shapes.js';
import type { Sketch } from './sketch.js';

const PLANT: Finish = { plant: true };
const GOLDEN_ANGLE = 137.5;
const TILE = 4;
/** The heights across a tile, from one furrow to the next. */
const RIDGE = [0, 0.038, 0.05, 0.038];

/** A leaf that rises at `rise` degrees and then bends over by `droop`. */
export function drawLeaf(
  sketch: Sketch,
  foot: Vec3,
  yaw: number,
  [rise, droop]: Vec2,
  [length, width]: Vec2,
  color: Color,
): void {
  const middle = move(foot, pointing(yaw, rise), 0.55 * length);
  const side = scaled(heading(yaw + 90), width / 2);
  const corners = [
    foot,
    move(middle, side, -1),
    move(middle, pointing(yaw, rise - droop), 0.45 * length),
    move(middle, side),
  ];
  const [varied, normal] = [sketch.vary(color), pointing(yaw + 180, 90 - 0.5 * rise)];
  for (const [at, corner] of corners.entries())
    sketch.vertex(corner, normal, scaled(varied, at === 0 ? 0.7 : at === 2 ? 1.15 : 1));
  sketch.join(4, [0, 1, 3, 1, 2, 3]);
}

/** Places that fill a disc evenly, each with its heading from the middle. */
export function sown(count: number, radius: number): [place: Vec3, yaw: number][] {
  return Array.from({ length: count }, (_, at) => [
    scaled(heading(at * GOLDEN_ANGLE), radius * Math.sqrt((at + 0.5) / count)),
    at * GOLDEN_ANGLE,
  ]);
}

/** Stalks that each end in an ear or a spike of flowers. */
function stalks(stem: Color, head: Color, height: number, splay: number): Drawing {
  return (sketch) => {
    const { random } = sketch;
    for (const [foot, yaw] of sown(56, 0.38)) {
      const [tall, turn] = [height * random.between(0.8, 1.05), random.between(0, 360)];
      const neck = move(
        foot,
        pointing(yaw, 90 - splay * random.between(0.3, 1) * (lengthOf(foot) / 0.38)),
        0.74 * tall,
      );
      const side = scaled(heading(turn + 90), 0.04);
      sketch.face(
        [move(foot, side, -1), move(foot, side), neck],
        ([, y]) => scaled(stem, y > 0 ? 1 : 0.7),
        pointing(yaw, 65),
      );
      drawLeaf(sketch, move(neck, [0, -0.1, 0]), turn + 180, [84, 20], [0.38 * tall, 0.075], head);
    }
    return PLANT;
  };
}

const maize: Drawing = (sketch) => {
  for (const [foot, yaw] of sown(4, 0.28)) {
    const height = sketch.random.between(1.5, 1.85);
    sketch.beam(foot, move(foot, [0, height, 0]), GROWTH.pale, 0.035);
    for (let leaf = 0; leaf < 8; leaf++)
      drawLeaf(
        sketch,
        move(foot, [0, height * (0.12 + 0.1 * leaf), 0]),
        yaw + leaf * GOLDEN_ANGLE,
        [55, 75],
        [0.66, 0.17],
        mix(GROWTH.leaf, GROWTH.pale, 0.3),
      );
    for (const turn of [0, 120, 240])
      drawLeaf(sketch, move(foot, [0, height, 0]), yaw + turn, [72, 20], [0.26, 0.035], GROWTH.straw);
  }
  return PLANT;
};

const sunflowers: Drawing = (sketch) => {
  for (const [foot, yaw] of sown(3, 0.32)) {
    const top = move(foot, [0, sketch.random.between(1.15, 1.65), 0]);
    sketch.beam(foot, top, GROWTH.leaf, 0.03);
    for (let leaf = 0; leaf < 6; leaf++)
      drawLeaf(
        sketch,
        mix(foot, top, 0.2 + 0.12 * leaf),
        yaw + leaf * GOLDEN_ANGLE,
        [25, 50],
        [0.38, 0.24],
        GROWTH.leaf,
      );
    const head = sketch.at(top, sketch.random.between(-50, 50), 50);
    ball(head, [0, 0.03, 0], [0.19, 0.08, 0.19], WOOD.dark);
    for (const turn of spread(10, 360)) drawLeaf(head, [0, 0.02, 0], turn, [4, 0], [0.21, 0.1], BLOOM.yellow);
  }
  return PLANT;
};

export function drawCabbage(sketch: Sketch, size: number): void {
  ball(sketch, [0, 0.24 * size, 0], 0.5 * size, sketch.vary(GROWTH.pale));
  for (let leaf = 0; leaf < 9; leaf++)
    drawLeaf(
      sketch,
      [0, 0, 0],
      leaf * GOLDEN_ANGLE,
      [25 + 3 * leaf, 25],
      [0.62 * size, 0.5 * size],
      mix(GROWTH.leaf, PAINT.teal, 0.3),
    );
}

const cabbages: Drawing = (sketch) => {
  for (const [foot, yaw] of sown(4, 0.32)) drawCabbage(sketch.at(foot, yaw), sketch.random.between(0.48, 0.58));
  return PLANT;
};

const pumpkins: Drawing = (sketch) => {
  for (const [foot, yaw] of sown(16, 0.25)) drawLeaf(sketch, foot, yaw, [50, 60], [0.36, 0.27], GROWTH.leaf);
  for (const [[x, , z]] of sown(2, 0.32)) {
    const size = sketch.random.between(0.32, 0.46);
    ball(sketch, [x, 0.36 * size, z], [size, 0.76 * size, size], sketch.vary(GROWTH.pumpkin));
    sketch.block([x, 0.7 * size, z], [0.035, 0.08, 0.035], GROWTH.deep);
  }
  return PLANT;
};

export function crops(): Record<string, Drawing> {
  return {
    wheat: stalks(mix(GROWTH.straw, GROWTH.pale, 0.2), GROWTH.straw, 0.95, 17),
    lavender: stalks(mix(GROWTH.leaf, PAINT.teal, 0.3), BLOOM.violet, 0.62, 28),
    maize,
    sunflowers,
    cabbages,
    pumpkins,
  };
}

/** A square of ploughed earth, whose furrows run along X. */
export const dirt: Drawing = (sketch) => {
  const rows = 16;
  for (let row = 0; row <= rows; row++) {
    const phase = row % 4;
    const normal = unit([0, 1, [0, -0.45, 0, 0.45][phase]]);
    const color = scaled(GROWTH.soil, [0.62, 0.95, 1.2, 0.95][phase]);
    for (const x of BOTH) sketch.vertex([(x * TILE) / 2, RIDGE[phase], TILE * (row / rows - 0.5)], normal, color);
    if (row > 0) sketch.join(4, [0, 2, 3, 0, 3, 1]);
  }
  for (const yaw of [90, 270]) {
    const end = sketch.at([0, 0, 0], yaw);
    for (const middle of spread(rows / 4, TILE))
      end.face(
        RIDGE.concat(RIDGE[0]).map((y, at): Vec3 => [middle + TILE * ((2 - at) / rows), y, TILE / 2]),
        GROWTH.soil,
      );
  }
};

export const scarecrow: Drawing = (sketch) => {
  const coat = pick(sketch.random, [PAINT.red, PAINT.blue, PAINT.teal]);
  sketch.block([0, 0, 0], [0.08, 1.2, 0.08], WOOD.oak);
  const body = sketch.at([0, 0.85, 0], 0, 0, sketch.random.between(-5, 5));
  const torso: Vec2[] = [
    [0.3, 0],
    [0.19, 0.32],
    [0.24, 0.68],
    [0.07, 0.8],
  ];
  turned(body, torso, 7, coat);
  drum(body.at([0, 0.29, 0]), 0.21, 0.05, OTHER.sacking);
  for (const way of BOTH) {
    const arm = body.at([0, 0.66, 0], 0, 0, way * 94);
    drum(arm, 0.09, 0.68, coat, 0.115);
    drum(arm.at([0, 0.66, 0]), 0.05, 0.2, GROWTH.straw, 0.13);
    ball(body, [0.07 * way, 0.99, 0.16], 0.055, OTHER.shadow);
  }
  drum(body.at([0, -0.16, 0]), 0.27, 0.2, GROWTH.straw, 0.16);
  body.box([0.1, 0.16, 0.22], [0.13, 0.13, 0.05], BLOOM.yellow);
  ball(body, [0, 0.95, 0], 0.36, scaled(OTHER.sacking, 1.35));
  const hat: Vec2[] = [
    [0.36, 0],
    [0.17, 0.06],
    [0.11, 0.26],
    [0, 0.29],
  ];
  turned(body.at([0, 1.06, -0.03], 0, -18, 8), hat, 9, WOOD.oak);
};
