import type { Seed } from '../math/hash.js';
import { lerp } from '../math/scalar.js';
import { randomPerPoint } from '../points/random-per-point.js';
import type { Asset } from '../values/asset.js';
import type { Vec2 } from '../values/box.js';
import { checkKeys } from '../values/check-keys.js';
import { type Palette, type Points, withAttributes } from '../values/features.js';
import { WorldloomError } from '../values/problem.js';

/** One model that a point may get, with its variants. */
export interface AssetChoice {
  /** One is picked at random. */
  variants: readonly Asset[];
  /** Relative to the other choices. Default 1; if all are 0, they are equal. */
  weight?: number;
  /** The least and greatest scale. Default [1, 1]. */
  scale?: Vec2;
}

/** Every variant of every choice, in the order that the `asset` attribute counts them. */
export function paletteOf(choices: readonly AssetChoice[]): Palette {
  return {
    assets: choices.flatMap((choice) => choice.variants),
    maxScales: choices.flatMap((choice) => choice.variants.map(() => choice.scale?.[1] ?? 1)),
  };
}

/**
 * Gives each point an `asset`, an index into `paletteOf(choices).assets`, and a `scale`.
 *
 * @example
 * const trees = chooseAssets(points, { choices: [{ variants: [pine], weight: 3 }, { variants: [oak], scale: [6, 9] }] });
 */
export function chooseAssets(points: Points, options: { choices: readonly AssetChoice[]; seed?: Seed }): Points {
  checkKeys(options, 'choices seed');
  const { choices, seed } = options;
  if (choices.length === 0 || choices.some((choice) => choice.variants.length === 0 || (choice.weight ?? 1) < 0)) {
    throw new WorldloomError(
      'INVALID_VALUE',
      'There must be at least one choice, each with a variant and no negative weight.',
    );
  }
  const equal = choices.every((choice) => choice.weight === 0);
  const upTo: number[] = [];
  const firstAsset = [0];
  for (const choice of choices) {
    upTo.push((upTo.at(-1) ?? 0) + (equal ? 1 : (choice.weight ?? 1)));
    firstAsset.push(firstAsset[firstAsset.length - 1] + choice.variants.length);
  }
  const total = upTo[upTo.length - 1];

  const pick = randomPerPoint(points, { seed, purpose: 'asset' });
  const asset = randomPerPoint(points, { seed, purpose: 'variant' });
  const scale = randomPerPoint(points, { seed, purpose: 'scale' });
  for (let row = 0; row < points.count; row++) {
    let index = 0;
    while (pick[row] * total >= upTo[index] && index < choices.length - 1) index++;
    const choice = choices[index];
    asset[row] = firstAsset[index] + Math.floor(asset[row] * choice.variants.length);
    scale[row] = choice.scale ? lerp(choice.scale[0], choice.scale[1], scale[row]) : 1;
  }
  return withAttributes(points, { asset, scale });
}

/** Which part of a model keeps others away: its base (a trunk), or all of it seen from above. */
export type Clearance = 'base' | 'bounds';

function radiusOf(asset: Asset, clearance: Clearance): number {
  return clearance === 'base' ? asset.footprintRadius : asset.radius;
}

/** Gives each point a `radius` from its asset and scale. */
export function withRadius(points: Points, palette: Palette, clearance: Clearance): Points {
  const { asset, scale } = points.attributes;
  const radii = palette.assets.map((each) => radiusOf(each, clearance));
  const radius = new Float64Array(points.count);
  for (let row = 0; row < radius.length; row++) radius[row] = radii[asset[row]] * scale[row];
  return withAttributes(points, { radius });
}

/** The greatest radius that `withRadius` can give. */
export function maxRadius(palette: Palette, clearance: Clearance): number {
  return Math.max(...palette.assets.map((asset, index) => radiusOf(asset, clearance) * palette.maxScales[index]));
}
