// All that can be imported from the package, and the unexported types that are parts of it.
import { readFileSync } from 'node:fs';
import { join, relative } from 'node:path';
import { ROOT } from '../run.mjs';
import { Declarations } from './declarations.mjs';
import { commentBefore, isNodeType, printDeclaration, readDeclaration } from './print-declaration.mjs';

/** @import { Declaration, Link } from './declarations.mjs' */
/** @import { Change, Mention } from './print-declaration.mjs' */

/**
 * What is declared once is described once, under the last subpath that exports it, or the first that needs it.
 * @typedef {object} Entry
 * @property {string} name
 * @property {string} subpath
 * @property {boolean} isExported
 * @property {Declaration} declaration
 * @property {Change[]} changes
 * @property {Mention[]} mentions
 */

export class PublicApi {
  /** @type {Map<string, Map<string, Declaration | Link>>} By subpath, as it is imported. */
  subpaths = new Map();
  /** @type {Map<Declaration, Entry>} */
  entries = new Map();
  /** @type {string[]} Subpaths that are no modules. */
  files = [];
  /** @type {Map<string, string>} */
  #summaries = new Map();

  /** @param {(file: string) => string} [read] */
  constructor(read = (file) => readFileSync(file, 'utf8')) {
    const declarations = new Declarations(read);
    const { name, exports } = JSON.parse(read(join(ROOT, 'package.json')));
    for (const [key, file] of Object.entries(exports)) {
      const subpath = name + key.slice(1);
      if (!file.endsWith('.js')) {
        this.files.push(subpath);
        continue;
      }
      this.subpaths.set(subpath, declarations.exportsOf(declarations.module(join(ROOT, file))));
      // Declarations lose the comment that heads a file.
      const source = read(join(ROOT, file.replace(/^\.\/dist(.*)\.js$/, 'src$1.ts')));
      this.#summaries.set(
        subpath,
        /^(\/\/.*\r?\n)*/
          .exec(source)?.[0]
          .replace(/\s*\/\/ ?/g, ' ')
          .trim() ?? '',
      );
    }
    /** @type {(declaration: Declaration, name: string, subpath: string, isExported: boolean) => void} */
    const add = (declaration, name, subpath, isExported) => {
      // The node reference has a node's parameters in a better form than its type.
      const parts = isNodeType(declaration)
        ? { changes: [], mentions: [] }
        : readDeclaration(declarations, declaration);
      this.entries.set(declaration, { name, subpath, isExported, declaration, ...parts });
    };
    for (const [subpath, exported] of this.subpaths)
      for (const [name, target] of exported) if ('module' in target) add(target, name, subpath, true);
    for (const { mentions, subpath } of this.entries.values())
      for (const { target } of mentions) if (!this.entries.has(target)) add(target, target.name, subpath, false);
  }

  /**
   * @param {Declaration} declaration
   * @returns {Entry}
   */
  entryOf(declaration) {
    return /** @type {Entry} */ (this.entries.get(declaration));
  }

  /**
   * @param {string} subpath
   * @returns {string} The comment that heads its index.ts.
   */
  summaryOf(subpath) {
    return this.#summaries.get(subpath) ?? '';
  }

  /**
   * @param {string} subpath
   * @returns {Entry[]} The unexported ones that are described under it, by name.
   */
  partsOf(subpath) {
    const parts = [...this.entries.values()].filter((entry) => !entry.isExported && entry.subpath === subpath);
    return parts.sort((one, other) => byName([one.name], [other.name]));
  }

  /**
   * @param {Entry} entry
   * @param {{ comments: boolean }} manner Whether its members keep their comments.
   * @returns {string}
   */
  print({ declaration, changes }, { comments }) {
    return printDeclaration(declaration, changes, { comments, nameOf: (other) => this.entryOf(other).name });
  }

  /**
   * @param {Entry} entry
   * @returns {string} Its doc comment, without the stars.
   */
  docOf({ declaration: { module, statements } }) {
    const comment = statements.map((statement) => commentBefore(module, statement)).find(Boolean);
    return (comment?.value ?? '').replace(/^[ \t]*\* ?/gm, '').trim();
  }

  /** @returns {string[]} Where it breaks the rules for exports. */
  faults() {
    /** @type {Set<string>} */
    const faults = new Set();
    /** @type {Map<string, Entry>} */
    const named = new Map();
    /** @type {(entry: Entry) => string} */
    const place = ({ name, declaration }) =>
      `${name} (${relative(ROOT, declaration.module.file).replace(/^dist(.*)\.d\.ts$/, 'src$1.ts')})`;
    for (const entry of this.entries.values()) {
      if (isNodeType(entry.declaration)) continue;
      const isHelper = !entry.isExported && entry.declaration.statements[0].declaration?.typeParameters;
      for (const { target, needsName } of isHelper ? [] : entry.mentions)
        if (needsName && !this.entryOf(target).isExported)
          faults.add(`${place(this.entryOf(target))} is not exported, but ${entry.name} names it.`);
      if (!entry.isExported) continue;
      if (!/^[^@]/.test(this.docOf(entry))) faults.add(`${place(entry)} has no doc comment.`);
      const other = named.get(entry.name);
      if (other) faults.add(`${place(entry)} has the same name as ${place(other)}.`);
      named.set(entry.name, entry);
    }
    for (const [subpath, exported] of this.subpaths) {
      if (exported.size === 0) faults.add(`${subpath} exports nothing.`);
      if (!this.summaryOf(subpath))
        faults.add(`The index.ts of ${subpath} does not start with a comment that says what it is for.`);
    }
    return [...faults];
  }
}

/**
 * Alphabetical in any locale, whatever the case.
 * @param {[string, ...unknown[]]} one
 * @param {[string, ...unknown[]]} other
 * @returns {number}
 */
export function byName([one], [other]) {
  return `${one.toLowerCase()} ${one}` < `${other.toLowerCase()} ${other}` ? -1 : 1;
}
