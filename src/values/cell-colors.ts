import { clamp } from '../math/scalar.js';
import type { CellGrid, Pixels } from './cell-grid.js';
import type { Rgba } from './pixels.js';

export const CELL_COLOR = /^#[\da-f]{6}([\da-f]{2})?$/i;

/** The share of a turn that keeps any number of hues far apart. */
const GOLDEN_TURN = 0.381966;

/** Of `#rrggbb` or `#rrggbbaa`. */
export function parseRgba(hex: string): Rgba {
  const byte = (at: number): number => Number.parseInt(hex.slice(at, at + 2) || 'ff', 16);
  return [byte(1), byte(3), byte(5), byte(7)];
}

/** `#rrggbb`, or `#rrggbbaa` unless it is opaque. */
export function formatRgba(color: ArrayLike<number>): string {
  const bytes = Array.from(color).slice(0, color[3] === 255 ? 3 : 4);
  return `#${bytes.map((byte) => byte.toString(16).padStart(2, '0')).join('')}`;
}

function meanColor({ rgba }: Pixels): Rgba {
  const sums = [0, 0, 0];
  let weight = 0;
  for (let at = 0; at < rgba.length; at += 4) {
    for (let channel = 0; channel < 3; channel++) sums[channel] += rgba[at + channel] * rgba[at + 3];
    weight += rgba[at + 3];
  }
  const [red, green, blue] = sums.map((sum) => Math.round(sum / (weight || 1)));
  return [red, green, blue, Math.ceil((4 * weight) / rgba.length)];
}

/** A soft colour as 0xrrggbb: the hue tells the tile, and the shade its turn. */
function inventColor(family: number, member: number): number {
  const hue = 0.08 + family * GOLDEN_TURN;
  const top = 228 - 17 * (member % 8) - 12 * (family % 3);
  const channel = (shift: number): number => {
    const ramp = clamp(Math.abs(((hue + shift) % 1) * 6 - 3) - 1, 0, 1);
    return Math.round(top * (0.5 + 0.5 * ramp));
  };
  return (channel(0) << 16) | (channel(2 / 3) << 8) | channel(1 / 3);
}

/** One colour for each entry of a legend: the one given, the mean of its image, or else one that no other has. */
export function cellColors({ legend, looks }: Pick<CellGrid, 'legend' | 'looks'>): Rgba[] {
  const given = legend.map((_, entry) => {
    const { color, image } = looks?.[entry] ?? {};
    return color ? parseRgba(color) : image && meanColor(image);
  });
  const taken = new Set(given.map((color) => color && (color[0] << 16) | (color[1] << 8) | color[2]));
  const families = new Map<string, { index: number; members: number }>();
  return legend.map((name, entry) => {
    const stem = name.replace(/ \d$/, '');
    const family = families.get(stem) ?? { index: families.size, members: 0 };
    families.set(stem, family);
    if (given[entry]) return given[entry];
    let code = inventColor(family.index, family.members++);
    // An odd step visits every colour.
    while (taken.has(code)) code = (code + 0x070b0d) & 0xffffff;
    taken.add(code);
    return [code >> 16, (code >> 8) & 255, code & 255, 255];
  });
}
