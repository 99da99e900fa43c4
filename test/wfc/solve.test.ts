import { describe, expect, test } from 'vitest';
import { Random } from '../../src/math/random.js';
import { finish } from '../../src/values/steps.js';
import { Domains } from '../../src/wfc/domains.js';
import { diagnoseWfc, neighborRules, socketRules, solveWfc, solveWfcSteps } from '../../src/wfc/index.js';
import { prepare } from '../../src/wfc/prepare.js';
import { remix } from '../../src/wfc/remix.js';
import { Search } from '../../src/wfc/search.js';
import { linesMeet, lineTiles } from './lines.js';
import { eachPair, illegalPairs } from './oracle.js';
import { CHESS, countOf, errorOf, namesOf, PIPES, SLOPES } from './support.js';

test('pipes are solved at 128 by 128 on every seed, each differently', () => {
  const grids = [1, 2, 3, 4, 5, 6].map((seed) => solveWfc(PIPES, { size: [128, 128], seed }));
  for (const grid of grids) {
    expect(illegalPairs(grid, false, linesMeet)).toEqual([]);
    expect(new Set(grid.cells).size).toBe(31);
  }
  expect(new Set(grids.map(({ cells }) => cells.join())).size).toBe(6);
  expect(grids.reduce((sum, { repairs }) => sum + repairs, 0)).toBeGreaterThan(20);
});

test('random rules on small grids: a grid is legal, and only one that brute force cannot fill is refused', () => {
  const outcomes = { solved: 0, refused: 0 };
  for (let seed = 0; seed < 300; seed++) {
    const random = new Random(seed);
    const names = [...'abcd'].slice(0, random.integer(1, 4));
    const some = () => names.filter(() => random.next() < 0.55);
    const tiles = names.map((name) => ({ name, east: some(), south: some(), up: some() }));
    const size = (seed % 2 ? [4, 3] : [3, 2, 2]).map((most) => random.integer(1, most));
    const periodic = size.map(() => random.next() < 0.5);
    const judge = (a, b, axis) => tiles[names.indexOf(a)][['east', 'south', 'up'][axis]].includes(b);
    const pairs = [];
    eachPair({ size }, periodic, (...pair) => pairs.push(pair));
    const fillable = (laid) =>
      pairs.every(([a, b, axis]) => Math.max(a, b) !== laid.length - 1 || judge(laid[a], laid[b], axis)) &&
      (laid.length === size.reduce((a, b) => a * b) || names.some((name) => fillable([...laid, name])));
    const solve = () => solveWfc(neighborRules(tiles), { size, periodic, seed, budget: 3000 });
    const possible = fillable([]);
    if (possible) expect(illegalPairs(solve(), periodic, judge), `seed ${seed}`).toEqual([]);
    else expect(errorOf(solve).details, `seed ${seed}`).toHaveProperty('side');
    outcomes[possible ? 'solved' : 'refused']++;
  }
  expect(Math.min(outcomes.solved, outcomes.refused)).toBeGreaterThan(50);
});

/** What the solver's last resort makes of a grid that is all one tile. */
function remixPlain(rules, tile, options) {
  const { board, watchers } = prepare(rules, options);
  const search = new Search(board, watchers, new Random(1));
  search.replace(board.wave.sets.keys(), () => rules.legend.indexOf(tile));
  finish(remix(search));
  return { size: options.size, legend: rules.legend, cells: board.read() };
}

test('one loop with no forks grows over the whole of a plain grid as it is remixed', () => {
  const rules = socketRules(lineTiles(['....', 'r.r.', 'rr..']));
  const constraints = [
    { type: 'beyond', tiles: '....' },
    { type: 'path', sockets: 'r' },
  ];
  const grid = remixPlain(rules, '....', { size: [64, 64], constraints });
  const parts = Array(64).fill(0);
  for (const [cell, name] of namesOf(grid).entries()) parts[((cell & 63) >> 3) + 8 * (cell >> 9)] += name !== '....';
  expect(illegalPairs(grid, false, linesMeet)).toEqual([]);
  expect(Math.min(...parts)).toBeGreaterThan(16);
});

