import { quote } from '../values/quote.js';
import { isRecord } from '../values/records.js';
import { refuseLaterVersion } from './check-version.js';
import type { Parameter } from './declarations.js';
import { documentSchema } from './document-schema.js';
import type { DrawnValue } from './draws.js';
import type { ParsedDocument } from './parse-document.js';
import type { Path } from './references.js';
import { errorAt, type Locator } from './source.js';
import type { Substitutes } from './substitute.js';
import { validate } from './validate.js';

/** The type of a node that stands for another document. */
export const DOCUMENT_TYPE = 'document';

type Top = ReturnType<ReturnType<typeof documentSchema>['parse']>;

/** One use of one document. A world's first part is its own document, and each comes before those that it imports. */
export interface Part {
  /** Its top level, checked, with values in place of parameters and draws. */
  readonly data: Top;
  /** Takes paths of this document, in which nodes have no prefix. */
  readonly locate: Locator;
  /** What its files are relative to. */
  readonly base: string | undefined;
  /** What the world puts before the names of its nodes: nothing, or such as `town/inn/`. */
  readonly namePrefix: string;
  /** The same for its salts, and so for its ids. */
  readonly idPrefix: string;
  /** Those of its nodes that stand for its `assets`. None is its output unless it is named. */
  readonly assets?: readonly string[];
  readonly params: readonly Parameter[];
  readonly draws: readonly DrawnValue[];
  /** Its parameters and its seed, for the files of assets that it imports. */
  readonly substitutes?: Substitutes;
  /** Overrides of its assets, by `asset.key`. */
  readonly set?: Readonly<Record<string, unknown>>;
}

/** Refuses what is no document of a version that can be read. */
export function checkVersion({ data, locate }: ParsedDocument): Record<string, unknown> {
  if (!isRecord(data)) {
    const message = `a world document has "version", "seed" and "nodes" as its keys; found ${quote(data)}.`;
    throw errorAt(locate, [], 'INVALID_VALUE', message);
  }
  refuseLaterVersion({ data, locate }, 'documents');
  return data;
}

/** Checks the top level of a document. Each node is checked later, by the schema of its type. */
export function checkTop(document: ParsedDocument): Top {
  const { locate } = document;
  const data = checkVersion(document);
  const top = validate(documentSchema(), data, { path: [], locate, isNodeName: () => false });
  // From the data itself: zod's copy would lose a node named "__proto__".
  const nodes = data.nodes as Record<string, unknown>;
  if (Object.keys(nodes).length === 0)
    throw errorAt(locate, ['nodes'], 'MISSING_VALUE', 'there are none. Start with ground: { type: terrain }.');
  return { ...top, nodes };
}

/** The prefix of a node's name, and the name that its own document gives it. */
export function splitName(name: string): [prefix: string, local: string] {
  const end = name.lastIndexOf('/') + 1;
  return [name.slice(0, end), name.slice(end)];
}

/** Finds the paths of a whole world, in which nodes have their full names. */
export function locateIn(parts: readonly Part[]): Locator {
  const byPrefix = new Map(parts.map((part) => [part.namePrefix, part]));
  return (path: Path, what) => {
    const [prefix, local] = splitName(path[0] === 'nodes' ? String(path[1]) : '');
    const part = prefix ? byPrefix.get(prefix) : undefined;
    return part ? part.locate(['nodes', local, ...path.slice(2)], what) : parts[0].locate(path, what);
  };
}
