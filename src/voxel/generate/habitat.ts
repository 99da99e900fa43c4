import { scramble, unitFloat } from '../../math/hash.js';
import { DEGREE, tan } from '../../math/trigonometry.js';
import type { Habitat } from '../options.js';
import type { Columns, Terrain } from './terrain.js';

const mix = scramble;
const roll = unitFloat;
/** Blocks between the wanderings of a rule's limits of height. */
const BLEND_WAVELENGTH = 37;
/** How much noise the fringe of a patch spans. */
const FRINGE = 0.3;

/** The value that two octaves of noise exceed on about `share` of the land. */
export function thresholdFor(share: number): number {
  if (share <= 0 || share >= 1) return share <= 0 ? 2 : -2;
  const even = 1 - 2 * share;
  return 0.56 * even + 0.26 * even * even * even * even * even;
}

/** Judges columns by one rule's conditions. */
export class HabitatTest {
  private readonly slopes: readonly number[];
  private readonly salt: number;

  /** `purpose` tells its dice from those of other rules. */
  constructor(
    private readonly terrain: Terrain,
    private readonly rule: Habitat,
    purpose: string,
  ) {
    const { minSlope = 0, maxSlope = 90 } = rule;
    this.slopes = [minSlope, maxSlope].map((degrees) => (degrees < 90 ? tan(degrees * DEGREE) : Infinity));
    this.salt = terrain.salt(purpose);
  }

  /** Sets `bit` in the mark of each column that the rule takes. `boost` multiplies its density. */
  mark(columns: Columns, marks: Int32Array, bit: number, boost = 1): void {
    const { terrain, salt } = this;
    const { minHeight = -Infinity, maxHeight = Infinity, blend = 0, density = 1, patches } = this.rule;
    const { count, top, slope, hash } = columns;
    const minSlope = this.slopes[0];
    const maxSlope = this.slopes[1];
    // A limit that is a whole number of blocks holds exactly, however the division rounds.
    const lowest = minHeight / terrain.voxelSize - 1e-6;
    const highest = maxHeight / terrain.voxelSize + 1e-6;
    const stray = blend / terrain.voxelSize;
    const [least, most] = columns.relief();
    if (least - stray > highest || most + stray < lowest) return;
    const unsure = stray > 0 && (least - stray < lowest || most + stray > highest);
    const wander = unsure ? columns.values(terrain.noise('blend', BLEND_WAVELENGTH)) : undefined;
    const densities = typeof density === 'number' ? undefined : columns.values(density);
    const even = typeof density === 'number' ? density * boost : boost;
    const patch = patches && columns.values(terrain.noise('patches', patches.size));
    const threshold = thresholdFor(patches?.share ?? 1);
    if (!patch && !densities && even >= 1 && least - stray >= lowest && most + stray <= highest) {
      // Only the slope is left to decide.
      for (let column = 0; column < count; column++)
        if (slope[column] >= minSlope && slope[column] <= maxSlope) marks[column] |= bit;
      return;
    }
    // Below this, noise leaves a place no chance.
    const barren = threshold - FRINGE / 2 - 1e-9;
    for (let column = 0; column < count; column++) {
      if (patch && patch[column] < barren) continue;
      if (slope[column] < minSlope || slope[column] > maxSlope) continue;
      const level = wander ? top[column] + stray * wander[column] : top[column];
      if (level < lowest || level > highest) continue;
      let chance = densities ? even * densities[column] : even;
      if (patch) chance *= Math.min((patch[column] - threshold) / FRINGE + 0.5, 1);
      if (chance >= 1 || (chance > 0 && roll(mix(hash[column] ^ salt)) < chance)) marks[column] |= bit;
    }
  }
}
