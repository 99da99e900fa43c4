import { describe, expect, test } from 'vitest';
import { WorldloomError } from '../../../src/index.js';
import {
  drawingMesh,
  drawWord,
  formatWord,
  parseGrammar,
  plantAsset,
  rewrite,
  skeletonMesh,
} from '../../../src/plants/index.js';
import { drawn, errorOf, grown } from './support.js';

describe('as people type it', () => {
  test.each([
    'axiom: F\nF -> F[+F][-F]',
    'ω : F\np1 : F → F[+F][−F]',
    'ω：F\np₁: F −→ F [ + F ] [ – F ]',
    'w: F\r\nF-->F[+F][-F]\r\n',
    '\ufeffF\rF\u00a0=>\tF[+F][-F]',
    'Axiom = F; F = F[+F][-F]',
    'variables : F\nconstants : + -, [ ]\nstart : F\nrules : (F → F[+F][-F]), (X → X)',
    '# A plant\n/* of two\n lines -> # */ F # the start /*\n// F -> G\n* < F > * : * -> F[+F][-F] // it forks -> twice',
    'Lsystem: 1\nderivation length: 3\nAxiom: F\nF --> F[+F\n   ][-F]\nendlsystem',
    'F\nF -> F[+F][-F] : 1',
    'F\nF -> F[+F][-F] 1.0',
    'F\nF -> F[+F][-F], 1.0',
    'Axiom : F\nProduction rules:\n1. F → F[+F][-F]\n2) X → X',
    'Axiom W\nW = F[+F][-F]',
    'n=1 θ=30\nN\nN = F[+F][-F]',
    '#define r 2;\nA(2)\nA(x) : x = r = F[+F][-F]',
    'sideShoot\nsideShoot -> F[+F][-F]',
    'F\nF -(1.0)-> F[+F][-F]',
  ])('%j', (text) => expect(grown(text, 1)).toBe('F[+F][-F]'));

  test.each([
    ['axiom: +-\n* < + > * -> -\n*<->*->+', '-+'],
    ['axiom: -\n- -> +', '+'],
    ['axiom: -\n-->+', '+'],
    ['BA\nB<A=C', 'BC'],
    ['a\na -> ab c d e', 'abcde'],
    ['a\na -> abcd\nb -> a\nc -> a', 'abcd'],
    ['axiom: AB\nA -> *\nB → ε', ''],
    ['axiom: A\nA -> F // A // [F] // ff', 'F//A//[F]//ff'],
    ['axiom: A\nA -> F // leaf // and so on\nleaf -> ~', 'F//leaf'],
    ['axiom: Fl\nFl -> Fl+Fr+\nFr -> -Fl-Fr', 'Fl+Fr+'],
    ['axiom: Fₗ\nFₗ -> Fᵣ∧∼’\nFᵣ -> Fₗ', "Fr^~'"],
    ['#define r 0.5 // half\n#define q = 1 − r ∗ r\nω: A(2)\nA(s) : s ≥ 2 → F (s ∧ 3, q)', 'F(8,0.75)'],
  ])('%j gives %j', (text, word) => expect(grown(text, 1)).toBe(word));

  test('settings', () => {
    expect(parseGrammar('n=5, δ=25.7◦ // as printed\nlength: 1/4\nwidth = .1\nF').settings).toEqual({
      steps: 5,
      angle: 25.7,
      length: 0.25,
      width: 0.1,
    });
  });

  test('the caller may replace the axiom and constants', () => {
    expect(drawn('#define a 2\n#define b a*3\nF(b)').skeleton.positions[4]).toBe(6);
    const grammar = parseGrammar('#define a 2\n#define b a*3\nn = b\nF(b)', { constants: { a: 1 }, axiom: 'G(a)' });
    expect([grammar.settings.steps, grammar.alphabet.at(-1).name]).toEqual([3, 'G']);
  });
});

test.each([
  ['1+2*3-4/8', 6.5],
  ['-2^2', -4],
  ['2^3^2', 512],
  ['2**-1', 0.5],
  ['7-2-1', 4],
  ['7%4*2', 6],
  ['1<2 & 2<=2 && 3!=4 | 0', 1],
  ['!(1=1) || 2>3', 0],
  ['sin(30°)+cos(90)+atan2(1,1)', 45.5],
  ['max(1e-3,min(.5,2))+floor(-1.5)+sqrt(16)', 2.5],
  ['log(exp(2))*pi', 2 * Math.PI],
])('%s is %d', (expression, value) => {
  expect(Number(grown(`A(${expression})`, 0).slice(2, -1))).toBeCloseTo(value, 12);
});

