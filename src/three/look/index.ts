// The built-in look and its filters, for a WebGPURenderer.

export * from '../filters/index.js';
export { Look } from './look.js';
export type { LookOptions } from './look-options.js';
export type { Style, TimeOfDay } from './style.js';
