// Signed-distance shapes, marching cubes, and smooth volumes that can be dug.

export { type CombineOptions, combineFields, groundField, type WarpOptions, warpField } from './compose.js';
export type { DistanceField } from './distance-field.js';
export { type MarchingCubesOptions, marchingCubes } from './marching-cubes.js';
export { boxField, capsuleField, cylinderField, type Pose, sphereField, torusField } from './shapes.js';
export { type Chunk, SmoothVolume, type SmoothVolumeOptions } from './smooth-volume.js';
export { type TunnelOptions, tunnelField } from './tunnels.js';
