// The JSON Schema that editors use. Unlike the loader, they see a document before its parameters and draws are resolved.

import { mapValues } from '../values/records.js';
import { declarationSchema } from './declarations.js';
import type { NodeDefinition } from './define-node.js';
import { documentSchema } from './document-schema.js';
import { drawSchema } from './draws.js';
import { editSchemas, REST_OF_ID } from './edit-schema.js';
import { importSchema } from './import-schema.js';
import { branchesOf, childOf, isPosition, type JsonSchema, jsonSchemaOf } from './json-schema.js';
import { DOCUMENT_TYPE } from './parts.js';
import { choiceSchema } from './point-choice.js';

const COMPUTED = { $ref: '#/$defs/_computed' };
const POINTS = { $ref: '#/$defs/_points' };

function takesPoints(schema: JsonSchema): boolean {
  return isPosition(schema) || branchesOf(schema).some((branch) => isPosition(childOf(branch, 0)));
}

/** A value that may also be a parameter or a draw, as may all within it. */
function loose(schema: JsonSchema): JsonSchema {
  const { description, default: usual, ...rest } = schema;
  return {
    description,
    default: usual,
    anyOf: [looseWithin(rest), COMPUTED, ...(takesPoints(schema) ? [POINTS] : [])],
  };
}

function looseWithin(schema: JsonSchema): JsonSchema {
  const { properties, additionalProperties, prefixItems, items, anyOf, oneOf, minItems } = schema;
  // One item may stand for many points.
  const isOfPoints = typeof items === 'object' && !schema['x-position'] && takesPoints(schema);
  return {
    ...schema,
    properties: properties && mapValues(properties, loose),
    additionalProperties: typeof additionalProperties === 'object' ? loose(additionalProperties) : additionalProperties,
    prefixItems: prefixItems?.map(loose),
    items: typeof items === 'object' ? loose(items) : items,
    minItems: isOfPoints ? Math.min(minItems ?? 0, 1) : minItems,
    anyOf: (anyOf ?? oneOf)?.map(looseWithin),
    oneOf: undefined,
  };
}

/** Editors complete by the branch that applies, and report only that branch's errors. */
function when(condition: object, schema: object, otherwise?: object): object {
  return Object.fromEntries([
    ['if', condition],
    ['then', schema],
    ['else', otherwise],
  ]);
}

/** An edit, a file of them, or a list of those. */
function editsSchema(description: string | undefined): object {
  const verbs = Object.entries(editSchemas()).map(([verb, schema]) => ({
    verb,
    // An id with no quotes ends at its comma, and YAML makes a key of the rest.
    schema: { ...looseWithin(jsonSchemaOf(schema)), patternProperties: { [REST_OF_ID.source]: { type: 'null' } } },
  }));
  const keys = [...verbs.map(({ verb }) => verb), 'file', 'edits'];
  const source = {
    type: ['string', 'object'],
    properties: Object.fromEntries(keys.map((key) => [key, {}])),
    anyOf: [COMPUTED, ...keys.map((key) => ({ required: [key] }))],
    allOf: verbs.map(({ verb, schema }) => when({ type: 'object', required: [verb] }, schema)),
  };
  return { description, ...when({ type: 'array' }, { items: source }, { anyOf: [{ type: 'null' }, source] }) };
}

/** The JSON Schema of world documents that use these node types, for completion and checks in editors. */
export function worldJsonSchema(definitions: readonly NodeDefinition[]): object {
  const top = jsonSchemaOf(documentSchema());
  const { nodes, params, edits, ...others } = top.properties ?? {};
  const byType = {
    ...Object.fromEntries(
      definitions.map(({ type, help, schema }) => [type, { description: help, ...jsonSchemaOf(schema()) }]),
    ),
    [DOCUMENT_TYPE]: jsonSchemaOf(importSchema()),
  };
  const types = Object.keys(byType);
  const node = {
    type: 'object',
    required: ['type'],
    properties: { type: { anyOf: [{ enum: types }, COMPUTED] } },
    allOf: types.map((type) =>
      when({ properties: { type: { const: type } }, required: ['type'] }, { $ref: `#/$defs/${type}` }),
    ),
  };
  const isComputed = {
    anyOf: [{ type: 'string' }, { type: 'object', minProperties: 1, propertyNames: { pattern: '^\\$' } }],
  };
  const declaration = when({ type: 'object', not: isComputed }, jsonSchemaOf(declarationSchema()));
  const schema = {
    $schema: 'https://json-schema.org/draft/2020-12/schema',
    title: 'Worldloom world document',
    ...top,
    properties: {
      ...mapValues(others, loose),
      edits: editsSchema(edits.description),
      params: { ...params, propertyNames: undefined, additionalProperties: declaration },
      nodes: { ...nodes, additionalProperties: when(isComputed, COMPUTED, node) },
    },
    $defs: {
      ...mapValues(byType, looseWithin),
      _computed: {
        anyOf: [
          { type: 'string', pattern: '^\\$[^$\\s]+$', description: 'The value of one of the params.' },
          { ...looseWithin(jsonSchemaOf(drawSchema())), minProperties: 1, maxProperties: 1 },
        ],
      },
      _points: {
        anyOf: [
          { type: 'string', description: 'A node that gives points.' },
          looseWithin(jsonSchemaOf(choiceSchema())),
        ],
      },
    },
  };
  // Without the keys that were left undefined.
  return JSON.parse(JSON.stringify(schema));
}
