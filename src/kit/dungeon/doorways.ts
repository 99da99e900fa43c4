// Arches, doors and stairs. Each has its front at z = 0, on the edge of its cell, and lies behind that.

import { clamp } from '../../math/scalar.js';
import { cosDegrees, sinDegrees } from '../../math/trigonometry.js';
import type { Vec2 } from '../../values/box.js';
import { mix, scaled } from '../../values/vectors.js';
import { OTHER, WOOD } from '../settlement/colors.js';
import { BOTH, ball, slab, spread } from '../settlement/shapes.js';
import type { Sketch } from '../settlement/sketch.js';
import { DEPTH, type Drawing, type Measures } from './piece.js';
import { anyStone, coursesOf, drawCoping, dressed, joints } from './stonework.js';

/** Metres through an arch, and across its ring of stones. */
export const ARCH_DEPTH = 0.45;
const RING = 0.28;
const VOUSSOIRS = 9;
const STEPS = 7;
const SIDE = 0.26;

/** Half the width of the opening, and the height at which its arch starts. */
export function openingOf({ cell, height }: Measures): { radius: number; spring: number } {
  const radius = clamp(0.32 * cell, 0.56, 0.9);
  return { radius, spring: Math.min(height - RING - radius - 0.08, 1.8) };
}

function halfChord(radius: number, fromCentre: number): number {
  return Math.sqrt(Math.max(radius * radius - fromCentre * fromCentre, 0));
}

function drawArch(sketch: Sketch, measures: Measures): void {
  const { cell, height, stone } = measures;
  const { radius, spring } = openingOf(measures);
  const { count, rise } = coursesOf(height);
  const inner = sketch.at([0, 0, -ARCH_DEPTH / 2 + 0.05]);
  const gapAt = (y: number): number => halfChord(radius + 0.03, Math.max(y - spring, 0));
  for (let course = 0; course < count; course++) {
    const gap = gapAt(course * rise);
    const right = joints(sketch.random, gap, cell / 2, 0.6);
    const stones =
      gap === 0
        ? joints(sketch.random, -cell / 2, cell / 2, 0.6)
        : [...right, ...right.map(([from, to]) => [-to, -from])];
    for (const [from, to] of stones)
      inner.block([(from + to) / 2, course * rise, 0], [to - from, rise, ARCH_DEPTH], anyStone(sketch, stone), 0.03);
    // Mortar, which also fills the steps between the courses and the ring.
    for (const y of [course * rise, (course + 0.5) * rise]) {
      const size = [cell / 2 - gapAt(y), rise / 2, ARCH_DEPTH - 0.07] as const;
      for (const way of BOTH) inner.block([(way * (cell - size[0])) / 2, y, 0], size, scaled(stone, 0.6));
    }
  }
  for (const way of BOTH)
    for (const [from, to] of joints(sketch.random, 0, spring, 0.45))
      inner.block(
        [way * (radius + RING / 2), from, 0],
        [RING, to - from, ARCH_DEPTH + 0.14],
        dressed(sketch, stone),
        0.035,
      );
  for (const [index, angle] of spread(VOUSSOIRS, 180).entries()) {
    const key = index === VOUSSOIRS >> 1 ? 0.08 : 0;
    const outline = [
      [radius, -1],
      [radius + RING + key, -1],
      [radius + RING + key, 1],
      [radius, 1],
    ].map(([reach, way]): Vec2 => {
      const turn = angle + way * (90 / VOUSSOIRS - 0.6);
      return [reach * sinDegrees(turn), spring + reach * cosDegrees(turn)];
    });
    slab(inner, outline, ARCH_DEPTH + 0.13 + key + sketch.random.between(0, 0.03), dressed(sketch, stone));
  }
  drawCoping(inner, measures, 0, ARCH_DEPTH + 0.12);
}

export const arch: Drawing = (sketch, measures) => {
  const { cell, height, stone } = measures;
  const { radius, spring } = openingOf(measures);
  const solid = sketch.only('collider').at([0, 0, -ARCH_DEPTH / 2]);
  const head = spring + 0.85 * radius;
  drawArch(sketch, measures);
  solid.block([0, head, 0], [2 * radius, height - head, ARCH_DEPTH], stone);
  for (const way of BOTH)
    solid.block([(way * (radius + cell / 2)) / 2, 0, 0], [cell / 2 - radius, height, ARCH_DEPTH], stone);
};

/** Its hinge is its origin, and when it is shut it lies along +X. */
export const door: Drawing = (sketch, measures) => {
  const { radius, spring } = openingOf(measures);
  const planks = 6;
  const topAt = (x: number): number => spring + halfChord(radius, x - radius);
  for (let plank = 0; plank < planks; plank++) {
    const [from, to] = [(2 * radius * plank) / planks + 0.005, (2 * radius * (plank + 1)) / planks - 0.005];
    const outline: Vec2[] = [
      [from, 0.03],
      [to, 0.03],
      [to, topAt(to)],
      [from, topAt(from)],
    ];
    slab(sketch, outline, 0.06, sketch.vary(WOOD.oak));
  }
  for (const y of [0.25, 0.92]) sketch.box([0.85 * radius, y * spring, 0], [1.7 * radius, 0.08, 0.085], OTHER.iron);
  ball(sketch, [1.75 * radius, 1, 0], [0.1, 0.1, 0.19], OTHER.gold);
};

/** A flight within one solid cell, behind an arch. It climbs toward daylight, or drops into the dark. */
export function stairs(way: 'up' | 'down'): Drawing {
  return (sketch, measures) => {
    const { cell, height, stone } = measures;
    const { count, rise } = coursesOf(height);
    const tread = (cell - SIDE - 0.1) / STEPS;
    const shade = (y: number): number => (way === 'up' ? 1 : clamp(0.4 + y / 5, 0.04, 1));
    drawArch(sketch, measures);
    for (let step = 0; step < STEPS; step++) {
      const top = way === 'up' ? 0.27 * (step + 1) : -0.22 * step;
      const color = scaled(
        way === 'up' ? mix(dressed(sketch, stone), OTHER.flame, step / 12) : dressed(sketch, stone),
        shade(top),
      );
      const size = [cell - 2 * SIDE, top + DEPTH, tread + 0.1] as const;
      sketch.block([0, -DEPTH, -0.05 - (step + 0.5) * tread], size, color, 0.03);
    }
    for (const yaw of [-90, 0, 90]) {
      const side = sketch.at([0, 0, -cell / 2], yaw).at([0, 0, (SIDE - cell) / 2]);
      side.block([0, -DEPTH, 0], [cell - 0.08, height + DEPTH, SIDE - 0.08], scaled(stone, 0.2));
      for (let course = -Math.floor(DEPTH / rise); course < count; course++)
        for (const [from, to] of joints(sketch.random, -cell / 2, cell / 2, course % 2 === 0 ? 0.66 : 1))
          side.block(
            [(from + to) / 2, course * rise, 0],
            [to - from, rise, SIDE],
            scaled(anyStone(sketch, stone), shade(course * rise)),
          );
      drawCoping(side.at([0, yaw === 0 ? 0.08 : 0.04, 0]), measures, 0, SIDE + 0.08);
    }
    sketch.only('collider').block([0, -DEPTH, -cell / 2], [cell, height + DEPTH, cell], stone);
  };
}
