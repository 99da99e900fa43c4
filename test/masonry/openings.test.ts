import { Vector3 } from 'three';
import { describe, expect, it } from 'vitest';
import { Masonry } from '../../src/masonry/index.js';
import { Random } from '../../src/math/index.js';
import { bricksOf, chunksOf, finderOf, rangeFinderOf, toObb, within } from './probe.js';
import { randomGround, randomHouse, randomSite, randomWall } from './random-buildings.js';

const SEEDS = Array.from({ length: Number(process.env.SEEDS ?? 12) }, (_, seed) => seed + 1);

/** Whether a place, from -1 to 1 across and up a hole's box, is in a hole of each shape. */
const HOLES = {
  square: () => true,
  round: (x, y) => x * x + y * y < 1,
  arched: (x, y, width, height) => {
    const rise = Math.min(width, height) / height;
    return y < 1 - rise || x * x + ((y - 1 + rise) / rise) ** 2 < 1;
  },
  pointed: (x, y) => y < -0.2 || Math.abs(x) < (1 - y) / 1.2,
  diamond: (x, y) => Math.abs(x) + Math.abs(y) < 1,
};
const DIAMOND = [
  [0, -1],
  [1, 0],
  [0, 1],
  [-1, 0],
];

function aperturesOf(masonry) {
  return masonry.parts().flatMap((part) => part.openings);
}

