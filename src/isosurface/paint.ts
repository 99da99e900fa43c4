// The colours of a volume's surface, from rules. A vertex's colour depends on its position and normal alone.

import type { Color } from '../math/color.js';
import { hashInteger, hashSeed, type Seed, unitFloat } from '../math/hash.js';
import { clamp, lerp, smoothstep } from '../math/scalar.js';
import { cosDegrees } from '../math/trigonometry.js';
import { sampleNoise } from '../noise/index.js';
import type { CoverKind } from '../values/land.js';
import type { Mesh } from '../values/mesh.js';
import type { DistanceField } from './distance-field.js';
import { Places, type Surroundings } from './places.js';
import type { Stroke } from './sculpt.js';

/** Where on a surface something is. Slopes run from 0 degrees on a floor to 180 on a ceiling. */
export interface SurfaceLimits {
  minSlope?: number;
  maxSlope?: number;
  minHeight?: number;
  maxHeight?: number;
  sky?: 'open' | 'covered';
}

/** One kind of surface, painted over the kinds before it wherever all its conditions hold. */
export interface SurfaceRule extends CoverKind, SurfaceLimits {
  /** Further colours, which lie in level beds with its own. */
  strata?: readonly Color[];
  /** Of a bed, in metres. */
  thickness?: number;
  /** The share of its ground that it covers, in patches. */
  patches?: number;
  amount?: DistanceField;
  /** Widens its borders by this factor. */
  blend?: number;
}

export interface PaintOptions extends Surroundings {
  readonly rules: readonly SurfaceRule[];
  /** How much hollows and caves darken, from 0 to 1. */
  readonly occlusion: number;
  readonly seed: Seed;
}

/** Half the width of the blend at a limit, in degrees and in cells. */
const SLOPE_BLEND = 7;
const HEIGHT_BLEND = 0.8;
/** In cells. */
const PATCH_WAVELENGTH = 22;
const BED_THICKNESS = 3;
const BED_WAVELENGTH = 90;
const HOLLOW_SHADE = 1.05;
const ROOF_SHADE = 0.12;
/** Ridges are lighter, by up to this much less than no shade. */
const BRIGHTEST = 0.35;
/** What full shade multiplies a colour by: it is cooler as well as darker. */
const SHADE: Color = [0.2, 0.21, 0.27];

function coverage(rule: SurfaceRule, places: Places, mottle: Float32Array, cellSize: number): Float64Array {
  const { minSlope, maxSlope, minHeight, maxHeight, sky, patches = 1, blend = 1 } = rule;
  const share =
    rule.amount?.sample(places.at).map((amount) => clamp(amount, 0, 1)) ?? new Float64Array(places.count).fill(1);
  // The mottle moves each step by most of its own width, so that borders are ragged.
  const fade = (values: ArrayLike<number>, from: number, to: number, ragged = 0.9): void => {
    for (let row = 0; row < share.length; row++)
      share[row] *= smoothstep(0, 1, (values[row] - from) / (to - from) + ragged * mottle[row]);
  };
  const gentler = (slope: number): number => cosDegrees(Math.max(slope - blend * SLOPE_BLEND, 0));
  const steeper = (slope: number): number => cosDegrees(Math.min(slope + blend * SLOPE_BLEND, 180));
  if (minSlope) fade(places.levelness, gentler(minSlope), steeper(minSlope));
  if (maxSlope !== undefined && maxSlope < 180) fade(places.levelness, steeper(maxSlope), gentler(maxSlope));
  const half = blend * HEIGHT_BLEND * cellSize;
  if (minHeight !== undefined) fade(places.heights, minHeight - half, minHeight + half);
  if (maxHeight !== undefined) fade(places.heights, maxHeight + half, maxHeight - half);
  if (sky) fade(places.shelter(), sky === 'open' ? 0.75 : 0.25, sky === 'open' ? 0.25 : 0.75, 0.4);
  if (patches === 0) share.fill(0);
  else if (patches < 1) fade(mottle, 0.4 - patches, 0.6 - patches, 0);
  return share;
}

