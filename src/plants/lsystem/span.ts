import { type ErrorCode, WorldloomError } from '../../values/problem.js';

/** What books and word processors print, and the key that it stands for. One for one, so that columns hold. */
const LOOKALIKES: readonly (readonly [RegExp, string])[] = [
  [/\r(?!\n)|[\u2028\u2029\u0085]/g, '\n'],
  [/[^\S\n]|[\u200b\u2060]/g, ' '],
  [/[−–—‐‑‒]/g, '-'],
  [/[∧ˆ˄⋀]/g, '^'],
  [/[∗×·⋅]/g, '*'],
  [/[’‘′´]/g, "'"],
  [/[∼˜]/g, '~'],
  [/[∣│]/g, '|'],
  [/∖/g, '\\'],
  [/[∕⁄]/g, '/'],
  [/[⟶⇒⟹➔➝➞↦⇾]/g, '→'],
  [/[◦º]/g, '°'],
];
const SUBSCRIPTS_AND_WIDE_FORMS = /[\u2080-\u209c\u1d62-\u1d65\uff01-\uff5e]/g;
const LONGEST_QUOTE = 60;

interface Source {
  readonly written: string;
  readonly plain: string;
  /** What errors call it, if it is not the grammar's own text. */
  readonly name?: string;
}

/** A piece of a grammar's text that knows where it was written, so that an error can point there. */
export class Span {
  private constructor(
    private readonly source: Source,
    readonly text: string,
    private readonly start: number,
  ) {}

  static of(text: string, name?: string): Span {
    const written = text.normalize();
    let plain = written.replace(SUBSCRIPTS_AND_WIDE_FORMS, (character) => character.normalize('NFKC')[0]);
    for (const [printed, typed] of LOOKALIKES) plain = plain.replace(printed, typed);
    return new Span({ written, plain, name }, plain, 0);
  }

  slice(from: number, to = this.text.length): Span {
    return new Span(this.source, this.text.slice(from, to), this.start + from);
  }

  trim(): Span {
    const from = this.text.length - this.text.trimStart().length;
    return this.slice(from, Math.max(from, this.text.trimEnd().length));
  }

  /** The same place with other text, such as with its comments blanked. */
  withText(text: string): Span {
    return new Span(this.source, text, this.start);
  }

  /** This and a later piece as one, with spaces for what lies between. */
  through(later: Span): Span {
    return this.withText(this.text.padEnd(later.start - this.start) + later.text);
  }

  /** Where the first of `characters` stands outside parentheses, or -1. */
  find(characters: string, from = 0): number {
    for (let at = from, depth = 0; at < this.text.length; at++) {
      const character = this.text[at];
      if (depth <= 0 && characters.includes(character)) return at;
      if (character === '(') depth++;
      if (character === ')') depth--;
    }
    return -1;
  }

  /** Where the last `character` stands outside parentheses, or -1. */
  findLast(character: string): number {
    let last = -1;
    for (let at = this.find(character); at >= 0; at = this.find(character, at + 1)) last = at;
    return last;
  }

  /** The trimmed pieces between those of `separators` that stand outside parentheses. */
  split(separators: string): Span[] {
    const pieces: Span[] = [];
    let from = 0;
    for (let at = this.find(separators); at >= 0; at = this.find(separators, from)) {
      pieces.push(this.slice(from, at).trim());
      from = at + 1;
    }
    return [...pieces, this.slice(from).trim()];
  }

  /** Where the parenthesis that opens at `open` closes. */
  closing(open: number): number {
    const close = this.find(')', open + 1);
    return close >= 0 ? close : this.fail('this "(" is never closed. Add a ")".', open);
  }

  /** Throws an error that gives the line and column of the character at `at`, and quotes the text around it. */
  fail(message: string, at = 0, code: ErrorCode = 'SYNTAX'): never {
    const { written, plain, name } = this.source;
    const before = plain.slice(0, this.start + at).split('\n');
    const [line, column] = [before.length, before[before.length - 1].length + 1];
    const lineStart = this.start + at - (column - 1);
    const lineEnd = `${plain}\n`.indexOf('\n', lineStart);
    const from = Math.max(lineStart, Math.min(this.start + at - LONGEST_QUOTE / 2, lineEnd - LONGEST_QUOTE));
    const to = Math.min(lineEnd, from + LONGEST_QUOTE);
    const quote = `${from > lineStart ? '...' : ''}${written.slice(from, to).trim()}${to < lineEnd ? '...' : ''}`;
    const place = `${name ?? `line ${line}`}, column ${column}, in "${quote.replace(/\p{Cc}/gu, ' ')}"`;
    throw new WorldloomError(code, `${place}: ${message}`, name ? { part: name, column } : { line, column });
  }
}
