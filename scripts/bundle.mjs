// Writes the JavaScript of dist/. The code lies in a few shared `FOLDER/NAME.chunk.js`, unminified. At the path of
// each source file lies a stub that re-exports its part. The package ships the stubs of its subpaths; tests use the rest.
import { readFileSync } from 'node:fs';
import { isAbsolute, join, relative } from 'node:path';
import { build } from 'rolldown';
import { folderOf, planChunks } from './chunks.mjs';
import { filesIn } from './fingerprint.mjs';
import { ROOT } from './run.mjs';

const SOURCE = join(ROOT, 'src');
/** These run when they are loaded, and are found by their paths. */
const PROGRAMS = ['cli/main.ts', 'workers/worker.ts', 'batch/worker.ts'];
/** What is neither a relative path nor an absolute one, with or without a drive. */
const PACKAGE = /^[\w@](?!:)/;
const STUB = '\0stub:';

/**
 * @param {string} path
 * @returns {string}
 */
function moduleAt(path) {
  return relative(SOURCE, path).replaceAll('\\', '/');
}

/**
 * @returns {string[]}
 */
function subpaths() {
  /** @type {string[]} */
  const files = Object.values(JSON.parse(readFileSync(join(ROOT, 'package.json'), 'utf8')).exports);
  return files.flatMap((file) => /^\.\/dist\/(.+)\.js$/.exec(file)?.[1].concat('.ts') ?? []);
}

/**
 * @param {import('rolldown').PluginContext} context
 * @returns {import('./chunks.mjs').ModuleGraph}
 */
function graphOf(context) {
  /** @type {Map<string, string[]>} */
  const imports = new Map();
  /** @type {Map<string, string[]>} */
  const packages = new Map();
  const lazy = [];
  for (const id of [...context.getModuleIds()].filter(isAbsolute)) {
    const { importedIds = [], dynamicallyImportedIds = [], code } = context.getModuleInfo(id) ?? {};
    const module = moduleAt(id);
    if (module.split('/').length > 2 && /new URL\(\s*['"]\.[^)]*import\.meta\.url/.test(code ?? ''))
      throw new Error(
        `src/${module} runs from dist/${folderOf(module)}/, so its relative URL belongs in a file there.`,
      );
    imports.set(module, importedIds.filter(isAbsolute).map(moduleAt));
    packages.set(
      module,
      importedIds.filter((other) => PACKAGE.test(other)),
    );
    lazy.push(...dynamicallyImportedIds.filter(isAbsolute).map(moduleAt));
  }
  const starts = [...new Set([...subpaths(), ...PROGRAMS, ...lazy.sort()])];
  return {
    importsOf: (module) => imports.get(module) ?? [],
    packagesOf: (module) => packages.get(module) ?? [],
    starts,
  };
}

/** @returns {Promise<void>} */
export async function bundle() {
  const modules = filesIn('src', /(?<!\.(as|d))\.ts$/).map((file) => moduleAt(join(ROOT, file)));
  /** @type {Map<string, string>} */
  let chunks = new Map();
  await build({
    cwd: ROOT,
    input: Object.fromEntries(
      modules.map((module) => [module.slice(0, -3), PROGRAMS.includes(module) ? join(SOURCE, module) : STUB + module]),
    ),
    platform: 'neutral',
    external: PACKAGE,
    checks: { invalidAnnotation: false },
    treeshake: { moduleSideEffects: false },
    preserveEntrySignatures: 'allow-extension',
    plugins: [
      {
        name: 'stubs',
        resolveId: { filter: { id: /^\0stub:/ }, handler: (id) => id },
        load: {
          filter: { id: /^\0stub:/ },
          handler: (id) => `export * from ${JSON.stringify(join(SOURCE, id.slice(STUB.length)))};`,
        },
        buildEnd(error) {
          if (!error) chunks = planChunks(graphOf(this));
          for (const module of [...PROGRAMS, 'index.ts']) chunks.delete(module);
        },
      },
    ],
    output: {
      dir: join(ROOT, 'dist'),
      chunkFileNames: ({ name }) => (name.includes('/') ? '[name].chunk.js' : 'lazy/[name].chunk.js'),
      minifyInternalExports: false,
      minify: false,
      comments: { jsdoc: false },
      codeSplitting: {
        includeDependenciesRecursively: false,
        groups: [{ debugName: 'planned', name: (id) => (isAbsolute(id) && chunks.get(moduleAt(id))) || null }],
      },
    },
  });
}
