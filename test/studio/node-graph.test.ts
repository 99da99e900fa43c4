import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { findNodeReferences, loadNodeTypes, parseData } from '../../src/editing/index.js';
import { loadWorld } from '../../src/index.js';
import { Random } from '../../src/math/index.js';
import { changed } from '../../studio/src/document/change.js';
import { undo, useDocument } from '../../studio/src/document/store.js';
import { arrange, CARD, heightOf } from '../../studio/src/graph/arrange.js';
import { addChanges } from '../../studio/src/nodes/new-node.js';
import { duplicateNode, rerollNode, rerollWorld } from '../../studio/src/nodes/node-actions.js';
import { graphOf, outletNamed, textOf, upstreamOf } from '../../studio/src/nodes/node-graph.js';
import { offersFor } from '../../studio/src/nodes/sources.js';
import { unwireChanges, whyNotWire, wireChanges } from '../../studio/src/nodes/wiring.js';
import { ROOT } from '../support/needs.js';
import { startDocument } from './document.js';

const types = await loadNodeTypes();
const EXAMPLES = readdirSync(join(ROOT, 'examples'))
  .filter((file) => file.endsWith('.yaml'))
  .map((file) => [file, parseData(readFileSync(join(ROOT, 'examples', file), 'utf8'))] as const);

const TEXT = `seed: 3
bounds: [-40, -40, 40, 40]
nodes:
  hills: { type: noise, wavelength: 60, amplitude: 2 }
  disc: { type: circle, radius: 20 }
  raised: { type: add, inputs: [hills, disc] }
  ground: { type: terrain, height: raised }
  flat: { type: remap, input: ground.slope, from: [25, 10] }
  rocks: { type: scatter, land: ground, density: flat, assets: [rock], exclude: [{ around: disc, radius: 2 }] }
  apart: { type: distance, to: rocks }
  woods: { type: scatter, land: rocks, minHeight: apart, assets: [{ asset: rock, weight: 2 }] }
`;
const WORLD = parseData(TEXT);

const applied = (data, changes) => changes.reduce(changed, data);
const faultOf = (data) =>
  loadWorld(data).then(
    () => undefined,
    (error) => `${error.code} ${error.message}`,
  );
const wiresOf = (graph) =>
  [...graph.nodes.values()].flatMap((user) =>
    user.inputs.filter(({ source }) => source).map((input) => ({ user, input })),
  );

test.each(EXAMPLES)('the graph of %s has the wires that the library finds, and no card covers another', (_, data) => {
  const graph = graphOf(data, types);
  const found = findNodeReferences(data).filter(({ kind, path }) => kind === 'input' && path[0] === 'nodes');
  expect(
    wiresOf(graph)
      .map(({ user, input }) => `${[user.name, ...input.path]} ${input.source.node}`)
      .sort(),
  ).toEqual(found.map(({ path, node }) => `${path.slice(1)} ${node}`).sort());
  const places = arrange(graph);
  for (const { user, input } of wiresOf(graph))
    expect(places.get(input.source.node).x + CARD.width).toBeLessThan(places.get(user.name).x);
  const boxes = [...places].map(([name, { x, y }]) => ({ x, y, height: heightOf(graph.nodes.get(name)) }));
  const overlap = (a, b) => a !== b && Math.abs(a.x - b.x) < CARD.width && a.y <= b.y && b.y < a.y + a.height;
  expect(boxes.filter((a) => boxes.some((b) => overlap(a, b)))).toEqual([]);
});

test('a name stands for its one fitting port, and wires pass through parameters, draws and imports', () => {
  const grove = parseData(`
params: { land: { type: node, default: flat }, gap: 8 }
ports: { trunks: trees.points }
nodes: { flat: { type: terrain }, trees: { type: scatter, land: $land, spacing: $gap } }`);
  const data = parseData(`
params: { base: { type: node, default: ground }, loop: $loop }
nodes:
  ground: { type: terrain, height: $loop }
  old: { type: document, file: grove.yaml, land: $base }
  hamlet: { type: village, land: old, center: { from: old.trunks, nth: 2 } }
  far: { type: distance, to: { $choice: [old/trees, hamlet.doors] } }
  farm: { type: farm, land: hamlet, center: hamlet }`);
  const graph = graphOf(data, types, () => grove);
  expect(wiresOf(graph).map(({ user, input }) => `${textOf(input.source)} > ${user.name} ${input.label}`)).toEqual([
    'ground > old Land',
    'old > hamlet Land',
    'old.trunks > hamlet Center',
    'old > far To 1',
    'hamlet.doors > far To 2',
    'hamlet > farm Land',
    'hamlet.center > farm Center',
  ]);
  expect(graph.nodes.get('old').outlets.map(({ kind }) => kind)).toEqual(['land', 'points', 'points']);
});

test('a document that is wrong in every way still gives a graph', () => {
  const nodes = {
    a: null,
    b: 4,
    c: { type: 7 },
    constructor: { type: 'toString' },
    d: { type: 'add', inputs: { x: ['d'] } },
    e: { type: 'abs', input: 'f' },
    f: { type: 'abs', input: 'e' },
  };
  const graph = graphOf({ nodes, params: 3, output: [] }, types);
  expect([...arrange(graph).keys()]).toEqual(Object.keys(nodes));
  expect([...upstreamOf(graph, 'e')]).toEqual(['e', 'f']);
  expect(graphOf('text', types).nodes.size).toBe(0);
});

