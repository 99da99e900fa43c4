// From quads to triangles: a mesh for each role, with a group for each material.

import { indexArray, type MaterialGroup, type Mesh } from '../../values/mesh.js';
import { perAxis } from '../../values/vectors.js';
import { refuseCode } from '../check-blocks.js';
import type { Palette } from '../palette.js';
import { QUAD_STRIDE } from './mesher.js';
import { type Batch, type Ruler, type Share, type Target, writeVertices } from './write-vertices.js';

function createTarget(quads: number, textured: boolean): Target {
  return {
    positions: new Float32Array(12 * quads),
    normals: new Float32Array(12 * quads),
    colors: new Uint16Array(16 * quads),
    uvs: textured ? new Float32Array(8 * quads) : undefined,
    indices: indexArray(4 * quads, 6 * quads),
  };
}

function countByFinish(quads: Uint16Array, { blocks, finishOf }: Palette, counts: number[]): void {
  const stride = QUAD_STRIDE;
  for (let at = 0; at < quads.length; at += stride) {
    const code = quads[at + 6];
    if (code > blocks.length) refuseCode(code, blocks);
    counts[finishOf[6 * code + quads[at + 3]]]++;
  }
}

/** Meshes by role, about the first batch's origin. With `oneRole`, all faces have that role. */
export function writeMeshes(
  batches: readonly Batch[],
  palette: Palette,
  ruler: Ruler,
  oneRole?: string,
): Map<string, Mesh> {
  const { finishes } = palette;
  const counts = finishes.map(() => 0);
  for (const { pieces } of batches) for (const quads of pieces) countByFinish(quads, palette, counts);
  const isBlended = (finish: number): number => Number(finishes[finish].material.alphaMode === 'BLEND');
  const roleOf = (finish: number): string => oneRole ?? finishes[finish].role;
  // What is seen through is drawn last.
  const used = [...counts.keys()].filter((finish) => counts[finish] > 0).sort((a, b) => isBlended(a) - isBlended(b));
  const meshes = new Map<string, Mesh>();
  if (used.length === 0) return meshes;
  const origin = perAxis((axis) => ruler(axis, batches[0].origin[axis]));
  const shares: Share[] = [];
  for (const role of new Set(used.map(roleOf))) {
    const own = used.filter((finish) => roleOf(finish) === role);
    const total = own.reduce((sum, finish) => sum + counts[finish], 0);
    const textured = own.some((finish) => finishes[finish].span > 0);
    const target = createTarget(total, textured);
    const groups: MaterialGroup[] = [];
    let slot = 0;
    for (const finish of own) {
      shares.push({ finish, target, slot });
      groups.push({ start: 6 * slot, count: 6 * counts[finish], material: finishes[finish].material });
      slot += counts[finish];
    }
    const attributes: Mesh['attributes'] = {
      NORMAL: { size: 3, values: target.normals },
      COLOR_0: { size: 4, values: target.colors },
      ...(target.uvs && { TEXCOORD_0: { size: 2, values: target.uvs } }),
    };
    meshes.set(role, { origin, positions: target.positions, indices: target.indices, attributes, groups });
  }
  writeVertices(batches, palette, ruler, shares);
  return meshes;
}
