import type { Color } from '../../math/color.js';
import { clamp, hypot } from '../../math/scalar.js';
import type { Vec2, Vec3 } from '../../values/box.js';
import type { Mesh } from '../../values/mesh.js';

export interface Vertex {
  readonly position: Vec3;
  readonly normal: Vec3;
  readonly uv: Vec2;
  readonly color: Color;
}

/** Square metres below which a triangle is left out: f32 could turn it over. */
const LEAST_AREA = 1e-6;

/** Twice the area of a triangle, along its normal. */
export function areaVector(a: Vec3, b: Vec3, c: Vec3): Vec3 {
  const [ux, uy, uz] = [b[0] - a[0], b[1] - a[1], b[2] - a[2]];
  const [vx, vy, vz] = [c[0] - a[0], c[1] - a[1], c[2] - a[2]];
  return [uy * vz - uz * vy, uz * vx - ux * vz, ux * vy - uy * vx];
}

export function shade(color: Color, factor: number): Color {
  return [color[0] * factor, color[1] * factor, color[2] * factor];
}

export function mix(from: Vec3, to: Vec3, amount: number): Vec3 {
  return [
    from[0] + (to[0] - from[0]) * amount,
    from[1] + (to[1] - from[1]) * amount,
    from[2] + (to[2] - from[2]) * amount,
  ];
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

  /** A flat-shaded quad of one colour. Its UVs are metres: along the level and up, or x and z where it is level. */
  face(corners: readonly [Vec3, Vec3, Vec3, Vec3], color: Color): void {
    const one = areaVector(corners[0], corners[1], corners[2]);
    const other = areaVector(corners[0], corners[2], corners[3]);
    const normal: Vec3 = [one[0] + other[0], one[1] + other[1], one[2] + other[2]];
    const level = hypot(normal[0], normal[2]);
    const [startX, startY, startZ] = corners[0];
    const uvOf = ([x, y, z]: Vec3): Vec2 =>
      level > Math.abs(normal[1])
        ? [((x - startX) * normal[2] - (z - startZ) * normal[0]) / level, startY - y]
        : [x - startX, z - startZ];
    this.polygon(corners.map((position) => ({ position, normal, uv: uvOf(position), color })));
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
        positions[3 * index + axis] = position[axis] - origin[axis];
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
