// What the placing tools write, judged by the world that the document then builds.

import { describe, expect, test } from 'vitest';
import { Random } from '../../src/math/index.js';
import { loadDocument } from '../../studio/src/document/load.js';
import { openFile } from '../../studio/src/document/session.js';
import { applyChanges, fileOf, undo, useDocument } from '../../studio/src/document/store.js';
import { openEditFiles, removalOf, writtenEdits } from '../../studio/src/document/written-edits.js';
import { useLive } from '../../studio/src/live/store.js';
import {
  groundChanges,
  liftOf,
  scatterCanvases,
  sowChanges,
  strokeChanges,
} from '../../studio/src/tools/paint/wiring.js';
import { thinned } from '../../studio/src/tools/plane.js';
import { reshapeChanges, retypeChanges, settleChanges } from '../../studio/src/tools/settlement/changes.js';
import { faultOf, planOfCorners } from '../../studio/src/tools/settlement/ground-plan.js';
import { entryWith } from '../../studio/src/tools/settlement/recipe/entry-table.js';
import { kitOf, relativeTo, slotChanges, withoutOverride } from '../../studio/src/tools/settlement/recipe/recipe.js';
import { slotsOf } from '../../studio/src/tools/settlement/recipe/slots.js';
import {
  commitPose,
  deleteThing,
  duplicateThing,
  restoreThing,
  togglePin,
  useThing,
} from '../../studio/src/tools/things/actions.js';
import { moved, scaled, turned, yawOf } from '../../studio/src/tools/things/pose.js';
import { blocksFrom, faceAt } from '../../studio/src/tools/voxels/shapes.js';
import { startDocument } from './document.js';

const BOUNDS = [-40, -40, 40, 40];
const HILLS = 'hills: { type: noise, wavelength: 200, octaves: 2, amplitude: 4 }';
const GROUND = 'ground: { type: terrain, height: hills }';
const STONES = 'stones: { type: scatter, land: ground, assets: [rock], role: prop, spacing: 7, density: 0.5 }';

const data = () => useDocument.getState().data;
const open = (nodes, rest = '', files = {}) =>
  startDocument(`seed: 5\nbounds: [${BOUNDS}]\nnodes:\n${nodes.map((node) => `  ${node}\n`).join('')}${rest}`, files);
const points = (...numbers) => numbers.flatMap((x, at) => (at % 2 ? [] : [[x, numbers[at + 1]]]));

async function built() {
  const world = await loadDocument();
  useLive.setState({ world, kind: world.output.kind === 'volume' ? 'smooth' : 'land' });
  return world;
}

describe('painting', () => {
  const dab = { radius: 12, hardness: 0.5, through: [[10, 10]] };

  test.each([
    ['bare heights', [HILLS], ''],
    ['bare heights that are named as the output', [HILLS], 'output: hills'],
    ['a terrain with no height', ['ground: { type: terrain }'], ''],
    ['heights from a parameter', ['ground: { type: terrain, height: $level }'], 'params: { level: 3 }'],
    ['a land with things on it', [HILLS, GROUND, STONES], ''],
    ['blocks on a base', [HILLS, 'it: { type: voxels, height: hills, baseHeight: 8, trees: [], caves: false }'], ''],
    [
      'a smooth volume',
      [HILLS, 'rock: { type: sdf-ground, height: hills }', 'it: { type: volume, field: rock, heights: [-20, 30] }'],
      '',
    ],
  ])('strokes reach the ground of %s, through one brush, and erasing takes them back', async (_, nodes, rest) => {
    await open(nodes, rest);
    const heights = async () => {
      const world = await built();
      return [world.heightAt(10.5, 10.5), world.heightAt(-20.5, 10.5)];
    };
    const before = await heights();
    applyChanges('Level', groundChanges(data(), { ...dab, set: 17 - liftOf(data()) }));
    const [under, beside] = await heights();
    expect(Math.abs(under - 17)).toBeLessThanOrEqual(1);
    expect(beside).toBe(before[1]);
    applyChanges('Erase', groundChanges(data(), { ...dab, erase: true }));
    expect((await heights())[0]).toBeCloseTo(before[0], 4);
    expect(Object.values(data().nodes).filter(({ type }) => type === 'brush')).toHaveLength(1);
  });

  test('clearing one scatter changes nothing beyond the stroke, nor another that shares its brush', async () => {
    const scatter = (name, land) =>
      `${name}: { type: scatter, land: ${land}, assets: [mushroom], spacing: 4, density: both }`;
    await open([
      HILLS,
      GROUND,
      'both: { type: brush, input: 0.7 }',
      scatter('first', 'ground'),
      scatter('second', 'first'),
    ]);
    const before = (await built()).things(BOUNDS);
    applyChanges('Clear', strokeChanges(data(), scatterCanvases(data())[1], { ...dab, hardness: 1, set: 0 }));
    const isCleared = ({ node, position: [x, , z] }) => node === 'second' && Math.hypot(x - 10, z - 10) < 12;
    expect(before.filter(isCleared).length).toBeGreaterThan(3);
    expect((await built()).things(BOUNDS).map(({ id }) => id)).toEqual(
      before.filter((thing) => !isCleared(thing)).map(({ id }) => id),
    );
  });

  test('a new scatter grows only under its stroke', async () => {
    await open([HILLS]);
    applyChanges('Sow', sowChanges(data(), 'caps', { assets: ['mushroom'], spacing: 2 }, { ...dab, set: 1 }));
    const distances = (await built()).things(BOUNDS).map(({ position: [x, , z] }) => Math.hypot(x - 10, z - 10));
    expect(distances.length).toBeGreaterThan(20);
    expect(Math.max(...distances)).toBeLessThan(12);
  });

  test('a thinned line keeps near every point, even one that doubles back', () => {
    const line = Array.from({ length: 200 }, (_, at) => [20 * Math.sin(at / 30), Math.cos(at / 9)]);
    const kept = thinned(line, 0.2);
    const along = kept
      .slice(1)
      .flatMap(([x, z], at) =>
        Array.from({ length: 400 }, (_, step) => [
          x + ((kept[at][0] - x) * step) / 399,
          z + ((kept[at][1] - z) * step) / 399,
        ]),
      );
    expect(kept.length).toBeLessThan(40);
    for (const [x, z] of line) expect(Math.min(...along.map(([u, v]) => Math.hypot(u - x, v - z)))).toBeLessThan(0.21);
  });
});

