import type { Kernels } from './kernels.js';
import { ARGS_WORDS } from './list-shaders.js';
import { type Substitutes, USAGE, type VertexData } from './raw-gpu.js';
import { BLOCK } from './source.js';

/** A copy that this many passes have not used gives way to a new one. */
const STALE_PASSES = 16;

/** The listed rows of one instanced vertex buffer. */
interface Copy {
  readonly data: VertexData;
  readonly rows: GPUBuffer;
  readonly listed: GPUBuffer;
  readonly pipeline: GPUComputePipeline;
  readonly bindings: GPUBindGroup;
  pass: number;
}

/** The slots that one mesh draws in one pass, and the arguments that draw them: one set for each group. */
export class DrawList implements Substitutes {
  readonly args: GPUBuffer;
  /** The last pass to draw it. */
  pass = -1;
  /** The attribute that the list itself stands in for. */
  slotData: VertexData | undefined;
  private readonly slots: GPUBuffer;
  private readonly ranges: Uint32Array<ArrayBuffer>;
  private readonly pipeline: GPUComputePipeline;
  private readonly bindings: GPUBindGroup;
  private copies: Copy[] = [];

  constructor(
    private readonly kernels: Kernels,
    view: GPUBuffer,
    marks: GPUBufferBinding,
    private readonly capacity: number,
    readonly groupCount: number,
  ) {
    this.ranges = new Uint32Array(ARGS_WORDS * groupCount);
    this.slots = kernels.buffer('list', 4 * capacity, USAGE.storage | USAGE.vertex);
    this.args = kernels.buffer('arguments', this.ranges.byteLength, USAGE.storage | USAGE.indirect | USAGE.copyTarget);
    this.pipeline = kernels.lister();
    this.bindings = kernels.bind(this.pipeline.getBindGroupLayout(0), [view, marks, this.slots, this.args]);
  }

  /** Returns where in `args` the group's arguments are. */
  setRange(group: number, firstVertex: number, vertexCount: number): number {
    const { ranges } = this;
    const at = ARGS_WORDS * group;
    if (ranges[at] !== vertexCount || ranges[at + 2] !== firstVertex) {
      ranges[at] = vertexCount;
      ranges[at + 2] = firstVertex;
      this.kernels.device.queue.writeBuffer(this.args, 4 * at, ranges, at, ARGS_WORDS);
    }
    return 4 * at;
  }

  /** Has the listed rows of `data`, which lie in `rows`, copied for this pass. */
  copyRows(data: VertexData, rows: GPUBuffer, rowWords: number): void {
    let copy = this.copyOf(data);
    if (copy?.rows !== rows) {
      const { kernels } = this;
      this.dropCopies(data);
      const size = Math.min(4 * rowWords * this.capacity, rows.size);
      const listed = kernels.buffer('listed rows', size, USAGE.storage | USAGE.vertex);
      const pipeline = kernels.gatherer(rowWords);
      const bindings = kernels.bind(pipeline.getBindGroupLayout(0), [this.args, this.slots, rows, listed]);
      copy = { data, rows, listed, pipeline, bindings, pass: this.pass };
      this.copies.push(copy);
    }
    copy.pass = this.pass;
  }

  substituteFor(data: VertexData): GPUBuffer | undefined {
    return data === this.slotData ? this.slots : this.copyOf(data)?.listed;
  }

  list(compute: GPUComputePassEncoder, blocks: number): void {
    compute.setPipeline(this.pipeline);
    compute.setBindGroup(0, this.bindings);
    compute.dispatchWorkgroups(Math.ceil(blocks / BLOCK));
  }

  gather(compute: GPUComputePassEncoder, blocks: number): void {
    for (const { pipeline, bindings, pass } of this.copies) {
      if (pass !== this.pass) continue;
      compute.setPipeline(pipeline);
      compute.setBindGroup(0, bindings);
      compute.dispatchWorkgroups(blocks);
    }
  }

  dispose(): void {
    for (const { listed } of this.copies) listed.destroy();
    this.slots.destroy();
    this.args.destroy();
  }

  private copyOf(data: VertexData): Copy | undefined {
    for (const copy of this.copies) if (copy.data === data) return copy;
    return undefined;
  }

  private dropCopies(data: VertexData): void {
    this.copies = this.copies.filter((copy) => {
      const kept = copy.data !== data && copy.pass > this.pass - STALE_PASSES;
      if (!kept) copy.listed.destroy();
      return kept;
    });
  }
}
