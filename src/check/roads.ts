// Roads by their triangles, and along their centre lines.

import { padBox, type Vec3 } from '../values/box.js';
import { fromAbove } from '../values/flat.js';
import { between, cross, mix } from '../values/vectors.js';
import type { PlanFeature } from '../values/works.js';
import { greatest } from './extremes.js';
import { cornersWithin, type Facets, hitsOn, upwardness } from './facets.js';
import { type Report, SLACK } from './faults.js';
import { type Stretch, stretchesOf } from './lines.js';
import { planeThrough } from './outlines.js';
import { FLOATS } from './resting.js';
import { boxAt, type Surroundings } from './surroundings.js';

/** Metres between places on a centre line, and the places over which a grade is measured. */
const STEP = 0.25;
const GRADE_STEPS = 8;
/** For a road that states no limit. */
const STEEPEST = 1;
const GRADE_SLACK = 0.005;
/** A surface this many metres from a centre line is that of another road, which passes over or under. */
const OWN_LEVEL = 1.5;
/** How far a surface with no wall may lie above a lattice that cannot follow it: in metres, or if more in cells. */
const UNHELD = 0.3;
const UNHELD_CELLS = 0.125;
const HEADROOM = 1.8;
const KERB = 0.25;

export function judgeSurface(piece: Facets, around: Surroundings, report: Report): void {
  const { label, box } = piece;
  const [ground, water] = [around.ground.touching(box), around.water.touching(box)];
  const isHeld = around.ways.touching(padBox(box, 1)).some((each) => each.label.role !== 'road');
  const allowed = Math.max(UNHELD, UNHELD_CELLS * around.cell);
  for (const triangle of piece.triangles()) {
    // On a sliver, rounding decides the slope.
    if (upwardness(triangle) < 1e-3) continue;
    const [a, b, c] = triangle;
    const surface = planeThrough(a, cross(between(a, b), between(a, c)));
    const outline = [a, c, b].map(fromAbove);
    const rise = ([x, y, z]: Vec3): number => y - surface(x, z);
    const at = mix(mix(a, b, 1 / 2), c, 1 / 3);
    const beneath = cornersWithin(ground, outline);
    const [above, depth] = [greatest(beneath, rise), greatest(cornersWithin(water, outline), rise)];
    report(label, { code: 'BURIED', at, measured: above, allowed: SLACK, says: 'has ground # m above its surface' });
    report(label, { code: 'FLOODED', at, measured: depth, allowed: SLACK, says: 'lies # m under water' });
    if (!isHeld) report(label, { ...FLOATS, at, allowed, measured: greatest(beneath, (each) => -rise(each)) });
  }
}

export function stretchesOfRoad(road: PlanFeature): Stretch[] {
  return stretchesOf(road, STEP, GRADE_STEPS);
}

function judgeHeadroom(
  walls: readonly Facets[],
  place: Vec3,
  road: string,
  around: Surroundings,
  report: Report,
): void {
  const [x, y, z] = place;
  const [above] = hitsOn(walls, x, z)
    .filter((hit) => hit.y > y + KERB)
    .sort((a, b) => a.y - b.y || Number(b.up) - Number(a.up));
  // A door or a portcullis can be opened.
  if (!above || around.tagged('door', boxAt(place)).length > 0) return;
  const measured = above.up ? HEADROOM : HEADROOM - (above.y - y);
  const says = `takes # m of the ${HEADROOM} m of headroom over ${road}`;
  report(above.of.label, { code: 'ON_ROAD', at: place, measured, allowed: 0, other: road, says });
}

export function judgeCentreLine(road: PlanFeature, stretch: Stretch, around: Surroundings, report: Report): void {
  const { maxGrade } = road.attributes;
  const limit = typeof maxGrade === 'number' ? maxGrade : STEEPEST;
  const surfaces = around.roads(stretch.box);
  const walls = around.solids.touching(stretch.box).filter(({ label }) => label.role === 'wall' && !label.held);
  const heights: number[] = [];
  let hole = 0;
  for (const [x, planned, z] of stretch.places()) {
    const own = around.holds(x, z) ? hitsOn(surfaces, x, z) : [];
    const y = greatest(own, (hit) => (hit.up && Math.abs(hit.y - planned) < OWN_LEVEL ? hit.y : -Infinity));
    heights.push(y);
    hole = y === -Infinity && around.holds(x, z) ? hole + STEP : 0;
    const says = 'has a hole # m long in its surface';
    report(road, { code: 'OPEN_SEAM', at: [x, planned, z], measured: hole, allowed: 0, says });
    if (y === -Infinity) continue;
    judgeHeadroom(walls, [x, y, z], road.id, around, report);
    const grade = Math.abs(y - (heights.at(-1 - GRADE_STEPS) ?? Number.NaN)) / (GRADE_STEPS * STEP);
    if (grade > limit + GRADE_SLACK && grade < Infinity)
      report(road, {
        code: 'TOO_STEEP',
        at: [x, y, z],
        measured: grade,
        allowed: limit,
        says: `climbs at a grade of #, and its limit is ${limit}`,
      });
  }
}
