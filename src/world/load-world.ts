import { Cache } from '../graph/cache.js';
import { copyData } from '../graph/copy-data.js';
import type { Parameter } from '../graph/declarations.js';
import type { NodeDefinition } from '../graph/define-node.js';
import { definitionsOf, type WorldDocument } from '../graph/define-world.js';
import { type EvaluationOptions, loadNodes } from '../graph/evaluate.js';
import { parseText } from '../graph/parse-document.js';
import { locateIn, type Part } from '../graph/parts.js';
import { type Plan, planParts, type Registry, revisionsOf } from '../graph/plan.js';
import { evaluatePlan } from '../graph/settle-points.js';
import type { Seed } from '../math/hash.js';
import { editorOf } from '../nodes/edits/editor.js';
import { createRegistry, importPlugins } from '../nodes/registry.js';
import { checkKeys } from '../values/check-keys.js';
import { WorldloomError } from '../values/problem.js';
import { breather, nodeModule } from '../workers/platform.js';
import { checkEditTarget } from './check-edit-target.js';
import { checkOption } from './check-options.js';
import { type ReadFile, readFile, toLocation } from './file-access.js';
import { withAssets } from './load-assets.js';
import { type EditSource, loadEdits, modelsOf, warningsOfChange } from './load-edits.js';
import { type DecodedFiles, loadFiles } from './load-files.js';
import { listParameters, loadParts, type PartOptions, type Source } from './load-parts.js';
import { type PrepareOptions, Preparer } from './prepare.js';
import { readDocument } from './read-document.js';
import { World } from './world.js';

/** Options of `loadWorld` and `parseWorld`. */
export interface LoadOptions extends PartOptions, PrepareOptions {
  /** The path or URL of the document, which the files that it names are relative to. Default: where it was loaded from. */
  base?: string | URL;
  /** The folder that `/Game/` stands for in the paths of recipes and their meshes. */
  content?: string;
  /** After the document's own. A path is relative to the working folder or the page. */
  edits?: EditSource | readonly EditSource[];
  /** Assets or nodes that nothing in the document uses, but that `world.edit` may add. */
  models?: readonly string[];
  /** Custom node types, for this thread. */
  nodes?: readonly NodeDefinition[];
  /** Paths or URLs of modules that export custom node types. Workers import them too. */
  plugins?: readonly (string | URL)[];
  /** Share one between versions of a world, and an edit recomputes only what it reaches. */
  cache?: Cache;
  /** Default: the disk in Node, `fetch` in a browser. */
  readFile?: ReadFile;
  /** For loads of one document whose files do not change. @internal */
  decoded?: DecodedFiles;
}

export const LOAD_OPTIONS = 'seed set params paramFiles base content edits models nodes plugins cache readFile';

const reloaders = /* @__PURE__ */ new WeakMap<EvaluationOptions, (seed: Seed) => Promise<World>>();

/** @internal */
export function pluginUrl(plugin: string | URL): string {
  const location = toLocation(plugin);
  return nodeModule('node:url')?.pathToFileURL(location).href ?? location;
}

/** A document whose output is a field is built as plain terrain of that height. */
function withGround(
  plan: Plan,
  [own, ...imported]: readonly Part[],
  registry: Registry,
  models: readonly string[],
): Plan {
  const { node, port } = plan.output;
  const definition = registry.get(plan.nodes[plan.nodes.length - 1].type) as NodeDefinition;
  if ((port ? definition.ports[port] : definition.output[0]) !== 'field') return plan;
  const { data } = own;
  let name = 'ground';
  while (Object.hasOwn(data.nodes, name)) name += '_';
  const nodes = { ...data.nodes, [name]: { type: 'terrain', height: port ? `${node}.${port}` : node } };
  return planParts([{ ...own, data: { ...data, nodes, output: name } }, ...imported], registry, models);
}

