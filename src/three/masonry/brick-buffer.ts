import { LAY_WGSL, ORDER } from '../../masonry/bricks/lay.wgsl.js';
import { BRICK } from '../../masonry/bricks/layout.js';
import type { BrickChunk } from '../../values/bricks.js';
import { grown, type SlotChanges } from '../buildings/slots.js';
import { USAGE } from '../culling/raw-gpu.js';
import { MOST_SLOTS } from '../culling/source.js';

const BRICK_BYTES = 4 * BRICK.words;
/** One dispatch takes no more than these: WebGPU allows 65,535 workgroups. */
const MOST_CHUNKS = 32_768;
const MOST_WORDS = 2 ** 21;

const pipelines = /* @__PURE__ */ new WeakMap<GPUDevice, GPUComputePipeline>();

function pipelineOn(device: GPUDevice): GPUComputePipeline {
  const pipeline =
    pipelines.get(device) ??
    device.createComputePipeline({
      label: 'lay bricks',
      layout: 'auto',
      compute: { module: device.createShaderModule({ code: LAY_WGSL }) },
    });
  pipelines.set(device, pipeline);
  return pipeline;
}

/** The most bricks that one buffer can hold on this device. */
export function mostSlotsOn({ limits }: GPUDevice): number {
  return Math.min(
    Math.floor(Math.min(limits.maxStorageBufferBindingSize, limits.maxBufferSize) / BRICK_BYTES),
    MOST_SLOTS,
  );
}

/** Packed bricks that a compute shader lays, and that stay on the GPU. */
export class BrickBuffer {
  /** Replaced when it grows. Whoever took the old one destroys it. */
  buffer: GPUBuffer;
  private words = new Uint32Array(0);
  private input: GPUBuffer | undefined;
  private bindings: GPUBindGroup | undefined;

  constructor(private readonly device: GPUDevice) {
    this.buffer = this.createBuffer(1);
  }

  /** Afterwards it holds at least `end` slots. */
  write({ cleared, placed }: SlotChanges<BrickChunk>, end: number): void {
    if (cleared.length + placed.length === 0) return;
    const { device } = this;
    let encoder = device.createCommandEncoder();
    if (BRICK_BYTES * end > this.buffer.size) this.grow(encoder, end);
    for (const [start, count] of cleared) encoder.clearBuffer(this.buffer, BRICK_BYTES * start, BRICK_BYTES * count);
    let done = 0;
    for (;;) {
      if (done < placed.length) done = this.dispatch(encoder, placed, done);
      // Each batch is submitted before the next overwrites its input.
      device.queue.submit([encoder.finish()]);
      if (done === placed.length) return;
      encoder = device.createCommandEncoder();
    }
  }

  /** Frees all but `buffer`. */
  dispose(): void {
    this.input?.destroy();
  }

  private createBuffer(slots: number): GPUBuffer {
    const size = BRICK_BYTES * grown(slots, mostSlotsOn(this.device));
    const usage = USAGE.storage | USAGE.copySource | USAGE.copyTarget;
    return this.device.createBuffer({ label: 'bricks', size, usage });
  }

  private grow(encoder: GPUCommandEncoder, slots: number): void {
    const old = this.buffer;
    this.buffer = this.createBuffer(slots);
    this.bindings = undefined;
    encoder.copyBufferToBuffer(old, 0, this.buffer, 0, old.size);
  }

  /** Uploads and lays as many chunks from `first` on as one dispatch takes. Returns the index of the next. */
  private dispatch(encoder: GPUCommandEncoder, placed: SlotChanges<BrickChunk>['placed'], first: number): number {
    const { device } = this;
    let count = 0;
    let length = 0;
    while (first + count < placed.length && count < MOST_CHUNKS && length < MOST_WORDS)
      length += ORDER.words + placed[first + count++][0].words.length;
    const input = this.inputFor(length);
    for (let order = 0, at = ORDER.words * count; order < count; order++) {
      const [{ words }, slot] = placed[first + order];
      this.words[ORDER.words * order + ORDER.chunk] = at;
      this.words[ORDER.words * order + ORDER.slot] = slot;
      this.words.set(words, at);
      at += words.length;
    }
    device.queue.writeBuffer(input, 0, this.words, 0, length);

    const pipeline = pipelineOn(device);
    this.bindings ??= device.createBindGroup({
      layout: pipeline.getBindGroupLayout(0),
      entries: [input, this.buffer].map((buffer, binding) => ({ binding, resource: { buffer } })),
    });
    const pass = encoder.beginComputePass({ label: 'lay bricks' });
    pass.setPipeline(pipeline);
    pass.setBindGroup(0, this.bindings);
    pass.dispatchWorkgroups(count);
    pass.end();
    return first + count;
  }

  private inputFor(length: number): GPUBuffer {
    if (this.input && length <= this.words.length) return this.input;
    this.input?.destroy();
    this.words = new Uint32Array(grown(length));
    this.bindings = undefined;
    const usage = USAGE.storage | USAGE.copyTarget;
    this.input = this.device.createBuffer({ label: 'chunks', size: this.words.byteLength, usage });
    return this.input;
  }
}
