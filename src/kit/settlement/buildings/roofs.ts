// The masonry kernel's roofs, without the boards and the faces that tiles hide.

import { type Brick, listBricks } from '../../../masonry/bricks/list.js';
import { colorIndex } from '../../../masonry/palette.js';
import { OAK, WALNUT } from '../../../masonry/roofs/pieces.js';
import { buildRoof } from '../../../masonry/roofs/roof.js';
import type { Built } from '../../../masonry/roofs/top.js';
import { axesOf } from '../../../masonry/rotations.js';
import type { Color } from '../../../math/color.js';
import { cosDegrees } from '../../../math/trigonometry.js';
import type { Vec2, Vec3 } from '../../../values/box.js';
import { scaled } from '../../../values/vectors.js';
import { OTHER, ROOFING } from '../colors.js';
import { rectangle } from '../shapes.js';
import type { Sketch } from '../sketch.js';
import { colorOf, drawFace, drawOuterFaces, drawWhole, TRIM, WALL } from './stonework.js';
import { BRICK_SIZE, type Hidden, type Roof, ridgeOf, type Style, THICKNESS, type Wing } from './wing.js';

const TILES = /* @__PURE__ */ colorIndex('slate');
/** Metres by which the kernel's cheap surface is lowered, to lie under the tiles. */
const UNDERLAY = 0.06;

function layRoof(sketch: Sketch, { center, size, eaves }: Wing, roof: Roof): Built {
  return buildRoof({
    id: 'roof',
    seed: sketch.random.integer(0, 1e9),
    center,
    yaw: 0,
    footprint: { rings: [rectangle([0, 0, 0], ...size).map(([x, z]): Vec2 => [x, z])] },
    thickness: THICKNESS,
    brickSize: BRICK_SIZE,
    color: WALL,
    trimColor: TRIM,
    roof: roof.form,
    eaves,
    pitch: roof.pitch,
    overhang: roof.overhang,
    roofColor: TILES,
    chimneys: (roof.chimneys ?? []).map(([x, z]) => [x - center[0], z - center[1]]),
  });
}

function drawSheets(sketch: Sketch, { sheets }: Built, roof: Roof, style: Style): void {
  for (const { color, triangles } of sheets) {
    const drop = color === TILES ? UNDERLAY / cosDegrees(roof.pitch) : 0;
    for (let at = 0; at < triangles.length; at += 9) {
      const corners = [at, at + 3, at + 6].map((x): Vec3 => [triangles[x], triangles[x + 1] - drop, triangles[x + 2]]);
      sketch.only('collider').face(corners, style.roofing);
      if (style.thatched) continue;
      if (color === WALNUT) sketch.face(corners, style.timber);
      if (color !== TILES) continue;
      sketch.only('fine').face(corners, scaled(style.roofing, 0.4));
      sketch.only('coarse').face(corners, scaled(style.roofing, 0.76));
    }
  }
}

function drawCoarseRidge(coarse: Sketch, wing: Wing, { form, overhang }: Roof, { roofing }: Style): void {
  const [width, depth] = wing.size;
  const length = form === 'hip' ? Math.abs(width - depth) + 0.2 : Math.max(width, depth) + 2 * overhang;
  const ridge = coarse.at([wing.center[0], ridgeOf(wing), wing.center[1]], width >= depth ? 0 : 90);
  ridge.block([0, -0.05, 0], [length, 0.32, 0.27], scaled(roofing, 0.95));
}

function drawTile(sketch: Sketch, brick: Brick, color: Color): void {
  const [x, y, z] = axesOf(brick.rotation);
  const [width, thickness, length] = brick.halfExtents;
  const lying = sketch.within(brick.center, [scaled(x, -1), z, y]);
  drawFace(lying, [width, length, thickness], [0.014, 2 * thickness], color, true);
}

export function drawRoof(sketch: Sketch, wing: Wing, roof: Roof, style: Style, hidden: Hidden): void {
  // Only chimneys show of the roof under thatch, and they must clear it.
  const built = layRoof(sketch, style.thatched ? { ...wing, eaves: wing.eaves + 0.45 } : wing, roof);
  const [fine, coarse] = [sketch.only('fine'), sketch.only('coarse')];
  const colors = { [WALL]: style.stone, [TRIM]: style.trim, [TILES]: style.roofing };
  drawSheets(sketch, built, roof, style);
  if (!style.thatched) drawCoarseRidge(coarse, wing, roof, style);
  for (const { center, halfExtents } of built.blocks) {
    const top = center[1] + halfExtents[1];
    coarse.box(center, scaled(halfExtents, 2), scaled(style.stone, 0.9));
    coarse.block([center[0], top - 0.28, center[2]], [0.96, 0.17, 0.96], style.trim);
    coarse.block([center[0], top, center[2]], [0.3, 0.42, 0.3], ROOFING.terracotta);
  }
  for (const chunk of built.chunks) {
    const is = (part: string): boolean => chunk.id.startsWith(`roof/${part}`);
    if (is('gable') ? (roof.gables ?? wing.finish) !== 'stone' : style.thatched && !is('chimney')) continue;
    for (const brick of listBricks([chunk])) {
      if (hidden(brick.center) || (is('trim') && brick.color === OAK)) continue;
      const rest = brick.form === 'timber' ? style.timber : brick.color === WALNUT ? OTHER.shadow : ROOFING.terracotta;
      const color = colorOf(brick, colors[brick.color] ?? rest);
      if (is('tiles')) drawTile(sketch, brick, color);
      else if (is('gable')) drawOuterFaces(sketch, wing, brick, color);
      else drawWhole(fine, brick, color, is('chimney') || is('ridge') ? 0.03 : 0);
      if (is('verge') && brick.color === WALNUT && brick.halfExtents[0] > 0.5) drawWhole(coarse, brick, color);
    }
  }
}
