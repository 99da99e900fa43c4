import { describe, expect, test } from 'vitest';
import { loadWorld } from 'worldloom';
import { level, planned, planOf } from './plan-support.js';
import { apart, linesOf, meetings } from './route-measures.js';

const BOX = [-200, -200, 200, 200];
const endless = (seed) =>
  loadWorld({
    seed,
    nodes: {
      hills: { type: 'noise', wavelength: 700, octaves: 4, amplitude: 22 },
      ground: { type: 'terrain', height: 'hills', cellSize: 3 },
      places: { type: 'poisson-points', spacing: 170 },
      roads: { type: 'road-network', land: 'ground', sites: 'places' },
    },
  });
const endsOf = (line) => [line[0], line.at(-1)];

describe('a road network', () => {
  test('links neighbours by roads that meet only at sites, at one height', async () => {
    const { world, lines, warnings, faults } = planOf(await endless(1), 'ground', BOX);
    expect([warnings, faults()]).toEqual([[], []]);

    // The relative neighbourhood graph, by brute force.
    const { x, z } = world.value('places').inBox([-900, -900, 900, 900]);
    const sites = Array.from(x, (_, row) => ({ x: x[row], z: z[row] }));
    const isLinked = (a, b) =>
      apart(a, b) <= 340 && sites.every((c) => Math.max(apart(a, c), apart(b, c)) >= apart(a, b));
    const inner = sites.filter((site) => Math.max(Math.abs(site.x), Math.abs(site.z)) < 200);
    expect(inner.length).toBeGreaterThan(2);
    for (const site of inner) {
      const here = lines.flatMap(endsOf).filter((end) => apart(end, site) === 0);
      expect(here.length).toBe(sites.filter((other) => other !== site && isLinked(site, other)).length);
      for (const { y } of here) expect(y).toBeCloseTo(here[0].y, 9);
    }
    for (const [index, line] of lines.entries()) {
      for (const shared of lines.slice(0, index).flatMap((other) => meetings(line, other))) {
        expect(Math.min(...endsOf(line).map((end) => apart(end, shared)))).toBeLessThan(7);
        expect(shared.step).toBeLessThan(0.05);
      }
    }
  });

  test('gives a tile alone the roads that it has in the whole, far from the origin', async () => {
    const far = 2e7;
    const whole = linesOf(await endless(3), [far, -200, far + 200, 0]);
    const alone = linesOf(await endless(3), [far + 60, -190, far + 190, -40]);
    expect(alone.length).toBeGreaterThan(0);
    for (const line of alone) expect(whole.find(({ id }) => id === line.id)).toEqual(line);
  });

  test('counts the links that it cannot build', async () => {
    const strait = (x) => Math.min(0.2 * (Math.abs(x) - 70), 2);
    const places = { type: 'grid-points', size: 200, subdivisions: 1 };
    const roads = { type: 'road-network', land: 'ground', sites: 'places' };
    const { lines, warnings } = await planned(strait, { places, roads }, { seaLevel: 0 });
    expect([lines.length, warnings]).toMatchObject([2, [{ code: 'LINK_NOT_BUILT', unbuilt: 2 }]]);
  });

  test('leaves out sites that crowd each other, and says so', async () => {
    const places = { type: 'poisson-points', spacing: 40 };
    const { lines, warnings } = await planned(level, {
      places,
      roads: { type: 'road-network', land: 'ground', sites: 'places' },
    });
    expect(warnings[warnings.length - 1].code).toBe('SITES_CROWDED');
    expect(lines.length).toBeGreaterThan(3);
  });

  test('refuses a maxLength that leaves no room for a road', async () => {
    const roads = { type: 'road-network', land: 'ground', sites: 'places', maxLength: 20 };
    await expect(planned(level, { places: { type: 'poisson-points' }, roads })).rejects.toThrow(/needs \d+ m between/);
  });
});
