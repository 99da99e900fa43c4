// Chunks and parts are made by a `Masonry`, so a list of them is checked only for being the right kind of list.

import { checkList, refuse } from '../mesh/check-options.js';
import type { BrickChunk, MasonryPart } from '../values/bricks.js';

export function checkChunks(chunks: readonly BrickChunk[]): void {
  const at = checkList('chunks', chunks).findIndex((chunk) => !ArrayBuffer.isView(chunk?.words));
  if (at >= 0) refuse(`chunks[${at}]`, kindOf(chunks[at]), 'one of the chunks of a part');
}

export function checkParts(parts: readonly Pick<MasonryPart, 'blocks' | 'sheets'>[]): void {
  const at = checkList('parts', parts).findIndex((part) => !Array.isArray(part?.blocks) || !Array.isArray(part.sheets));
  if (at >= 0) refuse(`parts[${at}]`, kindOf(parts[at]), 'one of the parts of a Masonry');
}

function kindOf(value: unknown): unknown {
  if (typeof value !== 'object' || value === null) return value;
  return 'chunks' in value ? 'a part' : 'words' in value ? 'a chunk' : 'another object';
}
