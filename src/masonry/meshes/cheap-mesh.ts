// The blocks and sheets of parts as triangles: what is drawn from afar, and what is collided with.

import type { Vec3 } from '../../values/box.js';
import type { Block, MasonryPart, Sheet } from '../../values/bricks.js';
import { indexArray, type Mesh } from '../../values/mesh.js';
import { between, cross, lengthOf, unit } from '../../values/vectors.js';
import { checkParts } from '../check-planned.js';
import { axesOf } from '../rotations.js';
import { BUILT_IN_LOOK, inAtlas, materialOf } from './look.js';
import { checkMeshOptions, type MasonryMeshOptions, originOf } from './placing.js';
import { PLAIN_BOX } from './shapes.js';

/** The boxes and sheets that stand for a part's bricks. */
export type Solids = Pick<MasonryPart, 'blocks' | 'sheets'>;

interface Faces {
  readonly origin: Vec3;
  readonly positions: number[];
  readonly normals: number[];
  /** A place in the palette per vertex. */
  readonly colors: number[];
  readonly indices: number[];
}

function facesOf(blocks: readonly Block[], sheets: readonly Sheet[], options: MasonryMeshOptions): Faces {
  const pointOf = (triangles: Float64Array, at: number): Vec3 => [triangles[at], triangles[at + 1], triangles[at + 2]];
  const sheet = sheets.find(({ triangles }) => triangles.length > 0);
  const origin = originOf(options, blocks[0]?.center ?? (sheet && pointOf(sheet.triangles, 0)));
  const faces: Faces = { origin, positions: [], normals: [], colors: [], indices: [] };
  const addVertex = (point: Vec3, normal: Vec3, color: number): void => {
    faces.positions.push(point[0], point[1], point[2]);
    faces.normals.push(normal[0], normal[1], normal[2]);
    faces.colors.push(color);
  };
  const { corners, normals, indices } = PLAIN_BOX;
  for (const { center, rotation, halfExtents: half, color } of blocks) {
    const middle = between(origin, center);
    const [x, y, z] = axesOf(rotation);
    for (const index of indices) faces.indices.push(faces.colors.length + index);
    for (let at = 0; at < corners.length; at += 3) {
      const a = 2 * corners[at] * half[0];
      const b = 2 * corners[at + 1] * half[1];
      const c = 2 * corners[at + 2] * half[2];
      for (let axis = 0; axis < 3; axis++) {
        faces.positions.push(middle[axis] + a * x[axis] + b * y[axis] + c * z[axis]);
        faces.normals.push(normals[at] * x[axis] + normals[at + 1] * y[axis] + normals[at + 2] * z[axis]);
      }
      faces.colors.push(color);
    }
  }
  for (const { triangles, color } of sheets) {
    for (let at = 0; at < triangles.length; at += 9) {
      const points = [0, 3, 6].map((corner) => between(origin, pointOf(triangles, at + corner)));
      const normal = cross(between(points[0], points[1]), between(points[0], points[2]));
      if (lengthOf(normal) < 1e-9) continue;
      for (const point of points) {
        faces.indices.push(faces.colors.length);
        addVertex(point, unit(normal), color);
      }
    }
  }
  return faces;
}

function bareMesh({ origin, positions, indices }: Faces): Mesh {
  const packed = indexArray(positions.length / 3, indices.length);
  packed.set(indices);
  const groups = [{ start: 0, count: indices.length }];
  return { origin, positions: new Float32Array(positions), indices: packed, attributes: {}, groups };
}

/**
 * The distant form of parts as one mesh with vertex colours, or with the middles of an atlas's cells.
 *
 * @example
 * const far = cheapMesh(masonry.parts({ building: 'keep' }));
 */
export function cheapMesh(parts: readonly Solids[], options: MasonryMeshOptions = {}): Mesh {
  checkParts(parts);
  checkMeshOptions(options, 'look origin');
  const { look = BUILT_IN_LOOK } = options;
  const blocks = parts.flatMap((part) => part.blocks);
  const sheets = parts.flatMap((part) => part.sheets.filter(({ indoors }) => !indoors));
  const faces = facesOf(blocks, sheets, options);
  const colors = new Uint8Array(4 * faces.colors.length).fill(255);
  const uvs = look.atlas && new Uint16Array(2 * faces.colors.length);
  for (const [vertex, color] of faces.colors.entries()) {
    if (uvs) uvs.set([0xffff * inAtlas(color % 4, 0.5), 0xffff * inAtlas(color >> 2, 0.5)], 2 * vertex);
    else
      for (let channel = 0; channel < 3; channel++)
        colors[4 * vertex + channel] = 255 * look.colors[color][channel] + 0.5;
  }
  return {
    ...bareMesh(faces),
    attributes: {
      NORMAL: { size: 3, values: new Float32Array(faces.normals) },
      COLOR_0: { size: 4, values: colors },
      ...(uvs && { TEXCOORD_0: { size: 2, values: uvs } }),
    },
    groups: [{ start: 0, count: faces.indices.length, material: materialOf(look) }],
  };
}

/**
 * What parts collide with, as bare triangles. Doors, windows and arches are open.
 *
 * @example
 * const { origin, positions, indices } = colliderMesh(masonry.parts({ building: 'keep' }));
 */
export function colliderMesh(parts: readonly Solids[], options: Omit<MasonryMeshOptions, 'look'> = {}): Mesh {
  checkParts(parts);
  checkMeshOptions(options, 'origin');
  const blocks = parts.flatMap((part) => part.blocks.filter(({ passable }) => !passable));
  const sheets = parts.flatMap((part) => part.sheets);
  return bareMesh(facesOf(blocks, sheets, options));
}
