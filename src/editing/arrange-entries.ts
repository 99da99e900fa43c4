// Takes entries out of a list or a record and puts new ones in, leaving the rest of its text alone.

import { isMap } from 'yaml';
import { isRecord } from '../values/records.js';
import type { Entry } from './entries.js';
import { formatBlockEntry, formatFlowEntry, type Style } from './format-value.js';
import type { Splicer } from './splicer.js';

export interface NewEntry {
  readonly key?: string;
  readonly value: unknown;
  /** The kept entry that it follows. Without one it comes first. */
  readonly after?: Entry;
}

export interface Arrangement {
  readonly entries: readonly Entry[];
  /** At least one of them. */
  readonly kept: readonly Entry[];
  readonly added: readonly NewEntry[];
}

export function arrangeBlock({ entries, kept, added }: Arrangement, splicer: Splicer, style: Style): void {
  const indent = splicer.indentAt(entries[0].start);
  for (const { key, value, after } of added) {
    const beside = (after ?? kept[0]).value;
    const spread = isRecord(value) && isMap(beside) && !beside.flow && indent !== '';
    const text = formatBlockEntry(value, { key, indent, spread }, style);
    if (after) splicer.insert(splicer.lineEnd(after.end), style.newline + indent + text);
    else splicer.insert(kept[0].start, text + style.newline + indent);
  }
  const stays = new Set(kept);
  for (const [index, entry] of entries.entries()) {
    if (stays.has(entry)) continue;
    // The first may share its line with the dash of a list, which the next then moves up to.
    if (index === 0 && !splicer.startsLine(entry.start)) {
      const end = splicer.lineEnd(entries[entries.indexOf(kept[0]) - 1].end);
      splicer.remove(entry.start, splicer.skip(end, ' \t\r\n'));
    } else if (index > entries.indexOf(kept[0]) || splicer.lineStart(entries[0].start) > 0)
      splicer.removeLines(entry.start, entry.end);
    else splicer.remove(splicer.lineStart(entry.start), splicer.source.indexOf('\n', entry.end) + 1);
  }
}

/** Whether nothing else but its comma and a comment is on an entry's lines. */
function standsAlone({ start, end }: Entry, splicer: Splicer): boolean {
  return splicer.startsLine(start) && /^\s*,?\s*(#.*)?$/.test(splicer.source.slice(end, splicer.lineEnd(end)));
}

function removeFlowEntry(entry: Entry, isAtEnd: boolean, splicer: Splicer): void {
  const { start, end, comma } = entry;
  if (comma !== undefined) splicer.remove(comma, comma + 1);
  const past = splicer.skip(comma !== undefined && splicer.skip(end, ' \t') === comma ? comma + 1 : end, ' \t');
  // A comment keeps the space before it.
  const endsLine = past === splicer.lineEnd(end) || splicer.text[past] === '#';
  if (standsAlone(entry, splicer)) splicer.removeLines(start, end);
  else if (isAtEnd || endsLine) splicer.remove(splicer.skip(start, ' \t', -1), end);
  else splicer.remove(start, past);
}

export function arrangeFlow({ entries, kept, added }: Arrangement, splicer: Splicer, style: Style): void {
  const last = kept[kept.length - 1];
  const hasTrailingComma = entries[entries.length - 1].comma !== undefined;
  let lastNeedsComma = hasTrailingComma;
  for (const [index, { key, value, after }] of added.entries()) {
    const beside = after ?? kept[0];
    const indent = standsAlone(beside, splicer) ? splicer.indentAt(beside.start) : undefined;
    const text = formatFlowEntry(key, value, style, indent);
    if (!after) splicer.insert(beside.start, `${text},${indent === undefined ? ' ' : style.newline + indent}`);
    else if (indent === undefined || (after.comma ?? 0) > splicer.lineEnd(after.end))
      splicer.insert(after.end, `, ${text}`);
    else {
      if (after === last && after.comma === undefined && !lastNeedsComma) splicer.insert(after.end, ',');
      lastNeedsComma ||= after === last;
      const isFinal = after === last && added[index + 1]?.after !== last && !hasTrailingComma;
      splicer.insert(splicer.lineEnd(after.end), style.newline + indent + text + (isFinal ? '' : ','));
    }
  }
  if (last.comma !== undefined && !lastNeedsComma) splicer.remove(last.comma, last.comma + 1);
  const stays = new Set(kept);
  for (const entry of entries) if (!stays.has(entry)) removeFlowEntry(entry, entry.start > last.start, splicer);
}
