import { z } from 'zod';
import { defineNode, type NodeContext } from '../../graph/define-node.js';
import { param } from '../../graph/params.js';
import { hypot, smoothstep } from '../../math/scalar.js';
import { cosDegrees, sinDegrees } from '../../math/trigonometry.js';
import { findNearest } from '../../path/nearest.js';
import { type Box, boxesTouch, padBox, type Vec2 } from '../../values/box.js';
import { boxOfExtent } from '../../values/extents.js';
import { createShapes, type ShapeSource, type Shapes } from '../../values/features.js';
import { constantField, type Field } from '../../values/field.js';
import { boxOfSamples, countSamples, type Positions, toPositions } from '../../values/samples.js';

const PORTS = { distance: 'field', outline: 'shapes' } as const;
const PORT_HELP =
  'Its `distance` is in metres, negative inside; its `outline` serves where paths or polygons are wanted.';
const CIRCLE_CORNERS = 180;

function falloffParam(): z.ZodPrefault<z.ZodNumber> {
  return param
    .number({ help: 'Over how many metres outside it the mask fades from 1 to 0.', unit: 'm', min: 0 })
    .prefault(0);
}

interface Shape {
  outline: Shapes;
  /** How far the shape extends beyond its outline. */
  thickness: number;
  falloff: number;
  /** Default: the distance to the outline, less the thickness. */
  distance?: (positions: Positions) => Float64Array;
}

/** A shape's mask, distance and outline. Where the mask and outline do not reach, their keys do not change with it. */
function shapeOutputs(context: NodeContext, shape: Shape): { output: Field; distance: Field; outline: ShapeSource } {
  const { outline, thickness, falloff } = shape;
  const distanceAt =
    shape.distance ?? ((at: Positions) => findNearest(at, outline).distance.map((value) => value - thickness));
  const bounds = boxOfSamples(outline);
  const reached = padBox(bounds, thickness + falloff + 1);
  const nothing = constantField(0);
  const none = createShapes(outline.geometry, [], context.salt);
  const mask = context.field(
    (samples) => {
      if (!boxesTouch(boxOfSamples(samples), reached)) return new Float64Array(countSamples(samples));
      return distanceAt(toPositions(samples)).map((distance) =>
        distance <= 0 ? 1 : 1 - smoothstep(0, falloff, distance),
      );
    },
    { interval: (region) => [0, boxesTouch(boxOfExtent(region), reached) ? 1 : 0] },
  );
  const outlineKey = context.keyFor();
  const within =
    (box: Box, key: (box: Box) => string): ((asked: Box) => string) =>
    (asked) =>
      boxesTouch(asked, box) ? key(asked) : nothing.key(asked);
  return {
    output: { ...mask, key: within(reached, mask.key) },
    distance: context.field((samples) => distanceAt(toPositions(samples))),
    outline: {
      kind: 'shapes',
      thickness,
      key: within(bounds, outlineKey),
      inBox: (box) => (boxesTouch(box, bounds) ? outline : none),
    },
  };
}

export const circle = /* @__PURE__ */ defineNode({
  type: 'circle',
  revision: 1,
  family: 'Shapes',
  help: `A round mask: 1 inside, 0 outside. ${PORT_HELP}`,
  output: 'field',
  ports: PORTS,
  params: () => ({
    center: param.position('Its middle.').prefault([0, 0]),
    radius: param.number({ help: 'To the edge of the part that is 1.', unit: 'm', min: 0, max: 1e10 }).prefault(100),
    falloff: falloffParam(),
  }),
  evaluate({ center, radius, falloff }, context) {
    const corners = Array.from({ length: CIRCLE_CORNERS }, (_, index): Vec2 => {
      const angle = (360 * index) / CIRCLE_CORNERS;
      return [center[0] + radius * cosDegrees(angle), center[1] + radius * sinDegrees(angle)];
    });
    return shapeOutputs(context, {
      outline: createShapes('polygon', [corners], context.salt),
      thickness: 0,
      falloff,
      distance: ({ x, z }) => x.map((value, row) => hypot(value - center[0], z[row] - center[1]) - radius),
    });
  },
});

export const rectangle = /* @__PURE__ */ defineNode({
  type: 'rectangle',
  revision: 1,
  family: 'Shapes',
  help: `A rectangular mask: 1 inside, 0 outside. ${PORT_HELP}`,
  output: 'field',
  ports: PORTS,
  params: () => ({
    center: param.position('Its middle.').prefault([0, 0]),
    size: param.perAxis({ help: '[width, depth].', unit: 'm', above: 0, max: 1e10 }).prefault(200),
    yaw: param.number({ help: 'Anticlockwise seen from above.', unit: 'degrees' }).prefault(0),
    falloff: falloffParam(),
  }),
  evaluate({ center, size, yaw, falloff }, context) {
    const corner = (across: number, down: number): Vec2 => {
      const [x, z] = [(across * size[0]) / 2, (down * size[1]) / 2];
      return [
        center[0] + x * cosDegrees(yaw) + z * sinDegrees(yaw),
        center[1] - x * sinDegrees(yaw) + z * cosDegrees(yaw),
      ];
    };
    const corners = [corner(-1, -1), corner(-1, 1), corner(1, 1), corner(1, -1)];
    return shapeOutputs(context, { outline: createShapes('polygon', [corners], context.salt), thickness: 0, falloff });
  },
});

export const polygon = /* @__PURE__ */ defineNode({
  type: 'polygon',
  revision: 1,
  family: 'Shapes',
  help: `A mask with any outline: 1 inside, 0 outside. ${PORT_HELP}`,
  output: 'field',
  ports: PORTS,
  params: () => ({
    through: z
      .array(param.position('A corner.'))
      .min(3)
      .meta({ description: 'Its corners as [x, z]. The last joins the first.' }),
    falloff: falloffParam(),
  }),
  evaluate: ({ through, falloff }, context) =>
    shapeOutputs(context, { outline: createShapes('polygon', [through], context.salt), thickness: 0, falloff }),
});

export const path = /* @__PURE__ */ defineNode({
  type: 'path',
  revision: 1,
  family: 'Shapes',
  help: 'A mask along a line: 1 on it, 0 away from it. Its `distance` is to its edge; its `outline` is the centre line.',
  output: 'field',
  ports: PORTS,
  params: () => ({
    through: z
      .array(param.position('A bend.'))
      .min(2)
      .meta({ description: 'Its points as [x, z], joined by straight lines.' }),
    width: param.number({ help: 'Of the part that is 1.', unit: 'm', min: 0, max: 1e7 }).prefault(4),
    falloff: falloffParam(),
  }),
  evaluate: ({ through, width, falloff }, context) =>
    shapeOutputs(context, { outline: createShapes('path', [through], context.salt), thickness: width / 2, falloff }),
});
