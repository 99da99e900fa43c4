import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { normalizePath } from 'vite';
import { defineConfig } from 'vitest/config';

const DIST = normalizePath(fileURLToPath(new URL('dist/', import.meta.url)));

/** Most files share a process, and so its loaded and compiled code. Each of these has one to itself. */
const ALONE = [
  // They use a GPU, or state that lives in modules, or replace globals.
  'test/{render,studio}/**/*.test.ts',
  'test/three/{culling,filters,masonry,overlays}/**/*.test.ts',
  'test/{masonry/gpu,noise/build,nodes/conformance,planet/descent,solid/booleans}.test.ts',
  // They mostly wait for other programs, and are long, so they should start early.
  'test/{batch,cli,docs,project}/**/*.test.ts',
  'test/{nodes/engines,three/{flight,volume-examples,walk-example,world-view},world/browser}.test.ts',
];

// Node takes longer to read extra certificates than to start. Of the hundreds of processes, only npm needs them.
process.env.WORLDLOOM_CA_CERTS ??= process.env.NODE_EXTRA_CA_CERTS ?? '';
delete process.env.NODE_EXTRA_CA_CERTS;

export default defineConfig(({ mode }) => {
  // Vitest makes every use of an import a call to a getter, which slows generation badly. So Node itself loads dist/,
  // and under `npm test`, which has just built it, that stands in for src/ too.
  const alias = mode === 'built' || mode === 'all' ? [{ find: /^(\.\.\/)+src\//, replacement: DIST }] : [];
  const server = { deps: { external: [new RegExp(`^${DIST.replace(/[^\w/]/g, '\\$&')}`)] } };
  // Vitest leaves a core idle, which on two doubles the time.
  const maxWorkers = Math.min(availableParallelism(), 8);
  // With every core busy, the collector's helper threads only wait for one another.
  const execArgv = ['--single-threaded-gc'];
  const env = mode === 'all' ? { WORLDLOOM_ALL_TESTS: '1' } : {};
  const common = { alias, env, execArgv, server, testTimeout: 120_000, hookTimeout: 120_000 };
  // They start in the order of their names, so the short files keep a core busy while the last long one ends.
  const projects = [
    { name: 'alone', include: ALONE },
    { name: 'together', include: ['test/**/*.test.ts'], exclude: ALONE, isolate: false },
  ];
  return { test: { maxWorkers, projects: projects.map((own) => ({ test: { ...common, ...own } })) } };
});
