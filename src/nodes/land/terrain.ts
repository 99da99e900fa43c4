import { z } from 'zod';
import { defineNode } from '../../graph/define-node.js';
import { param } from '../../graph/params.js';
import { contentHash } from '../../math/content-hash.js';
import { acos, DEGREE } from '../../math/trigonometry.js';
import { createCover } from '../../terrain/cover.js';
import { createGround } from '../../terrain/ground.js';
import { padBox, type Vec2 } from '../../values/box.js';
import type { Field } from '../../values/field.js';
import type { Land } from '../../values/land.js';
import { WorldloomError } from '../../values/problem.js';
import { boxOfSamples, type Lattice, toPositions } from '../../values/samples.js';
import { bareGround, coverRuleParams, coverRulesParam, GRASS, toRule } from './cover-rules.js';

const DEFAULT_CELL_SIZE: Vec2 = [2, 2];
/** Metres; f32 vertices cannot hold more to any use. */
const MAX_HEIGHT = 1e8;

function coverParam() {
  return coverRulesParam(
    z.strictObject(coverRuleParams()),
    'Kinds of ground, each painted over those before it. The first lies everywhere. Default: grass, earth and rock by slope, and sand by the sea.',
  );
}

function sampleHeights(height: Field, lattice: Lattice): Float64Array {
  const heights = height.sample(lattice);
  for (let index = 0; index < heights.length; index++) {
    if (Math.abs(heights[index]) <= MAX_HEIGHT) continue;
    const { x, z } = toPositions(lattice);
    const message = `its height at [${x[index]}, ${z[index]}] is ${heights[index]}, but heights must be numbers within ${MAX_HEIGHT} m of zero.`;
    throw new WorldloomError('INVALID_VALUE', message);
  }
  return heights;
}

export const terrain = /* @__PURE__ */ defineNode({
  type: 'terrain',
  revision: 1,
  family: 'Land',
  help: 'Makes ground from a height field. Its `height` and `slope` (degrees) are fields that are exact to its triangles.',
  output: 'land',
  ports: { height: 'field', slope: 'field' },
  params: () => ({
    height: param.field({ help: 'The heights.', unit: 'm' }).prefault(0),
    cellSize: param
      .perAxis({
        help: "Samples lie on multiples of this; [x, z] if they differ. Default: a heightmap's own spacing, or 2.",
        unit: 'm',
        min: 0.01,
        max: 1e7,
      })
      .optional(),
    seaLevel: param
      .number({
        help: 'Ground at or below this is under water. Default: no sea.',
        unit: 'm',
        min: -MAX_HEIGHT,
        max: MAX_HEIGHT,
      })
      .optional(),
    cover: coverParam(),
    uvScale: param.number({ help: 'Texture repeats per metre.', above: 0, max: 1000 }).prefault(0.125),
    tangents: z.boolean().prefault(false).meta({ description: 'Adds tangents, for a normal map of your own.' }),
  }),
  evaluate({ height, cellSize = height.spacing ?? DEFAULT_CELL_SIZE, seaLevel, cover, uvScale, tangents }, context) {
    const surface = createGround({
      cellSize,
      // Keyed by the heights alone, so that a new colour or sea level samples nothing again.
      sample: (lattice) => {
        const box = boxOfSamples(lattice);
        return context.cached(`ground ${height.key(box)} ${box} ${lattice.x.step} ${lattice.z.step}`, () =>
          sampleHeights(height, lattice),
        );
      },
    });
    const rules = (cover ?? [GRASS, ...bareGround(seaLevel)]).map(toRule);
    const reach = Math.max(...cellSize);
    const land: Land = {
      kind: 'land',
      node: context.name,
      salt: context.salt,
      key: context.keyFor({ reach, local: () => ({ cellSize, range: height.range }) }),
      surface,
      groundKey: (box) => contentHash(height.key(padBox(box, reach)), cellSize, seaLevel),
      range: height.range,
      seaLevel,
      cover: createCover({ rules, seed: context.seed }),
      uvScale,
      tangents,
      works: [],
      layers: [],
    };
    const probed = { reach, spacing: cellSize, local: () => ({ cellSize }) };
    return {
      output: land,
      height: context.field((samples) => surface.probe(toPositions(samples)).heights, probed),
      slope: context.field((samples) => {
        const { heights, normals } = surface.probe(toPositions(samples));
        return heights.map((_, row) => acos(normals[3 * row + 1]) / DEGREE);
      }, probed),
    };
  },
});
