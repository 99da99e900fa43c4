export { GpuInstances, type GpuInstancesOptions, instanceSlot } from './gpu-instances.js';
