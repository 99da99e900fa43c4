// The public surface of the built package as text, and how it differs from what is recorded.
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { ROOT } from '../run.mjs';
import { recordCommands } from './record-commands.mjs';
import { recordExports } from './record-exports.mjs';
import { recordNodes, recordSchemas } from './record-schemas.mjs';
import { recordCodes, recordRoutes } from './record-source.mjs';

/** @import { PublicApi } from './public-api.mjs' */

export const RECORDED = 'test/surface/recorded';

/**
 * @param {string} folder
 * @returns {string[]}
 */
function sourcesIn(folder) {
  return readdirSync(join(ROOT, folder), { recursive: true, encoding: 'utf8' })
    .filter((name) => /(?<!\.wasm|\.embedded|\.as)\.ts$/.test(name))
    .map((name) => readFileSync(join(ROOT, folder, name), 'utf8'));
}

/**
 * @param {PublicApi} api
 * @param {string} type
 * @returns {string[]} The codes that it lists.
 */
function codesOf(api, type) {
  const entry = [...api.entries.values()].find(({ name }) => name === type);
  if (!entry) throw new Error(`The type ${type} is not exported.`);
  return api.print(entry, { comments: false }).match(/(?<=')[A-Z_]+(?=')/g) ?? [];
}

/**
 * @param {PublicApi} api
 * @returns {Promise<Record<string, string>>} By the name of its file.
 */
export async function recordSurface(api) {
  const { loadNodeTypes, schemaOf } = await import('../../dist/editing/index.js');
  const { jsonSchemaOf } = await import('../../dist/graph/json-schema.js');
  const { recipeSchema } = await import('../../dist/io/recipe/schema.js');
  const { isBadInput } = await import('../../dist/values/problem.js');
  const { createProgram } = await import('../../dist/cli/program.js');
  const { Reporter } = await import('../../dist/cli/reporter.js');

  const reporter = new Reporter({ json: false, strict: false, debug: false }, []);
  const codes = {
    errors: codesOf(api, 'ErrorCode'),
    faults: codesOf(api, 'FaultCode'),
    unmet: codesOf(api, 'Unmet'),
    regions: codesOf(api, 'RegionErrorCode'),
  };
  return {
    'exports.txt': recordExports(api),
    'nodes.txt': recordNodes((await loadNodeTypes()).values(), schemaOf),
    'documents.txt': recordSchemas({
      'a world document': schemaOf('world'),
      'an entry of params': schemaOf('parameter'),
      'a position from a node': schemaOf('points'),
      'a document as a node': schemaOf('import'),
      'a recipe': jsonSchemaOf(recipeSchema),
    }),
    'commands.txt': recordCommands(createProgram(reporter, () => {})),
    'codes.txt': recordCodes(sourcesIn('src'), codes, (code) => (isBadInput(code) ? 2 : 1)),
    'routes.txt': recordRoutes(sourcesIn('src/studio')),
  };
}
