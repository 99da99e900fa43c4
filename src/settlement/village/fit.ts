// How a building stands on a lot, and the plots that are marked out before any model is looked at.

import { lerp } from '../../math/scalar.js';
import type { Box, Vec2 } from '../../values/box.js';
import { cornersOf, facing, step, toWorld } from '../../values/flat.js';
import type { Dice } from '../dice.js';
import { sizeOf } from './aim.js';
import type { Lot } from './lots.js';
import type { Village } from './village.js';

/** How far one house strays from the tightest fit, where there is room: metres, but for the degrees of `askew`. */
export interface Whim {
  readonly setback: number;
  readonly askew: number;
  readonly gap: number;
}

/** A quick test of a lot's middle, which turns most away. */
const TAKEN = { building: 1.5 };
/** The width and depth of a plot, as shares of those of the house that the village is laid out for. */
const PLOT = [1.05, 0.8];
/** The most plots for each house that is wanted. */
const SPARE = 1.5;
/** Metres along its lane by which a house may be shifted on its plot. */
const SHIFTS = [0, 1, -1, 2, -2, 3, -3];

export function whimOf(dice: Dice): Whim {
  return { setback: dice.roll('setback', 0, 4), askew: dice.roll('askew', -9, 9), gap: dice.roll('gap', 0, 5) };
}

export function diceOfLot({ draft }: Village, { at }: Lot): Dice {
  return draft.dice('plots').at(...at.map(Math.round));
}

/** Where a building with this box would stand on a lot, if it fits there. */
export function fitOn(village: Village, lot: Lot, box: Box, whim: Whim): { at: Vec2; yaw: number } | undefined {
  const { draft, effort, house } = village;
  const outward = facing(lot.outward);
  const middle = step(lot.at, outward, lot.behind + 2 + (box[3] - box[1]) / 2);
  if (!draft.claims.isClear([middle], TAKEN)) return undefined;
  const slope = draft.survey.slopes.at(middle);
  // A level pad needs room for its banks, and more the farther it is cut into a slope.
  const cut = (effort.tight ? 0.6 : 0.6 + 1.2 * slope) * Math.max(...sizeOf({ box }));
  const bank = Math.min(slope * (6 + cut), effort.terraced ? 3 : effort.tight ? 6 : 8);
  const ease = effort.tight ? 0 : Math.min(house[0] / 8, 1) * lerp(0.25, village.roominess, lot.remoteness);
  const verge = (effort.close ? 0.8 : 1.3) + 0.7 * bank;
  const setback = verge + 0.5 + lot.behind + ease * whim.setback;
  const yaw = lot.outward + 180 + Math.min(ease, 1) * whim.askew;
  const [at] = toWorld([[-(box[0] + box[2]) / 2, -box[3]]], step(lot.at, outward, setback), yaw);
  const gaps = {
    building: (effort.close ? 1 : 1.6) + bank + ease * whim.gap,
    lane: verge,
    path: 0.3,
    open: 0.5,
    gateway: effort.close ? 0.5 : 3,
    prop: 1.5,
    plant: 3,
    edge: (effort.close ? 0.9 : 1.6) + bank / 2,
  };
  return draft.fits(toWorld(cornersOf(box), at, yaw), gaps, { margin: 2 + bank / 2 }) ? { at, yaw } : undefined;
}

/** The lots, best first, that would be built on if all houses had one size. No model has a say, so none renames a house. */
export function markPlots(village: Village, lots: readonly Lot[]): Lot[] {
  const { claims } = village.draft;
  const box: Box = [0, 0, PLOT[0] * village.house[0], PLOT[1] * village.house[1]];
  const plots: Lot[] = [];
  for (const lot of lots) {
    if (plots.length >= SPARE * village.wanted) break;
    const stand = fitOn(village, lot, box, whimOf(diceOfLot(village, lot)));
    if (!stand) continue;
    claims.add({ kind: 'building', outline: toWorld(cornersOf(box), stand.at, stand.yaw) });
    plots.push(lot);
  }
  claims.release('building');
  return plots;
}

/** The ways to stand on a plot, best first. Its gap to the neighbours is in the plot already. */
export function* standsOn(village: Village, plot: Lot, box: Box): Generator<{ at: Vec2; yaw: number }> {
  const own = { ...whimOf(diceOfLot(village, plot)), gap: 0 };
  for (const whim of [own, { setback: 0, askew: 0, gap: 0 }]) {
    for (const shift of SHIFTS) {
      const stand = fitOn(village, { ...plot, at: step(plot.at, facing(plot.outward + 90), shift) }, box, whim);
      if (stand) yield stand;
    }
  }
}
