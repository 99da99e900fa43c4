import type { Kernels } from './kernels.js';
import { USAGE } from './raw-gpu.js';

/** Of the last frame. A thing that is made of several meshes counts once for each. */
export interface CullStats {
  /** Those that were tested for the camera. Empty slots do not count. */
  instances: number;
  inFrustum: number;
  /** Drawn first: in the frustum, and not hidden in the frame before. */
  early: number;
  /** Drawn second: hidden in the frame before, but not in this one. */
  late: number;
  /** Drawn into shadow maps, summed over the maps. */
  shadows: number;
}

const ZEROS = new Uint32Array(5);
/** The most that a query set holds. */
const MOST_STAMPS = 4096;
/** GPUMapMode.READ */
const READ = 1;

/** Counts that the shaders keep on the GPU, and on request the times of their passes. */
export class Tally {
  readonly bindings: GPUBindGroup;
  private readonly counts: GPUBuffer;
  private stamps: { querySet: GPUQuerySet; count: number } | undefined;

  constructor(private readonly kernels: Kernels) {
    this.counts = kernels.buffer('tally', ZEROS.byteLength, USAGE.storage | USAGE.copySource | USAGE.copyTarget);
    this.bindings = kernels.bind(kernels.tallyLayout, [this.counts]);
  }

  reset(): void {
    this.kernels.device.queue.writeBuffer(this.counts, 0, ZEROS);
  }

  async read(): Promise<CullStats> {
    const [instances, inFrustum, early, late, shadows] = new Uint32Array(await readBuffer(this.kernels, this.counts));
    return { instances, inFrustum, early, late, shadows };
  }

  beginCompute(encoder: GPUCommandEncoder): GPUComputePassEncoder {
    const { stamps } = this;
    if (!stamps || stamps.count === MOST_STAMPS) return encoder.beginComputePass();
    const { querySet } = stamps;
    return encoder.beginComputePass({
      timestampWrites: { querySet, beginningOfPassWriteIndex: stamps.count++, endOfPassWriteIndex: stamps.count++ },
    });
  }

  /** The milliseconds of the compute passes that `draw` makes. Undefined if the device has no timestamps. */
  async time(draw: () => void): Promise<number | undefined> {
    const { kernels } = this;
    const { device } = kernels;
    if (!device.features.has('timestamp-query')) return void draw();
    const stamps = { querySet: device.createQuerySet({ type: 'timestamp', count: MOST_STAMPS }), count: 0 };
    const resolved = kernels.buffer('times', 8 * MOST_STAMPS, USAGE.queryResolve | USAGE.copySource);
    try {
      this.stamps = stamps;
      draw();
      const encoder = device.createCommandEncoder();
      if (stamps.count > 0) encoder.resolveQuerySet(stamps.querySet, 0, stamps.count, resolved, 0);
      device.queue.submit([encoder.finish()]);
      // Not awaited here: a frame that is drawn meanwhile is not this one's to time.
      return readBuffer(kernels, resolved).then((bytes) => sumOfSpans(new BigInt64Array(bytes, 0, stamps.count)));
    } finally {
      this.stamps = undefined;
      stamps.querySet.destroy();
      resolved.destroy();
    }
  }

  dispose(): void {
    this.counts.destroy();
  }
}

function sumOfSpans(nanoseconds: BigInt64Array): number {
  let sum = 0;
  for (let at = 0; at < nanoseconds.length; at += 2) sum += Math.max(Number(nanoseconds[at + 1] - nanoseconds[at]), 0);
  return sum / 1e6;
}

/** What the buffer holds once all that has been submitted is done. */
export async function readBuffer(kernels: Kernels, buffer: GPUBuffer): Promise<ArrayBuffer> {
  const readable = kernels.buffer('readback', buffer.size, USAGE.mapRead | USAGE.copyTarget);
  try {
    const encoder = kernels.device.createCommandEncoder();
    encoder.copyBufferToBuffer(buffer, 0, readable, 0, buffer.size);
    kernels.device.queue.submit([encoder.finish()]);
    await readable.mapAsync(READ);
    return readable.getMappedRange().slice(0);
  } finally {
    readable.destroy();
  }
}
