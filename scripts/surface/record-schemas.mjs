// What documents may say: a line for each key, with what it takes and its default.
import { byName } from './public-api.mjs';

/** @import { JsonSchema } from 'worldloom/editing' */
/** @import { NodeDefinition } from 'worldloom' */

/**
 * @param {JsonSchema} schema
 * @returns {JsonSchema[]}
 */
function branchesOf(schema) {
  return (schema.anyOf ?? schema.oneOf)?.flatMap(branchesOf) ?? [schema];
}

/**
 * @param {number | undefined} low
 * @param {number | undefined} high
 * @returns {string}
 */
function range(low, high) {
  const ends = [low, high].map((end) => {
    if (end === undefined || Math.abs(end) >= Number.MAX_SAFE_INTEGER) return '';
    return Math.abs(end) >= 1e6 ? end.toExponential().replace('+', '') : end;
  });
  return ends.join('') === '' ? '' : ends.join('..');
}

/**
 * @param {JsonSchema} schema
 * @param {string} path
 * @param {[string, JsonSchema][]} objects Gains those within it, whose keys get lines of their own.
 * @returns {string}
 */
function typeOf(schema, path, objects) {
  /** @type {(branch: JsonSchema) => string} */
  const describe = (branch) => {
    const { type, items, prefixItems, additionalProperties: values, exclusiveMinimum: above } = branch;
    if (branch['x-input']) return `node<${branch['x-input'].join(' | ')}>`;
    if (branch['x-file']) return `file<${branch['x-file']}>`;
    if (branch['x-position']) return 'position';
    if (branch.enum || 'const' in branch)
      return (branch.enum ?? [branch.const]).map((value) => JSON.stringify(value)).join(' | ');
    if (prefixItems) {
      const types = prefixItems.map((item) => typeOf(item, `${path}[]`, objects));
      return new Set(types).size === 1 ? `[${types.length} of ${types[0]}]` : `[${types.join(', ')}]`;
    }
    if (typeof items === 'object')
      return `list${range(branch.minItems, branch.maxItems).replace(/.+/, '($&)')}<${typeOf(items, `${path}[]`, objects)}>`;
    if (branch.properties) objects.push([path, branch]);
    else if (typeof values === 'object') return `record<${typeOf(values, `${path}.*`, objects)}>`;
    const limits = (above === undefined ? '' : '>') + range(above ?? branch.minimum, branch.maximum);
    const stated = limits || (branch.pattern && `/${branch.pattern}/`);
    return [type ?? branch['x-shape'] ?? 'any'].flat().join(' | ') + (stated ? `(${stated})` : '');
  };
  return branchesOf(schema).map(describe).join(' | ');
}

/**
 * @param {JsonSchema} schema
 * @param {string} [within]
 * @returns {string[]}
 */
function linesOf({ properties = {}, required = [] }, within = '') {
  return Object.entries(properties)
    .sort(byName)
    .flatMap(([key, schema]) => {
      const path = within ? `${within}.${key}` : key;
      /** @type {[string, JsonSchema][]} */
      const objects = [];
      const unit = schema['x-unit'] ? ` in ${schema['x-unit']}` : '';
      // A default that depends on other values is stated only in words.
      const said = /\bDefault.*?(?=\.( |$))/.exec(schema.description ?? '')?.[0];
      const usual = 'default' in schema ? ` = ${JSON.stringify(schema.default)}` : said ? `  (${said})` : '';
      const line = `  ${path}${required.includes(key) ? '' : '?'}: ${typeOf(schema, path, objects)}${unit}${usual}`;
      return [line, ...new Set(objects.flatMap(([inner, object]) => linesOf(object, inner)))];
    });
}

/**
 * @param {Iterable<NodeDefinition>} types
 * @param {(type: NodeDefinition) => JsonSchema} schemaOf
 * @returns {string}
 */
export function recordNodes(types, schemaOf) {
  /** @type {[string, NodeDefinition][]} */
  const named = [...types].map((node) => [node.type, node]);
  const sections = named.sort(byName).map(([type, node]) => {
    const { type: _, salt: __, ...properties } = schemaOf(node).properties ?? {};
    return [
      `# ${type}`,
      `  gives ${node.output.join(' | ')}`,
      ...Object.entries(node.ports).map(([port, kind]) => `  gives .${port}: ${kind}`),
      ...(node.builtIn ? ['  is also a built-in name'] : []),
      ...(node.oneOf.length > 0 ? [`  needs one of ${node.oneOf.join(', ')}`] : []),
      ...linesOf({ ...schemaOf(node), properties }),
    ].join('\n');
  });
  return sections.join('\n\n');
}

/**
 * @param {Record<string, JsonSchema>} schemas By title.
 * @returns {string}
 */
export function recordSchemas(schemas) {
  return Object.entries(schemas)
    .map(([title, schema]) => [`# ${title}`, ...branchesOf(schema).flatMap((each) => linesOf(each))].join('\n'))
    .join('\n\n');
}
