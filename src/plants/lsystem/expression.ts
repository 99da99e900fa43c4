// Arithmetic in a grammar. It is parsed into closures over fixed operations, and never run as code.

import { exp, log, pow } from '../../math/exponential.js';
import type { Random } from '../../math/random.js';
import { acos, asin, atan, atan2, cosDegrees, DEGREE, sinDegrees } from '../../math/trigonometry.js';
import type { Span } from './span.js';

/** `values` holds a rule's parameters, in the order in which they are written. */
export type Expression = (values: Float64Array, random: Random) => number;

export interface Scope {
  readonly parameters: readonly string[];
  readonly constants: ReadonlyMap<string, Expression>;
}

type Join = (a: Expression, b: Expression) => Expression;

const or: Join = (a, b) => (v, r) => Number(a(v, r) !== 0 || b(v, r) !== 0);
const and: Join = (a, b) => (v, r) => Number(a(v, r) !== 0 && b(v, r) !== 0);
const equal: Join = (a, b) => (v, r) => Number(a(v, r) === b(v, r));
const unequal: Join = (a, b) => (v, r) => Number(a(v, r) !== b(v, r));
const less: Join = (a, b) => (v, r) => Number(a(v, r) < b(v, r));
const atMost: Join = (a, b) => (v, r) => Number(a(v, r) <= b(v, r));
const atLeast: Join = (a, b) => atMost(b, a);

/** Operators that group from the left, the loosest first. */
const LEVELS: readonly Readonly<Record<string, Join>>[] = [
  { '||': or, '|': or },
  { '&&': and, '&': and },
  { '==': equal, '=': equal, '!=': unequal, '≠': unequal },
  { '<': less, '>': (a, b) => less(b, a), '<=': atMost, '≤': atMost, '>=': atLeast, '≥': atLeast },
  { '+': (a, b) => (v, r) => a(v, r) + b(v, r), '-': (a, b) => (v, r) => a(v, r) - b(v, r) },
  {
    '*': (a, b) => (v, r) => a(v, r) * b(v, r),
    '/': (a, b) => (v, r) => a(v, r) / b(v, r),
    '%': (a, b) => (v, r) => a(v, r) % b(v, r),
  },
];

const UNARY: Readonly<Record<string, (x: number) => number>> = {
  abs: Math.abs,
  acos: (x) => acos(x) / DEGREE,
  asin: (x) => asin(x) / DEGREE,
  atan: (x) => atan(x) / DEGREE,
  ceil: Math.ceil,
  cos: cosDegrees,
  exp,
  floor: Math.floor,
  log,
  round: Math.round,
  sign: Math.sign,
  sin: sinDegrees,
  sqrt: Math.sqrt,
  tan: (x) => sinDegrees(x) / cosDegrees(x),
  trunc: Math.trunc,
};

const BINARY: Readonly<Record<string, (x: number, y: number) => number>> = {
  atan2: (y, x) => atan2(y, x) / DEGREE,
  max: Math.max,
  min: Math.min,
  pow,
};

export const RANDOM = ['random', 'rand', 'ran'];
const TOKEN = /(?:\d+\.?\d*|\.\d+)(?:e[-+]?\d+)?|[\p{L}_][\p{L}\d_]*|[<>=!]=|&&|\|\||\*\*|[^\s°]/giu;
/** Keeps the parser's recursion, and the closures', far from the end of the stack. */
const MOST_TOKENS = 300;

export const NAME = /^[\p{L}_][\p{L}\d_]*/u;

/** Recursive descent: each method reads one level of precedence. */
class Parser {
  private readonly tokens: RegExpExecArray[];
  private next = 0;

  constructor(
    private readonly span: Span,
    private readonly scope: Scope,
  ) {
    this.tokens = [...span.text.matchAll(TOKEN)];
    if (this.tokens.length > MOST_TOKENS) {
      span.fail(`an expression has at most ${MOST_TOKENS} parts. Name some with #define.`, 0, 'LIMIT_EXCEEDED');
    }
  }

  whole(): Expression {
    const expression = this.binary(0);
    return this.next < this.tokens.length ? this.unexpected('an operator, such as "*",') : expression;
  }

  private take(...choices: string[]): boolean {
    const found = choices.includes(this.tokens[this.next]?.[0]);
    if (found) this.next++;
    return found;
  }

