// A small window in a gable that has room for one.

import { hashInteger } from '../../math/hash.js';
import type { Vec2 } from '../../values/box.js';
import type { Row } from '../bricks/chunk-writer.js';
import { colorIndex } from '../palette.js';
import { around, filling, OAK, STONEWORK, type Stuff } from './pieces.js';
import type { RoofPlan } from './top.js';

export const GLASS = /* @__PURE__ */ colorIndex('glass');
const WIDTH = 0.62;
const HEIGHT = 0.9;
/** Of the short stones of its jambs, and of the long ones, the sill and the lintel. */
const JAMBS = [0.17, 0.28];

export interface Glazed {
  readonly rows: Row[];
  /** The pane's extent along the gable, and up it. */
  readonly pane: readonly [Vec2, Vec2];
}

/** Takes a gable's courses, from the lowest, and gives them with a window at `middle`. Undefined if none fits. */
export function withAtticWindow(
  plan: RoofPlan,
  courses: readonly Row[],
  middle: number,
  seed: number,
): Glazed | undefined {
  const { thickness, trimColor, brickSize } = plan;
  const course = brickSize[1];
  const tall = Math.max(Math.round(HEIGHT / course), 1);
  const band = Math.max(Math.round(0.22 / course), 1);
  const sill = Math.max(Math.round(courses.length / 5) - band, 0);
  const [foot, head, top] = [sill + band, sill + band + tall, sill + 2 * band + tall];
  const room = WIDTH / 2 + JAMBS[1] + 0.15;
  if (top > courses.length || courses[top - 1].from > middle - room || courses[top - 1].to < middle + room)
    return undefined;

  const rows: Row[] = [...courses.slice(0, sill), ...courses.slice(top)];
  const stuff = (color: number, form: Stuff['form']): Stuff => ({
    seed: hashInteger(seed + 1, rows.length),
    color,
    form,
  });
  const levels = (from: number, to: number): Vec2 => [
    from * course - STONEWORK.overlap,
    to * course + STONEWORK.overlap,
  ];
  const stone = (along: Vec2, from: number, to: number, proud: number): void => {
    rows.push(filling(stuff(trimColor, 'brick'), along, levels(from, to), [-proud, thickness]));
  };
  for (let level = sill; level < top; level++) {
    const jamb = level >= foot && level < head;
    const [left, right] = around(middle, WIDTH + 2 * JAMBS[jamb ? (level - foot) % 2 : 1]);
    const row = courses[level];
    rows.push(
      { ...row, to: left },
      { ...row, seed: ~row.seed, from: right, phase: (row.phase ?? 0) + row.from - right },
    );
    if (!jamb) continue;
    stone([left, middle - WIDTH / 2], level, level + 1, 0.025);
    stone([middle + WIDTH / 2, right], level, level + 1, 0.025);
  }
  stone(around(middle, WIDTH + 2 * JAMBS[1]), sill, foot, 0.07);
  stone(around(middle, WIDTH + 2 * JAMBS[1]), head, top, 0.04);

  const [along, up] = [around(middle, WIDTH + 0.08), around(((foot + head) * course) / 2, tall * course + 0.08)];
  const inset = Math.min(0.14, thickness / 2);
  rows.push(filling(stuff(GLASS, 'glass'), along, up, around(inset, 0.03)));
  rows.push(filling(stuff(OAK, 'timber'), around(middle, 0.04), up, around(inset, 0.1)));
  rows.push(filling(stuff(OAK, 'timber'), along, around((up[0] + up[1]) / 2, 0.05), around(inset, 0.08)));
  return { rows, pane: [around(middle, WIDTH), levels(foot, head)] };
}
