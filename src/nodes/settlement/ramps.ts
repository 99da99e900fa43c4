// Where a path leaves a lane that lies in a cutting or on a bank, the ground is eased so that it can be walked.

import { clamp, hypot, lerp, smoothstep } from '../../math/scalar.js';
import { findNearest } from '../../path/nearest.js';
import { bedMargin, positionsOf } from '../../roads/build/earthworks.js';
import { boxesTouch, type Vec2 } from '../../values/box.js';
import { boxOfSamples, type Lattice } from '../../values/samples.js';
import { patchOf, samplesIn } from './patches.js';
import { type Layout, perLayout } from './settlement.js';

/** Rise over run along a ramp, and of its sides. */
const GRADE = 0.45;
const SIDES = 0.6;
/** Metres from its line within which it changes the ground. */
const REACH = 6;

const patchesOf = /* @__PURE__ */ perLayout(({ ramps }) => ramps.map(({ line }) => patchOf('path', line, REACH)));

/** For each sample that ramps reach, what they make of a height there. */
export function rampsOn(
  lattice: Lattice,
  layouts: readonly Layout[],
  cellSize: Vec2,
): Map<number, ((height: number) => number)[]> {
  const margin = bedMargin({ cellSize });
  const eased = new Map<number, ((height: number) => number)[]>();
  const around = boxOfSamples(lattice);
  for (const layout of layouts) {
    for (const [index, { shape, box }] of patchesOf(layout).entries()) {
      if (!boxesTouch(box, around)) continue;
      const { line, height: start } = layout.ramps[index];
      const samples = samplesIn(lattice, box);
      const { x, z } = positionsOf(lattice, samples);
      findNearest({ x, z }, shape).distance.forEach((aside, row) => {
        if (aside >= REACH) return;
        const along = hypot(x[row] - line[0][0], z[row] - line[0][1]);
        const most = GRADE * Math.max(along - margin, 0) + SIDES * Math.max(aside - margin, 0);
        const share = 1 - smoothstep(REACH / 3, REACH, aside);
        const ease = (height: number): number => lerp(height, clamp(height, start - most, start + most), share);
        eased.set(samples[row], [...(eased.get(samples[row]) ?? []), ease]);
      });
    }
  }
  return eased;
}
