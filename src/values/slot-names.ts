import type { DensitySlotId } from './recipe.js';

const ALIASES: Readonly<Record<string, DensitySlotId>> = { irregularprops: 'scatter_props', pantheon: 'panteon' };

function lettersOf(name: string): string {
  return name
    .normalize()
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, '');
}

/** The slot that a name stands for. Names match in lower case, by their letters and digits alone. */
export function matchSlot<Id extends string>(written: string, allowed: readonly Id[]): Id | undefined {
  const letters = lettersOf(written);
  return allowed.find((id) => lettersOf(id) === letters) ?? allowed.find((id) => id === ALIASES[letters]);
}
