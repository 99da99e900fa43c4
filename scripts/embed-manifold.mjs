// Embeds manifold-3d, its script and its WebAssembly, in one module that git ignores. As published it finds its
// WebAssembly by URL and imports Node's modules, for which bundlers need settings, and makes code from text, which
// content security policies forbid.

import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { writeGenerated } from './generated.mjs';
import { ROOT } from './run.mjs';

const TARGET = join(ROOT, 'src/solid/manifold.wasm.ts');

/** A call from JavaScript into C++, in the terms of embind's `craftInvokerFunction`. */
const INVOKER = `var invokerFn = function (...given) {
  if (given.length !== argCount - 2) throwBindingError(humanName + " takes " + (argCount - 2) + " arguments");
  const types = argTypes.slice(isClassMethodFunc ? 1 : 2);
  const destructors = needsDestructorStack ? [] : null;
  const wired = (isClassMethodFunc ? [this, ...given] : given).map((value, at) => types[at].toWireType(destructors, value));
  const result = cppInvokerFunc(cppTargetFunc, ...wired);
  if (destructors) runDestructors(destructors);
  else for (const [at, { destructorFunction }] of types.entries()) destructorFunction?.(wired[at]);
  if (returns) return argTypes[0].fromWireType(result);
};`;

/** A call from C++ into JavaScript, in the terms of `__emval_get_method_caller`. */
const METHOD_CALLER = `var invokerFunction = function (object, callee, destructorsRef, address) {
  const given = kind === 0 ? [object] : [];
  for (const type of types) {
    given.push(type.readValueFromPointer(address));
    address += type.argPackAdvance;
  }
  const result = kind === 1 ? new callee(...given) : callee.call(...given);
  if (!retType.isVoid) return emval_returnValue(retType, destructorsRef, result);
};`;

/** @type {[RegExp, string][]} What takes out its file access, for it is handed the bytes, and its making of code. */
const CUTS = [
  [/if\(ENVIRONMENT_IS_NODE\)\{const\{createRequire.*?createRequire\(import\.meta\.url\)\}/, ''],
  [/if\(ENVIRONMENT_IS_NODE\)\{var fs=require.*?throw toThrow\}\}else /, ''],
  [/new URL\("manifold\.wasm",import\.meta\.url\)\.href/, '"manifold.wasm"'],
  [/import\.meta\.url/, '""'],
  [/export default Module;/, ''],
  [/let\[args,invokerFnBody\]=createJsInvoker.*?\(\.\.\.closureArgs\);/, INVOKER],
  [/var invokerFunction=newFunc\(Function,params\)\(\.\.\.args\);/, METHOD_CALLER],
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
Changed by scripts/embed-manifold.mjs: its file access is removed, its WebAssembly is embedded, and closures replace
the code that it made from text.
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
