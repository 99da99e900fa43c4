/** The three.js layer of meshes that only keep grass off. */
export const GRASS_LAYER = 31;
