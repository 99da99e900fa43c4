// Finds where a document names its nodes. Schemas decide, so a tag or a role that is spelt like a node is not taken for one.

import type { NodeDefinition } from '../graph/define-node.js';
import { isDraw } from '../graph/draws.js';
import { branchesOf, childOf, type JsonSchema, jsonSchemaOf } from '../graph/json-schema.js';
import { DOCUMENT_TYPE } from '../graph/parts.js';
import { choiceSchema } from '../graph/point-choice.js';
import type { Path } from '../graph/references.js';
import { requirementsSchema } from '../graph/requirements.js';
import { createRegistry } from '../nodes/registry.js';
import { checkKeys } from '../values/check-keys.js';
import { isRecord } from '../values/records.js';

/** One place where a document names a node. */
export interface NodeReference {
  /** Where the text is in the document. */
  readonly path: readonly (string | number)[];
  /** As written, such as `ground.slope`, `town/inn` or `oak-3`. It starts with the node's name. */
  readonly text: string;
  readonly node: string;
  /** An `input` makes its place depend on the node. A `mention`, as in a selector, only speaks of it. */
  readonly kind: 'input' | 'mention';
}

/** Options of `findNodeReferences`. */
export interface ReferenceOptions {
  /** From `loadNodeTypes`. Default: the built-in ones. */
  types?: ReadonlyMap<string, NodeDefinition>;
  /** The data of a document that this one imports, by its path as written. Without it, any of a `document` node's values that is a node's name counts. */
  imported?: (file: string) => unknown;
}

type Data = Record<string, unknown>;

const INPUT: JsonSchema = { type: 'string', 'x-input': [] };
/** For a value whose use is unknown. */
const ANY: JsonSchema = { ...INPUT, 'x-position': true };
const EDIT: JsonSchema = { type: 'object', properties: { asset: { type: 'string', 'x-names': 'asset' } } };

function recordOf(value: unknown): Data {
  return isRecord(value) ? value : {};
}

function childrenOf(schemas: readonly JsonSchema[], step: string | number): JsonSchema[] {
  return schemas.flatMap((schema) => (schema === ANY ? ANY : (childOf(schema, step) ?? []))).flatMap(branchesOf);
}

class Finder {
  readonly found = new Map<string, NodeReference>();
  /** By parameter, the schemas of the places that use it. */
  readonly uses = new Map<string, Set<JsonSchema>>();
  private readonly nodes: Data;
  private readonly entered = new Set<string>();

  constructor(
    private readonly document: Data,
    private readonly types: ReadonlyMap<string, NodeDefinition>,
    private readonly imported: ReferenceOptions['imported'],
  ) {
    this.nodes = recordOf(document.nodes);
  }

  all(): this {
    const { output, ports, assets, edits, params, require } = this.document;
    for (const [name, node] of Object.entries(this.nodes)) this.node(node, ['nodes', name]);
    this.value(output, [INPUT], ['output']);
    this.value(ports, [{ additionalProperties: INPUT }], ['ports']);
    this.value(require, [jsonSchemaOf(requirementsSchema())], ['require']);
    this.value(edits, [{ items: { ...EDIT, properties: { ...EDIT.properties, edits: { items: EDIT } } } }], ['edits']);
    const model = { anyOf: [INPUT, ...this.schemasOf('model')] };
    // Text in place of the named models is a file of them.
    this.value(assets, [{ items: { additionalProperties: model } }], ['assets']);
    for (const [name, declared] of Object.entries(recordOf(params))) {
      const { type, of } = recordOf(declared);
      if (type === 'node' || of === 'node') this.value(`$${name}`, [INPUT, { items: INPUT }], []);
    }
    return this;
  }

  private schemasOf(type: unknown): JsonSchema[] {
    const definition = this.types.get(String(type));
    return definition ? [jsonSchemaOf(definition.schema())] : [];
  }

