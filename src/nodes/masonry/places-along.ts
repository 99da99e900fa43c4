// Where towers stand along a line: beside each road that crosses it, on its corners, and evenly between those.

import { clamp, hypot, lerp } from '../../math/scalar.js';
import { atan2, cosDegrees, DEGREE, sinDegrees } from '../../math/trigonometry.js';
import { distancesAlong } from '../../path/distances.js';
import { findNearest } from '../../path/nearest.js';
import { areaWithin } from '../../rivers/line.js';
import { runsWhere } from '../../roads/plan/spans.js';
import { distancesToWorks, linesOf, opensForRoads, waterLevels } from '../../terrain/land-queries.js';
import { positionsOfLine } from '../../terrain/plan-things.js';
import { padBox, type Vec2 } from '../../values/box.js';
import { createShapes, type Shapes } from '../../values/features.js';
import type { Land } from '../../values/land.js';
import { checkLimit } from '../../values/limits.js';
import { boxOfSamples, type Positions } from '../../values/samples.js';

/** Metres between the places tried, and the most of them on a line. */
const PACE = 0.25;
const MOST_STATIONS = 200_000;
/** Stations to each side of one by which its heading is taken. */
const CHORD = 12;
/** A sharper turn gets a tower. */
const CORNER = 35 * DEGREE;
/** Metres that a tower leaves to a building, a path or another tower. */
const GAP = 0.8;
/** In tower widths: how far from a road a gate's tower may stand. */
const GATE_REACH = 1.5;
/** In radii: how far outside the line a tower may stand, to clear what is within. It still bonds with the wall. */
const PROJECTION = 0.75;
/** In spacings: how far a tower may shift from its even place, and how near one on a corner may be to another. */
const SHIFT = 0.3;
const CORNER_GAP = 0.45;

export interface AlongOptions {
  readonly land?: Land;
  readonly spacing: number;
  /** Metres from a tower's centre to its farthest face. */
  readonly radius: number;
}

export interface Place {
  readonly at: Vec2;
  /** It faces into a closed line, and to the right of an open one. */
  readonly yaw: number;
}

/** A line at even paces. A closed one does not repeat its first. */
interface Stations extends Positions {
  readonly yaws: Float64Array;
  readonly pace: number;
  readonly closed: boolean;
  /** The stations nearest to its sharp corners, the sharpest first. */
  readonly corners: readonly number[];
}

function stationsOf(line: Positions, closed: boolean): Stations {
  const along = distancesAlong(line);
  const edges = along.length - 1;
  const paces = Math.min(Math.ceil(along[edges] / PACE), MOST_STATIONS);
  const pace = along[edges] / paces;
  const headingOf = (edge: number): number => atan2(line.x[edge + 1] - line.x[edge], line.z[edge + 1] - line.z[edge]);
  const inward = closed && areaWithin(line) < 0 ? 90 : -90;
  const [x, z] = [0, 1].map(() => new Float64Array(closed ? paces : paces + 1));
  for (let at = 0, edge = 0; at < x.length; at++) {
    while (edge < edges - 1 && along[edge + 1] <= at * pace) edge++;
    const share = (at * pace - along[edge]) / (along[edge + 1] - along[edge] || 1);
    [x[at], z[at]] = [line.x, line.z].map((column) => lerp(column[edge], column[edge + 1], share));
  }
  // By the chord across each station, so that on a corner it halves the angle.
  const yaws = x.map((_, at) => {
    const [behind, ahead] = [-CHORD, CHORD].map((step) =>
      closed ? (at + step + CHORD * x.length) % x.length : clamp(at + step, 0, x.length - 1),
    );
    return atan2(x[ahead] - x[behind], z[ahead] - z[behind]) / DEGREE + inward;
  });
  const turns = Array.from({ length: edges }, (_, corner) => {
    const turn = corner > 0 || closed ? Math.abs(headingOf(corner) - headingOf((corner + edges - 1) % edges)) : 0;
    return { station: Math.round(along[corner] / pace) % x.length, turn: Math.min(turn, 2 * Math.PI - turn) };
  });
  const sharp = turns.filter(({ turn }) => turn > CORNER).sort((a, b) => b.turn - a.turn);
  return { x, z, yaws, pace, closed, corners: sharp.map(({ station }) => station) };
}

