// What closes the holes of a wall: windows with their shutters and boxes, doors, and louvres.

import { outlineOf } from '../../../masonry/openings/shapes.js';
import type { Color } from '../../../math/color.js';
import type { Vec3 } from '../../../values/box.js';
import { mix, scaled } from '../../../values/vectors.js';
import { GROWTH, OTHER, PAINT, WOOD } from '../colors.js';
import { BOTH, ball, posy, rectangle, spread } from '../shapes.js';
import type { Sketch } from '../sketch.js';
import { batten } from './walls.js';
import type { Hole, Style } from './wing.js';

/** A hole's own space has the middle of its sill at the origin. */
interface Fit {
  readonly hole: Hole;
  readonly style: Style;
  /** On the face of the wall. */
  readonly wall: Sketch;
  /** Where the glass or the door lies: in stone, the fine level has a real recess. */
  readonly planes: readonly Sketch[];
  /** Whether the masonry has put stones around it. */
  readonly ringed: boolean;
}

function paneOf({ shape, width, height }: Hole, margin: number, z: number): Vec3[] {
  return outlineOf(shape, width + 2 * margin, height + 2 * margin).map(([x, y]) => [x, y - margin, z]);
}

/** Bars in just one level. */
function bar(plane: Sketch, center: Vec3, width: number, height: number, color: Color): void {
  plane.face(rectangle(center, width, height), color);
}

function drawGlass({ hole, planes }: Fit, color: Color, rows: number): void {
  const { width, height } = hole;
  for (const plane of planes) {
    plane.face(paneOf(hole, 0.02, 0), ([x, y]) =>
      mix(OTHER.glass, OTHER.sky, Math.max((0.7 * y) / height + 0.3 * x, 0)),
    );
    bar(plane, [0, height / 2, 0.02], 0.05, height, color);
    for (let row = 1; row < rows; row++) bar(plane, [0, (height * row) / rows, 0.015], width, 0.04, color);
  }
}

function drawSurround({ hole: { width, height, sill }, wall, style }: Fit, out: number): void {
  for (const way of BOTH) {
    const x = way * (width / 2 + 0.05);
    batten(wall, [x, 0], [x, height], 0.11, style.timber, out);
  }
  batten(wall, [-width / 2 - 0.19, height + 0.07], [width / 2 + 0.19, height + 0.07], 0.15, style.timber, out + 0.02);
  if (sill > 0) wall.only('fine').box([0, -0.04, 0.04], [width + 0.34, 0.08, 0.2], style.timber);
}

function drawWindow(fit: Fit): void {
  const { hole, style, wall, planes, ringed } = fit;
  const { width, height, sill } = hole;
  const fine = wall.only('fine');
  drawGlass(fit, PAINT.white, height > 1 ? 3 : 2);
  for (const way of BOTH) {
    bar(planes[0], [way * (width / 2 - 0.02), height / 2, 0.02], 0.06, height, PAINT.white);
    bar(planes[0], [0, height / 2 + way * (height / 2 - 0.02), 0.018], width, 0.06, PAINT.white);
  }
  if (!ringed) drawSurround(fit, 0.09);
  if (width < 0.7) return;
  for (const way of style.shutters ? BOTH : []) {
    const shutter = wall.at([way * (0.75 * width + 0.07), height / 2, 0.12], way * wall.random.between(-9, 0));
    shutter.only('coarse').face(rectangle([0, 0, 0], width / 2, height), style.paint);
    for (const x of spread(2, width / 2))
      shutter.only('fine').box([x, 0, -0.01], [width / 4 - 0.012, height, 0.05], wall.vary(style.paint, 0.6));
    for (const y of BOTH)
      bar(shutter.only('fine'), [0, 0.3 * y * height, 0.02], width / 2, 0.07, scaled(style.paint, 0.6));
  }
  if (!style.flowers || (hole.side !== 0 && sill > 2) || hole.side === 2) return;
  fine.box([0, -0.17, 0.2], [width + 0.14, 0.2, 0.26], WOOD.oak);
  for (const x of spread(3, width + 0.1)) posy(fine.at([x, -0.1, 0.23]), 0.34, style.flowers);
  wall
    .only('coarse')
    .face(rectangle([0, -0.03, 0.25], width + 0.1, 0.3), ([, y]) => (y < 0 ? GROWTH.deep : (style.flowers as Color)));
}

function drawDoor(fit: Fit): void {
  const { hole, style, wall, planes, ringed } = fit;
  const { width, height } = hole;
  const fine = planes[0];
  for (const plane of planes) plane.face(paneOf(hole, 0.02, 0), style.paint);
  for (const x of spread(Math.round(width / 0.2), width).slice(1))
    bar(fine, [x - 0.1, height / 2 - 0.03, 0.004], 0.016, height - 0.06, scaled(style.paint, 0.4));
  for (const y of [0.2, 0.7]) fine.box([-0.12 * width, y * height, 0], [0.74 * width, 0.055, 0.03], OTHER.iron);
  ball(fine, [0.34 * width, 1, 0.04], 0.1, OTHER.gold);
  if (!ringed) drawSurround(fit, 0.12);
  wall.only('fine').block([0, 0, 0.1], [width + 0.5, 0.1, 0.7], style.trim, 0.03);
  wall.only('coarse').block([0, 0, 0.1], [width + 0.5, 0.1, 0.7], style.trim);
}

function drawBarnDoor({ hole: { width, height }, wall, style }: Fit): void {
  wall.face(rectangle([0, height / 2, 0.06], width, height), style.paint);
  const [low, high] = [0.08, height - 0.08];
  for (const y of [low, high]) batten(wall, [-width / 2, y], [width / 2, y], 0.16, PAINT.white, 0.12);
  for (const way of BOTH) {
    const [inner, outer] = [way * 0.08, way * (width / 2 - 0.07)];
    for (const x of [inner, outer]) batten(wall, [x, 0], [x, height], 0.14, PAINT.white, 0.11);
    batten(wall, [inner, low], [outer, high], 0.12, PAINT.white, 0.1);
    batten(wall, [outer, low], [inner, high], 0.12, PAINT.white, 0.09);
  }
}

function drawLouvre({ hole, planes }: Fit): void {
  for (const plane of planes) plane.face(paneOf(hole, 0.02, 0), OTHER.shadow);
  for (let y = 0.12; y < hole.height - 0.2; y += 0.2)
    planes[0].at([0, y, 0.04], 0, 40).box([0, 0, 0], [hole.width, 0.03, 0.16], WOOD.grey);
}

const FITTINGS: Record<Hole['kind'], (fit: Fit) => void> = {
  window: drawWindow,
  door: drawDoor,
  'barn door': drawBarnDoor,
  louvre: drawLouvre,
  lancet: (fit) => drawGlass(fit, WOOD.grey, Math.round(fit.hole.height / 0.45)),
};

/** `setting` says whether the masonry has cut the hole, only framed it, or neither. */
export function drawJoinery(side: Sketch, hole: Hole, style: Style, setting: 'cut' | 'framed' | 'flat'): void {
  const wall = side.at([hole.along, hole.sill, 0]);
  const out = setting === 'framed' ? 0.01 : 0.055;
  const planes = [wall.only('fine').at([0, 0, setting === 'cut' ? -0.1 : out]), wall.only('coarse').at([0, 0, 0.06])];
  if (setting !== 'flat') wall.only('coarse').face(paneOf(hole, 0.17, 0.04), style.trim);
  FITTINGS[hole.kind]({ hole, style, wall, planes, ringed: setting !== 'flat' });
}
