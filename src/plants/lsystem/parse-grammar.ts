// The notation of Prusinkiewicz and Lindenmayer, The Algorithmic Beauty of Plants (1990).

import { Random } from '../../math/random.js';
import { checkLimit } from '../../values/limits.js';
import { WorldloomError } from '../../values/problem.js';
import { type Expression, NAME, parseExpression, RANDOM } from './expression.js';
import { CLOSE, CODES, type Grammar, type GrammarSettings, OPEN, type Rule } from './grammar.js';
import { Alphabet, type WrittenModule } from './modules.js';
import { longName, parseRule, splitRule, toSuccessor } from './parse-rule.js';
import { Span } from './span.js';
import { readStatements, type Statement } from './statements.js';
import { commandOf } from './turtle-commands.js';

export interface ParseOptions {
  /** In place of the text's own axiom. */
  axiom?: string;
  /** Values in place of the text's own `#define`s, or beside them. */
  constants?: Readonly<Record<string, number>>;
}

const SPELLINGS = {
  axiom: ['axiom', 'ω', 'w', 'omega', 'start', 'premise'],
  steps: ['steps', 'n', 'iterations', 'generations', 'derivation length'],
  angle: ['angle', 'δ', 'delta'],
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
  for (const [name, value] of Object.entries(given)) named.set(name, () => value);
  const defined = new Set<string>();
  const constants = keywordsIn(statements, ['define']).map(({ value: untrimmed }) => {
    const text = untrimmed.trim();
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

/** A module only meets the rules that have as many parameters, so a slip would silently stop its growth. */
function checkArities(replaced: readonly WrittenModule[], written: readonly WrittenModule[]): void {
  const [ruled, used] = [replaced, written].map((modules) => new Set(modules.map(({ code }) => code)));
  const rulesByName = new Map<string, WrittenModule>();
  // Turtle commands may be written both with and without a value, as long as each of their rules has some use.
  for (const each of replaced) if (!commandOf(each.name) || !used.has(each.code)) rulesByName.set(each.name, each);
  for (const { name, arity, code, span } of written) {
    const wanted = rulesByName.get(name);
    if (!wanted || ruled.has(code)) continue;
    const message = `${name} has ${arity} parameter${arity === 1 ? '' : 's'} here, but its rule, for ${wanted.span.text.trim()}, has ${wanted.arity}.`;
    span.fail(message, 0, 'INVALID_VALUE');
  }
}

function checkReachable(rules: readonly Rule[]): void {
  const settled = new Set<string>();
  for (const { symbol, left, right, condition, probability, span } of rules) {
    const pattern = `${left} < ${symbol} > ${right}`;
    const advice = 'To choose between them at random, end each with a probability, as in F -> FF : 0.5.';
    if (settled.has(pattern)) span.fail(`this rule never applies, since an earlier one always does. ${advice}`);
    if (!condition && !probability) settled.add(pattern);
  }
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
export function parseGrammar(text: string, options: ParseOptions = {}): Grammar {
  if (typeof text !== 'string') throw new WorldloomError('INVALID_VALUE', `A grammar is text; found ${typeof text}.`);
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
  const alphabet = new Alphabet(parts.flatMap((each) => longName(each) ?? []));
  const start = alphabet.read(axiomSpan);
  const axiom = toSuccessor(start, { parameters: [], constants: named }, axiomSpan);
  const parsed = parts.map((each) => parseRule(each, alphabet, named));
  checkArities(
    parsed.map(({ replaced }) => replaced),
    [start, ...parsed.map(({ written }) => written)].flat(),
  );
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