  private unexpected(wanted: string): never {
    const token = this.tokens[this.next];
    const found = token ? `found "${token[0]}"` : 'the expression ends';
    return this.span.fail(`expected ${wanted} but ${found}.`, token?.index ?? this.span.text.length);
  }

  private binary(level: number): Expression {
    if (level === LEVELS.length) return this.signed();
    let left = this.binary(level + 1);
    while (Object.hasOwn(LEVELS[level], this.tokens[this.next]?.[0])) {
      left = LEVELS[level][this.tokens[this.next++][0]](left, this.binary(level + 1));
    }
    return left;
  }

  /** A power binds tighter than a sign, as in print: -2^2 is -4. */
  private signed(): Expression {
    if (this.take('+')) return this.signed();
    const sign = this.tokens[this.next]?.[0];
    if (this.take('-', '!')) {
      const operand = this.signed();
      return sign === '-' ? (v, r) => 0 - operand(v, r) : (v, r) => Number(operand(v, r) === 0);
    }
    const base = this.atom();
    if (!this.take('^', '**')) return base;
    const exponent = this.signed();
    return (v, r) => pow(base(v, r), exponent(v, r));
  }

  private atom(): Expression {
    if (this.take('(')) {
      const inner = this.binary(0);
      return this.take(')') ? inner : this.unexpected('")"');
    }
    const { 0: text = '', index = 0 } = this.tokens[this.next] ?? {};
    if (!/^\.?\d/.test(text) && !NAME.test(text)) this.unexpected('a number, a name or "("');
    this.next++;
    if (NAME.test(text)) return this.take('(') ? this.call(text, index) : this.named(text, index);
    const value = Number(text);
    return () => value;
  }

  private named(name: string, at: number): Expression {
    const { parameters, constants } = this.scope;
    const slot = parameters.indexOf(name);
    if (slot >= 0) return (values) => values[slot];
    const constant = constants.get(name) ?? (/^(pi|π)$/i.test(name) ? () => Math.PI : undefined);
    if (constant) return constant;
    const known = [...parameters, ...constants.keys()].slice(0, 20).join(', ') || 'none';
    const message = `"${name}" is not a parameter of this rule or a constant. Add "#define ${name} 1". Known: ${known}.`;
    return this.span.fail(message, at, 'UNKNOWN_NAME');
  }

  private call(name: string, at: number): Expression {
    const inputs: Expression[] = [];
    while (!this.take(')')) {
      if (inputs.length > 0 && !this.take(',')) this.unexpected('"," or ")"');
      inputs.push(this.binary(0));
    }
    const [a, b] = inputs;
    const needs = (fits: boolean, wanted: string): void => {
      if (!fits) this.span.fail(`${name} takes ${wanted}, but has ${inputs.length}.`, at, 'INVALID_VALUE');
    };
    if (Object.hasOwn(UNARY, name)) {
      needs(inputs.length === 1, '1 value');
      const apply = UNARY[name];
      return (v, r) => apply(a(v, r));
    }
    if (Object.hasOwn(BINARY, name)) {
      needs(inputs.length === 2, '2 values');
      const apply = BINARY[name];
      return (v, r) => apply(a(v, r), b(v, r));
    }
    if (RANDOM.includes(name)) {
      needs(inputs.length <= 2, 'at most 2 values');
      return b ? (v, r) => r.between(a(v, r), b(v, r)) : (v, r) => r.next() * (a ? a(v, r) : 1);
    }
    const known = [...Object.keys(UNARY), ...Object.keys(BINARY), RANDOM[0]].sort().join(', ');
    return this.span.fail(`there is no function "${name}". Known: ${known}.`, at, 'UNKNOWN_NAME');
  }
}

export function parseExpression(span: Span, scope: Scope): Expression {
  return new Parser(span, scope).whole();
}

/** About what evaluating the expressions in a text costs, counted in modules copied. */
export function costOf({ text }: Span): number {
  const tokens = text.match(TOKEN) ?? [];
  const slow = (token: string): boolean => /^(\^|\*\*|%|a?(sin|cos|tan)2?|exp|log|pow)$/.test(token);
  return tokens.reduce((sum, token) => sum + (slow(token) ? 8 : 1), 0);
}
