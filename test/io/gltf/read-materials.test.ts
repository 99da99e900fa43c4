import { expect, test } from 'vitest';
import { readModel } from '../../../src/io/gltf/index.js';
import { bytesOf, dataUri, FileBuilder, floats, folder, jsonOf, png, rewrite } from './fixtures.js';
import { expectSameTriangles, parseDocument, worldTriangles } from './oracle.js';

// A lossless one-pixel WebP, and the start of a KTX2 file, which nothing here decodes.
const WEBP = Buffer.from('UklGRhoAAABXRUJQVlA4TA0AAAAvAAAAEAcQERGIiP4HAA==', 'base64');
const KTX2 = Buffer.concat([Buffer.from('\xabKTX 20\xbb\r\n\x1a\n', 'latin1'), Buffer.alloc(92)]);

const materialOf = (model) => model.meshes[0].groups[0].material;

function fileWith(makeMaterial) {
  const file = new FileBuilder();
  file.mesh(file.triangle({}, { material: 0 }));
  file.push('materials', makeMaterial(file));
  return file;
}

test('every factor, texture, sampler and extension of a material survives', async () => {
  const file = new FileBuilder();
  const solid = file.solid({ material: 0 });
  solid.attributes.TEXCOORD_1 = file.accessor(floats(1, 2, 3, 4, 5, 6, 7, 8), 2);
  file.mesh(solid);
  file.push('samplers', { magFilter: 9728, minFilter: 9984, wrapS: 33071, wrapT: 33648 });
  let red = 0;
  const use = (more = {}) => ({ index: file.texture(png(red++), red % 2 ? { sampler: 0 } : {}), ...more });
  const extensions = {
    KHR_materials_anisotropy: { anisotropyStrength: 0.5, anisotropyRotation: -2, anisotropyTexture: use() },
    KHR_materials_clearcoat: {
      clearcoatFactor: 0.1,
      clearcoatRoughnessFactor: 0.2,
      clearcoatTexture: use(),
      clearcoatRoughnessTexture: use(),
      clearcoatNormalTexture: use({ scale: 3 }),
    },
    KHR_materials_diffuse_transmission: {
      diffuseTransmissionFactor: 0.3,
      diffuseTransmissionColorFactor: [0.1, 0.2, 0.3],
      diffuseTransmissionTexture: use(),
      diffuseTransmissionColorTexture: use(),
    },
    KHR_materials_dispersion: { dispersion: 2 },
    KHR_materials_emissive_strength: { emissiveStrength: 40 },
    KHR_materials_ior: { ior: 0 },
    KHR_materials_iridescence: {
      iridescenceFactor: 0.4,
      iridescenceIor: 1.8,
      iridescenceThicknessMinimum: 50,
      iridescenceThicknessMaximum: 900,
      iridescenceTexture: use(),
      iridescenceThicknessTexture: use(),
    },
    KHR_materials_pbrSpecularGlossiness: {
      diffuseFactor: [0.1, 0.2, 0.3, 0.4],
      specularFactor: [0.5, 0.6, 0.7],
      glossinessFactor: 0.8,
      diffuseTexture: use(),
      specularGlossinessTexture: use(),
    },
    KHR_materials_sheen: {
      sheenColorFactor: [1, 0.5, 0],
      sheenRoughnessFactor: 0.6,
      sheenColorTexture: use(),
      sheenRoughnessTexture: use(),
    },
    KHR_materials_specular: {
      specularFactor: 0.7,
      specularColorFactor: [2, 1, 0],
      specularTexture: use(),
      specularColorTexture: use(),
    },
    KHR_materials_transmission: { transmissionFactor: 0.8, transmissionTexture: use() },
    KHR_materials_unlit: {},
    KHR_materials_volume: {
      thicknessFactor: 3,
      attenuationDistance: 7,
      attenuationColor: [0, 1, 0.5],
      thicknessTexture: use(),
    },
  };
  const moved = { KHR_texture_transform: { offset: [0.5, -1], rotation: 0.25, scale: [2, 3], texCoord: 1 } };
  file.push('materials', {
    name: 'All "of" it',
    pbrMetallicRoughness: {
      baseColorFactor: [0.9, 0.8, 0.7, 0.6],
      metallicFactor: 0.25,
      roughnessFactor: 0.75,
      baseColorTexture: use({ extensions: moved }),
      metallicRoughnessTexture: use({ texCoord: 1 }),
    },
    normalTexture: use({ scale: -2 }),
    occlusionTexture: use({ strength: 0.5 }),
    emissiveTexture: use(),
    emissiveFactor: [0.3, 0.2, 0.1],
    alphaMode: 'MASK',
    alphaCutoff: 0.3,
    doubleSided: true,
    extensions,
  });
  file.json.extensionsUsed = [...Object.keys(extensions), 'KHR_texture_transform'];
  const { model, warnings, output } = await rewrite(file.glb());
  expect(warnings).toEqual([]);
  expect(materialOf(model).textures).toHaveLength(red);
  expectSameTriangles(
    await worldTriangles(await parseDocument(output)),
    await worldTriangles(await parseDocument(file.glb())),
  );
});

