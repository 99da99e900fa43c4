import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test, vi } from 'vitest';
import { buildWasm } from '../../scripts/build-wasm.mjs';
import { square } from './cases.js';

test('a kernel is built when it or a file that it imports changes, and only then', async () => {
  const folder = mkdtempSync(join(tmpdir(), 'worldloom wasm '));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  mkdirSync(join(folder, 'voxel'));
  const write = (name, text) => writeFileSync(join(folder, 'voxel', name), text);
  const writePart = (value) => write('part.as.ts', `/** @inline */\nexport function part(): i32 { return ${value}; }`);
  const target = join(folder, 'voxel', 'face-kernel.wasm.ts');
  const run = async () => {
    const [, base64] = /BASE64 = '(.*)'/.exec(readFileSync(target, 'utf8'));
    return (await WebAssembly.instantiate(Buffer.from(base64, 'base64'))).instance.exports.answer();
  };

  write('face-kernel.as.ts', "import { part } from './part.as';\nexport function answer(): i32 { return 2 * part(); }");
  writePart(21);
  expect(await buildWasm(folder)).toEqual([target]);
  expect(await run()).toBe(42);
  expect(await buildWasm(folder)).toEqual([]);
  writePart(4);
  await buildWasm(folder);
  expect(await run()).toBe(8);
  writePart('nothing');
  await expect(buildWasm(folder)).rejects.toThrow(/part\.as\.ts/);
});

test('WebAssembly is first needed when sampling, and its absence is explained', async () => {
  vi.stubGlobal('WebAssembly', undefined);
  onTestFinished(() => void vi.unstubAllGlobals());
  const { createNoise } = await import('../../src/noise/index.js');
  const noise = createNoise();
  expect(() => noise.sample(square(2, 1))).toThrow(expect.objectContaining({ code: 'UNSUPPORTED' }));
});
