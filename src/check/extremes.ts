/** The greatest value of a measure; -Infinity for no items. */
export function greatest<Item>(items: readonly Item[], measure: (item: Item) => number): number {
  let most = -Infinity;
  for (const item of items) most = Math.max(most, measure(item));
  return most;
}

/** The least value of a measure; Infinity for no items. */
export function least<Item>(items: readonly Item[], measure: (item: Item) => number): number {
  return -greatest(items, (item) => -measure(item));
}
