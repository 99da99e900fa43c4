// What a settlement does to the cover: a cobbled square, worn yards and tilled fields.

import { hexColor } from '../../math/color.js';
import { smoothstep } from '../../math/scalar.js';
import { findNearest } from '../../path/nearest.js';
import { positionsOf } from '../../roads/build/earthworks.js';
import type { Area } from '../../settlement/plan.js';
import { boxesTouch, padBox } from '../../values/box.js';
import { boxOfSamples } from '../../values/samples.js';
import type { Coat } from '../../values/works.js';
import { footprintOf } from './outlines.js';
import { type Patch, patchOf, samplesIn } from './patches.js';
import { isVacant, type Layout, layoutsNear, perLayout, type Settlements } from './settlement.js';

/** Metres over which a coat fades, half within its patch and half beyond. */
const FADE = 1.6;
/** Metres between samples past which a small patch would show as a blot. */
const COARSEST = 8;

interface Wear {
  readonly patch: Patch;
  /** From 0 to 1. */
  readonly strength: number;
}

function areasOf(layout: Layout, kind: Area['kind'], strength: number): Wear[] {
  return layout.plan.areas.flatMap((area) =>
    area.kind === kind && !isVacant(layout, area.parent)
      ? [{ patch: patchOf('polygon', area.outline, 0), strength }]
      : [],
  );
}

function coatOf(settlements: Settlements, name: string, color: string, wearOf: (layout: Layout) => Wear[]): Coat {
  const remembered = perLayout(wearOf);
  return {
    name,
    color: hexColor(color),
    amount({ lattice, heights }) {
      const step = Math.max(lattice.x.step, lattice.z.step);
      const around = padBox(boxOfSamples(lattice), FADE);
      const near = layoutsNear(settlements, around)
        .flatMap(remembered)
        .filter(({ patch: { box } }) => boxesTouch(box, around) && (step < COARSEST || box[2] - box[0] > 2 * step));
      if (near.length === 0) return undefined;
      const amount = new Float32Array(heights.length);
      for (const { patch, strength } of near) {
        const samples = samplesIn(lattice, padBox(patch.box, FADE));
        findNearest(positionsOf(lattice, samples), patch.shape).distance.forEach((distance, row) => {
          const share = strength * (1 - smoothstep(-FADE / 2, FADE / 2, distance - patch.reach));
          amount[samples[row]] = Math.max(amount[samples[row]], share);
        });
      }
      return amount;
    },
  };
}

export function coatsOf(settlements: Settlements, stoneColor: string): Coat[] {
  const underBuildings = (layout: Layout): Wear[] =>
    layout.plan.placements
      .filter(({ role }, index) => role === 'building' && !isVacant(layout, index))
      .map((each) => ({
        patch: patchOf('polygon', footprintOf(each, settlements.recipe().models[each.model]), 0.7),
        strength: 1,
      }));
  const besidePaths = ({ plan }: Layout): Wear[] =>
    plan.lanes
      .filter(({ kind }) => kind === 'path')
      .map(({ points, width }) => ({ patch: patchOf('path', points, width / 2 + 0.3), strength: 0.7 }));
  const yards = coatOf(settlements, 'yard', '#94825f', (layout) => [
    ...areasOf(layout, 'yard', 0.3),
    ...areasOf(layout, 'graves', 0.15),
    ...underBuildings(layout),
    ...besidePaths(layout),
  ]);
  return settlements.type === 'farm'
    ? [yards, coatOf(settlements, 'field', '#6f5238', (layout) => areasOf(layout, 'field', 1))]
    : [yards, coatOf(settlements, 'cobbles', stoneColor, (layout) => areasOf(layout, 'square', 1))];
}
