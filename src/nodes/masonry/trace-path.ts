// A path's many short lines as the few points of a wall. Each point of a wall is a joint, so it must not have them all.

import type { Wall, WallPoint } from '../../masonry/building.js';
import { hypot } from '../../math/scalar.js';
import { atan2, DEGREE } from '../../math/trigonometry.js';
import type { Vec2 } from '../../values/box.js';
import type { Shapes } from '../../values/features.js';

/** A sharper turn is a corner. */
const CORNER = 20 * DEGREE;
/** Along a curve, a point is kept each time that it has turned by this much. */
const BEND = 10 * DEGREE;
/** Metres by which rounding a corner may take a wall off its path. */
const STRAY = 0.15;
const LEAST_GAP = 0.01;

function traceWall(corners: readonly Vec2[], closed: boolean): WallPoint[] {
  const count = corners.length;
  const edge = (from: number): Vec2 => {
    const [a, b] = [from, from + 1].map((at) => corners[(at + count) % count]);
    return [b[0] - a[0], b[1] - a[1]];
  };
  const kept: { at: Vec2; way?: Vec2 }[] = [];
  let turned = 0;
  for (const [row, at] of corners.entries()) {
    const [back, ahead] = [edge(row - 1), edge(row)];
    const [before, after] = [hypot(...back), hypot(...ahead)];
    const turn = Math.abs(atan2(back[0] * ahead[1] - back[1] * ahead[0], back[0] * ahead[0] + back[1] * ahead[1]));
    const isEnd = !closed && (row === 0 || row === count - 1);
    turned += turn;
    if (isEnd || turn > CORNER || (turn * Math.min(before, after)) / 8 > STRAY) kept.push({ at });
    else if (row === 0 || turned > BEND || Math.max(before / after, after / before) > 3) {
      // The tangent of the circle through three corners.
      const [x, z] = [0, 1].map((axis) => (back[axis] * after) / before + (ahead[axis] * before) / after);
      kept.push({ at, way: [x / hypot(x, z), z / hypot(x, z)] });
    } else continue;
    turned = 0;
  }
  return kept.map(({ at, way }, row): WallPoint => {
    if (!way) return { at, tangent: 'linear' };
    const handle = (step: number): Vec2 => {
      const other = kept[(row + step + kept.length) % kept.length].at;
      const length = (step * hypot(other[0] - at[0], other[1] - at[1])) / 3;
      return [way[0] * length, way[1] * length];
    };
    return { at, in: handle(-1), out: handle(1) };
  });
}

export function traceWalls(shapes: Shapes): Pick<Wall, 'through' | 'closed'>[] {
  const { count, starts, x, z } = shapes;
  const closed = shapes.geometry === 'polygon';
  return Array.from({ length: count }, (_, row) => {
    const all = Array.from(x.subarray(starts[row], starts[row + 1]), (atX, at): Vec2 => [atX, z[starts[row] + at]]);
    const apart = ([atX, atZ]: Vec2, at: number): boolean => {
      const next = all[closed ? (at + 1) % all.length : at + 1];
      return !next || hypot(next[0] - atX, next[1] - atZ) > LEAST_GAP;
    };
    return { through: traceWall(all.filter(apart), closed), closed };
  }).filter(({ through }) => through.length > 1);
}
