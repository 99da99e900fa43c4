import { isNodeType } from './print-declaration.mjs';
import { byName } from './public-api.mjs';

/** @import { PublicApi } from './public-api.mjs' */

/**
 * @param {PublicApi} api
 * @returns {string} Every export with its type, and the unexported types that those are made from.
 */
export function recordExports(api) {
  const sections = [...api.subpaths].sort(byName).map(([subpath, exported]) => {
    const blocks = [...exported].sort(byName).map(([name, target]) => {
      if (!('module' in target)) return `export { ${name} } from '${target.from}';`;
      const entry = api.entryOf(target);
      if (entry.subpath !== subpath) return `export { ${name} } from '${entry.subpath}';`;
      return `export ${isNodeType(target) ? `const ${name}: NodeType;` : api.print(entry, { comments: false })}`;
    });
    const parts = api.partsOf(subpath).map((entry) => api.print(entry, { comments: false }));
    return [`# ${subpath}`, ...blocks, ...parts].join('\n');
  });
  return [...sections, ...api.files.map((subpath) => `# ${subpath}`)].join('\n\n');
}
