// What a road does to the cover around it.

import { type Color, hexColor } from '../../math/color.js';
import { smoothstep } from '../../math/scalar.js';
import { type Box, padBox } from '../../values/box.js';
import type { Ground, GroundPatch } from '../../values/land.js';
import { boxOfSamples } from '../../values/samples.js';
import type { Coat } from '../../values/works.js';
import type { Deck } from './deck.js';
import { type Stretch, stretchesNear } from './segment.js';
import { splat } from './splat.js';

/** Metres beyond a road's edge over which the trodden ground fades. */
const VERGE = 2.2;
const CUTTING_COLOR = '#94825f';

export interface CoatOptions {
  /** The ground before these roads, and just after. */
  readonly before: Ground;
  after(): Ground;
  readonly color: Color;
  /** How far from a road its earthworks reach. */
  readonly reach: number;
  decks(box: Box): readonly Deck[];
}

function trodden({ lattice, heights }: GroundPatch, near: readonly Stretch[]): Float32Array {
  const amount = new Float32Array(heights.length);
  // Samples that are farther apart than the verge is wide would show it as blots.
  const strength = 1 - smoothstep(VERGE, 3 * VERGE, Math.max(lattice.x.step, lattice.z.step));
  for (const { segments, span } of strength > 0 ? near : []) {
    for (const segment of span < 0 ? segments : []) {
      splat(segment, lattice, VERGE, (sample, distance) => {
        amount[sample] = Math.max(amount[sample], strength * (1 - smoothstep(-VERGE / 3, VERGE, distance)));
      });
    }
  }
  return amount;
}

/** Bare earth, where the ground was cut deep and left steep. */
function bared({ normals }: GroundPatch, before: Float64Array, heights: Float64Array): Float32Array {
  const amount = new Float32Array(heights.length);
  for (let sample = 0; sample < amount.length; sample++) {
    const depth = before[sample] - heights[sample];
    if (depth > 0)
      amount[sample] = 0.75 * smoothstep(0.2, 1.8, depth) * smoothstep(0.02, 0.14, 1 - normals[3 * sample + 1]);
  }
  return amount;
}

export function roadCoats({ before, after, color, reach, decks }: CoatOptions): Coat[] {
  const coat =
    (within: number, amount: (patch: GroundPatch, near: Stretch[]) => Float32Array) => (patch: GroundPatch) => {
      const box = boxOfSamples(patch.lattice);
      const near = stretchesNear(decks(padBox(box, within)), box, within);
      return near.length > 0 ? amount(patch, near) : undefined;
    };
  // A patch's own heights may hold later works too, which are not this road's doing.
  const cut = (patch: GroundPatch): Float32Array =>
    bared(patch, before.heights(patch.lattice), after().heights(patch.lattice));
  return [
    { name: 'cutting', color: hexColor(CUTTING_COLOR), amount: coat(reach, cut) },
    { name: 'verge', color, amount: coat(VERGE, trodden) },
  ];
}
