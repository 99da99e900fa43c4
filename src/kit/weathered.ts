import { type Color, hexColor } from '../math/color.js';
import type { Seed } from '../math/hash.js';
import { Random } from '../math/random.js';
import { smoothstep } from '../math/scalar.js';
import { sinDegrees } from '../math/trigonometry.js';
import { pointing } from '../plants/vectors.js';
import type { Vec3 } from '../values/box.js';
import { dot, mix, scaled } from '../values/vectors.js';

export interface WeatheredOptions {
  seed: Seed;
  color: string;
  /** Mottled with `color`. */
  patchColor?: string;
  /** Metres. */
  patchSize: number;
  /** From 0 to 1. */
  moss: number;
  mossColor?: string;
}

const MOSS = '#587a34';
const WAVES = 7;

/** Blotches about `size` wide, mostly between -1 and 1: a few waves that run in random directions. */
export function blotches(random: Random, size: number): (position: Vec3) => number {
  const waves = Array.from({ length: WAVES }, (_, wave) => ({
    along: scaled(pointing(random.between(0, 360), random.between(-70, 70)), (100 + 40 * wave) / size),
    phase: random.between(0, 360),
  }));
  return (position) => waves.reduce((sum, { along, phase }) => sum + sinDegrees(dot(along, position) + phase), 0) / 3;
}

/** Paint for stone that has stood outdoors: mottled, with moss where rain settles. */
export function weathered(options: WeatheredOptions): (position: Vec3, normal: Vec3) => Color {
  const { seed, color, patchColor = color, patchSize, moss, mossColor = MOSS } = options;
  const [plain, patch, green] = [color, patchColor, mossColor].map(hexColor);
  const random = new Random(seed, 'weathering');
  const [mottle, growth] = [blotches(random, patchSize), blotches(random, patchSize)];
  // Dampness runs from -1.5 to 1.5, so at 0 no face is damp enough, and at 1 every face is.
  const threshold = 1.5 - 1.6 * moss - 1.7 * moss * moss * moss * moss;
  return (position, normal) => {
    const patchiness = smoothstep(-0.8, 0.8, mottle(position));
    const damp = normal[1] + smoothstep(-1, 1, growth(position)) - 0.5;
    const overgrown = smoothstep(threshold, threshold + 0.3, damp);
    return mix(mix(plain, patch, patchiness), scaled(green, 0.75 + 0.25 * patchiness), overgrown);
  };
}
