import { expect, test } from 'vitest';
import { checkWorld } from '../../src/check/index.js';
import { generateDungeon } from '../../src/dungeon/index.js';
import { loadWorld } from '../../src/index.js';
import { faultsOf, reader } from './oracle.js';

test.each(['rooms', 'caves'])('with a gate, %s are sound, and only rock lies south of the entrance', (style) => {
  for (let seed = 0; seed < 120; seed++) {
    const size = [4 + (seed % 37), 3 + ((7 * seed) % 31)];
    const corridorWidth = Math.min(...size) > 12 ? 1 + (seed % 3) : 1;
    const dungeon = generateDungeon({ seed, size, style, corridorWidth, props: 1, gate: true });
    expect(faultsOf(dungeon, corridorWidth), `seed ${seed}`).toEqual([]);
    const [name, [column, row]] = [reader(dungeon), dungeon.entrance.at];
    for (let south = row + 1; south < size[1]; south++)
      expect([-1, 0, 1].map((aside) => name(column + aside, south))).toEqual(['wall', 'wall', 'wall']);
  }
});

const onLand = (crypt) => ({
  seed: 4,
  bounds: [-50, -50, 50, 70],
  nodes: {
    hills: { type: 'noise', wavelength: 140, octaves: 2, amplitude: 5 },
    ground: { type: 'terrain', height: 'hills' },
    crypt: { type: 'dungeon', land: 'ground', size: [12, 10], props: 0, ...crypt },
    track: { type: 'road', land: 'crypt', through: [[-20, 60], 'crypt'], width: 2.2, maxGrade: 0.2 },
  },
  require: [{ reach: { tag: 'exit' }, from: [-20, 60] }],
});

test.each([{ yaw: 25 }, { style: 'caves', footing: 'foundation' }])(
  'one can walk from a road on the land to the exit: %j',
  async (crypt) => {
    const { faults, unmet, warnings } = await checkWorld(await loadWorld(onLand(crypt)));
    expect([faults, unmet, warnings]).toEqual([[], [], []]);
  },
);

test('without a gate there is no way in', async () => {
  const { unmet } = await checkWorld(await loadWorld(onLand({ gate: false })));
  expect(unmet).toMatchObject([{ code: 'UNREACHABLE' }]);
});
