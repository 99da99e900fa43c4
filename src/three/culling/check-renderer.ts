import type { WebGPURenderer } from 'three/webgpu';
import { WorldloomError } from '../../values/problem.js';
import { checkOption } from '../../world/check-options.js';

export function checkRenderer(renderer: WebGPURenderer): void {
  const allowed = 'a WebGPURenderer, from three/webgpu';
  checkOption('The renderer', renderer?.constructor?.name, renderer?.isWebGPURenderer, allowed);
}

export function checkInitialised(renderer: WebGPURenderer): void {
  if (!renderer.initialized)
    throw new WorldloomError('USAGE', 'The renderer is not ready. Await renderer.init() first.');
}
