import type { Color } from '../../math/color.js';
import { clamp, hypot } from '../../math/scalar.js';
import type { Vec2, Vec3 } from '../../values/box.js';
import type { Mesh } from '../../values/mesh.js';
import { between, cross } from '../../values/vectors.js';

export interface Vertex {
  readonly position: Vec3;
  readonly normal: Vec3;
  readonly uv: Vec2;
  readonly color: Color;
}

/** Square metres below which a triangle is left out: f32 could turn it over. */
const LEAST_AREA = 1e-6;
/** Positions snap to steps that f32 holds exactly within 256 m of an origin, so that two pieces share their border. */
const STEPS_PER_METRE = 65536;

/** Twice the area of a triangle, along its normal. */
export function areaVector(a: Vec3, b: Vec3, c: Vec3): Vec3 {
  return cross(between(a, b), between(a, c));
}

/** Gathers convex polygons whose look is all in their vertex colours. A vertex that is given twice is shared. */
export class MeshBuilder {
  private readonly vertices = new Map<Vertex, number>();
  private readonly indices: number[] = [];

  /** Its corners run counter-clockwise, seen from the front. */
  polygon(corners: readonly Vertex[]): void {
    for (let at = 2; at < corners.length; at++) {
      const [x, y, z] = areaVector(corners[0].position, corners[at - 1].position, corners[at].position);
      if (hypot(x, y, z) < 2 * LEAST_AREA) continue;
      this.indices.push(this.indexOf(corners[0]), this.indexOf(corners[at - 1]), this.indexOf(corners[at]));
    }
  }

  private indexOf(vertex: Vertex): number {
    let index = this.vertices.get(vertex);
    if (index === undefined) {
      index = this.vertices.size;
      this.vertices.set(vertex, index);
    }
    return index;
  }

  /** Undefined if it has no triangles. */
  finish(materialName: string): Mesh | undefined {
    const { vertices, indices } = this;
    const [first] = vertices.keys();
    if (!first) return undefined;
    const origin: Vec3 = [Math.round(first.position[0]) + 0, 0, Math.round(first.position[2]) + 0];
    const positions = new Float32Array(3 * vertices.size);
    const normals = new Float32Array(3 * vertices.size);
    const uvs = new Float32Array(2 * vertices.size);
    const colors = new Uint16Array(4 * vertices.size).fill(65535);
    vertices.forEach((index, { position, normal, uv, color }) => {
      const length = hypot(normal[0], normal[1], normal[2]);
      for (let axis = 0; axis < 3; axis++) {
        positions[3 * index + axis] = Math.round(position[axis] * STEPS_PER_METRE) / STEPS_PER_METRE - origin[axis];
        normals[3 * index + axis] = length > 0 ? normal[axis] / length : axis % 2;
        colors[4 * index + axis] = clamp(color[axis], 0, 1) * 65535 + 0.5;
      }
      uvs[2 * index] = uv[0];
      uvs[2 * index + 1] = uv[1];
    });
    const material = { name: materialName, pbrMetallicRoughness: { metallicFactor: 0, roughnessFactor: 1 } };
    return {
      origin,
      positions,
      indices: vertices.size < 65535 ? Uint16Array.from(indices) : Uint32Array.from(indices),
      attributes: {
        NORMAL: { size: 3, values: normals },
        TEXCOORD_0: { size: 2, values: uvs },
        COLOR_0: { size: 4, values: colors },
      },
      groups: [{ start: 0, count: indices.length, material }],
    };
  }
}
