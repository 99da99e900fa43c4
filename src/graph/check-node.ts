import { quote } from '../values/quote.js';
import { isRecord } from '../values/records.js';
import { suggest } from '../values/suggest.js';
import type { NodeDefinition } from './define-node.js';
import { jsonSchemaOf } from './json-schema.js';
import type { ParsedDocument } from './parse-document.js';
import { DOCUMENT_TYPE } from './parts.js';
import type { Registry } from './plan.js';
import { fillSlots, findSlots, type PointSlot, standIns } from './point-slots.js';
import type { Path } from './references.js';
import { errorAt, type Locator, standingAt } from './source.js';
import { checkLengths, validate } from './validate.js';

/** A node as written. Its paths start from the node. */
export interface Entry extends ParsedDocument {
  /** With its prefix. */
  readonly name: string;
}

/** A node that fits its schema. The names in its references are as they were written. */
export interface CheckedNode {
  readonly definition: NodeDefinition;
  readonly salt: string | undefined;
  /** With stand-ins for the positions that `slots` take from other nodes. */
  readonly params: Record<string, unknown>;
  readonly slots: readonly PointSlot[];
}

export function definitionOf({ name, data: entry, locate: own }: Entry, registry: Registry): NodeDefinition {
  const locate = standingAt(['nodes', name], own);
  const path = ['nodes', name];
  if (!isRecord(entry)) {
    throw errorAt(
      locate,
      path,
      'INVALID_VALUE',
      `found ${quote(entry)}, but a node is a type with parameters, such as { type: noise }.`,
    );
  }
  const types = [...registry.keys(), DOCUMENT_TYPE];
  if (entry.type === undefined || entry.type === null) {
    const found =
      Object.keys(entry)
        .filter((key) => key !== 'type')
        .join(', ') || 'nothing';
    throw errorAt(locate, path, 'MISSING_VALUE', `it has no "type"; found ${found}. Types: ${types.join(', ')}.`);
  }
  const definition = typeof entry.type === 'string' ? registry.get(entry.type) : undefined;
  if (definition) return definition;
  if (/^(import|include|subgraph)$|\.(ya?ml|json)$/i.test(typeof entry.type === 'string' ? entry.type : '')) {
    const message = `unknown node type ${quote(entry.type)}. To use another document, write { type: document, file: PATH }.`;
    throw errorAt(locate, [...path, 'type'], 'UNKNOWN_NAME', message);
  }
  throw errorAt(
    locate,
    [...path, 'type'],
    'UNKNOWN_NAME',
    `unknown node type ${quote(entry.type)}. ${suggest(quote(entry.type).replaceAll('"', ''), types)}`,
  );
}

function checkOneOf({ oneOf }: NodeDefinition, params: Record<string, unknown>, locate: Locator, path: Path): void {
  const given = oneOf.filter((name) => params[name] !== undefined);
  if (given.length > 1)
    throw errorAt(locate, [...path, given[1]], 'INVALID_VALUE', `it has both ${given.join(' and ')}. Give one.`);
  if (oneOf.length > 0 && given.length === 0) {
    throw errorAt(
      locate,
      [...path, oneOf[0]],
      'MISSING_VALUE',
      `missing. Name the ${oneOf.join(' or the ')} to work on.`,
    );
  }
}

export function checkNode(entry: Entry, registry: Registry, isNodeName: (text: string) => boolean): CheckedNode {
  const definition = definitionOf(entry, registry);
  const path = ['nodes', entry.name];
  const locate = standingAt(path, entry.locate);
  const [schema, where] = [definition.schema(), { path, locate, isNodeName }];
  checkLengths(schema, entry.data, where);
  // A node with slots never fits as it is, and the JSON Schema is slow to make.
  const slots = schema.safeParse(entry.data).success ? [] : findSlots(entry.data, jsonSchemaOf(schema), where);
  const checked = validate(
    schema,
    slots.length > 0 ? fillSlots(entry.data, slots, standIns(slots)) : entry.data,
    where,
  );
  const { type: _, salt, ...params } = checked as { type: string; salt?: string };
  checkOneOf(definition, params, locate, path);
  return { definition, salt, params, slots };
}
