export { fern, flowers, grass } from './herbs.js';
export { lsystem } from './lsystem.js';
