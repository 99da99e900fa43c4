import { attribute } from 'three/tsl';
import {
  Group,
  InstancedBufferAttribute,
  type Mesh,
  type Node,
  StorageBufferAttribute,
  type WebGPURenderer,
} from 'three/webgpu';
import { isNumberIn } from '../../math/scalar.js';
import { checkKeys } from '../../values/check-keys.js';
import { WorldloomError } from '../../values/problem.js';
import { checkOption } from '../../world/check-options.js';
import { checkInitialised, checkRenderer } from './check-renderer.js';
import { dispatcherOf } from './dispatcher.js';
import { bufferOf, deviceOf, USAGE } from './raw-gpu.js';
import { MOST_DRAWS, MOST_SLOTS, SLOT_ATTRIBUTE } from './source.js';

/** In the material of a draw of `GpuInstances`: the slot of the instance that is being drawn. It is never empty. */
export const instanceSlot: Node<'uint'> = attribute<'uint'>(SLOT_ATTRIBUTE, 'uint');

/** Options of `GpuInstances`. */
export interface GpuInstancesOptions {
  /**
   * WGSL that defines `fn instanceAt(slot: u32, eye: vec3f, shadow: bool) -> Instance`, and declares `buffers[n]` at
   * `@group(1) @binding(n)`, as `var<uniform>` if it has the usage UNIFORM and otherwise as `var<storage, read>`.
   * These are declared for it:
   *
   *     struct Instance {
   *       center: vec3f,  // of a box that holds all that is drawn
   *       axes: mat3x3f,  // from the centre to the middles of three faces
   *       margin: f32,    // metres added all round
   *       draw: u32,      // an index into `draws`, or NO_DRAW for an empty slot
   *     }
   *
   * Places are in the group's own space. `eye` is the pass's camera: in a shadow pass, the light's.
   * Other names that start with `cull` or `Cull` are taken.
   */
  wgsl: string;
  /**
   * One to eight meshes, whose materials place their vertices by `instanceSlot`. They become the group's children.
   * Their materials, `castShadow`, `receiveShadow` and `visible` may change; their geometries may not.
   */
  draws: readonly Mesh[];
}

/**
 * Instances that only the GPU knows. For each pass, a compute shader lists the slots of each draw, in order. Under a
 * `Culler` it leaves out those that cannot be seen; under a plain `renderer.render`, only the empty ones.
 *
 * @example
 * const instances = new GpuInstances(renderer, { wgsl, draws: [nearMesh, farMesh] });
 * instances.setBuffers([records], 100_000);
 * scene.add(instances);
 */
export class GpuInstances extends Group {
  readonly wgsl: string;
  readonly draws: readonly Mesh[];
  private bound: readonly GPUBuffer[] = [];
  private slots = 0;

  /** The renderer must be initialised, and on WebGPU. */
  constructor(
    private readonly renderer: WebGPURenderer,
    options: GpuInstancesOptions,
  ) {
    super();
    checkRenderer(renderer);
    checkInitialised(renderer);
    if (!deviceOf(renderer))
      throw new WorldloomError('UNSUPPORTED', 'GpuInstances needs WebGPU, but this renderer is on WebGL2.');
    checkKeys(options, 'wgsl draws');
    const { wgsl, draws } = options;
    checkOption('wgsl', wgsl, typeof wgsl === 'string' && /\bfn\s+instanceAt\b/.test(wgsl), 'WGSL with fn instanceAt');
    const meshes = Array.isArray(draws) && draws.every((mesh) => mesh?.isMesh && !('isInstancedMesh' in mesh));
    const listed = meshes && isNumberIn(draws.length, 1, MOST_DRAWS) && new Set(draws).size === draws.length;
    checkOption('draws', draws?.length, listed, `a list of 1 to ${MOST_DRAWS} different plain meshes`);
    this.wgsl = wgsl;
    this.draws = [...draws];
    for (const mesh of draws) {
      // It only gives the shader its input. Each draw reads a list in its place.
      mesh.geometry.setAttribute(SLOT_ATTRIBUTE, new InstancedBufferAttribute(new Uint32Array(1), 1));
      mesh.frustumCulled = false;
      mesh.raycast = (): void => {};
      this.add(mesh);
    }
    dispatcherOf(renderer).offer(this);
  }

  get buffers(): readonly GPUBuffer[] {
    return this.bound;
  }

  /** Slots from 0 up to this are looked at. */
  get slotCount(): number {
    return this.slots;
  }

  /** Call it between frames, whenever a buffer is replaced or the count changes. What buffers hold may change freely. */
  setBuffers(given: readonly (GPUBuffer | StorageBufferAttribute)[], slotCount: number): void {
    const allowed = 'a list of StorageBufferAttributes, or GPUBuffers with the usage STORAGE or UNIFORM';
    checkOption('buffers', typeof given, Array.isArray(given), allowed);
    const buffers = given.map((each) =>
      each instanceof StorageBufferAttribute ? bufferOf(this.renderer, each) : each,
    );
    for (const each of buffers) {
      const bindable = each?.size > 0 && (each.usage & (USAGE.storage | USAGE.uniform)) !== 0;
      checkOption('buffers', each?.constructor?.name, bindable, allowed);
    }
    const counted = Number.isInteger(slotCount) && isNumberIn(slotCount, 0, MOST_SLOTS);
    checkOption('slotCount', slotCount, counted, `a whole number from 0 to ${MOST_SLOTS}`);
    const same = buffers.length === this.bound.length && buffers.every((each, index) => each === this.bound[index]);
    if (!same) this.bound = [...buffers];
    this.slots = slotCount;
  }

  /** Frees the lists. The buffers, geometries and materials are the caller's. */
  override dispose(): void {
    this.removeFromParent();
    super.dispose();
  }
}
