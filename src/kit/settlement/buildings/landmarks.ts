// The buildings that a settlement has few of.

import { cosDegrees, sinDegrees } from '../../../math/trigonometry.js';
import type { Vec2 } from '../../../values/box.js';
import { mix, scaled } from '../../../values/vectors.js';
import { LIMEWASH, OTHER, PAINT, ROOFING, STONE, WOOD } from '../colors.js';
import type { Drawing } from '../model.js';
import { BOTH, ball, drum, pick, slab, spread, turned } from '../shapes.js';
import type { Sketch } from '../sketch.js';
import { drawCross } from '../tombs.js';
import { DOORSTEP, doorAt, drawPosts, drawWings } from './draw-wings.js';
import type { Tradition } from './traditions.js';
import { COURSE, type Hole, type Roof, ridgeOf, type Style, type Wing } from './wing.js';

const PLAIN_STYLE: Style = {
  stone: STONE.limestone,
  trim: STONE.chalk,
  wall: LIMEWASH.white,
  timber: WOOD.dark,
  roofing: ROOFING.slate,
  paint: WOOD.oak,
};

/** A needle, a spire, a squat cap and a saddleback. */
const TOWER_ROOFS: readonly Roof[] = [
  { form: 'hip', pitch: 76, overhang: 0.2 },
  { form: 'hip', pitch: 69, overhang: 0.2 },
  { form: 'hip', pitch: 46, overhang: 0.4 },
  { form: 'gable', pitch: 56, overhang: 0.25 },
];

function lancet(side: number, along: number, sill: number, height: number, width = 0.8): Hole {
  return { kind: 'lancet', side, along, sill, width, height, shape: 'pointed' };
}

function drawButtress(sketch: Sketch, { trim }: Style): void {
  for (let course = 0; course < 7; course++) {
    const depth = course < 4 ? 0.75 : 0.5;
    sketch.only('fine').block([0, 0.4 * course, depth / 2], [0.5, 0.42, depth], sketch.vary(trim), 0.03);
  }
  sketch.only('coarse').block([0, 0, 0.37], [0.5, 1.6, 0.75], scaled(trim, 0.9));
  sketch.only('coarse').block([0, 1.6, 0.25], [0.5, 1.2, 0.5], scaled(trim, 0.9));
  const cap: Vec2[] = [
    [0, 2.8],
    [0.54, 2.8],
    [0, 3.45],
  ];
  slab(sketch.at([0, 0, 0], -90), cap, 0.54, trim);
}

export const chapel =
  (tradition: Tradition): Drawing =>
  (sketch) => {
    const { random } = sketch;
    const style = {
      ...PLAIN_STYLE,
      stone: STONE[pick(random, tradition.stones)],
      paint: PAINT.red,
      roofing: pick(random, [ROOFING.slate, ROOFING.verdigris, ROOFING[tradition.roofings[0]]]),
      overgrown: 0.15,
    };
    const length = random.between(9, 10);
    const roof: Roof = { form: 'gable', pitch: 52, overhang: 0.35 };
    const windows = [1, 3].flatMap((side) => spread(3, length - 0.8).map((along) => lancet(side, along, 1.64, 2.1)));
    const nave: Wing = {
      center: [0, 0],
      size: [6.4, length],
      eaves: 17 * COURSE,
      finish: 'stone',
      roof,
      holes: windows,
    };
    const chancel: Wing = {
      center: [0, -length / 2 - 0.4],
      size: [4.2, 4.4],
      eaves: 14 * COURSE,
      finish: 'stone',
      roof,
      holes: [lancet(2, 0, 1.37, 2, 1.2)],
    };
    const top = random.integer(46, 50) * COURSE;
    const belfry = [0, 1, 2, 3].map(
      (side): Hole => ({ ...lancet(side, 0, top - 2.41, 1.6, 0.95), kind: 'louvre', shape: 'arched' }),
    );
    const rose: Hole = { ...lancet(0, 0, 4.6, 1.2, 1.2), shape: 'round' };
    const tower: Wing = {
      center: [0, length / 2 + 0.9],
      size: [3.5, 3.5],
      eaves: top,
      finish: 'stone',
      roof: pick(random, TOWER_ROOFS),
      holes: [doorAt(0, 'pointed', 1.4, 2.7), rose, ...belfry],
    };
    drawWings(sketch, [nave, chancel, tower], style);
    for (const way of BOTH)
      for (const z of [-0.5, -1 / 6, 1 / 6, 0.5])
        drawButtress(sketch.at([way * 3.15, 0, z * (length - 0.8)], 90 * way), style);
    for (const y of [14 * COURSE, top - 11 * COURSE])
      sketch.block([0, y, tower.center[1]], [3.7, 0.16, 3.7], style.trim);
    const tip = sketch.at([0, ridgeOf(tower) + 0.2, tower.center[1]]);
    ball(tip, [0, 0.35, 0], 0.45, OTHER.gold);
    drawCross(tip, 1.8, 0.09, OTHER.gold);
    return { door: [0, 0, tower.center[1] + 1.75 + DOORSTEP] };
  };

