import { clamp } from '../math/scalar.js';
import { DEGREE, tan } from '../math/trigonometry.js';
import { type Draft, placeGiver } from './draft.js';
import { drawFigure, type Figure, longAxisOf } from './figure.js';
import { divide, facing, lineLength, runsOf, step, subdivide, wrapDegrees, yawTowards } from './flat.js';
import { layAlong } from './lay-along.js';

/** Longer tiles would cut the corners of a bend. */
const LONGEST_TILE = 6;
/** Tiles that overlap lie this many metres apart in height, or they would flicker. */
const SHIM = 0.003;

function tileOf(draft: Draft): Figure | undefined {
  return draft.recipe.road && drawFigure(draft.recipe, [draft.recipe.road], draft.dice('road'));
}

/** The width that a lane has: about that of the recipe's road model, if there is one. */
export function laneWidth(draft: Draft, usual: number): number {
  const tile = tileOf(draft);
  return tile ? clamp(longAxisOf(tile).width, 0.75 * usual, 1.5 * usual) : usual;
}

/** Lays the recipe's road model, if it has one, along every lane and path, as wide as that, but not over water. */
export function layRoadTiles(draft: Draft): void {
  const tile = tileOf(draft);
  if (!tile) return;
  const long = longAxisOf(tile);
  const placeOf = placeGiver();
  for (const { points, width, kind } of draft.lanes) {
    const length = clamp((long.length * width) / (long.width || width), 1, LONGEST_TILE);
    const line = subdivide(points, 0.5);
    const dry = draft.survey.areOpen(line, 0);
    for (const run of runsOf(line, (_, at) => dry[at])) {
      if (run.length < 2) continue;
      const joints = divide(run, Math.max(Math.round(lineLength(run) / length), 1));
      const yaws = joints.slice(1).map((to, at) => yawTowards(joints[at], to));
      yaws.forEach((yaw, at) => {
        // Each reaches far enough past a joint to close the outside of the bend.
        const lap = (other = yaw): number =>
          (width / 2) * tan((Math.min(Math.abs(wrapDegrees(other - yaw)), 60) * DEGREE) / 2);
        const from = step(joints[at], facing(yaw), -lap(yaws[at - 1]));
        const laid = layAlong(tile, [from, step(joints[at + 1], facing(yaw), lap(yaws[at + 1]))], yaw, width);
        const lift = laid.lift + SHIM * (2 * ['path', 'lane', 'main'].indexOf(kind) + (at % 2));
        draft.placements.push({ slot: 'road', place: placeOf(laid.at), role: 'road', ...laid, lift });
      });
    }
  }
}
