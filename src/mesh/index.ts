// Grid meshes, tiles that meet exactly, and models made ready to place.

export { type DownHits, DownRays } from './down-rays.js';
export { type GridLayout, type GridOptions, gridLayout, gridPoints } from './grid-layout.js';
export { type GridMeshOptions, gridMesh } from './grid-mesh.js';
export { type LatticeMeshOptions, latticeMesh } from './lattice-mesh.js';
export { type AssetOptions, makeAsset } from './make-asset.js';
export { meshSurface } from './mesh-surface.js';
export type { Triangles } from './triangle-soup.js';
