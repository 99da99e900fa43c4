import { expect, test } from 'vitest';
import { GltfWriter, readModel } from '../../../src/io/gltf/index.js';
import { Random } from '../../../src/math/index.js';
import { extentOf } from '../../../src/values/mesh.js';
import { validateGltf } from '../../support/validator.js';
import { AT_ORIGIN, assetOf, batchOf, cornersOf, FileBuilder, jsonOf, png, write } from './fixtures.js';
import { matricesOf, parseDocument, toMatrix } from './oracle.js';

const FAR = [2e7 + 0.125, 300.1, -2e7];

const file = new FileBuilder();
file.mesh(file.solid({ material: file.push('materials', { emissiveTexture: { index: file.texture(png(3)) } }) }));
const ROCK = assetOf({ ...(await readModel(file.glb())).model, copyright: '© A' }, 'rock');

function ground(side, origin = [0, 0, 0], more = {}) {
  const positions = new Float32Array(side * side * 3);
  const corners = [];
  for (let at = 0; at < side * side; at++) {
    positions.set([at % side, at % 3, Math.floor(at / side)], at * 3);
    const isInner = at % side < side - 1 && at < side * (side - 1);
    if (isInner) corners.push(at, at + side, at + 1, at + 1, at + side, at + side + 1);
  }
  const indices = (side <= 256 ? Uint16Array : Uint32Array).from(corners);
  const groups = [{ start: 0, count: indices.length, material: { name: 'grass', doubleSided: true } }];
  const mesh = { origin, positions, indices, attributes: {}, groups, ...more };
  return { id: `land/${origin[0]},0/0`, role: 'ground', node: 'land', tags: [], attributes: {}, mesh };
}

function randomRows(count, seed) {
  const random = new Random(seed);
  return Array.from({ length: count }, () => {
    const turn = [0, 1, 2, 3].map(() => random.between(-1, 1));
    const scale = [0, 1, 2].map(() => random.between(0.5, 2) * (random.next() < 0.2 ? -1 : 1));
    return [
      ...FAR.map((value) => value + random.between(-200, 200)),
      ...turn.map((value) => value / Math.hypot(...turn)),
      ...scale,
    ];
  });
}

async function expectValid(bytes) {
  expect(await validateGltf(bytes)).toEqual({ errors: [], warnings: [] });
  return bytes;
}

const thingsOf = (json) => json.nodes.filter((node) => node.extras?.role);

test.each(['glb', 'gltf'])('an empty world, or one of empty things, is a valid .%s', async (format) => {
  const nothing = { positions: new Float32Array(), indices: new Uint16Array(), groups: [{ start: 0, count: 0 }] };
  const instances = [batchOf(ROCK, []), batchOf(assetOf({ meshes: [] }))];
  for (const contents of [[], [{}], [{ meshes: [ground(2, FAR, nothing)], instances }]]) {
    const bytes = await expectValid(write(contents, { format, instancing: 'gpu' }));
    expect(await readModel(bytes)).toEqual({ model: { meshes: [] }, warnings: [] });
  }
});