test('a material extension that is newer than the reader keeps its numbers and textures', async () => {
  const file = fileWith((file) => {
    file.texture(png(1));
    return {
      extensions: {
        KHR_materials_fur: { furLength: 3, furColor: [1, 2], furTexture: { index: file.texture(png(2)) } },
      },
    };
  });
  const { model, output } = await rewrite(file.glb());
  expect(jsonOf(output).materials[0].extensions).toEqual({
    KHR_materials_fur: { furLength: 3, furColor: [1, 2], furTexture: { index: 0 } },
  });
  expect(materialOf(model).textures[0].bytes).toEqual(png(2));
});

test.each([
  ['EXT_texture_webp', 'image/webp', WEBP],
  ['KHR_texture_basisu', 'image/ktx2', KTX2],
])('an image of %s is kept, unless a PNG stands in for it', async (extension, mimeType, bytes) => {
  const file = fileWith(() => ({ emissiveTexture: { index: 0 } }));
  file.push('textures', {
    extensions: { [extension]: { source: file.push('images', { uri: dataUri(bytes, mimeType) }) } },
  });
  file.json.extensionsRequired = [extension];
  const { model, output } = await rewrite(file.glb());
  expect(materialOf(model).textures).toEqual([{ mimeType, bytes: new Uint8Array(bytes) }]);
  expect(jsonOf(output)).toMatchObject({
    extensionsRequired: [extension],
    textures: [{ extensions: { [extension]: { source: 0 } } }],
  });

  file.json.textures[0].source = file.push('images', { uri: 'fallback.png' });
  const typeWith = async (files) => materialOf((await readModel(file.glb(), folder(files))).model).textures[0].mimeType;
  expect(await typeWith({ 'fallback.png': png(1) })).toBe('image/png');
  expect(await typeWith({})).toBe(mimeType);
});

test.each([
  ['missing', {}, /"bark.png" .* is not beside the model/],
  ['cut short', { 'bark.png': png(1).subarray(0, 40) }, /"bark.png" .* is damaged/],
  ['of a type that glTF lacks', { 'bark.png': Buffer.from('BM'.padEnd(80)) }, /not a PNG/],
])('a texture that is %s gives a warning, and the factors stay', async (_, files, message) => {
  const file = fileWith(() => ({
    pbrMetallicRoughness: { baseColorFactor: [1, 0, 0, 1], baseColorTexture: { index: 0 } },
  }));
  file.push('textures', { source: file.push('images', { uri: 'bark.png' }) });
  const { model, warnings } = await rewrite(file.glb(), folder(files));
  expect(materialOf(model)).toEqual({ pbrMetallicRoughness: { baseColorFactor: [1, 0, 0, 1] } });
  expect(warnings).toEqual([{ code: 'TEXTURE_DROPPED', message: expect.stringMatching(message) }]);
});

test('a faulty material is repaired into valid output', async () => {
  const file = fileWith((file) => ({
    pbrMetallicRoughness: { baseColorFactor: [2, -1, '0.5'], metallicFactor: 'shiny', roughnessFactor: 7, gloss: 1 },
    emissiveTexture: {
      index: file.texture(png(1), { sampler: file.push('samplers', { magFilter: 9987, wrapS: 33071 }) }),
    },
    occlusionTexture: { index: 0, texCoord: 1 },
    normalTexture: { index: -1 },
    emissiveFactor: [1, 1],
    alphaMode: 'blend',
    alphaCutoff: 0.5,
    shader: 'toon',
    extensions: {
      VENDOR_shader: { program: 4 },
      KHR_materials_ior: { ior: 0.5 },
      KHR_materials_anisotropy: { anisotropyStrength: 1 },
      KHR_materials_clearcoat: { clearcoatFactor: 1, clearcoatNormalTexture: { index: 0 } },
    },
  }));
  file.json.images[0].mimeType = 'image/jpeg';
  const { model, warnings } = await rewrite(file.glb());
  expect(materialOf(model)).toEqual({
    pbrMetallicRoughness: { baseColorFactor: [1, 0, 0.5, 1], roughnessFactor: 1 },
    emissiveTexture: { index: 0 },
    alphaMode: 'BLEND',
    extensions: { KHR_materials_ior: { ior: 1 }, KHR_materials_clearcoat: { clearcoatFactor: 1 } },
    textures: [{ mimeType: 'image/png', bytes: png(1), sampler: { wrapS: 33071 } }],
  });
  expect(warnings).toHaveLength(8);
});

test('primitives merge by the content of their materials and by their attributes', async () => {
  const file = new FileBuilder();
  const textured = () => file.push('materials', { emissiveTexture: { index: 0 } });
  file.texture(png(1));
  file.mesh(
    file.triangle({}, { material: textured() }),
    file.triangle({}, { material: file.push('materials', { doubleSided: true }) }),
    file.triangle({}, { material: textured() }),
    file.triangle({ TEXCOORD_0: undefined }, { material: 0 }),
    file.triangle(),
  );
  const { model } = await rewrite(file.glb());
  const summary = model.meshes.map(({ groups: [{ count, material }] }) => [count, material && Object.keys(material)]);
  expect(summary).toEqual([
    [6, ['emissiveTexture', 'textures']],
    [3, ['doubleSided']],
    [3, []],
    [3, undefined],
  ]);
});

test('a model shares no memory with its file', async () => {
  const bytes = fileWith((file) => ({ emissiveTexture: { index: file.texture(png(9)) } })).glb();
  const { model } = await readModel(bytes);
  const copy = structuredClone(model);
  bytesOf(bytes).fill(0);
  expect(model).toEqual(copy);
});
