// Decides which modules share a file in dist/. Node pays for each file that it loads, so there should be few; but a
// subpath should bring no dependency, and little code, that it does not use.

/**
 * @typedef {object} ModuleGraph Modules are named by their paths within src/.
 * @property {(module: string) => string[]} importsOf
 * @property {(module: string) => string[]} packagesOf Those that it imports itself.
 * @property {string[]} starts Where loading may begin: subpaths, programs, and what is imported lazily.
 */

/** Every world loads the node types, and with them nearly all of each folder that they use. */
const NODES = 'nodes/index.ts';

/**
 * @param {string} module
 * @returns {string}
 */
export function folderOf(module) {
  return module.split('/')[0];
}

/**
 * @param {ModuleGraph} graph
 * @param {string[]} starts
 * @returns {Set<string>}
 */
function loadedBy(graph, starts) {
  const found = new Set(starts);
  for (const module of found) for (const other of graph.importsOf(module)) found.add(other);
  return found;
}

/**
 * For each module, the packages that loading it loads.
 * @param {ModuleGraph} graph
 * @param {Set<string>} modules With all that they import.
 * @returns {Map<string, Set<string>>}
 */
function packagesUnder(graph, modules) {
  const under = new Map([...modules].map((module) => [module, new Set(graph.packagesOf(module))]));
  for (let isGrowing = true; isGrowing; ) {
    isGrowing = false;
    for (const [module, packages] of under) {
      const before = packages.size;
      for (const other of graph.importsOf(module)) for (const name of under.get(other) ?? []) packages.add(name);
      isGrowing ||= packages.size > before;
    }
  }
  return under;
}

/**
 * Modules of one folder share a chunk: those that the node types use if they need the same packages, and the others if
 * they are always loaded together. Imports between folders go one way, so those between chunks do too.
 * @param {ModuleGraph} graph
 * @returns {Map<string, string>} The chunk of each module, as `folder/name`.
 */
export function planChunks(graph) {
  const folders = new Set([...loadedBy(graph, [NODES])].map(folderOf));
  const kernels = graph.starts.filter(
    (start) => start === `${folderOf(start)}/index.ts` && folders.has(folderOf(start)),
  );
  const core = loadedBy(graph, [NODES, ...kernels]);
  /** @type {Map<string, string>} */
  const chunks = new Map();
  for (const [module, packages] of packagesUnder(graph, core)) {
    const name = [folderOf(module), ...[...packages].sort()].join('.').replace(/[^\w.-]/g, '');
    chunks.set(module, `${folderOf(module)}/${name}`);
  }

  /** @type {Map<string, string>} A module's folder, and the starts that reach it. */
  const keys = new Map();
  for (const start of graph.starts) {
    for (const module of loadedBy(graph, [start]))
      if (!core.has(module)) keys.set(module, `${keys.get(module) ?? folderOf(module)} ${start}`);
  }
  // Each such chunk is named after the first of its modules to be reached.
  const names = new Map();
  for (const [module, key] of keys) {
    const [folder, ...rest] = module.replace(/\.ts$/, '').split('/');
    if (!names.has(key)) names.set(key, `${folder}/${rest.join('-')}`);
    chunks.set(module, names.get(key));
  }
  return chunks;
}
