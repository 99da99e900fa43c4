// A building as a land sees it before any brick is planned: where it stands, and what ground it claims.

import type { Building, House, Wall, WallPoint } from '../../masonry/building.js';
import { contentHash } from '../../math/content-hash.js';
import { hypot, lerp } from '../../math/scalar.js';
import { cosDegrees, sinDegrees } from '../../math/trigonometry.js';
import { findNearest } from '../../path/nearest.js';
import { Spline } from '../../path/spline.js';
import { type Box, boxesTouch, boxOwns, padBox, uniteBoxes, type Vec2 } from '../../values/box.js';
import { createShapes, type Shapes } from '../../values/features.js';
import { formatCount, LIMITS } from '../../values/limits.js';
import { WorldloomError } from '../../values/problem.js';
import { boxOfSamples, type Positions, rangeOf } from '../../values/samples.js';
import type { ThingLabel } from '../../values/things.js';
import type { WallLine } from '../../values/works.js';

/** A short piece of a wall's centre line, or a house's outline. */
export interface Claim {
  readonly shape: Shapes;
  /** Outlines within it that are not claimed. */
  readonly holes?: Shapes;
  /** Metres beyond the shape. */
  readonly reach: number;
  /** It holds the bricks too. */
  readonly box: Box;
  readonly hash: string;
}

/** Runs a call to the kernel, and makes its complaints point at the node's parameter. */
export type Blame = <Result>(call: () => Result) => Result;

export interface Lot {
  readonly id: string;
  readonly building: Building;
  /** A wall's centre line, or a house's outline and then its courtyards. A closed one repeats its first corner. */
  readonly lines: readonly (readonly Vec2[])[];
  /** Absent for a house. */
  readonly wall?: WallLine;
  readonly claims: readonly Claim[];
  readonly box: Box;
  readonly blame: Blame;
  /** In place of its node's, after an edit. */
  readonly label?: Pick<ThingLabel, 'tags' | 'attributes'>;
}

/** Metres beyond a building's faces that it claims. */
export const VERGE = 0.5;
/** Metres beyond its faces and eaves that copings, corbels, steps and mitred corners may reach. */
const PROJECTION = 4;
const LONGEST_EDGE = 2;
const EDGES_PER_CLAIM = 12;
const CIRCLE_SIDES = 32;

function claimOf(shape: Shapes, reach: number, overhang: number, holes?: Shapes): Claim {
  const box = padBox(boxOfSamples(shape), 1.5 * reach + overhang + PROJECTION);
  return { shape, holes, reach, box, hash: contentHash(shape, holes, reach) };
}

export function pointOf(entry: Wall['through'][number]): WallPoint {
  return 'length' in entry ? { at: entry } : entry;
}

function flattened(spline: Spline): Shapes {
  try {
    return spline.flatten({ tolerance: 0.03 });
  } catch (error) {
    if (!(error instanceof WorldloomError) || error.code !== 'LIMIT_EXCEEDED') throw error;
    // A spline's own advice is to raise its tolerance, which a wall does not have.
    const message = `its curves come to over ${formatCount(LIMITS.splineCorners)} corners. Split it into several walls, or set tangent to linear.`;
    throw new WorldloomError(error.code, message, { ...error.details, path: 'through' });
  }
}

export function wallLot(id: string, wall: Wall & { thickness: number }, blame: Blame): Lot {
  const { closed, tangent } = wall;
  const points = wall.through
    .map(pointOf)
    .map(({ height: _height, color: _color, thickness = wall.thickness, ...point }) => ({
      ...point,
      width: thickness,
    }));
  const { x, z, cornerAttributes = {} } = blame(() => flattened(new Spline({ points, closed, tangent })));
  const line: Vec2[] = [[x[0], z[0]]];
  const widths = [cornerAttributes.width[0]];
  const claims: Claim[] = [];
  // Claims start afresh at each given point, so that an edit leaves those of other segments as they were.
  let first = 0;
  for (let from = 0; from < x.length - (closed ? 0 : 1); from++) {
    const to = (from + 1) % x.length;
    const edges = Math.ceil(hypot(x[to] - x[from], z[to] - z[from]) / LONGEST_EDGE);
    for (let edge = 1; edge <= edges; edge++) {
      const at = (column: Float64Array): number =>
        edge === edges ? column[to] : lerp(column[from], column[to], edge / edges);
      line.push([at(x), at(z)]);
      widths.push(at(cornerAttributes.width));
      if (line.length - first <= EDGES_PER_CLAIM && !(edge === edges && cornerAttributes.knot[to])) continue;
      const own = widths.slice(first);
      const claim = claimOf(createShapes('path', [line.slice(first)]), rangeOf(own)[1] / 2 + VERGE, 0);
      // Roads are planned around each width, and not only the greatest.
      claims.push({ ...claim, hash: `${claim.hash} ${own}` });
      first = line.length - 1;
    }
  }
  const [xs, zs] = [0, 1].map((axis) => Float64Array.from(line, (corner) => corner[axis]));
  const columns = { x: xs, z: zs, widths: Float64Array.from(widths) };
  return {
    id,
    building: wall,
    lines: [line],
    wall: columns,
    claims,
    box: claims.map(({ box }) => box).reduce(uniteBoxes),
    blame,
  };
}

