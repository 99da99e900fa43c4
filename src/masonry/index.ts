// Walls, houses and towers of bricks, which can be edited on every frame.

export type { Aperture, Block, BrickChunk, MasonryPart, OrientedBox, Sheet } from '../values/bricks.js';
export type { BrickShape, MasonryLook } from '../values/masonry.js';
export { layBricks } from './bricks/lay.js';
export type { Form as BrickForm } from './bricks/layout.js';
export { type Brick, listBricks } from './bricks/list.js';
export type { Building, HeightAt, House, Opening, PaletteColor, Road, Wall, WallPoint } from './building.js';
export { type HouseMeasures, measureHouse } from './houses/measure-house.js';
export { Masonry, type MasonryOptions } from './masonry.js';
export { brickMesh } from './meshes/brick-mesh.js';
export type { Solids as CheapForm } from './meshes/cheap-mesh.js';
export { cheapMesh, colliderMesh } from './meshes/cheap-mesh.js';
export { fitBrick } from './meshes/fit-brick.js';
export { type MasonryLookOptions, masonryLook } from './meshes/look.js';
export type { MasonryMeshOptions } from './meshes/placing.js';
export type { ColorName } from './palette.js';
export { PALETTE } from './palette.js';
export type { MasonryChanges, MasonryFollower } from './plans.js';
