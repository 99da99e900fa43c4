import type { BlockVolume } from '../../values/blocks.js';
import type { Vec3 } from '../../values/box.js';
import { checkKeys } from '../../values/check-keys.js';
import { checkLimit } from '../../values/limits.js';
import { startKernel } from '../../values/start-kernel.js';
import { perAxis } from '../../values/vectors.js';
import { type Cells, copyCells, eachPlace } from '../cells.js';
import { checkVolume } from '../check-blocks.js';
import { HAS_FACES, HIDES, type Palette, paletteOf } from '../palette.js';
import { instantiate } from './kernel.wasm.js';

/** Numbers per quad: see `findQuads`. */
export const QUAD_STRIDE = 8;
/** The kernel takes this many cells a side. */
const SIDE = 32;
/** And this many at a time to look for models in. */
const MODEL_RUN = SIDE * SIDE * SIDE;

/** Options of `findQuads`. */
export interface QuadOptions {
  /** Whether the outermost cells are the neighbours', which hide and shade faces but get none. Default: air is outside. */
  apron?: boolean;
  /** Whether corners are shaded by the blocks beside them. Only faces that are shaded alike then merge. Default false. */
  occlusion?: boolean;
}

/** What kernel.as.ts exports. */
interface Exports extends Record<'INPUT' | 'KINDS' | 'FACED_CODES' | 'HIDING_CODES' | 'QUADS', WebAssembly.Global> {
  memory: WebAssembly.Memory;
  mesh(sizeX: number, sizeY: number, sizeZ: number, margin: number, plain: boolean, shaded: boolean): number;
  findModels(count: number): number;
}

/** The WebAssembly instance. Its memory never grows. */
class Mesher {
  private readonly wasm = startKernel('Meshing blocks', instantiate<Exports>);
  private readonly bytes = new Uint8Array(this.wasm.memory.buffer);
  readonly input = this.bytes.subarray(this.wasm.INPUT.value);
  private readonly quads = new Uint16Array(this.wasm.memory.buffer, this.wasm.QUADS.value);
  private loaded: Palette | undefined;

  private load(palette: Palette): void {
    if (this.loaded === palette) return;
    this.loaded = palette;
    const { bytes, wasm } = this;
    const { kinds } = palette;
    bytes.set(kinds, wasm.KINDS.value);
    const storeSet = (start: number, flag: number): void => {
      bytes.fill(0, start, start + 32);
      for (let code = 0; code < 256; code++) if (kinds[code] & flag) bytes[start + (code >> 3)] |= 1 << (code & 7);
    };
    storeSet(wasm.FACED_CODES.value, HAS_FACES);
    storeSet(wasm.HIDING_CODES.value, HIDES);
  }

  /** Meshes `input`, whose size leaves out its margin. */
  run(size: Vec3, margin: number, palette: Palette, occlusion: boolean): Uint16Array {
    this.load(palette);
    const count = this.wasm.mesh(size[0], size[1], size[2], margin, palette.plain, occlusion);
    return this.quads.slice(0, count * QUAD_STRIDE);
  }

  findModels(cells: Uint8Array, palette: Palette): number[] {
    this.load(palette);
    const found: number[] = [];
    for (let first = 0; first < cells.length; first += MODEL_RUN) {
      const run = cells.subarray(first, first + MODEL_RUN);
      this.input.set(run);
      const count = this.wasm.findModels(run.length);
      for (let at = 0; at < count; at++) found.push(first + this.quads[at]);
    }
    return found;
  }
}

let mesher: Mesher | undefined;

/** The places, in order, of the blocks that are drawn as models and so have no quads. */
export function modelCells(cells: Uint8Array, palette: Palette): number[] {
  mesher ??= new Mesher();
  return mesher.findModels(cells, palette);
}

/** The quads of each piece of up to 32 cells a side, counted from the first cell inside any apron. */
export function quadsByPiece(volume: Cells, palette: Palette, margin: number, occlusion: boolean): Uint16Array[] {
  mesher ??= new Mesher();
  const kernel = mesher;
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
