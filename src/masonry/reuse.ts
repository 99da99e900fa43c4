import type { Block, BrickChunk, MasonryPart } from '../values/bricks.js';

function sameChunk(a: BrickChunk, b: BrickChunk): boolean {
  if (a.words.length !== b.words.length || a.origin.some((value, axis) => value !== b.origin[axis])) return false;
  for (let at = 0; at < a.words.length; at++) if (a.words[at] !== b.words[at]) return false;
  return true;
}

function sameBlocks(some: readonly Block[], others: readonly Block[]): boolean {
  const same = (a: readonly number[], b: readonly number[]): boolean => a.every((value, at) => value === b[at]);
  return (
    some.length === others.length &&
    some.every(
      ({ center, rotation, halfExtents }, at) =>
        same(center, others[at].center) &&
        same(rotation, others[at].rotation) &&
        same(halfExtents, others[at].halfExtents),
    )
  );
}

/** A part that was planned again, with the earlier chunks wherever they are equal; the earlier part, if all are. */
export function reusing(earlier: MasonryPart | undefined, part: MasonryPart): MasonryPart {
  if (!earlier) return part;
  const byId = new Map(earlier.chunks.map((chunk) => [chunk.id, chunk]));
  const chunks = part.chunks.map((chunk) => {
    const old = byId.get(chunk.id);
    return old && sameChunk(old, chunk) ? old : chunk;
  });
  const same = chunks.length === earlier.chunks.length && chunks.every((chunk, at) => chunk === earlier.chunks[at]);
  return same && sameBlocks(part.blocks, earlier.blocks) ? earlier : { ...part, chunks };
}
