export type { Aperture, Block, BrickChunk, MasonryPart, OrientedBox, Sheet } from '../values/bricks.js';
export { layBricks } from './bricks/lay.js';
export { type Brick, listBricks } from './bricks/list.js';
export type { Building, HeightAt, House, Opening, PaletteColor, Road, Wall, WallPoint } from './building.js';
export { Masonry, type MasonryOptions } from './masonry.js';
export { PALETTE } from './palette.js';
export type { MasonryChanges, MasonryFollower } from './plans.js';
