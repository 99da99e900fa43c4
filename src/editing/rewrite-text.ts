import {
  isAlias,
  isCollection,
  isMap,
  isScalar,
  isSeq,
  type Node,
  parseDocument,
  type YAMLMap,
  type YAMLSeq,
} from 'yaml';
import { blankJsonComments, parseText } from '../graph/parse-document.js';
import type { Path } from '../graph/references.js';
import { checkKeys } from '../values/check-keys.js';
import { WorldloomError } from '../values/problem.js';
import { isRecord } from '../values/records.js';
import { type Arrangement, arrangeBlock, arrangeFlow, type NewEntry } from './arrange-entries.js';
import { type Entry, endOf, entriesOf } from './entries.js';
import {
  formatBlockEntry,
  formatBlockValue,
  formatFlow,
  formatFlowEntry,
  formatText,
  type Style,
} from './format-value.js';
import { alignItems, isSameData } from './same-data.js';
import { Splicer } from './splicer.js';

/** Options of `rewriteText`. */
export interface RewriteTextOptions {
  /** Keys that have only been renamed, by the paths that they had. Their entries keep their places and comments. */
  renamed?: readonly { path: readonly (string | number)[]; to: string }[];
  /** Whether an empty text becomes JSON. Any other keeps its own manner. */
  json?: boolean;
}

type Data = Record<string, unknown>;

function quoteOf(node: Node | null): string {
  return isScalar(node) ? ({ QUOTE_SINGLE: "'", QUOTE_DOUBLE: '"' }[node.type as string] ?? '') : '';
}

class Rewriter {
  /** What each anchor so far will stand for. */
  private readonly anchors = new Map<string, unknown>();

  constructor(
    private readonly splicer: Splicer,
    private readonly style: Style,
    private readonly renamed: NonNullable<RewriteTextOptions['renamed']>,
  ) {}

  /** Makes a node say `after` by changes within it. False, with nothing done, if it must be replaced instead. */
  mend(node: Node | null, before: unknown, after: unknown, path: Path): boolean {
    if (isAlias(node)) return this.anchors.has(node.source) && isSameData(this.anchors.get(node.source), after);
    // A pair within a list's brackets has no tokens of its own.
    const hasEntries = isCollection(node) && node.items.length > 0 && node.srcToken;
    let isMended: boolean;
    if (!hasEntries) isMended = isSameData(before, after);
    else if (isSeq(node)) isMended = Array.isArray(after) && this.list(node, before as unknown[], after, path);
    else isMended = isRecord(after) && this.record(node as YAMLMap, before as Data, after, path);
    if (isMended && node?.anchor) this.anchors.set(node.anchor, after);
    return isMended;
  }

  private list(node: YAMLSeq, before: unknown[], after: unknown[], path: Path): boolean {
    if (after.length === 0) return false;
    const entries = entriesOf(node, this.splicer);
    const [kept, added]: [Entry[], NewEntry[]] = [[], []];
    for (const [index, origin] of alignItems(before, after).entries()) {
      if (origin < 0) added.push({ value: after[index], after: kept.at(-1) });
      else {
        kept.push(entries[origin]);
        this.entry(entries[origin], node.flow, before[origin], after[index], [...path, origin]);
      }
    }
    this.arrange(node.flow, { entries, kept, added });
    return true;
  }

  private record(node: YAMLMap, before: Data, after: Data, path: Path): boolean {
    const entries = entriesOf(node, this.splicer);
    const oldKey = ({ key }: Entry): string => key?.source ?? String(key?.value);
    const newKey = (entry: Entry): string =>
      this.renamed.find((each) => isSameData(each.path, [...path, oldKey(entry)]))?.to ?? oldKey(entry);
    const own = new Map<string, Entry>();
    const kept: Entry[] = [];
    let merged: Data = {};
    for (const entry of entries) {
      const [was, key] = [oldKey(entry), newKey(entry)];
      if (was === '<<') {
        const brought = this.merged(entry.value);
        // A merge cannot take a key away.
        if (!brought || Object.keys(brought).some((name) => !Object.hasOwn(after, name))) continue;
        merged = brought;
      } else if (Object.hasOwn(after, key) && !own.has(key)) {
        const [from, to] = entry.key?.range ?? [0, 0];
        if (key !== was) this.splicer.replace(from, to, formatText(key, this.style, quoteOf(entry.key ?? null)));
        this.entry(entry, node.flow, before[was], after[key], [...path, was]);
        own.set(key, entry);
      } else continue;
      kept.push(entry);
    }
    if (kept.length === 0) return false;

    const added: NewEntry[] = [];
    let previous: Entry | undefined;
    for (const [key, value] of Object.entries(after)) {
      const isMerged = Object.hasOwn(merged, key);
      if (own.has(key)) previous = own.get(key);
      else if (!isMerged || !isSameData(merged[key], value))
        added.push({ key, value, after: (!isMerged && previous) || kept.at(-1) });
    }
    added.sort((a, b) => (a.after?.start ?? 0) - (b.after?.start ?? 0));
    this.arrange(node.flow, { entries, kept, added });
    return true;
  }

