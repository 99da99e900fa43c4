import { z } from 'zod';
import { defineNode, type NodeType } from '../../graph/define-node.js';
import { param } from '../../graph/params.js';
import { STONE } from '../../solid/paint.js';
import * as shapes from '../../solid/primitives.js';
import type { Solid } from '../../solid/solid.js';
import type { Origin, TransformOptions } from '../../solid/transform.js';
import { lengthParam, MOST_METRES, originParam, placingParams, solidSource } from './solid-source.js';

function sharedParams() {
  return { ...placingParams(), color: param.color('As "#rrggbb", in quotes.').prefault(STONE) };
}

function primitive<Shape extends z.ZodRawShape>(
  type: string,
  help: string,
  params: () => Shape,
  make: (params: z.output<z.ZodObject<Shape>>) => Solid,
): NodeType<Shape & ReturnType<typeof sharedParams>, 'asset', Record<never, never>> {
  return defineNode({
    type,
    revision: 2,
    family: 'Solids',
    help,
    output: 'asset',
    params: () => ({ ...params(), ...sharedParams() }),
    evaluate(given, context) {
      const { scale, rotate, translate, color, ...own } = given as TransformOptions & { color: string };
      const shape = (): Solid => make(own as z.output<z.ZodObject<Shape>>);
      return solidSource(context, () => [shape().transform({ scale, rotate, translate }).paint(color)]);
    },
  });
}

function standing(): { origin: z.ZodType<Origin, Origin | undefined> } {
  return { origin: originParam().prefault('base') };
}

function segmentsParam(help = 'Sides around its axis.'): z.ZodNumber {
  return param.number({ help, integer: true, min: 3, max: shapes.MOST_SEGMENTS });
}

function roundParams(radius: string) {
  return { radius: lengthParam(radius).prefault(0.5), segments: segmentsParam().prefault(32), ...standing() };
}

function cornersParam(description: string, least: number) {
  const corner = param.pair({ help: 'A corner.', unit: 'm', min: -MOST_METRES, max: MOST_METRES });
  return z.array(corner).min(least).meta({ description, 'x-unit': 'm' });
}

export const box = /* @__PURE__ */ primitive(
  'box',
  'A solid box.',
  () => {
    const side = lengthParam('One side.');
    const size = z.union([side, z.tuple([side, side, side])]).prefault(1);
    return { size: size.meta({ description: '[x, y, z], or one number for a cube.', 'x-unit': 'm' }), ...standing() };
  },
  shapes.box,
);

export const sphere = /* @__PURE__ */ primitive(
  'sphere',
  'A solid ball.',
  () => roundParams('Of the ball.'),
  shapes.sphere,
);

export const cylinder = /* @__PURE__ */ primitive(
  'cylinder',
  'An upright cylinder, or with few segments a prism.',
  () => ({ height: lengthParam('Along Y.').prefault(1), ...roundParams('To its corners.') }),
  shapes.cylinder,
);

export const cone = /* @__PURE__ */ primitive(
  'cone',
  'An upright cone, or with few segments a pyramid.',
  () => ({
    height: lengthParam('Along Y.').prefault(1),
    topRadius: param.number({ help: 'Above 0, the top is flat.', unit: 'm', min: 0, max: MOST_METRES }).prefault(0),
    ...roundParams('At the bottom.'),
  }),
  shapes.cone,
);

export const capsule = /* @__PURE__ */ primitive(
  'capsule',
  'An upright cylinder with round ends.',
  () => ({ height: lengthParam('Both ends included.').prefault(2), ...roundParams('Of the shaft and the ends.') }),
  shapes.capsule,
);

export const torus = /* @__PURE__ */ primitive(
  'torus',
  'A ring that lies flat.',
  () => ({
    tubeRadius: lengthParam('Of the tube. Default: 0.3 of the radius.').optional(),
    tubeSegments: segmentsParam('Sides around the tube.').prefault(16),
    ...roundParams('To the middle of the tube.'),
  }),
  shapes.torus,
);

export const stairs = /* @__PURE__ */ primitive(
  'stairs',
  'A flight of steps that climbs toward -Z.',
  () => ({
    steps: param.number({ help: 'How many.', integer: true, min: 1, max: shapes.MOST_STEPS }).prefault(8),
    rise: lengthParam('The height of a step.').prefault(0.18),
    run: lengthParam('The depth of a step.').prefault(0.28),
    width: lengthParam('Along X.').prefault(1.2),
    ...standing(),
  }),
  shapes.stairs,
);

export const extrude = /* @__PURE__ */ primitive(
  'extrude',
  'A flat outline, raised from y = 0 into a solid.',
  () => ({
    outline: cornersParam('Its [x, z] corners, in either direction.', 3),
    holes: z.array(cornersParam('One hole.', 3)).prefault([]).meta({ description: 'Outlines inside it.' }),
    height: lengthParam('Along Y.').prefault(1),
    origin: originParam().optional(),
  }),
  shapes.extrude,
);

export const revolve = /* @__PURE__ */ primitive(
  'revolve',
  'A profile turned about the Y axis, as on a lathe.',
  () => ({
    profile: cornersParam('Its [radius, y] corners. Both ends are joined to the axis.', 2),
    closed: z.boolean().prefault(false).meta({ description: 'Joins the ends to each other instead, for a ring.' }),
    angle: param
      .number({ help: 'How far it turns, from +Z toward +X.', unit: 'degrees', min: 0.01, max: 360 })
      .prefault(360),
    segments: segmentsParam('Pieces in that turn.').prefault(32),
    origin: originParam().optional(),
  }),
  shapes.revolve,
);