async function open(source: Source, options: LoadOptions): Promise<World> {
  checkKeys(options, `${LOAD_OPTIONS} workers signal onProgress decoded`);
  const plugins = (options.plugins ?? []).map(pluginUrl);
  const preparer = new Preparer(plugins, options);
  const registry = createRegistry([...(options.nodes ?? []), ...(await importPlugins(plugins))]);
  const read = options.readFile ?? readFile;
  const parts: Part[] = [];
  for (const part of await loadParts(source, read, options)) parts.push(await withAssets(part, read, registry));
  const edits = await loadEdits(parts, options.edits, read);
  const models = [...(options.models ?? []), ...modelsOf(edits)];
  const plan = { ...withGround(planParts(parts, registry, models), parts, registry, models), edits: edits.authored };
  const locate = locateIn(parts);
  const cache = options.cache ?? new Cache();
  const { files, warnings } = await loadFiles(plan, {
    base: source.base,
    read,
    locate,
    cache,
    content: options.content,
    decoded: options.decoded,
    world: { seed: plan.seed, revisions: revisionsOf(plan, registry) },
  });
  await loadNodes(plan, registry, locate);
  const settled = await evaluatePlan(plan, { registry, files, cache, locate, editorOf }, breather(), preparer.rank);
  await preparer.prepare(settled.evaluation);
  reloaders.set(settled.evaluation.options, (seed) =>
    open(source, { ...options, cache, seed, signal: undefined, onProgress: undefined }),
  );
  const world = new World(settled.evaluation.edited(edits.played), plugins, [...warnings, ...settled.warnings]);
  const written = [...edits.authored, ...edits.played];
  for (const edit of written) checkEditTarget(edit, world, () => written);
  return new World(world.evaluation, plugins, [...world.warnings, ...warningsOfChange(edits, world)]);
}

/** The same document with another seed. It is loaded again, since draws and points hang on the seed. */
export async function withSeed(world: World, seed: Seed): Promise<World> {
  const reload = reloaders.get(world.evaluation.options);
  if (!reload) throw new WorldloomError('USAGE', 'Only a world from loadWorld or parseWorld can take another seed.');
  const { evaluation, plugins, warnings } = await reload(seed);
  return new World(evaluation.edited(world.edits.slice(evaluation.edits.length)), plugins, warnings);
}

/** A caller's own `readFile` is given paths as they are written, in a browser too. */
function locationOf(source: string | URL, options: LoadOptions): string {
  return options.readFile && !String(source).startsWith('file:') ? String(source) : toLocation(source);
}

async function sourceOf(source: string | URL | WorldDocument, options: LoadOptions): Promise<Source> {
  const base = options.base === undefined ? undefined : locationOf(options.base, options);
  if (typeof source !== 'string' && !(source instanceof URL)) return { document: copyData(source), base };
  if (String(source).includes('\n'))
    throw new WorldloomError('USAGE', "loadWorld takes a path, a URL or data. For a document's text, use parseWorld.");
  const file = locationOf(source, options);
  return { document: await readDocument(file, options.readFile ?? readFile), base: base ?? file, file };
}

/**
 * Checks a world document and reads the files that it names. `source` is a path or URL, or the document as data.
 *
 * @example
 * const world = await loadWorld('valley.yaml', { seed: 12, set: { 'woods.spacing': 6 } });
 * const y = world.heightAt(10, -40);
 */
export async function loadWorld(source: string | URL | WorldDocument, options: LoadOptions = {}): Promise<World> {
  return open(await sourceOf(source, options), {
    ...options,
    nodes: [...(options.nodes ?? []), ...definitionsOf(source)],
  });
}

/** As `loadWorld`, from the YAML or JSON text of a document. */
export async function parseWorld(text: string, options: LoadOptions = {}): Promise<World> {
  checkOption('The text', text, typeof text === 'string', 'the YAML or JSON of a document');
  const base = options.base === undefined ? undefined : locationOf(options.base, options);
  return open({ document: parseText(text, base), base }, options);
}

/**
 * The parameters that a document declares, as `world.params` has them, without loading it. Required ones need no value.
 *
 * @example
 * for (const { name, type, min, max, value } of await readParams('parish.yaml')) addControl(name, type, min, max, value);
 */
export async function readParams(
  source: string | URL | WorldDocument,
  options: Pick<LoadOptions, 'seed' | 'params' | 'paramFiles' | 'readFile'> = {},
): Promise<Parameter[]> {
  checkKeys(options, 'seed params paramFiles readFile');
  return listParameters(await sourceOf(source, options), options.readFile ?? readFile, options);
}
