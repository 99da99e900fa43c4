// Bricks that are laid on the GPU as a building is edited.

export type { BuildingStats } from '../buildings/part-set.js';
export { MasonryView } from './masonry-view.js';
export type { MasonryViewOptions } from './view-options.js';
