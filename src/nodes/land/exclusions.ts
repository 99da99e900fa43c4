import { z } from 'zod';
import { param } from '../../graph/params.js';
import { filterByDistance } from '../../points/filter-distance.js';
import { type Box, boxesTouch, padBox } from '../../values/box.js';
import { createShapes, filterPoints, type Points } from '../../values/features.js';
import { boxOfSamples } from '../../values/samples.js';
import { featuresNear } from '../points/sources.js';

export function excludeParam() {
  const target = (): ReturnType<typeof param.input<'shapes' | 'points'>> =>
    param.input(['shapes', 'points'], 'A shape, points or placed things.');
  const entry = z
    .strictObject({
      center: param.position('The middle of a circle.').optional(),
      polygon: z
        .array(param.position('A corner.'))
        .min(3)
        .optional()
        .meta({ description: 'In place of center: corners as [x, z].' }),
      around: target().optional(),
      radius: param
        .number({
          help: "How far to keep away: from a path's edge, not its centre line.",
          unit: 'm',
          min: 0,
          max: 1e10,
        })
        .optional(),
    })
    .refine(
      (each) => [each.center, each.polygon, each.around].filter(Boolean).length === 1,
      'it must have one of center, polygon and around',
    )
    .refine((each) => !each.center || each.radius !== undefined, 'a circle needs a radius');
  return z
    .array(z.union([entry, target()]))
    .prefault([])
    .meta({
      description:
        'Where nothing may stand: { center, radius }, { polygon }, { around, radius }, or the name of a shape.',
    });
}

export interface Exclusions {
  /** What of them reaches things of this radius in the box, for its key. */
  near(box: Box, thingRadius: number): unknown[];
  /** The points of a cell whose `radius` stays out of them all. */
  apply(points: Points, cell: Box, thingRadius: number): Points;
}

interface Exclusion {
  /** Undefined if it does not reach the box. */
  describe(box: Box): unknown;
  apply(points: Points, box: Box): Points;
}

function exclusionOf(entry: z.output<ReturnType<typeof excludeParam>>[number]): Exclusion {
  const {
    center,
    polygon,
    around,
    radius: margin = 0,
  }: Exclude<typeof entry, { kind: string }> = 'kind' in entry ? { around: entry } : entry;
  const radius = margin + (around?.kind === 'shapes' ? around.thickness : 0);
  const clearance = (points: Points): Float64Array => points.attributes.radius.map((own) => own + radius);
  if (around) {
    // The filter looks a metre farther than it must.
    const searched = (box: Box): Box => padBox(box, radius + 1);
    return {
      describe: (box) => [radius, around.key(searched(box))],
      apply: (points, box) =>
        filterByDistance(points, { to: featuresNear(around, searched(box)), min: clearance(points) }),
    };
  }
  const outline = createShapes('polygon', [polygon ?? [center ?? [0, 0]]]);
  const reached = padBox(boxOfSamples(outline), radius);
  return {
    describe: (box) => (boxesTouch(box, reached) ? [center, polygon, radius] : undefined),
    apply(points, box) {
      if (!boxesTouch(box, reached)) return points;
      if (!center) return filterByDistance(points, { to: outline, min: clearance(points) });
      const least = clearance(points);
      return filterPoints(points, (row) => {
        const [dx, dz] = [points.x[row] - center[0], points.z[row] - center[1]];
        return dx * dx + dz * dz >= least[row] * least[row];
      });
    },
  };
}

export function exclusionsOf(entries: z.output<ReturnType<typeof excludeParam>>): Exclusions {
  const exclusions = entries.map(exclusionOf);
  return {
    near: (box, thingRadius) => exclusions.map((each) => each.describe(padBox(box, thingRadius))).filter(Boolean),
    apply: (points, cell, thingRadius) =>
      exclusions.reduce((kept, each) => each.apply(kept, padBox(cell, thingRadius)), points),
  };
}
