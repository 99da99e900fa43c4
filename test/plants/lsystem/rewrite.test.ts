import { describe, expect, test } from 'vitest';
import { Random } from '../../../src/math/index.js';
import { parseGrammar, rewrite } from '../../../src/plants/index.js';
import { errorOf, grown } from './support.js';

test('algae have Fibonacci lengths', () => {
  const grammar = parseGrammar('axiom: A\nA -> AB\nB -> A');
  for (let steps = 0, [length, next] = [1, 2]; steps <= 30; steps++, [length, next] = [next, length + next]) {
    expect(rewrite(grammar, { steps }).symbols.length).toBe(length);
  }
  expect(grown('axiom: A\nA -> AB\nB -> A', 4)).toBe('ABAABABA');
});

describe('a signal', () => {
  test('rises into every branch', () => {
    const text = '#ignore: +-\nb[+a]a[-a]a[+a]a\nb < a -> b';
    const words = ['b[+b]b[-a]a[+a]a', 'b[+b]b[-b]b[+a]a', 'b[+b]b[-b]b[+b]b'];
    expect([1, 2, 3].map((steps) => grown(text, steps))).toEqual(words);
  });

  test('sinks past side branches without entering them', () => {
    const text = '#ignore: +-\na[+a]a[-a]a[+a]b\na > b -> b';
    const words = ['a[+a]a[-a]b[+a]b', 'a[+a]b[-a]b[+a]b', 'b[+a]b[-a]b[+a]b'];
    expect([1, 2, 3].map((steps) => grown(text, steps))).toEqual(words);
  });

  test('is stopped by what is not ignored', () => {
    expect(grown('b+a\nb < a -> b', 1)).toBe('b+a');
    expect(grown('#consider: ab\nb+Fa\nb < a -> b', 1)).toBe('b+Fb');
  });

  test('can be looked for in a side branch', () => {
    const text = (word) => `${word}\nPQ < S > T[U]V -> X`;
    expect(grown(text('PQ[M][ST[UM[V]M]VM]'), 1)).toBe('PQ[M][XT[UM[V]M]VM]');
    for (const word of ['PQST[MU]V', 'PQST[UV]', 'P[Q]ST[U]V', '[PQST[U]]V']) expect(grown(text(word), 1)).toBe(word);
  });
});

describe('chance', () => {
  const shares = (rules, letters) => {
    const word = grown(`${'A'.repeat(20000)}\n${rules}`, 1, 5);
    return [...letters].map((letter) => (word.split(letter).length - 1) / word.length);
  };
  test.each([
    ['A -> X : 0.2\nA -> Y : 0.3\nA -> Z : 0.5', [0.2, 0.3, 0.5, 0]],
    ['A .33 → X\nA →.33 Y\nA -0.33-> Z', [1 / 3, 1 / 3, 1 / 3, 0]],
    ['A (0.1) -> X\nA -> (0.7) Y\nA -> Z', [0.1, 0.7, 0.2, 0]],
    ['A -> X : 1\nA -> Y : 3\nA : 0 -> Z : 9', [0.25, 0.75, 0, 0]],
    ['A -> X : 1/4', [0.25, 0, 0, 0.75]],
    ['A : random(2, 4) < 2.5 -> X\nA -> Y', [0.25, 0.75, 0, 0]],
  ])('%j', (rules, expected) => {
    // Four standard deviations.
    for (const [at, share] of shares(rules, 'XYZA').entries())
      expect(Math.abs(share - expected[at])).toBeLessThanOrEqual(
        4 * Math.sqrt((expected[at] * (1 - expected[at])) / 20000),
      );
  });

  test('follows the seed, constants too', () => {
    const text = '#define k random()\nA(k)A(k)\nA(x) -> A(x)F : 0.5\nA(x) -> FA(x) : 0.5';
    expect(grown(text, 20, 1)).toBe(grown(text, 20, '1'));
    expect(grown(text, 20, 1)).not.toBe(grown(text, 20, 2));
    const [first, second] = grown(text, 0, 1).match(/[\d.]+/g);
    expect(second).toBe(first);
    expect(grown(text, 0, 2)).not.toContain(first);
  });
});

