import { contentHash } from '../math/content-hash.js';
import { type Box, padBox } from '../values/box.js';
import type { Keyed } from '../values/field.js';
import { isRecord } from '../values/records.js';
import type { Dependence } from './define-node.js';

/** Keys that one value remembers. Without them, a node reached by many routes would be hashed once per route. */
const REMEMBERED_KEYS = 512;

/** A copy in which each input is a placeholder, gathered in `inputs`, and each file is its hash. */
function separate(value: unknown, inputs: Keyed[]): unknown {
  if (Array.isArray(value)) return value.map((item) => separate(item, inputs));
  if (!isRecord(value)) return value;
  if (typeof value.key === 'function') return inputs.push(value as unknown as Keyed) && 'input';
  if (typeof value.hash === 'string' && typeof value.data === 'object') return value.hash;
  return Object.fromEntries(
    Object.keys(value)
      .sort()
      .map((name) => [name, separate(value[name], inputs)]),
  );
}

/** The `key` function of a value that depends on `identity`, on `params`, and on the inputs among them. */
export function makeKey(
  identity: unknown,
  params: Readonly<Record<string, unknown>>,
  dependence: Dependence,
): Keyed['key'] {
  const { reach = 0, local } = dependence;
  const remembered = new Map<string, string>();
  let fixed: { hash: string; inputs: Keyed[] } | undefined;
  return (box: Box): string => {
    const name = box.join();
    let key = remembered.get(name);
    if (key) return key;
    const near = local?.(box) ?? {};
    if (!fixed) {
      const inputs: Keyed[] = [];
      const rest = Object.fromEntries(Object.entries(params).filter(([param]) => !(param in near)));
      fixed = { hash: contentHash(identity, separate(rest, inputs)), inputs };
    }
    const inputs = [...fixed.inputs];
    const nearby = separate(near, inputs);
    const padded = padBox(box, typeof reach === 'number' ? reach : reach());
    key = contentHash(
      fixed.hash,
      nearby,
      inputs.map((input) => input.key(padded)),
    );
    if (remembered.size >= REMEMBERED_KEYS) remembered.clear();
    remembered.set(name, key);
    return key;
  };
}
