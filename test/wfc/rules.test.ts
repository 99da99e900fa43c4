import { describe, expect, test } from 'vitest';
import { Random } from '../../src/math/random.js';
import {
  adjacencyRules,
  neighborRules,
  overlappingRules,
  socketRules,
  solveWfc,
  tileSetRules,
} from '../../src/wfc/index.js';
import { eachPair, exampleOf, illegalPairs, illegalWindows, moved, tileSetJudge, windowsOf } from './oracle.js';
import { countOf, errorOf, HALLS, namesOf, paint, patchwork } from './support.js';

/** Every pair that the rules allow along some axes, and every pair that a judge does. */
function comparePairs({ legend, allowed }, judge) {
  for (let axis = 0; axis < allowed.length / 2; axis++) {
    for (const [a, one] of legend.entries()) {
      for (const [b, other] of legend.entries()) {
        const found = [allowed[2 * axis + 1][a].includes(b), allowed[2 * axis][b].includes(a)];
        if (found.some((fits) => fits !== judge(one, other, axis)))
          expect.fail(`${one}, ${other}, axis ${axis}: ${found}`);
      }
    }
  }
}

describe('tile sets', () => {
  const tiles = [...'XILT\\F'].map((symmetry, index) => ({ name: `t${index}`, symmetry }));

  test('a listed pair holds however it is turned and mirrored, in every class of symmetry', () => {
    for (let seed = 0; seed < 3; seed++) {
      const random = new Random(seed);
      const pick = () => `t${random.integer(0, 5)} ${random.integer(0, 7)}`;
      const set = { tiles, neighbors: Array.from({ length: 20 }, () => ({ left: pick(), right: pick() })) };
      const rules = tileSetRules(set);
      expect(rules.legend).toHaveLength(1 + 2 + 4 + 4 + 2 + 8);
      comparePairs(rules, tileSetJudge(set));
    }
  });

  test.each([
    [{ neighbors: [{ left: 't1', right: 'tt2 1', line: 9 }] }, {}, /no tile named "tt2". Did you mean "t2"/, 9],
    [{ neighbors: [{ left: 't1 8', right: 't1', line: 4 }] }, {}, /turn 8; give one from 0 to 7/, 4],
    [{ tiles: [{ name: 't1', symmetry: 'Q', line: 2 }] }, {}, /no symmetry named "Q".*Allowed: X, I/, 2],
    [{ tiles: [{ name: 't1', weight: -1, line: 3 }] }, {}, /weight of "t1" is -1/, 3],
    [{ tiles: [{ name: 't1' }, { name: 't1', line: 5 }] }, {}, /Two tiles are named "t1"/, 5],
    [{ subsets: { Dense: ['t1'] } }, { subset: 'dense' }, /Did you mean "Dense"/, undefined],
    [{ tiles: [] }, {}, /one or more tiles/, undefined],
  ])('a fault is named: %j', (change, options, message, line) => {
    const error = errorOf(() => tileSetRules({ tiles, neighbors: [{ left: 't1', right: 't1' }], ...change }, options));
    expect(error.message).toMatch(message);
    expect(error.details.line).toBe(line);
  });
});

