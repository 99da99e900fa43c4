import { gatherShader, LIST_SHADER } from './list-shaders.js';
import { markShader } from './mark-shader.js';
import { USAGE } from './raw-gpu.js';
import type { Source } from './source.js';

/** GPUShaderStage.COMPUTE */
export const COMPUTE = 4;

export interface Marker {
  readonly sourceLayout: GPUBindGroupLayout;
  readonly early: GPUComputePipeline;
  readonly late: GPUComputePipeline;
}

/** The compute pipelines of one device, each compiled when it is first needed. */
export class Kernels {
  readonly viewLayout: GPUBindGroupLayout;
  readonly pyramidLayout: GPUBindGroupLayout;
  readonly tallyLayout: GPUBindGroupLayout;
  private readonly markers = new Map<string, Marker>();
  private readonly pipelines = new Map<string, GPUComputePipeline>();

  constructor(readonly device: GPUDevice) {
    this.viewLayout = this.layoutOf(['uniform', 'storage']);
    this.pyramidLayout = this.layoutOf(['uniform', 'read-only-storage']);
    this.tallyLayout = this.layoutOf(['storage']);
  }

  buffer(name: string, size: number, usage: number): GPUBuffer {
    return this.device.createBuffer({ label: `Culling: ${name}`, size, usage });
  }

  bind(
    layout: GPUBindGroupLayout,
    resources: readonly (GPUBuffer | GPUBufferBinding | GPUTextureView)[],
  ): GPUBindGroup {
    const entries = resources.map((resource, binding) => ({
      binding,
      resource: 'mapState' in resource ? { buffer: resource } : resource,
    }));
    return this.device.createBindGroup({ layout, entries });
  }

  /** For a shader with one entry point and one group. */
  pipeline(code: string, entries?: GPUBindGroupLayoutEntry[]): GPUComputePipeline {
    const { device, pipelines } = this;
    const known = pipelines.get(code);
    if (known) return known;
    const layout =
      entries && device.createPipelineLayout({ bindGroupLayouts: [device.createBindGroupLayout({ entries })] });
    const module = device.createShaderModule({ code });
    const pipeline = device.createComputePipeline({ layout: layout ?? 'auto', compute: { module } });
    pipelines.set(code, pipeline);
    return pipeline;
  }

  lister(): GPUComputePipeline {
    return this.pipeline(LIST_SHADER);
  }

  gatherer(rowWords: number): GPUComputePipeline {
    return this.pipeline(gatherShader(rowWords));
  }

  marker({ wgsl, buffers }: Source): Marker {
    const types = buffers.map(
      ({ usage }): GPUBufferBindingType => (usage & USAGE.uniform ? 'uniform' : 'read-only-storage'),
    );
    const key = `${types} ${wgsl}`;
    const known = this.markers.get(key);
    if (known) return known;
    const { device } = this;
    const sourceLayout = this.layoutOf(types);
    const layout = device.createPipelineLayout({
      bindGroupLayouts: [this.viewLayout, sourceLayout, this.pyramidLayout, this.tallyLayout],
    });
    const module = device.createShaderModule({ label: 'Culling: instanceAt', code: markShader(wgsl) });
    const compile = (entryPoint: string): GPUComputePipeline =>
      device.createComputePipeline({ layout, compute: { module, entryPoint } });
    let late: GPUComputePipeline | undefined;
    const marker = {
      sourceLayout,
      early: compile('cullEarly'),
      get late(): GPUComputePipeline {
        late ??= compile('cullLate');
        return late;
      },
    };
    this.markers.set(key, marker);
    return marker;
  }

  private layoutOf(types: readonly GPUBufferBindingType[]): GPUBindGroupLayout {
    const entries = types.map((type, binding) => ({ binding, visibility: COMPUTE, buffer: { type } }));
    return this.device.createBindGroupLayout({ entries });
  }
}
