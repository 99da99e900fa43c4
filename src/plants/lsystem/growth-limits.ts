import { formatCount, LIMITS } from '../../values/limits.js';
import type { Rule } from './grammar.js';

/** The rule with the greatest share, such as of the modules that a step adds. */
export function chiefRule(rules: readonly Rule[], share: (rule: Rule, index: number) => number): Rule {
  const shares = rules.map(share);
  return rules[shares.reduce((best, each, index) => (each > shares[best] ? index : best), 0)];
}

function refuse(rule: Rule, step: number, problem: string): never {
  const advice = 'Use fewer steps, or stop the rule with a condition.';
  return rule.span.fail(`at step ${step} this rule ${problem}. ${advice}`, 0, 'LIMIT_EXCEEDED');
}

export function refuseLength(rule: Rule, step: number, length: number): never {
  const limit = formatCount(LIMITS.lsystemModules);
  return refuse(rule, step, `would grow the word to ${formatCount(length)} modules, past the limit of ${limit}`);
}

export function refuseWork(rule: Rule, step: number): never {
  return refuse(rule, step, `takes the rewriting past its limit of ${formatCount(LIMITS.lsystemWork)} operations`);
}
