// The wall at the end of a wing, and the timber that hides the stepped ends of its courses.

import { hashInteger } from '../../math/hash.js';
import { hypot } from '../../math/scalar.js';
import type { Vec2, Vec3 } from '../../values/box.js';
import { composed } from '../../values/rotations.js';
import type { Row } from '../bricks/chunk-writer.js';
import { about, heading } from '../rotations.js';
import { GLASS, withAtticWindow } from './attic-window.js';
import { distanceAlong, insetFrom, placeBy, type Side, turnCosine, turnSine } from './outline.js';
import { around, filling, OAK, type Pitch, PLANK, STONEWORK, type Stuff, TILE_FLOOR, WALNUT } from './pieces.js';
import type { Site } from './site.js';
import type { Gable } from './skeleton.js';
import type { RoofPlan } from './top.js';

const BARGE_WIDTH = 0.22;
const BOARD_THICKNESS = 0.08;
const PURLIN = 0.17;

export function layGable(site: Site, plan: RoofPlan, pitch: Pitch, gable: Gable): void {
  const { side } = gable;
  const [x, z] = placeBy(side, 0, 0);
  const origin: Vec3 = [x, plan.eaves, z];
  const rotation = heading(side.dx, side.dz);
  const seed = site.seed('gable', 3 * Math.round(side.dx) + Math.round(side.dz));
  const blind = courses(plan, pitch, gable, seed);
  const glazed = plan.windows ? withAtticWindow(plan, blind, profileOf(gable, pitch, 0, 0)[1][0], seed) : undefined;
  site.spread({ id: `gable${side.id}`, origin, rotation, ...STONEWORK }, glazed?.rows ?? blind);

  // In this bed Y points out of the wall and Z up, so that rows can rake.
  const upended = composed(rotation, about([1, 0, 0], -90));
  site.spread({ id: `verge${side.id}`, origin, rotation: upended }, timbers(plan, pitch, gable, seed));

  const upright = (corners: readonly Vec2[], inset: number): Vec3[] =>
    corners.map(([along, up]) => {
      const [cornerX, cornerZ] = placeBy(side, along, inset);
      return [cornerX, plan.eaves + up, cornerZ];
    });
  site.face(plan.color, upright(profileOf(gable, pitch, 0, 0), 0));
  site.face(plan.color, upright(profileOf(gable, pitch, plan.thickness, 0), plan.thickness).reverse(), true);
  if (!glazed) return;
  const [[left, right], [low, high]] = glazed.pane;
  site.face(
    GLASS,
    upright(
      [
        [left, low],
        [left, high],
        [right, high],
        [right, low],
      ],
      -0.04,
    ),
  );
}

/** How far along a gable, at an inset from its face, a neighbour's slope is at a height above the eaves. */
function reachOf(side: Side, neighbour: Side, pitch: Pitch, inset: number, height: number): number {
  const [x, z] = placeBy(side, 0, inset);
  return (height / pitch.tangent - insetFrom(neighbour, x, z)) / turnSine(neighbour, side);
}

/** The roof's section at an inset from a gable's face, above a height: one foot, the peak and the other foot. */
function profileOf({ side, before, after }: Gable, pitch: Pitch, inset: number, height: number): Vec2[] {
  const [start, end] = [before, after].map((neighbour) => reachOf(side, neighbour, pitch, inset, height));
  const [rising, falling] = [turnSine(before, side), turnSine(side, after)];
  const run = ((end - start) * falling) / (rising + falling);
  return [
    [start, height],
    [start + run, height + run * rising * pitch.tangent],
    [end, height],
  ];
}

function courses(plan: RoofPlan, pitch: Pitch, { side, before, after }: Gable, seed: number): Row[] {
  const { thickness, color, brickSize } = plan;
  const [length, height] = brickSize;
  const rows: Row[] = [];
  const [first, last] = [distanceAlong(side, ...side.from), distanceAlong(side, ...side.to)];
  for (let course = 0; ; course++) {
    // A course's upper corners may go into the tiles, but not through them.
    const top = (course + 1) * height - (TILE_FLOOR - 0.03) / pitch.cosine;
    const reach = (neighbour: Side, inset: number): number => reachOf(side, neighbour, pitch, inset, top);
    const from = Math.max(reach(before, 0), reach(before, thickness), first);
    const to = Math.min(reach(after, 0), reach(after, thickness), last);
    if (to - from < 0.05) return rows;
    const stuff: Stuff = { seed: hashInteger(seed, course), color, form: 'brick' };
    const heights = around((course + 0.5) * height, height + 2 * STONEWORK.overlap);
    rows.push(filling(stuff, [from, to], heights, [0, thickness], length, ((course % 2) * length) / 2));
  }
}

