// The notation of Prusinkiewicz and Lindenmayer, The Algorithmic Beauty of Plants (1990).

import { Random } from '../../math/random.js';
import { refuse } from '../../mesh/check-options.js';
import { checkKeys } from '../../values/check-keys.js';
import { checkLimit } from '../../values/limits.js';
import { WorldloomError } from '../../values/problem.js';
import { checkArities, checkReachable, checkWords } from './check-grammar.js';
import { type Expression, NAME, parseExpression, RANDOM } from './expression.js';
import { CLOSE, CODES, type Grammar, type GrammarSettings, OPEN, type Rule } from './grammar.js';
import { Alphabet } from './modules.js';
import { longName, parseRule, splitRule, toSuccessor } from './parse-rule.js';
import { Span } from './span.js';
import { readStatements, type Statement } from './statements.js';

/** Options of `parseGrammar`. */
export interface ParseGrammarOptions {
  /** In place of the text's own axiom. */
  axiom?: string;
  /** Values in place of the text's own `#define`s, or beside them. */
  constants?: Readonly<Record<string, number>>;
  /** Modules that have no rule but mean something all the same, such as a `leaf` among the turtle's `leafSymbols`. */
  symbols?: readonly string[];
}

const SPELLINGS = {
  axiom: ['axiom', 'ω', 'w', 'omega', 'start', 'premise'],
  steps: ['steps', 'n', 'iterations', 'generations', 'depth', 'derivation length'],
  angle: ['angle', 'δ', 'delta', 'θ', 'theta', 'ø'],
  length: ['length'],
  width: ['width'],
  ignore: ['ignore'],
  consider: ['consider'],
  title: ['lsystem'],
} as const;

type Keyword = Extract<Statement, { kind: 'keyword' }>;

function keywordsIn(statements: readonly Statement[], words: readonly string[]): Keyword[] {
  return statements.filter((each): each is Keyword => each.kind === 'keyword' && words.includes(each.word));
}

/** Each constant is read through a cell, since one that calls `random` has a new value for each plant. */
function readConstants(statements: readonly Statement[], given: Readonly<Record<string, number>>) {
  const named = new Map<string, Expression>();
  for (const [name, value] of Object.entries(given)) {
    if (!Number.isFinite(value)) refuse(`constants.${name}`, value, 'a number');
    named.set(name, () => value);
  }
  const defined = new Set<string>();
  const constants = keywordsIn(statements, ['define']).map(({ value: untrimmed }) => {
    const text = untrimmed.withText(untrimmed.text.replace(/;$/, '')).trim();
    const name = NAME.exec(text.text)?.[0] ?? text.fail('expected a name and a value, as in "#define r 0.9".');
    if (defined.has(name)) text.fail(`"${name}" is defined twice. Remove one.`);
    defined.add(name);
    const rest = text.slice(name.length).trim();
    const value = parseExpression(rest.slice(rest.text[0] === '=' ? 1 : 0), { parameters: [], constants: named });
    const cell = new Float64Array(1);
    if (!named.has(name)) named.set(name, () => cell[0]);
    cell[0] = value(cell, new Random(0));
    return { value, cell };
  });
  return { named, constants };
}

function readSettings(statements: readonly Statement[], constants: ReadonlyMap<string, Expression>): GrammarSettings {
  const settings: GrammarSettings = {};
  for (const name of ['steps', 'angle', 'length', 'width'] as const) {
    const [first, second] = keywordsIn(statements, SPELLINGS[name]);
    if (!first) continue;
    second?.whole.fail(`"${name}" is set twice. Remove one.`);
    const text = first.value.withText(first.value.text.replace(/deg(rees)?$/i, ''));
    const value = parseExpression(text, { parameters: [], constants })(new Float64Array(0), new Random(0));
    const fits = name === 'steps' ? Number.isInteger(value) && value >= 0 : name === 'angle' || value > 0;
    const allowed = { steps: 'a whole number from 0', angle: 'a number', length: 'above 0', width: 'above 0' }[name];
    if (!fits || !Number.isFinite(value))
      text.fail(`"${name}" must be ${allowed}; found ${value}.`, 0, 'INVALID_VALUE');
    settings[name] = value;
  }
  return settings;
}

