import { Vector3 } from 'three';
import { expect, test } from 'vitest';
import { contentHash, Random } from '../../src/math/index.js';
import { growTree } from '../../src/plants/index.js';
import { TREE_CHOICES, TREE_RANGES } from '../../src/plants/tree/options.js';
import { TREE_PRESETS } from '../../src/plants/tree/presets.js';
import { extentOf } from '../../src/values/index.js';
import { mean } from '../support/arithmetic.js';
import { meshFaults, vectorAt } from './mesh-faults.js';

const UP = new Vector3(0, 1, 0);
const PLAIN = { gnarl: 0, lean: 0, droop: 0, roots: 0, levels: 1, whorl: 1, foliage: 'none' };

/** Where each branch of an order starts and ends, and the way that it sets out. */
function branchesOf({ skeleton: { parents, orders, positions } }, order) {
  return [...parents.keys()]
    .filter((node) => orders[node] === order && orders[parents[node]] < order)
    .map((first) => {
      let last = first;
      while (parents[last + 1] === last && orders[last + 1] === order) last++;
      const start = vectorAt(positions, parents[first]);
      return { start, way: vectorAt(positions, first).sub(start), tip: vectorAt(positions, last) };
    });
}

const degrees = (radians) => (radians * 180) / Math.PI;

/** Often at the ends of their ranges, where faults hide. */
function anyOptions(seed) {
  const random = new Random(seed, 'options');
  const pick = (list) => list[random.integer(0, list.length - 1)];
  const options = { seed, preset: pick(Object.keys(TREE_PRESETS)) };
  for (const [name, choices] of Object.entries(TREE_CHOICES)) options[name] = pick(choices);
  for (const [name, { min, max, integer }] of Object.entries(TREE_RANGES)) {
    const within = integer ? random.integer(min, max) : random.between(min, max);
    if (random.next() < 0.4) options[name] = pick([min, max, within]);
  }
  const branches = [pick([1, 2, 9, 200]), pick([1, 2]), pick([1, 2])];
  return { ...options, branches, triangles: [random.integer(600, 3000), random.integer(31, 600), 30] };
}

test('any traits in range give sound meshes of the right height, within their triangles', () => {
  for (let seed = 0; seed < Number(process.env.TREE_SEEDS ?? 150); seed++) {
    const options = anyOptions(seed);
    const { levels } = growTree(options);
    const { min, max } = extentOf([levels[0]]);
    const found = {
      faults: levels.flatMap(meshFaults),
      over: levels.filter((mesh, level) => mesh.indices.length / 3 > options.triangles[level]).length,
      span: [min[1], max[1] / (options.height ?? TREE_PRESETS[options.preset].height)],
    };
    expect(found, JSON.stringify(options)).toEqual({ faults: [], over: 0, span: [0, expect.closeTo(1, 5)] });
  }
});

test('a seed fixes the tree, and the levels asked for do not change its skeleton', () => {
  const hashOf = (options) => contentHash(growTree(options));
  expect(hashOf({ seed: 3 })).toBe(hashOf({ seed: '3' }));
  expect(hashOf({ seed: 3 })).not.toBe(hashOf({ seed: 4 }));
  expect(growTree({ triangles: 2500 }).skeleton).toEqual(growTree().skeleton);
});

test('each level of branching has the branches asked for', () => {
  const tree = growTree({ roots: 0, levels: 4, branches: [5, 3, 2] });
  expect([1, 2, 3, 4, 5].map((order) => branchesOf(tree, order).length)).toEqual([5, 15, 30, 60, 0]);
});

test.each([90, 137.5, 180])('limbs turn by a phyllotaxis of %d degrees', (phyllotaxis) => {
  const headings = branchesOf(growTree({ ...PLAIN, branches: 40, phyllotaxis }), 1).map(({ way }) =>
    degrees(Math.atan2(way.x, way.z)),
  );
  const turns = headings.slice(1).map((heading, at) => (heading - headings[at] + 720) % 360);
  expect(Math.abs(mean(turns) - phyllotaxis)).toBeLessThan(1);
});

test.each([30, 60, 90])('the lowest whorl leaves at %d degrees, at the base of the crown', (angle) => {
  const options = {
    ...PLAIN,
    leader: 1,
    crownShape: 'cone',
    height: 10,
    crownBase: 0.4,
    branches: 24,
    whorl: 8,
    angle,
  };
  const lowest = branchesOf(growTree(options), 1).slice(0, 8);
  expect(Math.abs(mean(lowest.map(({ way }) => degrees(way.angleTo(UP)))) / angle - 1)).toBeLessThan(0.05);
  for (const { start } of lowest) expect(start.y).toBeCloseTo(4, 1);
});

test('droop bends limbs down, or up, from the way that they set out', () => {
  const bend = (droop) =>
    mean(branchesOf(growTree({ ...PLAIN, droop }), 1).map((b) => b.tip.sub(b.start).angleTo(UP) - b.way.angleTo(UP)));
  expect([bend(-0.6) < -0.1, bend(0), bend(0.6) > 0.1]).toEqual([true, expect.closeTo(0, 4), true]);
});

test.each([
  ['cone', 0, 0.15],
  ['round', 0.25, 0.6],
  ['umbrella', 0.65, 0.95],
])('a %s crown is as wide as asked, between %d and %d of the way up', (crownShape, low, high) => {
  const options = { ...PLAIN, crownShape, height: 10, crownWidth: 6, crownBase: 0.2, leader: 1, branches: 150 };
  const out = ({ tip }) => Math.hypot(tip.x, tip.z);
  const widest = branchesOf(growTree({ ...options, angle: 90 }), 1)
    .sort((a, b) => out(b) - out(a))
    .slice(0, 10);
  const rise = (mean(widest.map(({ tip }) => tip.y)) - 2) / 8;
  expect([Math.abs(mean(widest.map(out)) - 3) < 0.6, rise > low, rise < high]).toEqual([true, true, true]);
});

test.each([
  [{ height: -1 }, 'height is -1; give a number from 0.1 to 200.'],
  [{ gnarl: NaN }, 'gnarl is NaN'],
  [{ branches: [4, 2.5] }, 'branches is [4, 2.5]; give a whole number'],
  [{ angle: [] }, 'or a list of 1 to 5'],
  [{ preset: 'elm' }, 'preset is "elm"; give one of oak, pine'],
  [{ foliage: 'fur' }, 'foliage is "fur"'],
  [{ leafColor: ['#00ff00', 'green'] }, 'leafColor is [#00ff00, green]; give a colour'],
  [{ triangles: [100, 500] }, 'the finest level first'],
  [{ heigth: 4 }, 'Unknown option "heigth". Did you mean "height"?'],
  ['birch', 'Options go in an object, with any of preset'],
  [{ levels: 5, branches: 200 }, 'past the limit of 100,000. Lower levels or branches.'],
])('%j is refused', (options, words) => expect(() => growTree(options)).toThrow(words));
