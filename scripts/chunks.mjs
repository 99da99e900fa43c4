// Decides which modules share a file in dist/. Node pays for each file that it loads, so there should be few; but a
// subpath should bring no dependency, and little code, that it does not use.
import { posix } from 'node:path';

/**
 * @typedef {object} ModuleGraph Modules are named by their paths within src/.
 * @property {(module: string) => string[]} importsOf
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
 * What the node types need makes one chunk for each folder. Other modules share a chunk if they are in one folder and
 * are always loaded together. Imports between folders go one way, so those between chunks do too.
 * @param {ModuleGraph} graph
 * @returns {Map<string, string>} The chunk of each module, as `folder/name`.
 */
export function planChunks(graph) {
  const families = new Set([...loadedBy(graph, [NODES])].map(folderOf));
  const core = loadedBy(graph, [
    NODES,
    ...graph.starts.filter((start) => families.has(posix.dirname(start)) && start.endsWith('/index.ts')),
  ]);
  /** @type {Map<string, string>} */
  const keys = new Map([...core].map((module) => [module, folderOf(module)]));
  for (const start of graph.starts) {
    for (const module of loadedBy(graph, [start]))
      if (!core.has(module)) keys.set(module, `${keys.get(module) ?? folderOf(module)} ${start}`);
  }
  // A chunk is named after the first of its modules that a start reaches, which is the nearest to that start.
  const names = new Map([...families].map((folder) => [folder, `${folder}/${folder}`]));
  for (const [module, key] of keys) {
    const [folder, ...rest] = module.replace(/\.ts$/, '').split('/');
    if (!names.has(key)) names.set(key, `${folder}/${rest.join('-')}`);
  }
  return new Map([...keys].map(([module, key]) => [module, names.get(key) ?? key]));
}
