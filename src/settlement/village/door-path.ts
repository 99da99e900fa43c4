import type { Vec2 } from '../../values/box.js';
import { padBox } from '../../values/box.js';
import {
  cornersOf,
  distance,
  facing,
  type Line,
  lineLength,
  roundCorners,
  step,
  toWorld,
  wrapDegrees,
} from '../../values/flat.js';
import { comeWithin } from '../claims.js';
import { doorOf, type Figure } from '../figure.js';
import type { Station } from '../streets.js';
import { pointOf, type Village } from './village.js';

export const PATH_WIDTH = 1.2;
const GAPS = {
  building: PATH_WIDTH / 2 + 0.15,
  prop: PATH_WIDTH / 2 + 0.2,
  plant: PATH_WIDTH,
  edge: PATH_WIDTH,
  gateway: 0.3,
};
/** Points along the street, from the nearest, at which a path may meet it. */
const SHIFTS = [0, 2, -2, 4, -4, 7, -7, 11, -11];
/**
 * A path may climb so steeply, but for the metres that are level beside its lane and beside its house,
 * and what a pad and the steps at a door take up.
 */
const CLIMB = { grade: 0.55, level: 2.5, up: 3.5, down: 1.8 };

/** In the figure's own space: from the door out of its eaves, and round to its front if the door is elsewhere. */
function wayOut(figure: Figure): Line {
  const door = doorOf(figure);
  const quarter = Math.round(wrapDegrees(door.yaw) / 90);
  const margin = quarter === 0 ? 0.6 : 1.3;
  const [minX, minZ, maxX, maxZ] = padBox(figure.box, margin);
  const [x, z] = door.at;
  if (quarter === 0) return [door.at, [x, maxZ]];
  const side = (Math.abs(quarter) === 1 ? quarter : x - (minX + maxX) / 2) > 0 ? maxX : minX;
  const corners: Vec2[] =
    Math.abs(quarter) === 1
      ? [[side, z]]
      : [
          [x, minZ],
          [side, minZ],
        ];
  // A point just before and after each corner keeps the rounded path off the walls.
  return [door.at, ...corners.flatMap((corner) => [corner, corner]), [side, maxZ], [side, maxZ]];
}

/** The path from a street to the door of a house that would stand at a place; undefined if none is clear and dry. */
export function findDoorPath(
  { draft }: Village,
  figure: Figure,
  at: Vec2,
  yaw: number,
): { from: Station; points: Line } | undefined {
  const out = toWorld(wayOut(figure), at, yaw);
  const porch = out[out.length - 1];
  const nearest = draft.streets.nearest(step(porch, facing(yaw), 2));
  if (!nearest) return undefined;
  const walls = toWorld(cornersOf(figure.box), at, yaw);
  for (const shift of SHIFTS) {
    const from = { street: nearest.street, index: nearest.index + shift };
    const start: Vec2 | undefined = pointOf(from);
    if (!start || comeWithin([start, porch], walls, 0.3) || draft.depths.at(start) < 2) continue;
    const lead = step(porch, facing(yaw), 0.35 * Math.min(distance(porch, start), 8));
    const points = roundCorners([start, lead, ...out.toReversed()], 1);
    const rise = draft.survey.heights.at(out[0]) - draft.survey.heights.at(start);
    const bed = from.street.width / 2 + CLIMB.level;
    const run = lineLength(points.filter((point) => draft.streets.distanceTo(point) > bed)) - CLIMB.level;
    const isTooFar = Math.max(rise - CLIMB.up, -rise - CLIMB.down) > CLIMB.grade * Math.max(run, 0);
    if (isTooFar && !draft.options.site?.locked) continue;
    const passable = points.every(
      (point, index) =>
        draft.survey.toWater.at(point) > 2.5 &&
        draft.survey.toBuilt.at(point) > 1 &&
        draft.survey.slopes.at(point) < 0.65 &&
        (index === 0 || draft.claims.isClear([points[index - 1], point], GAPS)),
    );
    if (passable) return { from, points };
  }
  return undefined;
}
