// Writes new values in the manner of the text around them.

import { isRecord } from '../values/records.js';

export interface Style {
  readonly json: boolean;
  readonly newline: string;
  /** One level of indentation. */
  readonly step: string;
}

const LINE_WIDTH = 120;
const PLAIN = /^(\$?[\p{L}_]|\.\.?\/)[\p{L}\p{N}_./-]*( [\p{L}\p{N}_./-]+)*$/u;
/** In YAML 1.1 too. */
const KEYWORD = /^(true|false|null|yes|no|on|off)$/i;

export function formatText(text: string, { json }: Style, quote = ''): string {
  if (quote === "'" && !/[\p{Cc}\u2028\u2029]/u.test(text)) return `'${text.replaceAll("'", "''")}'`;
  return json || quote || !PLAIN.test(text) || KEYWORD.test(text) ? JSON.stringify(text) : text;
}

/** On one line. */
export function formatFlow(value: unknown, style: Style): string {
  if (typeof value === 'string') return formatText(value, style);
  if (Array.isArray(value)) return `[${value.map((item) => formatFlow(item, style)).join(', ')}]`;
  if (!isRecord(value)) return String(value).replace('Infinity', '.inf').replace('NaN', '.nan');
  const entries = Object.entries(value).map(([key, item]) => `${formatText(key, style)}: ${formatFlow(item, style)}`);
  return entries.length > 0 ? `{ ${entries.join(', ')} }` : '{}';
}

function entriesOf(value: unknown): [key: string | undefined, item: unknown][] {
  if (Array.isArray(value)) return value.map((item) => [undefined, item]);
  return isRecord(value) ? Object.entries(value) : [];
}

/** Whether it is or holds a list of records with lines of points in them. Such a list, as of strokes, grows long. */
function listsLines(value: unknown): boolean {
  const isLine = (item: unknown): boolean => Array.isArray(item) && item.some(Array.isArray);
  const isListed = (item: unknown): boolean =>
    Array.isArray(value) && isRecord(item) && Object.values(item).some(isLine);
  return entriesOf(value).some(([, item]) => isListed(item) || listsLines(item));
}

/** Whether a value reads well on a line of which `taken` columns are used. */
function fits(value: unknown, taken: number, style: Style): boolean {
  if (listsLines(value)) return false;
  const items = entriesOf(value).map(([, item]) => item);
  const isFlatList = Array.isArray(value) && items.every((item) => entriesOf(item).length === 0);
  return items.length === 0 || isFlatList || taken + formatFlow(value, style).length <= LINE_WIDTH;
}

/** An entry within brackets. Given the `indent` of a line of its own, a long one takes several. */
export function formatFlowEntry(key: string | undefined, value: unknown, style: Style, indent?: string): string {
  const head = key === undefined ? '' : `${formatText(key, style)}: `;
  if (indent === undefined || fits(value, indent.length + head.length, style)) return head + formatFlow(value, style);
  const inner = indent + style.step;
  const lines = entriesOf(value).map(([name, item]) => inner + formatFlowEntry(name, item, style, inner));
  const [open, close] = Array.isArray(value) ? '[]' : '{}';
  return [head + open, lines.join(`,${style.newline}`), indent + close].join(style.newline);
}

export interface BlockPlace {
  /** The entry's key. Without one it is an item of a list. */
  readonly key?: string;
  readonly indent: string;
  /** Gives each of its entries a line, even if all would fit on one. */
  readonly spread?: boolean;
}

/** What follows the colon or the dash of an entry. */
export function formatBlockValue(value: unknown, { key, indent, spread }: BlockPlace, style: Style): string {
  const entries = entriesOf(value);
  // The document's own lists and records, such as its nodes and edits, grow a line at a time.
  const isSection = indent === '' && key !== undefined && entries.some(([, item]) => isRecord(item));
  if (entries.length === 0 || (!spread && !isSection && fits(value, indent.length + (key?.length ?? 0) + 2, style)))
    return ` ${formatFlow(value, style)}`;
  const inner = indent + (key === undefined ? '  ' : style.step);
  const lines = entries.map(([name, item]) => formatBlockEntry(item, { key: name, indent: inner }, style));
  return (key === undefined ? ' ' : style.newline + inner) + lines.join(style.newline + inner);
}

export function formatBlockEntry(value: unknown, place: BlockPlace, style: Style): string {
  return (place.key === undefined ? '-' : `${formatText(place.key, style)}:`) + formatBlockValue(value, place, style);
}
