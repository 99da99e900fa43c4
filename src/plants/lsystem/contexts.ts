// A context is read along the plant, not along the string: to the left lies the path to the root, and to the right
// the rest of the same axis, past its side branches.

import { CLOSE, OPEN, type Rule, type Word } from './grammar.js';

export class Contexts {
  /** Modules looked at so far. */
  work = 0;
  private readonly symbols: Uint8Array;
  private readonly parameters: Float64Array;
  /** For each bracket, where its partner stands. For any other module, where its parameters start. */
  private readonly links: Int32Array;

  constructor(
    word: Omit<Word, 'alphabet'>,
    private readonly arities: Uint8Array,
    private readonly ignored: Uint8Array,
  ) {
    const { symbols } = word;
    const links = new Int32Array(symbols.length);
    // Until its partner is met, an open bracket links to the one around it, which saves a stack.
    let innermost = -1;
    for (let at = 0, parameter = 0; at < symbols.length; at++) {
      const code = symbols[at];
      if (code === OPEN) {
        links[at] = innermost;
        innermost = at;
      } else if (code === CLOSE) {
        links[at] = innermost;
        innermost = links[innermost];
        links[links[at]] = at;
      } else links[at] = parameter;
      parameter += arities[code];
    }
    this.symbols = symbols;
    this.parameters = word.parameters;
    this.links = links;
  }

  /** Whether the rule's contexts fit the module at `at`. If so, their parameters are put among `values`. */
  fit(rule: Rule, at: number, values: Float64Array): boolean {
    return this.fitLeft(rule, at, values) && this.fitRight(rule, at, values);
  }

  private bind(at: number, values: Float64Array, slot: number): void {
    const arity = this.arities[this.symbols[at]];
    for (let index = 0; index < arity; index++) values[slot + index] = this.parameters[this.links[at] + index];
  }

  private fitLeft({ left, slot: end }: Rule, from: number, values: Float64Array): boolean {
    const { symbols, links, ignored } = this;
    let slot = end;
    for (let at = from - 1, wanted = left.length - 1; wanted >= 0; at--) {
      if (at < 0) return false;
      this.work++;
      const code = symbols[at];
      if (code === left[wanted]) {
        slot -= this.arities[code];
        this.bind(at, values, slot);
        wanted--;
      } else if (code === CLOSE) at = links[at];
      else if (code !== OPEN && !ignored[code]) return false;
    }
    return true;
  }

  private fitRight({ right, slot: start, symbol }: Rule, from: number, values: Float64Array): boolean {
    const { symbols, links, ignored } = this;
    let slot = start + this.arities[symbol];
    for (let at = from + 1, wanted = 0; wanted < right.length; at++) {
      if (at === symbols.length) return false;
      this.work++;
      const code = symbols[at];
      if (code === right[wanted]) {
        this.bind(at, values, slot);
        slot += this.arities[code];
        wanted++;
      } else if (code === OPEN) at = links[at];
      // A context names only how a side branch starts, so all that stands before its "]" is passed over.
      else if (right[wanted] !== CLOSE && !ignored[code]) return false;
    }
    return true;
  }
}
