import { DrawList } from './draw-list.js';
import type { Kernels, Marker } from './kernels.js';
import { USAGE } from './raw-gpu.js';
import { BLOCK, type Source } from './source.js';
import { type PassView, packView, VIEW_BYTES, type ViewCounts } from './view-uniform.js';

/** A row of marks is bound by itself, and so must start at a multiple of 256 bytes. */
const LEAST_CAPACITY = 8 * 256;

/** What one pass picks from one source: a mark for each slot, and a list for each draw. */
export class Selection implements ViewCounts {
  readonly rowWords: number;
  readonly drawCount: number;
  /** The last pass to use it. */
  pass = -1;
  slotCount = 0;
  flags = 0;
  countedDraws = 0;
  private readonly capacity: number;
  private readonly view: GPUBuffer;
  private readonly marks: GPUBuffer;
  private readonly bindings: GPUBindGroup;
  private readonly lists: (DrawList | undefined)[] = [];
  private bound: { buffers: readonly GPUBuffer[]; marker: Marker; bindings: GPUBindGroup };

  constructor(
    private readonly kernels: Kernels,
    private readonly source: Source,
  ) {
    this.capacity = Math.max(2 ** Math.ceil(Math.log2(source.slotCount)), LEAST_CAPACITY);
    this.rowWords = this.capacity / 32;
    this.drawCount = source.draws.length;
    this.view = kernels.buffer('view', VIEW_BYTES, USAGE.uniform | USAGE.copyTarget);
    this.marks = kernels.buffer('marks', 4 * this.rowWords * (this.drawCount + 1), USAGE.storage);
    this.bindings = kernels.bind(kernels.viewLayout, [this.view, this.marks]);
    this.bound = this.bindSource();
  }

  /** False once the source has outgrown it, or has shrunk to a small part of it. */
  get fits(): boolean {
    const { slotCount } = this.source;
    return slotCount <= this.capacity && (16 * slotCount > this.capacity || this.capacity === LEAST_CAPACITY);
  }

  begin(pass: number, flags: number): void {
    this.pass = pass;
    this.flags = flags;
    this.slotCount = this.source.slotCount;
    this.countedDraws = 0;
    if (this.bound.buffers !== this.source.buffers) this.bound = this.bindSource();
  }

  listFor(draw: number, groupCount: number): DrawList {
    let list = this.lists[draw];
    if (!list || list.groupCount < groupCount) {
      list?.dispose();
      const row = { buffer: this.marks, offset: 4 * this.rowWords * (draw + 1), size: 4 * this.rowWords };
      list = new DrawList(this.kernels, this.view, row, this.capacity, groupCount);
      this.lists[draw] = list;
    }
    list.pass = this.pass;
    return list;
  }

  upload(view: PassView): void {
    this.kernels.device.queue.writeBuffer(this.view, 0, packView(view, this.source.matrixWorld, this));
  }

  /** The caller binds the pyramid and the tally. */
  mark(compute: GPUComputePassEncoder, phase: 'early' | 'late'): void {
    compute.setPipeline(this.bound.marker[phase]);
    compute.setBindGroup(0, this.bindings);
    compute.setBindGroup(1, this.bound.bindings);
    compute.dispatchWorkgroups(this.blocks);
  }

  list(compute: GPUComputePassEncoder): void {
    for (const list of this.lists) if (list?.pass === this.pass) list.list(compute, this.blocks);
  }

  gather(compute: GPUComputePassEncoder): void {
    for (const list of this.lists) if (list?.pass === this.pass) list.gather(compute, this.blocks);
  }

  dispose(): void {
    for (const list of this.lists) list?.dispose();
    this.view.destroy();
    this.marks.destroy();
  }

  private get blocks(): number {
    return Math.ceil(this.slotCount / BLOCK);
  }

  private bindSource(): Selection['bound'] {
    const { buffers } = this.source;
    const marker = this.kernels.marker(this.source);
    return { buffers, marker, bindings: this.kernels.bind(marker.sourceLayout, buffers) };
  }
}

/** A source's selections. Passes that are open at once, as a view and its shadow maps are, each need their own. */
export class Selections {
  /** For each draw, the last view that counted its instances. */
  readonly countedIn: number[] = [];
  private all: (Selection | undefined)[] = [];

  constructor(
    private readonly kernels: Kernels,
    readonly source: Source,
  ) {}

  at(index: number, pass: number): Selection {
    let selection = this.all[index];
    if (!selection || (selection.pass !== pass && !selection.fits)) {
      selection?.dispose();
      selection = new Selection(this.kernels, this.source);
      this.all[index] = selection;
    }
    return selection;
  }

  dispose(): void {
    for (const selection of this.all) selection?.dispose();
    this.all = [];
  }
}
