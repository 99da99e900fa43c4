import { defineNode, type NodeContext } from '../../graph/define-node.js';
import { param } from '../../graph/params.js';
import { selectorParams } from '../../graph/selector-param.js';
import { contentHash } from '../../math/content-hash.js';
import { hashString } from '../../math/hash.js';
import { hypot } from '../../math/scalar.js';
import { atan2, DEGREE } from '../../math/trigonometry.js';
import { maxRadius } from '../../scatter/choose-assets.js';
import { placeFootprint } from '../../scatter/seat.js';
import { findOnStage, layersFor, nodesOf, plannedIn } from '../../terrain/find-things.js';
import { isOutline, positionsOfLine } from '../../terrain/plan-things.js';
import { type Box, boxOwns, everywhere, intersectBoxes, padBox, type Vec2 } from '../../values/box.js';
import {
  createPoints,
  createShapes,
  type PointSource,
  type ShapeSource,
  type Shapes,
  withAttributes,
} from '../../values/features.js';
import { toWorld } from '../../values/flat.js';
import { squareOfId } from '../../values/ids.js';
import { rotated } from '../../values/rotations.js';
import { type Selector, unknownNode } from '../../values/selector.js';
import { suggest } from '../../values/suggest.js';
import type { Thing } from '../../values/things.js';
import { lazy } from '../../values/value.js';
import { type Stage, stageOf, stageParams } from '../land/stage.js';

/** It sizes the cells of later steps, since nothing says beforehand how many things will be selected. */
const SPACING = 8;

interface Selection {
  readonly salt: string;
  readonly bounds: Box | undefined;
  /** Those that the box owns, and the lines and outlines that reach into it, in the order of their ids. */
  things(box: Box): Thing[];
  key(box: Box): string;
  candidates(box: Box): number;
  /** The most metres from a model's anchor to its edge. */
  reach(): number;
}

function selectionOf(context: NodeContext, stage: Stage, selector: Selector): Selection {
  const bounds = stage.kind === 'scene' ? stage.bounds : context.bounds;
  const within = <Result>(box: Box, read: (part: Box) => Result[]): Result[] => {
    const part = intersectBoxes(box, bounds ?? everywhere());
    return part ? read(part) : [];
  };
  const layers = layersFor(stage, selector);
  const key = context.keyFor({ local: () => ({ nodes: nodesOf(stage) }) });
  return {
    salt: context.salt,
    bounds,
    things: (box) => within(box, (part) => findOnStage(stage, part, selector)).sort((a, b) => (a.id < b.id ? -1 : 1)),
    // A line is selected whole, and a land's key covers neither its far end nor a wall's gates.
    key: (box) => contentHash(within(box, (part) => [key(part), plannedIn(stage, part, selector)])),
    candidates: (box) =>
      within(box, (part) => layers.map((layer) => layer.candidates(part))).reduce((a, b) => a + b, 0),
    reach: lazy(() => Math.max(0, ...layers.map(({ palette }) => (palette ? maxRadius(palette(), 'bounds') : 0)))),
  };
}

/** The metre square of a place, and a number for the thing, which no neighbour's coming or going changes. */
function idOf([x, z]: Vec2, { id }: Thing): number[] {
  return [Math.floor(x) + 0, Math.floor(z) + 0, hashString(0, id) >>> 0];
}

function pointsOf(selection: Selection, offset: Vec2): PointSource {
  const { salt, bounds } = selection;
  const reach = hypot(...offset);
  const around = (box: Box): Box => padBox(box, reach > 0 ? reach + 0.01 : 0);
  return {
    kind: 'points',
    spacing: SPACING,
    extent: bounds && around(bounds),
    key: (box) => `points ${selection.key(around(box))}`,
    candidates: (box) => selection.candidates(around(box)),
    locate: squareOfId,
    inBox(box) {
      const spots = selection.things(around(box)).flatMap((thing) => {
        const [x, y, z] = thing.position;
        const [east, , south] = rotated(thing.rotation, [0, 0, 1]);
        const yaw = atan2(east, south) / DEGREE + 0;
        const [at] = toWorld([offset], [x, z], yaw);
        return boxOwns(box, ...at) ? [{ x: at[0], y, z: at[1], yaw, id: idOf(at, thing) }] : [];
      });
      const [x, y, z, yaw] = (['x', 'y', 'z', 'yaw'] as const).map((name) =>
        Float64Array.from(spots, (spot) => spot[name]),
      );
      return withAttributes(createPoints({ x, y, z, ids: Float64Array.from(spots.flatMap(({ id }) => id)) }, salt), {
        yaw,
      });
    },
  };
}

function footprintOf({ asset, position, rotation, scale }: Thing): Float64Array | undefined {
  if (!asset) return undefined;
  const corners = new Float64Array((3 * asset.footprint.length) / 2);
  placeFootprint(corners, asset.footprint, Float64Array.of(...position, ...rotation, ...scale), 0);
  return corners;
}

function cornersOf(thing: Thing, geometry: Shapes['geometry']): Vec2[] {
  const { points } = thing;
  const outline = isOutline(thing) ? points?.subarray(3) : footprintOf(thing);
  const corners = geometry === 'polygon' ? outline : outline ? undefined : points;
  const { x, z } = positionsOfLine(corners ?? new Float64Array(0));
  return Array.from(x, (_, at): Vec2 => [x[at], z[at]]);
}

function shapesOf(selection: Selection, geometry: Shapes['geometry']): ShapeSource {
  const around = (box: Box): Box => padBox(box, selection.reach() + 0.01);
  return {
    kind: 'shapes',
    thickness: 0,
    key: (box) => `${geometry} ${selection.key(around(box))}`,
    inBox(box) {
      const found = selection
        .things(around(box))
        .map((thing) => ({ thing, corners: cornersOf(thing, geometry) }))
        .filter(({ corners }) => corners.length > (geometry === 'polygon' ? 2 : 1));
      const parts = Float64Array.from(found.flatMap(({ thing, corners }) => idOf(corners[0], thing)));
      const shapes = createShapes(
        geometry,
        found.map(({ corners }) => corners),
      );
      return { ...shapes, ids: { prefix: selection.salt, parts } };
    },
  };
}

export const select = /* @__PURE__ */ defineNode({
  type: 'select',
  revision: 1,
  family: 'Points',
  help: 'The things of a land that have a role, a tag or an attribute, as points that face as they do. `lines` gives the middles of roads, rivers and walls, and `outlines` the footprints of all else.',
  output: 'points',
  ports: { lines: 'shapes', outlines: 'shapes' },
  oneOf: ['land', 'mesh'],
  params: () => ({
    ...stageParams(),
    ...selectorParams(),
    offset: param
      .pair({
        help: 'Moves each point by [x, z] in the space of its thing, whose front is +Z.',
        unit: 'm',
        min: -500,
        max: 500,
      })
      .prefault([0, 0]),
  }),
  evaluate({ land, mesh, offset, ...selector }, context) {
    const stage = stageOf({ land, mesh });
    const unknown = unknownNode(selector, nodesOf(stage));
    if (unknown !== undefined)
      context.fail('UNKNOWN_NAME', `no node "${unknown}" has put anything there. ${suggest(unknown, nodesOf(stage))}`, [
        'node',
      ]);
    const selection = selectionOf(context, stage, selector);
    return {
      output: pointsOf(selection, offset),
      lines: shapesOf(selection, 'path'),
      outlines: shapesOf(selection, 'polygon'),
    };
  },
});
