// Drives the kernel that merges the faces of blocks into quads.

import type { Vec3 } from '../../values/box.js';
import { startKernel } from '../../values/start-kernel.js';
import { HAS_FACES, HIDES, type Palette } from '../palette.js';
import { instantiate } from './kernel.wasm.js';

/** Numbers per quad: see `findQuads`. */
export const QUAD_STRIDE = 8;
/** The kernel takes this many cells a side. */
export const SIDE = 32;
/** And this many at a time to look for models in. */
const MODEL_RUN = SIDE * SIDE * SIDE;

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

  /** The places, in order, of the blocks that are drawn as models and so have no quads. */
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

export function loadMesher(): Mesher {
  mesher ??= new Mesher();
  return mesher;
}
