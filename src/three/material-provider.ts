import type { Material } from 'three';
import type { Asset } from '../values/asset.js';

/** What a material is wanted for. */
export interface MaterialUse {
  /** `ground`, `water`, `plant`, `prop` and so on. */
  readonly role: string;
  /** The node that made the things. */
  readonly node: string;
  /** For instanced things. */
  readonly asset?: Asset;
  /** The names of their per-instance floats. */
  readonly floats: readonly string[];
}

/**
 * Swaps a plain material, converted from the world's own, for another. It is asked once for each use, and what it
 * gives is shared by every tile. The view disposes of what it is given.
 */
export type MaterialProvider = (plain: Material, use: MaterialUse) => Material;
