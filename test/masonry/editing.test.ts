import { describe, expect, it } from 'vitest';
import { withPortableMaths } from '../../src/conformance/portable-maths.js';
import { layBricks, listBricks, Masonry } from '../../src/masonry/index.js';
import { contentHash, Random } from '../../src/math/index.js';
import { bricksOf, chunksOf, cornersOf } from './probe.js';
import { randomGround, randomHouse, randomSite, randomWall } from './random-buildings.js';

const SEEDS = Array.from({ length: Number(process.env.SEEDS ?? 8) }, (_, seed) => seed + 1);

function summary(parts) {
  return parts.toSorted((a, b) => (a.id < b.id ? -1 : 1)).map((part) => [part.id, contentHash(part)]);
}

function edited(wall, random) {
  const through = [...wall.through];
  const at = random.integer(0, through.length - 1);
  const [x, z] = Array.isArray(through[at]) ? through[at] : through[at].at;
  const moved = [x + random.between(-4, 4), z + random.between(-4, 4)];
  const choice = random.integer(0, 4);
  if (choice === 0) through.splice(at, 0, moved);
  else if (choice === 1 && through.length > 3) through.splice(at, 1);
  else if (choice === 2)
    return { ...wall, openings: [...wall.openings.slice(1), { at: moved, sill: random.between(0, 1) }] };
  else through[at] = choice === 3 ? moved : { at: [x, z], height: random.between(2, 6) };
  return { ...wall, through };
}

