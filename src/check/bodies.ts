// Things as the ground that they stand on and the room that they take.

import { axesOf } from '../masonry/rotations.js';
import type { Triangles } from '../mesh/triangle-soup.js';
import type { Box, Vec2, Vec3 } from '../values/box.js';
import { boxAround, distance, fromAbove } from '../values/flat.js';
import type { Mesh } from '../values/mesh.js';
import { cross, dot, lengthOf, move, scaled } from '../values/vectors.js';
import type { AssetShape } from './asset-shape.js';
import { Facets, type Label } from './facets.js';
import { type Outline, outlineAround, type Plane, planeThrough } from './outlines.js';

export interface Body {
  readonly label: Label;
  readonly at: Vec3;
  readonly footprint: Outline;
  /** Around its footprint. */
  readonly box: Box;
  /** Where it meets the ground. */
  readonly base: Plane;
  readonly bottom: number;
  readonly top: number;
}

/** Nearer to level than this, a base still gives each place one height. */
const LEAST_UPRIGHT = 0.1;

/** One row of an `Instances` table. */
export class Placed implements Body {
  readonly at: Vec3;
  readonly footprint: Outline;
  readonly box: Box;
  readonly base: Plane;
  readonly bottom: number;
  readonly top: number;
  /** Its own x, y and z in the world, scaled. */
  private readonly axes: Vec3[];
  private triangles: Facets | undefined;

  constructor(
    readonly label: Label,
    private readonly shape: AssetShape,
    transform: Float64Array,
  ) {
    const [x, y, z, qx, qy, qz, qw, ...scale] = transform;
    this.at = [x, y, z];
    this.axes = axesOf([qx, qy, qz, qw]).map((axis, index) => scaled(axis, scale[index]));
    const normal = cross(this.axes[2], this.axes[0]);
    const isUpright = Math.abs(normal[1]) > LEAST_UPRIGHT * lengthOf(normal);
    this.base = planeThrough(this.toWorld([0, shape.level, 0]), isUpright ? normal : [0, 1, 0]);
    this.footprint = this.onGround(shape.base);
    this.box = boxAround(this.footprint);
    const heights = this.corners().map((corner) => corner[1]);
    [this.bottom, this.top] = [Math.min(...heights), Math.max(...heights)];
  }

  private toWorld([x, y, z]: Vec3): Vec3 {
    const origin = this.at;
    const [a, b, c] = this.axes;
    return [
      origin[0] + x * a[0] + y * b[0] + z * c[0],
      origin[1] + x * a[1] + y * b[1] + z * c[1],
      origin[2] + x * a[2] + y * b[2] + z * c[2],
    ];
  }

  private onGround(outline: Outline): Outline {
    const corners = outline.map(([x, z]) => fromAbove(this.toWorld([x, this.shape.level, z])));
    // Unless it is mirrored or on its side, its corners keep their order.
    return cross(this.axes[2], this.axes[0])[1] > 1e-9 ? corners : outlineAround(corners);
  }

  /** Of the box around its mesh, `margin` metres wider all round. */
  private corners(margin = 0): Vec3[] {
    const { extent } = this.shape;
    const [x, , z] = this.axes.map((axis) => margin && margin / lengthOf(axis));
    const [min, max] = [move(extent.min, [x, 0, z], -1), move(extent.max, [x, 0, z])];
    return [0, 1, 2, 3, 4, 5, 6, 7].map((bits) =>
      this.toWorld([(bits & 1 ? max : min)[0], (bits & 2 ? max : min)[1], (bits & 4 ? max : min)[2]]),
    );
  }

  /** The box around its mesh, seen from above. */
  shadow(margin = 0): Outline {
    return outlineAround(this.corners(margin).map(fromAbove));
  }

  declared(): Outline {
    return this.onGround(this.shape.declared);
  }

  feet(): Outline[] {
    return this.shape.feet().map((foot) => this.onGround(foot));
  }

  /** Metres from its base up to its floor. */
  get floor(): number {
    return (this.shape.floor - this.shape.level) * this.axes[1][1];
  }

  /** The middles of the two ends of its longer level axis, at its base, and its width across that axis. */
  span(): { ends: [Vec2, Vec2]; width: number } {
    const { extent, level } = this.shape;
    const { min, max } = extent;
    const [x, z] = [(min[0] + max[0]) / 2, (min[2] + max[2]) / 2];
    const place = (alongX: number, alongZ: number): Vec2 => fromAbove(this.toWorld([alongX, level, alongZ]));
    const axes: [Vec2, Vec2][] = [
      [place(min[0], z), place(max[0], z)],
      [place(x, min[2]), place(x, max[2])],
    ];
    const [ends, across] = axes.sort((a, b) => distance(...b) - distance(...a));
    return { ends, width: distance(...across) };
  }

  private placeMesh({ origin, positions, indices }: Mesh): Triangles {
    const placed = new Float64Array(positions.length);
    for (let at = 0; at < placed.length; at += 3)
      placed.set(this.toWorld(move(origin, [positions[at], positions[at + 1], positions[at + 2]])), at);
    const isMirrored = dot(cross(this.axes[0], this.axes[1]), this.axes[2]) < 0;
    return { positions: placed, indices: isMirrored ? indices.toReversed() : indices };
  }

  get facets(): Facets {
    this.triangles ??= new Facets(this.label, boxAround(this.corners().map(fromAbove)), this.bottom, () =>
      this.shape.meshes.map((mesh) => this.placeMesh(mesh)),
    );
    return this.triangles;
  }
}
