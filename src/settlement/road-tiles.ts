import { clamp } from '../math/scalar.js';
import { DEGREE, tan } from '../math/trigonometry.js';
import type { Vec2, Vec3 } from '../values/box.js';
import { divide, facing, lineLength, runsOf, step, subdivide, wrapDegrees, yawAt, yawTowards } from '../values/flat.js';
import { Claims } from './claims.js';
import { Dice } from './dice.js';
import { type Draft, placeGiver } from './draft.js';
import { drawFigure, type Figure, figureOf, longAxisOf, outlineOf } from './figure.js';
import { layAlong } from './lay-along.js';
import type { Lane, Placement } from './plan.js';

/** Longer tiles would cut the corners of a bend. */
const LONGEST_TILE = 6;
/** Tiles that overlap lie this many metres apart in height, or they would flicker. */
const SHIM = 0.003;
/** Metres within the edge of a road up to which tiles are laid, and past which one goes under its surface. */
const [OVERLAP, WELL_ON] = [0.3, 0.9];
/** Metres above the ground, which is less than a road's surface. */
const TUCKED = 0.025;

export function tileOf({ recipe, seed }: Pick<Draft, 'recipe' | 'seed'>): Figure | undefined {
  return recipe.road && drawFigure(recipe, [recipe.road], Dice.of(seed, 'road'));
}

/** The width that a lane has: about that of the recipe's road model, if there is one. */
export function laneWidth(draft: Draft, usual: number): number {
  const tile = tileOf(draft);
  return tile ? clamp(longAxisOf(tile).width, 0.75 * usual, 1.5 * usual) : usual;
}

/** Tiles from end to end of a line, as wide as its lane. */
export function tilesAlong(
  tile: Figure,
  { points, width, kind }: Pick<Lane, 'points' | 'width' | 'kind'>,
  placeOf: (at: Vec2) => Vec3,
): Placement[] {
  if (points.length < 2) return [];
  const long = longAxisOf(tile);
  const length = clamp((long.length * width) / (long.width || width), 1, LONGEST_TILE);
  const joints = divide(points, Math.max(Math.round(lineLength(points) / length), 1));
  const yaws = joints.slice(1).map((to, at) => yawTowards(joints[at], to));
  return yaws.map((yaw, at) => {
    // Each reaches far enough past a joint to close the outside of the bend.
    const lap = (other = yaw): number =>
      (width / 2) * tan((Math.min(Math.abs(wrapDegrees(other - yaw)), 60) * DEGREE) / 2);
    const from = step(joints[at], facing(yaw), -lap(yaws[at - 1]));
    const laid = layAlong(tile, [from, step(joints[at + 1], facing(yaw), lap(yaws[at + 1]))], yaw, width);
    const lift = laid.lift + SHIM * (2 * ['path', 'lane', 'main'].indexOf(kind) + (at % 2));
    return { slot: 'road', place: placeOf(laid.at), role: 'road', ...laid, lift };
  });
}

/** Lays the recipe's road model, if it has one, along every lane and path, but not over water or an earlier road. */
export function layRoadTiles(draft: Draft): void {
  const tile = tileOf(draft);
  if (!tile) return;
  const placeOf = placeGiver();
  const [roads, middles] = [OVERLAP, WELL_ON].map((inset) => {
    const claims = new Claims();
    for (const { points, width } of draft.roads) claims.addLine('lane', points, Math.max(width - 2 * inset, 0.1));
    return claims;
  });
  // One that meets a road at a slant reaches far into it, and so goes under its surface.
  const tucked = (laid: Placement): Placement => {
    const outline = outlineOf(figureOf(draft.recipe, { ...tile.entry, yaw: 0 }, laid.scale), laid.at, laid.yaw);
    const thickness = tile.shape.extent.max[1] * laid.scale[1];
    return middles.isClear(outline, { lane: 0 }) ? laid : { ...laid, lift: Math.min(laid.lift, TUCKED - thickness) };
  };
  for (const lane of draft.lanes) {
    const line = subdivide(lane.points, 0.25);
    const edges = [-0.5, 0, 0.5].map((side) =>
      draft.survey.areOpen(
        line.map((point, at) => step(point, facing(yawAt(line, at) + 90), side * lane.width)),
        0,
      ),
    );
    const isBare = (point: Vec2, at: number): boolean =>
      edges.every((dry) => dry[at]) && roads.isClear([point], { lane: 0 });
    for (const points of runsOf(line, isBare))
      draft.placements.push(...tilesAlong(tile, { ...lane, points }, placeOf).map(tucked));
  }
}
