import { toFloats } from './accessors.js';
import { countVertices, type Geometry, storeUnit } from './geometry.js';
import type { Source } from './source.js';
import { compact } from './triangles.js';

function dropBrokenTriangles(source: Source, geometry: Geometry): Geometry {
  const positions = geometry.attributes.POSITION.values;
  if (positions.every(Number.isFinite)) return geometry;
  source.warn('MODEL_REPAIRED', 'Some of its positions are not finite numbers; their triangles are left out.');
  const isSound = (corner: number): boolean => {
    const at = geometry.indices[corner] * 3;
    return Number.isFinite(positions[at] + positions[at + 1] + positions[at + 2]);
  };
  const indices = geometry.indices.filter((_, corner) => {
    const first = corner - (corner % 3);
    return isSound(first) && isSound(first + 1) && isSound(first + 2);
  });
  const count = countVertices(geometry);
  const used = compact(indices, count, 'A primitive');
  const attributes: Geometry['attributes'] = {};
  for (const [name, { size, values }] of Object.entries(geometry.attributes)) {
    attributes[name] = { size, values: toFloats(source, { values, size, count, normalized: false, one: 1 }, used) };
  }
  return { indices, attributes };
}

/** For each vertex, the sum of its triangles' normals, weighted by area. */
function sumFaceNormals({ indices, attributes }: Geometry): Float64Array {
  const p = attributes.POSITION.values;
  const sums = new Float64Array(p.length);
  for (let at = 0; at < indices.length; at += 3) {
    const a = indices[at] * 3;
    const b = indices[at + 1] * 3;
    const c = indices[at + 2] * 3;
    for (let axis = 0; axis < 3; axis++) {
      const u = (axis + 1) % 3;
      const v = (axis + 2) % 3;
      const area = (p[b + u] - p[a + u]) * (p[c + v] - p[a + v]) - (p[b + v] - p[a + v]) * (p[c + u] - p[a + u]);
      sums[a + axis] += area;
      sums[b + axis] += area;
      sums[c + axis] += area;
    }
  }
  return sums;
}

function repairNormals(source: Source, geometry: Geometry, normals: Float32Array): void {
  let sums: Float64Array | undefined;
  for (let at = 0; at < normals.length; at += 3) {
    if (storeUnit(normals, at, normals[at], normals[at + 1], normals[at + 2])) continue;
    sums ??= sumFaceNormals(geometry);
    if (!storeUnit(normals, at, sums[at], sums[at + 1], sums[at + 2])) storeUnit(normals, at, 0, 1, 0);
  }
  if (sums)
    source.warn('MODEL_REPAIRED', 'Some of its normals have no direction; they are taken from their triangles.');
}

/** A tangent with no direction, which is what collapsed texture coordinates give, becomes any that suits its normal. */
function repairTangents(tangents: Float32Array, normals: Float32Array): void {
  for (let vertex = 0; vertex < normals.length / 3; vertex++) {
    const at = vertex * 4;
    tangents[at + 3] = tangents[at + 3] < 0 ? -1 : 1;
    if (storeUnit(tangents, at, tangents[at], tangents[at + 1], tangents[at + 2])) continue;
    if (!storeUnit(tangents, at, normals[vertex * 3 + 2], 0, -normals[vertex * 3])) storeUnit(tangents, at, 1, 0, 0);
  }
}

function clampValues(source: Source, name: string, values: Float32Array): void {
  const isColor = name.startsWith('COLOR_');
  let isFaulty = false;
  for (let at = 0; at < values.length; at++) {
    const value = values[at];
    if (isColor ? value >= 0 && value <= 1 : Number.isFinite(value)) continue;
    values[at] = isColor && !(value < 0) ? 1 : 0;
    // A colour that is off by a rounding error is not worth a warning.
    isFaulty ||= !(Math.abs(values[at] - value) < 0.001);
  }
  if (isFaulty) source.warn('MODEL_REPAIRED', `Some of its ${name} values are out of range, and are brought into it.`);
}

/** glTF numbers sets without gaps. Texture coordinates keep their numbers, because materials name them. */
function closeGaps(attributes: Geometry['attributes']): void {
  for (let set = 6; set >= 0; set--) {
    const above = attributes[`TEXCOORD_${set + 1}`];
    if (above) attributes[`TEXCOORD_${set}`] ??= above;
  }
  for (let set = 1; set < 8; set++) {
    if (!attributes[`COLOR_${set - 1}`]) delete attributes[`COLOR_${set}`];
  }
}

/** Mends what the Khronos validator would reject once the geometry is written again. */
export function repairGeometry(source: Source, found: Geometry): Geometry {
  const geometry = dropBrokenTriangles(source, found);
  const { attributes } = geometry;
  const { POSITION, NORMAL, TANGENT, ...others } = attributes;
  if (NORMAL) repairNormals(source, geometry, NORMAL.values);
  if (NORMAL && TANGENT) repairTangents(TANGENT.values, NORMAL.values);
  else delete attributes.TANGENT;
  for (const [name, { values }] of Object.entries(others)) clampValues(source, name, values);
  closeGaps(attributes);
  return geometry;
}
