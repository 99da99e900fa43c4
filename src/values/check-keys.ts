import { WorldloomError } from './problem.js';
import { suggest } from './suggest.js';

/** A game may describe a building on every frame. */
const lists = /* @__PURE__ */ new Map<string, string[]>();

/** Refuses a misspelt option or a bare value, which would otherwise do nothing. `known` is the names, with spaces between. */
export function checkKeys(options: object, known: string): void {
  const names = lists.get(known) ?? known.split(' ');
  lists.set(known, names);
  if (typeof options !== 'object' || options === null || Array.isArray(options)) {
    const found = Array.isArray(options) ? 'a list' : String(options);
    throw new WorldloomError(
      'INVALID_VALUE',
      `Options go in an object, with any of ${names.join(', ')}; found ${found}.`,
    );
  }
  const unknown = Object.keys(options).find((key) => !names.includes(key));
  if (unknown !== undefined)
    throw new WorldloomError('UNKNOWN_KEY', `Unknown option "${unknown}". ${suggest(unknown, names)}`);
}