describe('contours that must close, on a grid that wraps', () => {
  const fits = (a, b, axis) =>
    SLOPES.allowed[2 * axis + 1][SLOPES.legend.indexOf(a)].includes(SLOPES.legend.indexOf(b));
  const flatShare = (grid) => countOf(grid, (name) => name === 'flat') / grid.cells.length;

  function expectUsual(grid) {
    const small = Array.from({ length: 40 }, (_, seed) => solveWfc(SLOPES, { size: [16, 16], periodic: true, seed }));
    const unrepaired = small.filter(({ repairs }) => repairs === 0);
    const usual = unrepaired.reduce((sum, one) => sum + flatShare(one), 0) / unrepaired.length;
    expect(illegalPairs(grid, true, fits)).toEqual([]);
    expect(Math.abs(flatShare(grid) - usual)).toBeLessThan(0.03);
  }

  test('are solved, and many repairs bring no drift to the flat', () => {
    const grid = solveWfc(SLOPES, { size: [128, 128], periodic: true, seed: 1 });
    expect(grid.repairs).toBeGreaterThan(100);
    expectUsual(grid);
  });

  const remixFlat = (constraints) => remixPlain(SLOPES, 'flat', { size: [80, 80], periodic: true, constraints });

  test('are as usual once a flat grid has been remixed', () => expectUsual(remixFlat([])));

  test('keep to a count while they are remixed', () => {
    const count = countOf(remixFlat([{ type: 'count', tiles: 'spur 0', max: 60 }]), (name) => name === 'spur 0');
    expect(count).toBeLessThanOrEqual(60);
    expect(count).toBeGreaterThan(20);
  });
});

test('tiles follow their weights, and one of weight 0 is a last resort', () => {
  const rules = neighborRules([
    { name: 'a', weight: 6 },
    { name: 'b', weight: 3 },
    { name: 'c' },
    { name: 'd', weight: 0 },
  ]);
  const grid = solveWfc(rules, {
    size: [100, 100],
    constraints: [{ type: 'ban', tiles: ['a', 'b', 'c'], at: [5, 5] }],
  });
  const counts = [...'abcd'].map((tile) => countOf(grid, (name) => name === tile));
  for (const [tile, count] of [6000, 3000, 1000].entries()) expect(Math.abs(counts[tile] - count)).toBeLessThan(150);
  expect(counts[3]).toBe(1);
});

test('the same seed gives the same grid, whole or in steps, and progress never goes back', () => {
  const options = { size: [96, 64], seed: 'x', periodic: true };
  const steps = solveWfcSteps(PIPES, options);
  const shares = [];
  let step = steps.next();
  for (; !step.done; step = steps.next()) shares.push(step.value);
  expect(step.value).toEqual(solveWfc(structuredClone(PIPES), options));
  expect(shares.length).toBeGreaterThan(3);
  expect([0, ...shares, 1]).toEqual([0, ...shares, 1].sort((a, b) => a - b));
});

test('sets of patterns stay true when the unused ones are dropped', () => {
  const count = 150;
  const random = new Random(1);
  const all = [...Array(count).keys()];
  const some = (share) => all.filter(() => random.next() < share);
  const lists = all.map(() => some(0.02));
  const domains = new Domains({ weights: new Float64Array(count), allowed: [lists] }, 100);
  for (let round = 0; round < 3; round++) {
    const truth = Array.from({ length: 600 }, () => some(random.next() * random.next()));
    const sets = Int32Array.from(truth, (list) => domains.of(list)).subarray(300);
    const kept = truth.slice(300);
    domains.keepOnly([sets]);
    for (let at = 1; at < kept.length; at++) {
      const beside = new Set(kept[at].flatMap((pattern) => lists[pattern]));
      const set = domains.meet(sets[at - 1], domains.beside(sets[at], 0));
      expect(String(domains.patternsOf(set))).toBe(String(kept[at - 1].filter((pattern) => beside.has(pattern))));
      expect(domains.of(kept[at])).toBe(sets[at]);
    }
  }
});