describe('things', () => {
  test.each([1, 2, 3])(
    'any run of actions leaves a thing as it was shown, and loses no edit (seed %i)',
    async (seed) => {
      await open([HILLS, GROUND, STONES]);
      const random = new Random(seed);
      const original = (await built()).things(BOUNDS)[seed];
      let thing = original;
      for (let step = 0; step < 10; step++) {
        const wanted = [
          moved(thing, [random.integer(-30, 30), 0, random.integer(-30, 30)]),
          turned(thing, random.integer(10, 350)),
          scaled(thing, 0.7 + random.next()),
          thing,
        ][random.integer(0, 3)];
        if (wanted === thing) togglePin(thing);
        else commitPose(thing, wanted);
        const world = await built();
        thing = world.thing(original.id);
        expect(world.lostEdits()).toEqual([]);
        for (const axis of [0, 2]) expect(thing.position[axis]).toBeCloseTo(wanted.position[axis], 2);
        expect(Math.cos(((yawOf(thing) - yawOf(wanted)) * Math.PI) / 180)).toBeGreaterThan(0.9999);
        expect(thing.scale[0]).toBeCloseTo(wanted.scale[0], 3);
      }
      deleteThing(thing);
      expect((await built()).thing(original.id)).toBeUndefined();
      restoreThing(thing);
      expect(data().edits).toBeUndefined();
    },
  );

  test('moves join into one edit, a pin changes nothing until the seed does, and a copy goes without a trace', async () => {
    await open([HILLS, GROUND, STONES]);
    const [first, second] = (await built()).things(BOUNDS);
    const there = moved(first, [3, 0, 4]);
    commitPose(first, there);
    commitPose(there, turned(there, 30));
    expect(data().edits).toHaveLength(1);
    expect(() => commitPose(there, moved(there, [50, 0, 0]))).toThrow(/outside the world/);
    restoreThing(first);

    togglePin(second);
    expect((await built()).thing(second.id)).toEqual(second);
    duplicateThing(second);
    const copy = (await built()).thing('stones/rock-copy1');
    expect(copy.asset.hash).toBe(second.asset.hash);
    deleteThing(copy);
    expect(data().edits).toHaveLength(1);
    applyChanges('Reroll', { op: 'set', path: ['seed'], value: 6 });
    const pinned = (await built()).thing(second.id);
    expect([pinned.asset.hash, pinned.position[0].toFixed(3)]).toEqual([
      second.asset.hash,
      second.position[0].toFixed(3),
    ]);
  });

  test('a pin straight after a drag keeps what was generated, leaning or not', async () => {
    await open([HILLS, GROUND, STONES.replace('role: prop', 'role: prop, tilt: 1, floats: { moss: hills }')]);
    const things = (await built()).things(BOUNDS).slice(0, 6);
    // Only a generated thing has its floats as columns; one that is made from its description has attributes.
    const generated = (world) =>
      world.output.layers
        .flatMap((layer) => layer.things(BOUNDS, world.output.surface))
        .filter(({ floats }) => floats.moss)
        .reduce((sum, { count }) => sum + count, 0);
    const before = generated(await built());
    for (const [index, thing] of things.entries()) {
      if (index > 2)
        commitPose(
          thing,
          turned(
            moved(
              thing,
              thing.position.map((metres) => metres + 0.0144),
            ),
            20.04,
          ),
        );
      togglePin(index > 2 ? useThing.getState().thing : thing);
    }
    expect([before > 6, generated(await built())]).toEqual([true, before]);
  });

  test('in a volume a thing keeps its height, and is restored', async () => {
    const rock = [
      'rock: { type: sdf-ground, height: -5 }',
      'it: { type: volume, field: rock, heights: [-9, 2], cellSize: 2 }',
    ];
    await open([...rock, 'caps: { type: volume-scatter, volume: it, assets: [mushroom], spacing: 12 }']);
    const [thing] = (await built()).things(BOUNDS);
    const there = moved(thing, [1, -7, 2]);
    commitPose(thing, there);
    commitPose(there, scaled(there, 2));
    expect([data().edits.length, (await built()).thing(thing.id).position]).toEqual([1, [1, -7, 2]]);
    restoreThing(thing);
    expect(data().edits).toBeUndefined();
  });

  test('edits written by hand are understood, and one that has lost its target is left alone', async () => {
    await open([HILLS, GROUND, STONES]);
    const [first, second] = (await built()).things(BOUNDS);
    const lost = `{ move: ${second.id}, to: [9, 9], was: { at: [99, 99] } }`;
    await open(
      [HILLS, GROUND, STONES],
      `edits:\n  - { move: ${first.id}, rotation: [0, 1, 0, 0] } # by hand\n  - ${lost}\n`,
    );
    const world = await built();
    commitPose(world.thing(first.id), turned(world.thing(first.id), -90));
    commitPose(second, moved(second, [-5, 0, 6]));
    const after = await built();
    expect([yawOf(after.thing(first.id)), after.thing(second.id).position[2]]).toEqual([90, 6]);
    expect([data().edits.length, after.lostEdits().length]).toEqual([3, 1]);
    expect(useDocument.getState().text).toContain('# by hand');
  });
});

