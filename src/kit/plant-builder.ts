import type { Color } from '../math/color.js';
import { clamp } from '../math/scalar.js';
import type { Vec3 } from '../values/box.js';
import type { Mesh } from '../values/mesh.js';
import { heading, move, unit } from './vectors.js';

export interface Vertex {
  position: Vec3;
  normal: Vec3;
  color: Color;
}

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

  /** A flat, convex outline that shows from both sides with the same normals, as a leaf lit through does. */
  leaf(corners: readonly Vertex[]): void {
    this.add(
      corners,
      corners.slice(2).flatMap((_, at) => [0, at + 1, at + 2, 0, at + 2, at + 1]),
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
    const colors = vertices.flatMap(({ color }) =>
      [...color, 1].map((channel) => Math.round(clamp(channel, 0, 1) * 65535)),
    );
    return {
      origin: [0, 0, 0],
      positions: Float32Array.from(vertices.flatMap((vertex) => vertex.position)),
      indices: Uint16Array.from(indices),
      attributes: {
        NORMAL: { size: 3, values: Float32Array.from(vertices.flatMap((vertex) => unit(vertex.normal))) },
        COLOR_0: { size: 4, values: Uint16Array.from(colors) },
      },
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
