// Reads a world's documents: its own, and those that its nodes of type `document` import.

import { copyData } from '../graph/copy-data.js';
import type { Parameter } from '../graph/declarations.js';
import { within } from '../graph/draws.js';
import { importSchema } from '../graph/import-schema.js';
import { applyOverrides, importerOf, isOfAsset, type Overrides } from '../graph/overrides.js';
import { Parameters, type Setting } from '../graph/parameters.js';
import type { ParsedDocument } from '../graph/parse-document.js';
import { DOCUMENT_TYPE, type Part } from '../graph/parts.js';
import { checkNodeCount } from '../graph/plan.js';
import { errorAt, formatPlace, type Locator, noting, relocate, standingAt } from '../graph/source.js';
import { validateAt } from '../graph/validate.js';
import { checkLimit } from '../values/limits.js';
import { resolveLocation } from '../values/location.js';
import { WorldloomError } from '../values/problem.js';
import { isRecord } from '../values/records.js';
import { suggest } from '../values/suggest.js';
import type { ReadFile } from './file-access.js';
import { givenParams, type ParamOptions } from './given-params.js';
import { readDocument } from './read-document.js';

export interface PartOptions extends Overrides, ParamOptions {}

export interface Source {
  readonly document: ParsedDocument;
  readonly base: string | undefined;
  /** Where it was read, if it was. */
  readonly file?: string;
}

/** One spelling of a path, to compare it by. A circle through a link is stopped by the limit on depth. */
export function plainPath(location: string): string {
  const steps: string[] = [];
  for (const [index, step] of location.split(/[/\\]/).entries()) {
    if (step === '..' && steps.length > 0 && steps.at(-1) !== '..') steps.pop();
    // An empty step near the start belongs to a root or a URL.
    else if (step !== '.' && (step || index < 2)) steps.push(step);
  }
  return steps.join('/');
}

function describeMissing({ type, help }: Parameter): string {
  return `It is required, and of type ${type}${help ? `: ${help.replace(/\.?$/, '.')}` : '.'}`;
}

function parametersOf(
  { document, base }: Source,
  setting: Omit<Setting, 'base'>,
  overrides: Overrides,
  note?: () => string,
): Parameters {
  // A copy, since overrides change it and a document may be used again.
  const copy = { data: copyData(document.data).data, locate: document.locate };
  const { data, locate } = applyOverrides(copy, overrides, setting.namePrefix);
  const placed: Locator = (path) => ({ ...locate(path), scope: setting.namePrefix, base });
  return new Parameters({ data, locate: note ? noting(placed, note) : placed }, { ...setting, base });
}

class Importer {
  readonly parts: Part[] = [];
  private readonly documents = new Map<string, ParsedDocument>();
  private nodes = 0;

  constructor(
    private readonly read: ReadFile,
    private readonly spent: Setting['spent'],
  ) {}

  /** `trail` has the files that led to this part, and its own. */
  async add(part: Part, set: Required<Overrides>['set'], trail: readonly string[]): Promise<void> {
    const { nodes } = part.data;
    const ofAssets = Object.entries(set).filter(([target]) => isOfAsset(part.data, target));
    this.parts.push({ ...part, set: Object.fromEntries(ofAssets) });
    this.nodes += Object.keys(nodes).length;
    checkNodeCount(this.nodes);
    const importers = Object.keys(nodes).filter((name) => isRecord(nodes[name]) && nodes[name].type === DOCUMENT_TYPE);
    for (const target of Object.keys(set)) {
      const name = importerOf(target);
      if (name === undefined || importers.includes(name)) continue;
      const message = `Cannot set ${part.namePrefix}${target}: no node of type document is named "${name}". ${suggest(name, importers)}`;
      throw new WorldloomError('UNKNOWN_NAME', message, { path: `nodes.${part.namePrefix}${target}` });
    }
    for (const name of importers) {
      const inner = Object.entries(set).filter(([target]) => importerOf(target) === name);
      const innerSet = Object.fromEntries(inner.map(([target, value]) => [target.slice(name.length + 1), value]));
      await this.import(part, name, innerSet, trail);
    }
  }

