import { HEX_COLOR } from '../../math/color.js';
import type { Seed } from '../../math/hash.js';
import { checkChoice, refuse } from '../../mesh/check-options.js';
import { checkKeys } from '../../values/check-keys.js';
import { formatCount } from '../../values/limits.js';
import { WorldloomError } from '../../values/problem.js';
import { TREE_PRESETS, type TreePreset } from './presets.js';

/** What makes a species. Where a list is allowed it has an entry for each level of branching, and the last repeats. */
export interface TreeTraits {
  /** In metres. */
  height: number;
  /** In metres, above the flare of the foot. */
  trunkRadius: number;
  /** The share of the height that the trunk reaches. */
  leader: number;
  /** Degrees from upright at the foot. The trunk straightens as it rises. */
  lean: number;
  /** How many roots show at the foot. */
  roots: number;
  crownShape: (typeof TREE_CHOICES.crownShape)[number];
  /** In metres, roughly. */
  crownWidth: number;
  /** The share of the height below the first limb. */
  crownBase: number;
  /** Of branching: 0 is a bare trunk, 1 adds limbs, 2 branches, 3 twigs. */
  levels: number;
  /** How many grow from each parent. */
  branches: number | readonly number[];
  /** Degrees between a branch and its parent. Limbs rise more steeply toward the top. */
  angle: number | readonly number[];
  /** Degrees about the parent from one branch, or whorl, to the next. */
  phyllotaxis: number;
  /** How many limbs leave the trunk at one height. */
  whorl: number;
  /** A branch's length as a share of its parent's. Limbs reach the edge of the crown. */
  lengthRatio: number;
  /** From -1, which curves up to the light, to 1, which hangs. */
  droop: number | readonly number[];
  /** From 0, straight, to 1, crooked. */
  gnarl: number;
  foliage: (typeof TREE_CHOICES.foliage)[number];
  /** The width of a clump of leaves as a share of the crown's. */
  clumpSize: number;
  /** 1 is the size at which the leaves that the triangles allow fill the crown. */
  leafSize: number;
  bark: (typeof TREE_CHOICES.bark)[number];
  /** `#rrggbb`. */
  barkColor: string;
  /** `#rrggbb` in full light. Of a list, each tree takes one. */
  leafColor: string | readonly string[];
  /** The most triangles in each level of detail, finest first. */
  triangles: number | readonly number[];
}

/** Options of `growTree`. */
export interface TreeOptions extends Partial<TreeTraits> {
  /** The species that gives every trait left out. Its trunk and crown scale with `height`. Default `oak`. */
  preset?: TreePreset;
  seed?: Seed;
}

export const TREE_CHOICES = {
  crownShape: ['round', 'oval', 'dome', 'cone', 'column', 'umbrella', 'fan'],
  foliage: ['clumps', 'leaves', 'needles', 'strands', 'fronds', 'none'],
  bark: ['plain', 'flecked', 'ringed'],
} as const;

export interface TraitRange {
  min: number;
  max: number;
  integer?: boolean;
  /** The longest list that may stand for the number. */
  list?: number;
}

const MOST_LEVELS = 5;
const MOST_BRANCHES = 100_000;

export const TREE_RANGES = {
  height: { min: 0.1, max: 200 },
  trunkRadius: { min: 0.001, max: 20 },
  leader: { min: 0.1, max: 1 },
  lean: { min: 0, max: 45 },
  roots: { min: 0, max: 12, integer: true },
  crownWidth: { min: 0.05, max: 200 },
  crownBase: { min: 0, max: 0.95 },
  levels: { min: 0, max: MOST_LEVELS, integer: true },
  branches: { min: 1, max: 200, integer: true, list: MOST_LEVELS },
  angle: { min: 0, max: 150, list: MOST_LEVELS },
  phyllotaxis: { min: 0, max: 360 },
  whorl: { min: 1, max: 12, integer: true },
  lengthRatio: { min: 0.1, max: 1 },
  droop: { min: -1, max: 1, list: MOST_LEVELS },
  gnarl: { min: 0, max: 1 },
  clumpSize: { min: 0.1, max: 0.8 },
  leafSize: { min: 0.1, max: 4 },
  triangles: { min: 30, max: 500_000, integer: true, list: 6 },
} as const satisfies Partial<Record<keyof TreeTraits, TraitRange>>;

export function listOf<Item extends number | string>(value: Item | readonly Item[]): readonly Item[] {
  return Array.isArray(value) ? value : [value as Item];
}

/** A trait's value for the branches of an order, limbs being 1. */
export function atOrder(value: number | readonly number[], order: number): number {
  return typeof value === 'number' ? value : value[Math.min(order, value.length) - 1];
}

function checkTrait(name: string, value: unknown): void {
  if (Object.hasOwn(TREE_RANGES, name)) {
    const { min, max, integer, list = 0 }: TraitRange = TREE_RANGES[name as keyof typeof TREE_RANGES];
    const fits = (item: unknown): boolean =>
      typeof item === 'number' && item >= min && item <= max && (!integer || Number.isInteger(item));
    if (Array.isArray(value) ? value.length > 0 && value.length <= list && value.every(fits) : fits(value)) return;
    const several = list ? `, or a list of 1 to ${list} of them` : '';
    refuse(name, value, `a ${integer ? 'whole ' : ''}number from ${min} to ${max}${several}`);
  } else if (Object.hasOwn(TREE_CHOICES, name)) {
    checkChoice(name, value as string, TREE_CHOICES[name as keyof typeof TREE_CHOICES]);
  } else {
    const colors = name === 'leafColor' ? listOf(value as string) : [value];
    if (colors.length === 0 || !colors.every((color) => typeof color === 'string' && HEX_COLOR.test(color)))
      refuse(name, value, 'a colour such as "#86b043"');
  }
}

function checkBranchCount({ levels, branches }: TreeTraits): void {
  let found = 0;
  for (let order = levels; order >= 1; order--) found = atOrder(branches, order) * (1 + found);
  if (found <= MOST_BRANCHES) return;
  const message = `${formatCount(found)} branches on one tree is past the limit of ${formatCount(MOST_BRANCHES)}. Lower levels or branches.`;
  throw new WorldloomError('LIMIT_EXCEEDED', message, { path: 'branches', limit: MOST_BRANCHES, found });
}

/** The preset's traits under those that are given, checked. */
export function traitsOf(all: TreeOptions): TreeTraits {
  checkKeys(all, ['preset', 'seed', ...Object.keys(TREE_PRESETS.oak)].join(' '));
  const { preset = 'oak', seed: _, ...options } = all;
  checkChoice('preset', preset, Object.keys(TREE_PRESETS));
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  for (const [name, value] of given) checkTrait(name, value);
  const base: TreeTraits = TREE_PRESETS[preset];
  const scale = (options.height ?? base.height) / base.height;
  const traits: TreeTraits = {
    ...base,
    trunkRadius: base.trunkRadius * scale,
    crownWidth: base.crownWidth * scale,
    ...Object.fromEntries(given),
  };
  if (listOf(traits.triangles).some((count, level, counts) => count > counts[level - 1]))
    refuse('triangles', traits.triangles, 'the finest level first');
  checkBranchCount(traits);
  return traits;
}
