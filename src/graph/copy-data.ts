import { checkLimit, LIMITS } from '../values/limits.js';
import { isRecord } from '../values/records.js';
import type { ParsedDocument } from './parse-document.js';
import { SIZE_ADVICE } from './source.js';

/** A copy of a document given as data, within the same limits as one given as text. */
export function copyData(document: unknown): ParsedDocument {
  let values = 0;
  const copy = (value: unknown, depth: number): unknown => {
    checkLimit('documentValues', ++values, 'values', SIZE_ADVICE);
    checkLimit(
      'documentDepth',
      depth,
      'levels of nesting',
      `A document may not contain itself or nest past ${LIMITS.documentDepth}.`,
    );
    if (Array.isArray(value)) return value.map((item) => copy(item, depth + 1));
    if (!isRecord(value)) return value;
    const defined = Object.entries(value).filter(([, item]) => item !== undefined);
    return Object.fromEntries(defined.map(([key, item]) => [key, copy(item, depth + 1)]));
  };
  return { data: copy(document, 0), locate: () => ({}) };
}
