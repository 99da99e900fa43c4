// The step after reading: a small window of a world that holds what was read.

import assert from 'node:assert/strict';
import { buildWorld, Cache, loadWorld, WorldloomError } from 'worldloom';

const HALF_WINDOW = 12;
const FLOAT = 5126;
/** What does not change from case to case is generated once. */
const cache = new Cache({ maxBytes: 32e6 });

export const assertFinite = (values, what) => assert(values.every(Number.isFinite), `Not finite: ${what}`);

/** A `readFile` over the input and the files beside it. */
export function filesOf({ name, bytes, files }) {
  return async (location) => {
    const all = new Map(Object.entries({ ...files, [name]: bytes }));
    if (!all.has(location)) throw new WorldloomError('FILE_NOT_FOUND', `${location.slice(0, 200)} does not exist.`);
    return new Uint8Array(Buffer.from(all.get(location)));
  };
}

export const load = (source, input, options) => loadWorld(source, { readFile: filesOf(input), cache, ...options });

export function windowOf({ bounds = [0, 0, 0, 0] }) {
  const [x, z] = [(bounds[0] + bounds[2]) / 2, (bounds[1] + bounds[3]) / 2];
  return [x - HALF_WINDOW, z - HALF_WINDOW, x + HALF_WINDOW, z + HALF_WINDOW];
}

function assertSoundGlb(glb) {
  const end = 20 + glb.readUInt32LE(12);
  const { nodes = [], accessors = [], bufferViews } = JSON.parse(glb.subarray(20, end));
  for (const { translation = [], rotation = [], scale = [], name } of nodes)
    assertFinite([...translation, ...rotation, ...scale], `the transform of ${name}`);
  for (const { componentType, bufferView, type } of accessors) {
    if (componentType !== FLOAT) continue;
    const { byteOffset = 0, byteLength } = bufferViews[bufferView];
    const start = glb.byteOffset + end + 8 + byteOffset;
    assertFinite(new Float32Array(glb.buffer, start, byteLength / 4), `an accessor of ${type}`);
  }
}

/** Gives the GLB, in which every number is finite. */
export async function buildWindow(world, options) {
  const { chunks } = await buildWorld(world, { window: windowOf(world), ...options });
  const glb = Buffer.concat(chunks);
  assertSoundGlb(glb);
  return glb;
}

export const buildWith = (nodes, options) => async (input) =>
  buildWindow(await load({ nodes: nodes(input) }, input), options);