export const barn: Drawing = (sketch) => {
  const { random } = sketch;
  const wall = pick(random, [PAINT.red, mix(PAINT.red, WOOD.oak, 0.5), WOOD.oak]);
  const style = {
    ...PLAIN_STYLE,
    stone: STONE.granite,
    trim: STONE.granite,
    wall,
    paint: scaled(wall, 0.7),
    roofing: pick(random, [ROOFING.russet, ROOFING.slate, ROOFING.clay]),
  };
  const size: Vec2 = [random.between(6.8, 7.4), random.between(9, 10.5)];
  const doors: Hole = { ...doorAt(0, 'square', 3.2, 3), kind: 'barn door' };
  const loft: Hole = { ...doors, sill: 4.4, width: 1.5, height: 1.4 };
  const windows = [1, 2, 3].flatMap((side) =>
    spread(side === 2 ? 2 : 3, size[side % 2] - 1).map(
      (along): Hole => ({ kind: 'window', side, along, sill: 1.7, width: 0.68, height: 0.7, shape: 'square' }),
    ),
  );
  const hall: Wing = {
    center: [0, 0],
    size,
    eaves: 3.9,
    finish: 'boarded',
    roof: { form: 'gable', pitch: 44, overhang: 0.5 },
    holes: [doors, loft, ...windows],
  };
  const ridge = ridgeOf(hall);
  const cupola: Wing = {
    center: [0, 0],
    size: [1.2, 1.2],
    base: ridge - 0.6,
    eaves: ridge + 0.95,
    finish: 'limewash',
    roof: { form: 'hip', pitch: 48, overhang: 0.2 },
    holes: [0, 1, 2, 3].map((side) => ({
      kind: 'louvre',
      side,
      along: 0,
      sill: ridge + 0.25,
      width: 0.7,
      height: 0.55,
      shape: 'square',
    })),
  };
  drawWings(sketch, [hall, cupola], style);
  for (const x of BOTH)
    for (const z of BOTH) sketch.block([(x * size[0]) / 2, 0.5, (z * size[1]) / 2], [0.2, 3.35, 0.2], PAINT.white);
  sketch.beam([0, 6.1, size[1] / 2], [0, 6.1, size[1] / 2 + 0.9], WOOD.dark, 0.16);
  sketch.block([0, 0, size[1] / 2 + 0.15], [3.4, 0.06, 0.6], STONE.granite);
  return { door: [0, 0, size[1] / 2 + DOORSTEP] };
};

