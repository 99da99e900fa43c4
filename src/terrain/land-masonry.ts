// What hosts ask of a land's walls, houses and towers.

import { contentHash } from '../math/content-hash.js';
import { type Box, boxesTouch } from '../values/box.js';
import type { MasonryPart } from '../values/bricks.js';
import type { Land } from '../values/land.js';
import type { MasonryLook } from '../values/masonry.js';

/** What one node built in a box. Plain data, which callers must not change or give away. */
export interface NodeMasonry {
  readonly node: string;
  readonly look: MasonryLook;
  readonly parts: readonly MasonryPart[];
}

const hashes = /* @__PURE__ */ new WeakMap<MasonryPart | MasonryLook, string>();

/** Equal for parts, or for looks, that hold the same. */
export function masonryHash(value: MasonryPart | MasonryLook): string {
  const hash = hashes.get(value) ?? contentHash(value);
  hashes.set(value, hash);
  return hash;
}

/** The parts with the middle of their extent in the half-open box, so that each has one owner whoever asks. */
export function masonryOf(land: Land, box: Box): NodeMasonry[] {
  return land.works.flatMap(({ node, buildings }) => {
    const parts = buildings && boxesTouch(buildings.extent, box) ? buildings.parts(box, land) : [];
    return buildings && parts.length > 0 ? [{ node, look: buildings.look, parts }] : [];
  });
}

/** A hash of `masonryOf`. Parts are small and bond with their neighbours, so it hashes them rather than their causes. */
export function masonryKey(land: Land, box: Box): string {
  return contentHash(
    masonryOf(land, box).map(({ node, look, parts }) => [node, masonryHash(look), parts.map(masonryHash)]),
  );
}

/** For each node that built any, a box that holds its buildings. It plans nothing. */
export function masonryExtents(land: Land): Box[] {
  return land.works.flatMap(({ buildings }) => (buildings ? [buildings.extent] : []));
}