describe('sockets', () => {
  test('tiles fit just where drawings of their edges do, turned and mirrored', () => {
    const random = new Random(4);
    // Two marks along each edge, read clockwise, and four on the top and the bottom.
    const EDGES = { '..': 'plain', '##': 'full', '#.': 'half>', '.#': 'half<' };
    const FACES = { '....': 'flat', '#.#.': 'bar@0/2', 'ab..': 'hook@0' };
    const pick = (from) => Object.keys(from)[random.integer(0, Object.keys(from).length - 1)];
    const drawn = Array.from({ length: 6 }, () => [EDGES, EDGES, EDGES, EDGES, FACES, FACES].map(pick));
    const rules = socketRules(
      drawn.map(([n, e, s, w, down, up], index) => ({
        name: `${index}`,
        turns: 4,
        mirror: true,
        sockets: { north: EDGES[n], east: EDGES[e], south: EDGES[s], west: EDGES[w], down: FACES[down], up: FACES[up] },
      })),
    );
    const draw = (name) => {
      const [index, move] = name.split(' ').map(Number);
      const [n, e, s, w, ...faces] = drawn[index];
      const ring = [
        [0, n[0], n[1], 0],
        [w[1], 0, 0, e[0]],
        [w[0], 0, 0, e[1]],
        [0, s[1], s[0], 0],
      ];
      // The bar is its own mirror image, which its socket does not say: mark its hand.
      const hand = (face) => (face === '#.#.' && move > 3 ? 'm' : '');
      const [down, up] = faces.map(
        (f) =>
          hand(f) +
          moved(
            [
              [f[0], f[1]],
              [f[3], f[2]],
            ],
            move,
          ),
      );
      return { rows: moved(ring, move), down, up };
    };
    comparePairs(rules, (one, other, axis) => {
      const [a, b] = [draw(one), draw(other)];
      if (axis === 0) return a.rows.every((row, y) => row[3] === b.rows[y][0]);
      return axis === 1 ? String(a.rows[3]) === String(b.rows[0]) : a.up === b.down;
    });
    expect(rules.variants[rules.legend.indexOf('2 7')]).toMatchObject({ base: '2', turn: 3, mirrored: true });
  });

  const plain = (name, socket = name) => ({
    name,
    sockets: { west: socket, east: socket, north: socket, south: socket },
  });

  test('unlike sockets can be made to fit, and tiles kept apart', () => {
    const tiles = [plain('sea'), plain('sand'), plain('hut', 'sand')];
    const rules = socketRules(tiles, {
      fits: [['sea', 'sand']],
      apart: [
        ['hut', 'hut'],
        ['hut', 'sea'],
      ],
    });
    comparePairs(rules, (a, b) => !['hut,hut', 'hut,sea'].includes(String([a, b].sort())));
    comparePairs(socketRules(tiles), (a, b) => (a === 'sea') === (b === 'sea'));
  });

  test('faults are named', () => {
    const solid = { name: 'b', sockets: { ...plain('b').sockets, up: 'b', down: 'b' } };
    expect(errorOf(() => socketRules([plain('a'), solid])).message).toMatch(/socket on the down side of "a"/);
    expect(errorOf(() => socketRules([{ ...plain('a'), turns: 3 }])).message).toMatch(/turns is 3; give 1, 2 or 4/);
    expect(errorOf(() => socketRules([{ ...plain('a'), wieght: 3 }])).message).toMatch(/Did you mean "weight"/);
    expect(errorOf(() => socketRules([plain('sea')], { fits: [['sea', 'see']] })).code).toBe('UNKNOWN_NAME');
  });
});

test('lists of neighbours must agree, and a side with no list takes anything', () => {
  const tiles = [{ name: 'a', east: ['b', 'c'], up: 'a' }, { name: 'b', west: 'c', north: [] }, { name: 'c' }];
  const lets = (name, side, other) => [tiles.find((tile) => tile.name === name)[side] ?? other].flat().includes(other);
  const sides = [
    ['east', 'west'],
    ['south', 'north'],
    ['up', 'down'],
  ];
  comparePairs(neighborRules(tiles), (a, b, axis) => lets(a, sides[axis][0], b) && lets(b, sides[axis][1], a));
  expect(errorOf(() => neighborRules([{ name: 'a', east: ['z'] }])).details.path).toBe('tiles[0].east');
});

