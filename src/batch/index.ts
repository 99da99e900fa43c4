// Builds and checks of many seeds. For Node only.

export type { InputDigest, OutputDigest } from './digests.js';
export type { BatchOptions } from './options.js';
export { type BatchResult, runBatch } from './run-batch.js';
export type { SeedQueue, SeedResult } from './seed-result.js';
