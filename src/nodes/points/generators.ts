import { z } from 'zod';
import { defineNode, type NodeContext } from '../../graph/define-node.js';
import { param } from '../../graph/params.js';
import { gridLayout } from '../../mesh/grid-layout.js';
import { type Box, padBox } from '../../values/box.js';
import { clipPoints, createPoints, type PointSource, type Points, withAttributes } from '../../values/features.js';
import { idsByPlace } from '../../values/ids.js';
import { checkLimit } from '../../values/limits.js';
import { boxOfSamples } from '../../values/samples.js';
import { gridOptions, gridParams } from '../grid-params.js';
import { patternSource } from './sources.js';

export const poissonPoints = /* @__PURE__ */ defineNode({
  type: 'poisson-points',
  revision: 1,
  family: 'Points',
  help: 'Evenly spread random points, everywhere: where a chain of point steps starts.',
  output: 'points',
  params: () => ({
    spacing: param.number({ help: 'The least distance between two.', unit: 'm', min: 0.01, max: 1e6 }).prefault(8),
  }),
  evaluate: ({ spacing }, context) => patternSource(context, spacing),
});

export const gridPoints = /* @__PURE__ */ defineNode({
  type: 'grid-points',
  revision: 1,
  family: 'Points',
  help: 'Points in rows and columns, at the corners of the cells of a grid.',
  output: 'points',
  params: gridParams,
  evaluate(params, context): PointSource {
    const { columns, rows, stepX, stepZ, corner } = gridLayout(gridOptions(params));
    /** The first index and the count of those that may lie between two coordinates. */
    const span = (low: number, high: number, start: number, step: number, count: number): [number, number] => {
      const first = Math.max(Math.floor((low - start) / step), 0);
      return [first, Math.max(Math.min(Math.ceil((high - start) / step), count - 1) - first + 1, 0)];
    };
    const spans = (box: Box): number[] => [
      ...span(box[0], box[2], corner[0], stepX, columns),
      ...span(box[1], box[3], corner[1], stepZ, rows),
    ];
    return {
      kind: 'points',
      spacing: Math.sqrt(stepX * stepZ),
      extent: [corner[0], corner[1], corner[0] + columns * stepX, corner[1] + rows * stepZ],
      key: context.keyFor(),
      locate([column, row]) {
        const [x, z] = [corner[0] + column * stepX, corner[1] + row * stepZ];
        return padBox([x, z, x, z], Math.min(stepX, stepZ) / 2);
      },
      candidates: (box) => spans(box)[1] * spans(box)[3],
      inBox(box) {
        const [firstColumn, across, firstRow, down] = spans(box);
        checkLimit('candidates', across * down, 'points of a grid at once', 'Use fewer subdivisions.');
        const [x, z, ids] = [1, 1, 3].map((stride) => new Float64Array(across * down * stride));
        for (let index = 0; index < x.length; index++) {
          const column = firstColumn + (index % across);
          const row = firstRow + Math.floor(index / across);
          x[index] = corner[0] + column * stepX;
          z[index] = corner[1] + row * stepZ;
          ids[3 * index] = column;
          ids[3 * index + 1] = row;
        }
        return clipPoints(createPoints({ x, z, ids }, context.salt), box);
      },
    };
  },
});

/** An id is the metre square that a point lies in and its rank there, so editing the list renames no other point. */
function listedPoints(context: NodeContext, list: readonly (readonly number[])[]): Points {
  const sorted = list.toSorted((a, b) => a[1] - b[1] || a[0] - b[0] || (a[2] ?? 0) - (b[2] ?? 0));
  const column = (index: number): Float64Array => Float64Array.from(sorted, (entry) => (entry[index] ?? 0) + 0);
  const [x, z] = [column(0), column(1)];
  return withAttributes(createPoints({ x, z, ids: idsByPlace(x, z) }, context.salt), {
    yaw: column(2),
  });
}

export const points = /* @__PURE__ */ defineNode({
  type: 'points',
  revision: 1,
  family: 'Points',
  help: 'Points listed by hand.',
  output: 'points',
  params: () => ({
    at: z
      .array(
        z.union([
          param.position('[x, z].'),
          z.strictObject({
            at: param.position('[x, z].'),
            yaw: param.number({ help: 'About Y.', unit: 'degrees' }).prefault(0),
          }),
        ]),
      )
      .min(1)
      .meta({ description: 'Each is [x, z], or { at: [x, z], yaw } with yaw in degrees.' }),
  }),
  evaluate({ at }, context): PointSource {
    const all = listedPoints(
      context,
      at.map((entry) => ('yaw' in entry ? [...entry.at, entry.yaw] : entry)),
    );
    const nearby = (box: Box): Points => clipPoints(all, [box[0], box[1], box[2] + 1, box[3] + 1]);
    return {
      kind: 'points',
      spacing: 16,
      extent: padBox(boxOfSamples(all), 1),
      key: context.keyFor({ local: (box) => ({ at: nearby(box) }) }),
      candidates: (box) => clipPoints(all, box).count,
      inBox: (box) => clipPoints(all, box),
    };
  },
});