describe('examples', () => {
  test('adjacency allows the pairs seen, weighted as they occur', () => {
    const example = patchwork(12, 9, 2);
    example.legend.push('unused');
    for (const periodicInput of [false, true]) {
      const seen = new Set();
      const names = namesOf(example);
      eachPair(example, periodicInput, (a, b, axis) => seen.add(`${names[a]} ${names[b]} ${axis}`));
      const rules = adjacencyRules(example, { periodicInput });
      const judge = (...pair) => seen.has(pair.join(' '));
      comparePairs({ ...rules, legend: example.legend.slice(0, -1) }, judge);
      expect(rules.weights[0]).toBe(countOf(example, (name) => name === example.legend[0]));
      expect(illegalPairs(solveWfc(rules, { size: [30, 20] }), false, judge)).toEqual([]);
    }
  });

  test('a sample of 44 by 33 with n = 3 fills 256 by 256, and every window is legal', () => {
    const example = patchwork(44, 33, 1);
    const rules = overlappingRules(example, { n: 3 });
    const grid = solveWfc(rules, { size: [256, 256], seed: 1 });
    expect(rules.weights.length).toBeGreaterThan(1000);
    expect(illegalWindows(grid, false, example, { n: 3 })).toEqual([]);
    expect(windowsOf(grid, 3, false).length).toBeGreaterThan(rules.weights.length / 2);
  }, 60_000);

  test('a line that the example starts but never ends does not take over a large grid', () => {
    const example = paint(12, 12, (x, y) => (x === 5 && y > 2 ? (y === 3 ? 'o' : '|') : '.'));
    const options = { n: 2, symmetry: 1, periodicInput: false };
    const solve = (constraints) => solveWfc(overlappingRules(example, options), { size: [32, 384], constraints });
    const shareIn = (grid) => namesOf(grid).filter((name) => name === '|').length / grid.cells.length;
    expect(shareIn(solve([{ type: 'count', tiles: '.', min: 0 }]))).toBeGreaterThan(0.3);
    const grid = solve([]);
    expect(illegalWindows(grid, false, example, options)).toEqual([]);
    expect(shareIn(grid)).toBeLessThan(0.15);
    expect(shareIn(grid)).toBeGreaterThan(0);
  });

  test('each symmetry adds its own form of the windows, and no other', () => {
    const example = patchwork(14, 10, 3);
    for (let symmetry = 1; symmetry <= 8; symmetry++) {
      const options = { n: 2 + (symmetry % 2), symmetry, periodicInput: symmetry < 7 };
      const periodic = [[true, false], [false, true], false][symmetry % 3];
      const grid = solveWfc(overlappingRules(example, options), { size: [28, 20], periodic, seed: symmetry });
      expect(illegalWindows(grid, periodic, example, options)).toEqual([]);
    }
    const odd = exampleOf(['ab', 'cd']);
    for (let symmetry = 1; symmetry <= 8; symmetry++)
      expect(overlappingRules(odd, { n: 2, symmetry, periodicInput: false }).weights).toHaveLength(symmetry);
  });

  test('no window hangs over the edge: an example with no window twice comes back whole', () => {
    const example = paint(7, 5, (x, y) => x + 7 * y);
    const rules = overlappingRules(example, { symmetry: 1, periodicInput: false });
    expect([...solveWfc(rules, { size: [7, 5] }).cells]).toEqual(example.cells);
    expect(solveWfc(rules, { size: [1, 2] }).cells).toHaveLength(2);
  });

  test('the ground lies along the bottom and nowhere else', () => {
    const example = exampleOf([
      '........',
      '........',
      '........',
      '..*.....',
      '..|..*..',
      '..|..|..',
      '########',
      '########',
    ]);
    for (const [periodic, periodicInput] of [
      [false, false],
      [false, true],
      [true, true],
    ]) {
      const options = { symmetry: 2, ground: true, periodicInput };
      const grid = solveWfc(overlappingRules(example, options), { size: [20, 30], periodic, seed: 2 });
      expect(namesOf(grid).join('')).toMatch(/^[^#]+#{40}$/);
      expect(illegalWindows(grid, periodic, example, options)).toEqual([]);
    }
  });

  test('in 3D every window is a turn of one in the example', () => {
    const levels = [
      ['####', '####', '####', '####'],
      ['....', '.ab.', '....', '....'],
      ['....', '.c..', '....', '....'],
      Array(4).fill('....'),
      Array(4).fill('....'),
    ];
    const example = { ...exampleOf(levels.flat()), size: [4, 4, 5] };
    const grid = solveWfc(overlappingRules(example, { n: 2, ground: true }), {
      size: [12, 12, 7],
      constraints: [{ type: 'count', tiles: 'c', min: 4 }],
    });
    const cubes = ({ size: [columns, rows, height], cells }) =>
      Array.from({ length: (columns - 1) * (rows - 1) * (height - 1) }, (_, at) => {
        const [x, y, z] = [
          at % (columns - 1),
          Math.floor(at / (columns - 1)) % (rows - 1),
          Math.floor(at / (columns - 1) / (rows - 1)),
        ];
        return [0, 1].map((w) =>
          [0, 1].map((v) => [0, 1].map((u) => cells[x + u + columns * (y + v + rows * (z + w))])),
        );
      });
    const legal = new Set(
      cubes(example).flatMap((cube) =>
        [...Array(8).keys()].map((move) => String(cube.map((level) => moved(level, move)))),
      ),
    );
    expect(cubes(grid).filter((cube) => !legal.has(String(cube)))).toEqual([]);
    expect(countOf(grid, (name) => name === '#')).toBe(144);
    expect(countOf(grid, (name) => name === 'c')).toBeGreaterThan(3);
  });

  test('a photograph, and other faults, are refused with advice', () => {
    const random = new Random(1);
    const photograph = {
      size: [800, 600],
      legend: [...Array(256).keys()].map(String),
      cells: Uint8Array.from({ length: 480_000 }, () => random.integer(0, 255)),
    };
    const error = errorOf(() => overlappingRules(photograph));
    expect([error.code, error.message]).toEqual([
      'LIMIT_EXCEEDED',
      expect.stringMatching(/photograph.*few flat colours/),
    ]);
    expect(errorOf(() => overlappingRules({ ...HALLS, size: [4000, 3000] })).code).toBe('LIMIT_EXCEEDED');
    expect(errorOf(() => overlappingRules({ ...HALLS, legend: ['#'] })).message).toMatch(/cells\[2\] is 1/);
    expect(errorOf(() => overlappingRules(HALLS, { symmetry: 9 })).message).toMatch(/from 1 to 8/);
    expect(errorOf(() => overlappingRules(exampleOf(['ab']), { periodicInput: false })).message).toMatch(/2 by 1/);
  });
});
