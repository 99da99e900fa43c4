import { ok } from 'node:assert/strict';
import { type Entry, type ModelShape, planVillage, type Recipe, type Site } from 'worldloom/settlement';
import { timed } from '../job.js';
import { type Figure, percentile, type SoloJob } from '../solo.js';
import { rollingGround } from '../town.js';

/** `foot` is the share of its width and depth that meets the ground. */
function shape(name: string, width: number, height: number, depth: number, foot = 0.9): ModelShape {
  const [x, z] = [(foot * width) / 2, (foot * depth) / 2];
  const extent = { min: [-width / 2, 0, -depth / 2], max: [width / 2, height, depth / 2] } as const;
  return { name, extent, footprint: Float64Array.of(-x, -z, x, -z, x, z, -x, z), sockets: [] };
}

function entry(model: number, most = 1): Entry {
  return { model, scaleMin: [1, 1, 1], scaleMax: [most, most, most], uniformScale: true, weight: 1, yaw: 0, lift: 0 };
}

const [HOME, CHURCH, TREE, BARREL, FENCE] = [entry(0, 1.25), entry(1), entry(2, 1.5), entry(3), entry(4)];
const RECIPE: Recipe = {
  type: 'village',
  models: [
    shape('home', 8, 6, 6),
    shape('church', 10, 18, 20),
    shape('tree', 4, 7, 4, 0.1),
    shape('barrel', 1, 1, 1),
    shape('fence', 2.5, 1, 0.2),
  ],
  buildings: [
    { id: 'Home', weight: 1, buildings: [HOME], localProps: [TREE, BARREL], minCount: 0 },
    { id: 'Church', weight: 0, buildings: [CHURCH], localProps: [], minCount: 1 },
  ],
  fence: FENCE,
  gate: FENCE,
  centerpiece: BARREL,
  densities: {
    side_road_props: { density: 0.28, entries: [BARREL] },
    scatter_props: { density: 0.65, entries: [TREE] },
  },
};

/** Rolling ground, with a stream 6 m wide that winds through the middle. */
const SITE: Site = {
  heights: ({ x, z }) => Float64Array.from(x).map((east, at) => rollingGround(east, z[at])),
  waterLevels: ({ x, z }) =>
    Float64Array.from(x).map((east, at) =>
      Math.abs(z[at] - 15 * Math.sin(east / 40)) < 3 ? rollingGround(east, z[at]) + 0.5 : -Infinity,
    ),
};

/** The median over seeds, each planned once. The time that the site takes to answer is in it. */
function measure(size: number, seeds: number, most: number): Figure[] {
  const runs = Array.from({ length: seeds }, (_, seed) => {
    const { output, ms } = timed(() => planVillage({ seed, center: [0, 0], size, recipe: RECIPE, site: SITE }));
    const houses = output.placements.filter(({ role }) => role === 'building').length;
    ok(houses >= (0.8 * size * size) / 1900, `Seed ${seed} gave a ${size} m village only ${houses} houses.`);
    return { ms, houses };
  });
  const [ms, houses] = [runs.map((run) => run.ms), runs.map((run) => run.houses)].map((list) => percentile(list, 0.5));
  return [
    { name: `houses${size}`, label: `A ${size} m village: houses`, unit: '', value: houses },
    { name: `planned${size}`, label: `A ${size} m village: planned`, unit: 'ms', value: ms, most },
  ];
}

export const job: SoloJob = { figures: async () => [...measure(150, 25, 100), ...measure(1000, 5, 3000)] };