describe('openings', () => {
  it.each(SEEDS)('have nothing in their boxes but their own frames (seed %i)', (seed) => {
    const { masonry } = randomSite(seed);
    const bricks = bricksOf(masonry);
    expect(aperturesOf(masonry).length).toBeGreaterThan(0);
    for (const aperture of aperturesOf(masonry)) {
      const box = toObb(aperture);
      const reach = box.halfSize.length();
      const intruders = bricks
        .filter(
          ({ id, center, halfExtents }) =>
            !id.startsWith(`${aperture.id}/`) &&
            box.center.distanceTo(new Vector3(...center)) < reach + Math.hypot(...halfExtents),
        )
        .filter((brick) => toObb(brick).intersectsOBB(box, 1e-9));
      expect(
        intruders.map(({ id }) => id),
        aperture.id,
      ).toEqual([]);
    }
  });

  it.each(Object.keys(HOLES))('of the shape %s are clear right through, and closed all round', (name) => {
    const random = new Random(name);
    for (let trial = 0; trial < 8; trial++) {
      const [width, height, radius] = [
        random.between(0.4, 3),
        random.between(0.5, 3),
        trial % 2 ? random.between(3.5, 9) : 1000,
      ];
      const through = [-7, -3.5, 0, 3.5, 7].map((along) => [
        radius * Math.sin(along / radius),
        radius * (1 - Math.cos(along / radius)),
      ]);
      const opening = {
        at: [0, 0],
        width,
        height,
        sill: trial < 2 ? 0 : random.between(0.4, 1.5),
        shape: name === 'diamond' ? DIAMOND : name,
      };
      const masonry = new Masonry();
      masonry.set('wall', {
        type: 'wall',
        through,
        height: 6,
        thickness: random.between(0.3, 2.2),
        openings: [opening],
      });
      const [aperture] = aperturesOf(masonry);
      expect(aperture.center[1]).toBeCloseTo(opening.sill + height / 2, 6);
      const range = rangeFinderOf(chunksOf(masonry));
      const ahead = within(aperture, 0, 0, 1).sub(within(aperture, 0, 0, 0));
      const reach = aperture.halfExtents[2] + 0.3;
      const faults = [];
      for (let ray = 0; ray < 3000; ray++) {
        const [x, y] = [random.between(-1, 1) * (width / 2 + 0.8), random.between(-1, 1) * (height / 2 + 0.8)];
        const from = within(aperture, x, y, -reach);
        const distance = range(from, ahead);
        const [u, v] = [x / (width / 2), y / (height / 2)];
        const inHole = (scale) =>
          Math.max(Math.abs(u), Math.abs(v)) < scale && HOLES[name](u / scale, v / scale, width, height);
        if (inHole(1) && distance < 2 * reach) faults.push(['blocked', x, y]);
        // A pointed arch is wider than the triangle within it, and a ring of straight stones than its curve.
        const open = name === 'pointed' ? Math.max(Math.abs(u), Math.abs(v)) < 1.03 : inHole(1.07);
        if (!open && from.y > 0 && distance === Infinity) faults.push(['open', x, y]);
      }
      expect(faults, JSON.stringify({ trial, radius, opening })).toEqual([]);
    }
  });

  it.each(SEEDS)('leave no crack in a house whose doors and windows are shut (seed %i)', (seed) => {
    const given = randomHouse(seed);
    // One at most, since two that overlap make one hole, which neither pane fills.
    const house = {
      ...given,
      floors: false,
      roof: given.roof === 'none' ? 'hip' : given.roof,
      openings: given.openings.slice(0, 1).map((opening) => ({ ...opening, fitting: 'glass' })),
    };
    const masonry = new Masonry({ ground: randomGround(seed) });
    masonry.set('house', house);
    const range = rangeFinderOf(chunksOf(masonry));
    const random = new Random(seed);
    const leaks = aperturesOf(masonry).flatMap((aperture) => {
      const [width, height, depth] = aperture.halfExtents;
      const eye = within(aperture, 0, 0, -depth - 0.45);
      return Array.from({ length: 1500 }, () =>
        within(
          aperture,
          random.between(-1, 1) * (width + 0.7),
          random.between(-1, 1) * height + random.between(-0.3, 0.6),
          0,
        ),
      )
        .filter((target) => range(eye, target.clone().sub(eye)) === Infinity)
        .map((target) => [aperture.id, target]);
    });
    expect(leaks).toEqual([]);
  });

  it('keep away from the wall behind a sharp corner', () => {
    const masonry = new Masonry();
    const outline = [
      [-5, -2],
      [7, -2],
      [-5, 3],
    ];
    masonry.set('house', { type: 'house', outline, storeys: 2, door: false });
    const range = rangeFinderOf(chunksOf(masonry));
    const toCorner = Array.from({ length: 400 }, (_, at) =>
      range(new Vector3(-2, 1.5 + 3 * (at % 2), 0), new Vector3(1, 0, -0.002 * at)),
    );
    expect(toCorner).not.toContain(Infinity);
    for (const aperture of aperturesOf(masonry))
      expect(
        range(within(aperture, 0.2, 0.1, -0.2), within(aperture, 0, 0, -1).sub(within(aperture, 0, 0, 0))),
      ).toBeGreaterThan(0.1);
  });

  it.each([0, 1.5, 3, 4.5])('leave whole merlons where a gate raises a wall %d m from one of its points', (x) => {
    const masonry = new Masonry();
    const through = [
      [-20, 0],
      [0, 0],
      [20, 0],
    ];
    masonry.set('wall', {
      type: 'wall',
      through,
      height: 4,
      thickness: 1.6,
      crown: 'battlements',
      openings: [{ at: [x, 0], width: 3, height: 4.5 }],
    });
    const find = finderOf(bricksOf(masonry));
    const overhanging = [];
    for (let along = -9; along < 12; along += 0.04)
      for (let y = 5.25; y < 9; y += 0.3)
        if (find(new Vector3(along, y + 0.3, 0.7)).length > 0 && find(new Vector3(along, y, 0.7)).length === 0)
          overhanging.push([along, y]);
    expect(find(new Vector3(x, 5.55, 0.7))).not.toEqual([]);
    expect(overhanging).toEqual([]);
  });

  it('only shorten, split or drop the bricks of the wall', () => {
    const wall = {
      type: 'wall',
      through: [
        [0, 0],
        [8, 2],
        [16, 0],
      ],
      height: 4,
      thickness: 1.4,
    };
    const slits = Array.from({ length: 40 }, (_, at) => ({
      at: [1 + 0.35 * at, 1],
      width: at % 3 ? 0.12 : 0.3,
      height: 0.5,
      sill: 0.5 + (at % 4) * 0.6,
      shape: 'square',
    }));
    const [whole, cut] = [[], slits].map((openings) => {
      const masonry = new Masonry();
      masonry.set('wall', { ...wall, openings });
      const frames = aperturesOf(masonry).map(({ id }) => id);
      return bricksOf(masonry).filter(({ id }) => !frames.some((frame) => id.startsWith(frame)));
    });
    const byId = new Map(whole.map((brick) => [brick.id, brick]));
    for (const piece of cut) {
      const source = byId.get(piece.id.replace(/\.\d+$/, ''));
      expect([piece.rotation, piece.halfExtents.slice(1), piece.hue]).toEqual([
        source.rotation,
        source.halfExtents.slice(1),
        source.hue,
      ]);
      for (const side of [-1, 1])
        expect(toObb(source, -0.001).containsPoint(within(piece, side * piece.halfExtents[0], 0, 0))).toBe(true);
    }
    expect(cut.filter(({ id }) => /\.\d+$/.test(id)).length).toBeGreaterThan(20);
    expect(new Set(cut.map(({ id }) => id)).size).toBe(cut.length);
  });

  it('are deeper on a curve, unless given a box of their own', () => {
    const depthOf = (footprint, opening = {}) => {
      const masonry = new Masonry();
      masonry.set('tower', {
        type: 'tower',
        ...footprint,
        windows: false,
        openings: [{ at: [0, 3], width: 2, ...opening }],
      });
      return 2 * aperturesOf(masonry)[0].halfExtents[2];
    };
    expect(depthOf({ size: [6, 6] })).toBeCloseTo(0.7, 6);
    expect(depthOf({ radius: 3 })).toBeGreaterThan(0.7 + 2.3 - Math.sqrt(2.3 ** 2 - 1));
    expect(depthOf({ radius: 3 }, { depth: 2.5, yaw: 20 })).toBe(2.5);
  });

  it.each(SEEDS)('are open in the colliders, which are solid where the walls are (seed %i)', (seed) => {
    const { masonry, ground } = randomSite(seed);
    const find = finderOf(masonry.parts().flatMap((part) => part.blocks.filter((block) => !block.passable)));
    const random = new Random(seed);
    for (const aperture of aperturesOf(masonry)) {
      const places = Array.from({ length: 50 }, () =>
        within(aperture, ...aperture.halfExtents.map((half) => 0.98 * random.between(-half, half))),
      );
      expect(places.flatMap(find), aperture.id).toEqual([]);
    }
    // A box is cut square through the wall's whole thickness, so beside a slanting opening it draws back farther.
    const holes = aperturesOf(masonry).map((aperture) => toObb(aperture, -1));
    const body = bricksOf(masonry)
      .filter(({ id }) => /^\w+\/[\w-]+\/\d+\/\d+\/\d+$/.test(id))
      .map(({ center }) => new Vector3(...center))
      .filter((place) => place.y > ground(place.x, place.z) && !holes.some((hole) => hole.containsPoint(place)));
    const share = body.filter((place) => find(place).length > 0).length / body.length;
    expect(share).toBeGreaterThan(0.97);
  });

  const bent = SEEDS.filter((seed) => randomWall(seed).through.length > 2);
  it.each(bent)('clear a road that crosses a wall anywhere, at a bend or a corner too (seed %i)', (seed) => {
    const wall = { ...randomWall(seed), openings: [] };
    const ground = randomGround(seed);
    const random = new Random(seed);
    for (const point of wall.through.slice(1, -1)) {
      const [x, z] = Array.isArray(point) ? point : point.at;
      const way = new Vector3(x, 0, z).normalize().applyAxisAngle(new Vector3(0, 1, 0), random.between(-0.15, 0.15));
      const shift = random.between(-1.5, 1.5);
      const at = (along, side) => [
        x + along * way.x - (side + shift) * way.z,
        z + along * way.z + (side + shift) * way.x,
      ];
      const masonry = new Masonry({ ground });
      masonry.set('wall', wall);
      masonry.setRoad('road', { through: [at(-9, 0), at(9, 0)], width: 3 });
      const find = finderOf(bricksOf(masonry, { box: [x - 6, z - 6, x + 6, z + 6] }));
      const blocked = [];
      for (let along = -5; along < 5; along += 0.1) {
        for (const [side, up] of [
          [-1.45, 0.1],
          [1.45, 0.1],
          [0, 0.1],
          [0, 1.8],
        ]) {
          const [px, pz] = at(along, side);
          blocked.push(
            ...find(new Vector3(px, ground(px, pz) + up, pz)).map(({ id }) => `${id} ${along} ${side} ${up}`),
          );
        }
      }
      expect(blocked).toEqual([]);
    }
  });

  it.each([90, 60, 35])(
    'let a road through at %i degrees, in a wall of any height, for as long as it is there',
    (degrees) => {
      const ground = (x, z) => 0.1 * x + 0.05 * z;
      const way = new Vector3(Math.cos((degrees * Math.PI) / 180), 0, Math.sin((degrees * Math.PI) / 180));
      for (const height of [1.2, 9]) {
        const masonry = new Masonry({ ground });
        masonry.set('wall', {
          type: 'wall',
          through: [
            [-20, 1],
            [0, 0],
            [20, 1],
          ],
          height,
          thickness: 1.4,
        });
        const closed = bricksOf(masonry);
        masonry.setRoad('road', { through: [-30, 0, 30].map((along) => [along * way.x, along * way.z]), width: 5 });
        expect(aperturesOf(masonry)).toHaveLength(1);
        const find = finderOf(bricksOf(masonry));
        for (let along = -6; along < 6; along += 0.1) {
          for (const [side, up] of [
            [-2.5, 0.02],
            [2.5, 0.02],
            [-2.5, 2],
            [2.5, 2],
            [0, 0.02],
            [0, 4],
          ]) {
            const [x, z] = [along * way.x - side * way.z, along * way.z + side * way.x];
            expect(find(new Vector3(x, ground(x, z) + up, z))).toEqual([]);
          }
        }
        expect(rangeFinderOf(chunksOf(masonry))(new Vector3(0, 1, 0), new Vector3(0, 1, 0))).toBeLessThan(5);
        masonry.deleteRoad('road');
        expect(bricksOf(masonry)).toEqual(closed);
      }
    },
  );
});
