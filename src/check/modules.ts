// A grid's modules carry one another, as an arch is held from its sides. FLOATING is a group that reaches no ground.

import { boxContains, padBox } from '../values/box.js';
import { boxAround } from '../values/flat.js';
import type { Placed } from './bodies.js';
import { greatest } from './extremes.js';
import { cornersWithin, type Label, topOf } from './facets.js';
import { FIT, type Report } from './faults.js';
import { overlapOf } from './outlines.js';
import { FLOATS, judgeFloor } from './resting.js';
import type { Surroundings } from './surroundings.js';

/** Metres around a module in which what carries it is sought. A group that reaches farther passes. */
const SEARCH = 24;

export function areOfOneGrid(a: Label, b: Label): boolean {
  return Boolean(a.modular && b.modular) && a.node === b.node;
}

/** Metres from its lowest point down to the nearest ground or foundation. With no land, the ground is y = 0. */
function gapUnder({ bottom, footprint, box, at }: Placed, around: Surroundings): number {
  if (!around.isLand) return bottom;
  const foundations = around.ways.touching(box).filter(({ label }) => label.role === 'foundation');
  const ground = greatest(cornersWithin(around.ground.touching(box), footprint), ([, y]) => y);
  return bottom - Math.max(ground, topOf(foundations, at[0], at[2]));
}

/** By the boxes around their meshes. */
function touch(a: Placed, b: Placed): boolean {
  return (
    Math.max(a.bottom, b.bottom) - Math.min(a.top, b.top) <= FIT && overlapOf(a.shadow(FIT / 2), b.shadow(FIT / 2)) > 0
  );
}

/** The least gap under any module that it is joined to, as far as one that rests. */
function leastGap(start: Placed, around: Surroundings): number {
  const within = padBox(start.box, SEARCH);
  const seen = new Set([start]);
  const waiting = [start];
  let least = Infinity;
  for (let module = waiting.pop(); module; module = waiting.pop()) {
    const near = padBox(boxAround(module.shadow()), FIT);
    const [x, , z] = module.at;
    // What carries it may lie outside the output.
    if (!boxContains(within, module.box) || !around.holds(x, z) || !boxContains(around.box, module.box)) return 0;
    least = Math.min(least, gapUnder(module, around));
    if (least <= FIT) break;
    for (const { thing } of around.modules.touching(near)) {
      if (seen.has(thing) || !areOfOneGrid(thing.label, module.label) || !touch(thing, module)) continue;
      seen.add(thing);
      waiting.push(thing);
    }
    waiting.sort((a, b) => b.bottom - a.bottom);
  }
  return least;
}

export function judgeModule(module: Placed, around: Surroundings, report: Report): void {
  const { label, at, floor } = module;
  report(label, { ...FLOATS, at, measured: leastGap(module, around) });
  if (around.isLand) judgeFloor(module, floor, around, report);
}
