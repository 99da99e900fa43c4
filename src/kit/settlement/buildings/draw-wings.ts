import type { Vec3 } from '../../../values/box.js';
import { BOTH, rectangle } from '../shapes.js';
import type { Sketch } from '../sketch.js';
import { drawClimbers } from './climbers.js';
import { drawJoinery } from './joinery.js';
import { drawRoof } from './roofs.js';
import { drawStonework } from './stonework.js';
import { drawThatch } from './thatch.js';
import { drawWall } from './walls.js';
import { type Hole, holds, type Style, sidesOfWing, type Wing } from './wing.js';

/** Metres from a wall to the front of its doorstep. */
export const DOORSTEP = 0.45;

export function doorAt(along: number, shape: Hole['shape'], width = 1.05, height = 2.05): Hole {
  return { kind: 'door', side: 0, along, sill: 0, width, height, shape };
}

export function drawWings(sketch: Sketch, wings: readonly Wing[], style: Style): void {
  for (const wing of wings) {
    const { center, size, base = 0, eaves, finish, roof } = wing;
    const hidden = (point: Vec3): boolean => wings.some((other) => other !== wing && holds(other, point, 0.3));
    const sides = sidesOfWing(sketch, wing);
    if (finish !== 'open') {
      if (base === 0) drawStonework(sketch, wing, sides, style, hidden);
      else sketch.at([center[0], base, center[1]], 0, 90).face(rectangle([0, 0, 0], ...size), style.timber);
      sketch.only('collider').block([center[0], base, center[1]], [size[0], eaves - base, size[1]], style.stone);
    }
    for (const side of sides) {
      if (!BOTH.every((way) => hidden(side.sketch.place([(way * side.length) / 2, eaves, 0]))))
        drawWall(wing, side, style);
      for (const hole of side.holes) {
        const framed = finish === 'limewash' && hole.kind === 'door';
        drawJoinery(
          side.sketch,
          hole,
          style,
          finish === 'stone' && hole.sill < eaves ? 'cut' : framed ? 'framed' : 'flat',
        );
      }
    }
    if (base === 0 && finish !== 'open') drawClimbers(wing, sides, style, hidden);
    if (roof) drawRoof(sketch, wing, roof, style, hidden);
    if (roof && style.thatched) drawThatch(sketch, wing, roof, style);
  }
}

/** Posts at the corners of an open wing, with the beams and braces that they carry. */
export function drawPosts(sketch: Sketch, wing: Wing, { timber }: Style, corners: readonly number[]): void {
  const top = wing.eaves - 0.08;
  for (const [at, { sketch: side, length }] of sidesOfWing(sketch, wing).entries()) {
    const end = length / 2 - 0.08;
    side.beam([-end, top, -0.08], [end, top, -0.08], timber, 0.13, 0.15);
    if (!corners.includes(at)) continue;
    for (const way of BOTH) {
      for (const layer of [side, side.only('collider')])
        layer.block([way * end, 0, -0.08], [0.17, wing.eaves, 0.17], timber);
      side.beam([way * end, top - 0.45, -0.08], [way * (end - 0.4), top, -0.08], timber, 0.09);
    }
  }
}
