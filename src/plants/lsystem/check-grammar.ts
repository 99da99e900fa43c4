// Slips that would parse, and then silently grow or draw something else.

import type { Rule } from './grammar.js';
import type { WrittenModule } from './modules.js';
import type { ParsedRule } from './parse-rule.js';
import type { Span } from './span.js';
import { Command, commandOf } from './turtle-commands.js';

/** A run of letters is taken for a word if this many of them mean nothing. */
const IDLE_LETTERS = 3;

/** The codes of the modules that can come of the axiom. */
function codesInUse(start: readonly WrittenModule[], rules: readonly ParsedRule[]): Set<number> {
  const used = new Set(start.map(({ code }) => code));
  // A set's loop also visits what is added during it.
  for (const symbol of used)
    for (const { replaced, written } of rules)
      if (replaced.code === symbol) for (const { code } of written) used.add(code);
  return used;
}

/** A module only meets the rules that have as many parameters, and the turtle reads only the first. */
export function checkArities(start: readonly WrittenModule[], rules: readonly ParsedRule[]): void {
  const ruled = new Set(rules.map(({ replaced }) => replaced.code));
  const used = codesInUse(start, rules);
  const rulesByName = new Map<string, WrittenModule>();
  // Turtle commands may be written both with and without a value, as long as each of their rules has some use.
  for (const { replaced } of rules)
    if (!commandOf(replaced.name) || !used.has(replaced.code)) rulesByName.set(replaced.name, replaced);
  for (const { name, arity, code, span } of [start, ...rules.map(({ written }) => written)].flat()) {
    if (ruled.has(code)) continue;
    const comma = span.text.search(/(?<=\( *-?\d+),\d+ *\)/);
    if (comma >= 0 && ![Command.none, Command.leaf].some((command) => command === commandOf(name)))
      span.fail('write a decimal with a point, not a comma.', comma);
    const wanted = rulesByName.get(name);
    if (!wanted) continue;
    const message = `${name} has ${arity} parameter${arity === 1 ? '' : 's'} here, but its rule, for ${wanted.span.text.trim()}, has ${wanted.arity}.`;
    span.fail(message, 0, 'INVALID_VALUE');
  }
}

/**
 * A word that is no module's name would be read letter by letter, and each f or g in it would move the turtle.
 * `known` are the names that mean something, the longest first.
 */
export function checkWords(modules: Span, known: readonly string[]): void {
  let depth = 0;
  const outside = modules.text.replace(/./gs, (character) => {
    depth += Number(character === '(') - Number(character === ')');
    return depth > 0 ? ' ' : character;
  });
  for (const { 0: word, index } of outside.matchAll(/[A-Za-z]{4,}/g)) {
    const idle = known.reduce((rest, name) => rest.replaceAll(name, ' '), word).match(/[a-eh-z]/g);
    if (new Set(idle).size < IDLE_LETTERS) continue;
    const advice = `Give it one, such as "${word} -> ~". If it is a comment, put " #" first; if symbols, spaces between.`;
    modules.fail(`"${word}" has no rule, so it is no module. ${advice}`, index, 'UNKNOWN_NAME');
  }
}

export function checkReachable(rules: readonly Rule[]): void {
  const settled = new Set<string>();
  for (const { symbol, left, right, condition, probability, span } of rules) {
    const pattern = `${left} < ${symbol} > ${right}`;
    const advice = 'To choose between them at random, end each with a probability, as in F -> FF : 0.5.';
    if (settled.has(pattern)) span.fail(`this rule never applies, since an earlier one always does. ${advice}`);
    if (!condition && !probability) settled.add(pattern);
  }
}
