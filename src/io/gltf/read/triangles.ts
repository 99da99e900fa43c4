import { type Numbers, readAccessor } from './accessors.js';
import { type Entry, invalidFile } from './entry.js';
import type { Source } from './source.js';

const TRIANGLES = 4;
const STRIP = 5;
const FAN = 6;

function modeOf(primitive: Entry): number {
  const mode = primitive.whole('mode', TRIANGLES);
  if (mode > FAN) throw primitive.wrong('mode', `a number from 0 to ${FAN}`);
  return mode;
}

function trianglesIn(corners: number, mode: number): number {
  return mode === TRIANGLES ? Math.floor(corners / 3) : Math.max(corners - 2, 0);
}

/** The triangles that a primitive declares, from the JSON alone. Zero for one that is left out. */
export function countDeclared(source: Source, primitive: Entry): number {
  const mode = modeOf(primitive);
  const attributes = primitive.child('attributes');
  if (mode < TRIANGLES || !attributes.has('POSITION')) {
    const what = mode < TRIANGLES ? 'points or lines' : 'primitives with no positions';
    source.warn('MODEL_PART_DROPPED', `It has ${what}, which are left out: only triangles are kept.`);
    return 0;
  }
  const corners = primitive.has('indices')
    ? source.follow(primitive, 'indices', 'accessors')
    : source.follow(attributes, 'POSITION', 'accessors');
  return trianglesIn(corners.whole('count'), mode);
}

async function readCorners(source: Source, primitive: Entry): Promise<Numbers | undefined> {
  if (!primitive.has('indices')) return undefined;
  const accessor = source.follow(primitive, 'indices', 'accessors');
  const { values, size } = await readAccessor(source, accessor);
  if (size !== 1) throw accessor.wrong('type', 'SCALAR for indices');
  if (values instanceof Float32Array) throw accessor.wrong('componentType', 'an integer type for indices');
  return values;
}

/** Three indices per triangle, whether the primitive is a list, a strip or a fan, indexed or not. */
export async function readTriangles(source: Source, primitive: Entry, vertexCount: number): Promise<Uint32Array> {
  const mode = modeOf(primitive);
  const corners = await readCorners(source, primitive);
  const count = trianglesIn(corners?.length ?? vertexCount, mode);
  source.reserve(count * 12);
  const indices = new Uint32Array(count * 3);
  for (let triangle = 0; triangle < count; triangle++) {
    const at = triangle * 3;
    if (mode === TRIANGLES) {
      indices[at] = at;
      indices[at + 1] = at + 1;
      indices[at + 2] = at + 2;
    } else if (mode === STRIP) {
      indices[at] = triangle;
      indices[at + 1] = triangle + 1 + (triangle & 1);
      indices[at + 2] = triangle + 2 - (triangle & 1);
    } else {
      indices[at] = triangle + 1;
      indices[at + 1] = triangle + 2;
    }
  }
  if (corners) for (let at = 0; at < indices.length; at++) indices[at] = corners[indices[at]];
  return indices;
}

/**
 * Renumbers the indices in place to count only the vertices in use, and returns those vertices in their old order.
 * Exporters often share one vertex buffer among primitives, and unused vertices would inflate a model's extent.
 */
export function compact(indices: Uint32Array, vertexCount: number, path: string): Uint32Array {
  const places = new Uint32Array(vertexCount);
  const found = new Uint32Array(Math.min(vertexCount, indices.length));
  let count = 0;
  for (const index of indices) {
    if (index >= vertexCount) throw invalidFile(`${path} uses vertex ${index}, but has only ${vertexCount} vertices.`);
    if (places[index] === 0) found[count++] = index;
    places[index] = 1;
  }
  const used = found.subarray(0, count).sort();
  for (let place = 0; place < count; place++) places[used[place]] = place;
  for (let at = 0; at < indices.length; at++) indices[at] = places[indices[at]];
  return used;
}