/** For each station: whether it is on a road, and whether a tower there would stand clear of all but walls. */
function survey(
  stations: Positions,
  { land, radius }: AlongOptions,
): Record<'isOnRoad' | 'isFree', (at: number) => boolean> {
  if (!land) return { isOnRoad: () => false, isFree: () => true };
  const far = radius + 2 * GAP;
  const roads = land.works.filter(({ role }) => role === 'road');
  // A settlement's claims include its fence, which gives way. Of the rest only its paths matter.
  const solid = land.works.filter((works) => works.role !== 'road' && !opensForRoads(works) && !works.enclosures);
  const paths = linesOf(land, padBox(boxOfSamples(stations), far), ({ enclosures }) => !!enclosures)
    .filter(({ role }) => role === 'road')
    .map(({ points }) => positionsOfLine(points))
    .map(({ x, z }) => Array.from(x, (_, at): Vec2 => [x[at], z[at]]));
  const [toRoads, toSolid] = [roads, solid].map((works) => distancesToWorks(works, stations, far));
  const toPaths = findNearest(stations, createShapes('path', paths), { maxDistance: far }).distance;
  const [{ heights }, levels] = [land.surface.probe(stations), waterLevels(land, stations)];
  return {
    isOnRoad: (at) => toRoads[at] <= 0,
    isFree: (at) =>
      heights[at] > levels[at] && toRoads[at] >= radius && Math.min(toSolid[at], toPaths[at]) >= radius + GAP,
  };
}

function towersOn(stations: Stations, options: AlongOptions, placed: Place[]): void {
  const { x, z, yaws, pace, closed, corners } = stations;
  const { spacing, radius } = options;
  const outside = {
    x: x.map((_, at) => x[at] - PROJECTION * radius * sinDegrees(yaws[at])),
    z: z.map((_, at) => z[at] - PROJECTION * radius * cosDegrees(yaws[at])),
  };
  const rows = [stations, outside].map((row) => ({ x: row.x, z: row.z, ...survey(row, options) }));
  const [{ isOnRoad }] = rows;
  const count = x.length;
  const taken: number[] = [];
  /** Takes the first station that suits, going each of the `ways` from one. */
  const take = (from: number, ways: readonly number[], reach: number, apart = 0): void => {
    const least = Math.max(apart, 2 * radius + GAP);
    for (let step = 0; step <= reach / pace; step++) {
      for (const way of ways) {
        const at = closed ? (((from + way * step) % count) + count) % count : from + way * step;
        const row = at >= 0 && at < count ? rows.find(({ isFree }) => isFree(at)) : undefined;
        if (!row || placed.some((other) => hypot(other.at[0] - row.x[at], other.at[1] - row.z[at]) < least)) continue;
        placed.push({ at: [row.x[at], row.z[at]], yaw: yaws[at] });
        taken.push(at);
        return;
      }
    }
  };

  const wraps = closed && isOnRoad(0) && isOnRoad(count - 1);
  for (const [first, last] of runsWhere(count, isOnRoad)) {
    if (!(wraps && first === 0)) take(first, [-1], 2 * GATE_REACH * radius);
    if (!(wraps && last === count - 1)) take(last, [1], 2 * GATE_REACH * radius);
  }
  if (!closed) for (const end of [0, count - 1]) take(end, [1], 0);
  for (const corner of corners) take(corner, [1, -1], radius, CORNER_GAP * spacing);
  if (closed && taken.length === 0) take(0, [1], count * pace);

  const posts = taken.toSorted((a, b) => a - b);
  const ends = closed ? [...posts, ...posts.slice(0, 1).map((first) => first + count)] : [0, ...posts, count - 1];
  for (let stretch = 1; stretch < ends.length; stretch++) {
    const [from, to] = [ends[stretch - 1], ends[stretch]];
    const bays = Math.ceil(((to - from - 1) * pace) / spacing);
    for (let bay = 1; bay < bays; bay++) take(Math.round(lerp(from, to, bay / bays)), [1, -1], SHIFT * spacing);
  }
}

export function placesAlong({ geometry, count, starts, x, z }: Shapes, options: AlongOptions): Place[] {
  const closed = geometry === 'polygon';
  const lines = Array.from({ length: count }, (_, row): Positions => {
    const rows = Array.from({ length: starts[row + 1] - starts[row] }, (_, at) => starts[row] + at);
    const all = closed ? [...rows, rows[0]] : rows;
    const moving = all.filter((own, at) => at === 0 || x[own] !== x[all[at - 1]] || z[own] !== z[all[at - 1]]);
    return { x: Float64Array.from(moving, (own) => x[own]), z: Float64Array.from(moving, (own) => z[own]) };
  }).filter((line) => line.x.length > 1);
  const length = lines.reduce((sum, line) => sum + distancesAlong(line)[line.x.length - 1], 0);
  checkLimit('buildings', Math.ceil(length / options.spacing), 'towers along a line', 'Raise their spacing.');
  const placed: Place[] = [];
  for (const line of lines) towersOn(stationsOf(line, closed), options, placed);
  return placed;
}
