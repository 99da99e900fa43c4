import type { Vec2, Vec3 } from '../../values/box.js';
import { boxAround, cornersOf, toWorld } from '../../values/flat.js';
import type { Draft } from '../draft.js';
import { drawFigure, figureOf } from '../figure.js';
import { toLocal } from '../plot/plot.js';
import type { Spine } from '../plot/spine.js';
import type { GravePlot } from './paths.js';

/** Metres from one grave to the next beside it and behind it, however small its stone, and left between stones. */
const LEAST_PITCH: Vec2 = [1.4, 2.6];
const BETWEEN: Vec2 = [0.45, 0.9];
const GAPS = {
  building: 1.5,
  lane: 0.5,
  path: 0.25,
  edge: 0.7,
  prop: 0.15,
  plant: 0.5,
  open: 0,
  yard: 0,
  bridge: 0,
  steps: 0,
};
/** Degrees by which a stone may have turned as it settled. */
const ASKEW = 1.5;

/** Metres between graves along a row, and between rows: room for the largest. */
export function gravePitch({ recipe }: Draft): Vec2 {
  const boxes = (recipe.densities.tombs?.entries ?? []).map((entry) => figureOf(recipe, entry, entry.scaleMax).box);
  const along = (axis: 0 | 1): number =>
    Math.max(LEAST_PITCH[axis], ...boxes.map((box) => box[axis + 2] - box[axis] + BETWEEN[axis]));
  return [along(0), along(1)];
}

/** Fills each plot with rows, outward from the avenue. Every tomb faces the gate, and their heads are in line. */
export function layTombs(draft: Draft, spine: Spine, plots: readonly GravePlot[], pitch: Vec2): void {
  const { density = 0, entries = [] } = draft.recipe.densities.tombs ?? {};
  if (entries.length === 0) return;
  const box = boxAround(toLocal(draft.boundary, spine));
  const verge = spine.street ? spine.street.width / 2 + GAPS.lane : 0;
  const slotDice = draft.dice('tombs');
  for (const { number, side, near, far } of plots) {
    const rows = Math.floor((far - near + BETWEEN[1] / 2) / pitch[1]);
    for (let row = 0; row < rows; row++) {
      const head = near + ((row + 1) * (far - near)) / rows - BETWEEN[1] / 2;
      for (let column = 1; verge + (column - 1) * pitch[0] < (side > 0 ? box[2] : -box[0]); column++) {
        const place: Vec3 = [number, row, side * column];
        const dice = slotDice.at(...place);
        if (dice.roll('kept') >= density) continue;
        const figure = drawFigure(draft.recipe, entries, dice);
        const x = side * (verge + (column - 0.5) * pitch[0]) + (figure.box[0] + figure.box[2]) / 2;
        const [at] = toWorld([[x, head + figure.box[1]]], spine.at, spine.yaw);
        const yaw = spine.yaw + 180 + dice.roll('askew', -ASKEW, ASKEW);
        const outline = toWorld(cornersOf(figure.box), at, yaw);
        if (!draft.fits(outline, GAPS)) continue;
        draft.claims.add({ kind: 'prop', outline });
        draft.put(figure, { slot: 'tombs', place, at, yaw, role: 'prop' });
      }
    }
  }
}
