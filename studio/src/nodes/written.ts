// Reading values as documents write them.

import type { Box } from 'worldloom';
import { type Data, isRecord } from '../document/data.js';

/** The name in `$name`. */
export function parameterIn(value: unknown): string | undefined {
  return typeof value === 'string' ? value.match(/^\$([^$].*)$/)?.[1] : undefined;
}

export function isDraw(value: unknown): value is Data {
  return isRecord(value) && Object.keys(value).some((key) => /^\$(?!schema$)\p{L}{2}/u.test(key));
}

/** An entry of `params` in full, though it may be only a default. */
export function declarationOf(written: unknown): Data {
  return isRecord(written) && !isDraw(written) ? written : { default: written };
}

/** `cellSize` and `scatter_props` as "Cell size" and "Scatter props". */
export function labelOf(key: string): string {
  const words = key.replace(/([a-z\d])([A-Z])/g, '$1 $2').replace(/[_-]/g, ' ');
  return words.charAt(0).toUpperCase() + words.slice(1).toLowerCase();
}

/** The document's own node that a name such as `ground.slope` or `town/inn` starts with. */
export function nodeIn(text: string): string;
export function nodeIn(text: string | undefined): string | undefined;
export function nodeIn(text: string | undefined): string | undefined {
  return text?.split(/[./]/)[0];
}

/** Undefined unless they are written as four numbers. */
export function boundsOf({ bounds }: Data): Box | undefined {
  return Array.isArray(bounds) && bounds.length === 4 && bounds.every(Number.isFinite)
    ? (bounds as unknown as Box)
    : undefined;
}
