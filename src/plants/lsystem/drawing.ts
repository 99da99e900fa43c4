import { type Color, HEX_COLOR, hexColor } from '../../math/color.js';
import type { Seed } from '../../math/hash.js';
import { clamp } from '../../math/scalar.js';
import { refuse } from '../../mesh/check-options.js';
import type { Vec3 } from '../../values/box.js';
import { checkKeys } from '../../values/check-keys.js';
import { mix } from '../../values/vectors.js';
import type { Skeleton } from '../skeleton.js';

/** Filled outlines, such as leaves and petals. Vectors and colours take three numbers a corner. */
export interface Polygons {
  /** Polygon n has the corners from `starts[n]` up to `starts[n + 1]`. */
  readonly starts: Uint32Array;
  /** For each polygon, the node of the skeleton that bears it. */
  readonly nodes: Int32Array;
  readonly positions: Float32Array;
  /** Linear red, green and blue. */
  readonly colors: Float32Array;
}

/** What a turtle drew, in metres, starting from the origin. Plain data. */
export interface Drawing {
  readonly skeleton: Skeleton;
  readonly polygons: Polygons;
}

/** Options of `drawWord`. */
export interface TurtleOptions {
  /** Degrees, for turns that give none. Default 25. */
  angle?: number;
  /** For moves that give none. Default 1. */
  length?: number;
  /** The diameter at the start. Default: what suits the drawing's size, tapering toward the tips. */
  width?: number;
  /** Multiplies `length` at each `[`. Default 1. */
  lengthDecay?: number;
  /** Multiplies the width at each `[`. Default 1. */
  widthDecay?: number;
  /** After each segment the heading bends toward this, more the longer it is: [0, -0.2, 0] droops. Default: none. */
  tropism?: Vec3;
  /** Up to this many degrees are added to or taken from each turn at random. Default 0. */
  wobble?: number;
  /** For `wobble`. Default 0. */
  seed?: Seed;
  /** Of stems, by colour index, as `#rrggbb`. */
  colors?: readonly string[];
  /** Of leaves and polygons, by colour index. */
  leafColors?: readonly string[];
  /** Symbols that draw a segment, as `F` does. */
  stemSymbols?: readonly string[];
  /** Symbols that draw a leaf, as `~` does. */
  leafSymbols?: readonly string[];
  /** Whether each branch ends in a leaf. Default false. */
  tipLeaves?: boolean;
  /** The length of leaves that give none. Default: what suits the drawing's size. */
  leafLength?: number;
}

export const DEFAULT_ANGLE = 25;
export const STEM_COLORS = ['#6b4f35', '#6b6236', '#66783a'];
export const LEAF_COLORS = ['#5f8f3a', '#6c9b3e', '#7aa644'];

export const TURTLE_OPTIONS =
  'angle length width lengthDecay widthDecay tropism wobble seed colors leafColors stemSymbols leafSymbols tipLeaves leafLength';

export function checkTurtleOptions(options: TurtleOptions): void {
  // A grammar's settings may be given whole.
  checkKeys(options, `${TURTLE_OPTIONS} steps`);
  for (const name of ['stemSymbols', 'leafSymbols'] as const)
    if (!Array.isArray(options[name] ?? [])) refuse(name, options[name], 'a list of symbols');
  for (const name of ['length', 'width', 'lengthDecay', 'widthDecay', 'leafLength'] as const) {
    const { [name]: value = 1 } = options;
    if (!(Number.isFinite(value) && value > 0)) refuse(name, value, 'a number above 0');
  }
  for (const name of ['angle', 'wobble'] as const) {
    if (!Number.isFinite(options[name] ?? 0)) refuse(name, options[name], 'a number of degrees');
  }
  for (const name of ['colors', 'leafColors'] as const) {
    const { [name]: list = STEM_COLORS } = options;
    const fits = Array.isArray(list) && list.length > 0 && list.every((hex) => HEX_COLOR.test(hex));
    if (!fits) refuse(name, list, 'a list of colours such as "#5f8f3a"');
  }
  const { tropism = [0, 0, 0] } = options;
  if (!(tropism.length === 3 && tropism.every(Number.isFinite))) refuse('tropism', tropism, 'a vector [x, y, z]');
}

/** Colours by index. An index between two blends them, and one past an end gives that end. */
export function paletteOf(hexes: readonly string[]): (index: number) => Color {
  const colors = hexes.map(hexColor);
  return (index) => {
    const within = clamp(index, 0, colors.length - 1);
    const below = Math.floor(within);
    return below === within ? colors[below] : mix(colors[below], colors[below + 1], within - below);
  };
}
