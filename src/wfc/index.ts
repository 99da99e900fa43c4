// Wave function collapse in 2D and 3D.

export type { ExampleGrid, TileSet } from '../values/tile-set.js';
export type { CellPlace, Constraint } from './constraints/constraint.js';
export { diagnoseWfc } from './diagnose.js';
export type { WfcOptions } from './prepare.js';
export { adjacencyRules, type OverlappingOptions, overlappingRules } from './rules/example-rules.js';
export { type NeighborTile, neighborRules } from './rules/neighbor-rules.js';
export type { Rules, TileNames, Variant } from './rules/rules.js';
export { type SocketOptions, type SocketTile, socketRules } from './rules/socket-rules.js';
export { tileSetRules } from './rules/tile-set-rules.js';
export type { Side } from './sides.js';
export { solveWfc, solveWfcSteps, type WfcResult } from './solve.js';