describe('settlements', () => {
  const outline = async () => {
    const { points } = (await built()).plan(BOUNDS).find(({ role }) => role === 'settlement');
    const xs = points.filter((_, at) => at % 3 === 0);
    return [Math.min(...xs), Math.max(...xs)];
  };

  test('one joins the chain before the scatters, and goes from a middle to corners and to another type', async () => {
    await open([HILLS, GROUND, STONES]);
    const round = { center: [10, 0], size: 30 };
    applyChanges('Place', settleChanges(data(), 'yard', 'cemetery', round));
    expect([data().nodes.yard.land, data().nodes.stones.land]).toEqual(['ground', 'yard']);
    const [west, east] = await outline();
    expect(Math.max(Math.abs(west + 5), Math.abs(east - 25))).toBeLessThan(6);
    applyChanges('Outline', reshapeChanges('yard', round, planOfCorners(points(-30, -20, 5, -20, 5, 20, -30, 20))));
    expect(Object.keys(data().nodes.yard)).toEqual(['type', 'land', 'boundary']);
    expect(await outline()).toEqual([-30, 5]);
    applyChanges('Thin', { op: 'set', path: ['nodes', 'yard', 'densities'], value: { tombs: 0.2 } });
    applyChanges('Retype', retypeChanges('yard', 'farm'));
    expect((await built()).plan(BOUNDS).find(({ role }) => role === 'settlement').tags).toEqual(['farm']);
  });

  test.each([
    [points(0, 0, 30, 30, 30, 0, 0, 30), /cross itself/],
    [points(0, 0, 30, 0, 60, 0.1), /too small/],
    [points(0, 0, 30, 0), /three corners/],
    [points(0, 0, 3000, 0, 0, 30), /too large/],
    [points(50, 0, 90, 0, 90, 30), /outside/],
  ])('the outline %j is refused', (corners, why) => expect(faultOf(planOfCorners(corners), BOUNDS)).toMatch(why));

  test("the first change to the kit writes a recipe that changes only that, and keeps the node's own models", async () => {
    const yard =
      'yard: { type: cemetery, land: ground, size: 40, kitSeed: 4, models: { gate: rock }, densities: { Pantheon: 1 } }';
    await open([HILLS, GROUND, yard]);
    const things = async (slot) =>
      (await built())
        .things(BOUNDS)
        .filter(({ attributes }) => attributes.slot === slot)
        .map(({ id, asset }) => [id, asset.hash]);
    const before = [await things('gate'), await things('fence'), await things('panteon')];
    expect(before.every(({ length }) => length > 0)).toBe(true);
    const recipe = kitOf(data(), 'yard', 'yard.recipe.yaml', '5');
    const slot = slotsOf('cemetery', recipe.data).find(({ id }) => id === 'panteon');
    applyChanges('Off', [...slotChanges(recipe, slot, { enabled: false }), ...withoutOverride(recipe, slot)]);
    expect([await things('gate'), await things('fence'), await things('panteon')]).toEqual([before[0], before[1], []]);
    undo();
    expect([fileOf('yard.recipe.yaml'), data().nodes.yard.recipe]).toEqual([undefined, undefined]);
  });

  test("a recipe's slots follow its type, however they are spelt, and one that it lacks can be filled", async () => {
    const written = 'region_type: Cemetery\ndensity_slots: { slot_id: Pantheon, density: 0 } # none\n';
    await open([HILLS, GROUND, 'yard: { type: cemetery, land: ground, size: 30, recipe: own/r.yaml }'], '', {
      'own/r.yaml': written,
    });
    const recipe = { name: 'yard', node: {}, file: 'own/r.yaml', data: (await openFile('own/r.yaml')).data };
    const ids = (type) => slotsOf(type, {}).map(({ id }) => id);
    expect(ids('farm')).toEqual(expect.arrayContaining(['crops', 'scarecrow']));
    expect(ids('village')).toEqual(expect.arrayContaining(['centerpiece', 'square_props']));
    const slots = Object.fromEntries(slotsOf('cemetery', recipe.data).map((slot) => [slot.id, slot]));
    expect(Object.keys(slots)).toEqual(['fence', 'gate', 'road', 'tombs', 'panteon', 'scatter_props']);
    expect(slots.panteon.entries.density).toBe(0);
    applyChanges('Fill', slotChanges(recipe, slots.tombs, { meshes: [entryWith('kit:yew', 'scale_max', 0.2)] }));
    const scales = (await built())
      .things(BOUNDS)
      .filter(({ asset }) => asset)
      .map(({ scale }) => scale.join());
    expect(new Set(scales)).toEqual(new Set(['0.2,0.2,0.2']));
    expect(['a.glb', 'own/b.glb', 'art/c.glb'].map((path) => relativeTo('own/r.yaml', path))).toEqual([
      '../a.glb',
      'b.glb',
      '../art/c.glb',
    ]);
  });
});

