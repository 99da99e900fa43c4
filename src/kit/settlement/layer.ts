import { indexArray } from '../../masonry/meshes/placing.js';
import type { Color } from '../../math/color.js';
import type { Vec3 } from '../../values/box.js';
import type { Material, Mesh } from '../../values/mesh.js';

/** Floats to a vertex: its position, normal and colour. */
const STRIDE = 9;

/** The triangles of one level of detail, while they are being drawn. */
export class Layer {
  vertices = 0;
  private values = new Float32Array(256 * STRIDE);
  private readonly indices: number[] = [];

  get triangles(): number {
    return this.indices.length / 3;
  }

  /** What would lie under the ground is lifted on to it. */
  vertex(position: Vec3, normal: Vec3, color: Color): void {
    const at = STRIDE * this.vertices++;
    if (at === this.values.length) {
      const grown = new Float32Array(4 * at);
      grown.set(this.values);
      this.values = grown;
    }
    const { values } = this;
    for (let axis = 0; axis < 3; axis++) {
      values[at + axis] = position[axis];
      values[at + 3 + axis] = normal[axis];
      values[at + 6 + axis] = color[axis];
    }
    if (position[1] < 0) values[at + 1] = 0;
  }

  /** Triangles among the last `count` vertices. */
  join(count: number, indices: ArrayLike<number>): void {
    for (let at = 0; at < indices.length; at++) this.indices.push(this.vertices - count + indices[at]);
  }

  /** With `middle` moved to the origin. Without a material it has positions alone. */
  toMesh(middle: Vec3, material?: Material): Mesh {
    const { vertices, values } = this;
    const [positions, normals] = [new Float32Array(3 * vertices), new Float32Array(3 * vertices)];
    const colors = new Uint8Array(4 * vertices).fill(255);
    for (let vertex = 0; vertex < vertices; vertex++) {
      for (let axis = 0; axis < 3; axis++) {
        const at = STRIDE * vertex + axis;
        positions[3 * vertex + axis] = values[at] - middle[axis];
        normals[3 * vertex + axis] = values[at + 3];
        colors[4 * vertex + axis] = 255 * Math.min(values[at + 6], 1) + 0.5;
      }
    }
    const indices = indexArray(this.indices.length, vertices);
    indices.set(this.indices);
    const whole = { start: 0, count: indices.length };
    if (!material) return { origin: [0, 0, 0], positions, indices, attributes: {}, groups: [whole] };
    const attributes = { NORMAL: { size: 3, values: normals }, COLOR_0: { size: 4, values: colors } } as const;
    return { origin: [0, 0, 0], positions, indices, attributes, groups: [{ ...whole, material }] };
  }
}
