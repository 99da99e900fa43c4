import { Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { Masonry } from '../../src/masonry/index.js';
import { bricksOf, chunksOf, cornersOf, finderOf, rangeFinderOf } from './probe.js';

function holding(id, building) {
  const masonry = new Masonry();
  masonry.set(id, building);
  return masonry;
}

describe('a wall', () => {
  // Which stretch gives way hangs on hashes of their places.
  it.each([0, 1, 2, 3, 4, 5, 6, 7])('has no hole where it crosses one of its own joints (%i m along)', (x) => {
    const through = [
      [-8, 0],
      [0, 0],
      [8, 0],
      [8, 8],
      [0, 8],
      [0, -8],
    ].map(([along, z]) => [x + along, z]);
    const find = finderOf(bricksOf(holding('wall', { type: 'wall', through, tangent: 'linear' })));
    const places = [-0.25, -0.1, 0.1, 0.25].flatMap((along) =>
      [0.15, 0.45, 2.55, 2.9].map((y) => new Vector3(x + along, y, 0.1)),
    );
    expect(places.filter((place) => find(place).length === 0)).toEqual([]);
  });

  it('joins its walks where it ends on one of its own points', () => {
    const through = [
      [-8, 0],
      [0, 0],
      [8, 0],
      [8, 8],
      [0, 8],
      [0, 0],
    ];
    const wall = { type: 'wall', through, tangent: 'linear', thickness: 2, height: 4.2, crown: 'battlements' };
    const range = rangeFinderOf(chunksOf(holding('wall', wall)));
    const walk = Array.from({ length: 20 }, (_, step) => [
      [0.1, step / 5],
      [step / 5 - 2.1, 0.1],
    ]).flat();
    const heights = walk.map(([x, z]) => 9 - range(new Vector3(x, 9, z), new Vector3(0, -1, 0)));
    expect(Math.max(...heights) - Math.min(...heights)).toBeLessThan(0.1);
  });

  it.each([
    [
      'a wall that ends within it',
      'a',
      {
        type: 'wall',
        through: [
          [0, 8],
          [0, 0.28],
        ],
        thickness: 2,
        height: 2.7,
        crown: 'none',
      },
    ],
    [
      'the same, of a later id',
      'z',
      {
        type: 'wall',
        through: [
          [0, 8],
          [0, 0.28],
        ],
        thickness: 2,
        height: 2.7,
        crown: 'none',
      },
    ],
    ['a house that it grazes', 'a', { type: 'house', center: [0, 3.28], windows: false, door: false }],
  ])('has no trench in its top beside %s', (_, id, other) => {
    for (const height of [2.4, 2.7]) {
      const masonry = holding('m', {
        type: 'wall',
        through: [
          [-8, 0],
          [8, 0],
        ],
        thickness: 2,
        height,
        crown: 'none',
      });
      masonry.set(id, other);
      const find = finderOf(bricksOf(masonry));
      expect([-0.5, 0.1, 0.5].filter((x) => find(new Vector3(x, height - 0.15, 0.13)).length === 0)).toEqual([]);
    }
  });

  it.each([110, 135, 155])(
    'keeps its walk clear, and its outer parapet whole, round a corner of %i degrees',
    (turn) => {
      const way = new Vector3(1, 0, 0).applyAxisAngle(new Vector3(0, 1, 0), (turn * Math.PI) / 180);
      const through = [
        [-14, 0],
        [0, 0],
        [14 * way.x, 14 * way.z],
      ];
      const find = finderOf(
        bricksOf(
          holding('wall', {
            type: 'wall',
            through,
            tangent: 'linear',
            thickness: 3,
            height: 4.2,
            crown: 'battlements',
          }),
        ),
      );
      const steps = Array.from({ length: 80 }, (_, step) => step / 10);
      const walk = steps.flatMap((step) => [-0.7, 0].map((z) => new Vector3(-step, 2.8, z)));
      walk.push(...steps.map((step) => way.clone().multiplyScalar(step).setY(2.8)));
      expect(walk.filter((place) => find(place).length > 0)).toEqual([]);
      expect(steps.filter((step) => find(new Vector3(-step, 2.8, 1.45)).length === 0)).toEqual([]);
    },
  );

  it('leaves no notch in the outer face of a tight bend', () => {
    const through = [
      [1, 0],
      [0, 1],
      [-1, 0],
      [0, -1],
    ];
    const find = finderOf(bricksOf(holding('ring', { type: 'wall', through, closed: true })));
    const places = Array.from(
      { length: 2000 },
      (_, at) => new Vector3(1.25 * Math.cos(at), 1.05 + 0.3 * (at % 2), 1.25 * Math.sin(at)),
    );
    expect(places.filter((place) => find(place).length === 0).length).toBe(0);
  });
});

it.each([1, 1.5, 2])('a tower of radius %f stays round at its door and windows', (radius) => {
  const bricks = bricksOf(holding('tower', { type: 'tower', radius, roof: 'none' })).filter(({ id }) =>
    id.includes('/fill/'),
  );
  const farthest = Math.max(...bricks.flatMap(cornersOf).map(({ x, z }) => Math.hypot(x, z)));
  expect(bricks.length).toBeGreaterThan(0);
  expect(farthest - radius).toBeLessThan(0.3);
});

describe('a house', () => {
  it('frames an opening that is wider than its side in that side alone', () => {
    const outline = [
      [-4, -4],
      [6, -4],
      [6, 0],
      [1, 0],
      [1, 5],
      [-4, 5],
    ];
    const house = { type: 'house', outline, windows: false, openings: [{ at: [-1.5, 5], width: 6 }] };
    const [{ center, halfExtents }] = holding('house', house).parts()[0].openings;
    expect([center[2], halfExtents[2]]).toEqual([expect.closeTo(4.775, 2), expect.closeTo(0.225, 2)]);
  });

  it.each([0, 0.2, 0.45, 1])('has a door whose steps reach a ground that falls by %f to the front', (slope) => {
    const masonry = new Masonry({ ground: (_, z) => -slope * z });
    masonry.set('house', { type: 'house', windows: false });
    const steps = bricksOf(masonry).filter(({ id }) => id.includes('/steps'));
    const last = steps.at(-1).center;
    const tread = Math.max(
      ...steps
        .filter(({ center }) => Math.hypot(center[0] - last[0], center[2] - last[2]) < 0.15)
        .map(({ center }) => center[1]),
    );
    expect(tread + slope * last[2]).toBeLessThan(0.8);
    expect(masonry.parts()[0].openings[0].center[2] > 2.5).toBe(slope < 0.3);
  });
});
