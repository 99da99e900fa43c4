// The walls, houses and towers that a view asks of its workers.

import { masonryHash, masonryKey, masonryOf } from '../terrain/land-masonry.js';
import type { Box } from '../values/box.js';
import type { MasonryPart } from '../values/bricks.js';
import type { Land } from '../values/land.js';
import type { MasonryLook } from '../values/masonry.js';

export interface MasonryRequest {
  readonly masonry: Box;
}

export interface SentPart {
  readonly part: MasonryPart;
  readonly hash: string;
  /** x, y, z of the finest ground at some places under it. */
  readonly feet: readonly number[];
}

export interface MasonryResult {
  readonly key: string;
  readonly nodes: readonly { node: string; look: MasonryLook; lookHash: string; parts: readonly SentPart[] }[];
}

const MOST_FEET = 4;

/** Under its middle, and under some of its blocks from first to last. */
function feetOf({ extent: { min, max }, blocks }: MasonryPart, { surface }: Land): number[] {
  const count = Math.min(blocks.length, MOST_FEET);
  const places = Array.from({ length: count }, (_, foot) => {
    const [x, , z] = blocks[Math.round((foot * (blocks.length - 1)) / Math.max(count - 1, 1))].center;
    return [x, z];
  });
  places.push([(min[0] + max[0]) / 2, (min[2] + max[2]) / 2]);
  return places.flatMap(([x, z]) => [x, surface.heightAt(x, z), z]);
}

export function masonryIn(land: Land, { masonry: box }: MasonryRequest): MasonryResult {
  const nodes = masonryOf(land, box).map(({ node, look, parts }) => ({
    node,
    look,
    lookHash: masonryHash(look),
    parts: parts.map((part) => ({ part, hash: masonryHash(part), feet: feetOf(part, land) })),
  }));
  return { key: masonryKey(land, box), nodes };
}