/** The oracle keeps a word as nested lists of { name, value }, and so needs no bracket matching. */
describe('against a naive rewriter', () => {
  const write = (axis) =>
    axis
      .map((item) =>
        Array.isArray(item) ? `[${write(item)}]` : item.name + (item.value === undefined ? '' : `(${item.value})`),
      )
      .join('');
  const counts = (item) => !Array.isArray(item) && item.name !== '+';

  function step(axis, rules, inherited) {
    let left = inherited;
    return axis.flatMap((item, at) => {
      if (Array.isArray(item)) return [step(item, rules, left)];
      const [before, right] = [left, axis.slice(at + 1).find(counts)];
      if (counts(item)) left = item;
      const fitting = rules.filter(
        (rule) =>
          rule.name === item.name &&
          (!rule.left || rule.left === before?.name) &&
          (!rule.right || rule.right === right?.name) &&
          (rule.below === undefined || item.value < rule.below),
      );
      const rule = fitting.find((each) => each.left || each.right) ?? fitting[0];
      if (!rule) return [item];
      const sum = (item.value ?? 0) + (rule.left ? (before.value ?? 0) * 2 : 0) - (rule.right ? (right.value ?? 0) : 0);
      const fill = (each) =>
        Array.isArray(each) ? each.map(fill) : each.value === undefined ? each : { ...each, value: each.value + sum };
      return rule.successor.map(fill);
    });
  }

  function cut(axis) {
    const end = axis.findIndex((item) => item.name === '%');
    return axis.slice(0, end < 0 ? undefined : end).map((item) => (Array.isArray(item) ? cut(item) : item));
  }

  test.each([
    ['plain', 'ABC', false],
    ['context-sensitive', 'ABC', true],
    ['parametric', 'APQ', true],
  ])('%s grammars', (_, letters, rich) => {
    let longest = 0;
    for (let seed = 0; seed < 150; seed++) {
      const random = new Random(seed, letters);
      const pick = (list) => list[random.integer(0, list.length - 1)];
      const valued = (name) => 'PQ'.includes(name);
      const module = (name) => ({ name, value: valued(name) ? random.integer(0, 4) : undefined });
      const axis = (least, depth = 0) =>
        Array.from({ length: random.integer(least, 4) }, () =>
          depth < 2 && random.next() < 0.25
            ? axis(0, depth + 1)
            : module(rich && depth > 0 && random.next() < 0.1 ? '%' : pick(`${letters}${letters}+`)),
        );
      const rules = new Map();
      for (let count = 0; count < 6; count++) {
        const name = pick(letters);
        const [left, right] = [0, 1].map(() => (rich && random.next() < 0.4 ? pick(letters) : undefined));
        const below = valued(name) && random.next() < 0.5 ? random.integer(1, 9) : undefined;
        rules.set(`${left}${name}${right}`, { name, left, right, below, successor: axis(0) });
      }
      const lines = [...rules.values()].map(({ name, left, right, below, successor }) => {
        const head = (letter, parameter) => (letter ? letter + (valued(letter) ? `(${parameter})` : '') : '*');
        const sum = [
          [name, '+x'],
          [left, '+l*2'],
          [right, '-r'],
        ].map(([letter, term]) => (letter && valued(letter) ? term : ''));
        const body = write(successor).replaceAll(')', `${sum.join('')})`);
        return `${head(left, 'l')} < ${head(name, 'x')} > ${head(right, 'r')} : ${below ? `x < ${below}` : '*'} -> ${body}`;
      });
      let word = axis(3);
      const text = `#ignore: +\naxiom: ${write(word)}\n${lines.join('\n')}`;
      const steps = random.integer(0, 6);
      word = cut(word);
      for (let count = 0; count < steps; count++) word = cut(step(word, [...rules.values()]));
      expect(grown(text, steps), text).toBe(write(word));
      longest = Math.max(longest, write(word).length);
    }
    expect(longest).toBeGreaterThan(1000);
  });
});

test.each([
  ['XY\nY -> YZ\nX -> XXXX', 13, 'X -> XXXX'],
  [`A(1)B\nB -> BB\nA(x) -> ${'A(x)'.repeat(300)}`, 3, 'A(x) -> A(x)'],
  [`${'A'.repeat(9000)}\nB -> C\nA -> ${'A'.repeat(9000)} : 1`, 1, 'A -> AAA'],
])('an exploding grammar is refused with its rule and step', (text, step, rule) => {
  const { code, message, details } = errorOf(() => grown(text, 1000));
  expect([code, details.line]).toEqual(['LIMIT_EXCEEDED', 3]);
  expect(message).toContain(`at step ${step} `);
  expect(message).toContain(rule);
});

test('so is one that stays small but would take too long', () => {
  const text = `#ignore: A\n${'A'.repeat(20000)}\nB < A -> B`;
  expect(errorOf(() => grown(text, 1)).message).toMatch(/line 3.*at step 1 .*operations/);
});

test.each([-1, 1.5, 1001, Number.NaN])('%d steps are refused', (steps) => {
  expect(errorOf(() => grown('F', steps)).message).toContain('whole number from 0 to 1000');
});
