import type { Color } from '../math/color.js';
import { clamp } from '../math/scalar.js';
import type { Vec3 } from '../values/box.js';
import type { Mesh } from '../values/mesh.js';
import { cross, heading, move, unit } from './vectors.js';

export interface Vertex {
  position: Vec3;
  normal: Vec3;
  color: Color;
}

/** In the plant's own units, in which it is about 1 tall. */
const LEAF_THICKNESS = 0.0003;

/** Gathers the triangles of a plant whose look is all in its vertex colours, so that it is one draw call. */
export class PlantBuilder {
  private readonly vertices: Vertex[] = [];
  private readonly indices: number[] = [];

  /** Adds vertices and triangles that index them. */
  add(vertices: readonly Vertex[], triangles: readonly number[]): void {
    for (const index of triangles) this.indices.push(this.vertices.length + index);
    this.vertices.push(...vertices);
  }

  /** Joins rings of equally many vertices, each running anticlockwise from above, so that a rising stack faces out. */
  loft(rings: readonly (readonly Vertex[])[]): void {
    const sides = rings[0].length;
    const triangles: number[] = [];
    for (let ring = 0; ring + 1 < rings.length; ring++) {
      for (let side = 0; side < sides; side++) {
        const [a, b] = [ring * sides + side, ring * sides + ((side + 1) % sides)];
        triangles.push(a, b, a + sides, b, b + sides, a + sides);
      }
    }
    this.add(rings.flat(), triangles);
  }

  /** Joins a ring to one vertex, facing up or down. */
  fan(ring: readonly Vertex[], tip: Vertex, facing: 'up' | 'down'): void {
    const triangles = ring.flatMap((_, side) => {
      const next = (side + 1) % ring.length;
      return facing === 'up' ? [side, next, ring.length] : [next, side, ring.length];
    });
    this.add([...ring, tip], triangles);
  }

  /**
   * A flat, convex outline that shows from both sides with the same normals, as a leaf lit through does. Its back has
   * vertices of its own, a hair away: Blender drops a face that repeats another, and ray tracers shadow one with the other.
   */
  leaf(corners: readonly Vertex[]): void {
    const triangles = corners.slice(2).flatMap((_, at) => [0, at + 1, at + 2]);
    const [first, second, third] = corners.map((corner) => corner.position);
    const front = unit(cross(move(second, first, -1), move(third, first, -1)));
    this.add(corners, triangles);
    this.add(
      corners.map((corner) => ({ ...corner, position: move(corner.position, front, -LEAF_THICKNESS) })),
      triangles.toReversed(),
    );
  }

  /** An open, roughly upright tube through the joints. */
  limb(joints: readonly { at: Vec3; radius: number; color: Color }[], sides: number): void {
    const outward = Array.from({ length: sides }, (_, side) => heading((360 * side) / sides));
    this.loft(
      joints.map(({ at, radius, color }) =>
        outward.map((normal) => ({ position: move(at, normal, radius), normal, color })),
      ),
    );
  }

  finish(name: string): Mesh {
    const { vertices, indices } = this;
    const positions = new Float32Array(3 * vertices.length);
    const normals = new Float32Array(3 * vertices.length);
    const colors = new Uint16Array(4 * vertices.length).fill(65535);
    vertices.forEach(({ position, normal, color }, vertex) => {
      const facing = unit(normal);
      for (let axis = 0; axis < 3; axis++) {
        positions[3 * vertex + axis] = position[axis];
        normals[3 * vertex + axis] = facing[axis];
        colors[4 * vertex + axis] = Math.round(clamp(color[axis], 0, 1) * 65535);
      }
    });
    return {
      origin: [0, 0, 0],
      positions,
      indices: Uint16Array.from(indices),
      attributes: { NORMAL: { size: 3, values: normals }, COLOR_0: { size: 4, values: colors } },
      groups: [
        {
          start: 0,
          count: indices.length,
          material: { name, pbrMetallicRoughness: { metallicFactor: 0, roughnessFactor: 1 } },
        },
      ],
    };
  }
}