  private async import(
    outer: Part,
    name: string,
    set: Required<Overrides>['set'],
    trail: readonly string[],
  ): Promise<void> {
    const node = within(outer, ['nodes', name]);
    const path = ['nodes', outer.namePrefix + name];
    const locate = standingAt(path, node.locate);
    const { file: written, salt = name } = validateAt(importSchema(), node, path);
    const file = resolveLocation(node.locate(['file']).base ?? outer.base, written);
    const note = (): string => {
      const { notes = [], ...place } = node.locate([]);
      const where = formatPlace(place);
      return [`That document is imported by node "${name}"${where ? ` at ${where}` : ''}.`, ...notes].join(' ');
    };
    const document = await this.open(file, trail).catch((error: unknown) => {
      if (error instanceof WorldloomError && error.details.line)
        throw new WorldloomError(error.code, `${error.message} ${note()}`, error.details);
      throw relocate(locate, [...path, 'file'], error);
    });

    const ownKeys = Object.keys(importSchema().shape);
    const keys = Object.keys(node.data as object).filter((key) => !ownKeys.includes(key));
    const setting = {
      namePrefix: `${outer.namePrefix}${name}/`,
      idPrefix: `${outer.idPrefix}${salt}/`,
      seed: String(this.parts[0].data.seed),
      spent: this.spent,
      given: new Map(keys.map((key) => [key, within(node, [key])])),
      missing: (parameter: Parameter) =>
        errorAt(locate, [...path, parameter.name], 'MISSING_VALUE', `missing. ${describeMissing(parameter)}`),
    };
    const parameters = parametersOf({ document, base: file }, setting, { set }, note);
    const taken = parameters.names.find((each) => ownKeys.includes(each));
    if (taken) {
      const message = `${file} has a parameter named "${taken}", which a document node needs for itself. Rename it there.`;
      throw errorAt(locate, path, 'INVALID_VALUE', message);
    }
    await this.add(parameters.part(), set, [...trail, file]);
  }

  private async open(file: string, trail: readonly string[]): Promise<ParsedDocument> {
    const loop = trail.findIndex((earlier) => plainPath(earlier) === plainPath(file));
    if (loop >= 0) {
      const circle = [...trail.slice(loop), file].map(plainPath).join(' -> ');
      throw new WorldloomError(
        'CYCLE',
        `these documents import each other: ${circle}. A document cannot contain itself.`,
      );
    }
    checkLimit(
      'importDepth',
      trail.length,
      'levels of documents within documents',
      'Look for one that imports itself.',
    );
    const document = this.documents.get(file) ?? (await readDocument(file, this.read));
    this.documents.set(file, document);
    return document;
  }
}

async function ownSetting(options: PartOptions, read: ReadFile): Promise<Omit<Setting, 'base'>> {
  return { namePrefix: '', idPrefix: '', spent: { values: 0 }, given: await givenParams(options, read) };
}

/** A document's parameters. Required ones need have no value, and nothing else in it is checked. */
export async function listParameters(source: Source, read: ReadFile, options: PartOptions): Promise<Parameter[]> {
  const { data, locate } = source.document;
  if (!isRecord(data) || data.nodes === undefined)
    throw errorAt(locate, [], 'UNSUPPORTED', 'this is no world document: it has no "nodes".');
  return parametersOf(source, await ownSetting(options, read), options).list();
}

export async function loadParts(source: Source, read: ReadFile, options: PartOptions): Promise<Part[]> {
  const missing: Setting['missing'] = (parameter, locate) => {
    const message = `no value is given. ${describeMissing(parameter)} Give one, as with --param ${parameter.name}=VALUE.`;
    return errorAt(locate, ['params', parameter.name], 'MISSING_VALUE', message);
  };
  const setting = { ...(await ownSetting(options, read)), missing };
  const importer = new Importer(read, setting.spent);
  await importer.add(parametersOf(source, setting, options).part(), options.set ?? {}, [source.file ?? '']);
  return importer.parts;
}
