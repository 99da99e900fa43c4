import { isRecord } from '../values/records.js';
import { type CheckedNode, checkNode, definitionOf, type Entry } from './check-node.js';
import type { NodeDefinition } from './define-node.js';
import { type Drawn, extremesOf, within } from './draws.js';
import { DOCUMENT_TYPE, locateIn, type Part, splitName } from './parts.js';
import type { Registry } from './plan.js';
import { type Path, type Reference, replaceReferences } from './references.js';
import { errorAt, type Locator } from './source.js';

/** One way in which a node is written, and what that comes to. */
export interface Version extends CheckedNode {
  readonly entry: Entry;
}

function textsIn(value: unknown): string[] {
  if (typeof value === 'string') return [value];
  return Array.isArray(value) || isRecord(value) ? Object.values(value).flatMap(textsIn) : [];
}

/** The nodes of all of a world's documents by their full names, and the built-in ones. */
export class NodeTable {
  readonly locate: Locator;
  private readonly parts: ReadonlyMap<string, Part>;
  private readonly checked = new Map<string, Version[]>();

  constructor(
    parts: readonly Part[],
    readonly registry: Registry,
  ) {
    this.locate = locateIn(parts);
    this.parts = new Map(parts.map((part) => [part.namePrefix, part]));
  }

  /** Every written node that is not itself a document. */
  names(): string[] {
    return [...this.parts.keys()]
      .flatMap((scope) => this.namesIn(scope).map((name) => scope + name))
      .filter((name) => !this.imported(name));
  }

  namesIn(scope: string): string[] {
    return Object.keys(this.parts.get(scope)?.data.nodes ?? {});
  }

  /** The document that a node stands for, if it does. */
  imported(name: string): Part | undefined {
    return this.parts.get(`${name}/`);
  }

  private partOf(name: string): Part | undefined {
    const [prefix, local] = splitName(name);
    const part = this.parts.get(prefix);
    return part && Object.hasOwn(part.data.nodes, local) ? part : undefined;
  }

  /** The full name of what a document calls `written`. A document's names shadow built-in ones. */
  find(written: string, scope: string): string | undefined {
    if (this.partOf(scope + written)) return scope + written;
    if (!this.registry.get(written)?.builtIn) return undefined;
    // All documents share a built-in node, unless the world's own has taken its name.
    return this.partOf(written) ? scope + written : written;
  }

  private entryOf(name: string): Entry & Drawn {
    const part = this.partOf(name);
    const [, local] = splitName(name);
    if (part) return { name, ...within(part, ['nodes', local]) };
    return { name, data: { type: local }, locate: (path) => this.locate(['nodes', name, ...path]), draws: [] };
  }

  definitionOf(name: string): NodeDefinition {
    return definitionOf(this.entryOf(name), this.registry);
  }

  saltOf(name: string, written: string | undefined): string {
    return (this.partOf(name)?.idPrefix ?? '') + (written ?? splitName(name)[1]);
  }

  check(entry: Entry): Version {
    const scopes = [...this.parts.keys()].filter((scope) => entry.name.startsWith(scope));
    const isNodeName = (text: string): boolean => scopes.some((scope) => this.find(text, scope) !== undefined);
    if (isRecord(entry.data) && entry.data.type === DOCUMENT_TYPE) {
      const message = 'a draw cannot decide whether a node is a document. Draw its file instead.';
      throw errorAt(this.locate, ['nodes', entry.name, 'type'], 'INVALID_VALUE', message);
    }
    return { ...checkNode(entry, this.registry, isNodeName), entry };
  }

  /** A node at the extremes of its draws, and last as this seed has it. */
  versionsOf(name: string): readonly Version[] {
    let versions = this.checked.get(name);
    if (!versions) {
      const entry = this.entryOf(name);
      versions = [...extremesOf(entry), entry].map((written) => this.check({ ...written, name }));
      this.checked.set(name, versions);
    }
    return versions;
  }

  /** The nodes of a document that no other uses, less any that are there only as a parameter's default. */
  unusedIn({ namePrefix, params, assets = [] }: Part): string[] {
    const named: string[] = [];
    for (const name of this.names().filter((each) => each.startsWith(namePrefix))) {
      for (const { params, slots, entry } of this.versionsOf(name)) {
        const note = (reference: Reference, path: Path): void => {
          if (reference.$ !== 'input') return;
          if ((entry.locate(path).scope ?? splitName(name)[0]) === namePrefix) named.push(reference.node);
        };
        replaceReferences(params, note);
        for (const { choice, path } of slots) replaceReferences(choice, note, path);
      }
    }
    const without = (all: string[], names: string[]): string[] => {
      const used = new Set(names.map((name) => name.split(/[./]/)[0]));
      return all.filter((name) => !used.has(name));
    };
    const ends = without(this.namesIn(namePrefix), [...named, ...assets]);
    const defaults = params.flatMap((parameter) => textsIn(parameter.default));
    return ends.length > 1 && without(ends, defaults).length > 0 ? without(ends, defaults) : ends;
  }
}
