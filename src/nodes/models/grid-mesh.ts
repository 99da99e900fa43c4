import { z } from 'zod';
import { defineNode } from '../../graph/define-node.js';
import { param } from '../../graph/params.js';
import { gridLayout, gridPoints } from '../../mesh/grid-layout.js';
import { gridMesh as makeGridMesh } from '../../mesh/grid-mesh.js';
import { makeAsset } from '../../mesh/make-asset.js';
import { padBox } from '../../values/box.js';
import { checkLimit } from '../../values/limits.js';
import { gridOptions, gridParams } from '../grid-params.js';
import { assetSource } from './model.js';

export const gridMesh = /* @__PURE__ */ defineNode({
  type: 'grid-mesh',
  revision: 1,
  family: 'Models',
  help: 'One rectangle of triangles, flat or raised by a field, with normals and UVs.',
  output: 'asset',
  params: () => ({
    ...gridParams(),
    height: param.field({ help: 'Of each vertex.', unit: 'm' }).prefault(0),
    uvScale: param
      .number({ help: 'Texture repeats per metre. Default: one across the whole grid.', above: 0 })
      .optional(),
    tangents: z.boolean().prefault(false).meta({ description: 'Adds tangents, for normal maps.' }),
  }),
  evaluate(params, context) {
    const { height, uvScale, tangents } = params;
    const grid = gridOptions(params);
    const { columns, rows, stepX, stepZ, corner } = gridLayout(grid);
    checkLimit(
      'modelTriangles',
      2 * (columns - 1) * (rows - 1),
      'triangles in one model',
      'Use fewer subdivisions, or a terrain node.',
    );
    const box = padBox([corner[0], corner[1], corner[0] + columns * stepX, corner[1] + rows * stepZ], 1);
    const material = { name: 'grid', pbrMetallicRoughness: { baseColorFactor: [0.5, 0.5, 0.5, 1], metallicFactor: 0 } };
    return assetSource(
      context,
      () => {
        const mesh = makeGridMesh({ ...grid, heights: height.sample(gridPoints(grid)), uvScale, tangents, material });
        return [makeAsset({ meshes: [mesh] }, { name: context.name })];
      },
      box,
    );
  },
});
