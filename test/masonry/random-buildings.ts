// Seeded buildings that between them use every option.

import { type Building, type House, Masonry, type Opening, type Wall } from '../../src/masonry/index.js';
import { Random } from '../../src/math/index.js';

function dice(seed, salt) {
  const random = new Random(`${salt} ${seed}`);
  const between = (low, high) => low + (high - low) * random.next();
  return {
    between,
    pick: (list) => list[Math.floor(between(0, list.length))],
    chance: (share) => random.next() < share,
  };
}

const SHAPES = [
  'square',
  'arched',
  'pointed',
  'round',
  [
    [0, -1],
    [1, 0],
    [0, 1],
    [-1, 0],
  ],
];

const OUTLINES = {
  L: [
    [-6, -5],
    [6, -5],
    [6, 0],
    [0, 0],
    [0, 6],
    [-6, 6],
  ],
  T: [
    [-8, -5],
    [8, -5],
    [8, 0],
    [3, 0],
    [3, 7],
    [-3, 7],
    [-3, 0],
    [-8, 0],
  ],
  wedge: [
    [-7, -4],
    [8, 0],
    [-6, 5],
  ],
  hexagon: [
    [5, 0],
    [2.5, 4.3],
    [-2.5, 4.3],
    [-5, 0],
    [-2.5, -4.3],
    [2.5, -4.3],
  ],
};

/** Rolling ground on a slope of up to 25 degrees; level for every fourth seed. */
export function randomGround(seed, [originX, originZ] = [0, 0]) {
  const { between } = dice(seed, 'ground');
  const [level, slopeX, slopeZ, swell, wave] = [
    between(-50, 900),
    between(-0.3, 0.3),
    between(-0.3, 0.3),
    between(0, 1.5),
    between(5, 14),
  ];
  if (seed % 4 === 0) return () => level;
  return (x, z) =>
    level +
    slopeX * (x - originX) +
    slopeZ * (z - originZ) +
    swell * Math.sin((x - originX) / wave) * Math.cos((z - originZ) / wave);
}

function randomOpening({ between, pick, chance }: ReturnType<typeof dice>, at, tallest): Opening {
  const height = between(0.6, Math.min(2.4, tallest - 0.3));
  const sill = chance(0.35) ? 0 : between(0.1, tallest - height);
  return {
    at,
    height,
    sill,
    width: between(0.4, 2.2),
    shape: pick(SHAPES),
    fitting: pick(['none', 'none', 'glass', 'shutters', 'door', 'portcullis']),
  };
}

export function randomWall(seed, [x, z] = [0, 0]): Wall {
  const roll = dice(seed, 'wall');
  const { between, pick, chance } = roll;
  const closed = chance(0.35);
  const count = Math.floor(between(closed ? 3 : 2, 7));
  const [height, thickness, start] = [between(1, 7), pick([0.35, 0.8, 1.2, 1.8, 2.6]), between(0, 6.28)];
  const places = Array.from({ length: count }, (_, at) => {
    const angle = start + ((closed ? 6.28 : 4.2) * (at + between(-0.2, 0.2))) / count;
    const radius = between(8, 17);
    return [x + radius * Math.cos(angle), z + radius * Math.sin(angle)];
  });
  const through = places.map((at) =>
    chance(0.25)
      ? {
          at,
          height: height * between(0.8, 1.4),
          thickness: thickness * between(0.8, 1.3),
          tangent: pick(['auto', 'linear']),
        }
      : at,
  );
  const openings = Array.from({ length: Math.floor(between(0, 4)) }, () => {
    const [at, share] = [Math.floor(between(0, count - 1)), between(0.3, 0.7)];
    return randomOpening(
      roll,
      [0, 1].map((axis) => places[at][axis] + share * (places[at + 1][axis] - places[at][axis])),
      Math.max(height, 1.5),
    );
  });
  return {
    type: 'wall',
    seed,
    through,
    closed,
    height,
    thickness,
    openings,
    tangent: pick(['auto', 'auto', 'linear']),
    crown: pick(height > 3 ? ['coping', 'battlements', 'battlements'] : ['coping', 'coping', 'none']),
    followGround: chance(0.75),
    ivy: seed % 3 === 0 ? 0.5 : 0,
    color: pick(['limestone', 'sandstone', 'granite', 5]),
    brickSize: pick([undefined, undefined, [0.4, 0.2], [0.9, 0.42]]),
  };
}

export function randomHouse(seed, center = [0, 0]): House {
  const roll = dice(seed, 'house');
  const { between, pick, chance } = roll;
  const footprint = pick([
    { radius: between(1.8, 6) },
    { radius: between(2.5, 4) },
    { size: [between(4, 13), between(4, 8)] },
    { size: [between(4, 13), between(4, 8)] },
    { outline: pick(Object.values(OUTLINES)) },
    { outline: pick(Object.values(OUTLINES)) },
    {
      size: [16, 15],
      courtyards: [
        [
          [-3, -3],
          [3, -3],
          [3, 3],
          [-3, 3],
        ],
      ],
    },
  ]);
  const storeys = Math.floor(between(1, 4));
  const around = (angle) => [6 * Math.cos(angle), 0.2 * Math.sin(angle)];
  return {
    type: pick(['house', 'tower']),
    seed,
    center,
    ...footprint,
    storeys,
    yaw: between(-180, 180),
    roof: pick([undefined, undefined, 'hip', 'gable', 'battlements', 'none']),
    openings: Array.from({ length: Math.floor(between(0, 3)) }, () =>
      randomOpening(roll, around(between(0, 6.28)), 2.7 * storeys),
    ),
    windows: chance(0.8),
    color: pick(['limestone', 'sandstone', 'rose', 'brick']),
    roofColor: pick(['terracotta', 'slate']),
  };
}

/** Two walls, which may cross, a house that may stand in one, and a road through them. */
export function randomSite(seed, origin = [0, 0]) {
  const [x, z] = origin;
  const { between } = dice(seed, 'site');
  const ground = randomGround(seed, origin);
  const buildings: Record<string, Building> = {
    first: randomWall(seed, origin),
    second: randomWall(seed + 1000, [x + between(5, 25), z + between(-10, 10)]),
    house: randomHouse(seed, [x + between(-14, 0), z + between(-8, 8)]),
  };
  const road = {
    through: [
      [x + 6, z - 40],
      [x + between(4, 10), z],
      [x + 9, z + 40],
    ],
    width: between(2, 5),
  };
  const masonry = new Masonry({ ground });
  for (const [id, building] of Object.entries(buildings)) masonry.set(id, building);
  masonry.setRoad('road', road);
  return { masonry, ground, buildings, road };
}
