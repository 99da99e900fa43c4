export { type CellOptions, type CellTriangle, type GridCell, inspectCell } from './inspect-cell.js';
export { type OverlayOptions, Overlays } from './overlays.js';
export { TriangleInspector } from './triangle-inspector.js';
