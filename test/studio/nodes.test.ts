import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { parseText } from '../../src/graph/parse-document.js';
import { planParts } from '../../src/graph/plan.js';
import { createRegistry } from '../../src/nodes/registry.js';
import { withAssets } from '../../src/world/load-assets.js';
import { loadParts } from '../../src/world/load-parts.js';
import { loadDocument } from '../../studio/src/document/load.js';
import { freeName, outputOf } from '../../studio/src/document/references.js';
import { renameAsset, renameNode } from '../../studio/src/document/rename-node.js';
import { openFile } from '../../studio/src/document/session.js';
import { applyChanges, fileOf, undo, useDocument } from '../../studio/src/document/store.js';
import { removeParameter, renameParameter } from '../../studio/src/inspector/parameters.js';
import { addChanges } from '../../studio/src/nodes/new-node.js';
import { removeNode } from '../../studio/src/nodes/remove-node.js';
import { currentGraph } from '../../studio/src/nodes/use-node-graph.js';
import { chainChanges } from '../../studio/src/nodes/wiring.js';
import { rejection } from '../support/files.js';
import { ROOT } from '../support/needs.js';
import { startDocument } from './document.js';

const now = useDocument.getState;
const BOX = [-30, -30, 30, 30];

const WORLD = `seed: 3
bounds: [-30, -30, 30, 30]
params:
  relief: { type: node, default: hills }
assets: [more.yaml, { rock: { asset: lump, tags: [lump] } }]
nodes:
  hills: { type: noise, wavelength: 60, amplitude: 3 } # rolling
  ground: { type: terrain, height: $relief }
  flat: { type: remap, input: ground.slope, from: [25, 10] }
  lump: { type: box }
  spots: { type: points, at: [[4, 4]] }
  clearing: { type: circle, center: spots, radius: 25 }
  # Trees.
  woods:
    type: scatter
    land: ground
    density: flat
    spacing: { $random: [7, 9] }
    assets: [oak, lump, rock, stone]
  copse: { type: document, file: copse.yaml, on: woods, label: woods, amount: clearing }
edits:
  - { add: cairn, asset: lump, at: [1, 2], tags: [lump] }
  - { file: edits.json }
require:
  - { count: { node: woods }, min: 1 }
output: copse
`;
const FILES = {
  'more.yaml': 'assets:\n  stone: { asset: lump } # shared\n',
  'edits.json': '[{ "add": "pile", "asset": "lump", "at": [9, 9] }]',
  'copse.yaml': `params: { on: { type: node }, amount: { type: node }, label: { default: plant } }
nodes:
  bushes: { type: scatter, land: $on, density: $amount, spacing: 9, role: $label, assets: [bush] }`,
};

async function placed() {
  const world = await loadDocument();
  expect(world.lostEdits()).toEqual([]);
  return world
    .things(BOX)
    .map(({ id, role, position, rotation, scale, tags }) => ({ id, role, position, rotation, scale, tags }));
}

test('renaming any node moves nothing, and renaming it back gives the same text', async () => {
  await startDocument(WORLD, FILES);
  const before = await placed();
  expect(new Set(before.map(({ id }) => id.split('/')[0]))).toEqual(new Set(['woods', 'copse', 'cairn', 'pile']));
  const names = Object.keys(now().data.nodes);
  for (const name of names) {
    await renameNode(name, `<b>${name}: 2`);
    expect(await placed(), name).toEqual(before);
  }
  expect(Object.keys(now().data.nodes)).toEqual(names.map((name) => `<b>${name}: 2`));
  expect(now().data.require[0].count.node).toBe('<b>woods: 2');
  expect(fileOf('more.yaml').text).toBe('assets:\n  stone: { asset: "<b>lump: 2" } # shared\n');
  for (const name of names) await renameNode(`<b>${name}: 2`, name);
  expect(
    [now().text, fileOf('more.yaml').text, fileOf('edits.json').text].map((text, at) =>
      at < 2 ? text.replaceAll('"', '') : text,
    ),
  ).toEqual([WORLD, FILES['more.yaml'], FILES['edits.json']]);
});

/** What the loader makes of a document before it generates anything, with every input linked. */
async function expandedPlan(text) {
  const [registry, read] = [createRegistry(), () => Promise.reject(new Error('No files.'))];
  const [part] = await loadParts({ document: parseText(text), base: undefined }, read, {});
  const { nodes, output, requirements } = planParts([await withAssets(part, read, registry)], registry, []);
  return JSON.stringify({ nodes, output, requirements });
}

test.each(['orchard.yaml', 'parish.yaml', 'pillar.yaml', 'town.yaml'])(
  'with every node of %s renamed, its plan differs in nothing but names',
  async (example) => {
    await startDocument(readFileSync(join(ROOT, 'examples', example), 'utf8'));
    const before = await expandedPlan(now().text);
    for (const name of Object.keys(now().data.nodes)) await renameNode(name, `${name}_x9`);
    expect((await expandedPlan(now().text)).replaceAll('_x9', '')).toBe(before);
  },
);

test('a name that is taken, or that would capture a built-in model, is refused', async () => {
  await startDocument(WORLD, FILES);
  for (const [name, reason] of [
    ['ground', 'already a node'],
    ['rock', 'already an asset'],
    ['oak', 'already means'],
    ['a.b', 'has no'],
    [' ', 'needs a name'],
  ])
    expect((await rejection(renameNode('hills', name))).message).toContain(reason);
  expect(now().text).toBe(WORLD);
  await renameNode('hills', 'downs');
  expect(['hills', 'oak', 'rock', 'pine'].map((name) => freeName(now().data, name))).toEqual([
    'hills2',
    'oak2',
    'rock2',
    'pine',
  ]);
});

