import type { Seed } from '../../math/hash.js';
import { Random } from '../../math/random.js';
import { checkKeys } from '../../values/check-keys.js';
import { LIMITS } from '../../values/limits.js';
import { WorldloomError } from '../../values/problem.js';
import { Contexts } from './contexts.js';
import { expandPlain, isPlain } from './expand-plain.js';
import { aritiesOf, CLOSE, CODES, CUT, type Grammar, OPEN, type Rule, type Successor, type Word } from './grammar.js';
import { chiefRule, refuseLength, refuseWork } from './growth-limits.js';

/** Options of `rewrite`. */
export interface RewriteOptions {
  /** Default: what the grammar says, or else 4. */
  steps?: number;
  /** For probabilities and `random`. Default 0. */
  seed?: Seed;
}

type Modules = Omit<Word, 'alphabet'>;

export const DEFAULT_STEPS = 4;
/** Probabilities that sum to this are taken to be rounded shares of one, as three of 0.33 are. */
const NEARLY_ONE = 0.975;
/** The choice for a module that no rule replaces. Any other is a rule's index plus one. */
const UNCHANGED = 0;

/** Grows any grammar a step at a time. Each step chooses the rules, checks the limits, and only then writes. */
class Rewriter {
  private readonly arities: Uint8Array;
  /** By code, the indices of its rules. */
  private readonly candidates: number[][] = Array.from({ length: CODES }, () => []);
  private readonly values: Float64Array;
  private readonly weights: Float64Array;
  private readonly hasContexts: boolean;
  private contexts: Contexts | undefined;
  private word: Modules = { symbols: new Uint8Array(0), parameters: new Float64Array(0) };
  private step = 0;
  private work = 0;

  constructor(
    private readonly grammar: Grammar,
    private readonly random: Random,
  ) {
    const { rules, alphabet } = grammar;
    this.arities = aritiesOf(alphabet);
    for (const [index, { symbol }] of rules.entries()) this.candidates[symbol].push(index);
    // A rule's trial costs more than it has parameters.
    this.values = new Float64Array(rules.reduce((most, rule) => Math.max(most, rule.trialCost), 0));
    this.weights = new Float64Array(rules.length);
    this.hasContexts = rules.some(({ left, right }) => left.length + right.length > 0);
  }

  grow(steps: number): Modules {
    const { axiom, constants, rules } = this.grammar;
    for (const { value, cell } of constants) cell[0] = value(this.values, this.random);
    const parameters = new Float64Array(axiom.parameters.length);
    this.evaluate(axiom, parameters, 0);
    this.word = this.cut({ symbols: axiom.symbols.slice(), parameters });
    for (this.step = 1; this.step <= steps && rules.length > 0; this.step++) {
      this.contexts = this.hasContexts ? new Contexts(this.word, this.arities, this.grammar.ignored) : undefined;
      const { choices, next } = this.plan();
      this.write(choices, next);
      this.word = this.cut(next);
    }
    return this.word;
  }

  /** Whether the rule's contexts fit the module, whose parameters start at `parameter`. It fills `values`. */
  private bind(rule: Rule, at: number, parameter: number): boolean {
    const { values } = this;
    const { parameters } = this.word;
    const arity = this.arities[rule.symbol];
    for (let index = 0; index < arity; index++) values[rule.slot + index] = parameters[parameter + index];
    return !this.contexts || this.contexts.fit(rule, at, values);
  }

  /** The first rule that fits. Those before it that fit and have a probability get their chance first. */
  private choose(candidates: readonly number[], at: number, parameter: number): number {
    const { values, weights, random } = this;
    let total = 0;
    let tried = 0;
    for (; tried < candidates.length; tried++) {
      const rule = this.grammar.rules[candidates[tried]];
      this.work += rule.trialCost;
      if (this.work + (this.contexts?.work ?? 0) > LIMITS.lsystemWork) refuseWork(rule, this.step);
      if (this.bind(rule, at, parameter) && rule.condition?.(values, random) !== 0) {
        if (!rule.probability) break;
        const weight = rule.probability(values, random);
        if (!(weight >= 0 && weight < Infinity)) this.refuseValue(rule, `a probability of ${weight}`);
        total += weight;
      }
      weights[tried] = total;
    }
    if (total > 0) {
      const draw = random.next() * (total >= NEARLY_ONE ? total : 1);
      for (let index = 0; index < tried; index++) if (draw < weights[index]) return candidates[index] + 1;
    }
    return tried < candidates.length ? candidates[tried] + 1 : UNCHANGED;
  }

