import { expect, test } from 'vitest';
import { Random } from '../../../src/math/index.js';
import { drawingMesh } from '../../../src/plants/index.js';
import { drawn, errorOf, triples } from './support.js';

const near = (values, digits = 4) => values.map((value) => expect.closeTo(value, digits));
const endOf = (text, options) => triples(drawn(text, options).skeleton.positions).at(-1);

function areasOf({ positions, indices }) {
  const corners = triples(positions);
  return triples(indices).map((triangle) => {
    const [a, b, c] = triangle.map((index) => corners[index]);
    return ((b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0])) / 2;
  });
}

test.each([0, 1, 3, 6])('the Koch curve ends 3^%d steps ahead', (steps) => {
  const points = triples(drawn('δ = 60\nF\nF -> F+F--F+F', { steps }).skeleton.positions);
  expect(points).toHaveLength(4 ** steps + 1);
  expect(points.at(-1)).toEqual(near([0, 3 ** steps, 0]));
});

test.each([1, 2, 3, 4])('a 3D Hilbert curve of order %d visits each cell once', (steps) => {
  const text = 'δ = 90\nX\nX -> ^\\XF^\\XFX-F^//XFX&F+//XFX-F/X-/';
  const points = triples(drawn(text, { steps }).skeleton.positions);
  expect(points.flat().every(Number.isInteger)).toBe(true);
  expect([points.length, new Set(points.map(String)).size]).toEqual([8 ** steps, 8 ** steps]);
  for (const axis of [0, 1, 2]) expect(new Set(points.map((point) => point[axis] + 0)).size).toBe(2 ** steps);
});

test('it turns in its own frame, as a product of matrices does', () => {
  // Columns are heading, left and up. Each turn takes the first named axis toward the second.
  const planes = { '+': [0, 1], '-': [1, 0], '^': [0, 2], '&': [2, 0], '\\': [2, 1], '/': [1, 2] };
  for (let seed = 0; seed < 30; seed++) {
    const random = new Random(seed);
    let [frame, position, text] = [
      [
        [0, -1, 0],
        [1, 0, 0],
        [0, 0, 1],
      ],
      [0, 0, 0],
      '',
    ];
    for (let move = 0; move < 20; move++) {
      const [symbol, degrees] = [Object.keys(planes)[random.integer(0, 5)], random.integer(1, 359)];
      const [[from, to], radians] = [planes[symbol], (degrees * Math.PI) / 180];
      const turn = [0, 1, 2].map((row) => [0, 1, 2].map((column) => Number(row === column)));
      [turn[from][from], turn[to][to]] = [Math.cos(radians), Math.cos(radians)];
      [turn[to][from], turn[from][to]] = [Math.sin(radians), -Math.sin(radians)];
      frame = frame.map((row) =>
        [0, 1, 2].map((column) => row.reduce((sum, value, at) => sum + value * turn[at][column], 0)),
      );
      position = position.map((value, axis) => value + 2 * frame[axis][0]);
      text += `${symbol}(${degrees})[+F|F]F(2)`;
    }
    expect(endOf(`axiom: ${text}`)).toEqual(near(position));
  }
});

test('| turns round, f leaves a gap, and $ levels', () => {
  expect(endOf('F(3)|F')).toEqual([0, 2, 0]);
  expect([...drawn('Ff(2)F').skeleton.parents]).toEqual([-1, 0, -1, 2]);
  const { normals, directions } = drawn('&(60)+(20)/(77)$~').skeleton.leaves;
  // A level leaf's normal lies in the upright plane through its midrib.
  expect(normals[0] * directions[2] - normals[2] * directions[0]).toBeCloseTo(0, 6);
  expect(normals[1]).toBeGreaterThan(0.5);
});

test('tropism bends by the torque on each segment', () => {
  expect(endOf('-(90)FF', { tropism: [0, -0.3, 0] })).toEqual(near([1 + Math.cos(0.3), -Math.sin(0.3), 0]));
  expect(endOf('FF', { tropism: [0, -0.3, 0] })).toEqual([0, 2, 0]);
});

