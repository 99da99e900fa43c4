import { z } from 'zod';
import { defineNode } from '../../graph/define-node.js';
import { param } from '../../graph/params.js';
import { createNoise } from '../../noise/index.js';
import { type Interval, intervalOf, spanOf } from '../../values/intervals.js';

const MAX_OCTAVES = 32;

function octaveList() {
  const frequency = z.number().min(0).max(1000);
  const octave = z.strictObject({
    frequency: z
      .union([frequency, z.tuple([frequency, frequency]), z.tuple([frequency, frequency, frequency])])
      .meta({ description: 'Cycles per metre: one number, [x, z] or [x, y, z].' }),
    weight: z.number().prefault(1).meta({ description: 'What it is multiplied by.' }),
    clamp: param.range({ help: 'The least and greatest weighted value.' }).optional(),
    enabled: z.boolean().prefault(true).meta({ description: 'Switching it off leaves the others as they were.' }),
  });
  return z.array(octave).min(1).max(MAX_OCTAVES);
}

export const noise = /* @__PURE__ */ defineNode({
  type: 'noise',
  revision: 1,
  family: 'Fields',
  help: 'Smooth random hills, ridges or cells, equally fine at any distance from the origin.',
  output: 'field',
  params: () => ({
    wavelength: param.number({ help: 'Of the first octave.', unit: 'm', min: 0.001 }).prefault(600),
    octaves: z
      .union([z.int().min(1).max(MAX_OCTAVES), octaveList()])
      .prefault(5)
      .meta({ description: 'How many layers of ever finer detail; or a list of them, which are added as they are.' }),
    amplitude: param
      .field({ help: 'The sum stays within plus or minus this. Default: 30, or 1 with a list of octaves.' })
      .optional(),
    basis: z
      .enum(['simplex', 'perlin', 'value', 'cellular'])
      .prefault('simplex')
      .meta({ description: 'The pattern of each octave.' }),
    fractal: z
      .enum(['fbm', 'ridged', 'billow'])
      .prefault('fbm')
      .meta({ description: 'ridged has sharp crests, billow sharp valleys.' }),
    persistence: param.number({ help: "Each octave's weight over the last one's.", above: 0, max: 2 }).prefault(0.5),
    lacunarity: param.number({ help: "Each octave's frequency over the last one's.", min: 1, max: 8 }).prefault(2),
    dimensions: z.int().min(2).max(3).prefault(2).meta({ description: '3 varies with height too.' }),
    cellular: z.enum(['distance', 'edge', 'cell']).prefault('distance').meta({
      description: 'What the cellular basis measures: to the nearest site, to the border, or a value per cell.',
    }),
    jitter: param.number({ help: "How far the cellular basis's sites stray from a grid.", min: 0, max: 1 }).prefault(1),
    warp: z
      .strictObject({
        amplitude: param.number({ help: 'The most that a position moves.', unit: 'm', min: 0 }),
        wavelength: param.number({ help: "Default: the noise's own.", unit: 'm', min: 0.001 }).optional(),
        octaves: param.number({ help: 'Layers of detail in the warp.', integer: true, min: 1, max: 8 }).prefault(2),
      })
      .optional()
      .meta({ description: 'Bends the pattern with a second noise.' }),
  }),
  evaluate({ amplitude, dimensions, ...options }, context) {
    const kernel = createNoise({ ...options, dimensions: dimensions as 2 | 3, seed: context.seed });
    const fixed = amplitude ? amplitude.constant : typeof options.octaves === 'number' ? 30 : 1;
    const { octaves } = options;
    // A little over, for the rounding of an f32 sum.
    const most =
      1.0001 *
      (typeof octaves === 'number'
        ? 1
        : octaves.reduce((sum, { weight, clamp = [0, 0] }) => sum + Math.max(...[weight, ...clamp].map(Math.abs)), 0));
    const interval: Interval = (region, lattice) =>
      spanOf(
        (a, b) => a * b,
        [-most, most],
        amplitude ? intervalOf(amplitude, region, lattice) : [fixed as number, fixed as number],
      );
    return context.field(
      (samples) => {
        const values = new Float64Array(kernel.sample(samples));
        const varying = fixed === undefined ? amplitude?.sample(samples) : undefined;
        for (let index = 0; index < values.length; index++)
          values[index] *= varying ? varying[index] : (fixed as number);
        return values;
      },
      { interval },
    );
  },
});
