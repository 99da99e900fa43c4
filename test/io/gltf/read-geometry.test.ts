import { EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import { MeshoptEncoder } from 'meshoptimizer';
import { Quaternion, Vector3 } from 'three';
import { expect, test } from 'vitest';
import { readModel } from '../../../src/io/gltf/index.js';
import { Random } from '../../../src/math/index.js';
import { countTriangles, extentOf } from '../../../src/values/mesh.js';
import { bytesOf, cornersOf, FileBuilder, floats, rewrite } from './fixtures.js';
import { expectSameTriangles, io, parseDocument, toMatrix, worldTriangles } from './oracle.js';

const QUAD = floats([0, 0, 0], [1, 0, 0], [0, 1, 0], [1, 1, 0]);

const near = (values) => values.flat().map((value) => expect.closeTo(value, 2));

async function expectAsOracle(bytes, tolerance?) {
  const result = await rewrite(bytes);
  const found = await worldTriangles(await parseDocument(result.output));
  expectSameTriangles(found, await worldTriangles(await parseDocument(bytes)), tolerance);
  return result;
}

function faceNormals(model) {
  const corners = cornersOf(model).map((corner) => new Vector3(...corner));
  return Array.from({ length: corners.length / 3 }, (_, triangle) => {
    const [a, b, c] = corners.slice(triangle * 3);
    return { at: a, normal: b.clone().sub(a).cross(c.clone().sub(a)) };
  });
}

test.each([1, 2, 3, 4, 5])(
  'a random hierarchy with mirrors and shear flattens into one mesh, seed %i',
  async (seed) => {
    const random = new Random(seed);
    const list = (length, make) => Array.from({ length }, make);
    const file = new FileBuilder();
    file.mesh(file.solid());
    file.json.nodes = list(12, () => {
      const translation = list(3, () => random.between(-3, 3));
      const rotation = new Quaternion(...list(4, () => random.between(-1, 1))).normalize().toArray();
      const scale = list(3, () => random.between(0.6, 1.5) * (random.next() < 0.3 ? -1 : 1));
      const matrix = toMatrix(translation, rotation, scale).toArray();
      return random.next() < 0.5
        ? { mesh: 0, matrix, children: [] }
        : { mesh: 0, translation, rotation, scale, children: [] };
    });
    for (let node = 1; node < 12; node++) file.json.nodes[random.integer(0, node - 1)].children.push(node);
    const { model } = await expectAsOracle(file.glb());
    expect(model.meshes).toHaveLength(1);
  },
);

test.each([[[-1, 1, 1]], [[-1, -2, 1]], [[-1, -2, -3]]])(
  'faces and normals point outward under scale %j',
  async (scale) => {
    const file = new FileBuilder();
    file.mesh(file.solid());
    file.json.nodes[0].scale = scale;
    const { model } = await rewrite(file.glb());
    const center = new Vector3(...scale);
    for (const { at, normal } of faceNormals(model)) expect(normal.dot(at.sub(center))).toBeGreaterThan(0);
    const { positions, attributes } = model.meshes[0];
    for (let at = 0; at < 12; at += 3) {
      const outward = new Vector3().fromArray(positions, at).sub(center);
      expect(outward.dot(new Vector3().fromArray(attributes.NORMAL.values, at))).toBeGreaterThan(0);
    }
  },
);

test('the default scene is read, else the first, else the root nodes', async () => {
  const file = new FileBuilder();
  file.mesh(file.triangle());
  file.json.nodes = [{ mesh: 0 }, { mesh: 0, translation: [10, 0, 0] }, { children: [1], translation: [100, 0, 0] }];
  const starts = async (json) => {
    Object.assign(file.json, json);
    const corners = cornersOf((await readModel(file.glb())).model);
    return corners.filter((_, at) => at % 3 === 0).map(([x]) => x);
  };
  expect(await starts({ scenes: [{ nodes: [0] }, { nodes: [2] }] })).toEqual([0]);
  expect(await starts({ scene: 1 })).toEqual([110]);
  expect(await starts({ scene: 0, scenes: [{ nodes: [1] }] })).toEqual([10]);
  expect(await starts({ scenes: [{ nodes: [1, 2, 2] }] })).toEqual([110]);
  expect(await starts({ scene: undefined, scenes: undefined })).toEqual([0, 110]);
  file.json.nodes[2].extensions = { KHR_node_visibility: { visible: false } };
  expect(await starts({})).toEqual([0]);
});

test('a chain of nodes deeper than the call stack is read', async () => {
  const file = new FileBuilder();
  file.mesh(file.triangle());
  file.json.nodes = Array.from({ length: 30_000 }, (_, at) => ({ translation: [1, 0, 0], children: [at + 1] }));
  file.json.nodes.push({ mesh: 0 });
  expect(extentOf((await readModel(file.glb())).model.meshes).max).toEqual([30_001, 1, 0]);
});

test.each([
  ['strip', 5, [0, 1, 2, 3]],
  ['fan', 6, [0, 1, 3, 2]],
])('a %s, indexed or not, becomes triangles that face one way', async (_, mode, order) => {
  const file = new FileBuilder();
  const ordered = floats(order.flatMap((vertex) => [...QUAD.subarray(vertex * 3, vertex * 3 + 3)]));
  file.mesh(
    { mode, attributes: { POSITION: file.accessor(ordered, 3) } },
    { mode, attributes: { POSITION: file.accessor(QUAD, 3) }, indices: file.accessor(Uint8Array.from(order), 1) },
  );
  const { model } = await rewrite(file.glb());
  expect(faceNormals(model).map(({ normal }) => normal.z)).toEqual([1, 1, 1, 1]);
  const centers = [0, 3].map((at) =>
    cornersOf(model)
      .slice(at, at + 3)
      .reduce((sum, [x]) => sum + x, 0),
  );
  expect(centers.sort()).toEqual([1, 2]);
});

test('interleaved, quantised and normalised accessors', async () => {
  const file = new FileBuilder();
  // Per vertex: three shorts of position, a spare one, then three bytes of normal and a spare one.
  const packed = Int16Array.of(-32768, 0, 0, 9, 0, 127, 32767, 0, 0, 9, 127, 0, 0, 16384, 0, 9, -256 * 127, 0);
  const shared = { bufferView: file.view(packed, { byteStride: 12 }), count: 3, type: 'VEC3', normalized: true };
  const attributes = {
    POSITION: file.push('accessors', { ...shared, componentType: 5122 }),
    NORMAL: file.push('accessors', { ...shared, componentType: 5120, byteOffset: 8 }),
    TEXCOORD_0: file.accessor(Uint16Array.of(0, 7, 300, 0, 65535, 1), 2),
    TEXCOORD_1: file.accessor(Uint16Array.of(0, 7, 300, 0, 65535, 1), 2, { normalized: true }),
    COLOR_0: file.accessor(
      Uint8Array.from({ length: 12 }, (_, at) => at * 20),
      4,
      { normalized: true },
    ),
  };
  file.mesh({ attributes });
  Object.assign(file.json, {
    extensionsUsed: ['KHR_mesh_quantization'],
    extensionsRequired: ['KHR_mesh_quantization'],
  });
  const { model } = await expectAsOracle(file.glb());
  expect(extentOf(model.meshes).min[0]).toBe(-1);
});

test.each([true, false])('sparse accessors, with a base: %s', async (hasBase) => {
  const file = new FileBuilder();
  const sparse = {
    count: 2,
    indices: { bufferView: file.view(Uint8Array.of(9, 1, 2)), byteOffset: 1, componentType: 5121 },
    values: { bufferView: file.view(floats([5, 0, 0], [0, 6, 0])) },
  };
  const base = floats([1, 1, 1], [2, 2, 2], [3, 3, 3]);
  file.mesh({
    attributes: { POSITION: file.accessor(base, 3, hasBase ? { sparse } : { sparse, bufferView: undefined }) },
  });
  const first = Number(hasBase);
  expect(cornersOf((await rewrite(file.glb())).model).flat()).toEqual([first, first, first, 5, 0, 0, 0, 6, 0]);
});

test('vertices that no triangle uses are left out, and missing normals stay missing', async () => {
  const file = new FileBuilder();
  const POSITION = file.accessor(floats([99, 99, 99], ...QUAD), 3);
  file.mesh({ attributes: { POSITION }, indices: file.accessor(Uint32Array.of(4, 3, 2), 1) });
  const { model } = await rewrite(file.glb());
  expect(extentOf(model.meshes).max).toEqual([1, 1, 0]);
  expect(cornersOf(model).flat()).toEqual([1, 1, 0, 0, 1, 0, 1, 0, 0]);
  expect(model.meshes[0].attributes).toEqual({});
});

test.each([
  ['Draco', KHRDracoMeshCompression, {}],
  ['meshopt', EXTMeshoptCompression, { method: 'quantize' }],
  ['filtered meshopt', EXTMeshoptCompression, { method: 'filter' }],
])('%s, as glTF-Transform writes it', async (_, Extension, options) => {
  const file = new FileBuilder();
  const solid = file.solid();
  solid.attributes.COLOR_0 = file.accessor(
    Uint8Array.from({ length: 16 }, (_, at) => at * 15),
    4,
    { normalized: true },
  );
  file.mesh(solid);
  const document = await parseDocument(file.glb());
  document.createExtension(Extension).setRequired(true).setEncoderOptions(options);
  const bytes = await io.writeBinary(document);
  expect(bytesOf(bytes).toString('latin1')).toContain(Extension.EXTENSION_NAME);
  await expectAsOracle(bytes);
});

test('KHR_meshopt_compression with its newer codec and the exponential and colour filters', async () => {
  const file = new FileBuilder();
  const pack = (bytes, byteStride, filter, accessor) => {
    const bufferView = file.view(MeshoptEncoder.encodeGltfBuffer(bytes, 3, byteStride, 'ATTRIBUTES', 1));
    const packing = { ...file.json.bufferViews[bufferView], count: 3, byteStride, mode: 'ATTRIBUTES', filter };
    const extensions = { KHR_meshopt_compression: packing };
    file.json.bufferViews[bufferView] = { buffer: 1, byteLength: 3 * byteStride, byteStride, extensions };
    return file.push('accessors', { bufferView, count: 3, ...accessor });
  };
  const positions = [0.5, 0, 0, 1, 0, 2.25, 0, 1, -3];
  const colors = [1, 0, 0, 1, 0, 0.5, 0, 1, 0.2, 0.2, 0.8, 0.5];
  const exponential = MeshoptEncoder.encodeFilterExp(floats(positions), 3, 12, 15);
  const colored = MeshoptEncoder.encodeFilterColor(floats(colors), 3, 8, 14);
  const POSITION = pack(exponential, 12, 'EXPONENTIAL', { componentType: 5126, type: 'VEC3' });
  const COLOR_0 = pack(colored, 8, 'COLOR', { componentType: 5123, type: 'VEC4', normalized: true });
  file.mesh({ attributes: { POSITION, COLOR_0 } });
  file.json.buffers = [{ byteLength: file.binary.length }, { byteLength: 60, uri: 'fallback-never-read.bin' }];
  file.json.extensionsRequired = ['KHR_meshopt_compression'];
  const [mesh] = (await rewrite(file.glb())).model.meshes;
  expect([...mesh.positions]).toEqual(positions);
  expect([...mesh.attributes.COLOR_0.values]).toEqual(near(colors));
});

test('GPU instances, with quantised rotations, under a transformed node', async () => {
  const file = new FileBuilder();
  file.mesh(file.solid());
  const attributes = {
    TRANSLATION: file.accessor(floats([1, 2, 3], [-4, 5, 6]), 3),
    ROTATION: file.accessor(Int16Array.of(0, 23170, 0, 23170, 0, 0, 0, 32767), 4, { normalized: true }),
  };
  file.json.nodes[0] = {
    mesh: 0,
    scale: [2, -1, 1],
    translation: [7, 0, 0],
    extensions: { EXT_mesh_gpu_instancing: { attributes } },
  };
  file.json.extensionsUsed = ['EXT_mesh_gpu_instancing'];
  expect(countTriangles((await expectAsOracle(file.glb(), 1e-3)).model.meshes)).toBe(8);
});

test("morph targets take the node's weights, or else the mesh's", async () => {
  const file = new FileBuilder();
  const lift = (z) => ({ POSITION: file.accessor(floats([0, 0, z], [0, 0, 0], [0, 0, 0]), 3) });
  file.mesh(file.triangle({}, { targets: [lift(4), lift(100)] }));
  file.json.meshes[0].weights = [0.5, 0];
  file.json.nodes = [
    { mesh: 0, children: [1] },
    { mesh: 0, weights: [1, 1] },
  ];
  const { model, warnings } = await rewrite(file.glb());
  expect(cornersOf(model).map(([, , z]) => z)).toEqual([2, 0, 0, 104, 0, 0]);
  expect(warnings).toEqual([{ code: 'MODEL_PART_DROPPED', message: expect.stringContaining('morph') }]);
});

test('a skin is posed by its joints and not by its node, and loses them and its animation', async () => {
  const file = new FileBuilder();
  const JOINTS_0 = file.accessor(Uint8Array.of(0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0), 4);
  const WEIGHTS_0 = file.accessor(floats([1, 0, 0, 0], [1, 0, 0, 0], [0.5, 0.5, 0, 0]), 4);
  file.mesh(file.triangle({ JOINTS_0, WEIGHTS_0 }));
  const bind = (y) => toMatrix([0, y, 0], [0, 0, 0, 1], [1, 1, 1]).toArray();
  file.push('skins', { joints: [1, 2], inverseBindMatrices: file.accessor(floats(bind(0), bind(-1)), 16) });
  file.push('animations', { channels: [], samplers: [] });
  file.json.nodes = [
    { mesh: 0, skin: 0, scale: [-50, 50, 50] },
    { translation: [10, 0, 0], children: [2] },
    { translation: [0, 1, 4] },
  ];
  file.json.scenes[0].nodes.push(1);
  const { model, warnings } = await rewrite(file.glb());
  expect(cornersOf(model).flat()).toEqual([10, 0, 0, 11, 0, 4, 10, 1, 2]);
  expect(Object.keys(model.meshes[0].attributes)).toEqual(['TEXCOORD_0']);
  expect(warnings.map(({ message }) => message).join()).toMatch(/animations.*skin/);
});

test('points and lines are left out with one warning', async () => {
  const file = new FileBuilder();
  file.mesh(...[0, 1, 2, 3, 4].map((mode) => file.triangle({}, { mode })));
  const { model, warnings } = await rewrite(file.glb());
  expect(countTriangles(model.meshes)).toBe(1);
  expect(warnings).toEqual([{ code: 'MODEL_PART_DROPPED', message: expect.stringContaining('points or lines') }]);
});

test('faulty vertex data is repaired into valid output', async () => {
  const file = new FileBuilder();
  const faulty = file.triangle({
    NORMAL: file.accessor(floats([0, 0, 0], [0, 3, 4], [NaN, 0, 1]), 3),
    TANGENT: file.accessor(floats([0, 0, 0, 0], [5, 0, 0, -0.3], [Infinity, 0, 0, NaN]), 4),
    TEXCOORD_3: file.accessor(floats(NaN, 0, Infinity, 0, 2, -2), 2),
    COLOR_0: file.accessor(floats([2, -1, NaN], [0.5, 0, 0], [0, 0, 0]), 3),
    COLOR_2: file.accessor(new Float32Array(9), 3),
    _HEAT: file.accessor(floats(1, NaN, 3), 1),
    _SHORT: file.accessor(floats(1, 2), 1),
    JOINTS_0: file.accessor(new Uint8Array(12), 4),
    unknown: 0,
  });
  const POSITION = file.accessor(floats([NaN, 0, 0], ...QUAD), 3);
  file.mesh(faulty, { attributes: { POSITION }, indices: file.accessor(Uint8Array.of(1, 2, 3, 2, 0, 4), 1) });
  file.json.nodes = [
    { mesh: 0, rotation: [0, 0, 0, 7], children: [1] },
    { mesh: 0, scale: [0, 0, 0] },
  ];
  const { model, warnings } = await rewrite(file.glb());
  const { attributes } = model.meshes[0];
  expect([...attributes.NORMAL.values.subarray(0, 9)]).toEqual(near([0, 0, 1, 0, 0.6, 0.8, 0, 0, 1]));
  expect([...attributes.COLOR_0.values.subarray(0, 4)]).toEqual([1, 0, 1, 0.5]);
  expect([...attributes._HEAT.values]).toEqual([1, 0, 3, 1, 0, 3]);
  expect(countTriangles(model.meshes)).toBe(4);
  for (const word of ['normals', 'TEXCOORD_3', 'COLOR_0', '_SHORT', 'positions']) {
    expect(warnings.map(({ message }) => message).join()).toContain(word);
  }
});