test('lengths and widths decay in branches, and come back after them', () => {
  const { positions, radii, orders } = drawn('F[F[F]!F]F!(3)F', {
    length: 2,
    width: 1,
    lengthDecay: 0.5,
    widthDecay: 0.6,
  }).skeleton;
  expect(triples(positions).map(([, y]) => y)).toEqual([0, 2, 3, 3.5, 4, 4, 6]);
  expect([...radii]).toEqual(near([0.5, 0.5, 0.3, 0.18, 0.3 * Math.SQRT1_2, 0.5, 1.5]));
  expect([...orders]).toEqual([0, 0, 1, 2, 1, 0, 0]);
});

test('with no width given, a plant thins toward its tips and runs on through forks', () => {
  const { parents, radii, orders } = drawn('X\nX -> F[+X][-X]', { steps: 5 }).skeleton;
  for (let node = 2; node < parents.length; node++) expect(radii[node]).toBeLessThan(radii[parents[node]]);
  expect(orders.filter((order) => order === 0)).toHaveLength(6);
});

test('colour indices count up, blend and stop at the ends', () => {
  const { colors } = drawn("F'F'F'(0.25)F`F", { colors: ['#000000', '#ff0000'] }).skeleton;
  expect(triples(colors).map(([red]) => red)).toEqual([0, 0, 1, 1, 0.25, 0]);
});

test('leaves stand where they are asked for', () => {
  const { leaves } = drawn('F~(2,0.5)[+(90)FL]F', { leafSymbols: ['L'], tipLeaves: true, leafLength: 0.25 }).skeleton;
  expect(triples(leaves.positions)).toEqual([
    [0, 1, 0],
    [-1, 1, 0],
    [-1, 1, 0],
    [0, 2, 0],
  ]);
  expect([...leaves.lengths, leaves.widths[0]]).toEqual([2, 0.25, 0.25, 0.25, 0.5]);
});

test.each([0, 1, 2, 3])('a filled snowflake of order %d has its area, with no triangle turned over', (steps) => {
  const areas = areasOf(drawingMesh(drawn('δ=60\n{f++f++f}\nf -> f-f++f-f', { steps })));
  const expected = ((Math.sqrt(3) / 4) * 9 ** steps * (8 - 3 * (4 / 9) ** steps)) / 5;
  expect(areas.reduce((sum, area) => sum + area) / expected).toBeCloseTo(1, 5);
  expect(Math.min(...areas)).toBeGreaterThan(0);
});

test('polygons nest, and take corners from within branches', () => {
  const { polygons, skeleton } = drawn('δ=90\n{.[G(2).{.+G.+G.}][-G(3).]}');
  expect([...polygons.starts]).toEqual([0, 3, 6]);
  expect(triples(polygons.positions).slice(3)).toEqual([
    [0, 0, 0],
    [0, 2, 0],
    [3, 0, 0],
  ]);
  expect(skeleton.parents).toHaveLength(1);
});

test.each([
  ['F\nF -> FFFFFFFFFF', { steps: 6 }, '1,000,000 segments'],
  ['F(1e300)F', {}, 'runs away'],
  ['F}{', {}, 'closes no polygon'],
  ['F', { length: 0 }, 'length is 0'],
  ['F', { colors: ['red'] }, 'colors is [red]'],
])('%j with %j is refused', (text, options, words) =>
  expect(errorOf(() => drawn(text, options)).message).toContain(words),
);

test('widths in pixels keep their ratios but not their size, unless a width is set', () => {
  const text = 'n = 5\nA(1, 10)\nA(l, w) -> !(w) F(l) [+A(0.8*l, w/2)] [-A(0.8*l, w/2)]';
  const radii = (options) => [...new Set(drawn(text, options).skeleton.radii)];
  const [trunk, limb] = radii({});
  expect(trunk).toBeLessThan(0.1);
  expect(trunk / limb).toBeCloseTo(2, 5);
  expect(radii({ width: 10 }).slice(0, 2)).toEqual([5, 2.5]);
  expect(drawn('!(2) F [+F] F').skeleton.radii[1]).toBe(1);
});

test("with stemSymbols, the arrowhead curve ends across its triangle's base", () => {
  const { positions } = drawn('n = 4, δ = 60\nA\nA -> B-A-B\nB -> A+B+A', { stemSymbols: ['A', 'B'] }).skeleton;
  expect(positions.length / 3).toBe(3 ** 4 + 1);
  expect(Math.hypot(...positions.slice(-3))).toBeCloseTo(2 ** 4, 4);
});
