import { z } from 'zod';
import { defineNode, type NodeContext, type NodeType } from '../../graph/define-node.js';
import { param } from '../../graph/params.js';
import { weathered } from '../../kit/weathered.js';
import { DIRECTIONS, MOST_ITERATIONS } from '../../solid/deform.js';
import { withCollider } from '../../solid/meshes.js';
import { STONE } from '../../solid/paint.js';
import { COLLIDER_SHAPES, type Solid } from '../../solid/solid.js';
import { MOST_LEVELS } from '../../solid/subdivide.js';
import { AXES, MOST_COPIES } from '../../solid/transform.js';
import type { Asset } from '../../values/asset.js';
import type { AssetSource } from '../../values/land.js';
import { assetSource } from '../models/model.js';
import {
  creaseParam,
  lengthParam,
  MOST_METRES,
  makeVariants,
  originParam,
  placingParams,
  solidSource,
  solidsOf,
  vectorParam,
} from './solid-source.js';

function inputParam() {
  return param.input(['asset'], 'A solid or a model.');
}

/** A node that changes each variant of its input. With a `variants` parameter, it makes at least that many. */
function operation<Shape extends z.ZodRawShape>(
  type: string,
  help: string,
  params: () => Shape,
  apply: (solid: Solid, params: z.output<z.ZodObject<Shape>>, seed: NodeContext['seed']) => Solid,
): NodeType<{ input: ReturnType<typeof inputParam> } & Shape, 'asset', Record<never, never>> {
  return defineNode({
    type,
    revision: 2,
    family: 'Solids',
    help,
    output: 'asset',
    params: () => ({ input: inputParam(), ...params() }),
    evaluate(given, context) {
      const { input, variants = 1, ...own } = given as { input: AssetSource; variants?: number };
      const make = (): Solid[] => {
        const solids = solidsOf(input);
        return makeVariants(Math.max(solids.length, variants), (index) =>
          apply(solids[index % solids.length], own as z.output<z.ZodObject<Shape>>, `${context.seed}/${index}`),
        );
      };
      return solidSource(context, make, input.scale);
    },
  });
}

function distanceParam(help: string): z.ZodNumber {
  return param.number({ help, unit: 'm', min: 0, max: MOST_METRES });
}

export const transform = /* @__PURE__ */ operation(
  'transform',
  'Scales, turns and moves a solid or a model.',
  () => ({ origin: originParam().optional(), ...placingParams() }),
  (solid, { origin, ...placing }) => (origin ? solid.origin(origin) : solid).transform(placing),
);

export const mirror = /* @__PURE__ */ operation(
  'mirror',
  'The mirror image of a solid.',
  () => ({
    axis: z.enum(AXES).prefault('x').meta({ description: 'The coordinate that is reversed.' }),
    at: param
      .number({ help: 'Where the mirror crosses that axis.', unit: 'm', min: -MOST_METRES, max: MOST_METRES })
      .prefault(0),
    keep: z.boolean().prefault(false).meta({ description: 'Keeps the solid beside its image.' }),
  }),
  (solid, params) => solid.mirror(params),
);

export const array = /* @__PURE__ */ operation(
  'array',
  'Copies of a solid in a row, a ring or a spiral, as one mesh. A `union` merges those that overlap.',
  () => ({
    count: param.number({ help: 'Copies, the first included.', integer: true, min: 1, max: MOST_COPIES }).prefault(3),
    offset: vectorParam(
      'From each copy to the next. With no turn either, they stand in a row along X.',
      'm',
    ).optional(),
    turn: param
      .number({ help: 'About the Y axis, from each copy to the next.', unit: 'degrees', min: -360, max: 360 })
      .optional(),
  }),
  (solid, params) => solid.array(params),
);

export const hull = /* @__PURE__ */ operation(
  'hull',
  'The least convex solid around a solid or a model, unpainted.',
  () => ({}),
  (solid) => solid.hull(),
);

export const subdivide = /* @__PURE__ */ operation(
  'subdivide',
  'Cuts a solid into smaller triangles, and keeps its shape.',
  () => ({
    levels: param
      .number({
        help: 'How many times each triangle is cut into four. Default 1.',
        integer: true,
        min: 0,
        max: MOST_LEVELS,
      })
      .optional(),
    edgeLength: lengthParam('In place of levels: cuts edges until none is longer.').optional(),
  }),
  (solid, params) => solid.subdivide(params),
);

