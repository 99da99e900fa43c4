// How each part of the country builds. A world's seed picks one, for its villages and its farms alike.

import type { Seed } from '../../../math/hash.js';
import { Random } from '../../../math/random.js';
import type { LIMEWASH, ROOFING, STONE, WOOD } from '../colors.js';
import { pick } from '../shapes.js';

export type Roofing = keyof typeof ROOFING;
export type Walling = 'stone' | 'limewash' | 'timbered';

/** What is listed twice is twice as common. */
export interface Palette {
  readonly stones: readonly (keyof typeof STONE)[];
  /** Of whole walls, and of the panels between timbers. */
  readonly washes: readonly (keyof typeof LIMEWASH)[];
  readonly infills: readonly (keyof typeof LIMEWASH)[];
  readonly timber: keyof typeof WOOD;
}

export interface Tradition extends Palette {
  readonly walls: readonly Walling[];
  /** Thatch is only for low houses, so the first is never that. */
  readonly roofings: readonly Roofing[];
  /** The weights of what gardens are fenced with. */
  readonly fences: Readonly<Partial<Record<'hedge' | 'flowering hedge' | 'palings' | 'low wall', number>>>;
}

const TRADITIONS: readonly Tradition[] = [
  // Timber frames under red tiles.
  {
    walls: ['timbered', 'timbered', 'stone', 'timbered', 'limewash'],
    roofings: ['terracotta', 'russet', 'clay', 'thatch', 'terracotta', 'slate', 'russet'],
    stones: ['limestone', 'limestone', 'sandstone', 'granite'],
    washes: ['white', 'cream', 'ochre', 'rose'],
    infills: ['white', 'white', 'cream', 'ochre'],
    timber: 'dark',
    fences: { hedge: 3, 'flowering hedge': 1, palings: 2, 'low wall': 1 },
  },
  // Grey stone and whitewash under slate.
  {
    walls: ['stone', 'limewash', 'stone', 'stone', 'limewash'],
    roofings: ['slate', 'slate', 'shingle', 'slate', 'thatch', 'slate', 'russet'],
    stones: ['granite', 'granite', 'limestone'],
    washes: ['white', 'white', 'cream'],
    infills: ['white'],
    timber: 'dark',
    fences: { 'low wall': 4, hedge: 2, palings: 1 },
  },
  // Cob and thatch.
  {
    walls: ['limewash', 'timbered', 'limewash', 'timbered', 'stone'],
    roofings: ['russet', 'thatch', 'thatch', 'shingle', 'thatch', 'thatch', 'clay'],
    stones: ['limestone', 'granite'],
    washes: ['white', 'white', 'cream', 'rose'],
    infills: ['white', 'cream'],
    timber: 'dark',
    fences: { hedge: 3, 'flowering hedge': 2, palings: 2 },
  },
  // Painted walls under bright tiles.
  {
    walls: ['limewash', 'limewash', 'timbered', 'limewash', 'stone'],
    roofings: ['terracotta', 'clay', 'terracotta', 'russet', 'clay', 'terracotta', 'slate'],
    stones: ['limestone', 'chalk'],
    washes: ['white', 'ochre', 'rose', 'sky', 'sage'],
    infills: ['ochre', 'rose', 'sky', 'cream'],
    timber: 'oak',
    fences: { palings: 3, 'flowering hedge': 2, hedge: 1, 'low wall': 1 },
  },
  // Honey stone under brown roofs.
  {
    walls: ['stone', 'stone', 'timbered', 'stone', 'limewash'],
    roofings: ['shingle', 'russet', 'thatch', 'shingle', 'clay', 'thatch', 'slate'],
    stones: ['sandstone', 'sandstone', 'limestone'],
    washes: ['cream', 'ochre'],
    infills: ['cream', 'white'],
    timber: 'dark',
    fences: { 'low wall': 3, hedge: 3, 'flowering hedge': 1 },
  },
];

export function traditionOf(seed: Seed): Tradition {
  return pick(new Random(seed, 'tradition'), TRADITIONS);
}