  private plan(): { choices: Uint16Array; next: Modules } {
    const { arities, step } = this;
    const { rules } = this.grammar;
    const { symbols, parameters } = this.word;
    const choices = new Uint16Array(symbols.length);
    const uses = new Float64Array(rules.length + 1);
    for (let at = 0, parameter = 0; at < symbols.length; at++) {
      const candidates = this.candidates[symbols[at]];
      if (candidates.length > 0) {
        choices[at] = this.choose(candidates, at, parameter);
        uses[choices[at]]++;
      }
      parameter += arities[symbols[at]];
    }

    const sum = (each: (rule: Rule) => number): number =>
      rules.reduce((total, rule, index) => total + uses[index + 1] * each(rule), 0);
    const chief = (): Rule => chiefRule(rules, (rule, index) => uses[index + 1] * rule.cost);
    const length = symbols.length + sum((rule) => rule.symbols.length - 1);
    if (length > LIMITS.lsystemModules) refuseLength(chief(), step, length);
    const count = parameters.length + sum((rule) => rule.parameters.length - arities[rule.symbol]);
    // Contexts are looked at twice: to choose, and again to write.
    this.work += symbols.length + count + sum((rule) => rule.cost) + 2 * (this.contexts?.work ?? 0);
    if (this.work > LIMITS.lsystemWork) refuseWork(chief(), step);
    return { choices, next: { symbols: new Uint8Array(length), parameters: new Float64Array(count) } };
  }

  private write(choices: Uint16Array, next: Modules): void {
    const { symbols, parameters } = this.word;
    const { rules } = this.grammar;
    let end = 0;
    let parameterEnd = 0;
    for (let at = 0, parameter = 0; at < symbols.length; at++) {
      const arity = this.arities[symbols[at]];
      if (choices[at] === UNCHANGED) {
        next.symbols[end++] = symbols[at];
        for (let index = 0; index < arity; index++) next.parameters[parameterEnd++] = parameters[parameter + index];
      } else {
        const rule = rules[choices[at] - 1];
        for (let index = 0; index < rule.symbols.length; index++) next.symbols[end++] = rule.symbols[index];
        if (rule.parameters.length > 0) {
          this.bind(rule, at, parameter);
          this.evaluate(rule, next.parameters, parameterEnd);
          parameterEnd += rule.parameters.length;
        }
      }
      parameter += arity;
    }
  }

  private evaluate({ parameters }: Successor, into: Float64Array, start: number): void {
    for (let index = 0; index < parameters.length; index++) {
      const value = parameters[index].value(this.values, this.random);
      if (!Number.isFinite(value)) this.refuseValue(parameters[index], String(value));
      into[start + index] = value;
    }
  }

  private refuseValue({ span }: Pick<Successor, 'span'>, value: string): never {
    const advice = 'Look for a division by zero, the root of a negative number, or a value that runs away.';
    return span.fail(`at step ${this.step} this gives ${value}. ${advice}`, 0, 'INVALID_VALUE');
  }

  /** Removes, in place, each `%` and the rest of its branch. */
  private cut(word: Modules): Modules {
    const { symbols, parameters } = word;
    if (!symbols.includes(CUT)) return word;
    this.work += symbols.length;
    let end = 0;
    let parameterEnd = 0;
    // How many branches must close before modules are kept again.
    let dropping = 0;
    for (let at = 0, parameter = 0; at < symbols.length; at++) {
      const code = symbols[at];
      const arity = this.arities[code];
      if (dropping > 0) dropping += Number(code === OPEN) - Number(code === CLOSE);
      else if (code === CUT) dropping = 1;
      if (dropping === 0) {
        symbols[end++] = code;
        for (let index = 0; index < arity; index++) parameters[parameterEnd++] = parameters[parameter + index];
      }
      parameter += arity;
    }
    return { symbols: symbols.subarray(0, end), parameters: parameters.subarray(0, parameterEnd) };
  }
}

/**
 * Grows a grammar's axiom by replacing all of its modules at once, step after step. A grammar that would explode is
 * refused before the memory is taken, with the rule and the step.
 *
 * @example
 * const word = rewrite(parseGrammar('axiom: A; A -> AB; B -> A'), { steps: 10 });
 * word.symbols.length; // 144
 */
export function rewrite(grammar: Grammar, options: RewriteOptions = {}): Word {
  if (!grammar?.axiom?.symbols) throw new WorldloomError('INVALID_VALUE', 'rewrite takes what parseGrammar gives.');
  checkKeys(options, 'steps seed');
  const { steps = grammar.settings.steps ?? DEFAULT_STEPS, seed = 0 } = options;
  if (!Number.isInteger(steps) || steps < 0 || steps > LIMITS.lsystemSteps) {
    const message = `steps must be a whole number from 0 to ${LIMITS.lsystemSteps}; found ${steps}.`;
    throw new WorldloomError(steps > LIMITS.lsystemSteps ? 'LIMIT_EXCEEDED' : 'INVALID_VALUE', message);
  }
  const { alphabet } = grammar;
  if (isPlain(grammar)) return { symbols: expandPlain(grammar, steps), parameters: new Float64Array(0), alphabet };
  return { ...new Rewriter(grammar, new Random(seed, 'rewrite')).grow(steps), alphabet };
}
