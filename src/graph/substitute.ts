// Puts values in place of `$name` and of draws, and remembers where each was written.

import { checkLimit } from '../values/limits.js';
import { quote } from '../values/quote.js';
import { isRecord } from '../values/records.js';
import { suggest } from '../values/suggest.js';
import { type Drawn, type DrawnValue, draw, isDraw } from './draws.js';
import type { ParsedDocument } from './parse-document.js';
import type { Path } from './references.js';
import { errorAt, formatPlace, type Locator, noting, SIZE_ADVICE, standingAt } from './source.js';

export const PARAMETER_NAME = /^[\p{L}_][\p{L}\p{N}_-]*$/u;
const USE = /^(\$+)([\p{L}_][\p{L}\p{N}_-]*)(.*)$/su;
/** As other tools write them: `${gap}`, `$(gap)` and `$params.gap`. */
const MISSPELT_USE = /^\$(?:[{(]|params\.)([^})]+)[})]?$/;

export interface Substitutes {
  readonly names: readonly string[];
  /** `path` is where the parameter is used. */
  parameter(name: string, path: Path): Drawn;
  /** For the draw at a path: from 0 up to 1. */
  chance(path: Path): number;
  /** Shared by a whole world, since a list can double with each document that passes it on. */
  readonly spent: { values: number };
}

/** Text that stands for itself in a document. */
export function escapeText(text: string): string {
  return USE.exec(text)?.[3] === '' ? `$${text}` : text;
}

function countValues(value: unknown): number {
  if (!Array.isArray(value) && !isRecord(value)) return 1;
  return Object.values(value).reduce((sum: number, item) => sum + countValues(item), 1);
}

/** The parameter that some text uses, or else the text that it stands for. */
function read(text: string, names: readonly string[], locate: Locator, path: Path): { name: string } | string {
  const [, dollars, name, rest] = USE.exec(text) ?? [];
  const [, meant] = MISSPELT_USE.exec(text) ?? [];
  if (names.includes(meant) && !names.includes(name))
    throw errorAt(locate, path, 'INVALID_VALUE', `found ${quote(text)}, but a parameter is used as $${meant}.`);
  if (!dollars) return text;
  if (dollars.length > 1) return rest && !names.includes(name) ? text : text.slice(1);
  if (names.includes(name) && !rest) return { name };
  // An L-system's rule may start with a dollar too.
  if (rest && !names.includes(name)) return text;
  const known = names.length > 0 ? suggest(name, names) : 'This document has no "params".';
  const literal = `For the text itself, write $${text}.`;
  if (!rest) throw errorAt(locate, path, 'UNKNOWN_NAME', `no parameter is named "${name}". ${known} ${literal}`);
  const message = `found ${quote(text)}, but a parameter is a whole value, and takes no arithmetic or other text. ${literal}`;
  throw errorAt(locate, path, 'INVALID_VALUE', message);
}

/** Resolves `written`, which stands at `origin` in its document. The paths of the result start from it. */
export function substitute(written: ParsedDocument, origin: Path, substitutes: Substitutes): Drawn {
  const inDocument = standingAt(origin, written.locate);
  const put = new Map<string, Locator>();
  const draws: DrawnValue[] = [];
  const place = (path: Path, value: Drawn, notes: (() => string)[] = []): unknown => {
    put.set(JSON.stringify(path), notes.reduce(noting, value.locate));
    for (const inner of value.draws)
      draws.push({ ...inner, path: [...path, ...inner.path], notes: [...(inner.notes ?? []), ...notes] });
    return value.data;
  };
  const resolveText = (text: string, path: Path): unknown => {
    const use = read(text, substitutes.names, inDocument, [...origin, ...path]);
    if (typeof use === 'string') return use;
    const value = substitutes.parameter(use.name, [...origin, ...path]);
    substitutes.spent.values += countValues(value.data);
    checkLimit('documentValues', substitutes.spent.values, 'values, with parameters in place,', SIZE_ADVICE);
    const note = (): string => {
      const where = formatPlace(written.locate(path));
      return `It is used as ${text}${where ? ` at ${where}` : ''}.`;
    };
    return place(path, value, [note]);
  };
  const resolveDraw = (value: Record<string, unknown>, path: Path): unknown => {
    const at = [...origin, ...path];
    const locate: Locator = (rest, what) => written.locate([...path, ...rest], what);
    const lists = Object.entries(value).map(([key, data]): [string, Drawn] => [
      key,
      substitute({ data, locate: (rest, what) => locate([key, ...rest], what) }, [...at, key], substitutes),
    ]);
    const resolved: Drawn = {
      data: Object.fromEntries(lists.map(([key, list]) => [key, list.data])),
      locate: ([key, ...rest], what) => lists.find(([name]) => name === key)?.[1].locate(rest, what) ?? locate([]),
      draws: lists.flatMap(([key, list]) => list.draws.map((each) => ({ ...each, path: [key, ...each.path] }))),
    };
    return place(path, draw(resolved, substitutes.chance(at), at));
  };
  const resolve = (value: unknown, path: Path): unknown => {
    if (typeof value === 'string') return value.startsWith('$') ? resolveText(value, path) : value;
    if (Array.isArray(value)) return value.map((item, index) => resolve(item, [...path, index]));
    if (!isRecord(value)) return value;
    if (isDraw(value) && origin.length + path.length > 0) return resolveDraw(value, path);
    return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, resolve(item, [...path, key])]));
  };

  const data = resolve(written.data, []);
  const locate: Locator = (path, what) => {
    const walked: (string | number)[] = [];
    let value = written.data;
    for (let index = 0; index < path.length + (what ? 0 : 1); index++) {
      const elsewhere = put.get(JSON.stringify(walked));
      if (elsewhere) return elsewhere(path.slice(index), what);
      // One item may be written where a list is wanted.
      if (path[index] === 0 && !Array.isArray(value)) continue;
      walked.push(path[index]);
      value = (value as Record<string, unknown> | null | undefined)?.[path[index]];
    }
    return written.locate(path, what);
  };
  return { data, locate: put.size > 0 ? locate : written.locate, draws };
}
