import { z } from 'zod';
import { formatCount, LIMITS } from '../values/limits.js';

/** The parts of JSON Schema that zod writes for parameters, and our own annotations. */
export interface JsonSchema {
  type?: string | string[];
  description?: string;
  default?: unknown;
  /** An editor starts a new value with the first. */
  examples?: unknown[];
  const?: unknown;
  enum?: unknown[];
  anyOf?: JsonSchema[];
  oneOf?: JsonSchema[];
  minimum?: number;
  exclusiveMinimum?: number;
  maximum?: number;
  properties?: Record<string, JsonSchema>;
  required?: string[];
  additionalProperties?: JsonSchema | boolean;
  prefixItems?: JsonSchema[];
  items?: JsonSchema | boolean;
  minItems?: number;
  maxItems?: number;
  pattern?: string;
  propertyNames?: JsonSchema;
  'x-unit'?: string;
  'x-input'?: string[];
  'x-file'?: string;
  /** A place in the world, which may be taken from another node. */
  'x-position'?: boolean;
  /** Text that names a node, or a model that a node may make, without being an input. */
  'x-names'?: 'node' | 'asset';
  $ref?: string;
  'x-shape'?: string;
}

const converted = /* @__PURE__ */ new WeakMap<z.ZodType, JsonSchema>();

/** What a schema accepts as written in a document. */
export function jsonSchemaOf(schema: z.ZodType): JsonSchema {
  let json = converted.get(schema);
  if (!json) {
    const { $schema: _, ...rest } = z.toJSONSchema(schema, { io: 'input', unrepresentable: 'any' });
    json = rest as JsonSchema;
    converted.set(schema, json);
  }
  return json;
}

/** The alternatives of a union, or the schema itself. */
export function branchesOf(schema: JsonSchema): JsonSchema[] {
  if (Array.isArray(schema.type)) return schema.type.map((type) => ({ ...schema, type }));
  return (schema.anyOf ?? schema.oneOf)?.flatMap(branchesOf) ?? [schema];
}

/** The schema of an item of a list or a value of a record. */
export function childOf(schema: JsonSchema, step: string | number): JsonSchema | undefined {
  for (const branch of branchesOf(schema)) {
    const named = branch.properties && Object.hasOwn(branch.properties, step) ? branch.properties[step] : undefined;
    const child =
      typeof step === 'number' ? (branch.prefixItems?.[step] ?? branch.items) : (named ?? branch.additionalProperties);
    if (typeof child === 'object') return child;
  }
  return undefined;
}

function describeNumber({ type, minimum, exclusiveMinimum, maximum }: JsonSchema, plural: boolean): string {
  const stated = (bound: number | undefined): number | undefined =>
    Math.abs(bound ?? 0) >= Number.MAX_SAFE_INTEGER ? undefined : bound;
  const [low, high] = [stated(minimum), stated(maximum)];
  const print = (bound: number): string =>
    Math.abs(bound) >= 1e6 ? bound.toExponential().replace('+', '') : String(bound);
  const noun = `${plural ? '' : 'a '}${type === 'integer' ? 'whole ' : ''}number${plural ? 's' : ''}`;
  if (low === -LIMITS.coordinate && high !== undefined) return `${noun} within ${print(high)} of zero`;
  if (low !== undefined && high !== undefined) return `${noun} from ${print(low)} to ${print(high)}`;
  const above = exclusiveMinimum === undefined ? '' : ` above ${print(exclusiveMinimum)}`;
  return (
    noun +
    above +
    (low === undefined ? '' : ` of at least ${print(low)}`) +
    (high === undefined ? '' : ` up to ${print(high)}`)
  );
}

function describeLength({ minItems = 0, maxItems }: JsonSchema): string {
  if (maxItems === undefined) return minItems > 0 ? ` of ${minItems} or more` : '';
  if (minItems === maxItems) return ` of ${maxItems}`;
  return ` of ${minItems > 0 ? minItems : 'up'} to ${formatCount(maxItems)}`;
}

export const KIND_NAMES: Readonly<Record<string, string>> = {
  field: 'a field',
  points: 'points',
  shapes: 'paths or polygons',
  asset: 'a model',
  land: 'a land',
  scene: 'a model with things on it',
  volume: 'a volume',
};

/** What a schema accepts, in words. */
export function describeSchema(schema: JsonSchema): string {
  const describe = (branch: JsonSchema): string => {
    if (branch['x-shape']) return branch['x-shape'];
    if (branch['x-input']) return `a node that gives ${branch['x-input'].map((kind) => KIND_NAMES[kind]).join(' or ')}`;
    if (branch['x-file']) return 'the path of a file';
    if (branch.enum) return branch.enum.join(' or ');
    if (branch.const !== undefined) return String(branch.const);
    if (branch.type === 'number' || branch.type === 'integer') return describeNumber(branch, false);
    if (branch.type === 'boolean') return 'true or false';
    if (branch.type === 'string') return 'text';
    if (branch.prefixItems)
      return `a list of ${branch.prefixItems.length} ${describeNumber(branch.prefixItems[0], true)}`;
    const child = childOf(branch, branch.type === 'array' ? 0 : '');
    const each = child ? `, each ${describeSchema(child)}` : '';
    if (branch.type === 'array') return `a list${describeLength(branch)}${each}`;
    if (branch.properties) return `{ ${Object.keys(branch.properties).join(', ')} }`;
    return branch.type === 'object' ? `names with values${each}` : 'anything';
  };
  return branchesOf(schema).map(describe).join(', or ');
}

export function isPosition(schema: JsonSchema | undefined): boolean {
  return schema !== undefined && branchesOf(schema).some((branch) => branch['x-position']);
}
