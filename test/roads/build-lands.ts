// A varied world for any seed, through rivers, roads and a forest. Tests judge a few; scripts/sweep-lands.mjs, hundreds.
import { Random } from 'worldloom/math';
import { pointsOf } from '../rivers/river-faults.js';
import { inspect } from '../rivers/worlds.js';
import { roadFaults } from './road-faults.js';

const GROUNDS = {
  valley: { wavelength: 900, amplitude: 70 },
  gentle: { wavelength: 500, amplitude: 14 },
  steep: { wavelength: 600, amplitude: 110 },
  island: { wavelength: 450, amplitude: 32, seaLevel: -5 },
};
/** The side of a world, by the size of its cells. */
const SIDES = { 1: 300, 2: 480, 3: 600, 4: 800 };

export function variedLand(seed) {
  const random = new Random(seed, 'land');
  const pick = (choices) => choices[random.integer(0, choices.length - 1)];
  const kind = Object.keys(GROUNDS)[seed % 4];
  const { seaLevel, ...noise } = GROUNDS[kind];
  const [isEroded, cellSize, maxGrade] = [
    pick([true, false]),
    pick([1, 2, 2, 2, 3, 4]),
    pick([0.08, 0.12, 0.12, 0.18]),
  ];
  const half = SIDES[cellSize] / 2;
  const place = (x, z) => [x, z].map((sign) => Math.round(sign * half * random.between(0.45, 0.88)));
  const road = (land, ...through) => ({ type: 'road', land, through, width: pick([3, 5, 5, 8]), maxGrade });
  const [woodsFirst, roads] = [pick([true, false]), pick(['one', 'two'])];
  const woods = (land) => ({ type: 'scatter', land, spacing: 8, maxSlope: 45 });
  const last = roads === 'one' ? 'lane' : 'more';
  const nodes = {
    hills: { type: 'noise', octaves: 6, ...noise },
    ...(isEroded && { worn: { type: 'erode', height: 'hills' } }),
    ground: { type: 'terrain', height: isEroded ? 'worn' : 'hills', cellSize, seaLevel },
    streams: { type: 'rivers', land: 'ground' },
    woods: woods(woodsFirst ? 'streams' : last),
    lane: road(woodsFirst ? 'woods' : 'streams', place(-1, -1), place(1, 1)),
    ...(roads === 'two' && { more: road('lane', place(1, -1), place(-1, 1)) }),
  };
  const isNetwork = roads === 'one' && seed % 3 === 0;
  const network = {
    places: { type: 'sites', land: 'streams', spacing: 0.45 * half, radius: 6, maxSlope: 30 },
    lane: {
      type: 'road-network',
      land: nodes.lane.land,
      sites: 'places',
      width: Math.min(nodes.lane.width, 5),
      maxGrade,
    },
  };
  if (isNetwork) Object.assign(nodes, network);
  const name = `${kind}${isEroded ? ', eroded' : ''}, ${cellSize} m cells, ${isNetwork ? 'a network' : { one: 'one road', two: 'two roads' }[roads]}`;
  return { name, maxGrade, document: { version: 1, seed, bounds: [-half, -half, half, half], nodes } };
}

/** The faults of its water and its roads, and how much there was to judge. */
export async function judgeLand({ document, maxGrade }) {
  const built = await inspect(document);
  // Triangles fall short of a bend or a crest by a share of their size.
  const mostGap = Math.max(0.3, 0.125 * document.nodes.ground.cellSize);
  const count = (things, role) => things.filter((thing) => thing.role === role).length;
  const [roads, bridges, waters] = ['road', 'bridge', 'water'].map((role) => count(built.plan, role));
  const places = built.plan.filter(({ role }) => role === 'road').flatMap(pointsOf);
  const waypoints = Object.values(document.nodes).flatMap(({ through = [] }) => through);
  const missed = waypoints.filter(([x, z]) => places.every((place) => Math.hypot(place[0] - x, place[2] - z) > 60));
  return {
    faults: [...built.faults, ...roadFaults({ ...built, maxGrade, mostGap })],
    counts: {
      roads,
      bridges,
      waters,
      walls: count(built.meshes, 'foundation'),
      plants: built.plants.length,
      waypoints: waypoints.length,
      'of them over 60 m from a road': missed.length,
    },
  };
}