test('each thing is a node with its id, labels and exact transform, under a group and the root', async () => {
  const rows = randomRows(50, 1);
  const phase = Float32Array.from(rows, (_, row) => row / 7);
  const labels = { tags: ['old'], parent: 'farm/0,0/1', attributes: { kind: 'oak', phase: 'overridden' } };
  const instances = [
    batchOf(ROCK, rows, { ...labels, floats: { phase } }),
    batchOf(undefined, [AT_ORIGIN], { role: 'marker', node: 'doors' }),
  ];
  const json = jsonOf(
    await expectValid(write([{ meshes: [ground(3, [2e7, 0, -2e7])], instances }], { origin: FAR, name: 'vale' })),
  );

  const root = json.nodes[json.scenes[0].nodes[0]];
  expect(root).toEqual({ name: 'vale', translation: FAR, children: expect.any(Array) });
  const [land, woods, doors] = root.children.map((index) => json.nodes[index]);
  expect([land, woods, doors]).toEqual(
    ['land', 'woods', 'doors'].map((name) => ({ name, children: expect.any(Array) })),
  );
  expect(json.nodes[land.children[0]]).toMatchObject({
    translation: [-0.125, -300.1, 0],
    extras: { id: 'land/20000000,0/0', role: 'ground' },
  });
  expect(json.nodes[doors.children[0]]).toEqual({
    name: 'woods/12,-3/0',
    translation: FAR.map((value) => -value),
    extras: { id: 'woods/12,-3/0', role: 'marker' },
  });
  expect(woods.children.map((index) => json.nodes[index])).toEqual(
    rows.map((values, row) => ({
      name: `woods/12,-3/${row}`,
      mesh: 1,
      translation: FAR.map((value, axis) => values[axis] - value),
      rotation: values.slice(3, 7),
      scale: values.slice(7),
      extras: { ...labels, id: `woods/12,-3/${row}`, role: 'plant', attributes: { kind: 'oak', phase: phase[row] } },
    })),
  );
});

test('recenter zeroes the root, keeps the origin, and moves nothing else', () => {
  const contents = [{ instances: [batchOf(ROCK, randomRows(3, 2))] }];
  const [root, ...rest] = jsonOf(write(contents, { origin: FAR, recenter: true })).nodes;
  expect(root).toMatchObject({ translation: [0, 0, 0], extras: { origin: FAR } });
  expect(rest).toEqual(jsonOf(write(contents, { origin: FAR })).nodes.slice(1));
});

test('GPU instances keep their ids, floats and transforms far from the root, and none is itself mirrored', async () => {
  const rows = randomRows(60, 3);
  const floats = { windPhase: Float32Array.from(rows.keys()), windphase: new Float32Array(60).fill(-1) };
  const instances = [
    batchOf(ROCK, rows, { floats, tags: ['old'] }),
    batchOf(undefined, [AT_ORIGIN], { role: 'marker' }),
  ];
  const bytes = await expectValid(write([{ instances }], { instancing: 'gpu' }));
  expect(jsonOf(bytes).extensionsRequired).toEqual(['EXT_mesh_gpu_instancing']);
  expect(thingsOf(jsonOf(bytes)).map(({ extras }) => extras.role)).toEqual(['plant', 'plant', 'marker']);

  const seen = [];
  for (const node of (await parseDocument(bytes))
    .getRoot()
    .listNodes()
    .filter((node) => node.getMesh())) {
    const batch = node.getExtension('EXT_mesh_gpu_instancing');
    for (const [place, matrix] of matricesOf(node).entries()) {
      const row = batch.getAttribute('_WINDPHASE').getScalar(place);
      seen.push(row);
      expect(node.getExtras().ids[place]).toBe(`woods/12,-3/${row}`);
      expect(batch.getAttribute('_WINDPHASE_').getScalar(place)).toBe(-1);
      expect(
        batch
          .getAttribute('SCALE')
          .getElement(place, [])
          .reduce((a, b) => a * b),
      ).toBeGreaterThan(0);
      const wanted = toMatrix(rows[row].slice(0, 3), rows[row].slice(3, 7), rows[row].slice(7)).toArray();
      expect(matrix.toArray()).toEqual(wanted.map((value) => expect.closeTo(value, 4)));
    }
  }
  expect(seen.sort((a, b) => a - b)).toEqual([...rows.keys()]);
});

