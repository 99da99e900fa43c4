// Finds a node's inputs, wired and free, by its schema.

import { childOf, type JsonSchema } from 'worldloom/editing';
import { type Data, entryOf, isRecord, listOf, type Path } from '../document/data.js';
import { isList, isNumeric, kindsTaken, waysOf } from './branches.js';
import { declarationOf, isDraw, labelOf, parameterIn } from './written.js';

export interface Socket {
  /** Within its node. */
  readonly path: Path;
  readonly label: string;
  readonly accepts: readonly string[];
  /** The name that is written there, if one is. */
  readonly text?: string;
  /** A wire adds an item to the list at `path`. */
  readonly appends?: boolean;
  /** A number may stand there. */
  readonly takesNumber: boolean;
}

function labelAt(path: Path): string {
  const [first, ...rest] = path.filter(
    (step) => !['$choice', 'asset', 'from', 'at'].includes(String(step)) || step === path[0],
  );
  const head = labelOf(String(first));
  return [rest.length > 0 ? head.replace(/^(Input|Asset)s$/, '$1') : head]
    .concat(rest.map((step) => (typeof step === 'number' ? String(step + 1) : labelOf(step).toLowerCase())))
    .join(' ');
}

function socketAt(path: Path, schema: JsonSchema, more: Partial<Socket> = {}): Socket {
  return {
    path,
    label: labelAt(path),
    accepts: kindsTaken(schema),
    takesNumber: waysOf(schema).some(isNumeric),
    ...more,
  };
}

function childrenAt(schema: JsonSchema, step: string | number): JsonSchema {
  const children = waysOf(schema).flatMap((way) => childOf(way, step) ?? []);
  return children.length === 1 ? children[0] : { anyOf: children };
}

function namesNodes(schema: JsonSchema): boolean {
  return /"x-(input|position)"/.test(JSON.stringify(schema));
}

function wired(value: unknown, schema: JsonSchema, path: Path, params: Data): Socket[] {
  const parameter = parameterIn(value);
  if (parameter !== undefined) {
    // Without itself, so that a parameter that names itself ends here.
    const others = { ...params, [parameter]: undefined };
    const found = wired(declarationOf(entryOf(params, parameter)).default, schema, path, others);
    return found.map((socket) => ({ ...socket, path, label: labelAt(path) }));
  }
  if (isDraw(value))
    return listOf(value.$choice).flatMap((item, at) => wired(item, schema, [...path, '$choice', at], params));
  if (Array.isArray(value)) {
    const item = childrenAt(schema, 0);
    return waysOf(schema).some(isList) ? value.flatMap((each, at) => wired(each, item, [...path, at], params)) : [];
  }
  const ways = waysOf(schema);
  const list = ways.find(isList);
  if (isRecord(value)) {
    const holder = list ? { anyOf: [schema, childrenAt(schema, 0)] } : schema;
    return Object.entries(value).flatMap(([key, item]) => wired(item, childrenAt(holder, key), [...path, key], params));
  }
  const own = socketAt(path, schema);
  if (typeof value === 'number') return path.length > 1 && own.takesNumber && own.accepts.length > 0 ? [own] : [];
  if (typeof value !== 'string' || ways.some((way) => way.enum?.includes(value))) return [];
  const socket = own.accepts.length === 0 && list ? socketAt(path, childrenAt(schema, 0)) : own;
  return socket.accepts.length > 0 ? [{ ...socket, text: value }] : [];
}

const inputKeys = new WeakMap<JsonSchema, [string, JsonSchema][]>();

/** In the order of the schema. */
export function socketsOf(node: Data, schema: JsonSchema, params: Data): Socket[] {
  const keys = inputKeys.get(schema) ?? Object.entries(schema.properties ?? {}).filter(([, each]) => namesNodes(each));
  inputKeys.set(schema, keys);
  return keys.flatMap(([key, property]) => {
    const found = wired(entryOf(node, key), property, [key], params);
    const own = socketAt([key], property);
    if (own.accepts.length > 0) return found.some(({ path }) => path.length === 1) ? found : [own, ...found];
    const end = socketAt([key], childrenAt(property, 0), { appends: true });
    const grows = waysOf(property).some(isList) && end.accepts.length > 0 && !parameterIn(entryOf(node, key));
    return grows ? [...found, end] : found;
  });
}
