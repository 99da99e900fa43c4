import { z } from 'zod';
import { defineNode } from '../../graph/define-node.js';
import { param } from '../../graph/params.js';
import { hexColor } from '../../math/color.js';
import { PROFILE_NAMES, resolveProfile } from '../../path/profile.js';
import { planSweep } from '../../path/sweep.js';
import type { Material } from '../../values/mesh.js';
import { follow, followParams } from './follow.js';
import { blamingNode } from './paths.js';

export const sweep = /* @__PURE__ */ defineNode({
  type: 'sweep',
  revision: 1,
  family: 'Splines',
  help: 'Draws a profile along a path: a pipe, a kerb, a hedge or a track, as a model or on a land.',
  output: ['asset', 'land'],
  params: () => ({
    ...followParams(),
    profile: z
      .union([
        z.enum(PROFILE_NAMES),
        z.array(param.pair({ help: '[right, up].', unit: 'm', min: -1e5, max: 1e5 })).min(2),
      ])
      .prefault('circle')
      .meta({ description: 'A name, or points as [metres to the right, metres up].' }),
    closedProfile: z.boolean().optional().meta({
      description: "Whether the profile's last point joins its first. Default: if it has more than two.",
    }),
    width: param
      .number({ help: "Of the profile. Default: the path's, or else its own.", unit: 'm', min: 0.001, max: 1e5 })
      .optional(),
    height: param
      .number({ help: "Of the profile. Default: the path's, or else its own.", unit: 'm', min: 0.001, max: 1e5 })
      .optional(),
    caps: z.boolean().prefault(true).meta({ description: "Whether a closed profile's ends are filled." }),
    creaseAngle: param
      .number({ help: 'A sharper corner of the profile is shaded as an edge.', unit: 'degrees', min: 0, max: 179 })
      .prefault(40),
    uvScale: param.perAxis({ help: 'Texture repeats per metre: [around, along].', min: 1e-6, max: 1e6 }).prefault(1),
    color: param.color('As "#rrggbb", in quotes.').prefault('#a8a090'),
    roughness: param.number({ help: 'From polished to matt.', min: 0, max: 1 }).prefault(0.85),
  }),
  evaluate(params, context) {
    const { closed } = blamingNode(context, () => resolveProfile(params.profile, params.closedProfile), 'profile');
    const material: Material = {
      name: context.salt,
      pbrMetallicRoughness: {
        baseColorFactor: [...hexColor(params.color), 1],
        metallicFactor: 0,
        roughnessFactor: params.roughness,
      },
      ...(!(closed && params.caps) && { doubleSided: true }),
    };
    return follow(context, params, (line, options) => planSweep(line, { ...params, ...options, material }));
  },
});
