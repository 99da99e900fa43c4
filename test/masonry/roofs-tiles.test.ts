// Roofs as they are drawn, judged by rays through their bevelled boxes.

import { describe, expect, test } from 'vitest';
import { Masonry } from '../../src/masonry/index.js';
import { buildRoof } from '../../src/masonry/roofs/roof.js';
import { Random } from '../../src/math/random.js';
import {
  AWKWARD,
  cornersOf,
  depthIn,
  EQUAL_ARMS,
  heightsAt,
  hitsFromAbove,
  hitsOf,
  placesIn,
  planOf,
  randomCells,
  randomStar,
  rectangle,
  solidsOf,
  surfaceOf,
} from './roofs-support.js';

const HOUSE = [rectangle(8, 6)];
const CASES = [
  ...Object.entries({ ...EQUAL_ARMS, ...AWKWARD }).flatMap(([name, rings]) =>
    ['hip', 'gable'].map((roof) => [`${roof} on ${name}`, rings, { roof }]),
  ),
  ...[1, 2, 3, 4].map((seed) => [`cells ${seed}`, randomCells(seed), { roof: 'gable', pitch: 20 + 10 * seed }]),
  ...[1, 2, 3, 4].map((seed) => [`star ${seed}`, randomStar(seed), { roof: 'gable', pitch: 70 - 10 * seed }]),
  ...[15, 70].flatMap((pitch) =>
    ['hip', 'gable'].map((roof) => [`${roof} of ${pitch} degrees`, HOUSE, { roof, pitch }]),
  ),
  [
    'skewed gables',
    [
      [
        [0, 0],
        [9, 0],
        [11, 5],
        [-1, 6],
      ],
    ],
    { roof: 'gable' },
  ],
  ['no overhang', HOUSE, { roof: 'gable', overhang: 0 }],
  ['wide overhang', EQUAL_ARMS.L, { roof: 'gable', overhang: 1.5 }],
  ['tall courses', HOUSE, { roof: 'gable', brickSize: [1, 0.6] }],
  ...[
    [3, 60],
    [0.8, 70],
    [2, 20],
    [9, 40],
  ].map(([radius, pitch]) => [`cone of ${radius} m at ${pitch} degrees`, radius, { pitch }]),
];

describe.each(CASES)('%s', (_, footprint, changes) => {
  const plan = planOf(footprint, changes);
  const cosine = Math.cos((plan.pitch * Math.PI) / 180);

  test('shows only tiles from above, close to the cheap form', () => {
    const built = buildRoof(plan);
    const [solids, surface] = [solidsOf(built), surfaceOf(built)];
    const faults = placesIn(footprint, 400, 0.12 - plan.overhang).filter(([x, z]) => {
      // Joints are open by a finger's breadth, so a ray that goes down one is tried again beside it.
      const tops = [
        [0, 0],
        [0.04, 0.01],
        [-0.01, 0.04],
        [-0.03, -0.03],
      ].values();
      for (const [asideX, asideZ] of tops) {
        const place = [x + asideX, z + asideZ];
        const [top] = hitsFromAbove(solids, place);
        if (!top) return true;
        if (top.form !== 'tile') continue;
        const off = (top.height - heightsAt(surface, place)[0]) * cosine;
        return Math.abs(off) > 0.25 && !top.id.includes('finial');
      }
      return true;
    });
    expect(faults).toEqual([]);
  });

  test('lets no sky be seen from the top of the walls', () => {
    const solids = solidsOf(buildRoof(plan));
    const random = new Random(5);
    const leaks = placesIn(footprint, 500, 0.5).filter(([x, z]) => {
      const [turn, rise] = [2 * Math.PI * random.next(), (Math.PI / 2) * random.next() ** 2];
      const direction = [Math.cos(turn) * Math.cos(rise), Math.sin(rise), Math.sin(turn) * Math.cos(rise)];
      return hitsOf(solids, [x, plan.eaves + 0.012, z], direction).length === 0;
    });
    expect(leaks).toEqual([]);
  });
});

test('a gable goes on with the courses and the face of the wall, and staggers its joints', () => {
  const bricks = solidsOf(buildRoof(planOf(HOUSE, { roof: 'gable' }))).filter(
    ({ form, center }) => form === 'brick' && center[0] > 0,
  );
  const joints = [];
  for (const { center, halfExtents } of bricks) {
    const course = (center[1] - 3) / 0.3 - 0.5;
    expect(course).toBeCloseTo(Math.round(course), 2);
    expect(Math.abs(center[0] + halfExtents[2] - 4)).toBeLessThan(0.013);
    joints[Math.round(course)] ??= [];
    joints[Math.round(course)].push(center[2] + halfExtents[0]);
  }
  expect(joints.length).toBeGreaterThan(8);
  const inner = joints.map((ends) => ends.sort((a, b) => a - b).slice(0, -1));
  for (const [course, ends] of inner.slice(1).entries())
    for (const end of ends)
      expect(Math.min(...inner[course].map((below) => Math.abs(below - end)))).toBeGreaterThan(0.06);
});

test.each([0.15, 0.3, 0.5])(
  'an attic window in courses of %f m is glazed, and the gable round it is closed',
  (course) => {
    const solids = solidsOf(
      buildRoof(planOf([rectangle(9, 7)], { roof: 'gable', windows: true, brickSize: [0.62, course] })),
    );
    const seen = [];
    for (let up = 0.03; up < 2.6; up += 0.07)
      for (let along = -0.83; along < 0.85; along += 0.07) seen.push(hitsOf(solids, [9, 3 + up, along], [-1, 0, 0])[0]);
    expect(seen.filter((hit) => !(hit?.distance < 4.8))).toEqual([]);
    expect(seen.filter(({ solid }) => solid.form === 'glass').length * 0.07 ** 2).toBeGreaterThan(0.35);
  },
);

