import { HEX_COLOR, hexColor } from '../../math/color.js';
import { refuse } from '../../mesh/check-options.js';
import { checkKeys } from '../../values/check-keys.js';
import type { BrickShape, MasonryLook } from '../../values/masonry.js';
import type { Material, Texture } from '../../values/mesh.js';
import type { Form } from '../bricks/layout.js';
import { COLOR_NAMES, type ColorName, PALETTE } from '../palette.js';
import { BEVELLED_BOX, PLAIN_BOX } from './shapes.js';

/** Options of `masonryLook`. */
export interface MasonryLookOptions {
  /** `#rrggbb` colours in place of built-in ones: a list from the first on, or by name. */
  palette?: readonly string[] | Readonly<Partial<Record<ColorName, string>>>;
  /** An image of 4 x 4 cells, in place of the colours. */
  atlas?: Texture;
  /** From `fitBrick`. */
  brick?: BrickShape;
}

/** The share of an atlas's cell that is left out on each side, so that filtering does not reach the next cell. */
export const CELL_MARGIN = 1 / 32;

/**
 * A look from any of a palette, an atlas and a brick. With none, it is the built-in one.
 *
 * @example
 * const look = masonryLook({ palette: { limestone: '#d8d0c0' } });
 */
export function masonryLook(options: MasonryLookOptions = {}): MasonryLook {
  checkKeys(options, 'palette atlas brick');
  const { palette = [], atlas, brick } = options;
  if (typeof palette !== 'object' || palette === null)
    refuse('palette', palette, 'a list of colours, or colours by name');
  if (brick !== undefined && !brick?.corners) refuse('brick', brick, 'what fitBrick returns');
  const colors = Object.values(PALETTE).map(hexColor);
  for (const [name, hex] of Object.entries(palette)) {
    const place = Array.isArray(palette) ? Number(name) : COLOR_NAMES.indexOf(name as ColorName);
    if (place < 0) refuse('palette', name, `colours named ${COLOR_NAMES.join(', ')}`);
    if (place >= colors.length)
      refuse('palette.length', Object.keys(palette).length, `${colors.length} colours at most`);
    if (typeof hex !== 'string' || !HEX_COLOR.test(hex)) refuse(`palette.${name}`, hex, 'a colour such as "#b0654a"');
    colors[place] = hexColor(hex);
  }
  return { colors, ...(atlas && { atlas }), ...(brick && { brick }) };
}

export const BUILT_IN_LOOK: MasonryLook = /* @__PURE__ */ masonryLook();

export function shapeOf(form: Form, { brick = BEVELLED_BOX }: MasonryLook): BrickShape {
  return form === 'brick' ? brick : form === 'glass' ? PLAIN_BOX : BEVELLED_BOX;
}

/** Where a coordinate of a shape lies in the atlas, in the cell of this column or row. */
export function inAtlas(cell: number, coordinate: number): number {
  return (cell + CELL_MARGIN + coordinate * (1 - 2 * CELL_MARGIN)) / 4;
}

export function materialOf({ atlas }: MasonryLook, glass = false): Material {
  const pbr = { metallicFactor: 0, roughnessFactor: glass ? 0.12 : 0.92 };
  const name = glass ? 'glass' : 'masonry';
  if (!atlas) return { name, pbrMetallicRoughness: pbr };
  return { name, pbrMetallicRoughness: { ...pbr, baseColorTexture: { index: 0 } }, textures: [atlas] };
}
