import { z } from 'zod';
import { defineNode } from '../../graph/define-node.js';
import { param } from '../../graph/params.js';
import { makeAsset } from '../../mesh/make-asset.js';
import { planBend } from '../../path/bend.js';
import type { Model } from '../../values/mesh.js';
import { lazy } from '../../values/value.js';
import { assetOfFile } from '../models/model.js';
import { follow, followParams } from './follow.js';

export const bend = /* @__PURE__ */ defineNode({
  type: 'bend',
  revision: 1,
  family: 'Splines',
  help: 'Bends a model along a path, repeated or stretched: a fence, a rail or a chain, as a model or on a land.',
  output: ['asset', 'land'],
  oneOf: ['file', 'asset'],
  params: () => ({
    file: param.file('model', 'A .glb, .gltf or .vox file.').optional(),
    asset: param.input(['asset'], 'In place of file: a built-in asset or a node.').optional(),
    ...followParams(),
    scale: param.number({ help: 'Applied to the model first.', above: 0, max: 1e6 }).prefault(1),
    axis: z
      .enum(['x', 'z'])
      .optional()
      .meta({ description: "Which of the model's axes follows the path. Default: the longer." }),
    count: param
      .number({
        help: "How many copies: 1 stretches it. Default: as many as fit between each two of the path's points.",
        integer: true,
        min: 1,
      })
      .optional(),
    gap: param.number({ help: 'Between copies.', unit: 'm', min: 0, max: 1e5 }).prefault(0),
    resize: z
      .array(z.enum(['width', 'height']))
      .prefault([])
      .meta({ description: "Which of the model's sizes follow the spline's." }),
  }),
  evaluate(params, context) {
    const { file, asset, scale } = params;
    const model = lazy((): Model => {
      const [given] = file ? [assetOfFile(context, file, 1)] : (asset?.variants() ?? []);
      const { levels } = scale === 1 ? given : makeAsset({ meshes: given.levels[0] }, { scale });
      return { meshes: levels[0], copyright: given.copyright };
    });
    return follow(
      context,
      params,
      (line, options) => planBend(line, { ...params, ...options, model: model() }),
      () => model().copyright,
    );
  },
});
