import { z } from 'zod';
import type { NodeContext } from '../../graph/define-node.js';
import { param } from '../../graph/params.js';
import type { DistanceField } from '../../isosurface/distance-field.js';
import type { SurfaceLimits } from '../../isosurface/paint.js';
import type { Vec3 } from '../../values/box.js';
import type { Field } from '../../values/field.js';
import { LIMITS } from '../../values/limits.js';
import { lengthParam, pointing, vectorParam } from '../solids/solid-source.js';

export const FAMILY = 'Smooth volumes';

export function pointParam(help: string): z.ZodType<Vec3, Vec3> {
  const part = z.number().min(-LIMITS.coordinate).max(LIMITS.coordinate);
  return z.tuple([part, part, part]).meta({ description: help, 'x-unit': 'm' });
}

export function sizeParam(help: string): z.ZodType<number | Vec3, number | Vec3> {
  const length = lengthParam('Along one axis.');
  return z.union([length, z.tuple([length, length, length])]).meta({ description: help, 'x-unit': 'm' });
}

export function poseParams() {
  return {
    center: pointParam('Its middle.').prefault([0, 0, 0]),
    rotate: vectorParam('About X, then Y, then Z.', 'degrees').prefault([0, 0, 0]),
  };
}

export function blendParam(): z.ZodNumber {
  return param.number({ help: 'Over how far joins are rounded.', unit: 'm', min: 0, max: 1e6 });
}

/** A kernel's field as a node's, whose refusals point at the node's parameters. */
export function nodeField(context: NodeContext, make: () => DistanceField, reach = 0): Field {
  const { sample, interval } = pointing(context, make);
  return context.field(sample, { interval, reach });
}

export function surfaceLimitParams() {
  const slope = { unit: 'degrees', min: 0, max: 180 };
  return {
    minSlope: param.number({ help: 'Only where it is steeper: a wall is 90, a ceiling 180.', ...slope }).optional(),
    maxSlope: param.number({ help: 'Only where it is gentler.', ...slope }).optional(),
    minHeight: param.number({ help: "Only above this y, or this far from the volume's center.", unit: 'm' }).optional(),
    maxHeight: param.number({ help: 'Only below this.', unit: 'm' }).optional(),
    sky: z.enum(['open', 'covered']).optional().meta({ description: 'Only under the open sky, or only under a roof.' }),
  };
}

/** The name of a minimum that is above its maximum. */
export function crossedLimit(limits: SurfaceLimits): 'minSlope' | 'minHeight' | undefined {
  if ((limits.minSlope ?? 0) > (limits.maxSlope ?? 180)) return 'minSlope';
  return (limits.minHeight ?? -Infinity) > (limits.maxHeight ?? Infinity) ? 'minHeight' : undefined;
}
