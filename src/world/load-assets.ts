// The `assets` key. Each model that a document declares, or imports from a file, becomes a `model` node of that name.

import { z } from 'zod';
import { refuseLaterVersion } from '../graph/check-version.js';
import { copyData } from '../graph/copy-data.js';
import { assetsSchema } from '../graph/document-schema.js';
import { type Drawn, within } from '../graph/draws.js';
import { assign } from '../graph/overrides.js';
import type { Part } from '../graph/parts.js';
import type { Registry } from '../graph/plan.js';
import type { Path } from '../graph/references.js';
import { errorAt, formatPlace, isWithin, type Locator, relocate } from '../graph/source.js';
import { substitute } from '../graph/substitute.js';
import { validate } from '../graph/validate.js';
import { checkLimit } from '../values/limits.js';
import { resolveLocation } from '../values/location.js';
import { quote } from '../values/quote.js';
import { isRecord } from '../values/records.js';
import type { ReadFile } from './file-access.js';
import { plainPath } from './load-parts.js';
import { readDocument } from './read-document.js';

/** `locate` takes paths from the description itself. */
type Declarations = Map<string, Drawn>;

/** Where a recipe names its models. */
const MESH_KEYS = ['mesh', 'meshes', 'main_building', 'local_props', 'garden_fence', 'centerpiece'];

/** `{ file: kit.yaml }`, as a file of edits is written. */
function isImport(value: unknown): boolean {
  return isRecord(value) && Object.keys(value).length === 1 && /\.(ya?ml|json)$/i.test(String(value.file));
}

/** Text alone is a file if it looks like a path, and otherwise a name. */
function described(data: string | Record<string, unknown>): Record<string, unknown> {
  return typeof data !== 'string' ? data : /[./\\]/.test(data) ? { file: data } : { asset: data };
}

class AssetReader {
  readonly declared: Declarations = new Map();
  private readonly done = new Set<string>();

  constructor(
    private readonly read: ReadFile,
    private readonly substitutes: Part['substitutes'],
  ) {}

  /** At `path` is a file's name, named models, or a list of those. `trail` has the files that led here. */
  async add(document: Drawn, path: Path, trail: readonly string[]): Promise<void> {
    const { data: value } = within(document, path);
    if (typeof value === 'string') return this.import(value, path, document.locate, trail);
    if (Array.isArray(value)) for (const index of value.keys()) await this.add(document, [...path, index], trail);
    else if (isImport(value)) await this.add(document, [...path, 'file'], trail);
    else for (const name of Object.keys(value ?? {})) this.declare(name, document, [...path, name]);
  }

  private declare(name: string, document: Drawn, path: Path): void {
    const { locate } = document;
    const { data, draws } = within(document, path);
    checkLimit('assets', this.declared.size + 1, 'assets in a document', 'Import only the files that it needs.');
    const earlier = this.declared.get(name);
    if (earlier) {
      const message = `it is already declared at ${formatPlace(earlier.locate([])) ?? 'another place'}. Describe each model once.`;
      throw errorAt(locate, path, 'INVALID_VALUE', message);
    }
    if (typeof data !== 'string' && !isRecord(data)) {
      const message = `found ${quote(data)}, but an asset is a file's name, or a description such as { file: inn.glb }.`;
      throw errorAt(locate, path, 'INVALID_VALUE', message);
    }
    const stray = isRecord(data) && ['type', 'salt'].find((key) => Object.hasOwn(data, key));
    if (stray) {
      const message = `an asset has no "${stray}". Put a node under "nodes", and name it here as the "asset".`;
      throw errorAt(locate, [...path, stray], 'UNKNOWN_KEY', message);
    }
    this.declared.set(name, {
      data: { type: 'model', ...described(data) },
      draws: draws.filter((draw) => draw.path.length > 0),
      locate: (rest, what) => ({ ...locate([...path, ...rest], what), path: [...path, ...rest] }),
    });
  }

  private async import(written: string, path: Path, locate: Locator, trail: readonly string[]): Promise<void> {
    const { base, scope } = locate(path);
    const file = resolveLocation(base, written);
    const plain = plainPath(file);
    if (trail.includes(plain)) {
      const circle = [...trail.slice(trail.indexOf(plain)), plain].join(' -> ');
      throw errorAt(locate, path, 'CYCLE', `these files of assets import each other: ${circle}.`);
    }
    // Two files may well import the same third.
    if (this.done.has(plain)) return;
    this.done.add(plain);
    checkLimit('importDepth', trail.length, 'levels of imported assets', 'Look for a file that imports itself.');
    const document = await readDocument(file, this.read).catch((error: unknown) => {
      throw relocate(locate, path, error);
    });
    refuseLaterVersion(document, 'files of assets');
    const placed: Locator = (steps, what) => ({ ...document.locate(steps, what), base: file, scope });
    const whole = { data: document.data, locate: placed, draws: [] };
    const resolved = this.substitutes ? substitute(whole, [], this.substitutes) : whole;
    const schema = z.strictObject({ version: z.literal(1).optional(), assets: assetsSchema() });
    validate(schema, resolved.data, { path: [], locate: resolved.locate, isNodeName: () => false });
    await this.add(resolved, ['assets'], [...trail, plain]);
  }
}

