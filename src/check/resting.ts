// Whether a placed thing rests on what is beneath it: FLOATING and BURIED.

import { sidesOf } from '../mesh/rings.js';
import { boxContains, padBox, type Vec2 } from '../values/box.js';
import { boxAround, fromAbove } from '../values/flat.js';
import type { Body, Placed } from './bodies.js';
import { greatest } from './extremes.js';
import { cornersWithin, type Facets, hitsOn, topOf } from './facets.js';
import { FIT, type Report, SLACK } from './faults.js';
import { covers, type Outline, placesBetween } from './outlines.js';
import type { Surroundings } from './surroundings.js';

/** Where a base rests on something other than ground, it is probed this many metres apart, or so many times across. */
const PROBE_STEP = 0.25;
const MOST_PROBES = 24;
/** A paving or a deck has no underside. A base this many metres below its top is in it, and not under it. */
const SKIN = 0.5;

export const FLOATS = { code: 'FLOATING', allowed: FIT, says: 'floats # m above what is beneath it' } as const;

function probesOver(outline: Outline): Vec2[] {
  const [west, north, east, south] = boxAround(outline);
  const step = Math.max(PROBE_STEP, Math.max(east - west, south - north) / MOST_PROBES);
  const probes = sidesOf(outline).flatMap(([from, to]) => placesBetween(from, to, step));
  for (let z = north + step / 2; z < south; z += step)
    for (let x = west + step / 2; x < east; x += step) if (covers(outline, x, z)) probes.push([x, z]);
  return probes;
}

/** The height of what holds up a point: the top of a solid that it is in, or else the nearest surface below. */
function supportAt(supports: readonly Facets[], x: number, y: number, z: number, margin: number): number {
  const hits = hitsOn(supports, x, z, margin);
  const above = hits.filter((hit) => hit.y > y).sort((a, b) => a.y - b.y || Number(a.up) - Number(b.up))[0];
  if (above?.up && (above.of.bottom <= y + FIT || above.y - y < SKIN)) return above.y;
  return greatest(hits, (hit) => (hit.y <= y + FIT ? hit.y : -Infinity));
}

function supportsOf({ box, label }: Body, around: Surroundings): Facets[] {
  const near = padBox(box, FIT);
  return [...around.ways.touching(near), ...around.solids.touching(near)].filter((each) => each.label !== label);
}

/** The most that a base stands above the ground and all else. Only the ground's share is exact. */
function gapOnLand(thing: Placed, around: Surroundings): number {
  const ground = around.ground.touching(thing.box);
  const supports = supportsOf(thing, around);
  const gapAt = (x: number, z: number, height: number): number => {
    const y = thing.base(x, z);
    if (height === -Infinity) return -Infinity;
    return y - height <= FIT ? y - height : y - Math.max(height, supportAt(supports, x, y, z, FIT));
  };
  return greatest(thing.feet(), (foot) =>
    Math.max(
      greatest(cornersWithin(ground, foot), ([x, y, z]) => gapAt(x, z, y)),
      greatest(supports.length > 0 ? probesOver(foot) : [], ([x, z]) => gapAt(x, z, topOf(ground, x, z))),
    ),
  );
}

function reportSunk({ label, at }: Placed, gap: number, report: Report): void {
  const says = 'is sunk # m deeper than it need be';
  if (Number.isFinite(gap)) report(label, { code: 'BURIED', at, measured: -gap, allowed: FIT, says });
}

/** `floor` is in metres above the base. */
export function judgeFloor(building: Body, floor: number, around: Surroundings, report: Report): void {
  const { label, at, base, footprint, box } = building;
  const corners = cornersWithin(around.ground.touching(box), footprint);
  const measured = greatest(corners, ([x, y, z]) => y - base(x, z) - floor);
  report(label, { code: 'BURIED', at, measured, allowed: SLACK, says: 'has ground # m above its floor' });
}

function judgeOnLand(thing: Placed, around: Surroundings, report: Report): void {
  const { label, at, base, footprint } = thing;
  const gapOver = (outline: Outline): number =>
    greatest(cornersWithin(around.ground.touching(boxAround(outline)), outline), ([x, y, z]) => base(x, z) - y);
  const gap = gapOver(footprint);
  if (gap > FIT) report(label, { ...FLOATS, at, measured: gapOnLand(thing, around) });
  if (label.role === 'building') judgeFloor(thing, thing.floor, around, report);
  if (gap >= -FIT || label.role === 'foundation' || label.role === 'bridge') return;
  // It may have had to sink for the footprint that it declares, or to ground beyond the edge.
  const declared = thing.declared();
  if (boxContains(around.box, boxAround([...footprint, ...declared])))
    reportSunk(thing, Math.max(gap, gapOver(declared)) + (label.role === 'building' ? thing.floor : 0), report);
}

function judgeOnModel(thing: Placed, model: Facets, around: Surroundings, report: Report): void {
  const supports = supportsOf(thing, around);
  const gapAt = ([x, z]: Vec2): number => {
    const y = thing.base(x, z);
    const support = supportAt(supports, x, y, z, SLACK);
    // Past the model's edge it would fall as far as the model's foot, and on a flat model at least its own height.
    return support > -Infinity ? y - support : Math.max(y - model.bottom, thing.top - thing.bottom);
  };
  const gap = greatest([...probesOver(thing.footprint), fromAbove(thing.at)], gapAt);
  if (gap > FIT)
    report(thing.label, { ...FLOATS, at: thing.at, measured: greatest(thing.feet().flatMap(probesOver), gapAt) });
  else reportSunk(thing, gap, report);
}

/** `model` is that of a scene. */
export function judgeResting(thing: Placed, model: Facets | undefined, around: Surroundings, report: Report): void {
  if (thing.label.held) return;
  if (around.isLand) judgeOnLand(thing, around, report);
  else if (model) judgeOnModel(thing, model, around, report);
}
