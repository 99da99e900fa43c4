import { availableParallelism } from 'node:os';
import { defineConfig } from 'vitest/config';

export default defineConfig({
  test: {
    include: ['test/**/*.test.ts'],
    // Vitest leaves a core idle, which on two doubles the time.
    maxWorkers: Math.min(availableParallelism(), 8),
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
});
