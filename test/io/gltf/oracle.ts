// An independent reading of a file: glTF-Transform parses it and three.js does the matrix maths.
import { createHash } from 'node:crypto';
import { Logger, NodeIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS } from '@gltf-transform/extensions';
import draco from 'draco3dgltf';
import { MeshoptDecoder, MeshoptEncoder } from 'meshoptimizer';
import { Matrix3, Matrix4, Quaternion, Vector3 } from 'three';
import { expect } from 'vitest';

await Promise.all([MeshoptDecoder.ready, MeshoptEncoder.ready]);

export const io = new NodeIO()
  .setLogger(new Logger(Logger.Verbosity.ERROR))
  .registerExtensions(ALL_EXTENSIONS)
  .registerDependencies({
    'draco3d.decoder': await draco.createDecoderModule(),
    'draco3d.encoder': await draco.createEncoderModule(),
    'meshopt.decoder': MeshoptDecoder,
    'meshopt.encoder': MeshoptEncoder,
  });

export function parseDocument(bytes) {
  if (bytes[0] === 0x67) return io.readBinary(new Uint8Array(bytes));
  return io.readJSON({ json: JSON.parse(new TextDecoder().decode(bytes)), resources: {} });
}

/** Each material as text, with a hash of the image and the sampler in place of each texture's index. */
async function describeMaterials(document) {
  const root = document.getRoot();
  for (const extension of root.listExtensionsUsed()) {
    if (/compression/.test(extension.extensionName)) extension.dispose();
  }
  const { json } = await io.writeJSON(document);
  const describeTexture = ({ index, texCoord, extensions, ...rest }) => {
    const texture = json.textures[index];
    const image = root.listTextures()[texture.source ?? Object.values(texture.extensions)[0].source].getImage();
    const { texCoord: override, ...transform } = extensions?.KHR_texture_transform ?? {};
    const hash = createHash('sha1').update(image).digest('hex');
    return { ...rest, transform, set: override ?? texCoord ?? 0, hash, sampler: json.samplers[texture.sampler] };
  };
  const replacer = (key, value) => {
    if (key === 'extras' || value === undefined) return undefined;
    if (key === 'extensions') return Object.fromEntries(Object.entries(value).sort());
    return key.endsWith('Texture') ? describeTexture(value) : value;
  };
  return new Map(root.listMaterials().map((material, at) => [material, JSON.stringify(json.materials[at], replacer)]));
}

export function toMatrix(translation, rotation, scale) {
  return new Matrix4().compose(new Vector3(...translation), new Quaternion(...rotation), new Vector3(...scale));
}

export function matricesOf(node) {
  const world = new Matrix4().fromArray(node.getWorldMatrix());
  const batch = node.getExtension('EXT_mesh_gpu_instancing');
  if (!batch) return [world];
  return Array.from({ length: batch.listAttributes()[0].getCount() }, (_, row) => {
    const read = (name, fallback) => batch.getAttribute(name)?.getElement(row, []) ?? fallback;
    const own = toMatrix(read('TRANSLATION', [0, 0, 0]), read('ROTATION', [0, 0, 0, 1]), read('SCALE', [1, 1, 1]));
    return world.clone().multiply(own);
  });
}

function cornerOf(primitive, vertex, matrix) {
  const read = (name) => primitive.getAttribute(name)?.getElement(vertex, []);
  const normal = read('NORMAL');
  const tangent = read('TANGENT');
  return [
    ...new Vector3(...read('POSITION')).applyMatrix4(matrix),
    ...(normal ? new Vector3(...normal).applyNormalMatrix(new Matrix3().getNormalMatrix(matrix)) : []),
    ...(tangent
      ? [...new Vector3(...tangent).transformDirection(matrix), tangent[3] * Math.sign(matrix.determinant())]
      : []),
    ...['TEXCOORD_0', 'TEXCOORD_1', 'COLOR_0'].flatMap((name) => read(name) ?? []),
  ];
}

/** The triangles of the default scene in world space, front faces anticlockwise, drawn once for each placement. */
export async function worldTriangles(document, placements = [new Matrix4()]) {
  const materials = await describeMaterials(document);
  const root = document.getRoot();
  const triangles = [];
  (root.getDefaultScene() ?? root.listScenes()[0]).traverse((node) => {
    const matrices = placements.flatMap((placement) => matricesOf(node).map((own) => placement.clone().multiply(own)));
    for (const primitive of node.getMesh()?.listPrimitives() ?? []) {
      const count = (primitive.getIndices() ?? primitive.getAttribute('POSITION')).getCount();
      const vertexAt = (at) => primitive.getIndices()?.getScalar(at) ?? at;
      for (const matrix of matrices) {
        const order = matrix.determinant() < 0 ? [0, 2, 1] : [0, 1, 2];
        for (let at = 0; at < count; at += 3) {
          const corners = order.map((corner) => cornerOf(primitive, vertexAt(at + corner), matrix));
          triangles.push({ corners, material: materials.get(primitive.getMaterial()) });
        }
      }
    }
  });
  return triangles;
}

/** Pairs off the triangles, in any order and from any first corner, but with the same winding. */
export function expectSameTriangles(found, wanted, tolerance = 1e-4) {
  expect(new Set(found.map(({ material }) => material))).toEqual(new Set(wanted.map(({ material }) => material)));
  expect(found.length).toBe(wanted.length);
  const keyOf = ({ corners }) => corners.reduce((sum, [x, y, z]) => sum + x * 0.11 + y * 0.07 + z * 0.13, 0);
  const sorted = (list) => list.map((item) => ({ ...item, key: keyOf(item) })).sort((a, b) => b.key - a.key);
  const isNear = (a, b) => a.length === b.length && a.every((value, at) => Math.abs(value - b[at]) <= tolerance);
  const isSame = (a, b) =>
    a.material === b.material &&
    [0, 1, 2].some((turn) => a.corners.every((corner, at) => isNear(corner, b.corners[(at + turn) % 3])));
  const left = sorted(found);
  for (const triangle of sorted(wanted).reverse()) {
    const at = left.findLastIndex((other) => isSame(triangle, other));
    if (at < 0) expect.fail(`No triangle matches ${JSON.stringify(triangle)}; nearest: ${JSON.stringify(left.at(-1))}`);
    left.splice(at, 1);
  }
}
