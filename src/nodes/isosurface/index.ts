export { sdfDifference, sdfGround, sdfIntersection, sdfUnion, sdfWarp, tunnels } from './compose.js';
export { crystal, dripstone, mushroom } from './growths.js';
export { sdfBox, sdfCapsule, sdfCylinder, sdfSphere, sdfTorus } from './shapes.js';
export { volume } from './volume.js';
export { volumeScatter } from './volume-scatter.js';