const CHAIN = `bounds: [-30, -30, 30, 30]
nodes:
  hills: { type: noise }
  ground: { type: terrain, height: hills }
  patch: { type: circle, radius: 20 }
  woods: { type: scatter, land: ground, density: patch } # trees
`;

test('a node joins the chain where it is added, and leaves it as it was', async () => {
  await startDocument(CHAIN);
  const wall = {
    type: 'wall',
    through: [
      [-9, 0],
      [9, 0],
    ],
  };
  applyChanges('Add', chainChanges(now().data, 'wall', wall, 'ground'));
  expect(now().text).toBe(
    CHAIN.replace('  patch', '  wall: { type: wall, land: ground, through: [[-9, 0], [9, 0]] }\n  patch').replace(
      'scatter, land: ground',
      'scatter, land: wall',
    ),
  );
  applyChanges('Add', chainChanges(now().data, 'wall2', wall));
  expect(outputOf(now().data)).toBe('wall2');
  removeNode('wall');
  removeNode('wall2');
  expect(now().text).toBe(CHAIN);
});

test('a tool and the node list put a node into the chain alike', async () => {
  const world = `bounds: [-30, -30, 30, 30]
nodes:
  ground: { type: terrain, height: 0 }
  woods: { type: scatter, land: ground, assets: [oak] }
  gaps: { type: distance, to: woods }
  part: { type: document, file: part.yaml, base: woods, thin: gaps }
`;
  const part =
    'params: { base: { type: node }, thin: { type: node } }\nnodes:\n  ferns: { type: scatter, land: $base, density: $thin }';
  const ways = [
    () => chainChanges(now().data, 'rivers', { type: 'rivers' }, 'woods'),
    () => {
      const graph = currentGraph();
      return addChanges(graph, graph.types.get('rivers'), { from: graph.nodes.get('woods').outlets[0] }).changes;
    },
  ];
  for (const way of ways) {
    await startDocument(world, { 'part.yaml': part });
    await openFile('part.yaml');
    applyChanges('Add', way());
    const { rivers, gaps, part: used } = now().data.nodes;
    expect([rivers.land, used.base, gaps.to]).toEqual(['woods', 'rivers', 'woods']);
  }
});

test('adding or removing a node never changes which is the output by accident', async () => {
  await startDocument(CHAIN);
  const before = await placed();
  applyChanges('Add', addChanges(currentGraph(), currentGraph().types.get('noise')).changes);
  expect(await placed()).toEqual(before);
  undo();
  removeNode('patch');
  expect([now().data.nodes.woods, (await placed()).length > before.length]).toEqual([
    { type: 'scatter', land: 'ground' },
    true,
  ]);
  undo();
  removeNode('woods');
  expect([now().data.output, await placed()]).toEqual(['ground', []]);
});

test('removing a node takes along the edits of its things, and the places in lists that named it', async () => {
  await startDocument(`${CHAIN.replace('density: patch', 'assets: [{ asset: lump, weight: 2 }, oak, lump]')}  lump: { type: box }
edits:
  - { add: cairn, asset: lump, at: [0, 0] }
  - { delete: "woods/0,0/1" }
  - { add: mark, at: [1, 1] }
output: woods
`);
  removeNode('lump');
  expect([now().data.nodes.woods.assets, now().data.edits.length]).toEqual([['oak'], 2]);
  removeNode('woods');
  expect([now().data.edits, (await placed()).map(({ id }) => id)]).toEqual([
    [{ add: 'mark', at: [1, 1] }],
    ['mark/0,0/0'],
  ]);
});

test('a name is followed into side files however they are named, and none that they use can be taken', async () => {
  await startDocument(
    `bounds: [-9, -9, 9, 9]
params: { changes: { type: file, default: edits.json }, size: 2, shape: lump }
assets: [{ file: kit/all.yaml }, { slab: lump }]
edits: $changes
nodes: { lump: { type: box }, ground: { type: terrain } }
output: ground`,
    {
      'kit/all.yaml': 'assets: [{ file: more.yaml }, { spare: $shape }]',
      'kit/more.yaml': 'assets: { stone: { asset: lump, scale: $size } }',
      'edits.json': JSON.stringify(
        ['lump', 'stone', 'slab', 'spare', 'bush'].map((asset, at) => ({ add: `a${at}`, asset, at: [at, 0] })),
      ),
    },
  );
  const before = await placed();
  expect((await rejection(renameNode('lump', 'stone'))).message).toContain('in kit/more.yaml');
  expect((await rejection(renameNode('lump', 'bush'))).message).toContain('already means');
  await renameNode('lump', 'block');
  await renameAsset(['assets', 1], 'slab', 'flag');
  await renameParameter('size', 'bulk');
  expect([before.length, await placed()]).toEqual([5, before]);
  await removeParameter('bulk');
  expect(fileOf('kit/more.yaml').text).toBe('assets: { stone: { asset: block, scale: 2 } }');
});

test('the chain closes over a removed node, through imports and parameters too', async () => {
  await startDocument(
    `bounds: [-9, -9, 9, 9]
params: { base: { type: node, default: first }, amount: 1 }
nodes:
  ground: { type: terrain }
  first: { type: scatter, land: ground }
  second: { type: scatter, land: $base }
  copse: { type: document, file: copse.yaml, on: second, amount: 1 }
  third: { type: scatter, land: copse }
  last: { type: scatter, land: third }
`,
    FILES,
  );
  await openFile('copse.yaml');
  for (const name of ['first', 'second', 'third', 'copse']) {
    removeNode(name);
    expect((await loadDocument()).output.kind, name).toBe('land');
  }
  expect([now().data.nodes.last.land, now().data.params.base.default]).toEqual(['$base', 'ground']);
});
