import { lengthened, trimmed } from '../values/columns.js';
import type { Mesh } from '../values/mesh.js';
import { cross, move } from '../values/vectors.js';
import { tripleAt } from './columns.js';

const FULL = 65535;

/** Columns of three, three, four and two numbers to a vertex. */
export interface Vertices {
  readonly positions: Float32Array;
  readonly normals: Float32Array;
  readonly colors: Uint16Array;
  readonly wind: Uint16Array;
}

function code(share: number): number {
  return share > 0 ? (share < 1 ? (share * FULL + 0.5) | 0 : FULL) : 0;
}

/**
 * Gathers the triangles of a plant whose look is all in its vertex colours, so that it is one draw call. As with a pen,
 * `paint`, `face` and `blow` set what the vertices that follow will have.
 */
export class PlantSurface {
  vertexCount = 0;
  private indexCount = 0;
  private positions: Float32Array;
  private normals: Float32Array;
  private colors: Uint16Array;
  private wind: Uint16Array;
  private indices: Uint32Array;
  private red = FULL;
  private green = FULL;
  private blue = FULL;
  private sway = 0;
  private flutter = 0;
  private normalX = 0;
  private normalY = 1;
  private normalZ = 0;

  /** It grows past what it expects if it must. */
  constructor(expectedVertices = 256, expectedTriangles = 2 * expectedVertices) {
    const room = Math.max(Math.ceil(expectedVertices), 1);
    this.positions = new Float32Array(3 * room);
    this.normals = new Float32Array(3 * room);
    this.colors = new Uint16Array(4 * room);
    this.wind = new Uint16Array(2 * room);
    this.indices = new Uint32Array(3 * Math.max(Math.ceil(expectedTriangles), 1));
  }

  get triangleCount(): number {
    return this.indexCount / 3;
  }

  /** Linear, each from 0 to 1. */
  paint(red: number, green: number, blue: number): void {
    this.red = code(red);
    this.green = code(green);
    this.blue = code(blue);
  }

  /** The normal, of any length. */
  face(x: number, y: number, z: number): void {
    const square = x * x + y * y + z * z;
    const scale = square > 1e-30 ? 1 / Math.sqrt(square) : 0;
    this.normalX = x * scale;
    this.normalY = scale === 0 ? 1 : y * scale;
    this.normalZ = z * scale;
  }

  /** `sway` is 0 at the root and 1 at the farthest tip; `flutter` is 0 on wood and 1 at the free end of a leaf. */
  blow(sway: number, flutter: number): void {
    this.sway = code(sway);
    this.flutter = code(flutter);
  }

  /** Returns the new vertex's index. */
  vertex(x: number, y: number, z: number): number {
    const at = this.vertexCount++;
    if (2 * at === this.wind.length) this.makeRoom(2 * at);
    const { positions, normals, colors, wind } = this;
    positions[3 * at] = x;
    positions[3 * at + 1] = y;
    positions[3 * at + 2] = z;
    normals[3 * at] = this.normalX;
    normals[3 * at + 1] = this.normalY;
    normals[3 * at + 2] = this.normalZ;
    colors[4 * at] = this.red;
    colors[4 * at + 1] = this.green;
    colors[4 * at + 2] = this.blue;
    colors[4 * at + 3] = FULL;
    wind[2 * at] = this.sway;
    wind[2 * at + 1] = this.flutter;
    return at;
  }

  /** Anticlockwise from the front. It shows from behind too, so never add it twice. */
  triangle(a: number, b: number, c: number): void {
    const at = this.indexCount;
    if (at === this.indices.length) this.indices = lengthened(this.indices, 2 * at);
    const { indices } = this;
    indices[at] = a;
    indices[at + 1] = b;
    indices[at + 2] = c;
    this.indexCount = at + 3;
  }

  /** Copies the first of some vertices that were made elsewhere. */
  addVertices({ positions, normals, colors, wind }: Vertices, count: number): void {
    const at = this.vertexCount;
    this.vertexCount = at + count;
    if (2 * this.vertexCount > this.wind.length) this.makeRoom(2 * this.vertexCount);
    this.positions.set(positions.subarray(0, 3 * count), 3 * at);
    this.normals.set(normals.subarray(0, 3 * count), 3 * at);
    this.colors.set(colors.subarray(0, 4 * count), 4 * at);
    this.wind.set(wind.subarray(0, 2 * count), 2 * at);
  }

  addTriangles(indices: Uint32Array): void {
    const at = this.indexCount;
    this.indexCount = at + indices.length;
    if (this.indexCount > this.indices.length) this.indices = lengthened(this.indices, 2 * this.indexCount);
    this.indices.set(indices, at);
  }

  /** A triangle wound so that its front is the side that `b`'s normal leaves, as renderers expect. */
  facingTriangle(a: number, b: number, c: number): void {
    const corner = tripleAt(this.positions, a);
    const [x, y, z] = cross(
      move(tripleAt(this.positions, b), corner, -1),
      move(tripleAt(this.positions, c), corner, -1),
    );
    if (x * this.normals[3 * b] + y * this.normals[3 * b + 1] + z * this.normals[3 * b + 2] < 0) this.triangle(a, c, b);
    else this.triangle(a, b, c);
  }

  /** `name` is the material's. Add nothing afterwards. */
  finish(name = 'plant'): Mesh {
    const count = this.vertexCount;
    const indices = this.indices.subarray(0, this.indexCount);
    const material = { name, doubleSided: true, pbrMetallicRoughness: { metallicFactor: 0, roughnessFactor: 1 } };
    return {
      origin: [0, 0, 0],
      positions: trimmed(this.positions, 3 * count),
      indices: count <= FULL ? new Uint16Array(indices) : indices.slice(),
      attributes: {
        NORMAL: { size: 3, values: trimmed(this.normals, 3 * count) },
        COLOR_0: { size: 4, values: trimmed(this.colors, 4 * count) },
        _WIND: { size: 2, values: trimmed(this.wind, 2 * count) },
      },
      groups: [{ start: 0, count: indices.length, material }],
    };
  }

  private makeRoom(vertices: number): void {
    this.positions = lengthened(this.positions, 3 * vertices);
    this.normals = lengthened(this.normals, 3 * vertices);
    this.colors = lengthened(this.colors, 4 * vertices);
    this.wind = lengthened(this.wind, 2 * vertices);
  }
}
