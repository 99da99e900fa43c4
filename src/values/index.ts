// The values that pass between nodes, with helpers for boxes, lattices, point tables and ids.

export type { Asset, Socket } from './asset.js';
export type { BlockEdits, BlockTexture, BlockType, BlockVolume, EditPage, PerFace } from './blocks.js';
export { type Box, boxOwns, intersectBoxes, padBox, type Vec2, type Vec3 } from './box.js';
export type { Rotation } from './bricks.js';
export type { CellGrid, CellLook, GridObject, Pixels, TileSetFile } from './cell-grid.js';
export type { Edit, EditsFile } from './edits.js';
export {
  clipPoints,
  createPoints,
  createShapes,
  type Features,
  filterPoints,
  joinPoints,
  type Palette,
  type PointSource,
  type Points,
  type ShapeSource,
  type Shapes,
  withAttributes,
} from './features.js';
export { constantField, type Field, type Keyed } from './field.js';
export type { Channel, Grid } from './grid.js';
export type { IdParts } from './ids.js';
export { formatId, ID_STRIDE, type Ids } from './ids.js';
export type {
  AssetSource,
  Cover,
  CoverKind,
  Ground,
  GroundPatch,
  Land,
  Layer,
  Ray,
  RayHit,
  Scene,
  Surface,
} from './land.js';
export { LIMITS } from './limits.js';
export {
  countTriangles,
  type Extent,
  extentOf,
  type Material,
  type MaterialGroup,
  type Mesh,
  type MeshAttribute,
  type Model,
  type Texture,
  type TextureUse,
} from './mesh.js';
export { type ErrorCode, type Problem, type ProblemDetails, WorldloomError } from './problem.js';
export type { MaskOptions, Raster, RasterOptions } from './raster.js';
export type { RecipeFile } from './recipe.js';
export {
  type Axis,
  countSamples,
  coveringLattice,
  isLattice,
  type Lattice,
  type Positions,
  padLattice,
  type Samples,
  toPositions,
} from './samples.js';
export type { Conditions, Labelled as Selectable, NumberRange } from './selector.js';
export { type Selector, selects } from './selector.js';
export { matchSlot } from './slot-names.js';
export {
  type AttributeValue,
  type Content,
  type Instances,
  listThings,
  type MeshThing,
  type Thing,
  type ThingLabel,
  TRANSFORM_STRIDE,
} from './things.js';
export type { Tile, TileSource } from './tile-source.js';
export type { Value, ValueKind, Values } from './value.js';
export type { Globe, Seam, TileAddress, Volume, VolumeContent, VolumeEdit, VolumeTile } from './volume.js';
export type { Coat, Piece, PlanFeature, Works } from './works.js';
