import { clamp } from '../math/scalar.js';
import type { Vec2, Vec3 } from '../values/box.js';
import type { Ground } from '../values/land.js';
import { between, cross, lengthOf, move, scaled } from '../values/vectors.js';
import { UP } from './frames.js';
import type { Station } from './rail.js';

/** What a sweep or a bend is laid on. */
export type Bed = Pick<Ground, 'heightAt' | 'cellSize'>;

/** Metres between the cross-sections of what lies on this ground: close enough to keep to its creases. */
export function stepOn(ground: Bed | undefined): number {
  return ground ? clamp(Math.min(...ground.cellSize) / 4, 0.1, 1) : Infinity;
}

/**
 * Takes vertices from a station's own space, in which x is right, y is up and z is forward, to the world. Over ground,
 * what touches it follows it across the path too, while what is higher keeps its shape: a wall's top stays level from
 * side to side, and neither of its feet floats.
 */
export class Section {
  /** The ground's height under the station, and how that rises per metre in x and z along the path alone. */
  private readonly base: number = 0;
  private readonly rise: Vec2 = [0, 0];
  /** Of the vertex that was placed last: where a step along each of its axes leads. */
  private axes: Vec3[] = [];

  constructor(
    private readonly station: Station,
    private readonly origin: Vec3,
    private readonly ground: Bed | undefined,
  ) {
    if (!ground) return;
    const { position, forward } = station;
    this.base = ground.heightAt(position[0], position[2]);
    const slope = this.slopeAt(ground, position, forward[0], forward[2]);
    this.rise = [slope * forward[0], slope * forward[2]];
  }

  /** The position of a vertex, relative to the origin. `normal` and `direction` then answer for it. */
  place(x: number, y: number): Vec3 {
    const { position, right, up, forward, across, upward, size, growth } = this.station;
    const { ground } = this;
    const outward = move(scaled(across, x * size[0]), upward, y * size[1]);
    const placed = move(between(this.origin, position), outward);
    const onward = move(move(forward, right, x * growth[0]), up, y * growth[1]);
    this.axes = [scaled(right, size[0]), scaled(up, size[1]), onward];
    if (!ground) return placed;

    const world = move(position, outward);
    const beneath = ground.heightAt(world[0], world[2]);
    // By less than its own height, so that no vertex passes one below it.
    const slack = Math.max(world[1], 0);
    const held = this.base - beneath > -slack / 2 && this.base - beneath < slack;
    const [riseX, riseZ] = held ? this.rise : [this.slopeAt(ground, world, 1, 0), this.slopeAt(ground, world, 0, 1)];
    this.axes = this.axes.map((axis) => move(axis, UP, riseX * axis[0] + riseZ * axis[2]));
    return move(placed, UP, beneath + clamp(this.base - beneath, -slack / 2, slack));
  }

  normal(x: number, y: number, z: number): Vec3 {
    const [right, up, forward] = this.axes;
    return unitOrUp(move(move(scaled(cross(forward, up), x), cross(right, forward), y), cross(up, right), z));
  }

  direction(x: number, y: number, z: number): Vec3 {
    const [right, up, forward] = this.axes;
    return unitOrUp(move(move(scaled(right, x), up, y), forward, z));
  }

  /** Over a cell, so that shading does not show the ground's facets. */
  private slopeAt(ground: Bed, [x, , z]: Vec3, dx: number, dz: number): number {
    const half = 2 * stepOn(ground);
    const ahead = ground.heightAt(x + dx * half, z + dz * half);
    return (ahead - ground.heightAt(x - dx * half, z - dz * half)) / (2 * half);
  }
}

function unitOrUp(vector: Vec3): Vec3 {
  const length = lengthOf(vector);
  return length > 0 ? scaled(vector, 1 / length) : UP;
}
