// Pixel textures made by rule. Each covers several blocks, so that no two neighbours look alike on a merged quad.

import { HEX_COLOR } from '../../math/color.js';
import { hashInteger, unitFloat } from '../../math/hash.js';
import { checkChoice, refuse } from '../../mesh/check-options.js';
import type { BlockTexture } from '../../values/blocks.js';
import { checkKeys } from '../../values/check-keys.js';
import { storedPng } from '../../values/png-container.js';
import { Recent } from '../recent.js';

const SPAN = 8;
const PIXELS = 8;
const SIDE = SPAN * PIXELS;

/** From 0 to 1, the same over each rectangle of a size, and repeating with the image. */
function dice(purpose: number, x: number, y: number, width = 1, height = width): number {
  const [column, row] = [x / width, y / height].map(Math.floor);
  return unitFloat(hashInteger(hashInteger(purpose, column & (SIDE / width - 1)), row & (SIDE / height - 1)));
}

/** A pixel's darkness, and whether it has the accent's colour. y runs down. */
type Pattern = (x: number, y: number) => readonly [dark: number, accent?: boolean];

function grain(x: number, y: number): number {
  return 0.05 * dice(1, x, y, PIXELS) + 0.03 * dice(2, x + 1, y, 2) + 0.045 * dice(3, x, y);
}

function rock(x: number, y: number): number {
  const shifted = x + Math.floor(8 * dice(4, 0, y, 2));
  return (
    0.06 * dice(5, x, y, 16, PIXELS) +
    0.05 * dice(6, x, y, PIXELS) +
    0.09 * dice(7, shifted, y, 4, 2) +
    0.03 * dice(8, x, y)
  );
}

const PATTERNS = {
  grain: (x, y) => [grain(x, y)],
  rock: (x, y) => [rock(x, y)],
  leaves: (x, y) => {
    const gap = dice(9, x + (y >> 1), y, 2, 1) < 0.16;
    return [
      0.09 * dice(10, x, y, PIXELS) + 0.08 * dice(11, x + (y >> 1), y, 2) + (gap ? 0.13 : 0),
      dice(12, x, y) < 0.04,
    ];
  },
  bark: (x, y) => [0.1 * dice(13, x, 0) + 0.14 * dice(14, x, y + 3 * x, 1, 4), dice(15, x + y, y, 2, 1) < 0.13],
  planks: (x, y) => {
    const along = x + 4 * Math.floor(4 * dice(16, 0, y, 2));
    return [
      0.12 * dice(17, along, y, 16, 2) + 0.03 * dice(18, x, y, 2, 1) + (y & 1) * 0.05 + (along % 16 === 0 ? 0.1 : 0),
    ];
  },
  bricks: (x, y) => {
    const along = x + (y & 4);
    return [
      0.15 * dice(19, along, y, PIXELS, 4) + 0.04 * dice(20, x, y) + (y % 4 === 3 || along % PIXELS === 0 ? 0.14 : 0),
    ];
  },
  turf: (x, y) => {
    const fringe = 5 + Math.floor(2.4 * dice(21, x, y, 1, PIXELS));
    const row = y % PIXELS;
    return [(row < fringe ? 1 : 1.5) * grain(x, y) + (row === fringe ? 0.08 : 0), row < fringe];
  },
  flecks: (x, y) => [rock(x, y), dice(22, x + (y >> 1), y, 2) < 0.3 && dice(23, x, y) < 0.8],
} as const satisfies Record<string, Pattern>;

/** A texture that `blockPattern` makes. */
export type PatternName = keyof typeof PATTERNS;
export const PATTERN_NAMES = /* @__PURE__ */ Object.keys(PATTERNS) as PatternName[];

/** Options of `blockPattern`. */
export interface PatternOptions {
  /** sRGB `#rrggbb`. Default white, which leaves the colour to the block, and lets blocks share a material. */
  color?: string;
  /** Of the fringe of `turf`, the spots of `flecks` and `leaves`, and the marks on `bark`. Default: the colour. */
  accent?: string;
}

const made = /* @__PURE__ */ new Recent<BlockTexture>(256);

function draw(name: PatternName, colors: readonly string[]): BlockTexture {
  const parts = colors.map((hex) => [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16)));
  const rgb = new Uint8ClampedArray(3 * SIDE * SIDE);
  for (let at = 0; at < SIDE * SIDE; at++) {
    const [dark, accent = false] = (PATTERNS[name] as Pattern)(at % SIDE, Math.floor(at / SIDE));
    // Blue fades slowest, so that what is darker is also cooler.
    for (let part = 0; part < 3; part++)
      rgb[3 * at + part] = parts[Number(accent)][part] * (1 - dark * (1.1 - 0.12 * part));
  }
  return { name, mimeType: 'image/png', bytes: storedPng(rgb, SIDE, SIDE), span: SPAN };
}

/**
 * A texture for blocks, made by rule: `grain`, `rock`, `leaves`, `bark`, `planks`, `bricks`, `turf` or `flecks`.
 *
 * @example
 * const copper = { name: 'copper', texture: blockPattern('flecks', { color: '#9a978f', accent: '#d9824a' }) };
 */
export function blockPattern(name: PatternName, options: PatternOptions = {}): BlockTexture {
  checkChoice('The pattern', name, PATTERN_NAMES);
  checkKeys(options, 'color accent');
  const { color = '#ffffff', accent = color } = options;
  for (const hex of [color, accent]) if (!HEX_COLOR.test(hex)) refuse("A pattern's colour", hex, '"#rrggbb"');
  return made.get(`${name} ${color} ${accent}`, () => draw(name, [color, accent]));
}
