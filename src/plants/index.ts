// Trees and L-systems, as skeletons and meshes.

export type { Drawing, Polygons, TurtleOptions } from './lsystem/drawing.js';
export { drawingMesh } from './lsystem/drawing-mesh.js';
export type { GrammarSettings, ModuleKind } from './lsystem/grammar.js';
export { formatWord, type Grammar, type Word } from './lsystem/grammar.js';
export { type ParseGrammarOptions, parseGrammar } from './lsystem/parse-grammar.js';
export { type RewriteOptions, rewrite } from './lsystem/rewrite.js';
export { drawWord } from './lsystem/turtle.js';
export { type Plant, plantAsset } from './plant-asset.js';
export type { Leaves, Skeleton } from './skeleton.js';
export { type SkeletonMeshOptions, skeletonMesh } from './skeleton-mesh.js';
export { growTree, type Tree } from './tree/grow-tree.js';
export type { TreeOptions, TreeTraits } from './tree/options.js';
export type { TreePreset } from './tree/presets.js';
