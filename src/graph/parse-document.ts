import { type Document, isAlias, isMap, isNode, isScalar, isSeq, LineCounter, type Node, parseDocument } from 'yaml';
import { checkLimit, LIMITS } from '../values/limits.js';
import { WorldloomError } from '../values/problem.js';
import { isRecord } from '../values/records.js';
import type { Path } from './references.js';
import { errorAt, type Locator, type Place, SIZE_ADVICE } from './source.js';
import { explainYaml } from './yaml-faults.js';

export interface ParsedDocument {
  data: unknown;
  locate: Locator;
}

const STRING_OR_COMMENT = /"(?:[^"\\\n]|\\.)*"|\/\/[^\n]*|\/\*[\s\S]*?(?:\*\/|$)/g;

/** JSON is YAML, but for its comments. Blanking them keeps every line and column where it was. */
export function blankJsonComments(text: string): string {
  if (!/^\s*(\/[/*]|\{\s*["/])/.test(text)) return text;
  return text.replace(STRING_OR_COMMENT, (match) => (match[0] === '"' ? match : match.replace(/[^\r\n]/g, ' ')));
}

/** The parser would take seconds over a million brackets or items before the walk below could refuse them. */
function checkSize(text: string): void {
  let [depth, items] = [0, 0];
  for (const [token] of text.matchAll(/"[^"\n]*"|'[^'\n]*'|#[^\n]*|[[\]{},]|(?:[-?] +){2,}|[-:](?=\s)/g)) {
    if (token === '[' || token === '{') depth++;
    else if (token === ']' || token === '}') depth--;
    else if (depth > 0 ? token === ',' : token === '-' || token === ':') items++;
    const dashes = /^[-?] /.test(token) ? token.split(/ +/).length - 1 : 0;
    checkLimit('documentDepth', depth + dashes, 'levels of nesting', 'Look for brackets that are never closed.');
    checkLimit('documentValues', items, 'values so far', SIZE_ADVICE);
  }
}

function parseYaml(text: string, lineCounter: LineCounter): Document.Parsed {
  try {
    return parseDocument(text, { lineCounter, prettyErrors: false, uniqueKeys: false });
  } catch (cause) {
    // It reports every other fault as data. Nesting without brackets can still exhaust its stack.
    const message = `It is nested past the limit of ${LIMITS.documentDepth} levels. Look for a line with many colons.`;
    throw new WorldloomError('LIMIT_EXCEEDED', message, { limit: LIMITS.documentDepth }, { cause });
  }
}

/** Plain data from YAML's tree, with aliases and merge keys expanded within the limits. */
function toData(root: unknown, fail: (node: Node, message: string) => never): unknown {
  const anchors = new Map<string, Node>();
  let values = 0;
  const convert = (node: unknown, depth: number): unknown => {
    if (!isNode(node)) return null;
    checkLimit('documentValues', ++values, 'values, with aliases expanded,', SIZE_ADVICE);
    checkLimit('documentDepth', depth, 'levels of nesting', 'Look for an alias that contains itself.');
    if (isAlias(node)) {
      return convert(
        anchors.get(node.source) ?? fail(node, `No anchor &${node.source} comes before this alias.`),
        depth,
      );
    }
    if (node.anchor) anchors.set(node.anchor, node);
    if (isScalar(node)) return node.value;
    if (isSeq(node)) return node.items.map((item) => convert(item, depth + 1));
    const own = new Map<string, unknown>();
    let merged: [string, unknown][] = [];
    for (const pair of isMap(node) ? node.items : []) {
      if (!isScalar(pair.key)) fail(isNode(pair.key) ? pair.key : node, 'A key must be a plain name.');
      const key = pair.key.source ?? String(pair.key.value);
      const value = convert(pair.value, depth + 1);
      if (own.has(key)) fail(pair.key, `The key "${key}" is given twice.`);
      if (key !== '<<') own.set(key, value);
      else merged = [...merged, ...[value].flat().filter(isRecord).reverse().flatMap(Object.entries)];
    }
    return Object.fromEntries([...merged, ...own]);
  };
  return convert(root, 0);
}

/** The offset of the deepest part of `path` that the text has: a key where there is one. */
function offsetOf(root: unknown, path: Path): number {
  let node = root;
  let offset = 0;
  for (const step of path) {
    const pair = isMap(node) ? node.items.find(({ key }) => isScalar(key) && key.source === String(step)) : undefined;
    const marker = pair ? pair.key : isSeq(node) ? node.items[Number(step)] : undefined;
    if (!isNode(marker)) break;
    offset = marker.range?.[0] ?? offset;
    node = pair ? pair.value : marker;
  }
  return offset;
}

/** Reads YAML, or JSON with comments and trailing commas. `file` is for messages. */
export function parseText(written: string, file?: string): ParsedDocument {
  try {
    checkLimit('documentBytes', written.length, 'characters in a document', SIZE_ADVICE);
    const text = blankJsonComments(written.replace(/^\ufeff/, '').replace(/\r\n?/g, '\n'));
    checkSize(text);
    const lineCounter = new LineCounter();
    const { contents, errors } = parseYaml(text, lineCounter);
    const placeOf = (offset: number): Place => {
      const { line, col } = lineCounter.linePos(offset);
      const { lineStarts } = lineCounter;
      return { file, line, column: col, text: text.slice(lineStarts[line - 1], lineStarts[line]) };
    };
    const failAt = (offset: number, message: string): never => {
      throw errorAt(() => placeOf(offset), [], 'SYNTAX', message);
    };
    for (const error of errors) {
      const { line, text: found = '' } = placeOf(error.pos[0]);
      failAt(error.pos[0], explainYaml(error, found, text.slice(0, lineCounter.lineStarts[(line ?? 1) - 1])));
    }
    const data = toData(contents, (node, message) => failAt(node.range?.[0] ?? 0, message));
    return { data, locate: (path) => placeOf(offsetOf(contents, path)) };
  } catch (error) {
    if (!(error instanceof WorldloomError) || error.code !== 'LIMIT_EXCEEDED' || !file) throw error;
    throw new WorldloomError(error.code, `${file}: ${error.message}`, { ...error.details, file });
  }
}
