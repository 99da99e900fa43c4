import type { Seed } from '../math/hash.js';
import { clamp } from '../math/scalar.js';
import { cosDegrees } from '../math/trigonometry.js';
import { sampleNoise } from '../noise/index.js';
import { checkKeys } from '../values/check-keys.js';
import type { Cover, CoverKind, GroundPatch } from '../values/land.js';
import type { Lattice } from '../values/samples.js';
import { lazy } from '../values/value.js';

/** One kind of cover, painted over the kinds before it wherever all its conditions hold. */
export interface CoverRule<Where = Lattice> extends CoverKind {
  /** In degrees. */
  minSlope?: number;
  maxSlope?: number;
  /** In metres. */
  minHeight?: number;
  maxHeight?: number;
  /** From 0 to 1. */
  minWetness?: number;
  maxWetness?: number;
  /** In degrees Celsius. */
  minTemperature?: number;
  maxTemperature?: number;
  /** Widens its borders by this factor. Default 1. */
  blend?: number;
  /** How much of it there is, from 0 to 1, per sample. */
  amount?: (samples: Where) => Float64Array;
}

/** Options of `createCover`. */
export interface CoverOptions {
  rules: readonly CoverRule[];
  seed?: Seed;
  /** One value per sample, for rules that limit it. Default 0.5. */
  wetness?: (patch: GroundPatch) => ArrayLike<number>;
  /** Default 12. */
  temperature?: (patch: GroundPatch) => ArrayLike<number>;
}

/** What rules are tested against, per sample. */
export interface Conditions<Where> {
  where: Where;
  heights: ArrayLike<number>;
  mottle: Float32Array;
  /** The cosine of the slope. */
  up: Float32Array;
  wetness: () => ArrayLike<number>;
  temperature: () => ArrayLike<number>;
}

/** Half the width of the blend at a limit. */
const SLOPE_BLEND = 4;
const HEIGHT_BLEND = 0.6;
const WETNESS_BLEND = 0.05;
const TEMPERATURE_BLEND = 0.8;
/** The wavelength in metres and the weight of each octave of the patches. */
const MOTTLE = [
  [170, 0.51],
  [55, 0.31],
  [18, 0.18],
];

/**
 * Scales `share` by a smooth step that is 0 where a value is `from` and 1 where it is `to`. The mottle moves the step
 * by up to its own width, so that borders are ragged and do not follow contour lines.
 */
function fade(share: Float32Array, values: ArrayLike<number>, from: number, to: number, mottle: Float32Array): void {
  const scale = 1 / (to - from);
  for (let sample = 0; sample < share.length; sample++) {
    const t = (values[sample] - from) * scale + mottle[sample];
    if (t < 1) share[sample] *= t > 0 ? t * t * (3 - 2 * t) : 0;
  }
}

function coverage<Where>(rule: CoverRule<Where>, conditions: Conditions<Where>): Float32Array {
  const { where, heights, up, mottle, wetness, temperature } = conditions;
  const share = new Float32Array(up.length).fill(1);
  if (rule.amount) share.set(rule.amount(where).map((amount) => clamp(amount, 0, 1)));
  const { minSlope, maxSlope, blend = 1 } = rule;
  // Slopes are compared by their cosines, which fall as they steepen.
  const gentler = (slope: number): number => cosDegrees(Math.max(slope - blend * SLOPE_BLEND, 0));
  const steeper = (slope: number): number => cosDegrees(Math.min(slope + blend * SLOPE_BLEND, 180));
  if (minSlope) fade(share, up, gentler(minSlope), steeper(minSlope), mottle);
  if (maxSlope !== undefined) fade(share, up, steeper(maxSlope), gentler(maxSlope), mottle);
  const limit = (values: () => ArrayLike<number>, half: number, low?: number, high?: number): void => {
    if (low !== undefined) fade(share, values(), low - half, low + half, mottle);
    if (high !== undefined) fade(share, values(), high + half, high - half, mottle);
  };
  limit(() => heights, blend * HEIGHT_BLEND, rule.minHeight, rule.maxHeight);
  // Wetness never passes 0 or 1, so a limit there is none.
  const { minWetness, maxWetness } = rule;
  limit(wetness, blend * WETNESS_BLEND, minWetness || undefined, maxWetness === 1 ? undefined : maxWetness);
  limit(temperature, blend * TEMPERATURE_BLEND, rule.minTemperature, rule.maxTemperature);
  return share;
}