export const displace = /* @__PURE__ */ operation(
  'displace',
  'Roughens a solid with 3D noise.',
  () => ({
    amplitude: distanceParam('The most that a vertex moves along each axis, or along its normal.').prefault(0.05),
    wavelength: lengthParam('Of the first octave.').prefault(0.6),
    octaves: param.number({ help: 'Each adds detail half as wide.', integer: true, min: 1, max: 8 }).prefault(3),
    direction: z
      .enum(DIRECTIONS)
      .prefault('any')
      .meta({ description: 'any bends space, so close faces stay apart; normal moves each vertex in or out.' }),
    edgeLength: lengthParam('Longer edges are subdivided first. Default: a third of the wavelength.').optional(),
    creaseAngle: creaseParam(),
    variants: param.number({ help: 'How many different ones to make.', integer: true, min: 1, max: 32 }).prefault(1),
  }),
  (solid, params, seed) => solid.displace({ ...params, seed }),
);

export const smooth = /* @__PURE__ */ operation(
  'smooth',
  'Rounds off the bumps and edges of a solid.',
  () => ({
    iterations: param.number({ help: 'More reach farther.', integer: true, min: 0, max: MOST_ITERATIONS }).prefault(5),
    strength: param.number({ help: 'How far each iteration goes.', min: 0, max: 1 }).prefault(1),
    edgeLength: lengthParam(
      'Longer edges are subdivided first, and it rounds about this far. Default: a sixth of its thickness.',
    ).optional(),
    creaseAngle: creaseParam(180),
  }),
  (solid, params) => solid.smooth(params),
);

export const simplify = /* @__PURE__ */ operation(
  'simplify',
  'Fewer triangles, with the same holes and the same borders between colours.',
  () => ({
    tolerance: distanceParam(
      'How far a vertex may stray from the faces that it replaces. Default: 0.01, or any with ratio.',
    ).optional(),
    ratio: param.number({ help: 'Stops when this share of the triangles is left.', min: 0, max: 1 }).optional(),
    creaseAngle: creaseParam(),
  }),
  (solid, params) => solid.simplify(params),
);

export const weld = /* @__PURE__ */ operation(
  'weld',
  'Merges vertices that lie close together, which closes cracks in a model.',
  () => ({ tolerance: distanceParam('Keep it below the length of any edge that should stay.').prefault(0.001) }),
  (solid, params) => solid.weld(params),
);

export const normals = /* @__PURE__ */ operation(
  'normals',
  'Shades a solid anew, smooth or in facets.',
  () => ({ creaseAngle: creaseParam() }),
  (solid, params) => solid.normals(params),
);

export const boxUvs = /* @__PURE__ */ operation(
  'box-uvs',
  'Gives a solid UVs, projected along the three axes.',
  () => ({ uvScale: param.number({ help: 'Texture repeats per metre.', min: 1e-6, max: 1e6 }).prefault(1) }),
  (solid, params) => solid.boxUvs(params),
);

export const tangents = /* @__PURE__ */ operation(
  'tangents',
  'Gives a solid tangents, for normal maps, and box UVs if it has none.',
  () => ({}),
  (solid) => solid.tangents(),
);

export const paint = /* @__PURE__ */ operation(
  'paint',
  'Colours the vertices of a solid, in place of its materials. Patches need triangles smaller than they are.',
  () => ({
    color: param.color('As "#rrggbb", in quotes.').prefault(STONE),
    patchColor: param.color('A second colour, mottled with the first.').optional(),
    patchSize: lengthParam('About how wide a patch of that colour or of moss is.').prefault(0.5),
    moss: param.number({ help: 'How much of it is overgrown, upward faces first.', min: 0, max: 1 }).prefault(0),
    mossColor: param.color('Or of snow, or dust.').optional(),
  }),
  (solid, params, seed) => solid.paint(weathered({ ...params, seed })),
);

export const collider = /* @__PURE__ */ defineNode({
  type: 'collider',
  revision: 1,
  family: 'Solids',
  help: 'Gives a solid or a model a collider, which glTF holds as an unseen thing with the role `collider`. Put it last.',
  output: 'asset',
  params: () => ({
    input: inputParam(),
    shape: z
      .enum(COLLIDER_SHAPES)
      .prefault('convex')
      .meta({ description: 'convex wraps it; mesh follows it into every hollow.' }),
    tolerance: distanceParam('How far the collider may stray, to have fewer triangles.').prefault(0.01),
  }),
  evaluate({ input, ...options }, context) {
    // The input's own assets, so that they keep their footprints and levels of detail.
    const make = (): Asset[] =>
      solidsOf(input).map((solid, index) => withCollider(input.variants()[index], solid.toCollider(options)));
    return { ...assetSource(context, make), scale: input.scale };
  },
});
