import { describe, expect, test } from 'vitest';
import { Cache, loadWorld } from 'worldloom';
import { at, BOUNDS, level, places, planned, planOf, rolling } from './plan-support.js';
import { apart, leastRadius, lengthOf, meetings, nearestTo, sharpestCrest, totalTurn } from './route-measures.js';

const missBy = (lines, place) => Math.min(...lines.map((line) => apart(nearestTo(line, at(place)), at(place))));

describe('a road through waypoints', () => {
  test.each([
    [1, { wavelength: 500, amplitude: 45 }, {}, {}],
    [2, { wavelength: 400, amplitude: 25 }, { seaLevel: -6 }, { width: 3, maxGrade: 0.08 }],
    [3, { wavelength: 600, amplitude: 100 }, { cellSize: 4 }, { maxGrade: 0.18, minRadius: 20 }],
    [4, { wavelength: 300, amplitude: 12 }, { cellSize: [3, 5] }, { width: 9, maxGrade: 0.05 }],
  ])('keeps its limits among hills and rivers, seed %i', async (seed, noise, terrain, limits) => {
    const through = places(-200, -190, 30, 60, 200, -170);
    const nodes = {
      hills: { type: 'noise', octaves: 5, ...noise },
      ground: { type: 'terrain', height: 'hills', ...terrain },
      streams: { type: 'rivers', land: 'ground' },
      lane: { type: 'road', land: 'streams', through, ...limits },
    };
    const { lines, warnings, faults } = planOf(await loadWorld({ seed, bounds: BOUNDS, nodes }), 'streams');
    expect(faults(limits)).toEqual([]);
    through.forEach((place, index) => {
      const moved = warnings.find(({ waypoint }) => waypoint === index);
      expect(missBy(lines, moved?.to ?? place)).toBeLessThan(1.1);
      expect(moved?.reason ?? 'water').toBe('water');
    });
    for (const line of lines) expect(sharpestCrest(line)).toBeLessThan(0.05);
  });

  test('is straight on level ground, at any angle', async () => {
    const { lines } = await planned(level, { lane: { through: places(-200, -37, 190, 61) } });
    expect(totalTurn(lines[0])).toBeLessThan(0.01);
    expect(lengthOf(lines[0])).toBeCloseTo(Math.hypot(390, 98), 1);
  });

  test('climbs a 25 degree slope in switchbacks', async () => {
    const slope = (_, z) => -z * Math.tan((25 * Math.PI) / 180);
    const { lines, warnings, faults } = await planned(slope, { lane: { through: places(0, 100, 0, -100), width: 6 } });
    expect([faults(), warnings]).toEqual([[], []]);
    const [line] = lines;
    const reversals = line
      .slice(2)
      .filter(({ x }, index) => (x - line[index + 1].x) * (line[index + 1].x - line[index].x) < 0);
    expect(reversals.length).toBeGreaterThan(0);
    expect(lengthOf(line)).toBeLessThan((1.5 * slope(0, -200)) / 0.12);
    expect(Math.max(...line.map(({ x, y, z }) => Math.abs(y - slope(x, z))))).toBeLessThan(8);
    for (const { x, y, z } of [line[0], line.at(-1)]) expect(Math.abs(y - slope(x, z))).toBeLessThan(2);
  });

  test('finds a long way a part at a time, in an endless world', async () => {
    const through = places(1e6, 0, 1e6 + 2400, 1500);
    const nodes = {
      hills: { type: 'noise', wavelength: 900, amplitude: 50 },
      ground: { type: 'terrain', height: 'hills', cellSize: 6 },
      lane: { type: 'road', land: 'ground', through },
    };
    const { lines, warnings, faults } = planOf(await loadWorld({ nodes }), 'ground', [1e6, 0, 1e6 + 10, 10]);
    expect([lines.length, faults(), warnings]).toEqual([1, [], []]);
    expect([lines[0][0], lines[0].at(-1)]).toMatchObject(through.map(at));
  });

  test('goes around a lake', async () => {
    const bowl = (x, z) => 0.05 * (Math.hypot(x, z) - 100);
    const { lines, bridges, faults } = await planned(
      bowl,
      { lane: { through: places(-220, 0, 220, 0) } },
      { seaLevel: 0 },
    );
    expect([lines.length, bridges, faults()]).toEqual([1, [], []]);
  });

  test('crosses a channel roughly square, from dry ground to dry ground', async () => {
    const channel = (x) => Math.min(0.2 * (Math.abs(x) - 12), 2);
    const { bridges, faults } = await planned(
      channel,
      { lane: { through: places(-70, -220, 70, 220) } },
      { seaLevel: 0 },
    );
    expect([bridges.length, faults()]).toEqual([1, []]);
    const [first, last] = [bridges[0][0], bridges[0].at(-1)];
    expect(Math.abs(last.z - first.z) / (last.x - first.x)).toBeLessThan(0.4);
    expect(Math.min(channel(first.x), channel(last.x))).toBeGreaterThan(0);
    expect(leastRadius(bridges[0])).toBeGreaterThan(60);
    expect(nearestTo(bridges[0], { x: 0, z: (first.z + last.z) / 2 }).y).toBeGreaterThan(2);
  });

  test('bridges a dry gorge from rim to rim', async () => {
    const gorge = (x) => -40 * Math.min(Math.max((28 - Math.abs(x)) / 12, 0), 1);
    const { bridges, warnings, faults } = await planned(gorge, { lane: { through: places(-200, -90, 200, 90) } });
    expect([bridges.length, warnings, faults()]).toEqual([1, [], []]);
    for (const { y } of bridges[0]) expect(Math.abs(y)).toBeLessThan(1.5);
  });

  test('goes around buildings, and moves a waypoint off one', async () => {
    const houses = { type: 'scatter', land: 'ground', role: 'building', spacing: 45, scale: 2, assets: ['oak'] };
    const before = await planned(level, { houses });
    const { count, x, z, attributes } = before.world.output.layers[0].claims([-200, -200, 200, 200]);
    const through = [
      [x[0], z[0]],
      [x[count - 1], z[count - 1]],
    ];
    const { lines, warnings } = await planned(level, { houses, lane: { through } });
    expect(warnings).toMatchObject([{ reason: 'claim' }, { reason: 'claim' }]);
    expect(lengthOf(lines[0])).toBeGreaterThan(300);
    for (let row = 0; row < count; row++)
      expect(missBy(lines, [x[row], z[row]])).toBeGreaterThan(attributes.radius[row] + 2.5);
  });

  test('is planned again for new ground, but not for a new forest', async () => {
    const cache = new Cache();
    const nodes = {
      hills: { type: 'noise', amplitude: 10 },
      ground: { type: 'terrain', height: 'hills' },
      woods: { type: 'scatter', land: 'ground', spacing: 12 },
      lane: { type: 'road', land: 'woods', through: places(-90, 0, 90, 30) },
    };
    const routesWith = async (set) => (await loadWorld({ nodes }, { cache, set })).evaluation.onceTasks.at(-1).result();
    const first = await routesWith({});
    expect(await routesWith({ 'woods.spacing': 9 })).toBe(first);
    expect(await routesWith({ 'hills.amplitude': 11 })).not.toEqual(first);
  });
});

