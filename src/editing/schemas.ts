// JSON Schemas from which an editor makes its controls. Unlike schema.json, they leave out parameters and draws.

import { type Declaration, declarationSchema, inferType } from '../graph/declarations.js';
import type { NodeDefinition } from '../graph/define-node.js';
import { documentSchema } from '../graph/document-schema.js';
import { isDraw } from '../graph/draws.js';
import { importSchema } from '../graph/import-schema.js';
import { type JsonSchema, jsonSchemaOf, KIND_NAMES } from '../graph/json-schema.js';
import { param } from '../graph/params.js';
import { choiceSchema } from '../graph/point-choice.js';
import { isRecord } from '../values/records.js';

const PARTS = { world: documentSchema, parameter: declarationSchema, points: choiceSchema, import: importSchema };

/**
 * The schema of a node type, or of a part of a document: its top level (`world`), an entry of `params` (`parameter`),
 * a position taken from a node (`points`) or a `document` node (`import`).
 *
 * @example
 * const { minimum, 'x-unit': unit } = schemaOf(scatter).properties.spacing;
 */
export function schemaOf(subject: NodeDefinition | keyof typeof PARTS): JsonSchema {
  return jsonSchemaOf(typeof subject === 'string' ? PARTS[subject]() : subject.schema());
}

/** What a default may turn out to be. */
function samplesOf(value: unknown): unknown[] {
  if (isDraw(value))
    return Object.values(value as object)
      .flat()
      .flatMap(samplesOf);
  return value === undefined || value === null || (typeof value === 'string' && /^\$[^$]/.test(value)) ? [] : [value];
}

function itemSchema(type: Declaration['type'], { min, max, choices }: Declaration): JsonSchema {
  if (type === 'number' || type === 'integer') return { type, minimum: min, maximum: max };
  if (type === 'boolean' || type === 'string') return { type };
  if (type === 'choice') return { enum: [choices ?? []].flat() };
  if (type === 'color' || type === 'position') return jsonSchemaOf(param[type](''));
  if (type === 'file') return { type: 'string', 'x-file': 'bytes' };
  return type === 'node' ? { anyOf: [{ type: 'string', 'x-input': Object.keys(KIND_NAMES) }, { type: 'number' }] } : {};
}

/**
 * The schema of the values that an entry of `params` takes, given as it is written.
 *
 * @example
 * parameterSchema({ default: 6, min: 2, unit: 'm' }); // { type: 'number', minimum: 2, 'x-unit': 'm', default: 6 }
 */
export function parameterSchema(written: unknown): JsonSchema {
  const declared: Declaration = isRecord(written) && !isDraw(written) ? written : { default: written };
  const { type, of } = inferType(declared, samplesOf(declared.default));
  const schema: JsonSchema =
    type === 'list' ? { type: 'array', items: itemSchema(of, declared) } : itemSchema(type, declared);
  const text = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);
  return {
    ...schema,
    description: text(declared.help),
    default: declared.default ?? undefined,
    'x-unit': text(declared.unit) ?? schema['x-unit'],
  };
}