function outlineOf({ outline, radius, size = [0, 0] }: House): readonly Vec2[] {
  if (outline) return outline;
  const [x, z] = size.map((side) => side / 2);
  if (!radius)
    return [
      [-x, -z],
      [x, -z],
      [x, z],
      [-x, z],
    ];
  const around = radius / cosDegrees(180 / CIRCLE_SIDES);
  const turns = Array.from({ length: CIRCLE_SIDES }, (_, side) => (360 * side) / CIRCLE_SIDES);
  return turns.map((turn) => [around * cosDegrees(turn), around * sinDegrees(turn)]);
}

/** The house must name its `size`, `radius` or `outline`. */
export function houseLot(id: string, house: House, blame: Blame): Lot {
  const { center = [0, 0], yaw = 0, courtyards = [], overhang = 0 } = house;
  const [cosine, sine] = [cosDegrees(yaw), sinDegrees(yaw)];
  const [outline, ...yards] = [outlineOf(house), ...courtyards].map((ring) =>
    ring.map(([x, z]): Vec2 => [center[0] + cosine * x + sine * z, center[1] - sine * x + cosine * z]),
  );
  const holes = yards.length > 0 ? createShapes('polygon', yards) : undefined;
  const claim = claimOf(createShapes('polygon', [outline]), VERGE, 2 * overhang, holes);
  const lines = [outline, ...yards].map((ring) => (`${ring[0]}` === `${ring.at(-1)}` ? ring : [...ring, ring[0]]));
  return { id, building: house, lines, claims: [claim], box: claim.box, blame };
}

export function middleOf([west, north, east, south]: Box): Vec2 {
  return [(west + east) / 2, (north + south) / 2];
}

/** A house's centre, unless its outline was drawn somewhere else. */
export function anchorOf({ building, box }: Lot): Vec2 {
  const center = building.type === 'wall' ? undefined : building.center;
  return center && boxOwns(box, ...center) ? center : middleOf(box);
}

export function lotsNear(lots: readonly Lot[], box: Box): Lot[] {
  return lots.filter((lot) => boxesTouch(lot.box, box));
}

export function claimsNear(lots: readonly Lot[], box: Box): Claim[] {
  return lotsNear(lots, box).flatMap(({ claims }) => claims.filter((claim) => boxesTouch(claim.box, box)));
}

/** Metres from each position to the ground that the lots claim: zero or less on it, and at most `maxDistance`. */
export function distancesToLots(lots: readonly Lot[], positions: Positions, maxDistance: number): Float64Array {
  return distancesToClaims(claimsNear(lots, padBox(boxOfSamples(positions), maxDistance)), positions, maxDistance);
}

export function distancesToClaims(
  claims: readonly Omit<Claim, 'hash'>[],
  positions: Positions,
  maxDistance: number,
): Float64Array {
  const least = new Float64Array(positions.x.length).fill(maxDistance);
  for (const { shape, holes, reach, box } of claims) {
    const [west, north, east, south] = padBox(box, maxDistance);
    const rows: number[] = [];
    for (let row = 0; row < least.length; row++) {
      const [x, z] = [positions.x[row], positions.z[row]];
      if (x >= west && x <= east && z >= north && z <= south) rows.push(row);
    }
    const [x, z] = [positions.x, positions.z].map((column) => Float64Array.from(rows, (row) => column[row]));
    const [outer, inner] = [shape, holes].map((each) => each && findNearest({ x, z }, each).distance);
    for (const [at, row] of rows.entries())
      least[row] = Math.min(least[row], Math.max(outer?.[at] ?? 0, -(inner?.[at] ?? Infinity)) - reach);
  }
  return least;
}
