// The door and the windows that a house gets unasked: in columns, clear of corners, of its own openings and of neighbours.

import { hashInteger, unitFloat } from '../../math/hash.js';
import { hypot } from '../../math/scalar.js';
import { cosDegrees, sinDegrees } from '../../math/trigonometry.js';
import type { HeightAt } from '../building.js';
import type { CheckedOpening } from '../check-opening.js';
import { type Placed, placeOpening, ringFor } from '../openings/place.js';
import { beside, type Pose, poseOn } from '../walls/arc.js';
import type { Body } from '../walls/junctions.js';
import { mitreOf, type Span } from '../walls/span.js';
import { stepsLand } from './steps.js';
import type { HouseSurvey } from './survey-house.js';

/** A place on an outer face where openings may stand above one another. */
interface Column {
  readonly name: string;
  readonly seed: number;
  readonly span: Span;
  readonly pose: Pose;
  /** Metres of wall to each side that are its own. */
  readonly room: number;
  /** From 0 at the middle of its side. */
  readonly offCentre: number;
  /** On a round tower, windows take turns by storey. */
  readonly parity?: number;
}

const STYLES = {
  house: { spacing: 2.3, width: 0.85, blank: 0.12 },
  tower: { spacing: 3.4, width: 0.55, blank: 0.15 },
};
/** Keeps a hole off the course lines, whose bricks overlap them. */
export const OFF_LINE = 0.02;

function columnsOf({ house, spans, seed }: HouseSurvey): Column[] {
  const { spacing } = STYLES[house.type];
  return spans.flatMap((span, side): Column[] => {
    const { stretches } = span;
    const length = stretches.length * stretches[0].length;
    const poseAt = (metres: number): Pose => {
      const along = ((metres / length) % 1) * stretches.length;
      return poseOn(stretches[Math.floor(along)], along % 1);
    };
    const column = (at: number, metres: number, room: number, offCentre: number, parity?: number): Column => ({
      name: `${side}.${at}`,
      seed: hashInteger(hashInteger(seed, side), at),
      span,
      pose: poseAt(metres),
      room,
      offCentre,
      parity,
    });
    if ('radius' in house.footprint) {
      const count = 2 * Math.max(Math.round(length / (1.5 * spacing)), 2);
      const room = Math.min(length / count, 0.6 * house.footprint.radius);
      return Array.from({ length: count }, (_, at) =>
        column(at, length * (0.25 + at / count), room, 0, house.type === 'tower' ? at % 2 : undefined),
      );
    }
    const [first, last] = [span.start, span.end].map((joint) => Math.max(-mitreOf(joint) * house.thickness, 0) + 0.35);
    const usable = length - first - last;
    const count = Math.max(Math.floor(usable / spacing), 1);
    return Array.from({ length: usable > 0.8 ? count : 0 }, (_, at) =>
      column(at, first + (usable * (at + 0.5)) / count, usable / count / 2, Math.abs(at - (count - 1) / 2)),
    );
  });
}

/** `own` are the openings that it was given, and any others near it. */
export function usualOpenings(
  survey: HouseSurvey,
  own: readonly Placed[],
  bodies: readonly Body[],
  ground: HeightAt,
): Placed[] {
  const { id, house, floor } = survey;
  const { course } = house.stonework;
  const style = STYLES[house.type];
  const storey = house.storeyCourses * course;
  const columns = columnsOf(survey);
  const placed: Placed[] = [];
  const place = ({ name, span, pose, room }: Column, level: number, opening: Omit<CheckedOpening, 'at'>): boolean => {
    const half = opening.width / 2 + ringFor(opening.width);
    const [low, high] = [floor + opening.sill, floor + opening.sill + opening.height];
    const crowded = [...own, ...placed].some(
      (other) =>
        hypot(other.pose.x - pose.x, other.pose.z - pose.z) < hypot(half + other.width / 2 + other.ring, other.depth) &&
        low < other.sill + other.height + 2 * other.ring &&
        high > other.sill - 2 * other.ring,
    );
    const probes = [-half, 0, half].flatMap((along) =>
      [-0.1, house.thickness + 0.1].map((side) => beside(pose, side, along)),
    );
    const hidden = probes.some(({ x, z }) => {
      return (
        ground(x, z) > low + 0.1 ||
        bodies.some((body) => body.inset(x, z) > (body.span ? -0.35 : -0.8) && body.heightsAt(x, z)[1] > low - 1)
      );
    });
    // Near a sharp corner, the next wall lies just behind this one.
    const backed =
      'rings' in house.footprint &&
      [1, 5].some((probe) => survey.plot.inset(probes[probe].x, probes[probe].z) < house.thickness - 0.15);
    if (half > room || crowded || hidden || backed) return false;
    placed.push(placeOpening(`${id}/${name}.${level}`, { ...opening, at: [pose.x, pose.z] }, [span], ground, floor));
    return true;
  };

  const shape = house.type === 'tower' || unitFloat(hashInteger(survey.seed, 1)) < 0.5 ? 'arched' : 'square';
  if (house.door) {
    const [frontX, frontZ] = [sinDegrees(house.yaw), cosDegrees(house.yaw)];
    const merit = ({ pose, span, offCentre }: Column): number =>
      Math.round(100 * (pose.dz * frontX - pose.dx * frontZ)) +
      Math.min(span.stretches.length * span.stretches[0].length, 20) / 4 -
      offCentre / 100;
    const height = Math.min(2.25, storey - 0.45) - 2 * OFF_LINE;
    const ranked = columns.toSorted((a, b) => merit(b) - merit(a));
    const placeDoor = (suits: (column: Column) => boolean): boolean =>
      [1.2, 0.8].some((width) =>
        ranked.some(
          (column) =>
            suits(column) && place(column, 0, { width, height, sill: OFF_LINE, shape: 'arched', fitting: 'door' }),
        ),
      );
    if (!placeDoor(({ pose }) => stepsLand(pose, floor, ground))) placeDoor(() => true);
  }
  const sill = Math.max(Math.round((0.3 * storey) / course), 1) * course + OFF_LINE;
  const height = Math.max(Math.round(Math.min(0.4 * storey, 2.4) / course), 1) * course - 2 * OFF_LINE;
  for (let level = house.type === 'tower' ? 1 : 0; house.windows && level < house.storeys; level++) {
    for (const column of columns) {
      if (column.parity === level % 2 || unitFloat(hashInteger(column.seed, level)) < style.blank) continue;
      const fitting =
        house.type === 'house' && shape === 'square' && column.room > style.width + 0.1 ? 'shutters' : 'glass';
      place(column, level, { width: style.width, height, sill: level * storey + sill, shape, fitting });
    }
  }
  return placed;
}
