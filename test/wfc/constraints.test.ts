import { describe, expect, test } from 'vitest';
import { Random } from '../../src/math/random.js';
import { neighborRules, overlappingRules, socketRules, solveWfc } from '../../src/wfc/index.js';
import { linesMeet, lineTiles } from './lines.js';
import { eachPair, groupsOf, illegalPairs, illegalWindows } from './oracle.js';
import { baseOf, countOf, errorOf, HALLS, namesOf, PIPES, SLOPES } from './support.js';

const FREE = neighborRules([{ name: 'a' }, { name: 'b' }, { name: 'c' }]);
const carries = (kind) => (name) => name.includes(kind);
const joinedBy = (kind) => (a, _b, axis) => a[axis === 0 ? 2 : 1] === kind;

function cellsWith(grid, test) {
  const [columns] = grid.size;
  return namesOf(grid).flatMap((name, cell) => (test(name) ? [[cell % columns, Math.floor(cell / columns)]] : []));
}

test('fixed and banned boxes, a border and a ground row hold', () => {
  const grid = solveWfc(FREE, {
    size: [6, 5],
    constraints: [
      { type: 'ground', tiles: 'c' },
      { type: 'border', tiles: 'a', sides: 'north' },
      { type: 'fix', tiles: 'b', at: [-1, 2], to: [3, 1] },
      { type: 'ban', tiles: 'b', at: [0, 1], to: [2, -2] },
    ],
  });
  expect(namesOf(grid).join('')).toMatch(/^a{6}(aaabbb){2}aaa[ab]{3}c{6}$/);
});

test('no line leaves a grid that has plain tiles beyond it', () => {
  const grid = solveWfc(PIPES, { size: [40, 30], constraints: [{ type: 'beyond', tiles: '....' }] });
  expect(illegalPairs(grid, true, linesMeet)).toEqual([]);
  expect(cellsWith(grid, (name) => name[0] !== '.').filter(([x]) => x === 0)).toEqual([]);
  expect(cellsWith(grid, (name) => name !== '....').filter(([x]) => x === 0).length).toBeGreaterThan(5);
});

describe('counts', () => {
  test('an exact count is spread over the grid, not used up where solving began', () => {
    for (const exactly of [80, 3600]) {
      const grid = solveWfc(FREE, { size: [64, 64], constraints: [{ type: 'count', tiles: 'a', exactly }] });
      const cells = cellsWith(grid, (name) => name === 'a');
      expect(cells).toHaveLength(exactly);
      for (let band = 0; band < 4; band++) {
        const share = cells.filter(([, y]) => y >> 4 === band).length / exactly;
        expect(Math.abs(share - 0.25)).toBeLessThan(0.12);
      }
    }
  });

  test('a range that holds anyway leaves the weights alone', () => {
    const grid = solveWfc(FREE, { size: [60, 60], constraints: [{ type: 'count', tiles: 'a', min: 1, max: 3000 }] });
    expect(Math.abs(countOf(grid, (name) => name === 'a') - 1200)).toBeLessThan(100);
  });

  test('counts that overlap, or that just fill the grid, are met', () => {
    const counts = [
      ['a', 10],
      ['b', 8],
      ['c', 7],
      [['a', 'b'], 18],
      [['b', 'c'], 15],
    ];
    const constraints = counts.map(([tiles, exactly]) => ({ type: 'count', tiles, exactly }));
    const grid = solveWfc(FREE, { size: [5, 5], constraints });
    expect([...'abc'].map((tile) => countOf(grid, (name) => name === tile))).toEqual([10, 8, 7]);
  });

  const ROADS = socketRules(lineTiles(['....', 'r.r.', 'rr..', 'rrr.', 'r...'], { '....': 8 }));
  const roadsWith = (constraint, seed = 0) => solveWfc(ROADS, { size: [64, 64], seed, constraints: [constraint] });

  test('a cap on one tile leaves the others as a ban on it would', () => {
    const tiles = ['r...', '.r..', '..r.', '...r'];
    const grassWith = (constraint) => countOf(roadsWith({ ...constraint, tiles }), (name) => name === '....') / 4096;
    for (const most of [0, 2])
      expect(Math.abs(grassWith({ type: 'count', max: most }) - grassWith({ type: 'ban' }))).toBeLessThan(0.06);
  });

  test('what is left over by a common tile is spread over the grid', () => {
    for (let seed = 0; seed < 4; seed++) {
      const roads = cellsWith(roadsWith({ type: 'count', tiles: '....', min: 3500 }, seed), carries('r'));
      expect(new Set(roads.map(([x, y]) => `${x >> 4} ${y >> 4}`)).size).toBeGreaterThan(13);
    }
  });

  test('counts of tiles that come only in closed lines are met', () => {
    const constraints = [
      { type: 'count', tiles: 'spur', exactly: 24 },
      { type: 'count', tiles: 'ramp', min: 100 },
    ];
    for (let seed = 0; seed < 3; seed++) {
      const grid = solveWfc(SLOPES, {
        size: [32, 32],
        seed,
        constraints: [...constraints, { type: 'border', tiles: 'flat' }],
      });
      expect(countOf(grid, (name) => baseOf(name) === 'spur')).toBe(24);
      expect(countOf(grid, (name) => baseOf(name) === 'ramp')).toBeGreaterThanOrEqual(100);
    }
  });
});

