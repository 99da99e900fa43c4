import { readFileSync } from 'node:fs';
import { parse, stringify } from 'yaml';
import { FILES, requestFor } from '../../region/support.js';
import { SAMPLE_FILES } from '../../support/sample-files.js';
import { mutateData, mutateJson, mutateText } from '../harness/mutate.js';

const WORLD = `version: 1
seed: 7
params:
  gap: { default: 6, min: 2, max: 30, unit: m }
  kind: { default: crate, choices: [crate, tower] }
  side: 20
bounds: [0, 0, $side, $side]
assets:
  - kit.yaml
  - crate: { file: crate.gltf, scale: 0.5, front: -x, sockets: { top: [5, 1, -2] }, tags: [wood] }
nodes:
  hills: &hills { type: noise, wavelength: { $random: [40, 60] }, octaves: 2, amplitude: 4 }
  patches: { <<: *hills, amplitude: 1 }
  ground: { type: terrain, height: hills, cellSize: 2 }
  dots: { type: document, file: part.yaml, gap: $gap }
  clearing: { type: circle, center: { from: dots, nearest: [10, 10], nth: 2 }, radius: { $integer: [3, 5] } }
  both: { type: max, inputs: [patches, clearing] }
  woods:
    type: scatter
    land: ground
    spacing: $gap
    density: both
    assets: [$kind, tower]
    exclude: [{ center: [3, 3], radius: 2 }]
edits:
  - { add: well, asset: crate, at: [5, 9], yaw: 30, tags: [deep] }
  - { move: well, to: [6, 9] }
output: woods
`;
const files = {
  ...SAMPLE_FILES,
  'a.yaml': WORLD,
  'part.yaml':
    'params:\n  gap: { default: 5, type: number }\nports: { each: all }\nnodes:\n  all: { type: poisson-points, spacing: $gap }\n',
  'kit.yaml': 'assets:\n  tower:\n    bounds: [1, 3, 1]\n    collider: convex\n    footprint: [1, 1]\n',
  'values.yaml': 'gap: 5\nkind: tower\n',
};
const dataOf = (text) => parse(String(text), { merge: true });
const mutateYaml = (text, random) => stringify(mutateData(dataOf(text), random));

/** YAML that is cut short is often YAML still. */
const yaml = (name, input = {}) => ({
  reader: 'document',
  input: { name, files, world: 'a.yaml', ...input },
  bytes: files[name],
  mutations: [mutateText, mutateYaml],
  rounds: 6,
  cutsShow: 0,
});
const json = (reader, input, data, rounds = 12) => ({
  reader,
  input,
  bytes: JSON.stringify(data),
  mutations: [mutateJson, mutateJson, mutateText],
  rounds,
});
const words = (reader, bytes, input = {}) => ({
  reader,
  input,
  bytes,
  mutations: [mutateText, mutateText],
  cutsShow: 0,
});

