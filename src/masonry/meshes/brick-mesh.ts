// Bricks merged into one mesh: count, allocate, then fill.

import { type Box, boxOwns, type Vec3 } from '../../values/box.js';
import type { BrickChunk } from '../../values/bricks.js';
import { checkLimit } from '../../values/limits.js';
import type { BrickShape, MasonryLook } from '../../values/masonry.js';
import { indexArray, type Mesh, type MeshSize } from '../../values/mesh.js';
import { between } from '../../values/vectors.js';
import { CHUNK, FORMS, RUN } from '../bricks/layout.js';
import { type Brick, listBricks } from '../bricks/list.js';
import { checkChunks } from '../check-planned.js';
import { BRIGHTNESS_SHIFT, tintOf } from '../palette.js';
import { axesOf } from '../rotations.js';
import { BUILT_IN_LOOK, inAtlas, materialOf, shapeOf } from './look.js';
import { checkMeshOptions, type MasonryMeshOptions, originOf } from './placing.js';
import { BEVEL, MOST_BEVEL } from './shapes.js';

/** glTF has no vertex colour above 1, so over an atlas the brightest brick shows the image as it is. */
const ATLAS_LEVEL = 1 / (1 + BRIGHTNESS_SHIFT);

/** The bricks of one shape, which lie together in the mesh. */
interface Batch {
  readonly shape: BrickShape;
  readonly bricks: Brick[];
  readonly firstVertex: number;
  readonly start: number;
}

class BrickMesher {
  readonly positions: Float32Array;
  readonly normals: Float32Array;
  readonly colors: Uint8Array;
  readonly uvs: Uint16Array | undefined;
  readonly indices: Uint16Array | Uint32Array;

  constructor(
    vertices: number,
    indices: number,
    private readonly look: MasonryLook,
    private readonly origin: Vec3,
  ) {
    this.positions = new Float32Array(3 * vertices);
    this.normals = new Float32Array(3 * vertices);
    this.colors = new Uint8Array(4 * vertices);
    this.uvs = look.atlas && new Uint16Array(2 * vertices);
    this.indices = indexArray(vertices, indices);
  }

  /** Writes a brick as one of a batch's copies. */
  add(brick: Brick, { shape, firstVertex, start }: Batch, copy: number): void {
    const { indices } = this;
    const vertex = firstVertex + (copy * shape.corners.length) / 3;
    const first = start + copy * shape.indices.length;
    for (let at = 0; at < shape.indices.length; at++) indices[first + at] = vertex + shape.indices[at];
    this.place(brick, shape, vertex);
    this.paint(brick, shape, vertex);
  }

  private place(
    { center, rotation, halfExtents }: Brick,
    { corners, insets, normals: facing }: BrickShape,
    vertex: number,
  ): void {
    const { positions, normals } = this;
    const [x, y, z] = between(this.origin, center);
    const [[xx, xy, xz], [yx, yy, yz], [zx, zy, zz]] = axesOf(rotation);
    const [length, height, depth] = [2 * halfExtents[0], 2 * halfExtents[1], 2 * halfExtents[2]];
    const bevelX = Math.min(BEVEL, MOST_BEVEL * length);
    const bevelY = Math.min(BEVEL, MOST_BEVEL * height);
    const bevelZ = Math.min(BEVEL, MOST_BEVEL * depth);
    for (let from = 0, to = 3 * vertex; from < corners.length; from += 3, to += 3) {
      const a = corners[from] * length - insets[from] * bevelX;
      const b = corners[from + 1] * height - insets[from + 1] * bevelY;
      const c = corners[from + 2] * depth - insets[from + 2] * bevelZ;
      positions[to] = x + a * xx + b * yx + c * zx;
      positions[to + 1] = y + a * xy + b * yy + c * zy;
      positions[to + 2] = z + a * xz + b * yz + c * zz;
      const u = facing[from] / length;
      const v = facing[from + 1] / height;
      const w = facing[from + 2] / depth;
      const scale = 1 / Math.sqrt(u * u + v * v + w * w);
      normals[to] = (u * xx + v * yx + w * zx) * scale;
      normals[to + 1] = (u * xy + v * yy + w * zy) * scale;
      normals[to + 2] = (u * xz + v * yz + w * zz) * scale;
    }
  }

