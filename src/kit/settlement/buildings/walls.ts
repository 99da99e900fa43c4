// The faces of walls and gables: limewash, timber frames and boards, and what lies behind stones.

import type { Color } from '../../../math/color.js';
import { hypot } from '../../../math/scalar.js';
import { atan2, DEGREE } from '../../../math/trigonometry.js';
import type { Vec2, Vec3 } from '../../../values/box.js';
import { scaled } from '../../../values/vectors.js';
import { BOTH, pillow, rectangle, spread } from '../shapes.js';
import type { Sketch } from '../sketch.js';
import { PLINTH, type Side, type Style, type WallFinish, type Wing } from './wing.js';

/** Metres by which limewash lies behind the faces of stones and timbers. */
const SUNK = 0.03;
/** Metres by which the dark behind the joints of stones does. It clears the glass of windows. */
const BACKING = 0.2;
const TIMBER = 0.16;

/** A timber that lies on a wall, with its face `out` metres from it. The coarse level gets just that face. */
export function batten(sketch: Sketch, from: Vec2, to: Vec2, width: number, color: Color, out = 0.03): void {
  const [run, rise] = [to[0] - from[0], to[1] - from[1]];
  const lying = sketch.at([from[0] + run / 2, from[1] + rise / 2, out], 0, 0, atan2(rise, run) / DEGREE);
  const [length, varied] = [hypot(run, rise), sketch.vary(color, 0.8)];
  pillow(lying.only('fine'), [length / 2, width / 2, 0], [0.012, Math.max(out, 0.03) + SUNK], varied);
  lying.only('coarse').face(rectangle([0, 0, 0], length, width), varied);
}

function drawFrame({ sketch, length, holes }: Side, low: number, high: number, { timber }: Style): void {
  const end = length / 2 - TIMBER / 2;
  const rail = low + 0.42 * (high - low);
  const own = holes.filter(({ sill }) => sill < high).sort((a, b) => a.along - b.along);
  const edges = [-end, ...own.flatMap(({ along, width }) => BOTH.map((way) => along + way * (width / 2 + 0.1))), end];
  for (const y of [low + TIMBER / 2, high - TIMBER / 2])
    batten(sketch, [-length / 2, y], [length / 2, y], TIMBER + 0.03, timber, 0.04);
  for (const x of BOTH) sketch.block([x * end, low, -0.06], [TIMBER + 0.07, high - low, TIMBER + 0.06], timber);
  for (let gap = 0; gap < edges.length; gap += 2) {
    const [from, to] = [edges[gap], edges[gap + 1]];
    const panels = Math.max(Math.round((to - from) / 1.05), 1);
    for (let panel = 0; panel <= panels; panel++) {
      const [x, next] = [panel, panel + 1].map((at) => from + ((to - from) * at) / panels);
      if (Math.abs(x) < end - 0.1) batten(sketch, [x, low], [x, high], TIMBER - 0.02, timber);
      if (panel === panels) break;
      const cornered = next - x > 0.55 && Math.max(-x, next) > end - 0.1;
      if (cornered) batten(sketch, [x < 0 ? next : x, low + 0.1], [x < 0 ? x : next, high - 0.3], 0.13, timber, 0.015);
      else batten(sketch, [x, rail], [next, rail], 0.12, timber, 0.015);
    }
  }
}

function drawGableFrame({ sketch, length, peak, holes }: Side, eaves: number, { timber }: Style): void {
  const half = length / 2;
  const reach = (height: number): number => half * (1 - height / peak);
  const post = Math.min(0.48, 0.3 * half);
  batten(sketch, [-half, eaves + 0.08], [half, eaves + 0.08], 0.2, timber, 0.05);
  if (peak < 1.6) {
    batten(sketch, [0, eaves], [0, eaves + peak - 0.1], 0.12, timber);
    return;
  }
  const collar = holes.some(({ sill }) => sill > eaves) ? 1.42 : 0.55 * peak;
  batten(sketch, [-reach(collar), eaves + collar], [reach(collar), eaves + collar], 0.14, timber, 0.04);
  batten(sketch, [0, eaves + collar], [0, eaves + peak - 0.1], 0.13, timber);
  for (const way of BOTH) {
    batten(sketch, [way * post, eaves], [way * post, eaves + collar], 0.13, timber);
    batten(
      sketch,
      [way * (post + 0.15), eaves + 0.1],
      [way * reach(0.33 * peak), eaves + 0.33 * peak],
      0.12,
      timber,
      0.015,
    );
  }
}

/** `top` gives their height at each place along the side. */
function drawBoards(
  { sketch, length }: Side,
  low: number,
  top: (x: number) => number,
  out: number,
  color: Color,
): void {
  const count = Math.round(length / 0.3);
  const half = length / count / 2;
  for (const x of spread(count, length)) {
    const [foot, head] = [low - sketch.random.between(0, 0.07), Math.min(top(x - half), top(x + half)) + 0.1];
    const board = sketch.at([x, (foot + head) / 2, out + sketch.random.between(0, 0.015)]);
    const varied = sketch.vary(color, 1.2);
    pillow(board.only('fine'), [half, (head - foot) / 2, 0], [0.015, 0.05], varied);
    sketch.canvas.spare.push(() => board.only('coarse').face(rectangle([0, 0, 0], 1.85 * half, head - foot), varied));
  }
}

function drawSurface(sketch: Sketch, corners: (z: number) => Vec3[], finish: WallFinish, style: Style): void {
  if (finish === 'stone') {
    sketch.only('fine').face(corners(-BACKING), scaled(style.stone, 0.35));
    sketch.only('coarse').face(corners(-SUNK), scaled(style.stone, 0.85));
  } else if (finish === 'boarded') sketch.face(corners(-SUNK), scaled(style.wall, 0.7));
  // Rain splashes the foot of a wall.
  else sketch.face(corners(-SUNK), ([, y]) => scaled(style.wall, y < 1 ? 0.8 : 1));
}

export function drawWall(wing: Wing, side: Side, style: Style): void {
  const { base = 0, eaves, finish, roof } = wing;
  const { sketch, length, peak } = side;
  const band = (low: number, high: number) => (z: number) =>
    rectangle([0, (low + high) / 2, z], length + 2 * z, high - low);
  const low = base > 0 || finish === 'stone' ? base : PLINTH;
  if (finish !== 'open') {
    if (low > base) drawSurface(sketch, band(0, low), 'stone', style);
    drawSurface(sketch, band(low > base ? low - 0.03 : low, eaves), finish, style);
  }
  if (finish === 'timbered') drawFrame(side, low, eaves, style);
  if (finish === 'boarded') drawBoards(side, low, () => eaves - 0.1, 0.025, style.wall);

  const gables = roof?.gables ?? finish;
  if (peak === 0 || gables === 'open') return;
  const triangle = (z: number): Vec3[] => [
    [-length / 2, eaves, z],
    [length / 2, eaves, z],
    [0, eaves + peak, z],
  ];
  drawSurface(sketch, triangle, gables, style);
  if (gables === 'timbered') drawGableFrame(side, eaves, style);
  if (gables === 'boarded')
    drawBoards(
      side,
      eaves,
      (x) => eaves + peak * (1 - (2 * Math.abs(x)) / length),
      0.04,
      finish === 'boarded' ? style.wall : scaled(style.timber, 1.9),
    );
}
