import { describe, expect, test } from 'vitest';
import { trianglesOf } from '../rivers/river-faults.js';
import { at, level, places, planned, rolling } from './plan-support.js';
import { apart, leastRadius, meetings, nearestTo, steepestGrade } from './route-measures.js';

const along = (height, spline, road = {}, terrain = {}) =>
  planned(height, { line: { type: 'spline', ...spline }, lane: { path: 'line', ...road } }, terrain);

describe('a road along a spline', () => {
  test('passes its points with their widths, and keeps its grade on steeper ground', async () => {
    const through = [
      { at: [-200, 0], width: 3 },
      { at: [0, 80], width: 9 },
      { at: [200, -40], width: 4 },
    ];
    const { lines } = await along((x, z) => 4 * rolling(x, z), { through }, { maxGrade: 0.07 });
    for (const point of through) {
      const station = nearestTo(lines[0], at(point.at));
      expect(apart(station, at(point.at))).toBeLessThan(0.6);
      expect(station.width).toBeCloseTo(point.width, 1);
    }
    expect(steepestGrade(lines[0])).toBeLessThanOrEqual(0.07);
    expect(steepestGrade(lines[0])).toBeGreaterThan(0.06);
  });

  test('is banked by its roll, and the ground with it', async () => {
    const { world } = await along(level, { through: places(-100, 0, 100, 0), width: 8, roll: 6 });
    const corners = world.output.works[0]
      .pieces([-9, -9, 9, 9], world.output.surface)
      .flatMap(({ mesh }) => trianglesOf(mesh).flat());
    // Heading east, the right hand is south: +Z.
    const fall = Math.tan((6 * Math.PI) / 180);
    expect(Math.min(...corners.map(([, y]) => y))).toBeLessThan(-3.9 * fall);
    for (const [, y, z] of corners.filter(([, , z]) => Math.abs(z) < 4.01))
      expect(Math.abs(y + z * fall)).toBeLessThan(0.1);
    expect(world.heightAt(0, -3) - world.heightAt(0, 3)).toBeCloseTo(6 * fall, 1);
  });

  test('closes without a step', async () => {
    const through = places(-150, -100, 150, -120, 120, 140, -130, 110);
    const [line] = (await along((x, z) => rolling(x, z) + 0.3 * x, { through, closed: true }, { width: 4 })).lines;
    expect({ ...line.at(-1), along: 0 }).toEqual(line[0]);
    expect(steepestGrade([...line, ...line.slice(1)])).toBeLessThanOrEqual(0.12);
  });

  test('rounds a corner to its radius', async () => {
    const spline = { through: places(-100, 0, 0, 0, -40, 100), tangent: 'linear' };
    const [line] = (await along(level, spline, { minRadius: 15 })).lines;
    expect(leastRadius(line)).toBeGreaterThan(14.9);
    expect(leastRadius(line)).toBeLessThan(25);
    expect([line[0], line.at(-1)]).toMatchObject(places(-100, 0, -40, 100).map(at));
  });

  test('bridges water', async () => {
    const channel = (x) => Math.min(0.2 * (Math.abs(x) - 12), 2);
    const { bridges, faults } = await along(channel, { through: places(-90, -30, 90, 30) }, {}, { seaLevel: 0 });
    expect([bridges.length, faults()]).toEqual([1, []]);
  });

  test('keeps absolute heights, on a viaduct where they are high', async () => {
    const through = [
      [-200, 0, 0],
      [0, 14, 0],
      [200, 0, 0],
    ];
    const { lines, bridges } = await along(level, { through, absolute: true });
    expect(nearestTo(lines[0], { x: 0, z: 0 }).y).toBeCloseTo(14, 1);
    expect(bridges.length).toBe(1);
  });

  test('crosses an earlier road at its height', async () => {
    const { lines, warnings } = await planned((x, z) => 3 * rolling(x, z), {
      main: { through: places(-200, 0, 200, 0), maxGrade: 0.05 },
      line: { type: 'spline', through: places(0, -250, 40, 250) },
      lane: { path: 'line' },
    });
    const steps = meetings(lines[1], lines[0]).map(({ step }) => step);
    expect([warnings, steps.length > 0, Math.max(...steps) < 0.1]).toEqual([[], true, true]);
  });

  test('crosses itself at one height', async () => {
    const through = places(-150, -100, 150, 100, 150, -100, -150, 100);
    const [line] = (await along((x, z) => rolling(x, z) + 0.25 * z, { through })).lines;
    const middle = line.length >> 1;
    const steps = meetings(line.slice(0, middle - 20), line.slice(middle + 20)).map(({ step }) => step);
    expect([steps.length > 0, Math.max(...steps) < 0.1]).toEqual([true, true]);
  });

  test('is refused if the line has no length to speak of', async () => {
    await expect(along(level, { through: places(0, 0, 0.2, 0) })).rejects.toThrow(/shorter than 1 m/);
  });
});
