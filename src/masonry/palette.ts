import type { Color } from '../math/color.js';

/** The built-in colours, as the cells of a 4 x 4 atlas run: row by row from the top left. */
export const PALETTE = {
  limestone: '#d3c9b2',
  sandstone: '#d6b88e',
  granite: '#a29e98',
  basalt: '#66666b',
  chalk: '#ebe3d0',
  brick: '#b0654a',
  rose: '#d3a08c',
  moss: '#63903f',
  terracotta: '#b9684a',
  slate: '#5f7799',
  verdigris: '#5b9587',
  straw: '#c8a45a',
  oak: '#8a6240',
  walnut: '#54392a',
  crimson: '#a8322f',
  glass: '#27384a',
} as const;

/** A colour of the built-in palette. */
export type ColorName = keyof typeof PALETTE;
export const COLOR_NAMES = /* @__PURE__ */ Object.keys(PALETTE) as ColorName[];

export function colorIndex(color: ColorName | number): number {
  return typeof color === 'number' ? color : COLOR_NAMES.indexOf(color);
}

/** What a hue of 1 adds to red, green and blue, and what a brightness of 1 adds to all, as shares of the colour. */
export const HUE_SHIFT: Color = [0.07, 0, -0.1];
export const BRIGHTNESS_SHIFT = 0.2;

/** What a brick's linear colour is multiplied by. */
export function tintOf(hue: number, brightness: number): Color {
  const level = 1 + BRIGHTNESS_SHIFT * brightness;
  return [level * (1 + HUE_SHIFT[0] * hue), level * (1 + HUE_SHIFT[1] * hue), level * (1 + HUE_SHIFT[2] * hue)];
}