test('our own output reads back alike, plain or instanced, to a millimetre 20,000 km out', async () => {
  const rows = randomRows(20, 4);
  const { positions } = ROCK.levels[0][0];
  const wanted = rows.flatMap((row) => {
    const m = toMatrix(row.slice(0, 3), row.slice(3, 7), row.slice(7)).elements;
    return [0, 3, 6, 9].map((at) => m[0] * positions[at] + m[4] * positions[at + 1] + m[8] * positions[at + 2] + m[12]);
  });
  for (const instancing of ['nodes', 'gpu']) {
    const { model } = await readModel(write([{ instances: [batchOf(ROCK, rows)] }], { origin: FAR, instancing }));
    const found = [...new Set(cornersOf(model).map(([x]) => x))];
    expect(found.sort((a, b) => a - b)).toEqual(wanted.sort((a, b) => a - b).map((x) => expect.closeTo(x, 3)));
  }
});

test('what is equal is written once, whether or not it is the same object', async () => {
  const other = assetOf({
    meshes: [{ ...ROCK.levels[0][0], positions: ROCK.levels[0][0].positions.map((x) => x * 2) }],
    copyright: '© B',
  });
  const tiles = [0, 1, 2].map((tile) => ({
    meshes: [ground(20, [tile * 19, 0, 0])],
    instances: [batchOf(ROCK), batchOf(other)],
  }));
  tiles[1].meshes[0].mesh.groups[0].material = { doubleSided: true, alphaMode: undefined, name: 'grass' };
  // A change of diagonal that a few samples of the indices would miss.
  tiles[2].meshes[0].mesh.indices.set([0, 20, 21, 0, 21, 1]);
  const bytes = await expectValid(write(tiles));
  expect(write(tiles.map((tile) => structuredClone(tile))).equals(bytes)).toBe(true);
  const json = jsonOf(bytes);
  expect([json.meshes, json.materials, json.textures, json.images].map((list) => list.length)).toEqual([5, 2, 1, 1]);
  const [first, second, third] = json.meshes
    .filter(({ name }) => name.startsWith('land'))
    .map(({ primitives }) => primitives[0].indices);
  expect(second).toBe(first);
  expect(third).not.toBe(first);
  expect(json.asset.copyright).toBe('© A; © B');
});

test.each([255, 256, 300])('a mesh of %i vertices a side keeps its triangles', async (side) => {
  const thing = ground(side);
  const { model } = await readModel(await expectValid(write([{ meshes: [thing] }])));
  expect(model.meshes[0].indices.join()).toBe(thing.mesh.indices.join());
  expect(extentOf(model.meshes)).toEqual(extentOf([thing.mesh]));
});

test.each(['glb', 'gltf'])('integer attributes of every size, and groups, are aligned in a .%s', async (format) => {
  const attributes = {};
  for (const size of [1, 2, 3, 4]) {
    attributes[`_BYTES${size}`] = {
      size,
      values: Uint8Array.from({ length: 9 * size + 1 }, (_, at) => at * 5).subarray(1),
    };
    attributes[`_SHORTS${size}`] = { size, values: Uint16Array.from({ length: 9 * size }, (_, at) => at * 999) };
  }
  const groups = [
    { start: 0, count: 3 },
    { start: 3, count: 0 },
    { start: 3, count: 21, material: { name: 'rock' } },
  ];
  const thing = ground(3, [0, 0, 0], { attributes, groups });
  const document = await parseDocument(await expectValid(write([{ meshes: [thing] }], { format })));
  const primitives = document.getRoot().listMeshes()[0].listPrimitives();
  expect(primitives.flatMap((primitive) => [...primitive.getIndices().getArray()])).toEqual([...thing.mesh.indices]);
  expect(primitives.map((primitive) => primitive.getMaterial()?.getName())).toEqual([undefined, 'rock']);
  for (const [name, { values }] of Object.entries(attributes)) {
    expect([...primitives[1].getAttribute(name).getArray()]).toEqual([...values]);
    expect(primitives[1].getAttribute(name).getNormalized()).toBe(true);
  }
});

