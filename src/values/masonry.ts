import type { Color } from '../math/color.js';
import type { Texture } from './mesh.js';

/**
 * What one brick is drawn as. Plain data. On each axis a vertex lies at its corner times the brick's size, less its
 * inset times the bevel.
 */
export interface BrickShape {
  /** x, y, z per vertex, from -0.5 to 0.5. */
  readonly corners: Float32Array;
  /** x, y, z per vertex, each -1, 0 or 1. All are 0 in a shape that only stretches. */
  readonly insets: Float32Array;
  /** Of the shape in a unit box. */
  readonly normals: Float32Array;
  /** u, v per vertex, from 0 to 1 across one cell of an atlas. */
  readonly uvs: Float32Array;
  readonly indices: Uint16Array;
}

/** What a building's bricks look like. Plain data. */
export interface MasonryLook {
  /** Sixteen linear colours. With an atlas they are used only where it cannot be, as on a map. */
  readonly colors: readonly Color[];
  /** An image of 4 x 4 cells, row by row from the top left, that takes the colours' place. */
  readonly atlas?: Texture;
  /** It replaces the bevelled box for the form `brick`, and for no other. */
  readonly brick?: BrickShape;
}
