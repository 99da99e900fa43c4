import { WorldloomError } from '../../values/problem.js';
import type { Expression } from './expression.js';
import type { Span } from './span.js';

/** A letter or name with a number of parameters. `F` and `F(x)` are two kinds. */
export interface ModuleKind {
  readonly name: string;
  readonly arity: number;
}

/** A string of modules. Plain data. */
export interface Word {
  /** A code per module. An ASCII character with no parameters is its own code. */
  readonly symbols: Uint8Array;
  /** The parameters of all modules, one after another. */
  readonly parameters: Float64Array;
  /** What each code in use stands for. */
  readonly alphabet: readonly (ModuleKind | undefined)[];
}

/** What a rule writes, or the axiom. */
export interface Successor {
  readonly symbols: Uint8Array;
  readonly parameters: readonly { readonly value: Expression; readonly span: Span }[];
  /** About what writing it costs, counted in modules copied. */
  readonly cost: number;
  /** The rule or the axiom as written. */
  readonly span: Span;
}

export interface Rule extends Successor {
  readonly symbol: number;
  readonly left: Uint8Array;
  readonly right: Uint8Array;
  /** Where the module's own parameters start among the rule's, after those of its left context. */
  readonly slot: number;
  readonly condition?: Expression;
  readonly probability?: Expression;
  /** About what trying it costs. */
  readonly trialCost: number;
}

/** What a grammar's text says about growing and drawing it. */
export interface GrammarSettings {
  steps?: number;
  angle?: number;
  length?: number;
  width?: number;
}

/** What `parseGrammar` gives. */
export interface Grammar {
  readonly settings: Readonly<GrammarSettings>;
  /** Whether the seed can change what it grows. */
  readonly stochastic: boolean;
  /** The names that its text uses, outside comments. */
  readonly names: ReadonlySet<string>;
  /** @internal */
  readonly alphabet: Word['alphabet'];
  /** @internal */
  readonly axiom: Successor;
  /** @internal Those with a context come first. */
  readonly rules: readonly Rule[];
  /** @internal By code, 1 where contexts look past a module. */
  readonly ignored: Uint8Array;
  /** @internal The values of `#define`, which are worked out in order before each growth. */
  readonly constants: readonly { readonly value: Expression; readonly cell: Float64Array }[];
}

export const CODES = 256;
export const FIRST_NAMED_CODE = 128;
export const OPEN = 0x5b;
export const CLOSE = 0x5d;
export const CUT = 0x25;

/** By code, how many parameters a module has. */
export function aritiesOf(alphabet: Word['alphabet']): Uint8Array {
  return Uint8Array.from({ length: CODES }, (_, code) => alphabet[code]?.arity ?? 0);
}

export function checkWord(word: Word, taker: string): void {
  if (!word?.symbols) throw new WorldloomError('INVALID_VALUE', `${taker} takes what rewrite gives.`);
}

/**
 * A word as text, such as `F(2)[+A]`.
 *
 * @example
 * formatWord(rewrite(parseGrammar('axiom: A; A -> AB; B -> A'), { steps: 3 })); // 'ABAAB'
 */
export function formatWord(word: Word): string {
  checkWord(word, 'formatWord');
  const { symbols, parameters, alphabet } = word;
  if (alphabet.length <= FIRST_NAMED_CODE) return new TextDecoder().decode(symbols);
  let text = '';
  let next = 0;
  for (const code of symbols) {
    const { name, arity } = alphabet[code] as ModuleKind;
    text += arity > 0 ? `${name}(${parameters.subarray(next, next + arity).join()})` : name;
    next += arity;
  }
  return text;
}