  /** What a merge key will bring. Undefined if one of its anchors is gone. */
  private merged(node: Node | null): Data | undefined {
    const sources = ((isSeq(node) ? node.items : [node]) as Node[]).map((source) =>
      isAlias(source) ? this.anchors.get(source.source) : isMap(source) && !source.anchor && source.toJSON(),
    );
    return sources.every(isRecord) ? Object.assign({}, ...sources.reverse()) : undefined;
  }

  private arrange(isFlow: boolean | undefined, arrangement: Arrangement): void {
    if (arrangement.added.length > 0 || arrangement.kept.length < arrangement.entries.length)
      (isFlow ? arrangeFlow : arrangeBlock)(arrangement, this.splicer, this.style);
  }

  private entry(entry: Entry, inFlow: boolean | undefined, before: unknown, after: unknown, path: Path): void {
    const { splicer, style } = this;
    const { key, value: node, start, end, afterMark } = entry;
    if (this.mend(node, before, after, path)) return;
    const indent = splicer.indentAt(start);
    const isBlock = isCollection(node) && !node.flow;
    let text: string;
    if (typeof after === 'string') text = ` ${formatText(after, style, quoteOf(node))}`;
    else if (!inFlow)
      text = formatBlockValue(
        after,
        { key: key && String(key.value), indent, spread: isBlock && isRecord(after) },
        style,
      );
    else
      text = ` ${formatFlowEntry(undefined, after, style, style.json && splicer.startsLine(start) ? indent : undefined)}`;

    const [from] = node?.range ?? [end];
    if (node && from < end && !isBlock && !node.tag && (inFlow || !text.includes(style.newline))) {
      splicer.replace(from, end, text.slice(1));
      if (node.anchor) this.anchors.set(node.anchor, after);
    } else if (afterMark === undefined) {
      if (key) splicer.insert(end, `:${text}`);
      else splicer.replace(start, end, text.slice(1));
    } else {
      // A comment on the key's line stays there.
      const isOneLine = splicer.lineEnd(afterMark) >= end;
      const rest = splicer.text.slice(isOneLine ? end : afterMark, splicer.lineEnd(afterMark));
      const [, comment = ''] = (!inFlow && /^(?:\s+[&!]\S+)*(\s+#.*)/.exec(rest)) || [];
      const firstLineEnd = (text + style.newline).indexOf(style.newline);
      const commented = text.slice(0, firstLineEnd) + comment + text.slice(firstLineEnd);
      splicer.replace(afterMark, isOneLine ? end + comment.length : end, commented);
    }
  }

  root(node: Node | null, before: unknown, after: unknown): void {
    const { splicer, style } = this;
    if (this.mend(node, before, after, [])) return;
    const entries = Array.isArray(after)
      ? after.map((item) => [undefined, item])
      : Object.entries(isRecord(after) ? after : {});
    const lines = entries.map(([key, item]) => formatBlockEntry(item, { key, indent: '' }, style));
    const text = style.json
      ? formatFlowEntry(undefined, after, style, '')
      : lines.join(style.newline) || formatFlow(after, style);
    const [from] = node?.range ?? [0];
    if (node && from < endOf(node, splicer))
      splicer.replace(
        from - splicer.indentAt(from).length * Number(splicer.startsLine(from)),
        endOf(node, splicer),
        text,
      );
    else
      splicer.insert(splicer.text.length, (/[^\r\n]$/.test(splicer.text) ? style.newline : '') + text + style.newline);
  }
}

function styleOf(text: string, source: string, json: boolean): Style {
  const [newline] = /\r\n?|\n/.exec(text) ?? ['\n'];
  const [, step = '  '] = /^([ \t]+)[^\s#]/m.exec(source) ?? [];
  return { newline, step, json: source.trim() === '' ? json : /^\s*(\{\s*["}]|\[\s*(\{\s*"|"|\]))/.test(source) };
}

/**
 * YAML or JSON text that holds `data`, made from `text` by changing as little as possible: comments, order, quotes,
 * brackets and line ends stay as they are. An alias stays while it still says the right thing, and is otherwise written out.
 *
 * @example
 * const data = parseData(text);
 * data.nodes.woods.spacing = 6;
 * text = rewriteText(text, data);
 */
export function rewriteText(text: string, data: unknown, options: RewriteTextOptions = {}): string {
  checkKeys(options, 'renamed json');
  if (text.startsWith('\ufeff')) return `\ufeff${rewriteText(text.slice(1), data, options)}`;
  const before = parseText(text).data;
  const source = blankJsonComments(text.replace(/\r(?!\n)/g, '\n'));
  const { contents } = parseDocument(source, { keepSourceTokens: true, uniqueKeys: false });
  const splicer = new Splicer(text, source);
  new Rewriter(splicer, styleOf(text, source, options.json ?? false), options.renamed ?? []).root(
    contents,
    before,
    data,
  );
  const result = splicer.result();
  let cause: unknown;
  try {
    if (isSameData(parseText(result).data, data)) return result;
  } catch (error) {
    if (error instanceof WorldloomError && error.code === 'LIMIT_EXCEEDED') throw error;
    cause = error;
  }
  const message = 'This change cannot be written into the text as it is laid out. Make it in the text itself.';
  throw new WorldloomError('UNSUPPORTED', message, { result }, { cause });
}
