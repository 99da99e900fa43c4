// Drives the kernel that turns quads into vertices, and copies what it writes into meshes.

import type { Vec3 } from '../../values/box.js';
import { startKernel } from '../../values/start-kernel.js';
import type { Palette } from '../palette.js';
import { QUAD_STRIDE } from './mesher.js';
import { instantiate } from './vertex-kernel.wasm.js';

/** Quads whose cells are counted from `origin`, and lie within `size` of it. */
export interface Batch {
  readonly origin: Vec3;
  readonly size: Vec3;
  readonly pieces: readonly Uint16Array[];
}

/** Where the least side of a cell lies along an axis, in metres. */
export type Ruler = (axis: number, cell: number) => number;

/** A mesh while it is written. */
export interface Target {
  readonly positions: Float32Array;
  readonly normals: Float32Array;
  readonly colors: Uint16Array;
  readonly uvs: Float32Array | undefined;
  readonly indices: Uint16Array | Uint32Array;
}

/** Where the quads of one finish go: in a mesh, from its quad `slot` on. */
export interface Share {
  readonly finish: number;
  readonly target: Target;
  readonly slot: number;
}

type Input = 'QUADS' | 'FINISH_OF' | 'SHADES' | 'MARKS' | 'FRAMES' | 'SLOTS';
type Output = 'ENDS' | 'POSITIONS' | 'NORMALS' | 'COLORS' | 'UVS' | 'INDICES';

/** What vertex-kernel.as.ts exports. */
interface Exports extends Record<'RUN' | 'MARKS_PER_AXIS' | Input | Output, WebAssembly.Global> {
  memory: WebAssembly.Memory;
  write(count: number, finishes: number): void;
}

/** The WebAssembly instance. Its memory never grows. */
class VertexWriter {
  private readonly wasm = startKernel('Meshing blocks', instantiate<Exports>);
  private readonly run: number = this.wasm.RUN.value * QUAD_STRIDE;
  private readonly marksPerAxis: number = this.wasm.MARKS_PER_AXIS.value;
  private readonly quads = this.view(Uint16Array, 'QUADS');
  private readonly marks = this.view(Float32Array, 'MARKS');
  private readonly frames = this.view(Float64Array, 'FRAMES');
  private readonly slots = this.view(Int32Array, 'SLOTS');
  private readonly ends = this.view(Int32Array, 'ENDS');
  private readonly positions = this.view(Float32Array, 'POSITIONS');
  private readonly normals = this.view(Float32Array, 'NORMALS');
  private readonly colors = this.view(Uint16Array, 'COLORS');
  private readonly uvs = this.view(Float32Array, 'UVS');
  private readonly indices = this.view(Uint32Array, 'INDICES');
  private loaded: Palette | undefined;

  write(batches: readonly Batch[], palette: Palette, ruler: Ruler, shares: readonly Share[]): void {
    if (this.loaded !== palette) {
      this.view(Uint16Array, 'FINISH_OF').set(palette.finishOf);
      this.view(Uint16Array, 'SHADES').set(palette.shades);
      this.loaded = palette;
    }
    for (const { finish, slot } of shares) this.slots[finish] = slot;
    for (const batch of batches) {
      this.setMarks(batch, ruler, batches[0].origin);
      for (const { finish } of shares) this.setFrame(finish, palette.finishes[finish].span, batch.origin);
      for (const piece of batch.pieces) {
        for (let first = 0; first < piece.length; first += this.run) {
          const quads = piece.subarray(first, first + this.run);
          this.quads.set(quads);
          this.wasm.write(quads.length / QUAD_STRIDE, palette.finishes.length);
          for (const share of shares) this.copyOut(share, palette.finishes[share.finish].span > 0);
        }
      }
    }
  }

  /** They are measured from the cell `zero`. */
  private setMarks({ origin, size }: Batch, ruler: Ruler, zero: Vec3): void {
    for (let axis = 0; axis < 3; axis++) {
      const start = ruler(axis, zero[axis]);
      for (let cell = 0; cell <= size[axis]; cell++)
        this.marks[axis * this.marksPerAxis + cell] = ruler(axis, origin[axis] + cell) - start;
    }
  }

  private setFrame(finish: number, span: number, origin: Vec3): void {
    if (span === 0) return;
    for (let axis = 0; axis < 3; axis++) this.frames[4 * finish + axis] = origin[axis] % span;
    this.frames[4 * finish + 3] = 1 / span;
  }

  private copyOut({ finish, target }: Share, textured: boolean): void {
    const start = finish > 0 ? this.ends[finish - 1] : 0;
    const end = this.ends[finish];
    if (start === end) return;
    const slot = this.slots[finish] - (end - start);
    target.positions.set(this.positions.subarray(12 * start, 12 * end), 12 * slot);
    target.normals.set(this.normals.subarray(12 * start, 12 * end), 12 * slot);
    target.colors.set(this.colors.subarray(16 * start, 16 * end), 16 * slot);
    target.indices.set(this.indices.subarray(6 * start, 6 * end), 6 * slot);
    if (textured) target.uvs?.set(this.uvs.subarray(8 * start, 8 * end), 8 * slot);
  }

  private view<View>(type: new (buffer: ArrayBuffer, offset: number) => View, name: Input | Output): View {
    return new type(this.wasm.memory.buffer, this.wasm[name].value);
  }
}

let writer: VertexWriter | undefined;

/** Fills the targets, about the first batch's origin. Every finish that the quads have must have a share. */
export function writeVertices(
  batches: readonly Batch[],
  palette: Palette,
  ruler: Ruler,
  shares: readonly Share[],
): void {
  writer ??= new VertexWriter();
  writer.write(batches, palette, ruler, shares);
}
