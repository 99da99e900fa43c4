import type { NodeContext } from '../../graph/define-node.js';
import { decodeText } from '../../values/text.js';
import type { LsystemParams } from './lsystem-params.js';

type Pairs = Record<string, string | number>;

/** Keys that are not symbols. */
const SETTING = /^(axiom|ω|steps|n|angle|δ|length|width)$/;
/** The keys of a list's pairs that are. Any other was a label, or the part of a rule before its colon. */
const ONE_SYMBOL = /^[^w]$/u;

/** The grammar as text. A list gives a line for each item, so that an error's line is the item's place. */
export function grammarText(context: NodeContext, { rules = '', file }: LsystemParams): string {
  const linesOf = (pairs: Pairs, item?: number): string[] =>
    Object.keys(pairs)
      .sort()
      .map((key) => {
        const value = pairs[key];
        const isSymbol = !SETTING.test(key) && (item === undefined || ONE_SYMBOL.test(key));
        if (!isSymbol || /->|→/.test(`${value}`)) return `${key}: ${value}`;
        if (typeof value === 'string') return `${key} -> ${value}`;
        const message = `this reads as the number ${value}, with no zeros in front. Put a successor of digits in quotes.`;
        return context.fail('INVALID_VALUE', message, ['rules', item ?? key]);
      });
  if (file) return decodeText(file.data);
  if (typeof rules === 'string') return rules;
  if (!Array.isArray(rules)) return linesOf(rules).join('\n');
  return rules.flatMap((item, at) => (typeof item === 'string' ? item : linesOf(item, at))).join('\n');
}
