// Builds dist/: the WebAssembly kernels, the library and the JSON Schema of world documents, and then the studio,
// unless --library is given. Each is built only if what it is made from has changed.
import { chmodSync, existsSync, rmSync, writeFileSync } from 'node:fs';
import { availableParallelism } from 'node:os';
import { join } from 'node:path';
import { buildWasm } from './build-wasm.mjs';
import { embedManifold } from './embed-manifold.mjs';
import { embedScripts } from './embed-scripts.mjs';
import { filesIn, fingerprintOf, isStamped } from './fingerprint.mjs';
import { ROOT, runNode, runTool } from './run.mjs';

const DIST = join(ROOT, 'dist');
const STAMP = join(DIST, '.library-stamp');
const STUDIO_STAMP = join(DIST, '.studio-stamp');
const TYPES_CACHE = '.tsbuildinfo';
const PROGRAM = join(DIST, 'cli/main.js');
const BUILD_SCRIPTS = ['scripts/build.mjs', 'scripts/bundle.mjs', 'scripts/chunks.mjs'];

/** Leaves only the declarations that still have a source, which tsc then brings up to date. */
function clean() {
  if (!existsSync(DIST)) return;
  rmSync(join(DIST, 'studio/site'), { recursive: true, force: true });
  for (const file of filesIn('dist')) {
    const source = join(ROOT, file.replace('dist', 'src').replace(/\.d\.ts$/, '.ts'));
    const isKept = file.endsWith(TYPES_CACHE) || (file.endsWith('.d.ts') && existsSync(source));
    if (!isKept) rmSync(join(ROOT, file));
  }
}

await buildWasm();
embedManifold();
embedScripts();
const library = fingerprintOf(['package.json', 'tsconfig.json', ...BUILD_SCRIPTS, ...filesIn('src', /\.ts$/)]);
if (!isStamped(STAMP, library)) {
  clean();
  runTool('typescript', 'tsc', [
    '--emitDeclarationOnly',
    // Each checker repeats much of the others' work, so more of them than cores only costs time.
    '--checkers',
    String(Math.min(availableParallelism(), 4)),
    '--incremental',
    '--tsBuildInfoFile',
    join(DIST, TYPES_CACHE),
  ]);
  await (await import('./bundle.mjs')).bundle();
  chmodSync(PROGRAM, 0o755);
  writeFileSync(join(DIST, 'schema.json'), runNode([PROGRAM, 'nodes', '--schema'], { capture: true }));
  writeFileSync(STAMP, library);
}

if (!process.argv.includes('--library')) {
  const studio = library + fingerprintOf([...filesIn('studio'), ...filesIn('examples', /^[^/\\]+\.yaml$/)]);
  if (!existsSync(join(DIST, 'studio/site/index.html')) || !isStamped(STUDIO_STAMP, studio)) {
    rmSync(STUDIO_STAMP, { force: true });
    runTool('vite', 'vite', ['build', 'studio', '--logLevel', 'warn']);
    writeFileSync(STUDIO_STAMP, studio);
  }
}
