import { lerp } from '../math/scalar.js';
import { type Box, boxArea, type Vec2, type Vec3 } from '../values/box.js';
import { boxAround, cornersOf, type Line, toWorld } from '../values/flat.js';
import type { Dice } from './dice.js';
import type { Entry, ModelShape, Recipe } from './recipe.js';

/** An entry at one scale. Its measures are in metres, once it is scaled and turned so that its front is +Z. */
export interface Figure {
  readonly entry: Entry;
  readonly shape: ModelShape;
  readonly scale: Vec3;
  /** Around all of it, eaves and crown included. */
  readonly box: Box;
  /** What meets the ground. */
  readonly footprint: Line;
  /** Whether it is a tall crown on a narrow trunk, under which other things may stand. */
  readonly isTree: boolean;
}

export function figureOf(recipe: Recipe, entry: Entry, scale: Vec3): Figure {
  const shape = recipe.models[entry.model];
  const { min, max } = shape.extent;
  const turned = (points: Line): Line =>
    toWorld(
      points.map(([x, z]) => [x * scale[0], z * scale[2]]),
      [0, 0],
      entry.yaw,
    );
  const whole = turned(cornersOf([min[0], min[2], max[0], max[2]]));
  const base: Vec2[] = [];
  for (let at = 0; at < shape.footprint.length; at += 2) base.push([shape.footprint[at], shape.footprint[at + 1]]);
  const footprint = base.length > 0 ? turned(base) : whole;
  const box = boxAround([...whole, ...footprint]);
  const isTree = !shape.rigid && max[1] * scale[1] > 2.5 && boxArea(boxAround(footprint)) < 0.35 * boxArea(box);
  return { entry, shape, scale, box, footprint, isTree };
}

/** The scale that lies a share of the way through an entry's range on each axis. */
export function scaleWithin({ scaleMin, scaleMax }: Entry, shareOf: (axis: number) => number): Vec3 {
  const [x, y, z] = scaleMin.map((least, axis) => lerp(least, scaleMax[axis], shareOf(axis)));
  return [x, y, z];
}

/** Draws one of the entries, which must not be empty, and its scale. */
export function drawFigure(recipe: Recipe, entries: readonly Entry[], dice: Dice): Figure {
  const entry = dice.pick('entry', entries);
  const scale = scaleWithin(entry, (axis) => dice.at(entry.uniformScale ? 0 : axis).roll('scale'));
  return figureOf(recipe, entry, scale);
}

/** The rectangle that nothing else may enter: all of it, or a tree's trunk. */
export function outlineOf(figure: Figure, at: Vec2, yaw: number): Vec2[] {
  return toWorld(cornersOf(figure.isTree ? boxAround(figure.footprint) : figure.box), at, yaw);
}

/** The way in, in the figure's own space: its `door` socket, or else the middle of its front. */
export function doorOf({ shape, scale, entry, footprint }: Figure): { at: Vec2; yaw: number } {
  const socket = shape.sockets.find(({ name }) => name === 'door');
  if (socket) {
    const [at] = toWorld([[socket.position[0] * scale[0], socket.position[2] * scale[2]]], [0, 0], entry.yaw);
    return { at, yaw: socket.yaw + entry.yaw };
  }
  const box = boxAround(footprint);
  const x = (box[0] + box[2]) / 2;
  const fronts = footprint.flatMap((a, at) => {
    const b = footprint[(at + 1) % footprint.length];
    return a[0] > x === b[0] > x ? [] : [lerp(a[1], b[1], (x - a[0]) / (b[0] - a[0]))];
  });
  return { at: [x, fronts.length > 0 ? Math.max(...fronts) : box[3]], yaw: 0 };
}

/** The metres along and across the longer horizontal axis of a scaled model, and which axis that is. Z wins a tie. */
export function longAxisOf({ shape, scale }: Figure): { axis: 0 | 2; length: number; width: number } {
  const [x, z] = [0, 2].map((axis) => (shape.extent.max[axis] - shape.extent.min[axis]) * scale[axis]);
  return x > z * 1.001 ? { axis: 0, length: x, width: z } : { axis: 2, length: z, width: x };
}