describe('rules that cannot be met', () => {
  test('a clash names its cell, tile and side', () => {
    const constraints = [0, 1].map((column) => ({ type: 'fix', tiles: 'black', at: [column, 0] }));
    const { code, message, details } = errorOf(() => solveWfc(CHESS, { size: [4, 4], constraints }));
    expect([code, details]).toEqual(['GENERATION_FAILED', { cell: [1, 0], tile: 'black 0', side: 'west' }]);
    expect(message).toMatch(/cell \[1, 0\] can hold only "black 0", and on its west side cell \[0, 0\]/);
  });

  test('an odd chessboard that wraps is proved impossible', () => {
    expect(errorOf(() => solveWfc(CHESS, { size: [47, 47], periodic: true })).message).toMatch(/^No grid of this size/);
    expect(namesOf(solveWfc(CHESS, { size: [48, 47], periodic: [true, false] }))).toHaveLength(48 * 47);
  });

  test('a line with only one end spends the budget, and says where it was stuck', () => {
    const constraints = [
      { type: 'fix', tiles: 'c.c.', at: [0, 5] },
      ...['north', 'south', 'east'].map((sides) => ({ type: 'beyond', tiles: '....', sides })),
      { type: 'fix', tiles: '....', at: [0, 0], to: [0, 4] },
      { type: 'fix', tiles: '....', at: [0, 6], to: [0, -1] },
    ];
    const { message, details } = errorOf(() => solveWfc(PIPES, { size: [12, 12], constraints, budget: 20_000 }));
    expect(message).toMatch(/budget of 20,000 steps ran out.*raise budget/);
    expect(Object.keys(details)).toEqual(expect.arrayContaining(['cell', 'tile', 'side']));
  });

  test('tiles that cannot be placed are reported beforehand', () => {
    const tile = (name, change) => ({ name, sockets: { west: 'g', east: 'g', north: 'g', south: 'g', ...change } });
    const rules = socketRules([
      tile('grass'),
      tile('pier', { east: 'watr' }),
      tile('well'),
      tile('gate', { north: 'n', south: 's' }),
    ]);
    const found = (options) =>
      diagnoseWfc(rules, { size: [8, 8], ...options }).map(({ code, tile, side }) => `${code} ${tile} ${side}`);
    expect(found({})).toEqual(['EDGE_TILE pier east', 'UNPLACEABLE_TILE gate north']);
    expect(found({ periodic: true, constraints: [{ type: 'ban', tiles: 'gate' }] })).toEqual([
      'UNPLACEABLE_TILE pier east',
    ]);
    expect(diagnoseWfc(PIPES, { size: [8, 8] })).toEqual([]);
  });
});

test.each([
  [{ size: [5000, 5000] }, 'LIMIT_EXCEEDED', /25,000,000 cells/],
  [{ size: [0, 4] }, 'INVALID_VALUE', /size is \[0, 4\]/],
  [{ size: [4, 4, 4] }, 'INVALID_VALUE', /nothing of up and down/],
  [{ periodic: [true] }, 'INVALID_VALUE', /each of the 2 axes/],
  [{ budget: -1 }, 'INVALID_VALUE', /budget is -1/],
  [{ seed: 0.5 }, 'INVALID_VALUE', /seed is 0.5/],
  [{ sead: 1 }, 'UNKNOWN_KEY', /Did you mean "seed"/],
])('%j is refused', (options, code, message) => {
  const error = errorOf(() => solveWfc(PIPES, { size: [4, 4], ...options }));
  expect([error.code, error.message]).toEqual([code, expect.stringMatching(message)]);
});

test('too many cells for the patterns are refused', () => {
  const rules = neighborRules(Array.from({ length: 3000 }, (_, tile) => ({ name: `${tile}` })));
  expect(errorOf(() => solveWfc(rules, { size: [1000, 1000] })).message).toMatch(/cells times patterns/);
});
