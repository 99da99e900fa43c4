import { clamp, hypot } from '../math/scalar.js';
import type { Vec2, Vec3 } from '../values/box.js';
import type { Ground } from '../values/land.js';
import type { MeshAttribute } from '../values/mesh.js';
import type { Station } from './rail.js';

/** What a sweep or a bend is laid on. */
export type Bed = Pick<Ground, 'heightAt' | 'cellSize'>;

/** Heights above the ground, in metres: of a foot, and of the gap that it may leave. */
const TOUCHING = 0.01;
const ALLOWED_SAG = 0.02;
/** Of what follows the ground wholly, and of what a ridge between its vertices might cover. */
const SKIN = 0.1;
const NEAR_GROUND = 0.5;
/** How far a surface stays over the ground, in metres, so that the two do not flicker. */
export const OVER_GROUND = 0.04;

type Vectors = MeshAttribute['values'];

/** Of the vertex that was placed last: where a step along each of its axes leads. */
const axes = /* @__PURE__ */ new Float64Array(9);
const RIGHT = 0;
const UP = 3;
const FORWARD = 6;
/** Room for one vector, so that no vertex allocates. */
const outward = /* @__PURE__ */ new Float64Array(3);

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

  constructor(
    private readonly station: Station,
    private readonly origin: Vec3,
    private readonly ground: Bed | undefined,
  ) {
    if (!ground) return;
    const { position, forward } = station;
    this.base = ground.heightAt(position[0], position[2]);
    const { slope } = lieOf(ground, position, this.base, forward[0], forward[2]);
    this.rise = [slope * forward[0], slope * forward[2]];
  }

  /** Writes the position of a vertex, relative to the origin. `normal` and `direction` then answer for it. */
  place(x: number, y: number, into: Float32Array, at: number): void {
    const { position, right, up, forward, across, upward, size, growth } = this.station;
    for (let axis = 0; axis < 3; axis++) {
      outward[axis] = across[axis] * x * size[0] + upward[axis] * y * size[1];
      into[at + axis] = position[axis] - this.origin[axis] + outward[axis];
      axes[RIGHT + axis] = right[axis] * size[0];
      axes[UP + axis] = up[axis] * size[1];
      axes[FORWARD + axis] = forward[axis] + right[axis] * x * growth[0] + up[axis] * y * growth[1];
    }
    if (!this.ground) return;
    const world: Vec3 = [position[0] + outward[0], position[1] + outward[1], position[2] + outward[2]];
    into[at + 1] = this.drape(this.ground, world) - this.origin[1];
  }

  /** Writes a normal: it goes by the cross products of the axes, which keeps it square to a skewed surface. */
  normal(x: number, y: number, z: number, into: Vectors, at: number): void {
    for (let axis = 0; axis < 3; axis++) {
      const next = (axis + 1) % 3;
      const last = (axis + 2) % 3;
      outward[axis] =
        x * (axes[FORWARD + next] * axes[UP + last] - axes[FORWARD + last] * axes[UP + next]) +
        y * (axes[RIGHT + next] * axes[FORWARD + last] - axes[RIGHT + last] * axes[FORWARD + next]) +
        z * (axes[UP + next] * axes[RIGHT + last] - axes[UP + last] * axes[RIGHT + next]);
    }
    writeUnit(into, at);
  }

  direction(x: number, y: number, z: number, into: Vectors, at: number): void {
    for (let axis = 0; axis < 3; axis++)
      outward[axis] = x * axes[RIGHT + axis] + y * axes[UP + axis] + z * axes[FORWARD + axis];
    writeUnit(into, at);
  }

  /** The height in the world of a vertex whose y is above the ground. It tilts the axes to match. */
  private drape(ground: Bed, vertex: Vec3): number {
    const beneath = ground.heightAt(vertex[0], vertex[2]);
    // It leaves the ground's lie by less than its own height, so that no vertex passes one below it.
    const slack = Math.max(vertex[1] - SKIN, 0);
    const held = this.base - beneath > -slack / 2 && this.base - beneath < slack;
    let height = vertex[1] + clamp(this.base - beneath, -slack / 2, slack);
    let rise = this.rise;
    if (!held || height < NEAR_GROUND) {
      const east = lieOf(ground, vertex, beneath, 1, 0);
      const south = lieOf(ground, vertex, beneath, 0, 1);
      if (!held) rise = [east.slope, south.slope];
      // Straight edges would bridge a hollow between vertices, and cut through a ridge.
      const hollow = Math.max(east.sag, 0) + Math.max(south.sag, 0);
      const ridge = Math.max(-east.sag, 0) + Math.max(-south.sag, 0);
      if (vertex[1] <= TOUCHING) height -= Math.max(hollow - ALLOWED_SAG, 0);
      else height = Math.max(height, ridge + Math.min(height, OVER_GROUND));
    }
    for (let at = 0; at < axes.length; at += 3) axes[at + 1] += rise[0] * axes[at] + rise[1] * axes[at + 2];
    return beneath + height;
  }
}

/** The ground's slope along a direction, and how far a place lies below the line between the ground on either side. */
function lieOf(ground: Bed, [x, , z]: Vec3, height: number, dx: number, dz: number): { slope: number; sag: number } {
  // Past the diagonal between neighbouring vertices.
  const reach = 1.5 * stepOn(ground);
  const ahead = ground.heightAt(x + dx * reach, z + dz * reach);
  const behind = ground.heightAt(x - dx * reach, z - dz * reach);
  return { slope: (ahead - behind) / (2 * reach), sag: (ahead + behind) / 2 - height };
}

/** Writes `outward` at unit length, or up if it has none. */
function writeUnit(into: Vectors, at: number): void {
  const length = hypot(outward[0], outward[1], outward[2]);
  for (let axis = 0; axis < 3; axis++) into[at + axis] = length > 0 ? outward[axis] / length : Number(axis === 1);
}