function conditionsOf(options: CoverOptions, patch: GroundPatch, mottle: Float32Array): Conditions<Lattice> {
  const up = new Float32Array(mottle.length);
  for (let sample = 0; sample < up.length; sample++) up[sample] = patch.normals[3 * sample + 1];
  const wetness = lazy(() => options.wetness?.(patch) ?? new Float64Array(up.length).fill(0.5));
  const temperature = lazy(() => options.temperature?.(patch) ?? new Float64Array(up.length).fill(12));
  return { where: patch.lattice, heights: patch.heights, up, mottle, wetness, temperature };
}

/** Each rule's share of each sample. */
export function coverShares<Where>(rules: readonly CoverRule<Where>[], conditions: Conditions<Where>): Float32Array[] {
  // From the top down, each kind takes its part of what is left; the first takes all the rest.
  const left = new Float32Array(conditions.up.length).fill(1);
  const shares: Float32Array[] = [left];
  for (let index = rules.length - 1; index > 0; index--) {
    shares[index] = coverage(rules[index], conditions);
    takeFrom(left, shares[index]);
  }
  return shares;
}

function takeFrom(left: Float32Array, share: Float32Array): void {
  for (let sample = 0; sample < left.length; sample++) {
    share[sample] *= left[sample];
    left[sample] -= share[sample];
  }
}

function paint(colors: Float32Array, rule: CoverKind, share: Float32Array, mottle: Float32Array): void {
  const [red, green, blue] = rule.color;
  const [toRed, toGreen, toBlue] = (rule.patchColor ?? rule.color).map((value, channel) => value - rule.color[channel]);
  for (let sample = 0; sample < share.length; sample++) {
    const weight = share[sample];
    if (weight === 0) continue;
    const patch = clamp(0.5 + 1.2 * mottle[sample], 0, 1);
    colors[3 * sample] += weight * (red + toRed * patch);
    colors[3 * sample + 1] += weight * (green + toGreen * patch);
    colors[3 * sample + 2] += weight * (blue + toBlue * patch);
  }
}

/** Linear red, green and blue per sample. */
export function coverColors<Where>(rules: readonly CoverRule<Where>[], conditions: Conditions<Where>): Float32Array {
  const { mottle } = conditions;
  const colors = new Float32Array(3 * mottle.length);
  for (const [index, share] of coverShares(rules, conditions).entries()) paint(colors, rules[index], share, mottle);
  return colors;
}

/**
 * Ground cover by slope, height, wetness and temperature. The first rule is the base, and lies wherever no later one does.
 *
 * @example
 * const cover = createCover({ rules: [{ name: 'grass', color: green }, { name: 'rock', color: grey, minSlope: 38 }] });
 */
export function createCover(options: CoverOptions): Cover {
  checkKeys(options, 'rules seed wetness temperature');
  const { rules, seed } = options;
  // Patches narrower than two samples would only speckle, so coarse ground goes without them.
  const mottleOf = ({ lattice }: GroundPatch): Float32Array => {
    const least = 2 * Math.max(lattice.x.step, lattice.z.step);
    const octaves = MOTTLE.map(([wavelength, weight]) => ({
      frequency: 1 / wavelength,
      weight,
      enabled: wavelength >= least,
    }));
    return sampleNoise(lattice, { seed, octaves });
  };
  return {
    kinds: rules.map(({ name, color, patchColor }): CoverKind => ({ name, color, patchColor })),
    weights: (patch) => coverShares(rules, conditionsOf(options, patch, mottleOf(patch))),
    colors: (patch) => coverColors(rules, conditionsOf(options, patch, mottleOf(patch))),
  };
}
