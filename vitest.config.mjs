import { availableParallelism } from 'node:os';
import { fileURLToPath } from 'node:url';
import { normalizePath } from 'vite';
import { defineConfig } from 'vitest/config';

const DIST = normalizePath(fileURLToPath(new URL('dist/', import.meta.url)));

// Vitest makes every use of an import a call to a getter, which slows generation badly. So Node itself loads dist/,
// and under `npm test`, which has just built it, that stands in for src/ too.
export default defineConfig(({ mode }) => ({
  resolve: { alias: mode === 'built' ? [{ find: /^(\.\.\/)+src\//, replacement: DIST }] : [] },
  test: {
    include: ['test/**/*.test.ts'],
    server: { deps: { external: [new RegExp(`^${DIST.replace(/[^\w/]/g, '\\$&')}`)] } },
    // Vitest leaves a core idle, which on two doubles the time.
    maxWorkers: Math.min(availableParallelism(), 8),
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
}));
