import { expect, test } from 'vitest';
import { buildFloors } from '../../src/masonry/roofs/floors.js';
import {
  AWKWARD,
  cornersOf,
  depthIn,
  EQUAL_ARMS,
  heightsAt,
  hitsFromAbove,
  placesIn,
  planOf,
  randomCells,
  randomStar,
  rectangle,
  solidsOf,
  trianglesOf,
} from './roofs-support.js';

const FOOTPRINTS = Object.entries({
  ...EQUAL_ARMS,
  ...AWKWARD,
  ...Object.fromEntries(
    [1, 2, 3].flatMap((seed) => [
      [`cells ${seed}`, randomCells(seed)],
      [`star ${seed}`, randomStar(seed)],
    ]),
  ),
  turret: 1.2,
  tower: 3,
  rotunda: 8,
});

test.each(FOOTPRINTS)('floors fill the rooms of a %s, and stay within its walls', (_, footprint) => {
  for (const [paved, thickness] of [
    [false, 0.45],
    [true, 0.7],
    [false, 0.2],
    [true, 0.3],
  ]) {
    const built = buildFloors(planOf(footprint, { thickness, floors: [{ level: 6, paved }] }));
    const solids = solidsOf(built);
    const triangles = trianglesOf(built.sheets);
    expect(solids.flatMap(cornersOf).filter(([x, , z]) => depthIn(footprint, [x, z]) < 0.02)).toEqual([]);
    // Walls are mitred, so at an inner corner they are thicker.
    const reach = typeof footprint === 'number' ? thickness : 2.5 * thickness;
    const faults = placesIn(footprint, 80, reach).filter((place) => {
      const [top] = hitsFromAbove(solids, place);
      const cheap = Math.max(...heightsAt(triangles, place));
      return !(
        top?.form === (paved ? 'brick' : 'timber') &&
        Math.abs(top.height - 6) < 0.04 &&
        Math.abs(cheap - 6) < 1e-9
      );
    });
    expect(faults).toEqual([]);
  }
});

test.each([false, true])('a floor reaches the inner faces (paved: %s)', (paved) => {
  const solids = solidsOf(buildFloors(planOf([rectangle(8, 6)], { floors: [{ level: 0, paved }] })));
  for (let along = -1; along <= 1; along += 0.125)
    for (const side of [-1, 1])
      for (const place of [
        [3.55 * along, 2.55 * side],
        [3.55 * side, 2.55 * along],
      ])
        expect(hitsFromAbove(solids, place)[0].height).toBeGreaterThan(-0.04);
});

test('walls that leave no room get no floor', () => {
  for (const footprint of [0.3, [rectangle(0.7, 5)]])
    expect(buildFloors(planOf(footprint, { floors: [{ level: 0, paved: false }] }))).toEqual({
      chunks: [],
      blocks: [],
      sheets: [],
    });
});
