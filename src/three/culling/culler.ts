import type { Camera, Object3D, WebGPURenderer } from 'three/webgpu';
import { checkKeys } from '../../values/check-keys.js';
import { checkOption } from '../../world/check-options.js';
import { checkInitialised, checkRenderer } from './check-renderer.js';
import type { Request } from './culled-pass.js';
import { dispatcherOf } from './dispatcher.js';
import { Pyramids } from './pyramids.js';
import { deviceOf } from './raw-gpu.js';
import { type CullStats, Tally } from './tally.js';

/** Options of `Culler`. */
export interface CullerOptions {
  /** `false` tests only against frusta. Default: true. */
  occlusion?: boolean;
}

/** In milliseconds. */
export interface CullTimes {
  /** On the GPU, in culling's own compute passes. Undefined if the device has no `timestamp-query`. */
  culling: number | undefined;
  /** From the start of drawing until the GPU had done it all. */
  frame: number;
}

/**
 * Draws only the instances that can be seen, of each `GpuInstances`, each mesh given to `cullInstances` and the things
 * of a `WorldView`. On WebGL2 it draws them all.
 *
 * @example
 * const culler = new Culler(renderer);
 * renderer.setAnimationLoop(() => culler.render(scene, camera));
 */
export class Culler {
  /** As the option. It may change between frames. */
  occlusion: boolean;
  private request: Request | undefined;

  constructor(
    private readonly renderer: WebGPURenderer,
    options: CullerOptions = {},
  ) {
    checkRenderer(renderer);
    checkKeys(options, 'occlusion');
    const { occlusion = true } = options;
    checkOption('occlusion', occlusion, typeof occlusion === 'boolean', 'true or false');
    this.occlusion = occlusion;
  }

  /** In place of `renderer.render`. */
  render(scene: Object3D, camera: Camera): void {
    checkOption('The scene', scene?.type, scene?.isObject3D, 'a three.js Scene');
    this.during(camera, () => this.renderer.render(scene, camera));
  }

  /**
   * Culls all that `draw` renders before it returns, such as a `RenderPipeline`. Passes that are seen by other cameras
   * than `camera` get only the frustum test.
   */
  during(camera: Camera, draw: () => void): void {
    checkOption('The camera', camera?.type, camera?.isCamera, 'a three.js camera');
    checkOption('draw', draw, typeof draw === 'function', 'a function');
    const request = this.open();
    if (!request) {
      draw();
      return;
    }
    const dispatcher = dispatcherOf(this.renderer);
    const outer = dispatcher.request;
    const outerCamera = request.camera;
    if (!outerCamera) request.tally.reset();
    request.camera = camera;
    request.occlusion = this.occlusion;
    dispatcher.request = request;
    try {
      draw();
    } finally {
      dispatcher.request = outer;
      request.camera = outerCamera;
    }
  }

  /** Reads the counts of the last `render` or `during` back from the GPU. All are zero on WebGL2. */
  async stats(): Promise<CullStats> {
    return this.request?.tally.read() ?? { instances: 0, inFrustum: 0, early: 0, late: 0, shadows: 0 };
  }

  /** Waits for the GPU to be idle, and times `draw`, which should draw a frame with this culler. */
  async time(draw: () => void): Promise<CullTimes> {
    checkOption('draw', draw, typeof draw === 'function', 'a function');
    const queue = this.open() && deviceOf(this.renderer)?.queue;
    await queue?.onSubmittedWorkDone();
    const started = performance.now();
    const culling = await (this.open()?.tally.time(draw) ?? void draw());
    await queue?.onSubmittedWorkDone();
    return { culling, frame: performance.now() - started };
  }

  /** Frees its buffers. Drawing with it again makes new ones. */
  dispose(): void {
    if (!this.request) return;
    this.request.tally.dispose();
    this.request.pyramids.dispose();
    this.request = undefined;
    dispatcherOf(this.renderer).meshes.clear();
  }

  /** Undefined on WebGL2. */
  private open(): Request | undefined {
    checkInitialised(this.renderer);
    if (this.request || !deviceOf(this.renderer)) return this.request;
    const { kernels } = dispatcherOf(this.renderer);
    this.request = { camera: undefined, occlusion: true, tally: new Tally(kernels), pyramids: new Pyramids(kernels) };
    return this.request;
  }
}
