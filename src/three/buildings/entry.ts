// A part as its set holds it.

import { CHUNK, toFixed } from '../../masonry/bricks/layout.js';
import type { Vec3 } from '../../values/box.js';
import type { BrickChunk, MasonryPart } from '../../values/bricks.js';
import type { RowBlock } from './rows.js';

export interface Entry {
  part: MasonryPart;
  /** Metres by which it is raised to stand on the ground as it is shown. */
  lift: number;
  form: 'none' | 'cheap' | 'bricks';
  /** Whether what is shown is of another part or lift. */
  stale: boolean;
  distance: number;
  chunks: readonly BrickChunk[];
  /** The chunks that it is about to show, and how many of them have been prepared. */
  next?: { chunks: readonly BrickChunk[]; ready: number };
  /** Kept while it is far, for changes of lift. */
  cheap?: Required<RowBlock>;
}

export function distanceTo({ extent: { min, max } }: MasonryPart, eye: Vec3): number {
  const gap = (axis: number): number => Math.max(min[axis] - eye[axis], eye[axis] - max[axis], 0);
  return Math.sqrt(gap(0) ** 2 + gap(1) ** 2 + gap(2) ** 2);
}

/** `work` gives the share of a frame's work that it took. */
export function inTurn(entries: readonly Entry[], paced: boolean, work: (entry: Entry) => number): void {
  let frames = 0;
  for (const entry of entries) if (!paced || frames < 1) frames += work(entry);
}

export function lifted(chunk: BrickChunk, lift: number): BrickChunk {
  if (lift === 0) return chunk;
  const { origin, words } = chunk;
  const anchor = CHUNK.anchor + 1;
  const raised = words.with(anchor, words[anchor] + toFixed(lift));
  return { ...chunk, origin: [origin[0], origin[1] + lift, origin[2]], words: raised };
}

export function layTheSame({ words: a }: BrickChunk, { words: b }: BrickChunk): boolean {
  if (a === b || a.length !== b.length) return a === b;
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return false;
  return true;
}
