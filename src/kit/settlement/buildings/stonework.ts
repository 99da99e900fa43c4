// The masonry kernel's bricks, drawn with only the faces that show from outside.

import { type Brick, listBricks } from '../../../masonry/bricks/list.js';
import type { Opening } from '../../../masonry/building.js';
import { Masonry } from '../../../masonry/masonry.js';
import { colorIndex } from '../../../masonry/palette.js';
import { axesOf } from '../../../masonry/rotations.js';
import type { Color } from '../../../math/color.js';
import type { Vec3 } from '../../../values/box.js';
import { move, scaled } from '../../../values/vectors.js';
import { pillow, rectangle } from '../shapes.js';
import { type Sketch, tinted } from '../sketch.js';
import { BRICK_SIZE, type Hidden, PLINTH, type Side, type Style, THICKNESS, type Wing } from './wing.js';

/** The colours by which the kernel's walls and their trim are told apart. */
export const WALL = /* @__PURE__ */ colorIndex('limestone');
export const TRIM = /* @__PURE__ */ colorIndex('chalk');
/** The share of a limewashed wall's stones that show through. */
const BARE = 0.035;

export function colorOf({ hue, brightness }: Brick, color: Color): Color {
  return tinted(color, 1.2 * hue, brightness);
}

export function drawWhole(sketch: Sketch, { center, rotation, halfExtents }: Brick, color: Color, bevel = 0): void {
  sketch.within(center, axesOf(rotation)).box([0, 0, 0], scaled(halfExtents, 2), color, bevel);
}

/** The face that looks along the sketch's +Z. The coarse level gets it flat, if it has room. */
export function drawFace(sketch: Sketch, half: Vec3, rim: [number, number], color: Color, lapped = false): void {
  pillow(sketch.only('fine'), half, rim, color, lapped);
  sketch.canvas.spare.push(() =>
    sketch
      .only('coarse')
      .face(rectangle([0, 0, half[2]], 1.9 * half[0], 1.9 * half[1]), scaled(color, lapped ? 0.8 : 0.9)),
  );
}

/** Each upright face of a brick that lies in the outside of a wing. */
export function drawOuterFaces(sketch: Sketch, { center, size }: Wing, brick: Brick, color: Color): void {
  const [x, y, z] = axesOf(brick.rotation);
  const [length, height, depth] = brick.halfExtents;
  const faces: [right: Vec3, out: Vec3, half: Vec3][] = [
    [x, z, [length, height, depth]],
    [scaled(x, -1), scaled(z, -1), [length, height, depth]],
    [scaled(z, -1), x, [depth, height, length]],
    [z, scaled(x, -1), [depth, height, length]],
  ];
  for (const [right, out, half] of faces) {
    const probe = move(brick.center, out, half[2] + 0.06);
    const beyond = (axis: 0 | 1): boolean =>
      Math.abs(out[2 * axis]) > 0.7 && Math.abs(probe[2 * axis] - center[axis]) > size[axis] / 2;
    if (beyond(0) || beyond(1)) drawFace(sketch.within(brick.center, [right, y, out]), half, [0.028, 0.045], color);
  }
}

/** A limewashed wall keeps its corners and the stones around its door, and the others just their plinth. */
export function drawStonework(sketch: Sketch, wing: Wing, sides: Side[], style: Style, hidden: Hidden): void {
  const { center, size, eaves, finish } = wing;
  const bonded = finish === 'stone' || finish === 'limewash';
  const openings = sides.flatMap((side) =>
    side.holes
      .filter(({ kind, sill }) => sill < eaves && (finish === 'stone' || (bonded && kind === 'door')))
      .map(({ along, sill, width, height, shape }): Opening => {
        const [x, , z] = side.sketch.place([along, 0, 0]);
        return { at: [x - center[0], z - center[1]], sill, width, height, shape, fitting: 'none' };
      }),
  );
  const masonry = new Masonry();
  masonry.set('wing', {
    type: 'house',
    seed: sketch.random.integer(0, 1e9),
    center,
    size,
    storeyHeight: bonded ? eaves : 1.6,
    thickness: THICKNESS,
    brickSize: BRICK_SIZE,
    color: WALL,
    trimColor: TRIM,
    roof: 'none',
    floorLevel: 0,
    floors: false,
    windows: false,
    door: false,
    openings,
  });
  const fine = sketch.only('fine');
  for (const chunk of masonry.parts()[0].chunks) {
    for (const brick of listBricks([chunk])) {
      const height = brick.center[1];
      if (height < 0 || height > (bonded ? eaves : PLINTH) || hidden(brick.center)) continue;
      const color = colorOf(brick, brick.color === TRIM ? style.trim : style.stone);
      if (chunk.id.endsWith('/ring')) drawWhole(fine, brick, color, 0.025);
      else if (finish === 'stone' || height < PLINTH || brick.color === TRIM || sketch.random.next() < BARE)
        drawOuterFaces(sketch, wing, brick, color);
    }
  }
}
