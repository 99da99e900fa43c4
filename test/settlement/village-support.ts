// Recipes and sites to plan on, made of formulas so that the tests know the truth everywhere.

import type { Entry, ModelShape, Recipe, Site } from '../../src/settlement/index.js';

/** A box on a footprint, which may be smaller and off its centre. */
export function model(
  name,
  [width, height, depth],
  foot = [-width / 2, -depth / 2, width / 2, depth / 2],
  sockets = [],
) {
  const [a, b, c, d] = foot;
  const extent = { min: [-width / 2, 0, -depth / 2], max: [width / 2, height, depth / 2] };
  return { name, extent, footprint: Float64Array.of(a, b, c, b, c, d, a, d), sockets } as unknown as ModelShape;
}

export function entry(model: number, least = 1, most = least, more = {}): Entry {
  const [scaleMin, scaleMax] = [least, most].map((scale) => [scale, scale, scale] as const);
  return { model, scaleMin, scaleMax, uniformScale: true, weight: 1, yaw: 0, lift: 0, ...more };
}

const door = (x, z, yaw) => [{ name: 'door', position: [x, 0, z], yaw }];
const MODELS = [
  model('cottage', [8.6, 6, 6.2], [-4, -2.8, 4, 2.8], door(1.5, 2.8, 0)),
  model('gable', [6, 7, 8.4]),
  model('church', [11, 18, 20], [-5, -9.5, 4, 8], door(4, 3, 90)),
  model('barn', [8, 7, 13]),
  model('tree', [5, 8, 5], [-0.3, -0.3, 0.3, 0.3]),
  model('barrel', [0.8, 1, 0.8]),
  model('fence', [2.5, 1.1, 0.15]),
  model('gate', [4.5, 2, 0.3]),
  model('well', [2.4, 3, 2.4]),
  model('cart', [3, 1.4, 1.6]),
  model('fence along z', [0.15, 1.1, 2.5]),
  model('tile', [4, 0.1, 4]),
];

/** `scale` is that of the buildings. */
export function villageRecipe(scale = 1, more: Partial<Recipe> = {}): Recipe {
  const localProps = [entry(4, 0.7, 1), entry(5), entry(9)];
  const homes = [entry(0, 0.9 * scale, 1.15 * scale), entry(1, 0.9 * scale, 1.1 * scale)];
  return {
    type: 'village',
    models: MODELS,
    buildings: [
      { id: 'Home', weight: 10, buildings: homes, localProps, minCount: 0 },
      { id: 'Church', weight: 1, buildings: [entry(2, scale)], localProps: [entry(4)], minCount: 1, maxCount: 1 },
      { id: 'Barn', weight: 1, buildings: [entry(3, scale, scale, { yaw: 90 })], localProps, minCount: 0 },
    ],
    fence: entry(6),
    gate: entry(7),
    centerpiece: entry(8),
    densities: {
      side_road_props: { density: 0.28, entries: [entry(5), entry(9)] },
      scatter_props: { density: 0.65, entries: [entry(4, 0.7, 1.3)] },
    },
    ...more,
  };
}

export interface Terrain {
  height(x: number, z: number): number;
  /** Metres from the water's edge, negative in it. */
  toWater?(x: number, z: number): number;
}

const hills = (seed: number, rise: number) => (x: number, z: number) =>
  rise * (Math.sin(x / 47 + seed) * Math.cos(z / 59 - 2 * seed) + 0.3 * Math.sin((x + 1.3 * z) / 31 + 3 * seed));

export const TERRAINS: Record<string, (seed: number) => Terrain> = {
  flat: () => ({ height: () => 0 }),
  hilly: (seed) => ({ height: hills(seed, 9) }),
  slope: (seed) => ({ height: (x, z) => Math.tan(Math.PI / 9) * (x * Math.cos(seed) + z * Math.sin(seed)) }),
  /** A river 12 m wide winds through the origin. Its water is level, at -1. */
  river: (seed) => {
    const toWater = (x: number, z: number) => {
      const [along, across] = [x * Math.cos(seed) + z * Math.sin(seed), z * Math.cos(seed) - x * Math.sin(seed)];
      return Math.abs(across - 12 * Math.sin(along / 35)) / Math.hypot(1, (12 / 35) * Math.cos(along / 35)) - 6;
    };
    const height = (x: number, z: number) => {
      const bank = toWater(x, z);
      return bank < 3 ? Math.max(bank / 2, -1) - 1 : 0.5 + Math.min((bank - 3) / 60, 1) * (3 + hills(seed, 2)(x, z));
    };
    return { height, toWater };
  },
};

export function siteOf({ height, toWater }: Terrain, more: Partial<Site> = {}): Site {
  return {
    heights: ({ x, z }) => Float64Array.from(x, (_, at) => height(x[at], z[at])),
    waterLevels:
      toWater && (({ x, z }) => Float64Array.from(x, (_, at) => (toWater(x[at], z[at]) < 2 ? -1 : -Infinity))),
    ...more,
  };
}

/** A road 5 m wide that winds past the origin, `aside` metres from it. */
export function roadPast(seed: number, aside = 0) {
  const points = Array.from({ length: 401 }, (_, at) => {
    const [along, across] = [3 * (at - 200), aside + 9 * Math.sin((at - 200) / 13)];
    return [along * Math.cos(seed) - across * Math.sin(seed), 0, along * Math.sin(seed) + across * Math.cos(seed)];
  });
  return { id: 'highway', points: Float64Array.from(points.flat()), widths: new Float64Array(401).fill(5) };
}