describe('a waypoint', () => {
  const shore = (x, z) => Math.max(-0.05 * x, 6 - 0.2 * Math.hypot(x - 200, z));
  const mesa = (x, z) => 60 * Math.min(Math.max((70 - Math.hypot(x - 120, z)) / 12, 0), 1);
  test.each([
    ['in the sea', shore, [60, -150], 'water', 60],
    ['on an island too far to bridge', shore, [200, 0], 'reach', 200],
    ['outside the bounds', shore, [-900, 100], 'bounds', 644],
    ['up a cliff', mesa, [100, 0], 'reach', 50],
  ])('%s moves to the nearest place that can be reached', async (_, height, from, reason, least) => {
    const terrain = height === shore ? { seaLevel: 0 } : {};
    const { lines, warnings, faults } = await planned(height, { lane: { through: [[-150, -100], from] } }, terrain);
    expect(warnings).toMatchObject([{ code: 'WAYPOINT_MOVED', waypoint: 1, from, reason }]);
    const [{ to, message }] = warnings;
    expect(message).toContain(`through[1] moved from [${from.join(', ')}] to [${Math.round(10 * to[0]) / 10}, `);
    expect(apart(at(from), at(to))).toBeGreaterThan(least);
    expect(apart(at(from), at(to))).toBeLessThan(least + 22);
    expect(lines[0].at(-1)).toMatchObject(at(to));
    expect(faults()).toEqual([]);
  });

  test('may lie on the edge of the world, or be given twice', async () => {
    const { lines, warnings, faults } = await planned(rolling, {
      lane: { through: places(-256, 0, 0, 9, 0, 9, 256, 0) },
    });
    expect([lines.length, warnings, faults()]).toEqual([1, [], []]);
    expect(lengthOf(lines[0])).toBeGreaterThan(500);
  });

  test('that only a curl could reach is passed by, with a warning', async () => {
    const { lines, warnings } = await planned(level, { lane: { through: places(-100, 0, 0, 0, 1, 6, 100, 0) } });
    expect(warnings).toMatchObject([{ waypoint: 2, reason: 'reach' }]);
    expect(totalTurn(lines[0])).toBeLessThan(2);
  });

  test('in a world of water gives no road, and says so', async () => {
    const { lines, warnings } = await planned(level, { lane: { through: places(0, 0, 90, 0) } }, { seaLevel: 5 });
    expect([lines, warnings]).toMatchObject([[], [{ code: 'NO_ROAD' }]]);
  });

  test.each([
    [places(5, 5, 5, 5), /all at one place/],
    [places(5, 5), /through/],
    [places(0, 0, 9e6, 0), /past the limit/],
  ])('list %j is refused', async (through, message) => {
    const nodes = { ground: { type: 'terrain' }, lane: { type: 'road', land: 'ground', through } };
    await expect(loadWorld({ nodes })).rejects.toThrow(message);
  });
});

