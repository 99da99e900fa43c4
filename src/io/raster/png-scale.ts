// What a heightmap that Worldloom wrote says of its own scale.

import type { Vec2 } from '../../values/box.js';
import { hasSignature } from '../../values/bytes.js';
import type { Chunk } from '../../values/png-container.js';
import { damaged } from '../file-faults.js';
import type { StoredImage } from './stored-image.js';

/** The start of the tEXt chunk that holds a heightmap's range and spacing as JSON. */
export const SCALE_KEYWORD = 'Worldloom\0';

function isPair(value: unknown): value is Vec2 {
  return Array.isArray(value) && value.length === 2 && value.every(Number.isFinite);
}

function parseScale(text: Uint8Array): { range?: unknown; spacing?: unknown; shape?: unknown } {
  try {
    return JSON.parse(new TextDecoder().decode(text.subarray(SCALE_KEYWORD.length))) ?? {};
  } catch {
    return {};
  }
}

/** The range and spacing that our writer stored. */
export function readScale(chunks: Chunk[], width: number, height: number): Pick<StoredImage, 'range' | 'spacing'> {
  const chunk = chunks.find(({ type, data }) => type === 'tEXt' && hasSignature(data, SCALE_KEYWORD));
  if (!chunk) return {};
  const { range, spacing, shape } = parseScale(chunk.data);
  if (!isPair(range) || !isPair(spacing) || !isPair(shape) || range[0] >= range[1] || Math.min(...spacing) <= 0) {
    throw damaged('PNG', 'its Worldloom text does not hold a range, a spacing and a shape');
  }
  // Image editors keep text when they resize, and then the spacing is no longer true.
  return shape[0] === width && shape[1] === height ? { range, spacing } : { range };
}
