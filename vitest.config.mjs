import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { normalizePath } from 'vite';
import { defineConfig } from 'vitest/config';

const DIST = normalizePath(fileURLToPath(new URL('dist/', import.meta.url)));
/** Tests that leave nothing behind. They share a process, which spares each the best part of a second. */
const PLAIN =
  'test/{erosion,formats,graph,io,masonry,math,mesh,noise,path,plants,points,queue,rivers,roads,terrain}/**/*.test.ts';
/** Those among them that need a GPU, or modules that nothing has used yet. */
const NOT_PLAIN = ['test/masonry/gpu.test.ts', 'test/noise/build.test.ts'];

export default defineConfig(({ mode }) => {
  // Vitest makes every use of an import a call to a getter, which slows generation badly. So Node itself loads dist/,
  // and under `npm test`, which has just built it, that stands in for src/ too.
  const alias = mode === 'built' || mode === 'all' ? [{ find: /^(\.\.\/)+src\//, replacement: DIST }] : [];
  const server = { deps: { external: [new RegExp(`^${DIST.replace(/[^\w/]/g, '\\$&')}`)] } };
  // Vitest leaves a core idle, which on two doubles the time.
  const maxWorkers = Math.min(availableParallelism(), 8);
  const env = mode === 'all' ? { WORLDLOOM_ALL_TESTS: '1' } : {};
  const common = { alias, env, server, testTimeout: 120_000, hookTimeout: 120_000 };
  // They start in the order of their names, so the short files keep a core busy while the last long one ends.
  const projects = [
    { name: 'alone', include: ['test/**/*.test.ts'], exclude: [PLAIN] },
    { name: 'apart', include: NOT_PLAIN },
    { name: 'together', include: [PLAIN], exclude: NOT_PLAIN, isolate: false },
  ];
  return { test: { maxWorkers, projects: projects.map((own) => ({ test: { ...common, ...own } })) } };
});
