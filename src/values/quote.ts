const LONGEST_QUOTE = 60;

function textOf(value: unknown): string {
  if (typeof value !== 'object' && typeof value !== 'string') return String(value);
  try {
    return JSON.stringify(value) ?? 'nothing';
  } catch {
    // It holds itself, or a BigInt.
    return Array.isArray(value) ? 'a list' : 'an object';
  }
}

/** A short form of any value, for messages. */
export function quote(value: unknown): string {
  const text = value === null || value === undefined ? 'nothing' : textOf(value);
  return text.length > LONGEST_QUOTE ? `${text.slice(0, LONGEST_QUOTE)}...` : text;
}