test.each(['nodes', 'gpu'])("users' text stays text as %s", async (instancing) => {
  const text = '"},\\\n\u0000</script>$& 家😀\ud800';
  const labels = { role: text, node: text, parent: text, tags: [text], attributes: { [text]: text } };
  const batch = batchOf({ ...ROCK, name: text, copyright: text }, [AT_ORIGIN], {
    ...labels,
    floats: { [`${text}f`]: Float32Array.of(1) },
  });
  batch.ids.prefix = text;
  const json = jsonOf(await expectValid(write([{ instances: [batch] }], { instancing, name: text, generator: text })));
  const [{ extras }] = thingsOf(json);
  expect(extras).toMatchObject({ role: text, parent: text, tags: [text], attributes: { [text]: text } });
  expect(extras.id ?? extras.ids[0]).toBe(`${text}/12,-3/0`);
  expect([json.nodes[0].name, json.nodes[2].name, json.meshes[0].name, json.asset.copyright]).toEqual(
    Array(4).fill(text),
  );
});

test('a GLB is handed over without copying its arrays or making one long chunk of JSON', () => {
  const thing = ground(50);
  const writer = new GltfWriter({ origin: [0, 0, 0] });
  writer.add({ meshes: [thing], instances: [batchOf(ROCK, randomRows(3000, 5))] });
  const chunks = writer.finish();
  expect(chunks.some((chunk) => chunk.buffer === thing.mesh.positions.buffer)).toBe(true);
  expect(Math.max(...chunks.map((chunk) => chunk.length))).toBeLessThan(100_000);
  expect(thingsOf(jsonOf(Buffer.concat(chunks)))).toHaveLength(3001);
});

test('a large .gltf has several buffers', async () => {
  const positions = new Float32Array(7_500_000);
  const meshes = [0, 10].map((x) => {
    positions.set(ground(2).mesh.positions);
    return ground(2, [x, 0, 0], { positions });
  });
  const bytes = write([{ meshes }], { format: 'gltf' });
  expect(JSON.parse(bytes.toString()).buffers).toHaveLength(2);
  expect(extentOf((await readModel(bytes)).model.meshes)).toEqual({ min: [0, 0, 0], max: [11, 2, 1] });
});

test('content past what a file can hold is refused as it is added, with advice', () => {
  const refusal = (message) =>
    expect.objectContaining({ code: 'LIMIT_EXCEEDED', message: expect.stringMatching(message) });
  // Pages that are never touched take no memory.
  const heavy = ground(2, [0, 0, 0], { attributes: { _BIG: { size: 1, values: new Float32Array(1e8) } } });
  const add =
    (content, options = {}) =>
    () =>
      new GltfWriter({ origin: FAR, ...options }).add({ meshes: [], instances: [], ...content });
  expect(add({ meshes: Array(4).fill(heavy) })).not.toThrow();
  expect(add({ meshes: Array(5).fill(heavy) })).toThrow(refusal(/2,000,000,000.*--window.*cellSize/));
  expect(add({ meshes: [heavy] }, { format: 'gltf' })).toThrow(refusal(/500,000,000.*\.glb/));
  const wordy = batchOf(ROCK, Array(600).fill(AT_ORIGIN), { tags: ['x'.repeat(1e6)] });
  expect(add({ instances: [wordy] })).toThrow(refusal(/JSON.*--instancing gpu/));
  expect(add({ instances: [wordy] }, { instancing: 'gpu' })).not.toThrow();
});

test('numbers that JSON or glTF cannot hold are refused', () => {
  const thing = ground(2);
  thing.mesh.positions[4] = NaN;
  expect(() => write([{ meshes: [thing] }])).toThrow(/land\/0,0\/0 .* not finite/);
  expect(() => write([{ instances: [batchOf(ROCK, [AT_ORIGIN.with(1, Infinity)])] }])).toThrow(/woods .* not finite/);
  expect(() => write([{ instances: [batchOf(ROCK, [AT_ORIGIN], { floats: { a: Float32Array.of(NaN) } })] }])).toThrow(
    /not finite/,
  );
});
