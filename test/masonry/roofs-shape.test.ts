// The shape of roofs, read from their cheap form.

import { describe, expect, test } from 'vitest';
import { buildRoof } from '../../src/masonry/roofs/roof.js';
import { Random } from '../../src/math/random.js';
import {
  AWKWARD,
  areaFromAbove,
  areaOf,
  depthIn,
  EQUAL_ARMS,
  edgesOf,
  heightsAt,
  placesIn,
  planOf,
  randomCells,
  randomStar,
  rectangle,
  solidsOf,
  surfaceOf,
  trianglesOf,
} from './roofs-support.js';

const seeds = (count) => Array.from({ length: count }, (_, seed) => seed);
/** The tiles' surface lies this far above the plane of a roof of 45 degrees. */
const LIFT = 0.11 * Math.SQRT2;

const SQUARE_CORNERED = Object.values({ ...EQUAL_ARMS, ...AWKWARD }).filter((rings) => rings !== AWKWARD.wedge);

function expectCoveredOnce(rings, changes) {
  const bare = surfaceOf(buildRoof(planOf(rings, { ...changes, overhang: 0 })));
  expect(bare.reduce((sum, triangle) => sum + areaFromAbove(triangle), 0)).toBeCloseTo(areaOf(rings), 3);
  const surface = surfaceOf(buildRoof(planOf(rings, changes)));
  expect(surface.flat(2).every(Number.isFinite)).toBe(true);
  expect(placesIn(rings, 60, -0.44).filter((place) => heightsAt(surface, place).length !== 1)).toEqual([]);
  // No step: a hair's breadth to any side of a triangle's edge, the roof is as high as that edge.
  const steps = edgesOf(surface).flatMap(([from, to]) => {
    const [x, y, z] = from.map((value, axis) => 0.37 * value + 0.63 * to[axis]);
    const near = [
      [x + 3e-4, z + 1e-4],
      [x - 3e-4, z - 1e-4],
    ];
    return near.flatMap((place) => heightsAt(surface, place)).filter((height) => Math.abs(height - y) > 2e-3);
  });
  expect(steps).toEqual([]);
}

describe.each(['hip', 'gable'])('a %s roof covers its outline once', (roof) => {
  test.each(Object.entries({ ...EQUAL_ARMS, ...AWKWARD }))('%s', (_, rings) => {
    expectCoveredOnce(rings, { roof });
    const solids = solidsOf(buildRoof(planOf(rings, { roof, chimneys: 2 })));
    expect(
      solids.flatMap((solid) => [...solid.center, ...solid.rotation, ...solid.halfExtents]).every(Number.isFinite),
    ).toBe(true);
    expect(solids.filter(({ center: [x, y, z] }) => depthIn(rings, [x, z]) < -0.9 || y < 2.2 || y > 9)).toEqual([]);
  });

  test.each(seeds(24))('random outlines, seed %i', (seed) => {
    expectCoveredOnce(randomCells(seed), { roof });
    expectCoveredOnce(randomStar(seed), { roof });
  });

  test.each([2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13])(
    'equal arms that are turned and out of true by 1e-%i m',
    (digits) => {
      const random = new Random(digits);
      const [cosine, sine] = [Math.cos(digits), Math.sin(digits)];
      const stray = () => random.next() * 10 ** -digits;
      for (const rings of [...Object.values(EQUAL_ARMS), randomCells(digits, true)]) {
        const moved = rings.map((ring) =>
          ring.map(([x, z]) => [x * cosine - z * sine + stray(), x * sine + z * cosine + stray()]),
        );
        expectCoveredOnce(moved, { roof });
      }
    },
  );

  test.each([3, 5, 6, 8, 24, 64])('a regular polygon of %i sides', (sides) => {
    const corner = (at) => [Math.cos, Math.sin].map((part) => 5 * part((2 * Math.PI * at) / sides));
    expectCoveredOnce([seeds(sides).map(corner)], { roof });
  });
});

test.each(seeds(20))('a hip roof on square corners is as high as the largest square that fits, seed %i', (seed) => {
  const rings = SQUARE_CORNERED[seed] ?? randomCells(seed);
  const surface = surfaceOf(buildRoof(planOf(rings)));
  const gap = (value, a, b) => Math.max(Math.min(a, b) - value, value - Math.max(a, b), 0);
  for (const [x, z] of placesIn(rings, 80, -0.44)) {
    const reach = Math.min(...edgesOf(rings).map(([[a, b], [c, d]]) => Math.max(gap(x, a, c), gap(z, b, d))));
    expect(heightsAt(surface, [x, z])[0]).toBeCloseTo(3 + LIFT + Math.sign(depthIn(rings, [x, z])) * reach, 5);
  }
});

describe('gables', () => {
  /** The peak of each gable's outer face. */
  const peaksOf = (rings) =>
    trianglesOf(
      buildRoof(planOf(rings, { roof: 'gable' })).sheets.filter(({ color, indoors }) => color === 0 && !indoors),
    )
      .map((corners) => corners.sort((a, b) => b[1] - a[1])[0].map((value) => Math.round(value * 1e6) / 1e6 + 0))
      .sort((a, b) => a[0] - b[0] || a[2] - b[2]);

  test('a ridge runs along the longer side, and along X on a square', () => {
    expect(peaksOf([rectangle(8, 6)])).toEqual([
      [-4, 6, 0],
      [4, 6, 0],
    ]);
    expect(peaksOf([rectangle(6, 8)])).toEqual([
      [0, 6, -4],
      [0, 6, 4],
    ]);
    expect(peaksOf([rectangle(6, 6)])).toEqual([
      [-3, 6, 0],
      [3, 6, 0],
    ]);
  });

  test.each(Object.entries({ L: 2, T: 3, plus: 4, U: 2, courtyard: 0 }))(
    'each wing of the %s has one',
    (name, wings) => {
      expect(peaksOf(EQUAL_ARMS[name]).map(([, height]) => height)).toEqual(Array(wings).fill(5));
    },
  );
});

test.each(['hip', 'gable', 'cone'])('the cheap form of a %s faces outward all round', (roof) => {
  // The volume within a surface that is closed from the sides is the same from whatever plane it is measured.
  const footprint = roof === 'cone' ? 3 : AWKWARD['T with a narrow stem'];
  const { sheets } = buildRoof(planOf(footprint, { roof }));
  const slab = trianglesOf(sheets.filter(({ color }) => color !== 0));
  const volume = (x) =>
    slab.reduce((sum, corners) => {
      const facing = areaOf([corners.map(([, y, z]) => [y, z])]);
      return sum + facing * (corners.reduce((total, corner) => total + corner[0], 0) / 3 - x);
    }, 0);
  expect(volume(0)).toBeGreaterThan(1);
  expect(volume(100)).toBeCloseTo(volume(0), 5);
  expect(slab.length).toBeLessThan(roof === 'cone' ? 130 : 60);
});
