import type { BlockVolume } from '../../values/blocks.js';
import { checkKeys } from '../../values/check-keys.js';
import { checkLimit } from '../../values/limits.js';
import { perAxis } from '../../values/vectors.js';
import { type Cells, copyCells, eachPlace } from '../cells.js';
import { checkVolume } from '../check-blocks.js';
import { type Palette, paletteOf } from '../palette.js';
import { loadMesher, QUAD_STRIDE, SIDE } from './mesher.js';

/** Options of `findQuads`. */
export interface QuadOptions {
  /** Whether the outermost cells are the neighbours', which hide and shade faces but get none. Default: air is outside. */
  apron?: boolean;
  /** Whether corners are shaded by the blocks beside them. Only faces that are shaded alike then merge. Default false. */
  occlusion?: boolean;
}

/** The quads of each piece of up to 32 cells a side, counted from the first cell inside any apron. */
export function quadsByPiece(volume: Cells, palette: Palette, margin: number, occlusion: boolean): Uint16Array[] {
  const kernel = loadMesher();
  const inner = perAxis((axis) => volume.size[axis] - 2 * margin);
  if (Math.min(inner[0], inner[1], inner[2]) < 1) return [];
  if (Math.max(inner[0], inner[1], inner[2]) <= SIDE) {
    kernel.input.set(volume.cells);
    return [kernel.run(inner, margin, palette, occlusion)];
  }
  const pieces: Uint16Array[] = [];
  let total = 0;
  eachPlace({ min: [0, 0, 0], max: inner }, [SIDE, SIDE, SIDE], (place) => {
    const size = perAxis((axis) => Math.min(SIDE, inner[axis] - SIDE * place[axis]));
    const padded = perAxis((axis) => size[axis] + 2);
    const origin = perAxis((axis) => volume.origin[axis] + margin + SIDE * place[axis] - 1);
    kernel.input.fill(0, 0, padded[0] * padded[1] * padded[2]);
    copyCells(volume, { origin, size: padded, cells: kernel.input });
    const quads = kernel.run(size, 1, palette, occlusion);
    for (let axis = 0; axis < 3; axis++)
      if (place[axis] > 0) for (let at = axis; at < quads.length; at += QUAD_STRIDE) quads[at] += SIDE * place[axis];
    total += quads.length / QUAD_STRIDE;
    checkLimit('modelTriangles', 2 * total, 'triangles (so far) in one mesh of blocks', 'Mesh it in smaller parts.');
    pieces.push(quads);
  });
  return pieces;
}

/**
 * The faces of a volume that show, merged into rectangles, for a renderer that builds its own vertices. Each is
 * `QUAD_STRIDE` numbers:
 *
 * - x, y, z: its least cell, counted from the first inside any apron;
 * - face: 0 to 5 for +x, -x, +y, -y, +z, -z;
 * - width and height: along z and y on an x face, x and z on a y face, and x and y on a z face;
 * - code: of its block;
 * - shade: two bits for each corner, from 0 (open) to 3: the least corner, the next along the width, then the far two.
 *
 * @example
 * const quads = findQuads({ origin: [0, 0, 0], size: [32, 32, 32], cells, blocks: [{ name: 'stone' }] });
 */
export function findQuads(volume: BlockVolume, options: QuadOptions = {}): Uint16Array {
  checkKeys(options, 'apron occlusion');
  checkVolume(volume);
  const pieces = quadsByPiece(volume, paletteOf(volume.blocks), options.apron ? 1 : 0, options.occlusion ?? false);
  if (pieces.length === 1) return pieces[0];
  const quads = new Uint16Array(pieces.reduce((sum, piece) => sum + piece.length, 0));
  let at = 0;
  for (const piece of pieces) {
    quads.set(piece, at);
    at += piece.length;
  }
  return quads;
}
