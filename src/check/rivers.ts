// RIVER_RISES, and holes in a river's surface. The plan tells only where it runs, and which way.

import type { Vec3 } from '../values/box.js';
import type { PlanFeature } from '../values/works.js';
import { topOf } from './facets.js';
import { type Report, SLACK } from './faults.js';
import { type Stretch, stretchesOf } from './lines.js';
import type { Surroundings } from './surroundings.js';

const STEP = 1;

export class River {
  readonly stretches: readonly Stretch[];
  /** Of the water at each place of each stretch; -Infinity where the output has none. */
  private readonly levels = new Map<Stretch, Float64Array>();

  constructor(private readonly feature: PlanFeature) {
    this.stretches = stretchesOf(feature, STEP);
  }

  /** In any order. */
  sound(stretch: Stretch, around: Surroundings, report: Report): void {
    const [ground, water] = [around.ground.touching(stretch.box), around.water.touching(stretch.box)];
    let hole = 0;
    const levels = Float64Array.from(stretch.places(), (at) => {
      const [x, y, z] = at;
      if (!around.holds(x, z)) return -Infinity;
      const level = topOf(water, x, z);
      hole = level === -Infinity && topOf(ground, x, z) < y - SLACK ? hole + STEP : 0;
      report(this.feature, {
        code: 'OPEN_SEAM',
        at,
        measured: hole,
        allowed: 0,
        says: 'has a hole # m long in its surface',
      });
      return level;
    });
    this.levels.set(stretch, levels);
  }

  /** Reports the place that stands highest above the lowest water upstream. */
  judge(report: Report): void {
    let lowest = Infinity;
    for (const stretch of this.stretches) {
      const levels = this.levels.get(stretch) ?? [];
      let places: Vec3[] | undefined;
      for (const [index, level] of levels.entries()) {
        if (level === -Infinity) continue;
        lowest = Math.min(lowest, level);
        if (level - lowest <= SLACK) continue;
        places ??= stretch.places();
        const at: Vec3 = [places[index][0], level, places[index][2]];
        const says = 'rises # m on its way down';
        report(this.feature, { code: 'RIVER_RISES', at, measured: level - lowest, allowed: SLACK, says });
      }
    }
  }
}