/** The axiom is named, or stands alone above the rules, as it does under the book's figures. */
function findAxiom(statements: readonly Statement[]): Span | undefined {
  const pieces = statements.flatMap((each) => {
    if (each.kind === 'modules') return [{ span: each.whole, named: false }];
    return keywordsIn([each], SPELLINGS.axiom).map(({ value }) => ({ span: value, named: true }));
  });
  const [first, ...others] = pieces;
  const stray = others.find(({ named }) => named || !first.named);
  const advice = 'Keep one. A rule needs "->", and a comment starts with "#".';
  if (stray) (first.named || !stray.named ? stray : first).span.fail(`this reads as a second axiom. ${advice}`);
  return others.reduce((axiom, { span }) => axiom.through(span), first?.span);
}

function readIgnored(statements: readonly Statement[], alphabet: Alphabet): Uint8Array {
  const [ignore, consider] = [SPELLINGS.ignore, SPELLINGS.consider].map(
    (words) => new Set(keywordsIn(statements, words).flatMap(({ value }) => alphabet.namesIn(value))),
  );
  return Uint8Array.from({ length: CODES }, (_, code) => {
    const name = alphabet.kinds[code]?.name ?? '';
    return Number(code !== OPEN && code !== CLOSE && (ignore.has(name) || (consider.size > 0 && !consider.has(name))));
  });
}

/**
 * Reads an L-system. Its errors give the line and column of the fault, and quote it.
 *
 * @example
 * const grammar = parseGrammar(`
 *   n = 4, angle = 25.7
 *   axiom: F
 *   F -> F[+F]F[-F]F
 * `);
 */
export function parseGrammar(text: string, options: ParseGrammarOptions = {}): Grammar {
  if (typeof text !== 'string') throw new WorldloomError('INVALID_VALUE', `A grammar is text; found ${typeof text}.`);
  checkKeys(options, 'axiom constants symbols');
  const characters = text.length + (options.axiom?.length ?? 0);
  checkLimit('grammarCharacters', characters, 'characters in a grammar', 'Let rules write what repeats.');
  const source = Span.of(text);
  const statements = readStatements(source, new Set(Object.values(SPELLINGS).flat()));
  for (const { whole } of keywordsIn(statements, ['include'])) {
    whole.fail('a grammar cannot include files. Draw a leaf with ~ or as a polygon.', 0, 'UNSUPPORTED');
  }
  const { named, constants } = readConstants(statements, options.constants ?? {});
  const ownAxiom = findAxiom(statements);
  const axiomSpan = options.axiom === undefined ? ownAxiom : Span.of(options.axiom, 'the axiom');
  if (!axiomSpan?.text.trim()) {
    throw new WorldloomError('MISSING_VALUE', 'the grammar has no axiom to start from. Add a line such as "axiom: F".');
  }

  const parts = statements.flatMap((each) => (each.kind === 'rule' ? [splitRule(each)] : []));
  const { symbols = [] } = options;
  const alphabet = new Alphabet([...parts.flatMap((each) => longName(each) ?? []), ...symbols]);
  const start = alphabet.read(axiomSpan);
  const axiom = toSuccessor(start, { parameters: [], constants: named }, axiomSpan);
  const parsed = parts.map((each) => parseRule(each, alphabet, named));
  checkArities(start, parsed);
  const known = new Set([...symbols, ...parsed.flatMap(({ pattern }) => pattern.map(({ name }) => name))]);
  const longestFirst = [...known].sort((a, b) => b.length - a.length);
  for (const modules of [axiomSpan, ...parts.map(({ successor }) => successor)]) checkWords(modules, longestFirst);
  const contextFree = ({ left, right }: Rule): number => Number(left.length + right.length === 0);
  const rules = parsed.map(({ rule }) => rule).sort((a, b) => contextFree(a) - contextFree(b));
  checkReachable(rules);
  const texts = statements.map((each) => each.whole.text + (each.kind === 'rule' ? ` ${each.body.text}` : ''));
  const names = new Set([axiomSpan.text, ...texts].join(' ').match(/[\p{L}_][\p{L}\d_]*/gu));
  return {
    settings: readSettings(statements, named),
    stochastic: rules.some(({ probability }) => probability) || RANDOM.some((name) => names.has(name)),
    names,
    ignored: readIgnored(statements, alphabet),
    alphabet: alphabet.kinds,
    axiom,
    rules,
    constants,
  };
}
