// What chimneys ask of a hip or gable roof.

import { clamp, hypot, lerp } from '../../math/scalar.js';
import type { Vec2 } from '../../values/box.js';
import { heading } from '../rotations.js';
import type { Roofline } from './chimneys.js';
import { insetFrom, type Seam, type Side } from './outline.js';
import type { Pitch } from './pieces.js';
import type { Skeleton } from './skeleton.js';
import { type Edge, holds } from './spans.js';

/** How far a chimney's middle keeps from walls, from its ridge and from the heads of valleys. */
const FROM_WALLS = 0.9;
const FROM_RIDGE = 0.62;
const FROM_VALLEYS = 2;

function runOf({ from, to }: Seam): number {
  return hypot(to[0] - from[0], to[2] - from[2]);
}

function topOf({ from, to }: Seam): number {
  return Math.max(from[1], to[1]);
}

/** A place at a share of a seam, and beside it by a share of the room there is, from -1 to 1. */
function placeNear(seam: Seam, share: number, aside: number): Vec2 {
  const { from, to } = seam;
  const shift = (aside * clamp(lerp(from[1], to[1], share) - FROM_WALLS, 0, FROM_RIDGE)) / runOf(seam);
  return [
    lerp(from[0], to[0], share) - (to[2] - from[2]) * shift,
    lerp(from[2], to[2], share) + (to[0] - from[0]) * shift,
  ];
}

export function rooflineOf({ seams, slopes }: Skeleton, pitch: Pitch, overhang: number): Roofline {
  const regions = [...slopes].map(([side, bounds]) => ({
    side,
    edges: bounds.map(({ from, to }): Edge => [from[0], from[2], to[0], to[2]]),
    top: Math.max(...bounds.map(topOf)),
  }));
  const regionAt = ([x, z]: Vec2): { side: Side; top: number } | undefined =>
    regions.find(({ edges }) => holds(edges, x, z));
  const ridges = seams.filter(({ kind }) => kind === 'ridge');
  const highest = Math.max(...ridges.map(topOf));
  const hips = ridges.filter((ridge) => topOf(ridge) === highest);
  const level = ridges.filter((ridge) => {
    const climb = Math.abs(ridge.to[1] - ridge.from[1]);
    return topOf(ridge) - climb > highest / 2 && runOf(ridge) > 1 + 3 * climb;
  });
  const valleyHeads = seams
    .filter(({ kind }) => kind === 'valley')
    .map(({ from, to }) => (from[1] > to[1] ? from : to));
  return {
    heightAt(place) {
      const region = regionAt(place);
      return region ? insetFrom(region.side, ...place) * pitch.tangent : 0;
    },
    ridgeNear: (place) => (regionAt(place)?.top ?? 0) * pitch.tangent,
    turnAt(place) {
      const { dx, dz } = (regionAt(place) ?? regions[0]).side;
      return heading(dx, dz);
    },
    suggest(along, across, crowded) {
      const choice = crowded ? ridges : level.length > 0 ? level : hips;
      const ridge = choice[Math.floor(along * choice.length)];
      const share = (along * choice.length) % 1;
      const aside = across < 0.5 ? -1 : 1;
      if (crowded) return placeNear(ridge, share, aside);
      if (choice === hips) return placeNear(ridge, ridge.from[1] < ridge.to[1] ? 0.85 : 0.15, aside);
      // Towards an end of the ridge, as hearths are, but not where a valley would drain against it.
      const margin = Math.min((overhang + FROM_WALLS) / runOf(ridge), 0.5);
      const towardsEnd = lerp(margin, 1 - margin, 0.6 * share + (share < 0.5 ? 0 : 0.4));
      const places = [towardsEnd, 1 - towardsEnd].map((end) => placeNear(ridge, end, aside));
      const crowding = ([x, z]: Vec2): boolean =>
        valleyHeads.some((head) => hypot(head[0] - x, head[2] - z) < FROM_VALLEYS);
      return places.find((place) => !crowding(place)) ?? places[0];
    },
  };
}