  /** Visits what a parameter or a draw may stand for. False if the value is neither. */
  private computed(value: unknown, path: Path, visit: (value: unknown, path: Path) => void): boolean {
    if (isRecord(value) && isDraw(value)) {
      if (Array.isArray(value.$choice))
        for (const [index, item] of value.$choice.entries()) visit(item, [...path, '$choice', index]);
      return true;
    }
    if (typeof value !== 'string' || !/^\$[^$]/.test(value)) return false;
    const name = value.slice(1);
    if (this.entered.has(name)) return true;
    this.entered.add(name);
    const declared = recordOf(this.document.params)[name];
    if (!isRecord(declared) || isDraw(declared)) visit(declared, ['params', name]);
    else {
      visit(declared.default, ['params', name, 'default']);
      if (Array.isArray(declared.choices))
        for (const [index, item] of declared.choices.entries()) visit(item, ['params', name, 'choices', index]);
    }
    this.entered.delete(name);
    return true;
  }

  private node(node: unknown, path: Path): void {
    if (this.computed(node, path, (each, at) => this.node(each, at)) || !isRecord(node)) return;
    const { type, salt: _, ...values } = node;
    const types: unknown[] = [];
    const note = (each: unknown): void => void (this.computed(each, [], note) || types.push(each));
    note(type);
    if (type !== DOCUMENT_TYPE) {
      const schemas = types.flatMap((each) => this.schemasOf(each));
      this.value(values, schemas.length > 0 ? schemas : [ANY], path);
      return;
    }
    const inner = typeof node.file === 'string' ? this.imported?.(node.file) : undefined;
    const uses = isRecord(inner) ? new Finder(inner, this.types, undefined).all().uses : undefined;
    for (const [key, value] of Object.entries(values))
      if (key !== 'file') this.value(value, uses ? [...(uses.get(key) ?? [])] : [ANY], [...path, key]);
  }

  private value(value: unknown, schemas: readonly JsonSchema[], path: Path): void {
    if (typeof value === 'string' && value.startsWith('$'))
      this.uses.set(value.slice(1), new Set([...(this.uses.get(value.slice(1)) ?? []), ...schemas]));
    if (schemas.length === 0 || this.computed(value, path, (each, at) => this.value(each, schemas, at))) return;
    const branches = schemas.flatMap(branchesOf);
    if (Array.isArray(value)) {
      for (const [index, item] of value.entries()) this.value(item, childrenOf(branches, index), [...path, index]);
      return;
    }
    // One item may be written where a list is wanted.
    const all = [...branches, ...childrenOf(branches, 0)];
    const isPosition = all.some((branch) => branch['x-position']);
    if (typeof value === 'string') this.text(value, all, isPosition, path);
    if (!isRecord(value)) return;
    const records = isPosition && 'from' in value ? [...all, jsonSchemaOf(choiceSchema())] : all;
    for (const [key, item] of Object.entries(value)) this.value(item, childrenOf(records, key), [...path, key]);
  }

  private text(text: string, schemas: readonly JsonSchema[], isPosition: boolean, path: Path): void {
    const isKeyword = schemas.some((schema) => schema.enum?.includes(text) || schema.const === text);
    const isInput = !isKeyword && (isPosition || schemas.some((schema) => schema['x-input']));
    const names = schemas.find((schema) => schema['x-names'])?.['x-names'];
    if (!isInput && !names) return;
    const [head] = text.split(/[./]/);
    // A model is named after its node, with the number of its variant.
    const candidates = names === 'asset' ? [head, head.replace(/-\d+$/, '')] : [head];
    const node = candidates.find((name) => Object.hasOwn(this.nodes, name));
    if (node !== undefined)
      this.found.set(JSON.stringify(path), { path, text, node, kind: isInput ? 'input' : 'mention' });
  }
}

/**
 * Every place where a document, as plain data, names one of its own nodes: inputs, positions, selectors, assets, edits,
 * ports and the output, and the parameters and draws that stand for them. Ids start with a salt, and are not among them.
 *
 * @example
 * const users = findNodeReferences(data).filter(({ node }) => node === 'ground');
 */
export function findNodeReferences(document: unknown, options: ReferenceOptions = {}): NodeReference[] {
  checkKeys(options, 'types imported');
  return [...new Finder(recordOf(document), options.types ?? createRegistry(), options.imported).all().found.values()];
}
