// A small settled world for any seed. Tests check a few; scripts/sweep-settlements.mjs, a thousand.
import { join } from 'node:path';
import { loadWorld } from 'worldloom';
import { checkWorld } from 'worldloom/check';
import { Random } from 'worldloom/math';

/** How far from its middle, in metres, a world may lie on each survey. */
const SURVEYS = { 'bigtujunga.tif': 8000, 'elev_float32.tif': 1300, 'srtm_boulder.asc': 600 };
const SIZES = { village: [80, 170], farm: [50, 110], cemetery: [30, 70] };

/** Each gives nodes that end in `land`. */
const GROUNDS = {
  flat: ({ terrain }) => ({ land: terrain(0) }),
  hilly: ({ terrain, whole }) => ({
    hills: { type: 'noise', wavelength: whole(200, 500), octaves: 5, amplitude: whole(12, 45) },
    land: terrain('hills'),
  }),
  // A trough that falls to the south, so that a river runs through the middle or close by it.
  riverside: ({ terrain, whole, half }) => ({
    axis: { type: 'path', through: [-2, -0.4, 0.4, 2].map((z) => [whole(-30, 30), z * half]) },
    flanks: { type: 'remap', input: 'axis.distance', from: [0, 200], to: [0, whole(8, 26)] },
    south: { type: 'coordinate', axis: 'z' },
    fall: { type: 'remap', input: 'south', from: [-200, 200], to: [whole(4, 14), 0] },
    knolls: { type: 'noise', wavelength: 110, octaves: 3, amplitude: 2 },
    raw: { type: 'add', inputs: ['flanks', 'fall', 'knolls'] },
    ground: terrain('raw'),
    land: { type: 'rivers', land: 'ground', catchment: 0.004, width: whole(2, 7) },
  }),
  surveyed: ({ terrain, whole, pick, shared }) => {
    const [file, reach] = pick(Object.entries(SURVEYS));
    const origin = [whole(-reach, reach), whole(-reach, reach)];
    return {
      survey: { type: 'heightmap', file: join(shared, 'data', 'heightmaps', file), origin },
      land: terrain('survey'),
    };
  },
};

/** The seed's last three bits choose the ground and the models; odd seeds and surveys read the `shared` folder. */
export function variedSettlement(seed, shared) {
  const random = new Random(seed, 'settlement');
  const whole = (low, high) => random.integer(low, high);
  const pick = (choices) => choices[whole(0, choices.length - 1)];
  const ground = Object.keys(GROUNDS)[(seed >> 1) % 4];
  const type = pick(['village', 'village', 'village', 'village', 'farm', 'cemetery']);
  const size = whole(...SIZES[type]);
  const half = Math.max(Math.round(size / 2) + 35, 80);
  const cellSize = pick([1, 1, 1.5, 2, 2]);
  const [road, lockGround, isWooded] = [pick(['', '', 'before', 'after']), whole(0, 4) === 0, whole(0, 3) === 0];
  const terrain = (height) => ({ type: 'terrain', height, cellSize });
  const nodes = GROUNDS[ground]({ terrain, whole, pick, half, shared });

  let land = 'land';
  const add = (name, node) => {
    nodes[name] = { ...node, land };
    land = name;
  };
  const edge = half - 8;
  const through = [
    [-edge, whole(-edge, edge)],
    [0, 0],
    [edge, whole(-edge, edge)],
  ];
  const highway = { type: 'road', through, width: pick([3, 4, 6]), maxGrade: 0.15 };
  const recipe = seed % 2 === 1 ? join(shared, 'worlds', `${type}.recipe.json`) : undefined;
  if (road === 'before') add('highway', highway);
  add('place', { type, center: [0, 0], size, lockGround, recipe });
  if (road === 'after') add('highway', highway);
  if (isWooded) add('woods', { type: 'scatter', spacing: 9, assets: ['bush'] });

  const traits = [`${size} m ${type}`, ground, recipe ? 'recipe' : 'kit', `${cellSize} m cells`];
  const name = [...traits, road && `road ${road}`, lockGround && 'locked', isWooded && 'wooded']
    .filter(Boolean)
    .join(', ');
  return { name, ground, type, document: { version: 1, seed, bounds: [-half, -half, half, half], nodes } };
}

/** Its worst faults of each code, and how many buildings it has and wanted. */
export async function judgeSettlement(document) {
  const world = await loadWorld(document);
  const { faults, counts } = await checkWorld(world, { limit: 3 });
  const settlement = world.plan(world.bounds).find(({ role }) => role === 'settlement');
  return { faults, placed: counts.building ?? 0, wanted: settlement?.attributes.wanted ?? 0 };
}
