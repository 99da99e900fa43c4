// What the kit is drawn with. One stroke goes into both levels of detail, so they cannot drift apart.

import { BEVELLED_BOX, MOST_BEVEL, PLAIN_BOX } from '../../masonry/meshes/shapes.js';
import { tintOf } from '../../masonry/palette.js';
import type { Color } from '../../math/color.js';
import type { Random } from '../../math/random.js';
import { cosDegrees, sinDegrees } from '../../math/trigonometry.js';
import { across, unit } from '../../plants/vectors.js';
import type { Vec3 } from '../../values/box.js';
import type { Mesh } from '../../values/mesh.js';
import { between, cross, lengthOf, mix } from '../../values/vectors.js';
import { Layer, STRIDE } from './layer.js';

export type Axes = readonly [x: Vec3, y: Vec3, z: Vec3];

/** A colour, or one for each vertex. */
export type Paint = Color | ((point: Vec3) => Color);

export interface Canvas {
  readonly random: Random;
  readonly fine: Layer;
  readonly coarse: Layer;
  readonly collider: Layer;
  /** Each draws a quad into the coarse level, if that has triangles to spare at the end. */
  readonly spare: (() => void)[];
}

/** Where a sketch lies in its model: the origin and then the three axes. */
type Frame = readonly number[];

const UPRIGHT: Frame = [0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0, 1];
/** A village's kit has half a million vertices, so they pass through here and leave no garbage. */
const VERTEX = /* @__PURE__ */ new Float32Array(STRIDE);

export function tinted([red, green, blue]: Color, hue: number, brightness: number): Color {
  const tint = tintOf(hue, brightness);
  return [red * tint[0], green * tint[1], blue * tint[2]];
}

/** A place on a canvas, and the layers that are drawn into from there. */
export class Sketch {
  private constructor(
    readonly canvas: Canvas,
    private readonly layers: readonly Layer[],
    private readonly frame: Frame,
  ) {}

  static blank(random: Random): Sketch {
    const canvas = { random, fine: new Layer(), coarse: new Layer(), collider: new Layer(), spare: [] };
    return new Sketch(canvas, [canvas.fine, canvas.coarse], UPRIGHT);
  }

  get random(): Random {
    return this.canvas.random;
  }

  only(layer: 'fine' | 'coarse' | 'collider'): Sketch {
    return new Sketch(this.canvas, [this.canvas[layer]], this.frame);
  }

  within(origin: Vec3, axes: Axes): Sketch {
    const frame = new Array<number>(12);
    for (let at = 0; at < 3; at++) {
      frame[at] = this.frame[at] + this.along(at, origin);
      for (let axis = 0; axis < 3; axis++) frame[3 + 3 * axis + at] = this.along(at, axes[axis]);
    }
    return new Sketch(this.canvas, this.layers, frame);
  }

  /** Moved, and turned by degrees about its Y, then its X, then its Z. */
  at(origin: Vec3, yaw = 0, pitch = 0, roll = 0): Sketch {
    const [cy, cp, cr] = [cosDegrees(yaw), cosDegrees(pitch), cosDegrees(roll)];
    const [sy, sp, sr] = [sinDegrees(yaw), sinDegrees(pitch), sinDegrees(roll)];
    return this.within(origin, [
      [cy * cr + sy * sp * sr, cp * sr, cy * sp * sr - sy * cr],
      [sy * sp * cr - cy * sr, cp * cr, sy * sr + cy * sp * cr],
      [sy * cp, -sp, cy * cp],
    ]);
  }

  /** Where a point of its own lies in the model. */
  place(point: Vec3): Vec3 {
    const { frame } = this;
    return [frame[0] + this.along(0, point), frame[1] + this.along(1, point), frame[2] + this.along(2, point)];
  }

  /** The colour, a little changed, as one plank differs from the next. */
  vary(color: Color, amount = 1): Color {
    return tinted(color, this.random.between(-amount, amount), this.random.between(-amount, amount));
  }

  vertex(point: Vec3, normal: Vec3, color: Color): void {
    for (let axis = 0; axis < 3; axis++) {
      VERTEX[axis] = this.frame[axis] + this.along(axis, point);
      VERTEX[3 + axis] = this.along(axis, normal);
      VERTEX[6 + axis] = color[axis];
    }
    for (const layer of this.layers) layer.add(VERTEX);
  }

  /** Triangles among the last `count` vertices. */
  join(count: number, indices: ArrayLike<number>): void {
    for (const layer of this.layers) layer.join(count, indices);
  }

  /** A convex polygon, anticlockwise. */
  face(corners: readonly Vec3[], paint: Paint, normal?: Vec3): void {
    const facing = normal ?? unit(cross(between(corners[0], corners[1]), between(corners[0], corners[2])));
    for (const corner of corners) this.vertex(corner, facing, typeof paint === 'function' ? paint(corner) : paint);
    for (let at = 2; at < corners.length; at++) this.join(corners.length, [0, at - 1, at]);
  }

  /** Its edges are rounded by `bevel` metres. */
  box(center: Vec3, size: Vec3, color: Color, bevel = 0): void {
    const { corners, insets, normals, indices } = bevel > 0 ? BEVELLED_BOX : PLAIN_BOX;
    const inset = Math.min(bevel, MOST_BEVEL * Math.min(size[0], size[1], size[2]));
    for (let at = 0; at < corners.length; at += 3) {
      const x = center[0] + corners[at] * size[0] - insets[at] * inset;
      const y = center[1] + corners[at + 1] * size[1] - insets[at + 1] * inset;
      const z = center[2] + corners[at + 2] * size[2] - insets[at + 2] * inset;
      this.vertex([x, y, z], [normals[at], normals[at + 1], normals[at + 2]], color);
    }
    this.join(corners.length / 3, indices);
  }

  /** A box that stands on `foot`. */
  block([x, y, z]: Vec3, size: Vec3, color: Color, bevel = 0): void {
    this.box([x, y + size[1] / 2, z], size, color, bevel);
  }

  /** A length of timber. Its `width` lies level. */
  beam(from: Vec3, to: Vec3, color: Color, width: number, height = width): void {
    const run = between(from, to);
    const [along, side] = [unit(run), across(run)];
    const placed = this.within(mix(from, to, 0.5), [side, cross(along, side), along]);
    placed.box([0, 0, 0], [width, height, lengthOf(run)], this.vary(color, 0.7));
  }

  /** The triangles of a solid, stretched. */
  mesh({ positions, indices, attributes }: Mesh, paint: Paint, [x, y, z]: Vec3 = [1, 1, 1]): void {
    const normals = attributes.NORMAL.values;
    for (let at = 0; at < positions.length; at += 3) {
      const point: Vec3 = [x * positions[at], y * positions[at + 1], z * positions[at + 2]];
      const normal = unit([normals[at] / x, normals[at + 1] / y, normals[at + 2] / z]);
      this.vertex(point, normal, typeof paint === 'function' ? paint(point) : paint);
    }
    this.join(positions.length / 3, indices);
  }

  /** How far a vector of its own goes along an axis of the model. */
  private along(axis: number, vector: Vec3): number {
    const { frame } = this;
    return vector[0] * frame[3 + axis] + vector[1] * frame[6 + axis] + vector[2] * frame[9 + axis];
  }
}
