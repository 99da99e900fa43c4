// Pictures without a browser. For Node only.

export type { Shot } from './framing.js';
export { type Headless, type HeadlessOptions, openHeadless } from './headless.js';
export type { OverlayName, RenderOptions } from './render-options.js';
export { type RenderResult, renderWorld } from './render-world.js';
