// Reads strings of modules, such as `F(x*2)[+A]`, and gives each kind of module its code.

import { CODES, FIRST_NAMED_CODE, type ModuleKind } from './grammar.js';
import type { Span } from './span.js';

export interface WrittenModule extends ModuleKind {
  readonly code: number;
  /** What stands between its parentheses, cut at the commas. */
  readonly inputs: readonly Span[];
  readonly span: Span;
}

const MOST_PARAMETERS = 16;
const SYMBOL = /\p{L}_[a-z\d]|[\p{L}\d+\-&^\\/|$![\]{}.'`~%#@?"_]/uy;
export const ONE_TO_A_LINE =
  'Write each rule on a line of its own, with one arrow. In YAML, put them under "rules: |".';
const HINTS: Readonly<Record<string, string>> = {
  '(': 'Parameters follow a symbol, as in F(2).',
  ')': 'It closes no "(".',
  '>': ONE_TO_A_LINE,
  '→': ONE_TO_A_LINE,
  '*': 'Arithmetic goes in parentheses, as in F(x*2).',
};

export class Alphabet {
  readonly kinds: (ModuleKind | undefined)[] = [];
  private readonly codes = new Map<string, number>();
  private readonly names: readonly string[];

  /** `names` are the modules of several letters: those that rules replace, such as `leaf` or `Fl`. */
  constructor(names: readonly string[]) {
    this.names = [...new Set(names)].sort((a, b) => b.length - a.length).slice(0, CODES);
  }

  /** The names alone, as `#ignore` lists them. */
  namesIn(span: Span): string[] {
    return this.read(span.withText(span.text.replace(/[,;]/g, ' '))).map(({ name }) => name);
  }

  read(span: Span): WrittenModule[] {
    const { text } = span;
    const modules: WrittenModule[] = [];
    const skipSpaces = (from: number): number => {
      let at = from;
      while (text[at] === ' ' || text[at] === '\n') at++;
      return at;
    };
    for (let at = skipSpaces(0); at < text.length; at = skipSpaces(at)) {
      const start = at;
      const name = this.nameAt(span, at);
      at = skipSpaces(at + name.length);
      let inputs: Span[] = [];
      if (text[at] === '(') {
        if ('[]{}%'.includes(name)) span.fail(`"${name}" takes no parameters.`, at);
        const close = span.closing(at);
        const within = span.slice(at + 1, close);
        inputs = within.trim().text === '' ? [] : within.split(',');
        at = close + 1;
      }
      const kind = { name, arity: inputs.length };
      const written = span.slice(start, at);
      modules.push({ ...kind, code: this.codeOf(kind, written), inputs, span: written });
    }
    return modules;
  }

  private nameAt(span: Span, at: number): string {
    SYMBOL.lastIndex = at;
    const name = this.names.find((each) => span.text.startsWith(each, at)) ?? SYMBOL.exec(span.text)?.[0];
    if (name) return name;
    const [character] = span.text.slice(at, at + 2);
    const shown = /\p{C}/u.test(character)
      ? `the character U+${character.codePointAt(0)?.toString(16)}`
      : `"${character}"`;
    return span.fail(`${shown} is not a symbol. ${HINTS[character] ?? 'Use letters, digits and turtle commands.'}`, at);
  }

  private codeOf(kind: ModuleKind, span: Span): number {
    const { name, arity } = kind;
    if (arity > MOST_PARAMETERS) span.fail(`a module has at most ${MOST_PARAMETERS} parameters.`, 0, 'LIMIT_EXCEEDED');
    const ascii = arity === 0 && name.length === 1 && name.charCodeAt(0) < FIRST_NAMED_CODE;
    const key = `${name} ${arity}`;
    const code = ascii ? name.charCodeAt(0) : (this.codes.get(key) ?? FIRST_NAMED_CODE + this.codes.size);
    if (code >= CODES) {
      const message = `a grammar has at most ${CODES - FIRST_NAMED_CODE} kinds of module with long names or parameters.`;
      span.fail(message, 0, 'LIMIT_EXCEEDED');
    }
    if (!ascii) this.codes.set(key, code);
    this.kinds[code] = kind;
    return code;
  }
}

/** Brackets must nest. A polygon may close in one place and reopen in the next, so braces need only be as many. */
export function checkBalance(modules: readonly WrittenModule[]): void {
  const open: WrittenModule[] = [];
  for (const module of modules) {
    if (module.name === '[') open.push(module);
    if (module.name === ']' && !open.pop()) module.span.fail('this "]" closes no branch. Remove it, or add a "[".');
  }
  open.at(-1)?.span.fail('this "[" is never closed. Add a "]".');
  const [starts, ends] = ['{', '}'].map((brace) => modules.filter(({ name }) => name === brace));
  if (starts.length > ends.length) starts[ends.length].span.fail('this "{" is never closed. Add a "}".');
  if (ends.length > starts.length)
    ends[starts.length].span.fail('this "}" closes no polygon. Remove it, or add a "{".');
}
