// The fast path. With no parameters, contexts or chance, a symbol grows the same wherever it stands, so each
// expansion is written once and then copied, and no word but the last is ever made.

import { LIMITS } from '../../values/limits.js';
import { CODES, CUT, type Grammar, type Rule } from './grammar.js';
import { chiefRule, refuseLength, refuseWork } from './growth-limits.js';

/** Up to this many bytes, a loop is faster than a call to `copyWithin`. */
const SHORT_COPY = 16;

export function isPlain({ rules, alphabet }: Grammar): boolean {
  const simple = (rule: Rule): boolean =>
    !rule.condition && !rule.probability && rule.left.length + rule.right.length === 0;
  return rules.every(simple) && !alphabet[CUT] && alphabet.every((kind) => !kind?.arity);
}

/** The length of the last word, from a census of each step's symbols. */
function countModules({ axiom, rules }: Grammar, steps: number): number {
  let census = new Float64Array(CODES);
  for (const code of axiom.symbols) census[code]++;
  let length = axiom.symbols.length;
  let work = 0;
  for (let step = 1; step <= steps; step++) {
    const before = census;
    const added = (rule: Rule): number => before[rule.symbol] * (rule.symbols.length - 1);
    census = before.slice();
    for (const rule of rules) {
      census[rule.symbol] -= before[rule.symbol];
      for (const code of rule.symbols) census[code] += before[rule.symbol];
      length += added(rule);
      work += rule.symbols.length;
    }
    if (length > LIMITS.lsystemModules) refuseLength(chiefRule(rules, added), step, length);
    if (work > LIMITS.lsystemWork) refuseWork(chiefRule(rules, added), step);
  }
  return length;
}

export function expandPlain(grammar: Grammar, steps: number): Uint8Array {
  const word = new Uint8Array(countModules(grammar, steps));
  const successors: (Uint8Array | undefined)[] = Array.from({ length: CODES });
  for (const { symbol, symbols } of grammar.rules) successors[symbol] = symbols;
  // By steps left and code, where that expansion was first written. An end of -1 means not yet.
  const starts = new Int32Array((steps + 1) * CODES);
  const ends = new Int32Array((steps + 1) * CODES).fill(-1);
  let end = 0;

  const write = (symbols: Uint8Array, stepsLeft: number): void => {
    for (const code of symbols) {
      const successor = successors[code];
      const entry = stepsLeft * CODES + code;
      if (!successor || stepsLeft === 0) word[end++] = code;
      else if (ends[entry] < 0) {
        starts[entry] = end;
        write(successor, stepsLeft - 1);
        ends[entry] = end;
      } else if (ends[entry] - starts[entry] <= SHORT_COPY) {
        for (let at = starts[entry]; at < ends[entry]; at++) word[end++] = word[at];
      } else {
        word.copyWithin(end, starts[entry], ends[entry]);
        end += ends[entry] - starts[entry];
      }
    }
  };
  write(grammar.axiom.symbols, steps);
  return word;
}