export const mausoleum: Drawing = (sketch) => {
  const { random } = sketch;
  const stone = pick(random, [STONE.granite, STONE.limestone]);
  const style = {
    ...PLAIN_STYLE,
    stone,
    timber: scaled(STONE.chalk, 0.8),
    wall: stone,
    paint: scaled(ROOFING.verdigris, 0.5),
    roofing: pick(random, [ROOFING.slate, ROOFING.verdigris]),
  };
  const [width, depth, eaves] = [random.between(3.3, 3.7), random.between(3.2, 3.8), 11 * COURSE];
  const cell: Wing = {
    center: [0, 0],
    size: [width, depth],
    eaves,
    finish: 'stone',
    holes: [doorAt(0, 'arched', 1.15, 2.2), lancet(1, 0, 1.37, 1, 0.4), lancet(3, 0, 1.37, 1, 0.4)],
  };
  const cover: Wing = {
    center: [0, 0.6],
    size: [width + 0.1, depth + 1.3],
    eaves: eaves + 0.32,
    finish: 'open',
    roof: { form: 'gable', pitch: 30, overhang: 0.2, gables: 'stone' },
  };
  drawWings(sketch, [cell, cover], style);
  sketch.block([0, eaves - 0.02, 0.6], [width + 0.2, 0.34, depth + 1.4], style.trim, 0.04);
  sketch.block([0, 0, 0.7], [width + 0.5, 0.1, depth + 1.9], scaled(stone, 0.85), 0.03);
  const shaft: Vec2[] = [
    [0.25, 0.1],
    [0.25, 0.28],
    [0.17, 0.36],
    [0.14, eaves - 0.25],
    [0.25, eaves - 0.1],
    [0.25, eaves],
  ];
  for (const x of [-0.5, -0.24, 0.24, 0.5])
    turned(sketch.at([x * (width - 0.4), 0, depth / 2 + 0.98]), shaft, 8, style.trim);
  drawCross(sketch.at([0, ridgeOf(cover), depth / 2 + 1.1]), 1.05, 0.13, style.trim);
  return { door: [0, 0, depth / 2 + 1.65] };
};

export const well: Drawing = (sketch) => {
  const style = { ...PLAIN_STYLE, roofing: pick(sketch.random, [ROOFING.terracotta, ROOFING.russet, ROOFING.shingle]) };
  const [fine, radius] = [sketch.only('fine'), 0.82];
  for (let course = 0; course < 4; course++) {
    const size = course === 3 ? ([0.6, 0.14, 0.4] as const) : ([0.56, 0.26, 0.28] as const);
    for (const yaw of spread(11, 360).map((turn) => turn + 16 * course)) {
      const foot = [
        radius * sinDegrees(yaw),
        0.24 * course + sketch.random.between(0, 0.012),
        radius * cosDegrees(yaw),
      ] as const;
      fine.at(foot, yaw).block([0, 0, 0], size, sketch.vary(course === 3 ? STONE.chalk : STONE.granite, 1.3), 0.035);
    }
  }
  const ring: Vec2[] = [
    [0.97, 0],
    [0.97, 0.72],
    [1.02, 0.72],
    [1.02, 0.86],
    [0.64, 0.86],
    [0.64, 0.3],
  ];
  for (const level of ['coarse', 'collider'] as const)
    turned(sketch.only(level), ring, 11, ([, y]) => scaled(y > 0.8 ? STONE.chalk : STONE.granite, 0.9));
  drum(sketch, 0.7, 0.4, OTHER.glass);
  const cover: Wing = {
    center: [0, 0],
    size: [1.9, 1.3],
    eaves: 2.15,
    finish: 'open',
    roof: { form: 'gable', pitch: 42, overhang: 0.28 },
  };
  drawWings(sketch, [cover], style);
  drawPosts(sketch, cover, style, []);
  for (const way of BOTH) sketch.block([way * 0.86, 0.8, 0], [0.15, 1.9, 0.15], WOOD.dark);
  drum(sketch.at([1.08, 1.6, 0], 0, 0, 90), 0.07, 2.05, WOOD.oak);
  drum(sketch.at([0.22, 1.6, 0], 0, 0, 90), 0.11, 0.44, OTHER.sacking);
  sketch.beam([1.08, 1.6, 0], [1.08, 1.35, 0.15], OTHER.iron, 0.04);
  sketch.beam([0, 1.6, 0.1], [0, 1.2, 0.1], OTHER.sacking, 0.025);
  drum(sketch.at([0, 0.98, 0.1]), 0.12, 0.26, WOOD.pale, 0.16);
};
