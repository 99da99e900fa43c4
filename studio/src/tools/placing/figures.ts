// Figures as lines in the world.

import type { Vec2, Vec3 } from 'worldloom';
import { clamp, lerp } from 'worldloom/math';
import { gapBetween, withinBounds } from '../plane.js';
import type { ToolContext } from '../tool.js';
import type { Line } from './lines.js';

const MOST_STEPS_A_SIDE = 16;

export function level(line: readonly Vec2[], y: number): Line {
  return line.map(([x, z]) => [x, y, z]);
}

/** A line on the ground, with a point every `step` metres or so. Past the world's edge it has the height of that edge. */
export function draped(context: ToolContext, line: readonly Vec2[], fallback: number, step = Infinity): Line {
  const { bounds } = context.view;
  let y = fallback;
  return line.flatMap((to, at) => {
    const from = line[Math.max(at - 1, 0)];
    const count = clamp(Math.ceil(gapBetween(from, to) / step), 1, MOST_STEPS_A_SIDE);
    return Array.from({ length: count }, (_, index): Vec3 => {
      const [x, z] = [0, 1].map((axis) => lerp(from[axis], to[axis], (index + 1) / count));
      y = context.heightAt(...(bounds ? withinBounds(bounds, [x, z]) : ([x, z] as const))) ?? y;
      return [x, y, z];
    });
  });
}