test.each([1, 0.3])(
  'a press digs the block that a ray meets, and places in the one before it (blocks of %f m)',
  async (voxelSize) => {
    await open([`it: { type: voxels, height: hills, voxelSize: ${voxelSize} }`, HILLS.replace('200', '20')]);
    const world = await built();
    const blocks = world.output.blockWorld();
    const random = new Random(3);
    const axes = new Set();
    for (let shot = 0; shot < 60; shot++) {
      const direction = [2 * random.next() - 1, -0.6, 2 * random.next() - 1];
      const hit = blocks.raycast({ origin: [0.1, 12, 0.1], direction });
      const face = faceAt(hit.point, direction, voxelSize);
      const cellOf = (digs) => {
        const { min, max } = blocksFrom(face, face.cell, { size: 1, digs, voxelSize });
        return min.map((low, axis) => Math.floor((low + max[axis]) / 2 / voxelSize));
      };
      expect([cellOf(true), cellOf(false)]).toEqual([hit.cell, hit.before]);
      axes.add(face.axis);
    }
    expect(axes.size).toBe(3);
  },
);

test('edits in files are listed with the rest, and each can be taken back where it is written', async () => {
  await open([HILLS, GROUND, STONES]);
  const standing = async () => (await built()).things(BOUNDS).map(({ id }) => id);
  const all = await standing();
  const [a, b, , d] = all.map((id) => `{ delete: "${id}" }`);
  const files = {
    'bare.yaml': `- ${a} # mine\n- ${b}\n`,
    'saved.json': JSON.stringify({ edits: [{ delete: all[2] }] }),
  };
  await open([HILLS, GROUND, STONES], `edits: [bare.yaml, ${d}, { file: ./saved.json }]`, files);
  await openEditFiles();
  expect(writtenEdits(data()).map(({ id, file }) => [id, file])).toEqual([
    [all[0], 'bare.yaml'],
    [all[1], 'bare.yaml'],
    [all[3], undefined],
    [all[2], 'saved.json'],
  ]);
  for (const edit of writtenEdits(data())) {
    applyChanges('Restore', removalOf(data(), [edit]));
    expect(await standing()).toEqual(all.filter((id, at) => at > 3 || id === edit.id));
    undo();
  }
  applyChanges('Restore', removalOf(data(), writtenEdits(data())));
  expect(await standing()).toEqual(all);
});
