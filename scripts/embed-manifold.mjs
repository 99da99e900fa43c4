// Embeds manifold-3d, its script and its WebAssembly, in one module that git ignores. As published it finds its
// WebAssembly by URL and imports Node's modules, for which bundlers need settings.

import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { writeGenerated } from './generated.mjs';
import { ROOT } from './run.mjs';

const TARGET = join(ROOT, 'src/solid/manifold.wasm.ts');

/** @type {[RegExp, string][]} What takes its file access out. It is handed the bytes instead. */
const CUTS = [
  [/if\(ENVIRONMENT_IS_NODE\)\{const\{createRequire.*?createRequire\(import\.meta\.url\)\}/, ''],
  [/if\(ENVIRONMENT_IS_NODE\)\{var fs=require.*?throw toThrow\}\}else /, ''],
  [/new URL\("manifold\.wasm",import\.meta\.url\)\.href/, '"manifold.wasm"'],
  [/import\.meta\.url/, '""'],
  [/export default Module;/, ''],
];

/**
 * @param {string} name
 * @returns {Buffer}
 */
function packageFile(name) {
  return readFileSync(createRequire(import.meta.url).resolve(`manifold-3d/${name}`));
}

/** Writes the module if it is missing or stale. */
export function embedManifold() {
  let script = String(packageFile('manifold.js'));
  for (const [pattern, replacement] of CUTS) {
    if (!pattern.test(script)) throw new Error(`manifold.js no longer holds ${pattern}. Update embed-manifold.mjs.`);
    script = script.replace(pattern, replacement);
  }
  const { version } = JSON.parse(String(packageFile('package.json')));
  const text = `// @ts-nocheck
/*! manifold-3d ${version}, Copyright The Manifold Authors, https://github.com/elalish/manifold
Changed by scripts/embed-manifold.mjs: its file access is removed and its WebAssembly is embedded.
${packageFile('LICENSE')}*/
${script}
const BASE64 = '${packageFile('manifold.wasm').toString('base64')}';

/** Starts a new instance. */
export function instantiate<Exports>(): Promise<Exports> {
  const text = atob(BASE64);
  const wasmBinary = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) wasmBinary[at] = text.charCodeAt(at);
  // Failures reach the caller as errors, so the module need not print them too.
  return Module({ wasmBinary, printErr() {} });
}
`;
  writeGenerated(TARGET, text);
}
