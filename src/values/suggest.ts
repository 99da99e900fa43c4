/** Insertions, deletions, replacements and swaps of neighbours that turn one word into the other. */
function editDistance(a: string, b: string): number {
  const table = Array.from({ length: a.length + 1 }, (_, i) => Array.from({ length: b.length + 1 }, (_, j) => i + j));
  for (let i = 1; i <= a.length; i++) {
    for (let j = 1; j <= b.length; j++) {
      const replaced = table[i - 1][j - 1] + (a[i - 1] === b[j - 1] ? 0 : 1);
      const swapped =
        i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1] ? table[i - 2][j - 2] + 1 : Infinity;
      table[i][j] = Math.min(table[i - 1][j] + 1, table[i][j - 1] + 1, replaced, swapped);
    }
  }
  return table[a.length][b.length];
}

const LONGEST_WORD = 40;
const LONGEST_LIST = 40;

function simplify(name: string): string {
  return name.slice(0, LONGEST_WORD).normalize('NFKC').toLowerCase().replace(/[-_ ]/g, '');
}

/** A question that offers the nearest name, if one is near enough for `found` to be a typo of it; else nothing. */
export function didYouMean(found: string, names: readonly string[]): string {
  const typed = simplify(found);
  let nearest: string | undefined;
  let least = Math.max(1, Math.floor(typed.length / 3)) + 1;
  for (const name of names) {
    const distance = editDistance(typed, simplify(name));
    if (distance < least) [nearest, least] = [name, distance];
  }
  nearest ??= typed.length > 3 ? names.find((name) => simplify(name).includes(typed)) : undefined;
  return nearest ? `Did you mean "${nearest}"?` : '';
}

/** The first `most` items, with commas between. */
export function shortList(items: readonly string[], most: number): string {
  return items.slice(0, most).join(', ') + (items.length > most ? ', ...' : '') || 'none';
}

/** Sentences that offer the nearest name and list what is allowed. */
export function suggest(found: string, allowed: readonly string[]): string {
  return `${didYouMean(found, allowed)} Allowed: ${shortList(allowed, LONGEST_LIST)}.`.trim();
}
