// One plane of a roof: its tiles, the flanks of its ridge tiles, the timber under its eaves, and its cheap form.

import { hashInteger } from '../../math/hash.js';
import type { Vec2, Vec3 } from '../../values/box.js';
import { composed } from '../../values/rotations.js';
import type { Row } from '../bricks/chunk-writer.js';
import { about, heading } from '../rotations.js';
import { distanceAlong, placeBy, type Seam, type Side } from './outline.js';
import { around, DRIP, filling, type Pitch, RAGGED, SHEET_HEIGHT, TILE, TILE_MIDDLE, WALNUT } from './pieces.js';
import { coverOf } from './ridges.js';
import type { Site } from './site.js';
import { type Edge, rangeOf, spansAt, trapezoidsOf } from './spans.js';
import { timbersUnder } from './timbers.js';
import type { RoofPlan } from './top.js';

/** A row is as wide as the slope is this far above its tails. So it stops short of hips, and runs through valleys. */
const MEASURED_AT = 0.24;

/** In its bed X runs along the wall and Z up the slope, from the top of the wall's outer face. */
export function laySlope(site: Site, plan: RoofPlan, pitch: Pitch, side: Side, seams: readonly Seam[]): void {
  const edges = seams.map(
    ({ from, to }): Edge => [
      distanceAlong(side, from[0], from[2]),
      from[1] / pitch.cosine,
      distanceAlong(side, to[0], to[2]),
      to[1] / pitch.cosine,
    ],
  );
  const [x, z] = placeBy(side, 0, 0);
  const origin: Vec3 = [x, plan.eaves, z];
  const rotation = composed(heading(side.dx, side.dz), about([1, 0, 0], -pitch.degrees));
  const seed = site.seed('slope', 3 * Math.round(side.dx) + Math.round(side.dz));
  const foot = -plan.overhang / pitch.cosine;

  const tiles = tileRows(edges, foot - DRIP, seed, plan.roofColor);
  site.spread({ id: `tiles${side.id}`, origin, rotation, roll: TILE.tilt, ...RAGGED }, tiles);

  const trim = timbersUnder(edges, foot, seed);
  for (const [at, seam] of seams.entries()) trim.push(...coverOf(site, plan, pitch, seam, edges[at]));
  site.spread({ id: `trim${side.id}`, origin, rotation, overlap: 0.004, wobble: 0.006 }, trim);

  addSheets(site, plan, pitch, side, seams, edges);
}

function tileRows(edges: readonly Edge[], first: number, seed: number, color: number): Row[] {
  const rows: Row[] = [];
  const top = rangeOf(edges)[1];
  const heights = around(TILE_MIDDLE, TILE.thickness);
  for (let row = 0, tail = first; tail + MEASURED_AT < top; row++, tail += TILE.gauge) {
    const stuff = { seed: hashInteger(seed, row), color, form: 'tile' } as const;
    for (const span of spansAt(edges, tail + MEASURED_AT))
      rows.push(filling(stuff, span, heights, [tail, tail + TILE.length], TILE.width, ((row % 2) * TILE.width) / 2));
  }
  return rows;
}

/** A slab: the surface of the tiles, the plane under them, and a rim where they end. */
function addSheets(site: Site, plan: RoofPlan, pitch: Pitch, side: Side, seams: readonly Seam[], edges: Edge[]): void {
  const lift = SHEET_HEIGHT / pitch.cosine;
  const under = ([along, up]: Vec2): Vec3 => {
    const [x, z] = placeBy(side, along, up * pitch.cosine);
    return [x, plan.eaves + up * pitch.sine, z];
  };
  const over = ([x, y, z]: Vec3): Vec3 => [x, y + lift, z];
  for (const trapezoid of trapezoidsOf(edges)) {
    const corners = trapezoid.map(under);
    site.face(plan.roofColor, corners.map(over));
    site.face(WALNUT, corners.reverse());
  }
  for (const [at, { kind }] of seams.entries()) {
    if (kind !== 'eave' && kind !== 'verge') continue;
    const [x0, y0, x1, y1] = edges[at];
    const ends = [under([x0, y0]), under([x1, y1])];
    const [start, end] = (kind === 'eave' ? x0 < x1 : isRightEnd(edges, edges[at]) === y0 < y1) ? ends : ends.reverse();
    site.face(WALNUT, [end, start, over(start), over(end)]);
  }
}

/** Whether the slope lies on the lesser side in X of one of its edges. */
function isRightEnd(edges: readonly Edge[], [x0, y0, x1, y1]: Edge): boolean {
  return spansAt(edges, (y0 + y1) / 2).some((span) => Math.abs(span[1] - (x0 + x1) / 2) < 1e-6);
}
