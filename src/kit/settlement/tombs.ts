import type { Color } from '../../math/color.js';
import { cosDegrees, sinDegrees } from '../../math/trigonometry.js';
import type { Vec2, Vec3 } from '../../values/box.js';
import { mix, scaled } from '../../values/vectors.js';
import { GROWTH, STONE } from './colors.js';
import type { Drawing } from './model.js';
import { BOTH, ball, pick, posy, rectangle, slab, spread, turned } from './shapes.js';
import type { Sketch } from './sketch.js';

/** Draws a monument at the origin, in a stone. */
type Monument = (sketch: Sketch, stone: Color) => void;

export function drawCross(sketch: Sketch, height: number, thickness: number, color: Color): void {
  sketch.block([0, 0, 0], [thickness, height, thickness], color);
  sketch.box([0, 0.72 * height, 0], [0.52 * height, thickness, 0.9 * thickness], color);
}

/** Moss climbs it from the ground. */
function mossy(stone: Color, height: number): (point: Vec3) => Color {
  return ([, y]) => mix(scaled(STONE.mossy, 0.6), stone, Math.min(0.2 + y / height, 1));
}

function drawLettering(sketch: Sketch, [x, top, z]: Vec3, stone: Color): void {
  for (let line = 0; line < 3; line++) {
    const width = line === 0 ? 0.34 : sketch.random.between(0.18, 0.32);
    sketch.face(rectangle([x, top - 0.1 * line, z + 0.004], width, line === 0 ? 0.045 : 0.025), scaled(stone, 0.4));
  }
}

/** `top` is the right half of its head, from the shoulder up, above a height. */
function headstone(top: readonly Vec2[]): Monument {
  return (sketch, stone) => {
    const { random } = sketch;
    const height = random.between(0.6, 0.78);
    const right = [[top[0][0], -height], ...top].map(([x, y]): Vec2 => [x, y + height]);
    const left = right.filter(([x]) => x > 0).map(([x, y]): Vec2 => [-x, y]);
    const leaning = sketch.at([0, 0.04, 0], 0, random.between(-6, 4), random.between(-4, 4));
    sketch.block([0, 0, 0], [0.8, 0.13, 0.3], mix(stone, STONE.mossy, 0.6), 0.03);
    slab(leaning, [...right, ...left.reverse()], 0.13, mossy(stone, height));
    drawLettering(leaning, [0, height, 0.065], stone);
  };
}

function arc(radius: number, rise: number): Vec2[] {
  return [0, 22, 45, 68, 90].map((angle) => [radius * cosDegrees(angle), rise * sinDegrees(angle)]);
}

function cross(ringed: boolean): Monument {
  return (sketch, stone) => {
    sketch.block([0, 0, 0], [0.7, 0.18, 0.5], mix(stone, STONE.mossy, 0.6), 0.03);
    sketch.block([0, 0.17, 0], [0.46, 0.18, 0.34], stone, 0.03);
    const leaning = sketch.at([0, 0.3, 0], 0, 0, sketch.random.between(-3, 3));
    drawCross(leaning, 1.25, 0.15, stone);
    for (const angle of ringed ? spread(10, 360) : [])
      leaning.at([0, 0.9, 0], 0, 0, angle).box([0, 0.22, 0], [0.17, 0.06, 0.08], stone);
  };
}

const obelisk: Monument = (sketch, stone) => {
  sketch.block([0, 0, 0], [0.78, 0.18, 0.78], mix(stone, STONE.mossy, 0.6), 0.03);
  sketch.block([0, 0.17, 0], [0.56, 0.55, 0.56], stone, 0.03);
  drawLettering(sketch, [0, 0.56, 0.28], stone);
  const needle: Vec2[] = [
    [0.28, 0.7],
    [0.17, 1.9],
    [0, 2.15],
  ];
  turned(sketch.at([0, 0, 0], 45), needle, 4, stone);
};

const chest: Monument = (sketch, stone) => {
  sketch.block([0, 0, 0.7], [0.95, 0.13, 1.85], mix(stone, STONE.mossy, 0.7), 0.03);
  sketch.block([0, 0.12, 0.7], [0.72, 0.48, 1.6], scaled(stone, 0.85));
  for (const x of BOTH) for (const z of BOTH) sketch.block([0.33 * x, 0.12, 0.7 + 0.77 * z], [0.14, 0.48, 0.14], stone);
  sketch.block([0, 0.59, 0.7], [0.94, 0.13, 1.84], stone, 0.04);
  drawCross(sketch.at([0, 0.71, 1.25], 0, -90), 1.1, 0.1, scaled(stone, 1.1));
};

/** What lies over the grave, in front of the monument. */
const PLOTS: Record<string, Monument> = {
  mound(sketch) {
    ball(sketch, [0, 0, 0.85], [0.8, 0.4, 1.5], mix(GROWTH.leaf, GROWTH.soil, sketch.random.between(0.1, 0.6)));
  },
  ledger(sketch, stone) {
    sketch.block([0, 0, 0.88], [0.72, 0.14, 1.4], mix(stone, STONE.mossy, 0.35), 0.035);
  },
  kerb(sketch, stone) {
    sketch.block([0, 0, 0.85], [0.7, 0.08, 1.4], GROWTH.soil);
    for (const x of BOTH) sketch.block([0.36 * x, 0, 0.85], [0.1, 0.16, 1.45], stone);
    sketch.block([0, 0, 1.55], [0.84, 0.18, 0.1], stone);
    posy(sketch.at([0, 0.06, 1.1]), 0.36);
  },
};

function tomb(monument: Monument, plot?: Monument): Drawing {
  return (sketch) => {
    const stone = pick(sketch.random, [STONE.granite, STONE.granite, STONE.chalk, STONE.limestone, STONE.slate]);
    monument(sketch, stone);
    plot?.(sketch, stone);
    if (plot && sketch.random.next() < 0.6) posy(sketch.at([0.1, 0.12, 0.5]), 0.28);
  };
}

export function tombs(): Record<string, Drawing> {
  const round = headstone(arc(0.31, 0.28));
  const pointed = headstone([
    [0.29, 0],
    [0.22, 0.2],
    [0, 0.42],
  ]);
  const shouldered = headstone([[0.33, 0.08], ...arc(0.21, 0.2).map(([x, y]): Vec2 => [x, y + 0.08])]);
  return {
    'round headstone': tomb(round, PLOTS.mound),
    'kerbed grave': tomb(round, PLOTS.kerb),
    'pointed headstone': tomb(pointed, PLOTS.mound),
    'shouldered headstone': tomb(shouldered, PLOTS.mound),
    'ledger grave': tomb(shouldered, PLOTS.ledger),
    'stone cross': tomb(cross(false), PLOTS.kerb),
    'ringed cross': tomb(cross(true), PLOTS.ledger),
    obelisk: tomb(obelisk, PLOTS.ledger),
    'chest tomb': tomb(chest),
  };
}
