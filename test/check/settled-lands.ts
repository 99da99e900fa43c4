// A small settled world for any seed. Tests check a few; scripts/sweep-settlements.mjs, a thousand.
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { loadWorld } from 'worldloom';
import { checkWorld } from 'worldloom/check';
import { Random } from 'worldloom/math';
import { isWithin, triples } from '../nodes/settlement-support.js';

/** How far from its middle, in metres, a world may lie on each survey. */
const SURVEYS = { 'bigtujunga.tif': 8000, 'elev_float32.tif': 1300, 'srtm_boulder.asc': 600 };
const PAVED = fileURLToPath(new URL('paved.recipe.json', import.meta.url));
/** The side in metres of the ground that a house takes with its banks, and the tangent of 30 degrees. */
const PLOT = 18;
const STEEPEST = Math.tan(Math.PI / 6);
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

/** Five to eight corners about the middle, not all of them convex. */
function drawnBoundary(seed, size) {
  const random = new Random(seed, 'boundary');
  const count = random.integer(5, 8);
  return Array.from({ length: count }, (_, corner) => {
    const angle = (2 * Math.PI * (corner + random.integer(-25, 25) / 100)) / count;
    const radius = (size * random.integer(30, 50)) / 100;
    return [Math.round(radius * Math.cos(angle)), Math.round(radius * Math.sin(angle))];
  });
}

/** The seed's last three bits choose the ground and the models; odd seeds and surveys read the `shared` folder. */
export function variedSettlement(seed, shared) {
  const random = new Random(seed, 'settlement');
  const whole = (low, high) => random.integer(low, high);
  const pick = (choices) => choices[whole(0, choices.length - 1)];
  const ground = Object.keys(GROUNDS)[(seed >> 1) % 4];
  const type = pick(['village', 'village', 'village', 'village', 'farm', 'cemetery']);
  const size = whole(...SIZES[type]);
  const half = Math.max(Math.round(size / 2) + 35, 80);
  const fineCell = pick([1, 1, 1.5, 2, 2]);
  const [road, lockGround, isWooded] = [pick(['', '', 'before', 'after']), whole(0, 4) === 0, whole(0, 3) === 0];
  const [isDrawn, isCoarse, isPaved] = [8, 12, 16].map(
    (odds) => new Random(seed, `one in ${odds}`).integer(1, odds) === 1,
  );
  const cellSize = isCoarse ? 4 : fineCell;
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
  const models = isPaved && type === 'village' ? 'road tiles' : ['kit', 'recipe'][seed % 2];
  const recipe = { recipe: join(shared, 'worlds', `${type}.recipe.json`), 'road tiles': PAVED }[models];
  if (road === 'before') add('highway', highway);
  add('place', {
    type,
    center: [0, 0],
    size,
    lockGround,
    recipe,
    boundary: isDrawn ? drawnBoundary(seed, size) : undefined,
    kitSeed: seed,
  });
  if (road === 'after') add('highway', highway);
  if (isWooded) add('woods', { type: 'scatter', spacing: 9, assets: ['bush'] });

  const traits = [`${size} m ${type}`, ground, models, `${cellSize} m cells`];
  const name = [...traits, road && `road ${road}`, lockGround && 'locked', isDrawn && 'drawn', isWooded && 'wooded']
    .filter(Boolean)
    .join(', ');
  return { name, ground, type, document: { version: 1, seed, bounds: [-half, -half, half, half], nodes } };
}

/** How many square plots fit side by side within a boundary, on ground that is all dry, off roads and at most 30 degrees. */
function plotsWithin(world, land, boundary) {
  const { surface, works } = world.value(land);
  const lines = works.flatMap((each) => each.plan(world.bounds, surface)).filter(({ widths }) => widths);
  const taken = lines.flatMap(({ points, widths }) =>
    triples(points).map(([x, , z], at) => [x, z, widths[at] / 2 + 1]),
  );
  const isFit = (x, z) => {
    const [east, south] = [
      [1, 0],
      [0, 1],
    ].map(([dx, dz]) => surface.heightAt(x + dx, z + dz) - surface.heightAt(x - dx, z - dz));
    return (
      isWithin(boundary, [x, 0, z]) &&
      Math.hypot(east, south) / 2 <= STEEPEST &&
      taken.every(([atX, atZ, reach]) => Math.hypot(x - atX, z - atZ) > reach)
    );
  };
  const [west, north, east, south] = world.bounds;
  const free = new Set();
  for (let z = north + 2; z < south - 1; z += 2)
    for (let x = west + 2; x < east - 1; x += 2) if (isFit(x, z)) free.add(`${x},${z}`);
  const steps = Array.from({ length: PLOT / 2 }, (_, step) => 2 * step);
  let plots = 0;
  for (const corner of free) {
    const [x, z] = corner.split(',').map(Number);
    const places = steps.flatMap((dx) => steps.map((dz) => `${x + dx},${z + dz}`));
    if (!places.every((place) => free.has(place))) continue;
    for (const place of places) free.delete(place);
    plots++;
  }
  return plots;
}

/** Its worst faults of each code, how many buildings it has and wanted, and the plots that its site has for them. */
export async function judgeSettlement(document) {
  const world = await loadWorld(document);
  const { faults, counts } = await checkWorld(world, { maxFaults: 3 });
  const settlement = world.plan(world.bounds).find(({ role }) => role === 'settlement');
  const plots = () => plotsWithin(world, document.nodes.place.land, triples(settlement.points));
  return { faults, placed: counts.building ?? 0, wanted: settlement?.attributes.wanted ?? 0, plots };
}
