// Bricks that a worker has laid already, for renderers that cannot lay them on the GPU.

import { layBricks } from '../../masonry/bricks/lay.js';
import type { BrickChunk } from '../../values/bricks.js';

const laid = /* @__PURE__ */ new WeakMap<BrickChunk, Uint32Array>();

export function keepBricks(chunk: BrickChunk, packed: Uint32Array): void {
  laid.set(chunk, packed);
}

/** The chunk's packed bricks, laid now unless they were kept. */
export function takeBricks(chunk: BrickChunk): Uint32Array {
  const packed = laid.get(chunk) ?? layBricks([chunk]);
  laid.delete(chunk);
  return packed;
}
