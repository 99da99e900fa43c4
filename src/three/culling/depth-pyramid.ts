import { Matrix4 } from 'three/webgpu';
import { COMPUTE, type Kernels } from './kernels.js';
import { USAGE } from './raw-gpu.js';

const TILE = 8;
/** Uniforms are bound at multiples of this many bytes. It also holds the table of 16 levels. */
const ALIGNMENT = 256;

/** Each texel takes the farthest of the four below it. At an odd edge the last row or column counts twice. */
function reduceShader(declarations: string): string {
  return /* wgsl */ `
struct Levels { below: vec4u, level: vec4u }
@group(0) @binding(0) var<uniform> levels: Levels;
@group(0) @binding(1) var<storage, read_write> pyramid: array<f32>;
${declarations}

@compute @workgroup_size(${TILE}, ${TILE}) fn main(@builtin(global_invocation_id) id: vec3u) {
  if (any(id.xy >= levels.level.xy)) { return; }
  let low = 2 * id.xy;
  let high = min(low + 1, levels.below.xy - 1);
  let farthest = max(max(below(low), below(high)), max(below(vec2u(low.x, high.y)), below(vec2u(high.x, low.y))));
  pyramid[levels.level.z + id.y * levels.level.x + id.x] = farthest;
}`;
}

const FROM_LEVEL = reduceShader(
  'fn below(at: vec2u) -> f32 { return pyramid[levels.below.z + at.y * levels.below.x + at.x]; }',
);

function fromDepth(samples: number, reversed: boolean): string {
  return reduceShader(/* wgsl */ `
@group(0) @binding(2) var depth: ${samples > 1 ? 'texture_multisampled_2d' : 'texture_2d'}<f32>;
fn below(at: vec2u) -> f32 {
  var farthest = 0.0;
  for (var index = 0; index < ${samples}; index++) {
    farthest = max(farthest, ${reversed ? '1 - ' : ''}textureLoad(depth, at, index).x);
  }
  return farthest;
}`);
}

export interface Level {
  readonly width: number;
  readonly height: number;
  readonly start: number;
}

interface Step {
  readonly pipeline: GPUComputePipeline;
  readonly bindings: GPUBindGroup;
}

/** The farthest depth, 0 near and 1 far, in ever larger squares: pixel p is in texel p >> (level + 1). */
export class DepthPyramid {
  readonly levels: Level[] = [];
  readonly texels: GPUBuffer;
  /** For the shader that tests against it. */
  readonly bindings: GPUBindGroup;
  /** From the scene to clip space, when it was last built. */
  readonly toClip = new Matrix4();
  built = false;
  private readonly table: GPUBuffer;
  private readonly steps: Step[] = [];
  private depth: GPUTexture | undefined;

  constructor(
    private readonly kernels: Kernels,
    readonly width: number,
    readonly height: number,
  ) {
    let below: Level = { width, height, start: 0 };
    let size = 0;
    const table = new Uint32Array((17 * ALIGNMENT) / 4);
    do {
      const level = { width: Math.ceil(below.width / 2), height: Math.ceil(below.height / 2), start: size };
      const row = [level.width, level.height, level.start, 0];
      table.set(row, 4 * this.levels.length);
      this.levels.push(level);
      table.set([below.width, below.height, below.start, 0, ...row], (this.levels.length * ALIGNMENT) / 4);
      size += level.width * level.height;
      below = level;
      // A test reads 4 by 4 texels, so it needs no smaller level.
    } while (below.width > 4 || below.height > 4);
    this.texels = kernels.buffer('pyramid', 4 * size, USAGE.storage | USAGE.copySource);
    this.table = kernels.buffer('levels', table.byteLength, USAGE.uniform | USAGE.copyTarget);
    kernels.device.queue.writeBuffer(this.table, 0, table);
    this.bindings = kernels.bind(kernels.pyramidLayout, [{ buffer: this.table, size: ALIGNMENT }, this.texels]);
  }

  /** `depth` has the pyramid's width and height. */
  build(compute: GPUComputePassEncoder, depth: GPUTexture, reversed: boolean): void {
    if (this.depth !== depth) this.steps[0] = this.firstStep(depth, reversed);
    this.depth = depth;
    for (let index = 0; index < this.levels.length; index++) {
      this.steps[index] ??= this.step(index, this.kernels.pipeline(FROM_LEVEL));
      const { width, height } = this.levels[index];
      compute.setPipeline(this.steps[index].pipeline);
      compute.setBindGroup(0, this.steps[index].bindings);
      compute.dispatchWorkgroups(Math.ceil(width / TILE), Math.ceil(height / TILE));
    }
  }

  dispose(): void {
    this.texels.destroy();
    this.table.destroy();
  }

  private firstStep(depth: GPUTexture, reversed: boolean): Step {
    // Read as plain floats, which compatibility mode allows too.
    const texture = { sampleType: 'unfilterable-float', multisampled: depth.sampleCount > 1 } as const;
    const pipeline = this.kernels.pipeline(fromDepth(depth.sampleCount, reversed), [
      { binding: 0, visibility: COMPUTE, buffer: { type: 'uniform' } },
      { binding: 1, visibility: COMPUTE, buffer: { type: 'storage' } },
      { binding: 2, visibility: COMPUTE, texture },
    ]);
    return this.step(0, pipeline, depth.createView({ aspect: 'depth-only' }));
  }

  private step(index: number, pipeline: GPUComputePipeline, ...more: GPUTextureView[]): Step {
    const levels = { buffer: this.table, offset: (index + 1) * ALIGNMENT, size: 32 };
    return { pipeline, bindings: this.kernels.bind(pipeline.getBindGroupLayout(0), [levels, this.texels, ...more]) };
  }
}
