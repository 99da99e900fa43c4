import { z } from 'zod';
import { defineNode } from '../../graph/define-node.js';
import { param } from '../../graph/params.js';
import { type CombineOptions, combineFields, groundField, warpField } from '../../isosurface/compose.js';
import { tunnelField } from '../../isosurface/tunnels.js';
import { lengthParam, MOST_METRES } from '../solids/solid-source.js';
import { blendParam, FAMILY, nodeField } from './params.js';

function boolean(operation: CombineOptions['operation'], help: string) {
  return defineNode({
    type: `sdf-${operation}`,
    revision: 1,
    family: FAMILY,
    help,
    output: 'field',
    params: () => ({
      inputs: z
        .array(param.field({ help: 'A field that is negative in what is solid.' }))
        .min(2)
        .meta({ description: 'In order.' }),
      blend: blendParam().prefault(0),
    }),
    evaluate: ({ inputs, blend }, context) =>
      nodeField(context, () => combineFields({ operation, fields: inputs, blend })),
  });
}

export const sdfUnion = /* @__PURE__ */ boolean('union', 'What is solid in any of some 3D fields.');
export const sdfDifference = /* @__PURE__ */ boolean('difference', 'The first 3D field with the others cut out of it.');
export const sdfIntersection = /* @__PURE__ */ boolean('intersection', 'What is solid in all of some 3D fields.');

export const sdfGround = /* @__PURE__ */ defineNode({
  type: 'sdf-ground',
  revision: 1,
  family: FAMILY,
  help: 'A height field as a solid: metres above the ground, negative below it.',
  output: 'field',
  params: () => ({ height: param.field({ help: 'The heights.', unit: 'm' }).prefault(0) }),
  evaluate: ({ height }, context) => nodeField(context, () => groundField(height)),
});

export const sdfWarp = /* @__PURE__ */ defineNode({
  type: 'sdf-warp',
  revision: 1,
  family: FAMILY,
  help: 'Bends a 3D field with noise, which turns boxes into boulders and slopes into overhangs.',
  output: 'field',
  params: () => ({
    input: param.field({ help: 'The field.' }),
    amplitude: param
      .number({ help: 'The most that a position moves along each axis.', unit: 'm', min: 0, max: MOST_METRES })
      .prefault(4),
    wavelength: param.number({ help: 'Of the first octave.', unit: 'm', min: 0.001 }).prefault(40),
    octaves: param.number({ help: 'Layers of ever finer detail.', integer: true, min: 1, max: 8 }).prefault(2),
  }),
  evaluate: ({ input: field, amplitude, wavelength, octaves }, context) =>
    nodeField(context, () => warpField({ field, amplitude, wavelength, octaves, seed: context.seed }), amplitude),
});

export const tunnels = /* @__PURE__ */ defineNode({
  type: 'tunnels',
  revision: 1,
  family: FAMILY,
  help: 'An endless network of winding tunnels and chambers that a person can walk, negative inside. Cut it out with sdf-difference.',
  output: 'field',
  params: () => ({
    spacing: lengthParam('Between junctions, roughly.').prefault(48),
    width: lengthParam('Of a tunnel, which swells by up to half. At most a third of the spacing.').prefault(5),
    height: lengthParam('Of a tunnel, which swells likewise.').prefault(4.5),
    floor: param.field({ help: 'The heights of the floor. Keep it gentle.', unit: 'm' }).prefault(0),
    undulation: param
      .number({
        help: 'The most that the floor rises and falls about that. Default: a twentieth of the spacing.',
        unit: 'm',
        min: 0,
        max: MOST_METRES,
      })
      .optional(),
    loops: param
      .number({ help: 'The chance of each link beyond those that join it all up.', min: 0, max: 1 })
      .prefault(0.35),
    chambers: param.number({ help: 'The share of junctions that are chambers.', min: 0, max: 1 }).prefault(0.4),
    chamberWidth: lengthParam('Of the widest, up to the spacing. Default: 0.7 of that.').optional(),
    chamberHeight: lengthParam('Of the highest. Default: 0.3 of the spacing.').optional(),
  }),
  evaluate({ spacing, width, height, floor, undulation, loops, chambers, chamberWidth, chamberHeight }, context) {
    const options = { spacing, width, height, floor, undulation, loops, chambers, chamberWidth, chamberHeight };
    return nodeField(context, () => tunnelField({ ...options, seed: context.seed }));
  },
});
