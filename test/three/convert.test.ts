import { join } from 'node:path';
import { encode } from 'fast-png';
import {
  Box3,
  ClampToEdgeWrapping,
  DoubleSide,
  Matrix4,
  NearestFilter,
  Quaternion,
  SRGBColorSpace,
  Vector3,
} from 'three';
import { expect, test } from 'vitest';
import { loadWorld } from '../../src/index.js';
import { toThreeGeometry, toThreeInstances, toThreeMaterial, toThreeMesh } from '../../src/three/index.js';
import { countTriangles, extentOf, listThings } from '../../src/values/index.js';
import { coarserLevels, loadSimplifier } from '../../src/workers/simplify.js';
import { sizeOf } from '../../src/workers/view-jobs.js';
import { SHARED, testWith } from '../support/needs.js';
import { cameraAt, hills, settledView } from './view-support.js';

const FAR = [1e7, 0, -1e7];
const BOX = [FAR[0], FAR[2], FAR[0] + 100, FAR[2] + 100];

async function farTile() {
  const source = (await loadWorld(hills({}, { woods: { tilt: 1, floats: { phase: [0, 1], color: 3 } } }))).tiles();
  return { source, tile: source.tiles(BOX)[0] };
}

test('a mesh lands where it is in the world, less the origin', async () => {
  const { source, tile } = await farTile();
  const [{ mesh }] = source.meshes(tile);
  const object = await toThreeMesh(mesh, { origin: FAR });
  const { min, max } = extentOf([mesh]);
  const box = new Box3().setFromObject(object).translate(new Vector3(...FAR));
  expect([box.min.toArray(), box.max.toArray()]).toEqual([min, max]);
  expect(Object.keys(object.geometry.attributes)).toEqual(expect.arrayContaining(['normal', 'uv', 'color']));
  expect(object.geometry.attributes.color.getX(5)).toBe(mesh.attributes.COLOR_0.values[20] / 65535);
  expect(object.material).toMatchObject({ vertexColors: true, metalness: 0, flatShading: false });
});

test('attributes take the names that three.js knows, in formats that WebGPU has', () => {
  const { attributes, groups } = toThreeGeometry({
    positions: new Float32Array(9),
    indices: Uint16Array.of(0, 1, 2, 2, 1, 0),
    attributes: {
      TEXCOORD_1: { size: 2, values: new Float32Array(6) },
      _WETNESS: { size: 1, values: Uint8Array.of(0, 51, 255) },
    },
    groups: [0, 3].map((start) => ({ start, count: 3 })),
  });
  expect(Object.keys(attributes)).toEqual(['position', 'uv1', '_wetness']);
  expect(attributes._wetness.array).toEqual(Float32Array.of(0, 0.2, 1));
  expect(groups.map((group) => group.materialIndex)).toEqual([0, 1]);
});

test('instances have the matrices that three.js would compose, and their floats', async () => {
  const { source, tile } = await farTile();
  const [batch] = source.instances(tile);
  const [object] = (await toThreeInstances(batch, { origin: FAR })).children;
  expect(object.count).toBe(batch.count);
  for (const [row, { position, rotation, scale, attributes }] of listThings([batch]).entries()) {
    const place = new Vector3(...position).sub(new Vector3(...FAR));
    const expected = new Matrix4().compose(place, new Quaternion(...rotation), new Vector3(...scale));
    const found = object.getMatrixAt(row, new Matrix4());
    expect(found.elements).toEqual(expected.elements.map((value) => expect.closeTo(value, 4)));
    expect(object.geometry.attributes.phase.getX(row)).toBe(attributes.phase);
    expect(object.geometry.attributes.float_color.getX(row)).toBe(3);
  }
  expect((await toThreeInstances({ ...batch, asset: undefined })).children).toEqual([]);
  await expect(toThreeInstances(batch, { lod: 99 })).rejects.toThrow(/lod/);
});

