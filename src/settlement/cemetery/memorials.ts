// Plots for memorials are set aside whatever their density, so that it moves no tomb. One that stays empty is a lawn.

import { padBox, type Vec2, type Vec3 } from '../../values/box.js';
import { areaOf, cornersOf, distance, facing, step, toWorld, yawAt } from '../../values/flat.js';
import type { Draft, Stand } from '../draft.js';
import { drawFigure, type Figure, figureOf } from '../figure.js';
import { likeliest } from '../plot/likeliest.js';
import type { Spine } from '../plot/spine.js';

interface Plot extends Stand {
  readonly figure: Figure;
}

/** Metres of clear ground around a memorial, and from its front to a path. */
const CLEARING = 1.5;
const STEP_BACK = 0.7;
/** Square metres of a small cemetery for each plot. They grow with its width, or a large one would be a town. */
const AREA_EACH = 350;
const APART = 12;

/** The most metres that a memorial has from front to back. */
export function memorialDepth({ recipe }: Draft): number {
  const boxes = (recipe.densities.panteon?.entries ?? []).map((entry) => figureOf(recipe, entry, entry.scaleMax).box);
  return Math.max(0, ...boxes.map((box) => box[3] - box[1]));
}

/** Stands memorials at the head of the avenue and beside the ways, facing them. */
export function layMemorials(draft: Draft, spine: Spine): void {
  const entries = draft.recipe.densities.panteon?.entries ?? [];
  if (entries.length === 0) return;
  const dice = draft.dice('panteon');
  const plots: Plot[] = [];
  const reserve = (place: Vec3, from: Vec2, yaw: number, width: number): void => {
    if (plots.some(({ at }) => distance(at, from) < APART)) return;
    const figure = drawFigure(draft.recipe, entries, dice.at(...place));
    const at = step(from, facing(yaw), -(width / 2 + STEP_BACK + figure.box[3]));
    const gaps = {
      building: 2 * CLEARING,
      lane: STEP_BACK / 2,
      bridge: 0,
      path: STEP_BACK / 2,
      prop: CLEARING,
      plant: 1,
      open: CLEARING,
    };
    if (!draft.fits(toWorld(cornersOf(figure.box), at, yaw), gaps, { margin: CLEARING })) return;
    draft.claims.add({ kind: 'open', outline: toWorld(cornersOf(padBox(figure.box, CLEARING)), at, yaw) });
    plots.push({ slot: 'panteon', place, at, yaw, role: 'building', figure });
  };

  if (spine.street) {
    const { points, width } = spine.street;
    reserve([-1, 0, 0], points[points.length - 1], yawAt(points, points.length - 1) + 180, width);
  }
  const chief = plots.length;
  const area = areaOf(draft.boundary);
  const wanted = Math.max(1, Math.round(area / (AREA_EACH + 3 * Math.sqrt(area))));
  const ways = [...draft.roads, ...draft.lanes].filter(({ id }) => !id.startsWith('door-'));
  const beside = ways.flatMap((way, number) =>
    way.points.flatMap((_, index) =>
      [1, -1].map((side) => ({
        way,
        place: [number, index, side] as Vec3,
        rank: dice.at(number, index, side).roll('plot'),
      })),
    ),
  );
  for (const { way, place } of beside.sort((a, b) => a.rank - b.rank)) {
    if (plots.length >= wanted) break;
    reserve(place, way.points[place[1]], yawAt(way.points, place[1]) + 90 * place[2], way.width);
  }
  for (const plot of likeliest(draft, 'panteon', plots, chief)) draft.stand(plot.figure, plot);
}
