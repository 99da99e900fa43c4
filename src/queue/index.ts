// Builds across machines. For Node only.

export { type BuildQueue, type BuildQueueOptions, connectQueue, type QueueOptions } from './build-queue.js';
export { type ServeQueueOptions, serveQueue } from './serve-queue.js';