/** Rafters against the wall, barge boards at the verge, and the purlins between them. */
function timbers(plan: RoofPlan, pitch: Pitch, gable: Gable, seed: number): Row[] {
  const { overhang, thickness, brickSize } = plan;
  const { side, before, after } = gable;
  const timber = (color: number, place: number): Stuff => ({ seed: hashInteger(~seed, place), color, form: 'timber' });
  const lift = (TILE_FLOOR - 0.01) / pitch.cosine;
  const foot = -overhang * pitch.tangent;
  // Where a wing's sides are not square to its end, courses stop further from the roof.
  const skew = Math.max(-turnCosine(side, before), -turnCosine(side, after), 0) * thickness * pitch.tangent;
  const wall = profileOf(gable, pitch, 0, 0);
  const rows = rakes(timber(OAK, 0), wall, lift, brickSize[1] + skew + lift + 0.04, [-0.1, 0.05]);

  const [, [peak, top]] = wall;
  const post = (brickSize[1] + skew) * 1.5 + 0.1 * pitch.tangent;
  rows.push(filling(timber(OAK, 1), around(peak, 0.16), [-0.1, 0.07], [Math.max(top - post, 0), top + lift / 2]));
  if (overhang < 0.15) return rows;

  const verge = profileOf(gable, pitch, -overhang, foot);
  const drop = Math.min(BARGE_WIDTH / pitch.cosine, verge[1][1] - foot);
  const outer = overhang - 0.02;
  rows.push(...rakes(timber(WALNUT, 2), verge, lift, drop, [outer - BOARD_THICKNESS, outer]));
  const pendant = [verge[1][1] - drop - 0.22, verge[1][1] + lift] as const;
  rows.push(filling(timber(WALNUT, 3), around(verge[1][0], 0.13), [outer - 0.1, outer + 0.03], pendant));

  if (Math.abs(turnCosine(side, before)) + Math.abs(turnCosine(side, after)) > 0.1) return rows;
  const purlins = Math.max(Math.round(top / pitch.sine / 1.6), 1);
  for (let purlin = 0; purlin < purlins; purlin++) {
    const height = 0.1 * pitch.sine + (purlin * top) / purlins;
    const [[start], , [end]] = profileOf(gable, pitch, 0, height);
    for (const along of [start + PURLIN / 2, end - PURLIN / 2])
      rows.push(
        filling(timber(WALNUT, 4 + purlin), around(along, PURLIN), [-0.1, outer - 0.03], [height - PURLIN, height]),
      );
  }
  return rows;
}

/** Two boards under a section that is raised by `lift`. Each is `drop` from top to bottom, measured plumb. */
function rakes(stuff: Stuff, [first, peak, last]: Vec2[], lift: number, drop: number, [back, front]: Vec2): Row[] {
  return [first, last].map(([x, z], which): Row => {
    const length = hypot(peak[0] - x, peak[1] - z);
    const [alongX, alongZ] = [(peak[0] - x) / length, (peak[1] - z) / length];
    const cosine = Math.abs(alongX);
    const width = drop * cosine;
    const [downX, downZ] = [(Math.sign(alongX) * alongZ * width) / 2, lift - (cosine * width) / 2];
    // At a sharp peak a square end would come out through the other slope.
    const short = Math.min(
      Math.max((width * (alongZ * alongZ - cosine * cosine)) / (2 * alongZ * cosine), 0),
      length / 2,
    );
    return {
      seed: stuff.seed + which,
      color: stuff.color,
      form: stuff.form,
      from: x + downX,
      to: peak[0] + downX - alongX * short,
      pitch: 2 * PLANK,
      phase: 0,
      y: (back + front) / 2 - 0.006 * which,
      height: front - back,
      offset: z + downZ,
      endOffset: peak[1] + downZ - alongZ * short,
      depth: width,
    };
  });
}