function meshNames(value: unknown, key = ''): string[] {
  if (typeof value === 'string') return MESH_KEYS.includes(key) ? [value.trim()] : [];
  if (Array.isArray(value)) return value.flatMap((item) => meshNames(item, key));
  return isRecord(value) ? Object.entries(value).flatMap(([name, item]) => meshNames(item, name)) : [];
}

/** A settlement is given the assets that its recipe names, and no others, whose files then need not be read. */
async function withModels(part: Part, name: string, declared: Declarations, read: ReadFile): Promise<unknown> {
  const node = part.data.nodes[name];
  if (!isRecord(node) || !['village', 'farm', 'cemetery'].includes(String(node.type))) return node;
  const { recipe, models = {} } = node;
  if (typeof recipe !== 'string' || !isRecord(models)) return node;
  const file = resolveLocation(part.locate(['nodes', name, 'recipe']).base ?? part.base, recipe);
  // What is wrong with it is told when it is read as a recipe.
  const written = await readDocument(file, read).catch(() => undefined);
  const named = meshNames(written?.data).filter((mesh) => declared.has(mesh));
  return { ...node, models: { ...Object.fromEntries(named.map((mesh) => [mesh, mesh])), ...models } };
}

function nodesOf(declared: Declarations): Record<string, unknown> {
  return Object.fromEntries([...declared].map(([name, asset]) => [name, asset.data]));
}

/** Applies `--set inn.scale=2`. A changed asset's draws are checked only as this seed has them. */
function overrideAssets({ data, set = {}, base, namePrefix, substitutes }: Part, declared: Declarations): void {
  const nodes = { ...data.nodes, ...nodesOf(declared) };
  for (const [target, written] of Object.entries(set)) {
    const [name] = target.split('.');
    const asset = declared.get(name);
    const place = { file: `the value set for ${namePrefix}${target}` };
    const given = { data: written, locate: () => place };
    const { data: value } = substitutes ? substitute(given, ['assets', target], substitutes) : given;
    // A copy, since a parameter may have lent it a value.
    if (asset) nodes[name] = copyData(asset.data).data;
    const changed = assign(nodes, namePrefix, target, value).slice(2);
    const locate: Locator = (rest, what) => {
      const own = (asset as Drawn).locate(rest, what);
      return isWithin(rest, changed) ? { ...place, base, scope: namePrefix, path: own.path } : own;
    };
    declared.set(name, { data: nodes[name], locate, draws: [] });
  }
}

export async function withAssets(part: Part, read: ReadFile, registry: Registry): Promise<Part> {
  const { data, locate } = part;
  if (data.assets === undefined) return part;
  const reader = new AssetReader(read, part.substitutes);
  await reader.add({ ...part, locate: (path, what) => ({ base: part.base, ...locate(path, what) }) }, ['assets'], []);
  const { declared } = reader;
  overrideAssets(part, declared);
  const nodes: [string, unknown][] = [];
  for (const name of Object.keys(data.nodes)) nodes.push([name, await withModels(part, name, declared, read)]);
  // As those of its node, so that both ends of each are checked.
  const draws = [...declared].flatMap(([name, asset]) =>
    asset.draws.map((draw) => ({ ...draw, path: ['nodes', name, ...draw.path] })),
  );
  for (const [name, asset] of [...declared]) {
    if (Object.hasOwn(data.nodes, name))
      throw errorAt(asset.locate, [], 'INVALID_VALUE', 'a node has this name too. Rename one of them.');
    const model = asset.data as Record<string, unknown>;
    if (model.asset !== name || !registry.get(name)?.builtIn) continue;
    // `oak: { asset: oak, tags: [...] }` describes the built-in model that it shadows.
    model.asset = `built-in ${name}`;
    declared.set(`built-in ${name}`, { data: { type: name, salt: name }, locate: asset.locate, draws: [] });
  }
  return {
    ...part,
    draws: [...part.draws, ...draws],
    data: {
      ...data,
      nodes: { ...Object.fromEntries(nodes), ...nodesOf(declared) },
    },
    assets: [...declared.keys()],
    locate: (path, what) =>
      (path[0] === 'nodes' && declared.get(String(path[1]))?.locate(path.slice(2), what)) || locate(path, what),
  };
}
