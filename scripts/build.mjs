// Builds dist/ from src/: the WebAssembly kernels, the library, and the JSON Schema of world documents.
import { createHash } from 'node:crypto';
import { chmodSync, existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { buildWasm } from './build-wasm.mjs';
import { embedManifold } from './embed-manifold.mjs';
import { ROOT, runNode, runTool } from './run.mjs';

const STAMP = join(ROOT, 'node_modules/.cache-worldloom-build');
const PROGRAM = join(ROOT, 'dist/cli/main.js');
const SCHEMA = join(ROOT, 'dist/schema.json');

/** @returns {string} A hash of all that dist/ is made from. */
function fingerprint() {
  const sources = readdirSync(join(ROOT, 'src'), { recursive: true, encoding: 'utf8' }).filter((name) =>
    name.endsWith('.ts'),
  );
  const hash = createHash('sha256');
  for (const name of [
    'package.json',
    'tsconfig.json',
    'scripts/build.mjs',
    ...sources.sort().map((source) => join('src', source)),
  ]) {
    hash.update(name).update(readFileSync(join(ROOT, name)));
  }
  return hash.digest('hex');
}

await buildWasm();
embedManifold();
const current = fingerprint();
if (!existsSync(SCHEMA) || !existsSync(STAMP) || readFileSync(STAMP, 'utf8') !== current) {
  rmSync(join(ROOT, 'dist'), { recursive: true, force: true });
  runTool('typescript', 'tsc', []);
  chmodSync(PROGRAM, 0o755);
  writeFileSync(SCHEMA, runNode([PROGRAM, 'nodes', '--schema'], { capture: true }));
  writeFileSync(STAMP, current);
}