  private paint({ color, hue, brightness }: Brick, shape: BrickShape, vertex: number): void {
    const { colors, uvs } = this;
    const tint = tintOf(hue, brightness);
    const count = shape.corners.length / 3;
    for (let channel = 0; channel < 4; channel++) {
      const share = channel === 3 ? 1 : tint[channel] * (uvs ? ATLAS_LEVEL : this.look.colors[color][channel]);
      const code = Math.round(255 * Math.min(share, 1));
      for (let at = vertex; at < vertex + count; at++) colors[4 * at + channel] = code;
    }
    for (let at = 0; uvs && at < 2 * count; at++)
      uvs[2 * vertex + at] = 0xffff * inAtlas(at % 2 === 0 ? color % 4 : color >> 2, shape.uvs[at]) + 0.5;
  }
}

/** About how many vertices and triangles the chunks' bricks have, without laying them. Cutting changes a few. */
export function measureBricks(chunks: readonly BrickChunk[], look: MasonryLook): MeshSize {
  const sum = { vertices: 0, triangles: 0 };
  for (const { words } of chunks) {
    for (let run = CHUNK.words; run < CHUNK.words + RUN.words * words[CHUNK.runs]; run += RUN.words) {
      const { corners, indices } = shapeOf(FORMS[(words[run + RUN.style] >> 4) & 3], look);
      sum.vertices += (words[run + RUN.count] * corners.length) / 3;
      sum.triangles += (words[run + RUN.count] * indices.length) / 3;
    }
  }
  return sum;
}

/**
 * Every brick of the chunks in one mesh, with its colour in its vertices. Each shape is a group, and glass has a
 * material of its own. With `within`, it has the bricks whose centres that box owns.
 *
 * @example
 * const mesh = brickMesh(masonry.parts().flatMap((part) => part.chunks));
 */
export function brickMesh(chunks: readonly BrickChunk[], options: MasonryMeshOptions & { within?: Box } = {}): Mesh {
  checkChunks(chunks);
  checkMeshOptions(options, 'look origin within');
  const { look = BUILT_IN_LOOK, within } = options;
  const advice = 'Use the cheap form (--lod 1), larger bricks or a simpler brick.';
  checkLimit('brickMeshTriangles', measureBricks(chunks, look).triangles, 'triangles of bricks in one mesh', advice);
  const all = listBricks(chunks).filter(({ center: [x, , z] }) => !within || boxOwns(within, x, z));

  let [vertices, corners] = [0, 0];
  const batches = [...new Set(FORMS.map((form) => shapeOf(form, look)))].map((shape): Batch => {
    const bricks = all.filter(({ form }) => shapeOf(form, look) === shape);
    const batch = { shape, bricks, firstVertex: vertices, start: corners };
    vertices += (bricks.length * shape.corners.length) / 3;
    corners += bricks.length * shape.indices.length;
    return batch;
  });

  const origin = originOf(options, chunks[0]?.origin);
  const mesher = new BrickMesher(vertices, corners, look, origin);
  for (const batch of batches) for (const [copy, brick] of batch.bricks.entries()) mesher.add(brick, batch, copy);
  const groups = batches.map(({ shape, bricks, start }) => ({
    start,
    count: bricks.length * shape.indices.length,
    material: materialOf(look, shape === shapeOf('glass', look)),
    copies: bricks.length,
  }));

  const { positions, indices, normals, colors, uvs } = mesher;
  const attributes: Mesh['attributes'] = {
    NORMAL: { size: 3, values: normals },
    COLOR_0: { size: 4, values: colors },
    ...(uvs && { TEXCOORD_0: { size: 2, values: uvs } }),
  };
  return { origin, positions, indices, attributes, groups: groups.filter(({ count }) => count > 0) };
}
