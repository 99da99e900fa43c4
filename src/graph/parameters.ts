import { isRecord } from '../values/records.js';
import { suggest } from '../values/suggest.js';
import { lazy } from '../values/value.js';
import {
  conflictIn,
  type Declaration,
  declarationSchema,
  inferType,
  type Parameter,
  schemaOf,
} from './declarations.js';
import { documentSchema } from './document-schema.js';
import { chanceOf, type Drawn, extremesOf, isDraw, within } from './draws.js';
import type { ParsedDocument } from './parse-document.js';
import { checkTop, checkVersion, type Part } from './parts.js';
import type { Path } from './references.js';
import { errorAt, type Locator } from './source.js';
import { type Substitutes, substitute } from './substitute.js';
import { validateAt } from './validate.js';

/** A value for a parameter. Without `draws`, it may still hold draws and parameters of the document that takes it. */
export type Given = Drawn | ParsedDocument;

export interface Setting extends Pick<Part, 'base' | 'namePrefix' | 'idPrefix'>, Pick<Substitutes, 'spent'> {
  readonly given: ReadonlyMap<string, Given>;
  /** The world's. Absent for its own document, which decides it. */
  readonly seed?: string;
  /** The error for a required parameter with no value. Absent if it may go without. */
  missing?(parameter: Parameter, locate: Locator): Error;
}

/** Resolves the parameters of one use of a document, each when it is first needed. */
export class Parameters implements Substitutes {
  readonly names: readonly string[];
  readonly spent: Substitutes['spent'];
  private readonly whole: Drawn;
  private readonly resolved = new Map<string, { parameter: Parameter; value: Drawn }>();
  private readonly pending: string[] = [];
  private readonly seed = lazy(() => this.setting.seed ?? this.ownSeed());
  private seeking = false;

  constructor(
    document: ParsedDocument,
    private readonly setting: Setting,
  ) {
    const { params } = checkVersion(document);
    this.whole = { ...document, draws: [] };
    this.spent = setting.spent;
    validateAt(documentSchema().shape.params, { ...this.at(['params']), data: params ?? undefined }, ['params']);
    this.names = Object.keys(params ?? {});
    for (const [name, { locate }] of setting.given) {
      if (this.names.includes(name)) continue;
      const { file = 'the document' } = document.locate([]);
      const known = this.names.length > 0 ? suggest(name, this.names) : 'It has no "params".';
      const isSeed = name === 'seed' && setting.namePrefix !== '';
      const advice = isSeed ? ' It takes the seed of the world. To vary it, give its node a salt.' : '';
      const message = `${file} has no parameter "${name}". ${known}${advice}`;
      throw errorAt(() => locate([], 'key'), [], 'UNKNOWN_KEY', message);
    }
  }

  private at(path: Path): Drawn {
    return within(this.whole, path);
  }

  private ownSeed(): string {
    this.seeking = true;
    const seed = substitute(this.at(['seed']), ['seed'], this);
    this.seeking = false;
    return String(validateAt(documentSchema().shape.seed, { ...seed, data: seed.data ?? undefined }, ['seed']));
  }

  chance(path: Path): number {
    const { idPrefix } = this.setting;
    if (this.seeking)
      throw errorAt(this.whole.locate, path, 'CYCLE', 'the seed decides every draw, so it cannot be one itself.');
    const inNode = path[0] === 'nodes' && path.length > 2 && path[2] !== 'salt';
    if (!inNode) return chanceOf(this.seed(), `${idPrefix}$`, path);
    const saltPath = ['nodes', path[1], 'salt'];
    const salt = substitute(this.at(saltPath), saltPath, this).data ?? path[1];
    return chanceOf(this.seed(), idPrefix + salt, path.slice(2));
  }

  parameter(name: string, path: Path): Drawn {
    const loop = this.pending.indexOf(name);
    if (loop >= 0) {
      const message = `these parameters need each other: ${[...this.pending.slice(loop), name].join(' -> ')}.`;
      throw errorAt(this.whole.locate, path, 'CYCLE', message);
    }
    this.pending.push(name);
    const resolved = this.resolved.get(name) ?? this.resolve(name);
    this.pending.pop();
    this.resolved.set(name, resolved);
    return resolved.value;
  }

  /** A declaration, and its default as written. A bare value is a default. */
  private declared(name: string): [Declaration, Drawn] {
    const written = this.at(['params', name]);
    if (!isRecord(written.data) || isDraw(written.data)) return [{ default: written.data ?? undefined }, written];
    const declaration = validateAt(declarationSchema(), written, ['params', name]);
    return [{ ...declaration, default: written.data.default ?? undefined }, within(written, ['default'])];
  }

  private resolve(name: string): { parameter: Parameter; value: Drawn } {
    const path = ['params', name];
    const [declaration, written] = this.declared(name);
    const usual = substitute(written, path, this);
    const samples = (usual.draws.length > 0 ? [...extremesOf(usual)] : [usual]).map(({ data }) => data);
    const required = declaration.required ?? declaration.default === undefined;
    const parameter = { name, ...declaration, ...inferType(declaration, samples), required };
    const [key, conflict] = conflictIn(parameter) ?? [];
    if (key && conflict) throw errorAt(this.whole.locate, [...path, key], 'INVALID_VALUE', conflict);

    const check = ({ data, locate }: ParsedDocument): unknown =>
      data === undefined || data === null ? null : validateAt(schemaOf(parameter, data), { data, locate }, path);
    const checked = (value: Drawn): Drawn => {
      for (const extreme of extremesOf(value)) check(extreme);
      return { ...value, data: check(value) };
    };
    const fallback = checked(usual);
    const given = this.setting.given.get(name);
    const chosen = given && checked('draws' in given ? given : substitute(given, path, this));
    const value = chosen && chosen.data !== null ? chosen : fallback;
    if (required && value.data === null && this.setting.missing)
      throw this.setting.missing(parameter, this.whole.locate);
    return { parameter: { ...parameter, value: value.data ?? undefined }, value };
  }

  list(): Parameter[] {
    // First, so that no draw is under way when the seed asks for a parameter.
    this.seed();
    for (const name of this.names) this.parameter(name, ['params', name]);
    return this.names.map((name) => this.resolved.get(name)?.parameter as Parameter);
  }

  /** The document with every value in place. */
  part(): Part {
    const { base, namePrefix, idPrefix } = this.setting;
    const params = this.list();
    const { params: _, ...rest } = this.whole.data as Record<string, unknown>;
    const resolved = substitute({ data: rest, locate: this.whole.locate }, [], this);
    const { draws, locate } = resolved;
    for (const extreme of extremesOf({ ...resolved, draws: draws.filter(({ path }) => path[0] !== 'nodes') }))
      checkTop(extreme);
    return { data: checkTop(resolved), locate, base, namePrefix, idPrefix, params, draws, substitutes: this };
  }
}