test.each(
  [
    ['F\nF -> F[+F[-F]', 'SYNTAX', 2, 7, 'never closed'],
    ['F\n\nF → F]+F[', 'SYNTAX', 3, 6, 'closes no branch'],
    ['axiom: F[', 'SYNTAX', 1, 9, 'never closed'],
    ['F\nF -> F\n  {f+f', 'SYNTAX', 3, 3, '"{"'],
    ['A(1)\nA(x) -> A(x*)', 'SYNTAX', 2, 13, 'expression ends'],
    ['A(1)\nA(x) -> A(2x)', 'SYNTAX', 2, 12, 'found "x"'],
    ['A(1)\nA(x) -> A(x+1', 'SYNTAX', 2, 10, '"("'],
    ['A(1)\nA(x) : x > -> A(x)', 'SYNTAX', 2, 11, 'expression ends'],
    ['A(1)\nA(x) -> A(y)', 'UNKNOWN_NAME', 2, 11, 'Known: x'],
    ['A(constructor(1))', 'UNKNOWN_NAME', 1, 3, 'no function "constructor"'],
    ['A(process.exit(1))', 'UNKNOWN_NAME', 1, 3, '"process"'],
    ['A(min(1))', 'INVALID_VALUE', 1, 3, 'takes 2 values'],
    ['A(1)\nA(x) -> F A(x, 1)', 'INVALID_VALUE', 2, 11, 'A has 2 parameters here'],
    ['F\nF(x) -> G', 'INVALID_VALUE', 1, 1, 'F has 0 parameters'],
    ['F\nF(x) -> F(x)F(x)', 'INVALID_VALUE', 1, 1, 'F has 0 parameters'],
    ['A\nA -> F[+leaf]A\nlaef -> ~', 'UNKNOWN_NAME', 2, 9, '"leaf" has no rule'],
    ['F\nF -> FF -- growth', 'UNKNOWN_NAME', 2, 12, 'comment'],
    ['F\nF -> F+(22,5)F', 'SYNTAX', 2, 11, 'decimal'],
    ['A(1)\nA(0) -> F', 'SYNTAX', 2, 3, 'condition'],
    ['A(1,2)\nA(x,x) -> F', 'SYNTAX', 2, 5, 'two parameters'],
    ['F\nAB -> F', 'SYNTAX', 2, 2, 'one module'],
    ['F\nF -> FF\nF -> F+F', 'SYNTAX', 3, 1, 'probability'],
    ['F\nF -> G G -> F', 'SYNTAX', 2, 11, 'line of its own'],
    ['axiom: F F -> FF', 'SYNTAX', 1, 12, 'rules: |'],
    ['angle = 22,5\nF', 'SYNTAX', 1, 11, 'decimal'],
    ['angel: 22\nF', 'SYNTAX', 1, 1, 'no setting'],
    ['n = 2.5\nF', 'INVALID_VALUE', 1, 5, 'whole number'],
    ['My plant\naxiom: F', 'SYNTAX', 1, 1, 'second axiom'],
    ['F\nF -> FF\nFigure 3', 'SYNTAX', 3, 1, 'no arrow'],
    ['F /* open', 'SYNTAX', 1, 3, 'comment'],
    ['#ignor: +\nF', 'SYNTAX', 1, 1, 'misspelt'],
    ['A(1)\nA(x) -> A(1/(x-1))', 'INVALID_VALUE', 2, 11, 'at step 1 this gives Infinity'],
    ['F\nF -> G : -1', 'INVALID_VALUE', 2, 1, 'probability of -1'],
    [`A(${'('.repeat(5000)}1${')'.repeat(5000)})`, 'LIMIT_EXCEEDED', 1, 3, 'at most'],
  ].map((row) => [row[0].slice(0, 40), ...row]),
)('%j is refused at its fault', (_, text, code, line, column, words) => {
  const error = errorOf(() => grown(text, 2));
  expect([error.code, error.details.line, error.details.column]).toEqual([code, line, column]);
  expect(error.message).toContain(words);
  expect(error.message).toContain(text.split('\n')[line - 1].trim().slice(0, 25));
});

test('a grammar needs an axiom', () => expect(errorOf(() => parseGrammar('F -> FF')).code).toBe('MISSING_VALUE'));

test.each([
  [() => parseGrammar('F', { axoim: 'G' }), 'Did you mean "axiom"?'],
  [() => parseGrammar('F(r)', { constants: { r: '2' } }), 'constants.r'],
  [() => rewrite(parseGrammar('F'), { step: 2 }), 'Did you mean "steps"?'],
  [() => rewrite(parseGrammar('F'), 2), 'Options go in an object'],
  [() => drawn('F', { tropsim: [0, 1, 0] }), 'Did you mean "tropism"?'],
  [() => drawn('F', { leafSymbols: 'L' }), 'a list'],
  [() => drawingMesh(drawn('F'), { side: 4 }), 'Did you mean "sides"?'],
  [() => drawWord('F+F'), 'what rewrite gives'],
  [() => formatWord('F'), 'what rewrite gives'],
  [() => drawingMesh(drawn('F').skeleton), 'what drawWord gives'],
  [() => skeletonMesh(drawn('F')), 'skeleton'],
  [() => plantAsset(drawingMesh(drawn('F'))), '{ levels: [mesh] }'],
  [() => plantAsset({ levels: [drawingMesh(drawn('F'))] }, { scale: -1 }), 'positive'],
])('a slip in code is refused: %s', (slip, message) => {
  expect(errorOf(slip)).toBeInstanceOf(WorldloomError);
  expect(slip).toThrow(message);
});
