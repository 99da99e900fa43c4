// From a dungeon's gate down to its land: a landing, steps, and a short lane that a later road can carry on.

import type { NodeContext } from '../../graph/define-node.js';
import { hexColor } from '../../math/color.js';
import { contentHash } from '../../math/content-hash.js';
import { hashSeed } from '../../math/hash.js';
import { MeshBuilder } from '../../roads/build/mesh-builder.js';
import { Mason } from '../../roads/build/stonework.js';
import { type Box, boxesTouch, padBox, type Vec2 } from '../../values/box.js';
import { clipPoints, createPoints, createShapes, type PointSource } from '../../values/features.js';
import { cornersOf } from '../../values/flat.js';
import { idsByPlace } from '../../values/ids.js';
import type { Ground, Land } from '../../values/land.js';
import { boxOfSamples } from '../../values/samples.js';
import { listThings } from '../../values/things.js';
import { lazy } from '../../values/value.js';
import type { Piece } from '../../values/works.js';
import { addWorks } from '../land/add-works.js';
import { marksOf } from '../land/marks.js';
import type { Frame } from '../modules/frame.js';
import { countryOf } from '../roads/planning.js';
import { addRoads, type RouteSource } from '../roads/road-works.js';
import { APPROACH, onward } from '../settlement/entrances.js';
import { routesOf } from '../settlement/lanes.js';
import { groundRange, positionsOf, toWorld } from '../settlement/outlines.js';
import { siteKey, siteOf } from '../settlement/site.js';
import { addFlight } from '../settlement/steps.js';
import type { DungeonParams } from './params.js';

/** Metres out from the wall: to the landing's edge, to the start of the lane, and to the foot of the longest flight. */
const LANDING = 0.8;
const LANE_START = 3;
const FLIGHT_END = 9;
const LANE_WIDTH = 2.2;
const EARTHWORKS = { shoulder: 8, shoulderGrade: 0.7 };
/** Metres from the floor down to the landing, which runs on under it. */
const SILL = 0.06;

export interface Gate {
  frame(): Frame;
  /** The column of the south border that it opens. */
  column(): number;
}

function sillOf({ frame, column }: Gate): { at: Vec2; yaw: number } {
  return { at: frame().toWorld([column() + 0.5, frame().size[1]]), yaw: frame().yaw };
}

function stepsOf({ name, salt, seed }: NodeContext, gate: Gate, top: number, ground: Ground, color: string): Piece[] {
  const [sill, half, hash] = [sillOf(gate), gate.frame().cellSize[0] / 2, hashSeed(seed, 'steps')];
  const builder = new MeshBuilder();
  const mason = new Mason(builder, hexColor(color));
  const corners = cornersOf([-half, -half, half, LANDING]);
  const [low] = groundRange(
    ground,
    corners.map((corner) => toWorld(sill, corner)),
  );
  mason.block(
    (along, up, out) => {
      const [x, z] = toWorld(sill, [along, out]);
      return [x, up, z];
    },
    [-half, Math.min(low, top) - 0.1, -half],
    [half, top, LANDING],
    mason.tone(hash, 1),
    0.02,
  );
  addFlight(mason, { ...sill, at: toWorld(sill, [0, LANDING]), room: FLIGHT_END - LANDING }, { top, ground, hash });
  const mesh = builder.finish('stone');
  return mesh
    ? [{ id: `${salt}/foundation/steps`, node: name, role: 'foundation', tags: [], attributes: {}, mesh }]
    : [];
}

function pointAt(salt: string, place: () => Vec2, extent: Box, key: () => string): PointSource {
  return {
    kind: 'points',
    spacing: APPROACH,
    extent,
    key,
    candidates: () => 1,
    inBox(box) {
      const { x, z } = positionsOf([place()]);
      return clipPoints(createPoints({ x, z, ids: idsByPlace(x, z) }, salt), box);
    },
  };
}

/** All that the steps and the lane may reach, and read. It does not wait for the layout. */
function reachOf({ frame }: Gate): Box {
  return padBox(frame().box, 3 * APPROACH);
}

/** For a dungeon with no lane: a place before its south side. */
export function plainApproach({ salt }: NodeContext, gate: Gate): PointSource {
  const place = lazy(() => toWorld(sillOf(gate), [0, APPROACH]));
  return pointAt(salt, place, reachOf(gate), () => `approach ${place()}`);
}

/** `built` is the land of the parameters with the dungeon on it, as its last layer. */
export function withApproach(
  context: NodeContext,
  built: Land,
  gate: Gate,
  params: DungeonParams & { land: Land },
): { output: Land; approach: PointSource } {
  const { salt, bounds } = context;
  const { land, stoneColor } = params;
  const draped = params.footing === 'foundation';
  const box = reachOf(gate);
  const key = lazy(() => contentHash(bounds, siteKey(built, box)));
  const keyIn = (asked: Box): string => (boxesTouch(asked, box) ? key() : '');
  const line = lazy(() => {
    const [before, start] = [LANE_START - 1, LANE_START].map((out) => toWorld(sillOf(gate), [0, out]));
    // Its own plot is no obstacle, but the ground is that which it leaves.
    const around = { ...land, surface: built.surface };
    const outside = { site: siteOf(around, { box, bounds }), country: countryOf(around, bounds) };
    return [start, ...onward([before, start], APPROACH, LANE_WIDTH, { ...outside, fence: createShapes('path', []) })];
  });
  const routes = lazy(() =>
    routesOf(countryOf(built, bounds), [{ id: 'gate', kind: 'main', points: line(), width: LANE_WIDTH }], salt, draped),
  );
  const lane: RouteSource = { draped, key: keyIn, routes: (asked) => (boxesTouch(asked, box) ? routes() : []) };
  const laned = addRoads(context, built, lane, { surface: 'dirt', stoneColor, ...EARTHWORKS, ...marksOf(params) });

  const floor = lazy(() => {
    const things = listThings(built.layers[built.layers.length - 1].things(gate.frame().box, built.surface));
    return things.filter(({ role }) => role === 'marker')[0].position[1];
  });
  const stairway = lazy(() => padBox(boxOfSamples(positionsOf([sillOf(gate).at])), FLIGHT_END));
  const output = addWorks(context, laned, {
    role: 'foundation',
    marks: marksOf(params),
    key: keyIn,
    // The plot and the lane claim its ground between them.
    distances: ({ x }, maxDistance) => new Float64Array(x.length).fill(maxDistance),
    pieces: (asked, ground) =>
      boxesTouch(asked, box) && boxesTouch(asked, stairway())
        ? stepsOf(context, gate, floor() - SILL, ground, stoneColor)
        : [],
    plan: () => [],
  });
  return { output, approach: pointAt(salt, () => line()[line().length - 1], box, key) };
}
