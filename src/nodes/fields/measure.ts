import { z } from 'zod';
import { defineNode } from '../../graph/define-node.js';
import { param } from '../../graph/params.js';
import { hypot } from '../../math/scalar.js';
import { atan, DEGREE } from '../../math/trigonometry.js';
import { findNearest } from '../../path/nearest.js';
import { padBox } from '../../values/box.js';
import { boxOfSamples, type Positions, toPositions } from '../../values/samples.js';
import { featuresNear } from '../points/sources.js';

export const coordinate = /* @__PURE__ */ defineNode({
  type: 'coordinate',
  revision: 1,
  family: 'Fields',
  help: 'The x, y or z of each position, in metres. Remap it for a ramp.',
  output: 'field',
  params: () => ({
    axis: z.enum(['x', 'y', 'z']).prefault('x').meta({ description: 'East is +x, up is +y, north is -z.' }),
  }),
  evaluate: ({ axis }, context) =>
    context.field(
      (samples) => {
        const positions = toPositions(samples);
        return positions[axis]?.slice() ?? new Float64Array(positions.x.length);
      },
      { interval: ({ min, max }) => [min['xyz'.indexOf(axis)], max['xyz'.indexOf(axis)]] },
    ),
});

export const slope = /* @__PURE__ */ defineNode({
  type: 'slope',
  revision: 1,
  family: 'Fields',
  help: 'How steep a height field is, in degrees.',
  output: 'field',
  params: () => ({
    input: param.field({ help: 'The heights.' }),
    radius: param
      .number({
        help: 'It compares heights this far to either side; more is smoother.',
        unit: 'm',
        min: 0.001,
        max: 1e6,
      })
      .prefault(2),
  }),
  evaluate: ({ input, radius }, context) =>
    context.field(
      (samples) => {
        const at = toPositions(samples);
        const rise = (axis: 'x' | 'z'): Float64Array => {
          const before = input.sample({ ...at, [axis]: at[axis].map((value) => value - radius) });
          const after = input.sample({ ...at, [axis]: at[axis].map((value) => value + radius) });
          return after.map((value, index) => (value - before[index]) / (2 * radius));
        };
        const alongZ = rise('z');
        return rise('x').map((alongX, index) => atan(hypot(alongX, alongZ[index])) / DEGREE);
      },
      { reach: radius, interval: () => [0, 90] },
    ),
});

/** The rows of the positions in each square of the given size, so that far-flung samples never ask for one vast box. */
function groupBySquare({ x, z }: Positions, size: number): Iterable<number[]> {
  const groups = new Map<string, number[]>();
  let group: number[] = [];
  for (let row = 0, lastX = Number.NaN, lastZ = Number.NaN; row < x.length; row++) {
    const squareX = Math.floor(x[row] / size);
    const squareZ = Math.floor(z[row] / size);
    if (squareX !== lastX || squareZ !== lastZ) {
      group = groups.get(`${squareX},${squareZ}`) ?? [];
      groups.set(`${squareX},${squareZ}`, group);
      [lastX, lastZ] = [squareX, squareZ];
    }
    group.push(row);
  }
  return groups.values();
}

export const distance = /* @__PURE__ */ defineNode({
  type: 'distance',
  revision: 1,
  family: 'Fields',
  help: 'Metres to the nearest of some points, paths or placed things. Negative inside a polygon.',
  output: 'field',
  params: () => ({
    to: param.input(['shapes', 'points'], 'What to measure to.'),
    max: param
      .number({ help: 'Farther places get this value, and edits reach no farther.', unit: 'm', above: 0, max: 1e7 })
      .prefault(100),
  }),
  evaluate: ({ to, max }, context) =>
    context.field(
      (samples) => {
        const positions = toPositions(samples);
        const values = new Float64Array(positions.x.length);
        for (const rows of groupBySquare(positions, Math.max(8 * max, 256))) {
          const near = {
            x: Float64Array.from(rows, (row) => positions.x[row]),
            z: Float64Array.from(rows, (row) => positions.z[row]),
          };
          const found = findNearest(near, featuresNear(to, padBox(boxOfSamples(near), max)), { maxDistance: max });
          for (const [index, row] of rows.entries()) values[row] = found.distance[index];
        }
        return values;
      },
      { reach: max },
    ),
});
