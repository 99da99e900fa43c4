import { clamp } from '../../math/scalar.js';
import type { Vec3 } from '../../values/box.js';
import { indexArray, type Material, type Mesh } from '../../values/mesh.js';

/** Floats to a vertex: its position, normal and colour. */
export const STRIDE = 9;

/** The triangles of one level of detail, while they are being drawn. */
export class Layer {
  private vertices = 0;
  private corners = 0;
  private values = new Float32Array(256 * STRIDE);
  private indices = new Uint32Array(1024);

  get triangles(): number {
    return this.corners / 3;
  }

  add(vertex: Float32Array): void {
    const start = STRIDE * this.vertices++;
    if (start === this.values.length) {
      const grown = new Float32Array(4 * start);
      grown.set(this.values);
      this.values = grown;
    }
    const { values } = this;
    for (let at = 0; at < STRIDE; at++) values[start + at] = vertex[at];
  }

  /** Triangles among the last `count` vertices. */
  join(count: number, added: ArrayLike<number>): void {
    const { corners } = this;
    const { length } = added;
    this.corners += length;
    if (this.corners > this.indices.length) {
      const grown = new Uint32Array(4 * this.corners);
      grown.set(this.indices);
      this.indices = grown;
    }
    const { indices } = this;
    const first = this.vertices - count;
    for (let at = 0; at < length; at++) indices[corners + at] = first + added[at];
  }

  /** With `middle` moved to the origin, and what lies under the ground lifted on to it. With no material it is bare. */
  toMesh(middle: Vec3, material?: Material): Mesh {
    const { vertices, values } = this;
    const [x, , z] = middle;
    const positions = new Float32Array(3 * vertices);
    const normals = new Float32Array(3 * vertices);
    const colors = new Uint8Array(4 * vertices).fill(255);
    for (let vertex = 0, from = 0; vertex < vertices; vertex++, from += STRIDE) {
      positions[3 * vertex] = values[from] - x;
      positions[3 * vertex + 1] = Math.max(values[from + 1], 0);
      positions[3 * vertex + 2] = values[from + 2] - z;
      for (let axis = 0; axis < 3; axis++) {
        normals[3 * vertex + axis] = values[from + 3 + axis];
        colors[4 * vertex + axis] = 255 * clamp(values[from + 6 + axis], 0, 1) + 0.5;
      }
    }
    const indices = indexArray(vertices, this.corners);
    indices.set(this.indices.subarray(0, this.corners));
    const whole = { start: 0, count: indices.length };
    if (!material) return { origin: [0, 0, 0], positions, indices, attributes: {}, groups: [whole] };
    const attributes = { NORMAL: { size: 3, values: normals }, COLOR_0: { size: 4, values: colors } } as const;
    return { origin: [0, 0, 0], positions, indices, attributes, groups: [{ ...whole, material }] };
  }
}
