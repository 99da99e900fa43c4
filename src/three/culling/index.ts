// Frustum and occlusion culling of instances on the GPU.

export { cullInstances, limitMovement, type Movement } from './cullable.js';
export { Culler, type CullerOptions, type CullTimes } from './culler.js';
export { GpuInstances, type GpuInstancesOptions, instanceSlot } from './gpu-instances.js';
export type { CullStats } from './tally.js';