describe('a Masonry', () => {
  it.each(SEEDS)('is, after any edits, what a fresh one would be in any order (seed %i)', (seed) => {
    const random = new Random(seed);
    let { masonry, ground, buildings, road } = randomSite(seed);
    const follower = masonry.follow();
    const heard = new Map();
    for (let step = 0; step < 25; step++) {
      const choice = random.integer(0, 6);
      const id = choice === 3 ? 'house' : choice % 2 ? 'first' : 'second';
      if (choice < 4) {
        buildings[id] =
          id === 'house'
            ? randomHouse(100 * seed + step, [random.between(-15, 15), random.between(-15, 15)])
            : edited(buildings[id] ?? randomWall(step), random);
        masonry.set(id, buildings[id]);
      } else if (choice === 4) {
        road = { ...road, through: road.through.map(([x, z]) => [x + random.between(-3, 3), z]) };
        masonry.setRoad('road', road);
      } else if (choice === 5) {
        const [before, x, z] = [ground, random.between(-20, 20), random.between(-20, 20)];
        ground = (a, b) => before(a, b) - Math.max(0, 1.5 - 0.5 * Math.hypot(a - x, b - z));
        masonry.setGround(ground, [x - 3, z - 3, x + 3, z + 3]);
      } else {
        masonry.delete(id);
        delete buildings[id];
      }
      if (step % 3 === 1) continue;
      const { added, removed } = follower.take();
      for (const part of removed) expect(heard.get(part.id) === part && heard.delete(part.id)).toBe(true);
      for (const part of added) heard.set(part.id, part);
      const fresh = new Masonry({ ground });
      fresh.setRoad('road', road);
      for (const [name, building] of Object.entries(buildings).reverse()) fresh.set(name, building);
      expect(summary([...heard.values()]), `step ${step}, edit ${choice}`).toEqual(summary(fresh.parts()));
    }
  });

  it('lays again only the chunks that an edit touches', () => {
    const through = Array.from({ length: 60 }, (_, at) => [10 * at, 6 * Math.sin(at)]);
    const wall = { type: 'wall', through, height: 6, crown: 'battlements', thickness: 1.6 };
    const house = {
      type: 'house',
      center: [100, 40],
      size: [30, 8],
      windows: false,
      openings: [{ at: [-12, 4], sill: 1 }],
    };
    const masonry = new Masonry({ ground: randomGround(1) });
    masonry.set('wall', wall);
    masonry.set('house', house);
    const follower = masonry.follow();
    const relaid = () => {
      const { added, removed } = follower.take();
      const old = new Set(removed.flatMap((part) => part.chunks));
      return added.flatMap((part) => part.chunks).filter((chunk) => !old.has(chunk));
    };
    expect(relaid().length).toBeGreaterThan(400);

    // Changed in place, as a game would.
    through[30][1] += 1;
    masonry.set('wall', wall);
    const moved = relaid().map(({ origin }) => origin[0]);
    expect([Math.min(...moved), Math.max(...moved) < 320]).toEqual([280, true]);
    masonry.set('house', { ...house, openings: [{ at: [-11.8, 4], sill: 1 }] });
    const slid = relaid();
    expect(slid.length).toBeGreaterThan(0);
    expect(slid.filter(({ extent }) => extent.min[0] > 91 || extent.max[2] < 43).map(({ id }) => id)).toEqual([]);
    masonry.set('wall', wall);
    expect(follower.take()).toEqual({ added: [], removed: [] });
  });

  it.each(SEEDS)('keeps each brick within its chunk and its part, under an id of its own (seed %i)', (seed) => {
    const parts = randomSite(seed).masonry.parts();
    const outside = ({ min, max }, corner) =>
      corner.toArray().some((value, axis) => !(value >= min[axis] && value <= max[axis]));
    for (const { extent, chunks } of parts)
      for (const chunk of chunks)
        expect(
          listBricks([chunk]).filter((brick) =>
            cornersOf(brick).some((corner) => outside(chunk.extent, corner) || outside(extent, corner)),
          ),
        ).toEqual([]);
    const ids = listBricks(parts.flatMap((part) => part.chunks)).map(({ id }) => id);
    expect(new Set(ids).size).toBe(ids.length);
  });

  it('bounds the work of a thread, however long a segment is', () => {
    const masonry = new Masonry();
    masonry.set('wall', {
      type: 'wall',
      through: [
        [0, 0],
        [3, 1],
        [2000, 300],
      ],
      height: 30,
    });
    const runs = new Map();
    for (const { id } of bricksOf(masonry, { box: [0, 0, 300, 300] }))
      runs.set(id.replace(/\/\d+$/, ''), Number(id.split('/').at(-1)) + 1);
    expect(Math.max(...runs.values())).toBeLessThanOrEqual(16);
    expect(Math.max(...masonry.parts().map(({ extent }) => extent.max[0] - extent.min[0]))).toBeLessThan(35);
  });

  it.each([
    [2e7, -2e7],
    [-9e8, 1e9],
  ])('lays the same house at %d, %d to a millimetre', (x, z) => {
    const [near, far] = [
      [0, 0],
      [x, z],
    ].map((center) => {
      const masonry = new Masonry({ ground: () => 7000 });
      masonry.set('house', { type: 'house', center, yaw: 31, storeys: 2 });
      return bricksOf(masonry);
    });
    expect(far.map(({ id }) => id)).toEqual(near.map(({ id }) => id));
    const gaps = near.flatMap((brick, at) => {
      const moved = cornersOf({
        ...far[at],
        center: [far[at].center[0] - x, far[at].center[1], far[at].center[2] - z],
      });
      return cornersOf(brick).map((corner, index) => corner.distanceTo(moved[index]));
    });
    expect(gaps.reduce((most, gap) => Math.max(most, gap))).toBeLessThan(0.001);
  });

  it('uses no maths that differs between engines', async () => {
    const lay = () => {
      const masonry = new Masonry({ ground: (x, z) => 0.1 * x - 0.2 * z });
      for (const [id, building] of Object.entries(buildings)) masonry.set(id, building);
      return contentHash(layBricks(chunksOf(masonry)));
    };
    const { buildings } = randomSite(3);
    expect(await withPortableMaths(async () => lay())).toBe(lay());
  });

  const wall = {
    type: 'wall',
    through: [
      [0, 0],
      [9, 0],
    ],
  };
  it.each([
    [
      {
        ...wall,
        through: [
          [0, 0],
          [4, 4],
          [4, 4],
        ],
      },
      /points 1 and 2 are both at \[4, 4\]/,
    ],
    [
      {
        ...wall,
        through: [
          [0, 0],
          [4, 4],
          [5, 0],
          [0, 0],
        ],
        closed: true,
      },
      /joins its ends itself/,
    ],
    [
      {
        ...wall,
        through: [
          [0, 0],
          [4, 4],
          [5, 0],
          [0, 0],
          [4, 4],
        ],
      },
      /a second time/,
    ],
    [{ ...wall, through: [[0, 0]] }, /two or more points/],
    [
      {
        ...wall,
        through: [
          [0, 0],
          [Number.NaN, 1],
        ],
      },
      /through\[1\]\[0\] is NaN/,
    ],
    [{ ...wall, through: [[0, 0], { at: [3, 1], thickness: -1 }] }, /through\[1\].thickness is -1/],
    [
      {
        ...wall,
        through: [
          [0, 0],
          [1e9, 0],
        ],
      },
      /bricks .* past the limit/,
    ],
    [{ ...wall, heigth: 3 }, /Did you mean "height"/],
    [{ ...wall, color: 16 }, /color is 16/],
    [
      {
        ...wall,
        openings: [
          {
            at: [1, 0],
            shape: [
              [0, 0],
              [2, 0],
              [1, 0.5],
              [1, 2],
            ],
          },
        ],
      },
      /convex/,
    ],
    [{ ...wall, openings: [{ width: 1 }] }, /openings\[0\].at is undefined/],
    [{ type: 'hut' }, /one of wall, house, tower/],
    [{ type: 'house', size: [8, 6], radius: 3 }, /found size and radius/],
    [
      {
        type: 'house',
        outline: [
          [0, 0],
          [5, 5],
          [5, 0],
          [0, 5],
        ],
      },
      /crosses or touches/,
    ],
    [
      {
        type: 'house',
        courtyards: [
          [
            [10, 0],
            [12, 0],
            [12, 2],
          ],
        ],
      },
      /courtyards\[0\] must lie inside/,
    ],
    [{ type: 'house', openings: [{ at: [0, 3], sill: 2.5 }] }, /walls end at 3 m/],
    [{ type: 'tower', radius: 0.5 }, /radius is 0.5/],
  ])('refuses %j, and keeps what it had', (building, message) => {
    const masonry = new Masonry();
    masonry.set('a', wall);
    const before = masonry.parts();
    expect(() => masonry.set('a', building)).toThrow(message);
    expect(masonry.parts()).toEqual(before);
  });

  it('names the place where the ground has no height, and loses no change by it', () => {
    const masonry = new Masonry({ ground: (x) => (x > 5 ? undefined : 0) });
    const follower = masonry.follow();
    masonry.set('a', wall);
    expect(() => follower.take()).toThrow(/the ground at \[[5-9]/);
    masonry.setGround(() => 0);
    expect(follower.take().added).toHaveLength(1);
  });
});
