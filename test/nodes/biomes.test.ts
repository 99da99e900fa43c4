import { describe, expect, test } from 'vitest';
import { loadWorld } from '../../src/index.js';
import { landTiles } from '../../src/terrain/index.js';
import { mean } from '../support/arithmetic.js';
import { rejection } from '../support/files.js';

const BOUNDS = [-200, -200, 200, 200];
const hills = { type: 'noise', wavelength: 260, octaves: 3, amplitude: 70 };
const ramp = (axis, from, to) => ({
  [axis]: { type: 'coordinate', axis },
  [`${axis}-ramp`]: { type: 'remap', input: axis, from: [-200, 200], to: [from, to] },
});
const PRIMARIES = [
  { name: 'red', color: '#ff0000' },
  { name: 'green', color: '#00ff00', minWetness: 0.6 },
  { name: 'blue', color: '#0000ff', maxTemperature: 4 },
];
const document = (zones, more = {}, seed = 1) => ({
  seed,
  bounds: BOUNDS,
  nodes: {
    hills,
    ground: { type: 'terrain', height: 'hills' },
    zones: { type: 'biomes', land: 'ground', ...zones },
    ...more,
  },
});

function verticesOf(world) {
  const source = landTiles(world.output, { bounds: BOUNDS });
  return source.tiles(BOUNDS).flatMap((tile) => {
    const { origin, positions, attributes } = source.meshes(tile)[0].mesh;
    return Array.from({ length: positions.length / 3 }, (_, vertex) => ({
      x: origin[0] + positions[3 * vertex],
      y: positions[3 * vertex + 1],
      z: origin[2] + positions[3 * vertex + 2],
      south: attributes.NORMAL.values[3 * vertex + 2],
      color: Array.from(attributes.COLOR_0.values.subarray(4 * vertex, 4 * vertex + 3), (code) => code / 65535),
    }));
  });
}

describe.each([1, 2])('on seed %d', (seed) => {
  const climate = { biomes: PRIMARIES, wetness: 'x-ramp', hollows: 0, temperature: 6, lapse: 200, aspect: 5 };

  test('each vertex has the biome that its climate calls for, and borders blend', async () => {
    const vertices = verticesOf(await loadWorld(document(climate, ramp('x', 0, 1), seed)));
    const seen = { red: 0, green: 0, blue: 0, mixed: 0, wrong: 0 };
    for (const { x, y, south, color } of vertices) {
      const [wetness, temperature] = [(x + 200) / 400, 6 - 0.2 * y + 5 * south];
      if (Math.abs(color[0] + color[1] + color[2] - 1) > 1e-3) seen.wrong++;
      if (Math.max(...color) < 0.9) seen.mixed++;
      if (Math.abs(temperature - 4) < 2.5 || (temperature > 4 && Math.abs(wetness - 0.6) < 0.16)) continue;
      const kind = temperature < 4 ? 2 : Number(wetness > 0.6);
      seen[color[kind] > 0.999 ? PRIMARIES[kind].name : 'wrong']++;
    }
    expect(seen.wrong).toBe(0);
    expect(Math.min(seen.red, seen.green, seen.blue, seen.mixed)).toBeGreaterThan(300);
  });

  test('a scatter keeps to its cover in the shares asked for, and only thins what it would have placed', async () => {
    const placed = async (cover) => {
      const woods = { type: 'scatter', land: 'zones', spacing: 4, maxSlope: 90, assets: ['pine'], scale: 0.2, cover };
      const zones = { ...climate, temperature: 30, lapse: 0 };
      return (await loadWorld(document(zones, { ...ramp('x', 0, 1), woods }, seed))).things(BOUNDS);
    };
    const [all, some] = [await placed(undefined), await placed({ green: 1, red: 0.25 })];
    const share = (within) => some.filter(within).length / all.filter(within).length;
    expect(share(({ position }) => position[0] > 110)).toBe(1);
    expect(share(({ position }) => position[0] < -30)).toBeCloseTo(0.25, 1);
    const ids = new Set(all.map(({ id }) => id));
    expect(some.every(({ id }) => ids.has(id))).toBe(true);
    expect(Math.min(...(await placed('green')).map(({ position }) => position[0]))).toBeGreaterThan(-30);
  });

  test('valleys are wetter than ridges', async () => {
    const world = await loadWorld(document({ biomes: PRIMARIES, wetness: 0.6, temperature: 30 }, {}, seed));
    const height = (x, z) => world.output.surface.heightAt(x, z);
    const sunk = ({ x, y, z }) =>
      mean([height(x - 20, z), height(x + 20, z), height(x, z - 20), height(x, z + 20)]) - y;
    const vertices = verticesOf(world).filter((_, index) => index % 7 === 0);
    expect(mean(vertices.filter((vertex) => sunk(vertex) > 2).map(({ color }) => color[1]))).toBeGreaterThan(0.9);
    expect(mean(vertices.filter((vertex) => sunk(vertex) < -2).map(({ color }) => color[1]))).toBeLessThan(0.1);
  });
});

test('a wider blend widens the border', async () => {
  const mixed = async (blend) => {
    const biomes = [PRIMARIES[0], { ...PRIMARIES[1], blend }];
    const world = await loadWorld(document({ biomes, wetness: 'x-ramp', hollows: 0 }, ramp('x', 0, 1)));
    return verticesOf(world).filter(({ color }) => Math.max(...color) < 0.9).length;
  };
  expect((await mixed(3)) / (await mixed(1))).toBeGreaterThan(2);
});

test.each([
  [
    {},
    { woods: { type: 'scatter', land: 'zones', cover: 'forrest' } },
    /no cover called "forrest". Did you mean "forest"/,
  ],
  [{ biomes: [PRIMARIES[0], { ...PRIMARIES[1], maxWetness: 0.2 }] }, {}, /minWetness.*above maxWetness, 0.2/],
  [{ biomes: PRIMARIES.slice(1) }, {}, /minWetness.*first kind lies everywhere/],
  [
    {},
    { ground: { type: 'terrain', cover: [{ ...PRIMARIES[0], minSlope: 9 }] } },
    /minSlope.*first kind lies everywhere/,
  ],
])('a mistake is named: %j', async (zones, more, message) => {
  expect((await rejection(loadWorld(document(zones, more)))).message).toMatch(message);
});