function colorOf(
  rule: SurfaceRule,
  places: Places,
  mottle: Float32Array,
  options: PaintOptions,
  step: number,
): Float32Array {
  const { color, patchColor = color, strata, thickness = BED_THICKNESS * options.cellSize } = rule;
  const colors = new Float32Array(3 * places.count);
  for (let at = 0; at < colors.length; at++)
    colors[at] = lerp(color[at % 3], patchColor[at % 3], clamp(0.5 + 1.3 * mottle[Math.floor(at / 3)], 0, 1));
  if (!strata) return colors;
  const wavelength = BED_WAVELENGTH * options.cellSize;
  const folds = sampleNoise(places.at, { seed: `beds ${options.seed}`, dimensions: 3, wavelength, octaves: 2 });
  const hash = hashSeed(options.seed, 'beds');
  const bedColor = (bed: number): Color | undefined =>
    strata[Math.floor(unitFloat(hashInteger(hash, bed)) * (strata.length + 1))];
  // A border is a cell wide, or it would show the triangles.
  const border = Math.min((0.6 * step) / thickness, 0.5);
  for (let row = 0; row < places.count; row++) {
    const depth = places.heights[row] / thickness + 0.8 * folds[row];
    const bed = Math.round(depth);
    const [below, above] = [bedColor(bed - 1), bedColor(bed)];
    const share = smoothstep(-border, border, depth - bed);
    for (let at = 3 * row, channel = 0; channel < 3; at++, channel++)
      colors[at] = lerp(below?.[channel] ?? colors[at], above?.[channel] ?? colors[at], share);
  }
  return colors;
}

export interface Painting {
  /** Linear red, green and blue for each vertex. */
  readonly colors: Float32Array;
  /** Four for each vertex: the colour of what covers the first rule less that rule's own, then how much it covers. */
  readonly cover: Float32Array;
}

/** Every rule counts this much toward the colour of the cover, which so has one even where there is none. */
const TRACE = 1e-4;

/** The colours of a mesh whose cells are `step` wide. What a stroke has made is of its material, or else bare. */
export function paintSurface(mesh: Mesh, options: PaintOptions, step: number, strokes: readonly Stroke[]): Painting {
  const { rules, occlusion, seed, cellSize } = options;
  const places = Places.ofVertices(options, mesh);
  const { at, count } = places;
  const noise = (name: string, cells: number, octaves: number): Float32Array =>
    sampleNoise(at, {
      seed: `${name} ${seed}`,
      dimensions: 3,
      wavelength: cells * cellSize,
      octaves,
      persistence: 0.6,
    });
  const mottle = noise('patches', PATCH_WAVELENGTH, 3);
  const tones = noise('tones', 0.7 * PATCH_WAVELENGTH, 2);
  const shares = rules.map(() => new Float64Array(count));
  const lay = (index: number, amounts: Float64Array): void => {
    for (const [other, share] of shares.entries())
      for (let row = 0; row < count; row++) share[row] += amounts[row] * ((other === index ? 1 : 0) - share[row]);
  };
  for (let index = 1; index < rules.length; index++) lay(index, coverage(rules[index], places, mottle, cellSize));

  const hollowness = occlusion > 0 ? places.hollowness() : new Float64Array(count);
  const shelter = occlusion > 0 ? places.shelter() : hollowness;
  for (const { edit, distance, rounding } of strokes) {
    const made = at.x.map((x, row) =>
      smoothstep(rounding + cellSize, 0.2 * cellSize, distance(x, at.y[row], at.z[row])),
    );
    lay(
      Math.max(
        rules.findLastIndex(({ name }) => name === edit.material),
        0,
      ),
      made,
    );
    // The probes see the field as it was before any edit, which says nothing of a new surface.
    for (let row = 0; row < count; row++) hollowness[row] *= 1 - made[row];
  }

  const pure = rules.map((rule) => colorOf(rule, places, tones, options, step));
  const colors = new Float32Array(3 * count);
  const cover = new Float32Array(4 * count);
  for (let row = 0; row < count; row++) {
    const shade = occlusion * clamp(HOLLOW_SHADE * hollowness[row] + ROOF_SHADE * shelter[row], -BRIGHTEST, 1);
    let covered = 0;
    for (let index = 1; index < rules.length; index++) covered += shares[index][row];
    cover[4 * row + 3] = covered;
    for (let channel = 0; channel < 3; channel++) {
      const bare = pure[0][3 * row + channel];
      let change = 0;
      for (let index = 1; index < rules.length; index++)
        change += (shares[index][row] + TRACE) * (pure[index][3 * row + channel] - bare);
      const light = lerp(1, SHADE[channel], shade);
      cover[4 * row + channel] = (light * change) / (covered + TRACE * rules.length);
      colors[3 * row + channel] = clamp(light * bare + covered * cover[4 * row + channel], 0, 1);
    }
  }
  return { colors, cover };
}
