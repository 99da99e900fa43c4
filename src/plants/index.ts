export { type Plant, plantAsset } from './plant-asset.js';
export type { Leaves, Skeleton } from './skeleton.js';
export { type SkeletonMeshOptions, skeletonMesh } from './skeleton-mesh.js';