describe('paths', () => {
  test('a sparse road network joins three corners of 96 by 96, and spreads over it', () => {
    const rules = socketRules(lineTiles(['....', 'r.r.', 'rr..', 'rrr.'], { '....': 30 }));
    const through = [
      [0, 0],
      [95, 0],
      [95, 95],
    ];
    const grid = solveWfc(rules, { size: [96, 96], constraints: [{ type: 'path', sockets: 'r', through }] });
    const roads = cellsWith(grid, carries('r'));
    expect(groupsOf(grid, false, carries('r'), joinedBy('r'))).toHaveLength(1);
    expect(roads).toEqual(expect.arrayContaining(through));
    expect(new Set(roads.map(([x, y]) => `${x >> 5} ${y >> 5}`)).size).toBe(9);
    expect(groupsOf(solveWfc(rules, { size: [96, 96] }), false, carries('r'), joinedBy('r')).length).toBeGreaterThan(5);
  });

  test('a path is never just one stub in a corner, which would leave the rest bare', () => {
    for (let seed = 0; seed < 40; seed++) {
      const grid = solveWfc(PIPES, { size: [16, 16], seed, constraints: [{ type: 'path', sockets: 'b' }] });
      expect(countOf(grid, carries('b')), `seed ${seed}`).toBeGreaterThan(15);
    }
  });

  test('exits turn with their tile, and routes that cross do not meet: the whole knot is one loop', () => {
    const tile = (name, turns, [west, south, east, north]) => ({ name, turns, sockets: { west, south, east, north } });
    const rules = socketRules([
      tile('empty', 1, '....'),
      tile('line', 2, 'r.r.'),
      tile('bend', 4, '..rr'),
      tile('cross', 1, 'rrrr'),
    ]);
    const exits = {
      line: ['west', 'east'],
      bend: ['east', 'north'],
      cross: [
        ['west', 'east'],
        ['north', 'south'],
      ],
    };
    const grid = solveWfc(rules, {
      size: [48, 48],
      constraints: [
        { type: 'path', exits },
        { type: 'beyond', tiles: 'empty' },
      ],
    });
    const names = namesOf(grid);
    // Headings anticlockwise from east. A bend's arms point along its turn and the next.
    const start = names.indexOf('bend 3');
    let [cell, heading, length] = [start, 0, 0];
    do {
      cell += [1, -48, -1, 48][heading];
      const [base, turn] = names[cell].split(' ');
      if (base === 'bend') heading = (heading + 2) % 4 === Number(turn) ? (Number(turn) + 1) % 4 : Number(turn);
      length++;
    } while (cell !== start);
    expect(length).toBe(countOf(grid, (name) => name !== 'empty') + countOf(grid, (name) => name === 'cross'));
    expect(length).toBeGreaterThan(1500);
  });

  test('in a picture, a border, a fixed cell, a count and a path hold together up to the last row and column', () => {
    for (const periodic of [false, true]) {
      const constraints = [
        { type: 'border', tiles: '#', sides: ['north', 'east'] },
        { type: 'path', tiles: '.', through: [[20, -1]] },
        { type: 'count', tiles: '.', exactly: 1500 },
      ];
      const grid = solveWfc(overlappingRules(HALLS), { size: [64, 64], periodic, constraints });
      const floor = cellsWith(grid, carries('.'));
      expect(illegalWindows(grid, periodic, HALLS, {})).toEqual([]);
      expect(groupsOf(grid, periodic, carries('.'))).toEqual([1500]);
      expect(floor).toContainEqual([20, 63]);
      expect(floor.filter(([x, y]) => y === 0 || x === 63)).toEqual([]);
    }
  });
});

