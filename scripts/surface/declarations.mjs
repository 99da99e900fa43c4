// Reads the .d.ts files that the package ships, and follows names from one to another.
import { readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { parseSync } from 'vite';

/**
 * One name in one file, with each statement that declares it: overloads have several.
 * @typedef {{ name: string, module: Module, statements: any[] }} Declaration
 */
/**
 * A name in another file or, if `from` is not relative, in another package.
 * @typedef {{ from: string, name: string }} Link
 */
/**
 * @typedef {object} Module
 * @property {string} file
 * @property {string} text
 * @property {{ value: string, start: number, end: number }[]} comments
 * @property {Map<string, Declaration>} declared
 * @property {Map<string, Link>} imported
 * @property {Map<string, Link | string>} exported A string is a name in this file.
 * @property {string[]} stars The files of `export *`.
 */

/**
 * @param {any} statement
 * @returns {any} Without its `export`.
 */
export function bare(statement) {
  return statement.declaration ?? statement;
}

/**
 * @param {any} node
 * @param {(node: any, outer: any[]) => boolean} visit Returns false to skip what is inside.
 * @param {any[]} [outer] The nodes around it, the nearest first.
 * @returns {void}
 */
export function walk(node, visit, outer = []) {
  if (typeof node !== 'object' || node === null || (node.type && !visit(node, outer))) return;
  for (const child of Object.values(node)) walk(child, visit, node.type ? [node, ...outer] : outer);
}

/**
 * @param {any} member
 * @returns {boolean}
 */
export function isPrivate(member) {
  return member.accessibility === 'private' || member.key?.type === 'PrivateIdentifier';
}

/**
 * @param {string} file
 * @param {string} text
 * @returns {Module}
 */
function parseModule(file, text) {
  const { program, comments, errors } = parseSync(file, text);
  if (errors.length > 0) throw new Error(`${file}: ${errors[0].message}`);
  /** @type {Module} */
  const module = { file, text, comments, declared: new Map(), imported: new Map(), exported: new Map(), stars: [] };
  for (const statement of /** @type {any[]} */ (program.body)) {
    const from = statement.source?.value;
    if (statement.type === 'ExportAllDeclaration') module.stars.push(from);
    for (const { local, imported, exported } of statement.specifiers ?? []) {
      if (exported) module.exported.set(exported.name, from ? { from, name: local.name } : local.name);
      else module.imported.set(local.name, { from, name: imported?.name ?? '*' });
    }
    const node = bare(statement);
    for (const { id } of node.declarations ?? (node.id ? [node] : [])) {
      const declaration = module.declared.get(id.name) ?? { name: id.name, module, statements: [] };
      module.declared.set(id.name, { ...declaration, statements: [...declaration.statements, statement] });
      if (statement.declaration) module.exported.set(id.name, id.name);
    }
  }
  return module;
}

/** The .d.ts files of a package, each parsed when first needed. */
export class Declarations {
  /** @type {Map<string, Module>} */
  #modules = new Map();
  #read;

  /** @param {(file: string) => string} [read] */
  constructor(read = (file) => readFileSync(file, 'utf8')) {
    this.#read = read;
  }

  /**
   * @param {string} script The path of a module's JavaScript.
   * @returns {Module}
   */
  module(script) {
    const file = script.replace(/\.js$/, '.d.ts');
    const module = this.#modules.get(file) ?? parseModule(file, this.#read(file));
    this.#modules.set(file, module);
    return module;
  }

  /**
   * @param {Module} module
   * @returns {Map<string, Declaration | Link>} A link is what it passes on from another package.
   */
  exportsOf(module) {
    const found = new Map(module.stars.flatMap((from) => [...this.exportsOf(this.#beside(module, from))]));
    for (const [name, target] of module.exported) {
      const declaration = typeof target === 'string' ? this.#local(module, target) : this.#follow(module, target);
      if (!declaration) throw new Error(`${module.file} exports ${name}, which has no declaration. Is it @internal?`);
      found.set(name, declaration);
    }
    return found;
  }

  /**
   * @param {Module} module
   * @param {string} name As that file has it.
   * @param {string} [from] For `import("from").name`.
   * @returns {Declaration | undefined} Nothing for a global, or for what another package declares.
   */
  find(module, name, from) {
    const found = from === undefined ? this.#local(module, name) : this.#follow(module, { from, name });
    return found && 'module' in found ? found : undefined;
  }

  /**
   * @param {Module} module
   * @param {string} from
   * @returns {Module}
   */
  #beside(module, from) {
    return this.module(join(dirname(module.file), from));
  }

  /**
   * @param {Module} module
   * @param {string} name
   * @returns {Declaration | Link | undefined} Nothing for a global.
   */
  #local(module, name) {
    const link = module.imported.get(name);
    return module.declared.get(name) ?? (link && this.#follow(module, link));
  }

  /**
   * @param {Module} module
   * @param {Link} link
   * @returns {Declaration | Link | undefined}
   */
  #follow(module, link) {
    if (!link.from.startsWith('.')) return link;
    const other = this.#beside(module, link.from);
    const target = other.exported.get(link.name);
    if (target !== undefined)
      return typeof target === 'string' ? this.#local(other, target) : this.#follow(other, target);
    return other.stars.map((from) => this.#follow(other, { from, name: link.name })).find(Boolean);
  }
}