describe('chimneys', () => {
  test('one that is not over the house is refused', () => {
    const house = { type: 'house', size: [12, 12], courtyards: [rectangle(4, 4)] };
    for (const building of [
      {
        ...house,
        chimneys: [
          [4, 0],
          [0, 0],
        ],
      },
      {
        ...house,
        chimneys: [
          [4, 0],
          [7, 0],
        ],
      },
      {
        type: 'tower',
        chimneys: [
          [1, 0],
          [3, 3],
        ],
      },
    ])
      expect(() => new Masonry().set('house', building)).toThrow(/chimneys\[1\] is at .* no roof/);
  });

  test.each([
    ['a gable roof', HOUSE, { roof: 'gable', chimneys: 2 }],
    ['a pyramid', EQUAL_ARMS.square, { chimneys: 2 }],
    ['a courtyard', EQUAL_ARMS.courtyard, { chimneys: 6 }],
    ['a slanting outline', randomStar(3), { chimneys: 3 }],
    ['a cone', 3, { chimneys: 2, pitch: 60 }],
    [
      'chosen places',
      HOUSE,
      {
        chimneys: [
          [1, 0],
          [-2, 2.4],
        ],
        pitch: 60,
      },
    ],
  ])('on %s they stand apart, within the walls, from under the tiles to above them', (_, footprint, changes) => {
    for (const seed of [1, 2, 3, 4, 5, 6]) {
      const built = buildRoof(planOf(footprint, { ...changes, seed }));
      const surface = surfaceOf(built);
      const places = built.blocks.map(({ center: [x, , z] }) => [x, z]);
      expect(places).toHaveLength(changes.chimneys.length ?? changes.chimneys);
      if (changes.chimneys.length) expect(places).toEqual(changes.chimneys);
      const solids = solidsOf(built);
      for (const [index, place] of places.entries()) {
        expect(places.filter(([x, z]) => Math.hypot(x - place[0], z - place[1]) < 1.1)).toHaveLength(1);
        expect(depthIn(footprint, place)).toBeGreaterThan(0.55);
        const corners = solids
          .filter(({ id, form }) => id.includes(`chimney${index}`) && form === 'brick')
          .flatMap(cornersOf);
        const [foot, top] = [Math.min, Math.max].map((pick) => pick(...corners.map(([, y]) => y)));
        const tiles = corners.flatMap(([x, , z]) => heightsAt(surface, [x, z]));
        expect(foot).toBeLessThan(Math.min(...tiles) - 0.1);
        expect(top).toBeGreaterThan(Math.max(...tiles) + 0.3);
        if (footprint === HOUSE) expect(top).toBeGreaterThan(Math.max(...surface.flat().map(([, y]) => y)) + 0.3);
      }
    }
  });
});

describe('edits', () => {
  test.each([
    ['polygon', EQUAL_ARMS.L],
    ['circle', 3],
  ])('a roof on a %s keeps its tiles when it is moved and turned', (_, footprint) => {
    const plan = planOf(footprint, { roof: 'gable', chimneys: 1 });
    const [home, away] = [plan, { ...plan, center: [100_000, -70], yaw: 90, eaves: 13 }].map(buildRoof);
    const moved = ([x, y, z]) => [100_000 + z, y + 10, -70 - x];
    const strays = (from, to) => Math.hypot(...moved(from).map((value, axis) => value - to[axis])) > 1e-3;
    const [before, after] = [home, away].map(solidsOf);
    expect(after.map(({ id, brightness }) => [id, brightness])).toEqual(
      before.map(({ id, brightness }) => [id, brightness]),
    );
    expect(before.filter(({ center }, at) => strays(center, after[at].center))).toEqual([]);
    const corners = surfaceOf(away).flat();
    expect(
      surfaceOf(home)
        .flat()
        .filter((corner, at) => strays(corner, corners[at])),
    ).toEqual([]);
  });

  test('lengthening a house leaves the chunks at its other end as they were', () => {
    const [short, long] = [20, 21].map(
      (end) =>
        buildRoof(
          planOf(
            [
              [
                [-20, -3],
                [end, -3],
                [end, 3],
                [-20, 3],
              ],
            ],
            { roof: 'gable' },
          ),
        ).chunks,
    );
    const far = short.filter(({ origin }) => origin[0] < 6);
    expect(far.length).toBeGreaterThan(20);
    for (const chunk of far) expect(long.find(({ id }) => id === chunk.id)).toEqual(chunk);
  });

  test.each([
    ['hall', [rectangle(40, 26)]],
    ['rotunda', 14],
    ['maze', randomCells(9)],
  ])('the chunks of a %s are compact and have ids of their own', (_, footprint) => {
    const { chunks } = buildRoof(planOf(footprint, { roof: 'gable', chimneys: [[4, 4]] }));
    expect(new Set(chunks.map(({ id }) => id)).size).toBe(chunks.length);
    for (const chunk of chunks) {
      const solids = solidsOf({ chunks: [chunk] });
      expect(Math.max(...solids.flatMap(({ halfExtents }) => halfExtents))).toBeLessThan(7.5);
      const far = Math.max(
        ...solids.map(({ center }) => Math.hypot(...center.map((value, axis) => value - chunk.origin[axis]))),
      );
      expect(far).toBeLessThan(12);
    }
  });
});
