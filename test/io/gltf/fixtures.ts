import { encode } from 'fast-png';
import { expect } from 'vitest';
import { GltfWriter, readModel } from '../../../src/io/gltf/index.js';
import { contentHash } from '../../../src/math/index.js';
import { WorldloomError } from '../../../src/values/problem.js';
import { validateGltf } from '../../support/validator.js';

const COMPONENTS = { Int8: 5120, Uint8: 5121, Int16: 5122, Uint16: 5123, Uint32: 5125, Float32: 5126 };
const TYPES = { 1: 'SCALAR', 2: 'VEC2', 3: 'VEC3', 4: 'VEC4', 16: 'MAT4' };

export const floats = (...values) => Float32Array.from(values.flat());
export const bytesOf = (array) => Buffer.from(array.buffer, array.byteOffset, array.byteLength);
export const dataUri = (bytes, type = 'application/octet-stream') =>
  `data:${type};base64,${bytesOf(bytes).toString('base64')}`;
export const png = (red) => encode({ width: 1, height: 1, data: Uint8Array.of(red, 0, 0, 255) });

/** Builds a file piece by piece. By default it has one node, which shows mesh 0. */
export class FileBuilder {
  json = { asset: { version: '2.0' }, scenes: [{ nodes: [0] }], nodes: [{ mesh: 0 }] };
  binary = Buffer.alloc(0);

  push(list, item) {
    this.json[list] ??= [];
    return this.json[list].push(item) - 1;
  }

  view(array, more = {}) {
    const view = { buffer: 0, byteOffset: this.binary.length, byteLength: array.byteLength, ...more };
    this.binary = Buffer.concat([this.binary, bytesOf(array), Buffer.alloc(-array.byteLength & 3)]);
    return this.push('bufferViews', view);
  }

  accessor(array, size, more = {}) {
    const componentType = COMPONENTS[array.constructor.name.replace('Array', '')];
    const shape = { componentType, type: TYPES[size], count: array.length / size };
    return this.push('accessors', { bufferView: this.view(array), ...shape, ...more });
  }

  mesh(...primitives) {
    return this.push('meshes', { primitives });
  }

  texture(bytes, more = {}) {
    return this.push('textures', {
      source: this.push('images', { bufferView: this.view(bytes), mimeType: 'image/png' }),
      ...more,
    });
  }

  /** A primitive of one triangle that faces +Z, with texture coordinates. */
  triangle(attributes = {}, more = {}) {
    const POSITION = this.accessor(floats([0, 0, 0], [1, 0, 0], [0, 1, 0]), 3);
    return {
      attributes: { POSITION, TEXCOORD_0: this.accessor(floats([0, 0], [1, 0], [0, 1]), 2), ...attributes },
      ...more,
    };
  }

  /** A closed tetrahedron about (1, 1, 1), with normals and tangents. */
  solid(more = {}) {
    const corners = [1, 1, 1, 1, -1, -1, -1, 1, -1, -1, -1, 1];
    const attributes = {
      POSITION: this.accessor(floats(corners.map((value) => value + 1)), 3),
      NORMAL: this.accessor(floats(corners.map((value) => value / Math.sqrt(3))), 3),
      TANGENT: this.accessor(floats([0, 1, 2, 3].flatMap((at) => [0.6, 0, 0.8, at % 2 ? 1 : -1])), 4),
      TEXCOORD_0: this.accessor(floats(0, 0, 1, 0, 0, 1, 1, 1), 2),
    };
    return { attributes, indices: this.accessor(Uint16Array.of(0, 1, 2, 0, 3, 1, 0, 2, 3, 1, 3, 2), 1), ...more };
  }

  gltf(uri = dataUri(this.binary)) {
    return Buffer.from(JSON.stringify({ ...this.json, buffers: [{ byteLength: this.binary.length, uri }] }, null, 1));
  }

  glb(padding = ' ') {
    const text = Buffer.from(JSON.stringify({ buffers: [{ byteLength: this.binary.length }], ...this.json }));
    const json = Buffer.concat([text, Buffer.alloc(4 + (-text.length & 3), padding)]);
    const words = (...values) => bytesOf(Uint32Array.from(values));
    const header = words(0x46546c67, 2, 28 + json.length + this.binary.length, json.length, 0x4e4f534a);
    return Buffer.concat([header, json, words(this.binary.length, 0x004e4942), this.binary]);
  }
}

/** A `readRelative` over a record of files. It logs what it is asked for in `asked`. */
export function folder(files) {
  const asked = [];
  const readRelative = async (path) => {
    asked.push(path);
    if (Object.hasOwn(files, path)) return files[path];
    throw new WorldloomError('FILE_NOT_FOUND', `No ${path}`);
  };
  // Not enumerable, since a reader refuses options that it does not know.
  return Object.defineProperty({ readRelative }, 'asked', { value: asked });
}

export async function expectRefusal(promise, code, message) {
  await expect(promise).rejects.toThrow(WorldloomError);
  await expect(promise).rejects.toMatchObject({ code, message: expect.stringMatching(message) });
}

/** The corners of a model's triangles, as [x, y, z] lists. */
export function cornersOf({ meshes }) {
  return meshes.flatMap(({ origin, positions, indices }) =>
    Array.from(indices, (index) => origin.map((offset, axis) => offset + positions[index * 3 + axis])),
  );
}

/** As much of an asset as the writer reads. */
export function assetOf({ meshes, copyright }, name = 'model') {
  return { name, hash: contentHash(meshes), levels: [meshes], copyright };
}

export const AT_ORIGIN = [0, 0, 0, 0, 0, 0, 1, 1, 1, 1];

export function batchOf(asset, rows = [AT_ORIGIN], more = {}) {
  const ids = { prefix: 'woods', parts: Float64Array.from(rows.flatMap((_, row) => [12, -3, row])) };
  const label = { role: 'plant', node: 'woods', tags: [], attributes: {} };
  return { ...label, asset, count: rows.length, ids, transforms: Float64Array.from(rows.flat()), floats: {}, ...more };
}

export function write(contents, options = {}) {
  const writer = new GltfWriter({ origin: [0, 0, 0], ...options });
  for (const content of contents) writer.add({ meshes: [], instances: [], ...content });
  return Buffer.concat(writer.finish());
}

export function jsonOf(glb) {
  return JSON.parse(glb.subarray(20, 20 + glb.readUInt32LE(12)).toString());
}

/** Reads a file, writes its model out again, and insists that the result is valid. */
export async function rewrite(bytes, options?) {
  const { model, warnings } = await readModel(bytes, options);
  const output = write([{ instances: [batchOf(assetOf(model))] }]);
  expect((await validateGltf(output)).errors).toEqual([]);
  return { model, warnings, output };
}
