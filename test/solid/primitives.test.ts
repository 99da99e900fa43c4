import { describe, expect, test } from 'vitest';
import { Random } from 'worldloom/math';
import { box, capsule, cone, cylinder, extrude, revolve, sphere, stairs, torus } from 'worldloom/solid';
import { expectClosed, polygonArea, rectangle, trianglesOf, worstNormal } from './measure.js';

const { PI } = Math;
const shoelace = (ring) =>
  Math.abs(ring.reduce((sum, [x, z], at) => sum + x * ring.at(at - 1)[1] - z * ring.at(at - 1)[0], 0)) / 2;
const vase = [
  [1, 0],
  [2, 0],
  [2, 3],
  [1, 3],
];

describe('closed, facing out and of the analytic volume:', () => {
  test.each([
    ['box', box({ size: [2, 3, 4] }), { volume: 24 }],
    ['sphere', sphere({ radius: 2, segments: 64 }), { volume: (32 * PI) / 3, within: 0.005 }],
    ['cylinder', cylinder({ radius: 2, height: 3, segments: 7 }), { volume: 3 * polygonArea(2, 7) }],
    ['cone', cone({ radius: 2, height: 3, segments: 5 }), { volume: polygonArea(2, 5) }],
    ['cut cone', cone({ radius: 2, topRadius: 1, height: 3, segments: 9 }), { volume: 7 * polygonArea(1, 9) }],
    ['capsule', capsule({ radius: 1, height: 5, segments: 64 }), { volume: 3 * PI + (4 * PI) / 3, within: 0.005 }],
    ['capsule with no shaft', capsule({ radius: 1, height: 2, segments: 64 }), { volume: (4 * PI) / 3, within: 0.005 }],
    [
      'torus',
      torus({ radius: 3, tubeRadius: 1, segments: 64, tubeSegments: 48 }),
      { volume: 6 * PI * PI, within: 0.005, genus: 1 },
    ],
    ['stairs', stairs({ steps: 4, rise: 0.2, run: 0.3, width: 2 }), { volume: 10 * 0.2 * 0.3 * 2 }],
    ['one step', stairs({ steps: 1, rise: 1, run: 2, width: 3 }), { volume: 6 }],
    [
      'revolved to the axis',
      revolve({
        profile: [
          [2, 3],
          [2, 0],
        ],
        segments: 6,
      }),
      { volume: 3 * polygonArea(2, 6) },
    ],
    [
      'revolved ring',
      revolve({ profile: vase, closed: true, segments: 6 }),
      { volume: 9 * polygonArea(1, 6), genus: 1 },
    ],
    [
      'a quarter of a ring',
      revolve({ profile: vase, closed: true, angle: 90, segments: 3 }),
      { volume: (9 * polygonArea(1, 12)) / 4 },
    ],
    [
      'a wedge on the axis',
      revolve({
        profile: [
          [0, 0],
          [2, 1],
          [0, 3],
        ],
        angle: 270,
        segments: 9,
      }),
      { volume: 0.75 * polygonArea(2, 12) },
    ],
  ])('%s', (_, solid, expected) => {
    const { volume } = expectClosed(solid, expected);
    expect(solid.volume).toBeCloseTo(volume, 3);
    expect(worstNormal(solid.toMesh())).toBeGreaterThan(0.76);
  });

  test.each([1, 2, 3, 4, 5, 6])('a jagged outline with holes and corners in line, seed %i', (seed) => {
    const random = new Random(seed);
    const star = Array.from({ length: 40 }, (_, at) => {
      const radius = random.between(8, 20);
      return [radius * Math.cos((at * PI) / 20), radius * Math.sin((at * PI) / 20)];
    });
    const frame = [
      [-6, -6],
      [-4, -6],
      [0, -6],
      [6, -6],
      [6, -4],
      [6, 6],
      [0, 6],
      [-6, 6],
      [-6, -6],
    ];
    const holes = [-4, -1, 2].flatMap((x) => [-4, -1, 2].map((z) => rectangle(x, z, random.integer(1, 2), 2)));
    for (const outline of [star, star.toReversed(), frame]) {
      const area = holes.reduce((left, hole) => left - shoelace(hole), shoelace(outline));
      const perimeter = [outline, ...holes].flatMap((ring) =>
        ring.map(([x, z], at) => Math.hypot(x - ring.at(at - 1)[0], z - ring.at(at - 1)[1])),
      );
      const found = expectClosed(extrude({ outline, holes, height: 2 }), { volume: 2 * area, genus: 9 });
      // Triangles that overlapped or were turned over would add area.
      expect(found.area).toBeCloseTo(2 * area + 2 * perimeter.reduce((sum, side) => sum + side), 2);
    }
  });
});

test('origin modes put that point of the box at zero, and an outline stays where it was drawn', () => {
  const least = (origin) => box({ size: [2, 4, 6], origin }).extent.min;
  expect([undefined, 'center', 'top', 'corner'].map(least)).toEqual([
    [-1, 0, -3],
    [-1, -2, -3],
    [-1, -4, -3],
    [0, 0, 0],
  ]);
  expect(extrude({ outline: rectangle(5, 7, 1, 2), height: 3 }).extent).toEqual({ min: [5, 0, 7], max: [6, 3, 9] });
});

test('a round solid with an odd number of sides keeps its axis on the origin', () => {
  for (const solid of [cylinder({ segments: 3 }), cone({ segments: 5, origin: 'center' })]) {
    const radii = trianglesOf(solid.toMesh())
      .flat()
      .map(([x, , z]) => Math.hypot(x, z).toFixed(5));
    expect(new Set(radii)).toEqual(new Set(['0.00000', '0.50000']));
  }
});

test('stairs climb toward -Z', () => {
  const top = trianglesOf(stairs({ steps: 4, rise: 1, run: 1 }).toMesh())
    .flat()
    .filter(([, y]) => y === 4);
  expect(new Set(top.map(([, , z]) => z))).toEqual(new Set([-1, -2]));
});

test.each([
  [() => box({ size: [1, 0, 1] }), 'size is 0'],
  [() => sphere({ radius: Number.NaN }), 'radius is NaN'],
  [() => sphere({ segments: 1e9 }), 'from 3 to 1000'],
  [() => box({ origin: 'middle' }), 'one of base, center, top, corner'],
  [() => capsule({ radius: 1, height: 1 }), 'at least twice the radius'],
  [() => torus({ radius: 1, tubeRadius: 1 }), 'less than the radius'],
  [
    () =>
      extrude({
        outline: [
          [0, 0],
          [1, 1],
          [1, 0],
          [0, 1],
        ],
      }),
    'from [1, 0] to [0, 1] that crosses',
  ],
  [
    () =>
      extrude({
        outline: [
          [0, 0],
          [1, 0],
          [2, 0],
        ],
      }),
    'crosses or touches',
  ],
  [() => extrude({ outline: rectangle(0, 0, 1, 1), holes: [rectangle(5, 5, 1, 1)] }), 'holes[0] must lie inside'],
  [
    () =>
      revolve({
        profile: [
          [1, 0],
          [-1, 1],
        ],
      }),
    'profile[1] is [-1, 1]',
  ],
])('bad input is refused: %#', (make, message) => {
  expect(make).toThrow(message);
});
