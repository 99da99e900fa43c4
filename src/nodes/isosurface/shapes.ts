import { z } from 'zod';
import { defineNode } from '../../graph/define-node.js';
import { param } from '../../graph/params.js';
import { boxField, capsuleField, cylinderField, sphereField, torusField } from '../../isosurface/shapes.js';
import { LIMITS } from '../../values/limits.js';
import { lengthParam, MOST_METRES } from '../solids/solid-source.js';
import { FAMILY, nodeField, pointParam, poseParams, sizeParam } from './params.js';

const SHAPE = { revision: 1, family: FAMILY, output: 'field' } as const;

export const sdfSphere = /* @__PURE__ */ defineNode({
  ...SHAPE,
  type: 'sdf-sphere',
  help: 'Metres to a ball or an ellipsoid, negative inside.',
  params: () => ({ radius: sizeParam('One, or [x, y, z].').prefault(20), ...poseParams() }),
  evaluate: ({ radius, center, rotate }, context) => nodeField(context, () => sphereField({ radius, center, rotate })),
});

export const sdfBox = /* @__PURE__ */ defineNode({
  ...SHAPE,
  type: 'sdf-box',
  help: 'Metres to a box, negative inside.',
  params: () => ({
    size: sizeParam('One for a cube, or [x, y, z].').prefault(30),
    rounding: param.number({ help: 'The radius of its edges.', unit: 'm', min: 0 }).prefault(0),
    ...poseParams(),
  }),
  evaluate: ({ size, rounding, center, rotate }, context) =>
    nodeField(context, () => boxField({ size, rounding, center, rotate })),
});

export const sdfCylinder = /* @__PURE__ */ defineNode({
  ...SHAPE,
  type: 'sdf-cylinder',
  help: 'Metres to an upright cylinder or cone, negative inside.',
  params: () => ({
    radius: lengthParam('At its foot.').prefault(10),
    topRadius: param
      .number({ help: '0 makes a cone. Default: the radius.', unit: 'm', min: 0, max: MOST_METRES })
      .optional(),
    height: lengthParam('From foot to top.').prefault(30),
    ...poseParams(),
  }),
  evaluate: ({ radius, topRadius, height, center, rotate }, context) =>
    nodeField(context, () => cylinderField({ radius, topRadius, height, center, rotate })),
});

export const sdfTorus = /* @__PURE__ */ defineNode({
  ...SHAPE,
  type: 'sdf-torus',
  help: 'Metres to a level ring, negative inside. Stood on edge and half buried, it is an arch.',
  params: () => ({
    radius: lengthParam('To the middle of its tube.').prefault(20),
    tubeRadius: lengthParam('The radius of its tube.').prefault(5),
    ...poseParams(),
  }),
  evaluate: ({ radius, tubeRadius, center, rotate }, context) =>
    nodeField(context, () => torusField({ radius, tubeRadius, center, rotate })),
});

export const sdfCapsule = /* @__PURE__ */ defineNode({
  ...SHAPE,
  type: 'sdf-capsule',
  help: 'Metres to a thick line, negative inside: a limb, a bridge, or a passage to cut out.',
  params: () => ({
    through: z
      .array(pointParam('A bend.'))
      .min(2)
      .max(LIMITS.profilePoints)
      .meta({ description: 'Its points as [x, y, z], joined by straight lines.' }),
    radius: lengthParam('Half its thickness.').prefault(3),
  }),
  evaluate: ({ through, radius }, context) => nodeField(context, () => capsuleField({ through, radius })),
});
