// What a draw, or a position taken from a node, came to in the world that is shown.

import type { ReactNode } from 'react';
import type { World } from 'worldloom';
import { valueAt } from '../../document/data.js';
import { useLive } from '../../live/store.js';
import type { Slot } from './slot.js';
import { asYaml } from './yaml-field.js';

function rounded(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(rounded);
  return typeof value === 'number' ? Number(value.toFixed(Math.abs(value) < 1 ? 4 : 2)) : value;
}

/** Undefined unless it is a plain value, or a list of numbers or of positions. */
export function builtValue({ path }: Slot, world: World | undefined = useLive.getState().world): unknown {
  const [part, name, ...rest] = path;
  if (!world || rest.includes('$choice')) return undefined;
  const parameter = world.params.find((each) => part === 'params' && each.name === name);
  const own = part === 'nodes' ? valueAt(world.node(String(name)), rest) : valueAt(parameter?.value, rest.slice(1));
  return typeof own !== 'object' || (Array.isArray(own) && own.flat().every(Number.isFinite))
    ? rounded(own)
    : undefined;
}

export function BuiltValue({ slot }: { slot: Slot }): ReactNode {
  const text = useLive(({ world }) => asYaml(builtValue(slot, world)));
  return text !== '' && <p className="built-value hint clip">With this seed: {text}</p>;
}
