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
import { Layer } from './layer.js';

export type Axes = readonly [x: Vec3, y: Vec3, z: Vec3];

export interface Canvas {
  readonly random: Random;
  readonly fine: Layer;
  readonly coarse: Layer;
  readonly collider: Layer;
  /** Each draws a quad into the coarse level, if that has triangles to spare at the end. */
  readonly spare: (() => void)[];
}

const UPRIGHT: Axes = [
  [1, 0, 0],
  [0, 1, 0],
  [0, 0, 1],
];

export function tinted([red, green, blue]: Color, hue: number, brightness: number): Color {
  const tint = tintOf(hue, brightness);
  return [red * tint[0], green * tint[1], blue * tint[2]];
}

/** A place on a canvas, and the layers that are drawn into from there. */
export class Sketch {
  private constructor(
    readonly canvas: Canvas,
    private readonly layers: readonly Layer[],
    private readonly origin: Vec3,
    private readonly axes: Axes,
  ) {}

  static blank(random: Random): Sketch {
    const canvas = { random, fine: new Layer(), coarse: new Layer(), collider: new Layer(), spare: [] };
    return new Sketch(canvas, [canvas.fine, canvas.coarse], [0, 0, 0], UPRIGHT);
  }

  get random(): Random {
    return this.canvas.random;
  }

  only(layer: 'fine' | 'coarse' | 'collider'): Sketch {
    return new Sketch(this.canvas, [this.canvas[layer]], this.origin, this.axes);
  }

  within(origin: Vec3, [x, y, z]: Axes): Sketch {
    return new Sketch(this.canvas, this.layers, this.place(origin), [this.turn(x), this.turn(y), this.turn(z)]);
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
    const [turned, { origin }] = [this.turn(point), this];
    return [turned[0] + origin[0], turned[1] + origin[1], turned[2] + origin[2]];
  }

  /** The colour, a little changed, as one plank differs from the next. */
  vary(color: Color, amount = 1): Color {
    return tinted(color, this.random.between(-amount, amount), this.random.between(-amount, amount));
  }

  vertex(point: Vec3, normal: Vec3, color: Color): void {
    const [position, facing] = [this.place(point), this.turn(normal)];
    for (const layer of this.layers) layer.vertex(position, facing, color);
  }

  /** Triangles among the last `count` vertices. */
  join(count: number, indices: ArrayLike<number>): void {
    for (const layer of this.layers) layer.join(count, indices);
  }

  /** A convex polygon, anticlockwise. It may have a colour for each corner. */
  face(corners: readonly Vec3[], color: Color | ((corner: Vec3, at: number) => Color), normal?: Vec3): void {
    const facing = normal ?? unit(cross(between(corners[0], corners[1]), between(corners[0], corners[2])));
    for (const [at, corner] of corners.entries())
      this.vertex(corner, facing, typeof color === 'function' ? color(corner, at) : color);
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

  /** The triangles of a solid or a plant, stretched. With no colour they keep their own. */
  mesh({ positions, indices, attributes }: Mesh, color?: Color | ((point: Vec3) => Color), scale?: Vec3): void {
    const [x, y, z] = scale ?? [1, 1, 1];
    const [normals, { size, values }] = [attributes.NORMAL.values, attributes.COLOR_0];
    const most = values instanceof Uint16Array ? 0xffff : values instanceof Uint8Array ? 0xff : 1;
    for (let at = 0, from = 0; at < positions.length; at += 3, from += size) {
      const point: Vec3 = [x * positions[at], y * positions[at + 1], z * positions[at + 2]];
      const paint = typeof color === 'function' ? color(point) : color;
      const normal = unit([normals[at] / x, normals[at + 1] / y, normals[at + 2] / z]);
      this.vertex(point, normal, paint ?? [values[from] / most, values[from + 1] / most, values[from + 2] / most]);
    }
    this.join(positions.length / 3, indices);
  }

  private turn(vector: Vec3): Vec3 {
    const { axes } = this;
    const x = axes[0];
    const y = axes[1];
    const z = axes[2];
    return [
      vector[0] * x[0] + vector[1] * y[0] + vector[2] * z[0],
      vector[0] * x[1] + vector[1] * y[1] + vector[2] * z[1],
      vector[0] * x[2] + vector[1] * y[2] + vector[2] * z[2],
    ];
  }
}