test('random constraints in 2D and 3D, drawn from a grid that meets them, all hold', () => {
  for (let seed = 0; seed < 60; seed++) {
    const random = new Random(seed);
    const solid = seed % 3 === 0;
    const [rules, tiles, judge] = solid
      ? [FREE, ['a'], () => true]
      : [PIPES, PIPES.legend.filter(carries('a')), linesMeet];
    const size = (solid ? [7, 7, 5] : [14, 14]).map((most) => random.integer(3, most));
    const periodic = size.map(() => random.next() < 0.3);
    const path = solid ? { type: 'path', tiles } : { type: 'path', sockets: 'a' };
    const model = solveWfc(rules, { size, periodic, seed, constraints: [path] });
    const exactly = countOf(model, carries('a'));
    const fixed = [0, 1].map(() => size.map((length) => random.integer(0, length - 1)));
    const nameAt = (grid, [x, y, z = 0]) => namesOf(grid)[x + size[0] * (y + size[1] * z)];
    const constraints = [
      path,
      { type: 'count', tiles, exactly },
      ...fixed.map((at) => ({ type: 'fix', at, tiles: nameAt(model, at) })),
    ];
    const grid = solveWfc(rules, { size, periodic, seed: seed + 100, constraints });
    expect(illegalPairs(grid, periodic, judge)).toEqual([]);
    expect(groupsOf(grid, periodic, carries('a'), solid ? undefined : joinedBy('a')), `seed ${seed}`).toEqual(
      exactly ? [exactly] : [],
    );
    for (const at of fixed) expect(nameAt(grid, at)).toBe(nameAt(model, at));
  }
});

test('in 3D, towers stand on the ground and are capped below the sky', () => {
  const tile = (name, side, down, up) => ({
    name,
    sockets: { west: side, east: side, north: side, south: side, down, up },
  });
  const rules = socketRules([
    tile('lawn', 'g', 'rock', 'air'),
    tile('foot', 'g', 'rock', 'wall'),
    tile('wall', 'air', 'wall', 'wall'),
    tile('roof', 'air', 'wall', 'air'),
    tile('air', 'air', 'air', 'air'),
  ]);
  const constraints = [
    { type: 'ground', tiles: ['lawn', 'foot'] },
    { type: 'beyond', tiles: 'air', sides: 'up' },
  ];
  const grid = solveWfc(rules, { size: [9, 8, 6], periodic: true, constraints });
  const names = namesOf(grid);
  const columns = names.slice(0, 72);
  eachPair(grid, false, (below, above, axis) => {
    if (axis === 2) columns[below % 72] += ` ${names[above]}`;
  });
  for (const column of columns) expect(column).toMatch(/^(lawn|foot( wall)* roof)( air)*$/);
  expect(new Set(columns).size).toBe(6);
});

test.each([
  [[{ type: 'fixed' }], /type is "fixed"; give one of fix, ban/],
  [[{ type: 'fix', tiles: 'a' }], /constraints\[0\].at is undefined/],
  [[{ type: 'fix', tiles: 'a', at: [5, 0] }], /a cell from \[0, 0\] to \[4, 4\]/],
  [[{ type: 'ban', tiles: 'z' }], /no tile named "z"/],
  [[{ type: 'border', tiles: 'a', sides: 'up' }], /this grid is flat/],
  [[{ type: 'count', tiles: 'a' }], /a count with no number/],
  [[{ type: 'count', tiles: 'a', min: 3, max: 2 }], /no less than min/],
  [[{ type: 'count', tiles: 'a', min: 26 }], /too few cells can hold "a", as constraints\[0\] asks for at least 26/],
  [
    ['a', 'b'].map((tiles) => ({ type: 'count', tiles, min: 13 })),
    /^No grid.*constraints\[0\] and constraints\[1\] must number 26, but the grid has room for 25/,
  ],
  [
    [
      { type: 'count', tiles: ['a', 'b'], max: 9 },
      ...['a', 'b'].map((tiles) => ({ type: 'count', tiles, exactly: 5 })),
    ],
    /^No grid.*must number 10, but constraints\[0\] has room for 9/,
  ],
  [[{ type: 'path' }], /a path of no tiles/],
  [[{ type: 'path', sockets: 'road' }], /no socket named "road"/],
  [
    [
      { type: 'ground', tiles: 'a' },
      { type: 'border', tiles: 'b', sides: 'west' },
    ],
    /cell \[0, 4\] can hold only "a", which constraints\[1\] rules out/,
  ],
  [
    [
      { type: 'ban', tiles: 'a', at: [2, 0], to: [2, 4] },
      {
        type: 'path',
        tiles: 'a',
        through: [
          [0, 0],
          [4, 4],
        ],
      },
    ],
    /^No grid.*path at cell .* cannot reach/,
  ],
])('%j is refused', (constraints, message) => {
  expect(errorOf(() => solveWfc(FREE, { size: [5, 5], constraints })).message).toMatch(message);
});