describe('wiring', () => {
  test.each([1, 2, 3])('it allows just the wires that the loader does, seed %i', async (seed) => {
    const random = new Random(seed);
    const pick = (items) => items[Math.floor(random.next() * items.length)];
    const seen = new Set();
    let data = WORLD;
    for (let step = 0; step < 60; step++) {
      const graph = graphOf(data, types);
      const nodes = [...graph.nodes.values()];
      const [from, user] = [pick(pick(nodes).outlets), pick(nodes)];
      const input = pick(user.inputs.filter(({ accepts, path }) => !accepts.includes('points') && path[0] !== 'mesh'));
      if (!input) continue;
      const reason = whyNotWire(graph, from, user, input);
      seen.add(reason === undefined);
      expect(offersFor(graph, input.accepts, user.name).some(({ value }) => value === textOf(from))).toBe(!reason);
      if (reason === undefined) {
        data = applied(data, wireChanges(graph, from, user, input));
        expect(await faultOf(data)).toBeUndefined();
        expect(graphOf(data, types).output).toBe('woods');
      } else {
        const forced = {
          op: input.appends ? 'append' : 'set',
          path: ['nodes', user.name, ...input.path],
          value: textOf(from),
        };
        // The loader also lets a node stand for its one fitting port.
        if (
          !from.port &&
          graph.nodes.get(from.node).outlets.some(({ kind }) => input.accepts.includes(kind)) &&
          !/loop|own/.test(reason)
        )
          continue;
        expect(await faultOf({ ...applied(data, [forced]), output: 'woods' })).toMatch(/^(CYCLE|WRONG_INPUT)/);
        expect(() => wireChanges(graph, from, user, input)).toThrow(reason);
      }
    }
    expect(seen.size).toBe(2);
  });

  test('cutting any wire but a needed one leaves a world that loads, with the same output', async () => {
    const graph = graphOf(WORLD, types);
    const needed = [];
    for (const { user, input } of wiresOf(graph)) {
      const data = applied(WORLD, unwireChanges(graph, user, input));
      expect(wiresOf(graphOf(data, types))).toHaveLength(wiresOf(graph).length - 1);
      expect(data.output).toBe('woods');
      const fault = await faultOf(data);
      if (fault) needed.push(`${user.name}.${input.path} ${fault.split(' ')[0]}`);
    }
    expect(needed).toEqual(['rocks.land MISSING_VALUE', 'apart.to MISSING_VALUE', 'woods.land MISSING_VALUE']);
  });
});

describe('adding', () => {
  test('a node of any type that needs no file loads at once', async () => {
    const faults = [];
    for (const start of [WORLD, { nodes: {} }]) {
      const graph = graphOf(start, types);
      for (const definition of types.values()) {
        if (['heightmap', 'mask'].includes(definition.type)) continue;
        const { name, changes } = addChanges(graph, definition);
        const data = applied(start, changes);
        const { kind } = graphOf(data, types).nodes.get(name).outlets[0];
        const canBeOutput = start === WORLD && !['points', 'shapes'].includes(kind);
        const fault = await faultOf(
          canBeOutput
            ? { ...data, output: name }
            : { ...data, nodes: { ...data.nodes, _: { type: 'terrain' } }, output: '_' },
        );
        if (fault) faults.push(`${definition.type}: ${fault}`);
      }
    }
    expect(faults).toEqual([]);
  });

  test('a node that works on land joins the chain where it is asked to, and the rest follows it', async () => {
    const graph = graphOf(WORLD, types);
    const data = applied(
      WORLD,
      addChanges(graph, types.get('road-network'), { from: outletNamed(graph, 'ground') }).changes,
    );
    expect(Object.keys(data.nodes).slice(3, 7)).toEqual(['ground', 'sites', 'road-network', 'flat']);
    expect([data.nodes.sites.land, data.nodes['road-network'].land, data.nodes.rocks.land]).toEqual([
      'ground',
      'ground',
      'road-network',
    ]);
    expect(data.nodes.flat.input).toBe('ground.slope');
    expect(await faultOf(data)).toBeUndefined();

    const atEnd = applied(
      WORLD,
      addChanges(graph, types.get('scatter'), { from: outletNamed(graph, 'hills') }).changes,
    );
    expect([atEnd.nodes.scatter, graphOf(atEnd, types).output]).toEqual([
      { type: 'scatter', land: 'woods' },
      'scatter',
    ]);
  });

  test('a field is put between a field and its users only when that is asked for', () => {
    const graph = graphOf(WORLD, types);
    const add = (inserts) =>
      applied(WORLD, addChanges(graph, types.get('terrace'), { from: outletNamed(graph, 'raised'), inserts }).changes);
    expect([add(true).nodes.terrace.input, add(true).nodes.ground.height]).toEqual(['raised', 'terrace']);
    expect([add(undefined).nodes.ground.height, add(undefined).output]).toEqual(['raised', 'woods']);
  });
});

test("rerolling a node moves its things and no earlier node's, and a copy joins the chain", async () => {
  const placesOf = async (node) => {
    const world = await loadWorld(useDocument.getState().data);
    return world.find(world.bounds, { node }).map(({ position }) => [position[0], position[2]]);
  };
  await startDocument(TEXT.replace(', minHeight: apart', '').replace(/ {2}apart.*\n/, ''));
  const [rocks, woods] = [await placesOf('rocks'), await placesOf('woods')];
  expect(Math.min(rocks.length, woods.length)).toBeGreaterThan(5);
  rerollNode('woods');
  expect(await placesOf('rocks')).toEqual(rocks);
  expect(await placesOf('woods')).not.toEqual(woods);
  undo();
  rerollWorld();
  expect(await placesOf('rocks')).not.toEqual(rocks);
  undo();
  duplicateNode('rocks');
  const { nodes } = useDocument.getState().data;
  expect([nodes.rocks2.land, nodes.woods.land]).toEqual(['rocks', 'rocks2']);
  expect(await placesOf('rocks')).toEqual(rocks);
});