const POSTS = {
  seed: 3,
  bounds: [-8, -8, 40, 8],
  nodes: {
    ground: { type: 'terrain', cellSize: 4 },
    crate: { type: 'box', size: [1, 1, 1] },
    spots: { type: 'points', at: [0.5, 10.5, 20.5, 30.5].map((x) => [x, 0.5]) },
    posts: { type: 'place', land: 'ground', points: 'spots', assets: ['crate'] },
  },
};
const WOODS = {
  nodes: {
    ground: { type: 'terrain' },
    woods: { type: 'scatter', land: 'ground', spacing: 5, assets: [{ file: 'crate.gltf' }] },
  },
};
const SAVED = JSON.parse(readFileSync(new URL('../../formats/version-1/player.edits', import.meta.url), 'utf8'));
const DIGS = {
  by: 'player',
  edits: [{ dig: { center: [0, 3, 0], radius: 3 } }, { fill: { min: [2, 2, 2], max: [5, 8, 4] } }],
};
const GRAMMAR = `n=3, δ=22.5° /* a test */
#define r 0.7
#ignore: +-
ω: !(0.1)A(1)B
p1: A(s) : s > 0.1 → F(s)[&(30)A(s*r)~(s)]$[+{.G.-f}%F]/A(max(s, 1)^2) : 0.9
p2: F(x) < B > [C] -> 'L/(random(360) % 7)`;
const RECIPE = {
  region_type: 'village',
  building_slots: [
    {
      building_id: 'Hut',
      weight: 2,
      max_count: 4,
      main_building: { mesh: 'hut.gltf', scale_min: 0.9, scale_max: [1, 1.1, 1], yaw: 90, z_offset: 0 },
      local_props: [{ mesh: 'Barrel', bounds: { min: [-40, -40, 0], max: [40, 40, 100] } }],
    },
  ],
  boundary_slots: [{ slot_id: 'fence', mesh: { mesh: 'hurdle.gltf', scale_max: 1 } }],
  road_slot: { mesh: { mesh: 'slab.gltf', scale_min: 1 } },
  density_slots: [
    { slot_id: 'scatter_props', density: 0.4, meshes: [{ mesh: 'crate.gltf', weight: 1, scale_min: 1 }] },
  ],
};
const HAMLET = {
  nodes: {
    ground: { type: 'terrain', cellSize: 4 },
    it: { type: 'village', land: 'ground', size: 50, recipe: 'a.json' },
  },
};
const option = (name, value) => ({
  ...json('loadOptions', { world: 'a.yaml', files, option: name }, value, 5),
  cutsShow: 0,
});

export const TEXTS = {
  'document in YAML': () => ({ ...yaml('a.yaml'), rounds: 16 }),
  'document in JSON': () => json('document', { name: 'a.json', files }, dataOf(WORLD), 8),
  'imported document': () => yaml('part.yaml'),
  'file of assets': () => yaml('kit.yaml'),
  'file of parameters': () => yaml('values.yaml', { options: { paramFiles: ['values.yaml'] } }),
  overrides: () => ({
    ...option('set', {
      'woods.exclude[0].radius': 3,
      'dots/all.spacing': 6,
      'crate.scale': 2,
      'hills.warp.amplitude': 2,
    }),
    mutations: [mutateJson, mutateText, mutateText],
  }),
  parameters: () => option('params', { gap: 7, kind: 'tower', side: 16 }),
  recipe: () => json('document', { name: 'a.json', files, world: HAMLET }, RECIPE, 5),
  'region request': () => json('region', { files: FILES }, requestFor('cemetery', { size_m: 30 }), 8),
  'edits of things': () => json('edits', { world: POSTS }, SAVED),
  'edits of blocks': () =>
    json('edits', { world: { nodes: { it: { type: 'voxels', height: 4, voxelSize: 2, chunkSize: 16 } } } }, DIGS, 5),
  'edits of a smooth volume': () =>
    json(
      'edits',
      {
        world: {
          nodes: { ball: { type: 'sdf-sphere', radius: 6 }, it: { type: 'volume', field: 'ball', cellSize: 1 } },
        },
      },
      DIGS,
      5,
    ),
  grammar: () => ({ ...words('grammar', GRAMMAR, { name: 'a.txt' }), rounds: 30 }),
  selector: () => ({
    ...json(
      'selector',
      { world: WOODS, files },
      { role: ['plant'], node: 'woods', allTags: [], not: { tag: 'a', attributes: { age: { min: 1 }, b: [true] } } },
    ),
    cutsShow: 0,
  }),
  id: () => words('id', 'woods/0,-1/5', { world: WOODS, files }),
  seeds: () => words('seeds', '-4..8, 20,meadow,30..31'),
  'numbers of a flag': () => words('numbers', '[-10.5, 0, 1e2,64]'),
  "queue's address": () => words('address', 'rediss://user:p%40ss@queue.invalid:6380/2'),
  'names of files, for the studio': () => words('namedFiles', WORLD, { name: 'a.yaml' }),
};