test.each([
  [{ channels: 4, data: Uint8Array.of(1, 2, 3, 4, 5, 6, 7, 8) }, [1, 2, 3, 4, 5, 6, 7, 8]],
  [{ channels: 3, data: Uint8Array.of(1, 2, 3, 5, 6, 7) }, [1, 2, 3, 255, 5, 6, 7, 255]],
  [{ channels: 2, depth: 16, data: Uint16Array.of(257, 514, 65535, 0) }, [1, 1, 1, 2, 255, 255, 255, 0]],
])('a PNG texture is decoded with no browser, with its sampler and transform (%#)', async (image, pixels) => {
  const bytes = encode({ width: 1, height: 2, ...image });
  const material = await toThreeMaterial({
    textures: [{ mimeType: 'image/png', bytes, sampler: { magFilter: 9728, wrapS: 33071 } }],
    pbrMetallicRoughness: {
      baseColorFactor: [0.1, 0.2, 0.3, 1],
      baseColorTexture: { index: 0, texCoord: 1, extensions: { KHR_texture_transform: { scale: [2, 3] } } },
    },
    normalTexture: { index: 0, scale: 2 },
    alphaMode: 'MASK',
    doubleSided: true,
  });
  expect([...material.map.image.data]).toEqual(pixels);
  expect(material.map).toMatchObject({
    flipY: false,
    channel: 1,
    magFilter: NearestFilter,
    wrapS: ClampToEdgeWrapping,
    colorSpace: SRGBColorSpace,
    repeat: { x: 2, y: 3 },
  });
  expect(material.normalMap.colorSpace).not.toBe(SRGBColorSpace);
  expect(material).toMatchObject({ alphaTest: 0.5, side: DoubleSide, transparent: false, color: { r: 0.1, b: 0.3 } });
});

test.each(['image/jpeg', 'image/png'])('an %s that cannot be decoded is left out, with a warning', async (mimeType) => {
  const warnings = [];
  const source = { textures: [{ mimeType, bytes: new Uint8Array(9) }], emissiveTexture: { index: 0 } };
  const material = await toThreeMaterial(source, { onWarning: (warning) => warnings.push(warning.code) });
  expect([material.emissiveMap, warnings]).toEqual([null, ['TEXTURE_DROPPED']]);
});

test.each(['oak', 'pine'])(
  'simplified levels of %s get lighter, keep their size and stay on the ground',
  async (type) => {
    await loadSimplifier();
    const world = await loadWorld({ version: 1, nodes: { tree: { type } } });
    for (const asset of world.value('tree', 'asset').variants()) {
      const size = sizeOf(asset);
      const steps = coarserLevels({ meshes: asset.levels[0], size, textured: false });
      let step = steps.next();
      while (!step.done) step = steps.next();
      let triangles = countTriangles(asset.levels[0]);
      for (const { meshes, error } of step.value) {
        expect(countTriangles(meshes)).toBeLessThan(triangles);
        triangles = countTriangles(meshes);
        const { min, max } = extentOf(meshes);
        expect(min[1]).toBeLessThan(0.03 * size);
        expect(Math.abs(max[1] - asset.extent.max[1])).toBeLessThan(3 * error);
        for (const { indices, positions, attributes } of meshes) {
          expect(Math.max(...indices)).toBeLessThan(positions.length / 3);
          expect(attributes.NORMAL.values.length).toBe(positions.length);
          expect(attributes.NORMAL.values.every(Number.isFinite)).toBe(true);
        }
      }
      expect(triangles).toBeLessThan(100);
    }
  },
);

testWith('shared')('a small model that is scaled up is seen from afar, at simplified levels', async () => {
  const file = join(SHARED, 'data/models/kenney-nature/tree_oak.glb');
  const view = await settledView(
    hills({}, { woods: { spacing: 30, assets: [{ file, scale: [8, 9] }] } }),
    cameraAt(0, 30, 0),
    { viewDistance: 900 },
  );
  const near = ({ position: [x, y, z] }) => Math.hypot(x, y - 30, z) < 900;
  expect(view.stats.things).toBe(view.world.things([-900, -900, 900, 900]).filter(near).length);
  expect(view.stats.batches).toBeGreaterThan(1);
});
