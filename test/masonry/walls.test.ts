import { Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { listBricks, Masonry } from '../../src/masonry/index.js';
import { Random } from '../../src/math/index.js';
import { Spline } from '../../src/path/index.js';
import { bricksOf, chunksOf, cornersOf, finderOf, rangeFinderOf } from './probe.js';
import { randomGround, randomSite, randomWall } from './random-buildings.js';

const SEEDS = Array.from({ length: Number(process.env.SEEDS ?? 12) }, (_, seed) => seed + 1);

function built(buildings, ground?) {
  const masonry = new Masonry({ ground });
  for (const [id, building] of Object.entries(buildings)) masonry.set(id, building);
  return masonry;
}

/** Places on a wall's centre line, by the path kernel, each with the unit vector across it. */
function stationsOf({ through, closed, tangent }, step) {
  const points = through.map((point) => (Array.isArray(point) ? point : { at: point.at, tangent: point.tangent }));
  const spline = new Spline({ points, closed, tangent });
  return Array.from({ length: Math.floor((spline.length - 0.2) / step) }, (_, at) => {
    const { position, tangent: ahead } = spline.at(0.1 + at * step);
    return { place: new Vector3(...position), across: new Vector3(-ahead[2], 0, ahead[0]) };
  });
}

function leastOf(wall, name) {
  return Math.min(...wall.through.map((point) => point[name] ?? wall[name]));
}

describe('a wall', () => {
  it.each(SEEDS)('is solid from under the ground up, with no pinhole (seed %i)', (seed) => {
    const wall = { ...randomWall(seed), openings: [], followGround: true };
    const ground = randomGround(seed);
    const range = rangeFinderOf(chunksOf(built({ wall }, ground)));
    const random = new Random(seed);
    const body = leastOf(wall, 'height') * (wall.crown === 'battlements' ? 0.3 : 0.45);
    const holes = stationsOf(wall, 0.013).filter(({ place, across }) => {
      const y = ground(place.x, place.z) + random.between(-0.15, body);
      return range(place.clone().setY(y).addScaledVector(across, -2), across) > 4;
    });
    expect(holes).toEqual([]);
  });

  it.each([20, 45, 65])('reaches the ground along both faces on a slope of %i degrees', (slope) => {
    const ground = (x, z) => Math.tan((slope * Math.PI) / 180) * (0.8 * x + 0.6 * z) + 0.4 * Math.sin(x);
    const wall = {
      type: 'wall',
      through: [
        [0, 0],
        [12, 3],
        [14, 16],
        [2, 22],
      ],
      thickness: 1.6,
      height: 4,
    };
    const find = finderOf(bricksOf(built({ wall }, ground)));
    const hanging = stationsOf(wall, 0.07).flatMap(({ place, across }) =>
      [-0.74, 0.74]
        .map((side) => place.clone().addScaledVector(across, side))
        .filter((foot) => find(foot.setY(ground(foot.x, foot.z) - 0.05)).length === 0),
    );
    expect(hanging).toEqual([]);
  });

  it('has the height and the thickness given at each point', () => {
    const through = [
      { at: [0, 0], height: 2, thickness: 0.6 },
      { at: [15, 0], height: 5.35, thickness: 2 },
      { at: [30, 0], height: 5.35, thickness: 2 },
    ];
    const range = rangeFinderOf(chunksOf(built({ wall: { type: 'wall', through } })));
    const top = (x) => 20 - range(new Vector3(x, 20, 0.2), new Vector3(0, -1, 0));
    const face = (x, side) => 9 - range(new Vector3(x, 1.05, 9 * side), new Vector3(0, 0, -side));
    expect(Math.abs(top(0.1) - 2)).toBeLessThan(0.25);
    expect(top(22.1)).toBeCloseTo(5.35, 1);
    for (const side of [-1, 1])
      for (const [x, half] of [
        [0.2, 0.31],
        [7.6, 0.65],
        [22.1, 1],
      ])
        expect(face(x, side)).toBeCloseTo(half, 1);
  });

  it('has bricks of uneven length whose joints never meet those of the next course', () => {
    const wall = {
      type: 'wall',
      through: [
        [0, 0],
        [17, 0],
        [41, 0],
      ],
      crown: 'none',
      height: 6,
    };
    const bricks = bricksOf(built({ wall })).filter(
      ({ center, halfExtents }) => center[1] > 0 && center[0] + halfExtents[0] < 40.9,
    );
    const joints = new Map();
    for (const { center, halfExtents } of bricks) {
      const course = Math.floor(center[1] / 0.3);
      joints.set(course, [...(joints.get(course) ?? []), center[0] + halfExtents[0]]);
    }
    expect(joints.size).toBe(20);
    for (let course = 1; course < 20; course++)
      for (const x of joints.get(course))
        expect(Math.min(...joints.get(course - 1).map((other) => Math.abs(other - x)))).toBeGreaterThan(0.05);
    const lengths = bricks.map(({ halfExtents }) => 2 * halfExtents[0]).sort((a, b) => a - b);
    expect(lengths[Math.floor(0.9 * lengths.length)] / lengths[Math.floor(0.1 * lengths.length)]).toBeGreaterThan(1.3);
  });

  it('has merlons and crenels at an even spacing', () => {
    const wall = {
      type: 'wall',
      through: [
        [0, 0],
        [38, 0],
      ],
      crown: 'battlements',
      height: 6,
      thickness: 2,
    };
    const find = finderOf(bricksOf(built({ wall })));
    const solid = Array.from({ length: 760 }, (_, at) => find(new Vector3(0.025 + at * 0.05, 5.8, 1)).length > 0);
    const starts = solid.flatMap((here, at) => (here && solid[at - 1] === false ? [at * 0.05] : []));
    expect(starts.length).toBeGreaterThan(17);
    for (let at = 1; at < starts.length; at++) expect(starts[at] - starts[at - 1]).toBeCloseTo(38 / starts.length, 0);
    expect([find(new Vector3(19, 5, 0)).length, find(new Vector3(19.1, 4.05, 0.3)).length]).toEqual([0, 1]);
  });

  it('bonds a square corner: its stones run along each side by turns', () => {
    const wall = {
      type: 'wall',
      through: [
        [-8, 0],
        [0, 0],
        [0, 8],
      ],
      tangent: 'linear',
      thickness: 0.5,
    };
    const find = finderOf(bricksOf(built({ wall })));
    const ways = [0, 1, 2, 3, 4, 5, 6, 7].map((course) => {
      const stones = find(new Vector3(0.1, 0.15 + 0.3 * course, -0.1));
      expect(stones).toHaveLength(1);
      const corners = cornersOf(stones[0]);
      return corners.some(({ x }) => x < -0.45) ? 'x' : corners.some(({ z }) => z > 0.45) ? 'z' : 'neither';
    });
    expect(ways.join('')).toMatch(/^(xz){4}$|^(zx){4}$/);
  });

  it.each([10, 40, 75, 90, 110, 150, 172])(
    'has a closed corner of %i degrees, with nothing standing out of it',
    (degrees) => {
      for (const [thickness, side] of [
        [0.5, 1],
        [1.9, -1],
      ]) {
        const end = [10 * Math.cos((degrees * Math.PI) / 180), 10 * side * Math.sin((degrees * Math.PI) / 180)];
        const wall = { type: 'wall', through: [[-10, 0], [0, 0], end], tangent: 'linear', thickness };
        const bricks = bricksOf(built({ wall }));
        const find = finderOf(bricks);
        for (let angle = 0; angle < 6.28; angle += 0.2)
          for (const y of [0.15, 0.45, 2.9])
            expect(
              find(new Vector3(Math.cos(angle), 0, Math.sin(angle)).multiplyScalar(0.42 * thickness).setY(y)),
            ).not.toEqual([]);
        const line = new Spline({ points: wall.through, tangent: 'linear' });
        const near = bricks.filter(({ center }) => Math.hypot(center[0], center[2]) < 3);
        const farthest = Math.max(...near.flatMap(cornersOf).map(({ x, z }) => line.nearest([x, z]).gap));
        expect(farthest).toBeLessThan(Math.SQRT2 * (thickness / 2 + 0.08));
      }
    },
  );

  it('passes through a wall that crosses it on every other course', () => {
    const [a, b] = [
      [
        [-9, 0],
        [9, 0],
      ],
      [
        [0, -9],
        [0, 9],
      ],
    ].map((through) => ({ type: 'wall', through }));
    const find = finderOf(bricksOf(built({ a, b })));
    const owners = [0, 1, 2, 3, 4, 5].map((course) =>
      [...new Set(find(new Vector3(0.03, 0.15 + 0.3 * course, 0.02)).map(({ id }) => id[0]))].join(''),
    );
    expect(owners.join(' ')).toMatch(/^(a b a b a b|b a b a b a)$/);
  });

  // At seed 54 one wall runs through the nook inside another's corner.
  it.each([...new Set([...SEEDS, 54])])('leaves no hole where it meets another wall or a house (seed %i)', (seed) => {
    const { buildings, ground } = randomSite(seed);
    const closed = Object.entries(buildings).map(([id, building]) => [
      id,
      { ...building, openings: [], ...(id === 'house' && { windows: false, door: false }) },
    ]);
    const together = built(Object.fromEntries(closed), ground);
    const find = finderOf(bricksOf(together));
    const house = together.parts({ building: 'house' })[0];
    const roofed = rangeFinderOf(house.chunks);
    const kept = new Set(bricksOf(together).map(({ id, halfExtents }) => `${id} ${halfExtents}`));
    const lost = closed
      .slice(0, 2)
      .flatMap(([id, wall]) => bricksOf(built({ [id]: wall }, ground)))
      .filter(({ id, halfExtents }) => !kept.has(`${id} ${halfExtents}`) && /\/\d+(\+\d+)?\/\d+\/[\d.]+$/.test(id))
      .map(({ center }) => new Vector3(...center))
      .filter((place) => place.y > ground(place.x, place.z) && find(place).length === 0);
    const indoors = (place) =>
      roofed(place, new Vector3(0, 1, 0)) < Infinity ||
      [0.3, 1.9, 3.4, 5].every((angle) => roofed(place, new Vector3(Math.cos(angle), 0, Math.sin(angle))) < Infinity);
    expect(lost.filter((place) => !indoors(place))).toEqual([]);
  });

  it('stops inside a tower, in its bricks and its colliders', () => {
    const masonry = built({
      wall: {
        type: 'wall',
        through: [
          [-15, 0.4],
          [15, 0],
        ],
        height: 5,
        thickness: 1.5,
        crown: 'battlements',
      },
      tower: { type: 'tower', radius: 4 },
    });
    const parts = masonry.parts({ building: 'wall' });
    for (const boxes of [bricksOf(masonry, { building: 'wall' }), parts.flatMap((part) => part.blocks)]) {
      const find = finderOf(boxes);
      for (const y of [0.7, 1.0, 2.5, 3.6]) {
        for (const x of [-3.2, -1, 0, 2, 3.2]) expect(find(new Vector3(x, y, 0.75))).toEqual([]);
        for (const x of [-4.05, 4.05]) expect(find(new Vector3(x, y, 0.8))).not.toEqual([]);
      }
    }
  });

  it('keeps the bricks of untouched segments when a point is added at either end', () => {
    for (const seed of SEEDS) {
      const wall = {
        ...randomWall(seed),
        closed: false,
        openings: [],
        through: [
          [0, 0],
          [9, 4],
          [20, 1],
          [31, 7],
          [43, 2],
          [52, 5],
        ],
      };
      const before = built({ wall }, randomGround(seed));
      const after = built({ wall: { ...wall, through: [[-8, 9], ...wall.through, [60, -4]] } }, randomGround(seed));
      const middle = (masonry) => listBricks(chunksOf(masonry).filter(({ origin: [x] }) => x > 9.5 && x < 42.5));
      expect(middle(before).length).toBeGreaterThan(100);
      expect(middle(after)).toEqual(middle(before));
    }
  });

  it('builds a cusp, a hairpin tighter than itself and a handle of no length, without NaN', () => {
    const lines = [
      [
        [0, 0],
        [10, 0],
        [0, 0.001],
      ],
      [
        [0, 0],
        [10, 0],
        [10, 0.3],
        [0, 0.3],
      ],
      [{ at: [0, 0], out: [0, 0] }, { at: [10, 0], in: [0, 0], out: [0, 0] }, [10, 9]],
      [
        { at: [0, 0], out: [30, 9] },
        { at: [4, 0], in: [-30, 9] },
      ],
      [
        [0, 0],
        [0.02, 0],
      ],
    ];
    for (const through of lines) {
      const masonry = built({ wall: { type: 'wall', through, thickness: 2, height: 5, crown: 'battlements' } });
      const numbers = [...bricksOf(masonry), ...masonry.parts().flatMap((part) => part.blocks)].flatMap((box) => [
        ...box.center,
        ...box.rotation,
        ...box.halfExtents,
      ]);
      expect(numbers.length).toBeGreaterThan(0);
      expect(numbers.filter((value) => !(Math.abs(value) < 40))).toEqual([]);
    }
  });
});
