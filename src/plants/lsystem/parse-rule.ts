// One rule: `left < module > right : condition -> successor : probability`.

import { costOf, NAME, parseExpression, type Scope } from './expression.js';
import type { Rule, Successor } from './grammar.js';
import { type Alphabet, checkBalance, type WrittenModule } from './modules.js';
import type { Span } from './span.js';

/** A rule's text, cut into its parts. Those that are left out or written `*` are absent. */
export interface RuleParts {
  whole: Span;
  left?: Span;
  module: Span;
  right?: Span;
  condition?: Span;
  successor: Span;
  probability?: Span;
}

/** In print a probability stands over the arrow, so people type it on either side. */
const BEFORE_ARROW = /(?:\( ?(\d?\.\d+|\d\/\d+) ?\)|(?<=[ -])(0?\.\d+|1\.0+))$/;
const AFTER_ARROW = /^ *(?:\( ?(\d?\.?\d+|\d\/\d+) ?\)|(0?\.\d+) )/;
const AFTER_SUCCESSOR = /(?<= )(0?\.\d+|1\.0+)$/;

const given = (span: Span | undefined): Span | undefined => (span && !/^\*?$/.test(span.text) ? span : undefined);

function cut(span: Span, separator: string): [before: Span, after?: Span] {
  const at = span.find(separator);
  return at < 0 ? [span.trim()] : [span.slice(0, at).trim(), span.slice(at + 1).trim()];
}

export function splitRule({ whole, head, body }: { whole: Span; head: Span; body: Span }): RuleParts {
  let [pattern, condition] = cut(head, ':');
  let [successor, probability] = cut(body, ':');
  const before = condition || probability ? null : BEFORE_ARROW.exec(pattern.text);
  const after = probability || before ? null : AFTER_ARROW.exec(successor.text);
  if (before) {
    probability = pattern.slice(before.index);
    const dash = /\S *-$/.test(pattern.text.slice(0, before.index)) ? 1 : 0;
    pattern = pattern.slice(0, before.index - dash);
  } else if (after) [probability, successor] = [successor.slice(0, after[0].length), successor.slice(after[0].length)];
  const last = probability ? null : AFTER_SUCCESSOR.exec(successor.text);
  if (last) [successor, probability] = [successor.slice(0, last.index), successor.slice(last.index)];
  const [first, second] = cut(pattern, '<');
  const [module, right] = cut(second ?? first, '>');
  const erases = /^[*εϵλ]$/.test(successor.text.trim());
  return {
    whole,
    left: second && given(first),
    module,
    right: given(right),
    condition: given(condition),
    successor: erases ? successor.slice(0, 0) : successor,
    probability,
  };
}

/** The name of several letters that a rule replaces, if it does: `leaf`, `sideShoot` or `Fl`, but not `AB`. */
export function longName({ module }: RuleParts): string | undefined {
  return /^\p{L}(\p{Ll}{2}[\p{L}\d_]*|[\p{Ll}\d_]+)(?= *(\(|$))/u.exec(module.text)?.[0];
}

export function toSuccessor(modules: readonly WrittenModule[], scope: Scope, span: Span): Successor {
  checkBalance(modules);
  const inputs = modules.flatMap((module) => module.inputs);
  return {
    symbols: Uint8Array.from(modules, ({ code }) => code),
    parameters: inputs.map((input) => ({ value: parseExpression(input, scope), span: input })),
    cost: inputs.reduce((sum, input) => sum + 1 + costOf(input), modules.length),
    span,
  };
}

function parameterNames(pattern: readonly WrittenModule[]): string[] {
  const names: string[] = [];
  for (const input of pattern.flatMap((module) => module.inputs)) {
    const { text } = input;
    if (NAME.exec(text)?.[0] !== text) {
      input.fail(`expected a parameter's name but found "${text}". Test a value in a condition: A(x) : x = 1 -> B.`);
    }
    if (names.includes(text)) input.fail(`two parameters are called "${text}". Rename one.`);
    names.push(text);
  }
  return names;
}

export interface ParsedRule {
  rule: Rule;
  replaced: WrittenModule;
  /** That module between its contexts. */
  pattern: WrittenModule[];
  written: WrittenModule[];
}

export function parseRule(parts: RuleParts, alphabet: Alphabet, constants: Scope['constants']): ParsedRule {
  const [left, own, right, written] = [parts.left, parts.module, parts.right, parts.successor].map((span) =>
    span ? alphabet.read(span) : [],
  );
  const [replaced, extra] = own;
  if (!replaced) parts.module.fail('a rule starts with the symbol that it replaces, as in F -> FF.');
  extra?.span.fail(
    'a rule replaces one module. Write a longer name in lower case, and neighbours as contexts: A < B > C -> D.',
  );
  if ('[]{}%'.includes(replaced.name)) replaced.span.fail(`no rule may replace "${replaced.name}".`);
  left
    .find(({ name }) => '[]'.includes(name))
    ?.span.fail('a left context is the path to the root, so it has no brackets.');
  checkBalance(right);
  const pattern = [...left, replaced, ...right];
  const scope = { parameters: parameterNames(pattern), constants };
  const tests = [parts.condition, parts.probability];
  const [condition, probability] = tests.map((span) => span && parseExpression(span, scope));
  const rule = {
    ...toSuccessor(written, scope, parts.whole),
    symbol: replaced.code,
    left: Uint8Array.from(left, ({ code }) => code),
    right: Uint8Array.from(right, ({ code }) => code),
    slot: left.reduce((sum, { arity }) => sum + arity, 0),
    condition,
    probability,
    trialCost: tests.reduce((sum, span) => sum + (span ? 3 + costOf(span) : 0), 2 + scope.parameters.length),
  };
  return { rule, replaced, pattern, written };
}
