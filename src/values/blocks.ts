import type { Vec3 } from './box.js';
import type { Texture } from './mesh.js';

/** One value for all six faces of a block, or one for each. A compass face falls back on `side`, and the bottom too. */
export type PerFace<T> =
  | T
  | {
      readonly top?: T;
      readonly bottom?: T;
      readonly side?: T;
      readonly north?: T;
      readonly south?: T;
      readonly east?: T;
      readonly west?: T;
    };

/** An image that repeats across faces. */
export interface BlockTexture extends Texture {
  /** The blocks that it covers each way, from 1 to 256. Default 1. */
  readonly span?: number;
}

/** A kind of block. Plain data. */
export interface BlockType {
  /** Any but `air`, which is the lack of a block. */
  readonly name: string;
  /** sRGB `#rrggbb`. It tints the texture, if there is one. Default: white. */
  readonly color?: PerFace<string>;
  readonly texture?: PerFace<BlockTexture>;
  /** Whether it stops rays and bodies. Default: true, but for a block that is drawn as a model. */
  readonly solid?: boolean;
  /** Whether the faces behind it show. Default: true if its opacity is under 1. */
  readonly transparent?: boolean;
  /** From 0 to 1. Default 1, where a transparent block is seen through only at the holes in its texture. */
  readonly opacity?: number;
  /** The light that it gives off, as a multiple of its colour from 0 to 1. Default 0. */
  readonly glow?: number;
  /** From 0 to 1, as in glTF. Default 1. */
  readonly roughness?: number;
  /** From 0 to 1, as in glTF. Default 0. */
  readonly metallic?: number;
  /** The name of a model that stands in its place, as an instance. It then has no faces, and hides none. */
  readonly model?: string;
  /** The role of its faces or instances. Default: `ground`, or `plant` for a model. */
  readonly role?: string;
}

/** The name of an empty cell, whose code is 0. */
export const AIR = 'air';

/** A box of blocks, with Y up. Plain data. */
export interface BlockVolume {
  /** The whole-number coordinates of its first cell. */
  readonly origin: Vec3;
  /** Cells along x, y and z. */
  readonly size: Vec3;
  /** One code per cell, x fastest, then y, then z: 0 for air, and n for `blocks[n - 1]`. */
  readonly cells: Uint8Array;
  /** At most 255, with distinct names. */
  readonly blocks: readonly BlockType[];
}

/** Cells along each side of a page of edits, whatever the size of a world's chunks. */
export const EDIT_PAGE = 16;

/** The edits within one cube of 16 cells a side. */
export interface EditPage {
  /** The coordinates of its first cell, divided by 16: safe integers. */
  readonly at: Vec3;
  /** 16 cubed codes, x fastest, then y, then z: 0 where nothing was changed, and n for `names[n - 1]`. */
  readonly cells: Uint16Array;
}

/** Blocks that were set by hand, as an overlay on a generated world. Plain data. */
export interface BlockEdits {
  /** Distinct names of block types, with `air` for a block that was removed. */
  readonly names: readonly string[];
  /** No two are at one place. */
  readonly pages: readonly EditPage[];
}