describe('where the usual search stops short, a road', () => {
  const slope = (_, z) => -z * Math.tan((25 * Math.PI) / 180);
  const offGround = ({ x, y, z }) => Math.abs(y - slope(x, z));

  test('crosses an earlier road along a 25 degree slope', async () => {
    const through = places(0, 45, 0, -45);
    const { lines, warnings, faults } = await planned(slope, {
      main: { through: places(-256, 0, 256, 0) },
      lane: { through },
    });
    expect([lines.length, warnings, faults()]).toEqual([2, [], []]);
    expect([lines[1][0], lines[1].at(-1)]).toMatchObject(through.map(at));
    const steps = meetings(lines[1], lines[0]).map(({ step }) => step);
    expect([steps.length > 3, Math.max(...steps) < 0.15]).toEqual([true, true]);
    expect(Math.max(...[lines[1][0], lines[1].at(-1)].map(offGround))).toBeLessThan(4);
  });

  test('ends on the ground, though a shorter way would end in the air', async () => {
    const { lines, warnings, faults } = await planned(slope, { lane: { through: places(0, 20, 0, -20) } });
    expect([warnings, faults()]).toEqual([[], []]);
    expect(Math.max(...[lines[0][0], lines[0].at(-1)].map(offGround))).toBeLessThan(3);
  });

  test.each([
    [256, places(-200, -120, 200, 120)],
    [1100, places(-900, -700, 900, 700)],
  ])('shares an earlier road that fills the only way, and says so, within %i m', async (half, through) => {
    const isthmus = (x, z) => Math.min(Math.max(0.1 * (Math.abs(x) - 110), 3 - 0.25 * Math.abs(z)), 2);
    const main = { through: places(-220, 0, 220, 0) };
    const bounds = [-half, -half, half, half];
    const { lines, warnings, faults } = await planned(isthmus, { main, lane: { through } }, { seaLevel: 0 }, bounds);
    expect([lines.length, faults()]).toEqual([3, []]);
    const [earlier, first, second] = lines;
    expect([first[0], second.at(-1)]).toMatchObject(through.map(at));
    expect(warnings).toMatchObject([{ code: 'ROAD_SHARED' }]);
    for (const [end, place] of [
      [first.at(-1), warnings[0].from],
      [second[0], warnings[0].to],
    ]) {
      const near = nearestTo(earlier, end);
      expect(Math.max(apart(end, at(place)), apart(end, near), Math.abs(end.y - near.y))).toBeLessThan(0.05);
    }
  });

  test('comes back along itself from a dead end', async () => {
    const spit = (x, z) => Math.max(-0.05 * x, 3 - 0.2 * Math.abs(z));
    const through = places(-150, -100, 200, 0, -150, 100);
    const { lines, warnings, faults } = await planned(spit, { lane: { through } }, { seaLevel: 0 });
    expect([warnings, faults()]).toMatchObject([[{ code: 'ROAD_SHARED' }], []]);
    for (const place of through) expect(missBy(lines, place)).toBeLessThan(0.05);
    expect(missBy([lines[0]], [lines[1][0].x, lines[1][0].z])).toBeLessThan(0.05);
  });
});

describe('roads meet at one height', () => {
  const hillside = (x, z) => rolling(x, z) + 0.12 * z;
  const main = { through: places(-256, 0, 256, 20) };

  test('and roughly square, where one crosses another', async () => {
    const { lines, warnings, faults } = await planned(hillside, {
      main,
      lane: { through: places(-200, -70, 200, 90) },
    });
    expect([warnings, faults()]).toEqual([[], []]);
    const shared = meetings(lines[1], lines[0]);
    expect(shared.length).toBeGreaterThan(3);
    expect(shared.length).toBeLessThan(10);
    for (const { step, angle } of shared) expect([step < 0.15, angle > 60]).toEqual([true, true]);
  });

  test('where a waypoint lies on an earlier road', async () => {
    const { x, z } = (await planned(hillside, { main })).lines[0][150];
    const { lines, warnings, faults } = await planned(hillside, {
      main,
      lane: { through: places(180, 120, x, z + 1) },
    });
    expect([warnings, faults()]).toEqual([[], []]);
    expect(apart(lines[1].at(-1), { x, z })).toBeLessThan(1);
    for (const { step, angle } of meetings(lines[1], lines[0])) expect([step < 0.15, angle > 80]).toEqual([true, true]);
  });

  test.each([
    ['comes back to its start', places(-120, -120, 120, -120, 0, 120, -120, -120)],
    ['crosses itself', places(-120, -120, 120, 120, 120, -120, -120, 120)],
  ])('where one %s', async (_, through) => {
    const { lines, warnings, faults } = await planned(rolling, { lane: { through } });
    expect([lines.length, warnings, faults()]).toEqual([2, [], []]);
    for (const place of through) expect(missBy(lines, place)).toBeLessThan(1.1);
    const shared = meetings(lines[1], lines[0]);
    expect(apart(shared[0], shared.at(-1))).toBeGreaterThan(50);
    for (const { step } of shared) expect(step).toBeLessThan(0.15);
  });
});
