import type { Seed } from '../math/hash.js';
import { WorldloomError } from '../values/problem.js';
import { isRecord } from '../values/records.js';
import { suggest } from '../values/suggest.js';
import type { ParsedDocument } from './parse-document.js';
import { formatPath, type Path } from './references.js';
import { isWithin } from './source.js';
import { escapeText } from './substitute.js';

export interface Overrides {
  /** In place of the document's seed. */
  seed?: Seed;
  /** Values by `node.parameter`, such as `{ 'woods.spacing': 6, 'town/woods.exclude[0].radius': 50 }`. */
  set?: Readonly<Record<string, unknown>>;
}

function stepsOf(target: string): Path {
  const [node, ...rest] = target.split('.');
  const steps = rest.flatMap((part) => part.split(/[[\]]/)).filter(Boolean);
  return [node, ...steps.map((step) => (/^\d+$/.test(step) ? Number(step) : step))];
}

/** Changes `nodes` in place, and gives the path of what it changed. */
export function assign(nodes: Record<string, unknown>, prefix: string, target: string, value: unknown): Path {
  const steps = stepsOf(target);
  const refuse = (code: 'USAGE' | 'UNKNOWN_NAME', message: string): never => {
    throw new WorldloomError(code, `Cannot set ${prefix}${target}: ${message}`, { path: `nodes.${prefix}${target}` });
  };
  if (!Object.hasOwn(nodes, steps[0])) {
    const advice = steps.length < 2 || steps[0] === 'params' ? " For one of the document's params, use --param." : '';
    const known = suggest(String(steps[0]), Object.keys(nodes));
    refuse('UNKNOWN_NAME', `no node is named "${steps[0]}". ${known}${advice}`);
  }
  if (steps.length < 2) refuse('USAGE', 'name a node and a parameter, as in woods.spacing.');
  let holder: unknown = nodes;
  steps.forEach((step, index) => {
    const fits = Array.isArray(holder) ? typeof step === 'number' && step <= holder.length : isRecord(holder);
    if (!fits) refuse('USAGE', `${formatPath(steps.slice(0, index))} has no part ${JSON.stringify(step)}.`);
    const parent = holder as Record<string, unknown>;
    const existing = Object.hasOwn(parent, step) ? parent[step] : undefined;
    holder = index === steps.length - 1 ? value : (existing ?? (typeof steps[index + 1] === 'number' ? [] : {}));
    // Defined, not assigned, so that "__proto__" is a key like any other.
    Object.defineProperty(parent, step, { value: holder, enumerable: true, writable: true, configurable: true });
  });
  return ['nodes', ...steps];
}

/** The node of this document that a target lies inside, such as `town` for `town/woods.spacing`. */
export function importerOf(target: string): string | undefined {
  return /^([^./]+)\//.exec(target)?.[1];
}

/** Whether a target can only be one of a document's `assets`, which are set once their files are read. */
export function isOfAsset(document: unknown, target: string): boolean {
  if (!isRecord(document) || !isRecord(document.nodes) || document.assets === undefined) return false;
  return importerOf(target) === undefined && !Object.hasOwn(document.nodes, stepsOf(target)[0]);
}

/**
 * Changes a parsed document in place, but not the documents that it imports. Problems with a changed value point at
 * the override, not at the file's line. `prefix` is the document's `namePrefix`, which the targets lack.
 */
export function applyOverrides(document: ParsedDocument, { seed, set = {} }: Overrides, prefix = ''): ParsedDocument {
  const { data, locate } = document;
  if (!isRecord(data) || !isRecord(data.nodes)) return document;
  const nodes = data.nodes;
  const own = Object.entries(set).filter(([target]) => importerOf(target) === undefined && !isOfAsset(data, target));
  const changed = own.map(([target, value]) => assign(nodes, prefix, target, value));
  if (seed !== undefined) {
    data.seed = typeof seed === 'string' ? escapeText(seed) : seed;
    changed.push(['seed']);
  }
  const overridden = (path: Path): boolean => changed.some((start) => isWithin(path, start));
  return {
    data,
    locate: (path) => (overridden(path) ? { file: `${locate([]).file ?? 'document'} (overridden)` } : locate(path)),
  };
}
