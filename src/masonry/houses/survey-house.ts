// From a house's description to its floor level, the spans of its walls, and what its neighbours see of it.

import { hashInteger, hashSeed } from '../../math/hash.js';
import { hypot, lerp } from '../../math/scalar.js';
import { cos, DEGREE, sin, tan } from '../../math/trigonometry.js';
import { sidesOf } from '../../mesh/rings.js';
import { padBox, type Vec2 } from '../../values/box.js';
import { lazy } from '../../values/value.js';
import type { HeightAt } from '../building.js';
import type { CheckedHouse } from '../check-house.js';
import {
  type Arc,
  arcBetween,
  beside,
  facing,
  LONGEST_ARC,
  type Pose,
  straightArc,
  turnBetween,
} from '../walls/arc.js';
import type { Body } from '../walls/junctions.js';
import { BAY_LENGTH, countBays, footingsOf, parapetCourses } from '../walls/profile.js';
import { boundsOf, countLeaves, type Joint, SHARPEST, type Span, stretchOn } from '../walls/span.js';
import { Plot } from './plot.js';

export interface HouseSurvey {
  readonly id: string;
  readonly house: CheckedHouse;
  readonly seed: number;
  readonly plot: Plot;
  /** The height from which its courses count, and the course that stands on its ground floor. */
  readonly datum: number;
  readonly firstCourse: number;
  /** Heights in the world. */
  readonly floor: number;
  readonly eaves: number;
  /** One for each side. Their left faces are its outer ones. */
  readonly spans: readonly Span[];
  readonly body: Body;
}

type Side = { arcs: Arc[]; start: Joint; end: Joint };

/** Metres between the highest ground and the floor, at least. */
const FREEBOARD = 0.06;
const COPING = 0.2;

function circleSide({ center, yaw, stonework }: CheckedHouse, radius: number): Side {
  const length = 2 * Math.PI * radius;
  // Whole bays to an arc keep merlons evenly spaced. They stand closer on a tower than on a wall.
  const bays = stonework.crown !== 'battlements' ? 3 : radius < 5 ? 0.8 : radius < 8 ? 2 : 3;
  const count = Math.max(Math.ceil(length / (bays * BAY_LENGTH)), 8);
  const poses = Array.from({ length: count }, (_, at): Pose => {
    const angle = (2 * Math.PI * at) / count - yaw * DEGREE;
    return { x: center[0] + radius * cos(angle), z: center[1] + radius * sin(angle), dx: -sin(angle), dz: cos(angle) };
  });
  const joint = { turn: 0, matched: true, seed: 0 };
  return { arcs: poses.map((pose, at) => arcBetween(pose, poses[(at + 1) % count])), start: joint, end: joint };
}

/** Cuts the tip off each corner too sharp for one wall's stones to stay within the other's. */
function blunted(ring: readonly Vec2[], thickness: number): Vec2[] {
  return ring.flatMap((corner, at): Vec2[] => {
    const [before, after] = [ring.at(at - 1) as Vec2, ring[(at + 1) % ring.length]];
    const turn = turnBetween(facing(before, corner), facing(corner, after));
    if (turn <= SHARPEST) return [corner];
    const sides = [before, after].map(([x, z]) => hypot(x - corner[0], z - corner[1]));
    const setback = Math.min((0.55 * thickness) / cos(turn / 2), 0.48 * Math.min(...sides));
    return [before, after].map((toward) => beside(facing(corner, toward), 0, setback)).map(({ x, z }) => [x, z]);
  });
}

function ringSides(ring: readonly Vec2[], seed: number): Side[] {
  const edges = sidesOf(ring);
  const joints = edges.map(([from, to], at): Joint => {
    const [before] = edges.at(at - 1) as [Vec2, Vec2];
    return { turn: turnBetween(facing(before, from), facing(from, to)), matched: true, seed: hashInteger(seed, at) };
  });
  return edges.map(([from, to], at) => {
    const count = Math.ceil(hypot(to[0] - from[0], to[1] - from[1]) / LONGEST_ARC);
    const place = (cut: number): Vec2 => [lerp(from[0], to[0], cut / count), lerp(from[1], to[1], cut / count)];
    const arcs = Array.from({ length: count }, (_, cut) => straightArc(place(cut), place(cut + 1)));
    return { arcs, start: joints[at], end: joints[(at + 1) % joints.length] };
  });
}

export function surveyHouse(id: string, house: CheckedHouse, ground: HeightAt): HouseSurvey {
  const { footprint, stonework, thickness, floorLevel, roof } = house;
  const { course } = stonework;
  const seed = hashSeed(house.seed, 'house');
  const plot = new Plot(house);
  const datum = floorLevel ?? 0;
  const firstCourse = floorLevel === undefined ? Math.ceil((plot.highestGround(ground) + FREEBOARD) / course) : 0;
  const top = firstCourse + house.storeys * house.storeyCourses;
  const parapet = parapetCourses(stonework, Infinity);
  const crest = (top + 2 * parapet) * course + (stonework.crown === 'coping' ? COPING : 0);
  const sides =
    'radius' in footprint
      ? [circleSide(house, footprint.radius)]
      : footprint.rings.flatMap((ring, at) =>
          ringSides(
            blunted(ring, thickness).map((corner) => plot.toWorld(corner)),
            hashInteger(seed, at),
          ),
        );

  const spans = sides.map(({ arcs, start, end }, side): Span => {
    const stretches = arcs.map((arc) => stretchOn(arc, [0, 0], [thickness, thickness]));
    const shape = { stonework, stretches, start, end };
    const profile = lazy(() => {
      const bays = stretches.map((stretch, index) =>
        footingsOf(shape, index, countBays(stretch), ground, datum).map(({ bottom }) => ({
          bottom: Math.min(bottom, firstCourse - 1),
          top,
          crest,
        })),
      );
      return { datum, bays, start: { top, crest }, end: { top, crest }, parapet };
    });
    const leaves = countLeaves(thickness);
    return {
      stonework,
      stretches,
      start,
      end,
      id: `${id}/${side}`,
      building: id,
      part: id,
      seed: hashInteger(seed, ~side),
      leaves,
      bounds: boundsOf(stretches),
      profile,
    };
  });

  const eaves = datum + top * course;
  const slope = roof === 'battlements' || roof === 'none' ? 0 : tan(house.roofPitch * DEGREE);
  const body: Body = {
    building: id,
    bounds: padBox(plot.bounds, house.overhang + 1),
    thickness,
    inset: (x, z) => plot.inset(x, z),
    // A gable stands as high as the ridge, which is no higher than the widest circle within the outline allows.
    heightsAt: (x, z) => [
      eaves,
      datum + crest + slope * (roof === 'gable' ? widest() : Math.max(plot.inset(x, z), 0) + 0.5),
    ],
  };
  const widest = (): number => Math.min(plot.bounds[2] - plot.bounds[0], plot.bounds[3] - plot.bounds[1]) / 2;
  return { id, house, seed, plot, datum, firstCourse, floor: datum + firstCourse * course, eaves, spans, body };
}
