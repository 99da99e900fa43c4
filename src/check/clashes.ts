// Whether a footprint keeps out of water, roads and other footprints: FLOODED, ON_ROAD and OVERLAP.

import { clipTo } from '../mesh/cut-polygon.js';
import { type Box, padBox, type Vec3 } from '../values/box.js';
import { distance, fromAbove } from '../values/flat.js';
import { between, cross } from '../values/vectors.js';
import { type Body, Placed } from './bodies.js';
import { greatest } from './extremes.js';
import { cornersWithin, hitsOn, upwardness } from './facets.js';
import { compareText, FIT, type Report, SLACK } from './faults.js';
import { areOfOneGrid } from './modules.js';
import { outlineAround, overlapOf, planeThrough } from './outlines.js';
import type { Surroundings } from './surroundings.js';

/** Metres around a door within which its path may run under the eaves and steps. */
const DOORSTEP = 2;
/** A road more than this many metres below a base passes under it. */
const UNDERPASS = 2;
/** A joint takes up at most this share of a fence's length, or else a few times the thickness of what is joined. */
const JOINT_SHARE = 1 / 3;
const JOINT_WIDTHS = 2;
/** What the ground's works are made of. They may meet anything. */
const WORKS = ['foundation', 'bridge', 'road', 'ground', 'water'];

function breadthOf(box: Box): number {
  return Math.max(box[2] - box[0], box[3] - box[1]);
}

function standsOnBridge({ at: [x, , z], base, box }: Body, around: Surroundings): boolean {
  const bridges = around.ways.touching(box).filter(({ label }) => label.role === 'bridge');
  return hitsOn(bridges, x, z).some(({ y, up }) => up && Math.abs(y - base(x, z)) < UNDERPASS / 4);
}

export function judgeFlooding(body: Body, around: Surroundings, report: Report): void {
  const { label, at, box, footprint } = body;
  const waters = around.water.touching(box);
  if (waters.length === 0 || label.underwater || ['bridge', 'foundation', 'water'].includes(label.role)) return;
  const ground = around.ground.touching(box);
  const isAloft = label.held || label.modular || standsOnBridge(body, around);
  const triangles = waters.flatMap((water) => water.triangles(box)).filter((each) => Math.abs(upwardness(each)) > 1e-9);
  const measured = greatest(triangles, (triangle) => {
    const [a, b, c] = triangle;
    const wet = clipTo(footprint, triangle);
    if (wet.length === 0) return -Infinity;
    // A water's surface goes on under its banks.
    const level = planeThrough(a, cross(between(a, b), between(a, c)));
    const bed = cornersWithin(ground, outlineAround(wet.map(fromAbove)));
    return greatest(bed, ([x, y, z]) => level(x, z) - (isAloft ? Math.max(y, body.base(x, z)) : y));
  });
  report(label, { code: 'FLOODED', at, measured, allowed: SLACK, says: 'stands in water # m deep' });
}

export function judgeRoadway(body: Body, around: Surroundings, report: Report): void {
  const { label, at, box, footprint, base, top } = body;
  const roads = around.roads(box);
  if (roads.length === 0 || label.held || WORKS.includes(label.role)) return;
  if (label.tags.includes('gate') || label.tags.includes('centerpiece')) return;
  const doors = label.role === 'building' ? around.tagged('door', padBox(box, DOORSTEP)) : [];
  const atDoor = (corner: Vec3): boolean =>
    doors.some((door) => distance(fromAbove(door.at), fromAbove(corner)) < DOORSTEP);
  // A stem thinner than the allowance can still stand wholly on a road.
  const allowed = breadthOf(box) < 4 * FIT ? 0 : FIT;
  const onBridge = standsOnBridge(body, around);
  const found = roads.flatMap((road) => {
    if (areOfOneGrid(label, road.label)) return [];
    const isBridge = road.label.role === 'bridge';
    if (isBridge && onBridge) return [];
    const depth = greatest(road.triangles(box), (triangle) => {
      const part = upwardness(triangle) > 0 ? clipTo(footprint, triangle) : [];
      const isLevel = part.some(([x, y, z]) => y < top && y > base(x, z) - UNDERPASS);
      return isLevel && !part.every(atDoor) ? overlapOf(footprint, outlineAround(triangle.map(fromAbove))) : 0;
    });
    return [{ depth, other: road.label.id }];
  });
  const [worst] = found.sort((a, b) => b.depth - a.depth || compareText(a.other, b.other));
  if (!worst) return;
  const { depth: measured, other } = worst;
  report(label, { code: 'ON_ROAD', at, measured, allowed, other, says: `reaches # m onto ${other}` });
}

/** Whether a fence meets the other only with one of its ends. */
function endsIn(fence: Body, other: Body): boolean {
  if (fence.label.role !== 'fence' || !(fence instanceof Placed)) return false;
  if (other.label.role !== 'fence' && other.label.role !== 'wall') return false;
  const { ends, width } = fence.span();
  const widths = width + (other instanceof Placed ? other.span().width : width);
  const length = distance(...ends);
  const reach = Math.max(JOINT_SHARE * length, JOINT_WIDTHS * widths);
  const shared = clipTo(
    other.footprint,
    fence.footprint.map(([x, z]): Vec3 => [x, 0, z]),
  );
  return ends.some((end) => shared.every((corner) => distance(end, fromAbove(corner)) <= reach));
}

function mayShare(a: Body, b: Body, around: Surroundings): boolean {
  if (areOfOneGrid(a.label, b.label) || (WORKS.includes(a.label.role) && !a.label.modular)) return true;
  if (a.label.held && (!around.isLand || (b.label.held && a.label.node === b.label.node))) return true;
  return (
    (a.label.tags.includes('dirt') && !b.label.tags.includes('dirt') && b.label.role !== 'building') || endsIn(a, b)
  );
}

/** Of two placed things, the smaller is at fault. */
function givesWay(thing: Placed, other: Body): boolean {
  if (!(other instanceof Placed)) return true;
  return (breadthOf(thing.box) - breadthOf(other.box) || compareText(other.label.id, thing.label.id)) < 0;
}

export function judgeOverlaps(thing: Placed, around: Surroundings, report: Report): void {
  if (thing.label.held && !around.isLand) return;
  for (const other of around.bodies.touching(thing.box)) {
    if (other === thing || Math.min(thing.top, other.top) - Math.max(thing.bottom, other.bottom) <= FIT) continue;
    if (!givesWay(thing, other)) continue;
    const measured = overlapOf(thing.footprint, other.footprint);
    if (measured <= FIT || mayShare(thing, other, around) || mayShare(other, thing, around)) continue;
    const { id, role } = other.label;
    const says = `overlaps the ${role} ${id} by # m`;
    report(thing.label, { code: 'OVERLAP', at: thing.at, measured, allowed: FIT, other: id, says });
  }
}
