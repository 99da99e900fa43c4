import { z } from 'zod';
import { lazy } from '../values/value.js';
import { coordinate } from './params.js';
import { requirementsSchema } from './requirements.js';
import { PARAMETER_NAME } from './substitute.js';

const NAME_RULE = 'a parameter is named with letters, digits, "_" and "-", and starts with a letter';

function nameSchema(): z.ZodString {
  return z.string().regex(/^[^./$]+$/, 'a name is not empty and contains no ".", "/" or "$"');
}

/** Named models, the file that holds them, or a list of those. Each model is checked later, as a node. */
export function assetsSchema(): z.ZodType {
  const file = z.string().min(1).meta({ 'x-file': 'assets' });
  const named = z.record(nameSchema(), z.unknown()).meta({ 'x-shape': 'named models, such as inn: { file: inn.glb }' });
  return z
    .union([file, named, z.array(z.union([file, named]))])
    .meta({ description: 'Each model, named and described once.' });
}

/** The top level of a document. Each node is checked afterwards, by the schema of its type. */
export const documentSchema = /* @__PURE__ */ lazy(() => {
  const metres = coordinate();
  return z.strictObject({
    $schema: z.string().optional().meta({ description: 'For editors; ignored.' }),
    version: z.literal(1).optional().meta({ description: 'The version of the document format.' }),
    seed: z
      .union([z.int().meta({ 'x-shape': 'a whole number within 2^53 of zero' }), z.string()])
      .prefault(0)
      .meta({ description: 'Decides all randomness. 7 and "7" are equal.' }),
    bounds: z
      .tuple([metres, metres, metres, metres])
      .refine(
        ([minX, minZ, maxX, maxZ]) => minX < maxX && minZ < maxZ,
        'it must be [minX, minZ, maxX, maxZ], each minimum below its maximum',
      )
      .optional()
      .meta({ description: '[minX, minZ, maxX, maxZ] in metres. Leave it out for an endless world.' }),
    assets: assetsSchema().optional(),
    nodes: z
      .record(nameSchema(), z.unknown())
      .meta({ description: 'The nodes, by name.', 'x-shape': 'named nodes, such as ground: { type: terrain }' }),
    params: z
      .record(z.string().regex(PARAMETER_NAME, NAME_RULE), z.unknown())
      .optional()
      .meta({ description: 'Its inputs, used as $name.', 'x-shape': 'named inputs, such as gap: { default: 6 }' }),
    ports: z
      .record(nameSchema(), z.string())
      .optional()
      .meta({ description: 'Secondary outputs for a document that imports this one, such as doors: hamlet.doors.' }),
    edits: z
      .unknown()
      .optional()
      .meta({ description: 'Changes by hand, such as { delete: ID }, and files of them, as { file: PATH }.' }),
    require: requirementsSchema().optional(),
    output: z.string().optional().meta({ description: 'The node to build. Default: the one that no other uses.' }),
  });
});
