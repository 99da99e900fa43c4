// A fence or a hedge round each house and its yard, wherever there is room for one.

import type { Box, Vec2 } from '../../values/box.js';
import {
  cornersOf,
  distance,
  divide,
  type Line,
  partWay,
  runsOf,
  subdivide,
  toWorld,
  yawTowards,
} from '../../values/flat.js';
import type { Dice } from '../dice.js';
import type { Draft } from '../draft.js';
import { drawFigure, longAxisOf } from '../figure.js';
import { layAlong } from '../lay-along.js';
import type { House } from './builders.js';

/** The metres from the eaves that are tried for each side of a garden, and for its front. */
const SIDE_ROOMS = [3.4, 2.6, 1.9, 1.3, 0.8];
const FRONT_ROOMS = [4.5, 3.5, 2.7, 2, 1.4, 0.9];
const GAPS = {
  lane: 0.8,
  path: 0.35,
  building: 0.25,
  open: 0.2,
  edge: 1.2,
  gateway: 0.5,
  prop: 0.3,
  steps: 0,
  bridge: 0,
};
/** A fence along a neighbour's is left out, so that the two share one. One across it runs up to it. */
const [ALONGSIDE, ACROSS] = [1.3, 0.15];
/** Rise over run past which the banks of pads would swallow a fence. */
const STEEPEST = 0.24;
const SHORE = 3.5;
const SAMPLE = 0.4;
const SHORTEST_RUN = 1.5;
/** Metres between two pieces, which lean apart or together on uneven ground. */
const JOINT = 0.01;
/** At a corner one leans sideways toward the other, by more. */
const CORNER = 0.07;
/** The share of houses that stand on open ground, and of the rest that have no fence in front. */
const [UNFENCED, OPEN_FRONT] = [0.1, 0.25];
/** The pieces of one house have places that differ from its own by less than this. */
const MOST_PIECES = 4096;

/** In the house's own space. It takes about half of the ground between the house and each neighbour. */
function gardenOf({ claims }: Draft, { figure: { box }, at, yaw }: House, yard: Box | undefined, dice: Dice): Box {
  const [left, right] = [0, 2].map((side) => {
    const xAt = (room: number): number => box[side] + (side - 1) * room;
    const room = SIDE_ROOMS.find((each) => {
      const line = [1, 3].map((end): Vec2 => [xAt(each), box[end]]);
      return claims.isClear(toWorld(line, at, yaw), { building: 0.9 * each, lane: 1.2, edge: 1.6, open: 0.5 });
    });
    return xAt(room ?? SIDE_ROOMS[SIDE_ROOMS.length - 1]);
  });
  const room = FRONT_ROOMS.find((each) => {
    const line = [0, 2].map((end): Vec2 => [box[end], box[3] + each]);
    return claims.isClear(toWorld(line, at, yaw), { lane: 1.2, open: 0.5, building: 0.6 });
  });
  // With no front garden, the fence turns in to the side walls.
  const front = room === undefined || dice.roll('open front') < OPEN_FRONT ? (box[1] + 3 * box[3]) / 4 : box[3] + room;
  return [left, Math.min(yard?.[1] ?? Infinity, box[1] - 1.5) - 0.4, right, front];
}

/** The stretches of a line, `half` metres wide on each side, on which a fence can stand. */
function openRuns({ claims, survey, depths }: Draft, line: Line, half: number, fromGardens: number): Line[] {
  const gaps = Object.fromEntries(
    Object.entries({ ...GAPS, garden: fromGardens }).map(([kind, gap]) => [kind, gap + half]),
  );
  const isOpen = (at: Vec2): boolean =>
    depths.at(at) > 1 &&
    survey.slopes.at(at) < STEEPEST &&
    Math.min(survey.toWater.at(at), survey.toBuilt.at(at)) > SHORE + half &&
    claims.isClear([at], gaps);
  return runsOf(subdivide(line, SAMPLE), isOpen)
    .map((run) => [run[0], run[run.length - 1]])
    .filter(([from, to]) => distance(from, to) >= SHORTEST_RUN);
}

/** Call it once the boundary is fenced. The pieces count among their house's local props. */
export function fenceGardens(draft: Draft, houses: readonly House[], yards: readonly (Box | undefined)[]): void {
  houses.forEach((house, index) => {
    const { slot, at, yaw, placement: parent } = house;
    const [column, row, rank] = draft.placements[parent].place;
    const dice = draft.dice('gardens').at(column, row, rank);
    if (!slot.gardenFences?.length || dice.roll('unfenced') < UNFENCED) return;
    const figure = drawFigure(draft.recipe, slot.gardenFences, dice);
    const { length, width } = longAxisOf(figure);
    const garden = gardenOf(draft, house, yards[index], dice);
    const [left, back, right, front] = garden;
    const half = width / 2;
    // The front and the back take the corners, and the sides fit between them.
    const across = [back, front].map((z) => [left - half, right + half].map((x): Vec2 => [x, z]));
    const along = [left, right].map((x) => [back + half + CORNER, front - half - CORNER].map((z): Vec2 => [x, z]));
    const runs = [
      ...across.flatMap((line) => openRuns(draft, toWorld(line, at, yaw), half, ACROSS)),
      ...(front - back > width ? along : []).flatMap((line) =>
        openRuns(draft, toWorld(line, at, yaw), half, ALONGSIDE),
      ),
    ];
    let number = 0;
    for (const run of runs) {
      const posts = divide(run, Math.max(Math.round(distance(run[0], run[1]) / Math.max(length, SHORTEST_RUN)), 1));
      for (let post = 1; post < posts.length; post++) {
        const [from, to] = [posts[post - 1], posts[post]];
        const inset = JOINT / 2 / distance(from, to);
        const laid = layAlong(figure, [partWay(from, to, inset), partWay(to, from, inset)], yawTowards(from, to) + 90);
        const place = [column, row, -1 - rank * MOST_PIECES - number++] as const;
        draft.placements.push({ slot: `${slot.id}_local_props`, place, role: 'prop', ...laid, parent });
      }
      draft.claims.add({ kind: 'hedge', outline: run, radius: half });
    }
    if (runs.length > 0)
      draft.claims.add({ kind: 'garden', outline: toWorld(cornersOf(garden), at, yaw), radius: half });
  });
}
