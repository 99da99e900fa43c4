import { readFileSync } from 'node:fs';
import { EXTMeshoptCompression, KHRDracoMeshCompression } from '@gltf-transform/extensions';
import { Random } from '../../../src/math/random.js';
import { FileBuilder, floats, png } from '../../io/gltf/fixtures.js';
import { randomScene } from '../../io/vox/support.js';
import { mutateBlockEdits, mutateGlb, mutateVox } from '../harness/containers.js';
import { mutateJson, mutateText } from '../harness/mutate.js';

function plain() {
  const file = new FileBuilder();
  const index = file.texture(png(5), { sampler: file.push('samplers', { wrapS: 33071 }) });
  const baseColorTexture = { index, extensions: { KHR_texture_transform: { scale: [2, 2] } } };
  const extensions = { KHR_materials_sheen: { sheenColorFactor: [1, 0, 0] } };
  file.push('materials', {
    name: 'Häuschen',
    pbrMetallicRoughness: { baseColorTexture, metallicFactor: 0.5 },
    extensions,
  });
  file.mesh(file.solid({ material: 0 }));
  file.json.nodes = [
    { children: [1], translation: [1.5, 0, 0] },
    { mesh: 0, rotation: [0, 0.6, 0, 0.8], scale: [1, 2, -1] },
  ];
  return file;
}

/** With a skin, a morph target, instances, and accessors that are sparse or have no view. */
function posed() {
  const file = plain();
  const moves = () => file.accessor(floats(1, 2, 3, 4, 5, 6, 7, 8, 9, 1, 2, 3), 3);
  const [primitive] = file.json.meshes[0].primitives;
  primitive.targets = [
    { POSITION: moves(), NORMAL: file.push('accessors', { componentType: 5126, type: 'VEC3', count: 4 }) },
  ];
  primitive.attributes.JOINTS_0 = file.accessor(new Uint8Array(16), 4);
  primitive.attributes.WEIGHTS_0 = file.accessor(new Float32Array(16).fill(0.25), 4);
  file.push('skins', { joints: [0] });
  Object.assign(file.json.nodes[0], { mesh: 0, skin: 0, weights: [0.5] });
  file.json.nodes[1].extensions = { EXT_mesh_gpu_instancing: { attributes: { SCALE: moves() } } };
  file.json.accessors[0].sparse = {
    count: 1,
    indices: { bufferView: 5, componentType: 5123 },
    values: { bufferView: 2 },
  };
  return file;
}

const glb = (bytes) => ({ reader: 'model', input: { name: 'a.glb' }, bytes, mutations: [mutateGlb, mutateGlb] });

async function compressed(Extension) {
  const { io, parseDocument } = await import('../../io/gltf/oracle.js');
  const document = await parseDocument(plain().glb());
  document.createExtension(Extension).setRequired(true);
  return glb(await io.writeBinary(document));
}

export const MODELS = {
  GLB: () => glb(posed().glb()),
  'GLB in Draco': () => compressed(KHRDracoMeshCompression),
  'GLB in meshopt': () => compressed(EXTMeshoptCompression),
  glTF: () => ({
    reader: 'model',
    input: { name: 'a.gltf' },
    bytes: plain().gltf(),
    mutations: [mutateJson, mutateText],
  }),
  '.vox': () => ({
    reader: 'vox',
    input: { name: 'a.vox' },
    bytes: randomScene(new Random(1)),
    mutations: [mutateVox, mutateVox],
  }),
  'block edits': () => ({
    reader: 'blockEdits',
    input: { name: 'a.blockedits' },
    bytes: readFileSync(new URL('../../formats/version-1/dug.blockedits', import.meta.url)),
    mutations: [mutateBlockEdits],
    summed: true,
  }),
};
